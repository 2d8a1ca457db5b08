//! The choice of a kind of motion, and the rows of a parametric path.

use glam::DVec3;

use super::fields::{length_field, position_row, speed_row, time_field};
use super::kind::{MotionKind, Pace};
use super::preset::EmitterPreset;
use super::{layer, log, spline};
use crate::doppler::World;
use crate::exchange::position_log::Party;
use crate::files;
use crate::motion::{COORDINATE, HEADING, ParametricPath, RADIUS, Trajectory, direction};
use crate::project::{Following, Motion};
use crate::ui::state::{Request, View};
use crate::ui::widgets::{Choice, Form, NumberField, variant_items};
use crate::units::{Degrees, Seconds, Setting, Unit, round_to};

/// The rows that edit a party's motion, with what they need to know of its surroundings.
pub struct MotionForm<'a> {
    pub world: World,
    /// The unit that speeds are shown in.
    pub speed_unit: Unit,
    /// The time that a new path is centred on: a line passes then, and a teleport jumps then.
    pub middle: Seconds,
    /// The path that presets and a line's miss distance are measured from.
    pub listener: Option<&'a Trajectory>,
}

impl MotionForm<'_> {
    /// Shows the rows for a party of a shot, which may have any kind of motion.
    pub fn show(&self, form: &mut Form, view: &mut View, motion: &mut Motion, party: Party) {
        if party == Party::Emitter && motion.following().is_none() {
            self.preset_row(form, motion);
        }
        let leader =
            layer::possible_leaders(view).first().copied().filter(|_| party == Party::Emitter);
        let is_offered = |kind| kind != MotionKind::Follow || leader.is_some();
        match (self.kind_row(form, motion, Pace::VEHICLE, is_offered), leader) {
            (Some(MotionKind::Log), _) => view.request(Request::ChooseLog(party)),
            (Some(MotionKind::Follow), Some(leader)) if motion.following().is_none() => {
                *motion = Motion::Follow(Following { leader, offset: DVec3::ZERO });
            }
            _ => {}
        }
        match motion {
            Motion::Path(path) => self.path_rows(form, path),
            Motion::Drawn(spline) => spline::rows(form, view, &self.world, spline),
            Motion::Follow(following) => layer::rows(form, view, &self.world, following),
            Motion::Log(link) => log::rows(form, view, link, party),
        }
    }

    /// Shows the rows for an actor, who walks, and can follow neither a log nor a drawn path.
    pub fn show_parametric(&self, form: &mut Form, path: &mut ParametricPath) {
        let mut motion = Motion::Path(*path);
        self.kind_row(form, &mut motion, Pace::WALKING, MotionKind::is_parametric);
        if let Motion::Path(picked) = motion {
            *path = picked;
        }
        self.path_rows(form, path);
    }

    fn preset_row(&self, form: &mut Form, motion: &mut Motion) {
        let listener = self.listener.map(|path| path.at(self.middle)).unwrap_or_default();
        let items = variant_items::<EmitterPreset>().filter(|item| item.value.suits(listener));
        let help = "Gives this emitter a path past the listener, whose own path stays as it is. \
            For presets that move both, add a shot.";
        if let Some(preset) = form.pick("Preset", "Choose…", items, help) {
            *motion = Motion::Path(preset.path(listener, self.middle, self.world.units_per_metre));
        }
    }

    /// Returns the kind that was picked. Unless that is a log or a layer, `motion` has been changed to it.
    fn kind_row(
        &self,
        form: &mut Form,
        motion: &mut Motion,
        pace: Pace,
        is_offered: impl Fn(MotionKind) -> bool,
    ) -> Option<MotionKind> {
        let kind = MotionKind::of(motion);
        let current = match motion {
            Motion::Log(link) => files::file_name(&link.file),
            _ => kind.label().to_owned(),
        };
        let items = variant_items().filter(|item| is_offered(item.value));
        let picked = form.pick("Path", &current, items, "The kind of path that it moves along.")?;
        if picked != kind
            && let Some(new) =
                picked.default_motion(motion, self.middle, pace, self.world.units_per_metre)
        {
            *motion = new;
        }
        Some(picked)
    }

    fn path_rows(&self, form: &mut Form, path: &mut ParametricPath) {
        let world = &self.world;
        match path {
            ParametricPath::Still { position } => position_row(form, world, "Position", position),
            ParametricPath::Line { through, time, heading, speed } => {
                speed_row(form, world, self.speed_unit, speed);
                self.miss_distance_row(form, through, *time, *heading);
                let mut placing_rows = |form: &mut Form| {
                    let help =
                        "The direction of travel. 0° is up on the stage, and 90° is to the right.";
                    form.number(NumberField::new(HEADING, 1.0), heading, help);
                    position_row(form, world, "Through", through);
                    form.number(time_field("At time"), time, "When it passes through that place.");
                };
                // Without a miss distance, these rows are the only way to place the line.
                match self.listener {
                    Some(_) => form.more("Direction and place", &[], placing_rows),
                    None => placing_rows(form),
                }
            }
            ParametricPath::Orbit { centre, radius, speed } => {
                speed_row(form, world, self.speed_unit, speed);
                form.number(
                    length_field(world, RADIUS),
                    radius,
                    "The distance from the centre to the circle.",
                );
                position_row(form, world, "Centre", centre);
            }
            ParametricPath::Teleport { from, to, time } => {
                position_row(form, world, "From", from);
                position_row(form, world, "To", to);
                form.number(time_field("At time"), time, "When it jumps.");
            }
        }
    }

    /// Moves a line sideways, keeping it on its side of the listener.
    fn miss_distance_row(
        &self,
        form: &mut Form,
        through: &mut DVec3,
        time: Seconds,
        heading: Degrees,
    ) {
        let Some(listener) = self.listener else { return };
        let left = direction(heading - Degrees(90.0));
        let offset = (*through - listener.at(time).position).dot(left);
        let mut miss = offset.abs();
        let field =
            length_field(&self.world, Setting { name: "Miss distance", min: 0.0, ..COORDINATE });
        if form.number(field, &mut miss, "How far to the side of the listener it passes.") {
            let new_offset = if offset < 0.0 { -miss } else { miss };
            let moved = *through + left * (new_offset - offset);
            *through = moved.map(|value| COORDINATE.clamp(round_to(value, 9)));
        }
    }
}
