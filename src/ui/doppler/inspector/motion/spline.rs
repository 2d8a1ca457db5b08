//! The rows of a drawn path.

use strum::{EnumMessage, VariantArray};

use super::fields::{position_row, speed_row, time_field};
use crate::doppler::World;
use crate::motion::Spline;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{DropDownItem, Form, NumberField};
use crate::units::{Setting, Unit};

const ACCELERATION: Setting =
    Setting::new("Acceleration", Unit::METRES_PER_SECOND_SQUARED, -1e9, 1e9);

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum KnotAction {
    /// After this one.
    #[strum(message = "Add point")]
    Add,
    /// A path keeps at least two.
    #[strum(message = "Remove point")]
    Remove,
}

/// Shows when the path starts, and the settings of its selected point.
pub fn rows(form: &mut Form, view: &mut View, world: &World, spline: &mut Spline) {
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
    form.scope(index, |form| knot_rows(form, world, spline, index));
    match form.buttons(KnotAction::VARIANTS) {
        Some(KnotAction::Add) => {
            let added = spline.insert_after(index);
            view.request(Request::Knot(added.unwrap_or(index)));
        }
        Some(KnotAction::Remove) => spline.remove(index),
        None => {}
    }
}

fn knot_rows(form: &mut Form, world: &World, spline: &mut Spline, index: usize) {
    let knot = &mut spline.knots_mut()[index];
    position_row(form, world, "Position", &mut knot.position);
    speed_row(form, world, &mut knot.speed);
    if let Some(acceleration) = spline.acceleration(index) {
        let mut in_metres = acceleration / world.units_per_metre;
        let help = "Up to the next point, whose speed it sets.";
        if form.number(NumberField::new(ACCELERATION, 0.1), &mut in_metres, help) {
            spline.set_acceleration(index, in_metres * world.units_per_metre);
        }
    }
}
