//! The settings of a shot's listener, and of the camera that it may carry.

use egui::Ui;

use super::motion::MotionForm;
use crate::doppler::World;
use crate::exchange::position_log::Party;
use crate::motion::HEADING;
use crate::project::Camera;
use crate::ui::state::View;
use crate::ui::widgets::{DropDownItem, Form, NumberField};
use crate::units::Setting;

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some(shot) = view.shot() else { return };
    let world = view.shot_world();
    let mut listener = shot.listener.clone();
    let edit = Form::folded_section(ui, "Listener", view.selection.shot, |form| {
        let motion_form = MotionForm {
            world,
            speed_unit: view.speed_unit(),
            middle: shot.duration * 0.5,
            listener: None,
        };
        motion_form.show(form, view, &mut listener.motion, Party::Listener);
        let facing = NumberField::new(Setting { name: "Facing", ..HEADING }, 1.0);
        let help = "Where the listener looks, which decides left and right. 0° is up on the stage.";
        form.number(facing, &mut listener.facing, help);
        camera_rows(form, &mut listener.camera, &world);
    });
    if let Some(name) = edit {
        view.edit_shot(name, |shot| shot.listener = listener);
    }
}

fn camera_rows(form: &mut Form, camera: &mut Option<Camera>, world: &World) {
    let metre = world.units_per_metre;
    let mut on = camera.is_some();
    if form.switch(
        "Camera boom",
        &mut on,
        "Puts the ears in a camera behind the character, as in a third-person game.",
    ) {
        *camera = on.then_some(Camera { length: 4.0 * metre, swing: 0.0, hears_doppler: false });
    }
    let Some(camera) = camera else { return };
    let length =
        NumberField::new(Setting { unit: world.length_unit(), ..Camera::LENGTH }, 0.05 * metre);
    form.number(length, &mut camera.length, "The distance from the character to the camera.");
    let help = "How fast the camera circles the character, clockwise.";
    form.number(NumberField::new(Camera::SWING, 1.0), &mut camera.swing, help);
    let items = [
        DropDownItem::new(false, "The character")
            .with_help("Turning the camera leaves the pitch alone."),
        DropDownItem::new(true, "The camera").with_help("Turning the camera bends the pitch."),
    ];
    let help = "Whose motion shifts the pitch, and whose distance sets the level.";
    form.either("Doppler follows", &mut camera.hears_doppler, &items, help);
}
