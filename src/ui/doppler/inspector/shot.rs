//! A shot's settings.

use egui::Ui;

use super::medium;
use crate::files;
use crate::project::{Reference, Shot};
use crate::ui::state::{Request, View};
use crate::ui::widgets::{DropDownItem, Form, NumberField};
use crate::units::{Hertz, Setting};

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some((id, mut shot)) = view.selection.shot.zip(view.shot().cloned()) else { return };
    let edit = Form::folded_section(ui, "Shot", id, |form| {
        form.text(
            "Name",
            &mut shot.name,
            "",
            "The name of this shot, here and on the command line.",
        );
        let help = "How long the shot plays.";
        form.number(NumberField::new(Shot::DURATION, 0.05), &mut shot.duration, help);
        let help = "Multiplies all speeds, for a player who has shrunk or grown.";
        form.number(
            NumberField::new(Setting { name: "Speed scale", ..Shot::SCALE }, 0.01),
            &mut shot.scale,
            help,
        );
        let help = "Moves things only this often, as a physics engine does. The pitch then \
            warbles if the profile finds velocity from position at another rate.";
        let field = NumberField::new(Shot::PHYSICS_RATE, 0.5);
        form.optional(field, &mut shot.physics_rate, Hertz(50.0), "Smooth motion", help);
        medium::shot_rows(form, &mut shot.medium, view.project.world.medium(), view.speed_unit());
        reference_rows(form, view, &mut shot.reference);
    });
    if let Some(name) = edit {
        view.try_edit(name, move |project| project.shots.put_named(id, shot));
    }
}

fn reference_rows(form: &mut Form, view: &mut View, reference: &mut Option<Reference>) {
    let Some(Reference { file, time }) = reference else { return };
    let help = format!("The recording that R plays in place of the shot.\n{}", file.display());
    let none = DropDownItem::new((), "None").with_help("Forgets the recording. Its file stays.");
    if form.pick("Reference", &files::file_name(file), [none], &help).is_some() {
        *reference = None;
        return;
    }
    let help = "When the closest point is heard in the recording. It is lined up with the shot's.";
    form.number(NumberField::new(Reference::TIME, 0.005).decimals(3), time, help);
    let help = "Makes a steady loop of the recording, which becomes the selected emitter's sound.";
    if view.emitter().is_some()
        && form.ui.button("Remove the Doppler…").on_hover_text(help).clicked()
    {
        view.request(Request::SteadyReference);
    }
}
