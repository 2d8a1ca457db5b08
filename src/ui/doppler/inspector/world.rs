//! The medium and the units.

use egui::Ui;

use super::medium;
use crate::doppler::World;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{DropDownItem, Form, notice};
use crate::units::format_number;

pub fn show(ui: &mut Ui, view: &mut View) {
    let mut world = view.project.world;
    let mut new_units = None;
    let edit = Form::section(ui, "World", (), |form| {
        let mut medium = world.medium();
        medium::project_rows(form, &mut medium, view.speed_unit());
        new_units = named_unit_rows(form, &world);
        form.more("Air and other units", &[], |form| {
            medium::air_rows(form, &mut medium);
            new_units = new_units.or(own_unit_row(form, &world));
        });
        world = world.in_medium(medium);
    });
    if let Some(units) = new_units
        && units != world.units_per_metre
    {
        view.request(Request::ChangeUnits(units));
    } else if let Some(name) = edit {
        view.edit(name, move |project| project.world = world);
    }
}

/// Returns the units per metre that the user has just picked.
fn named_unit_rows(form: &mut Form, world: &World) -> Option<f64> {
    let current = World::UNITS.iter().find(|unit| unit.units_per_metre == world.units_per_metre);
    let current = current.map_or("Custom", |unit| unit.name);
    let units = World::UNITS.map(|unit| DropDownItem::new(unit.units_per_metre, unit.name));
    let help =
        "The game's unit of length, in which paths and logs are measured. Unreal uses centimetres.";
    let picked = form.pick("Game units", current, units, help);
    if world.units_per_metre != 1.0 {
        let speed = world.speed_unit().label(&format_number(world.sound_speed_in_units(), 1));
        form.fact("In the game", &speed, "The speed of sound in the game's own units.");
    }
    picked
}

/// Returns the units per metre that the user has just typed.
fn own_unit_row(form: &mut Form, world: &World) -> Option<f64> {
    // This number is typed and never dragged, because each change asks a question.
    let mut text = format_number(world.units_per_metre, 5);
    let help =
        "How many of the game's units make one metre. You can type a sum, such as 1 / 0.0381.";
    if !form.text(World::UNITS_PER_METRE.name, &mut text, "", help) {
        return None;
    }
    World::UNITS_PER_METRE.parse(&text).inspect_err(|cause| notice::refuse(form.ui, cause)).ok()
}
