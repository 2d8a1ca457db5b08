//! Fields for lengths, speeds and positions in the game's units, and for times.

use egui::Ui;
use glam::DVec3;

use crate::doppler::World;
use crate::motion::{COORDINATE, SPEED, TIME};
use crate::ui::widgets::{Form, NumberField};
use crate::units::{Setting, format_number};

pub fn time_field(name: &'static str) -> NumberField<'static> {
    NumberField::new(Setting { name, ..TIME }, 0.02)
}

pub fn length_field(world: &World, setting: Setting) -> NumberField<'static> {
    NumberField::new(Setting { unit: world.length_unit(), ..setting }, 0.1 * world.units_per_metre)
}

/// Shows a speed, with a tooltip that gives it in km/h and as a Mach number.
pub fn speed_row(form: &mut Form, world: &World, speed: &mut f64) {
    let setting = Setting { unit: world.speed_unit(), ..SPEED };
    let metres_per_second = world.speed(*speed).0;
    let help = format!(
        "{} km/h, Mach {}. Takes other units: 216 km/h, 60 mph.",
        format_number(metres_per_second * 3.6, 1),
        format_number(metres_per_second / world.sound_speed.0, 2)
    );
    form.number(NumberField::new(setting, 0.2 * world.units_per_metre), speed, &help);
}

/// Shows x, y and z side by side. Their unit is in the tooltip, as the fields have no room for it.
pub fn position_row(form: &mut Form, world: &World, label: &str, position: &mut DVec3) {
    let unit = world.length_unit();
    let help = format!("x right, y ahead and z up, in {}.", unit.symbol);
    let setting = Setting { unit: unit.subdivided("", world.units_per_metre), ..COORDINATE };
    let fields = |ui: &mut Ui, width: f32| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 5.0;
        let field_width = ((width - 6.0) / 3.0).floor();
        let mut field = |axis: &str, value: &mut f64| {
            let field = NumberField::new(setting, 0.1 * world.units_per_metre).decimals(1);
            field.show(ui, field_width, value).accessible_name(format!("{label} {axis}"))
        };
        field("x", &mut position.x) | field("y", &mut position.y) | field("z", &mut position.z)
    };
    form.row(label, &help, fields);
}
