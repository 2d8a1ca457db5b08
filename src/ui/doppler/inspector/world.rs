//! The medium and the units.

use egui::Ui;

use crate::doppler::{Air, Medium, World};
use crate::ui::state::{Request, View};
use crate::ui::widgets::{Form, NumberField, notice};
use crate::units::format_number;

pub fn show(ui: &mut Ui, view: &mut View) {
    let mut world = view.project.world;
    let mut new_units = None;
    let edit = Form::section(ui, "World", (), |form| {
        let medium = World::MEDIA
            .iter()
            .find(|medium| medium.sound_speed == world.sound_speed)
            .map_or("Custom", |medium| medium.name);
        let media = World::MEDIA
            .map(|Medium { name, sound_speed: speed }| (speed, name.to_owned(), speed.to_string()));
        if let Some(speed) = form.pick("Medium", medium, media, "Presets for the speed of sound.") {
            world.sound_speed = speed;
        }
        let help = "The slower sound travels, the more every motion shifts it.";
        form.number(NumberField::new(World::SOUND_SPEED, 1.0), &mut world.sound_speed, help);

        let help = "Of the air. It sets how much treble the physical model loses with distance.";
        form.number(NumberField::new(Air::TEMPERATURE, 0.2), &mut world.air.temperature, help);
        form.number(NumberField::new(Air::HUMIDITY, 0.5), &mut world.air.humidity, help);

        let unit = World::UNITS
            .iter()
            .find(|unit| unit.units_per_metre == world.units_per_metre)
            .map_or("Custom", |unit| unit.name);
        let units =
            World::UNITS.map(|unit| (unit.units_per_metre, unit.name.to_owned(), String::new()));
        new_units = form.pick(
            "Game units",
            unit,
            units,
            "What paths and logs are measured in. Unreal uses centimetres.",
        );
        // Typed and never dragged, because each change asks a question.
        let shown = format_number(world.units_per_metre, 5);
        let mut text = shown.clone();
        if form.text(
            World::UNITS_PER_METRE.name,
            &mut text,
            "",
            "Game units in one metre. Takes sums: 1 / 0.0381.",
        ) {
            match World::UNITS_PER_METRE.parse(&text) {
                Ok(value) => new_units = Some(value),
                Err(cause) => notice::refuse(form.ui, cause),
            }
        }
        let in_units = world.speed_unit().label(&format_number(world.sound_speed_in_units(), 1));
        form.fact("In the game", &in_units, "The speed of sound as the game's code must have it.");
    });
    match (new_units, edit) {
        (Some(units), _) if units != world.units_per_metre => {
            view.request(Request::ChangeUnits(units))
        }
        (_, Some(name)) => view.edit(name, move |project| project.world = world),
        _ => {}
    }
}
