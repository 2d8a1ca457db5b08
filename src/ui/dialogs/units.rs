//! Changes the project's unit of length, and asks whether to convert its paths.

use crate::doppler::World;
use crate::ui::state::{Choices, Dialog, View};
use crate::ui::widgets::{Answer, Buttons, modal};
use crate::units::format_number;

struct UnitChange {
    units_per_metre: f64,
}

enum Paths {
    Convert,
    KeepNumbers,
}

pub fn change(view: &mut View, units_per_metre: f64) {
    view.show(UnitChange { units_per_metre });
}

impl Dialog for UnitChange {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let Self { units_per_metre } = *self;
        let world = view.project.world;
        let answer = modal(view.ctx, "Convert the paths?", |ui| {
            let new_unit = World { units_per_metre, ..world }.length_unit();
            let before = world.length_unit().label("10");
            let converted =
                new_unit.label(&format_number(10.0 * units_per_metre / world.units_per_metre, 3));
            let kept = new_unit.label("10");
            ui.label(format!(
                "Convert them, and {before} becomes {converted}: everything sounds the same."
            ));
            ui.label(format!(
                "Keep the numbers, and {before} becomes {kept}: speeds and distances change."
            ));
            ui.weak("Position logs always keep their numbers.");
            Buttons::main("Convert", Paths::Convert)
                .or("Keep the numbers", Paths::KeepNumbers)
                .show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Cancelled => {}
            Answer::Chosen(Paths::Convert) => {
                view.edit("Convert units", move |project| project.convert_units(units_per_metre));
            }
            Answer::Chosen(Paths::KeepNumbers) => {
                view.edit("Change units", move |project| {
                    project.world.units_per_metre = units_per_metre
                });
            }
        }
        None
    }
}
