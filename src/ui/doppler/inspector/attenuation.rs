//! An attenuation's settings. Its curves are drawn in the middle of the workspace.

use egui::Ui;

use crate::doppler::Attenuation;
use crate::entity::Id;
use crate::ui::state::View;
use crate::ui::widgets::{Form, NumberField};

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some((id, shown)) = view.selection.attenuation.zip(view.attenuation()) else { return };
    let mut attenuation = shown.clone();
    let edit = Form::section(ui, "Attenuation", id, |form| {
        if id == Id::default() {
            form.fact("Name", &attenuation.name, "Every project has this attenuation.");
        } else {
            let help = "What the game and the command line call this attenuation.";
            form.text("Name", &mut attenuation.name, "", help);
        }
        if attenuation.volume.is_none() {
            let help = "The sound is at full level up to here, and then loses 6 dB each time the \
                distance doubles. You can draw your own curve under Volume.";
            let field =
                NumberField::new(Attenuation::MIN_DISTANCE, 0.1).shown_in(view.length_unit());
            form.number(field, &mut attenuation.min_distance, help);
        }
        let help = "At 100 % a sound at the listener's side is silent in the far ear. At 0 % it \
            stays in the centre.";
        let field = NumberField::new(Attenuation::PAN_WIDTH, 0.5);
        form.number(field, &mut attenuation.pan_width, help);
    });
    if let Some(name) = edit {
        view.try_edit(name, move |project| project.attenuations.put_named(id, attenuation));
    }
}
