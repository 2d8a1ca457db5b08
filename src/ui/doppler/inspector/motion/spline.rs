//! The rows of a drawn path.

use strum::{EnumMessage, VariantArray};

use super::fields::{position_row, speed_field, speed_row, time_field};
use crate::doppler::World;
use crate::motion::Spline;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{DropDownItem, Form, NumberField};
use crate::units::{Setting, Unit, format_number};

const ACCELERATION: Setting =
    Setting::new("Acceleration", Unit::METRES_PER_SECOND_SQUARED, -1e9, 1e9);

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum KnotAction {
    /// Adds a point after this one.
    #[strum(message = "Add point")]
    Add,
    /// Removes this point. A path keeps at least two.
    #[strum(message = "Remove point")]
    Remove,
}

/// Shows the speed of the whole path, when it starts, and the settings of its selected point.
pub fn rows(form: &mut Form, view: &mut View, world: &World, spline: &mut Spline) {
    let speed_unit = view.speed_unit();
    path_speed_row(form, world, speed_unit, spline);
    let help = "When it is at its first point. It comes in a straight line, and leaves in one.";
    form.number(time_field("At first point"), &mut spline.start, help);

    let count = spline.knots().len();
    let index = view.selection.knot.min(count - 1);
    let current = match spline.arrival(index) {
        Some(time) => format!("{} of {count}, at {time:.2}", index + 1),
        None => format!("{} of {count}, never reached", index + 1),
    };
    let items = (0..count).map(|index| DropDownItem::new(index, format!("Point {}", index + 1)));
    let help = "Click one on the stage. Double-click the path to add one.";
    if let Some(picked) = form.pick("Point", &current, items, help) {
        view.request(Request::Knot(picked));
    }
    form.scope(index, |form| knot_rows(form, world, speed_unit, spline, index));
    match form.buttons(KnotAction::VARIANTS) {
        Some(KnotAction::Add) => {
            let added = spline.insert_after(index);
            view.request(Request::Knot(added.unwrap_or(index)));
        }
        Some(KnotAction::Remove) => spline.remove(index),
        None => {}
    }
}

/// Shows the one speed of all points, or else the range of their speeds.
fn path_speed_row(form: &mut Form, world: &World, unit: Unit, spline: &mut Spline) {
    let speeds = || spline.knots().iter().map(|knot| knot.speed);
    let slowest = speeds().fold(f64::INFINITY, f64::min);
    let fastest = speeds().fold(0.0, f64::max);
    let range = (slowest < fastest).then(|| {
        let from = format_number(world.speed(slowest).0 * unit.per_base_unit(), 1);
        format!("{from} to {}", unit.format(world.speed(fastest).0, 1))
    });
    let field = speed_field("Path speed", world, unit).mixed(range.as_deref());
    let mut speed = slowest.midpoint(fastest);
    if form.number(field, &mut speed, "Gives every point of the path this one speed.") {
        for knot in spline.knots_mut() {
            knot.speed = speed;
        }
    }
}

fn knot_rows(form: &mut Form, world: &World, speed_unit: Unit, spline: &mut Spline, index: usize) {
    let knot = &mut spline.knots_mut()[index];
    position_row(form, world, "Position", &mut knot.position);
    speed_row(form, world, speed_unit, &mut knot.speed);
    if let Some(acceleration) = spline.acceleration(index) {
        let mut in_metres = acceleration / world.units_per_metre;
        let field = NumberField::new(ACCELERATION, 0.1).shown_in(world.acceleration_unit());
        if form.number(
            field,
            &mut in_metres,
            "How fast it speeds up on the way to the next point. This sets that point's speed.",
        ) {
            spline.set_acceleration(index, in_metres * world.units_per_metre);
        }
    }
}
