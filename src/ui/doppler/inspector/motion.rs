//! The rows of a path.

use egui::Ui;
use glam::DVec3;
use strum::{EnumMessage, VariantArray};

use crate::doppler::World;
use crate::exchange::position_log::Party;
use crate::files;
use crate::motion::{
    COORDINATE, HEADING, Knot, ParametricPath, RADIUS, SPEED, Spline, TIME, Trajectory, direction,
};
use crate::project::Motion;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{Choice, Form, NumberField, variants};
use crate::units::{Degrees, Seconds, Setting, Unit, format_number, round_to};

const ACCELERATION: Setting =
    Setting::new("Acceleration", Unit::METRES_PER_SECOND_SQUARED, -1e9, 1e9);

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum Kind {
    /// Stays in one place.
    #[strum(message = "Still")]
    Still,
    /// A straight line at a steady speed.
    #[strum(message = "Straight line")]
    Line,
    /// A circle at a steady speed.
    #[strum(message = "Circle")]
    Orbit,
    /// Jumps from one place to another.
    #[strum(message = "Teleport")]
    Teleport,
    /// A smooth line through points that you drag on the stage, each with a height and a speed.
    #[strum(message = "Drawn")]
    Drawn,
    /// A table of t,x,y,z from the game. It stays linked to its file.
    #[strum(message = "Position log…")]
    Log,
}

pub struct MotionForm<'a> {
    pub world: World,
    /// When a new path does what it does.
    pub middle: Seconds,
    /// The party that a line's miss distance is measured from.
    pub other: Option<&'a Trajectory>,
}

impl MotionForm<'_> {
    pub fn show(&self, form: &mut Form, view: &mut View, motion: &mut Motion, party: Party) {
        if self.rows(form, motion, true) {
            view.request(Request::ChooseLog(party));
        }
        if let Motion::Drawn(spline) = motion {
            self.spline(form, view, spline);
        }
    }

    /// For something that follows neither a log nor a drawn path.
    pub fn show_path(&self, form: &mut Form, path: &mut ParametricPath) {
        let mut motion = Motion::Path(*path);
        self.rows(form, &mut motion, false);
        if let Motion::Path(edited) = motion {
            *path = edited;
        }
    }

    /// Returns whether the user wants to choose a log.
    fn rows(&self, form: &mut Form, motion: &mut Motion, any_kind: bool) -> bool {
        let (kind, shown) = match motion {
            Motion::Log(link) => (Kind::Log, Some(files::file_name(&link.file))),
            Motion::Drawn(_) => (Kind::Drawn, None),
            Motion::Path(ParametricPath::Still { .. }) => (Kind::Still, None),
            Motion::Path(ParametricPath::Line { .. }) => (Kind::Line, None),
            Motion::Path(ParametricPath::Orbit { .. }) => (Kind::Orbit, None),
            Motion::Path(ParametricPath::Teleport { .. }) => (Kind::Teleport, None),
        };
        let picked = form.pick(
            "Path",
            shown.as_deref().unwrap_or(kind.label()),
            variants().filter(|it| any_kind || !matches!(it.0, Kind::Drawn | Kind::Log)),
            "How it moves.",
        );
        if let Some(new) =
            picked.filter(|&picked| picked != kind).and_then(|kind| self.new_path(kind, motion))
        {
            *motion = new;
        }
        match motion {
            Motion::Log(link) => {
                _ = form.switch(
                    "Y is up",
                    &mut link.y_up,
                    "The log's y is height and its z is ahead, as in Unity and Godot.",
                )
            }
            Motion::Path(path) => self.path(form, path),
            Motion::Drawn(_) => {}
        }
        picked == Some(Kind::Log)
    }

    /// Through the place where the old one was at the middle of the shot.
    fn new_path(&self, kind: Kind, old: &Motion) -> Option<Motion> {
        let was: Trajectory = match old {
            Motion::Path(path) => (*path).into(),
            Motion::Drawn(spline) => spline.into(),
            Motion::Log(_) => ParametricPath::ORIGIN.into(),
        };
        let place = |time| was.at(time).position.map(|value| COORDINATE.clamp(round_to(value, 3)));
        let here = place(self.middle);
        let (metre, time) = (self.world.units_per_metre, self.middle);
        Some(Motion::Path(match kind {
            Kind::Still => ParametricPath::Still { position: here },
            Kind::Line => ParametricPath::Line {
                through: here,
                time,
                heading: Degrees(90.0),
                speed: 30.0 * metre,
            },
            Kind::Orbit => {
                ParametricPath::Orbit { centre: here, radius: 15.0 * metre, speed: 20.0 * metre }
            }
            Kind::Teleport => {
                ParametricPath::Teleport { from: here - DVec3::Y * 100.0 * metre, to: here, time }
                    .moved(DVec3::ZERO)
            }
            Kind::Drawn => {
                // Along the old path if it moves, and close enough together to be on the stage.
                let speed = Some(was.at(time).velocity.length()).filter(|&speed| speed > 0.0);
                let pace = SPEED.clamp(round_to(speed.unwrap_or(10.0 * metre), 3));
                let lead = Seconds(round_to((20.0 * metre / pace).min(time.0), 3));
                let knot = |side: f64| Knot {
                    position: if speed.is_some() {
                        place(time + lead * side)
                    } else {
                        here + DVec3::X * pace * lead.0 * side
                    },
                    speed: pace,
                };
                return Spline::new([-1.0, 0.0, 1.0].map(knot).into(), time - lead)
                    .ok()
                    .map(Motion::Drawn);
            }
            Kind::Log => return None,
        }))
    }

    /// The rows of the selected point.
    fn spline(&self, form: &mut Form, view: &mut View, spline: &mut Spline) {
        let start = NumberField::new(Setting { name: "At first point", ..TIME }, 0.02);
        form.number(
            start,
            &mut spline.start,
            "When it is at its first point. It comes in a straight line, and leaves in one.",
        );
        let count = spline.knots().len();
        let index = view.selection.knot.min(count - 1);
        let name = |index: usize| match spline.arrival(index) {
            Some(time) => format!("{} of {count}, at {time:.2}", index + 1),
            None => format!("{} of {count}, never reached", index + 1),
        };
        let points = (0..count).map(|index| (index, format!("Point {}", index + 1), String::new()));
        if let Some(picked) = form.pick(
            "Point",
            &name(index),
            points,
            "Click one on the stage. Double-click the path to add one.",
        ) {
            view.request(Request::Knot(picked));
        }
        form.scope(index, |form| {
            self.position(form, "Position", &mut spline.knots_mut()[index].position);
            self.speed(form, &mut spline.knots_mut()[index].speed);
            let metre = self.world.units_per_metre;
            if let Some(mut acceleration) = spline.acceleration(index).map(|it| it / metre)
                && form.number(
                    NumberField::new(ACCELERATION, 0.1),
                    &mut acceleration,
                    "Up to the next point, whose speed it sets.",
                )
            {
                spline.set_acceleration(index, acceleration * metre);
            }
        });
        match form.buttons(&[
            ("Add point", "After this one."),
            ("Remove point", "A path keeps at least two."),
        ]) {
            Some(0) => view.request(Request::Knot(spline.insert_after(index).unwrap_or(index))),
            Some(_) => spline.remove(index),
            None => {}
        }
    }

    fn path(&self, form: &mut Form, path: &mut ParametricPath) {
        let time_field = |name| NumberField::new(Setting { name, ..TIME }, 0.02);
        match path {
            ParametricPath::Still { position } => self.position(form, "Position", position),
            ParametricPath::Line { through, time, heading, speed } => {
                self.speed(form, speed);
                self.miss_distance(form, through, *time, *heading);
                form.number(
                    NumberField::new(HEADING, 1.0),
                    heading,
                    "0° is up on the stage, 90° is to the right.",
                );
                self.position(form, "Through", through);
                form.number(time_field("At time"), time, "When it is at that place.");
            }
            ParametricPath::Orbit { centre, radius, speed } => {
                self.speed(form, speed);
                form.number(self.length(RADIUS), radius, "Of the circle.");
                self.position(form, "Centre", centre);
            }
            ParametricPath::Teleport { from, to, time } => {
                self.position(form, "From", from);
                self.position(form, "To", to);
                form.number(time_field("At time"), time, "When it jumps.");
            }
        }
    }

    fn length(&self, setting: Setting) -> NumberField<'static> {
        NumberField::new(
            Setting { unit: self.world.length_unit(), ..setting },
            0.1 * self.world.units_per_metre,
        )
    }

    fn speed(&self, form: &mut Form, speed: &mut f64) {
        let setting = Setting { unit: self.world.speed_unit(), ..SPEED };
        let real = self.world.speed(*speed).0;
        let help = format!(
            "{} km/h, Mach {}. Takes other units: 216 km/h, 60 mph.",
            format_number(real * 3.6, 1),
            format_number(real / self.world.sound_speed.0, 2)
        );
        form.number(NumberField::new(setting, 0.2 * self.world.units_per_metre), speed, &help);
    }

    /// Moves the line sideways, keeping it on its side of the other party.
    fn miss_distance(&self, form: &mut Form, through: &mut DVec3, time: Seconds, heading: Degrees) {
        let Some(other) = self.other else { return };
        let left = direction(heading - Degrees(90.0));
        let offset = (*through - other.at(time).position).dot(left);
        let mut miss = offset.abs();
        let field = self.length(Setting { name: "Miss distance", min: 0.0, ..COORDINATE });
        if form.number(field, &mut miss, "How far to the side of the listener it passes.") {
            let moved = *through + left * (miss.copysign(offset + 0.0) - offset);
            *through = moved.map(|value| COORDINATE.clamp(round_to(value, 9)));
        }
    }

    fn position(&self, form: &mut Form, label: &str, position: &mut DVec3) {
        let unit = self.world.length_unit();
        let help = format!("x right, y ahead and z up, in {}.", unit.symbol);
        let fields = |ui: &mut Ui, width: f32| {
            ui.spacing_mut().item_spacing.x = 3.0;
            ui.spacing_mut().button_padding.x = 5.0;
            let mut field = |axis: &str, value: &mut f64| {
                let setting =
                    Setting { unit: unit.subdivided("", self.world.units_per_metre), ..COORDINATE };
                let field = NumberField::new(setting, 0.1 * self.world.units_per_metre).decimals(1);
                field
                    .show(ui, ((width - 6.0) / 3.0).floor(), value)
                    .accessible_name(format!("{label} {axis}"))
            };
            field("x", &mut position.x) | field("y", &mut position.y) | field("z", &mut position.z)
        };
        form.row(label, &help, fields);
    }
}
