//! The curve editor. It works on a copy of the curve and hands back what the user made of it.

mod axis;
mod keys;
mod paint;
mod pointer;
mod toolbar;

use std::collections::BTreeSet;

use egui::{Color32, Pos2, Ui};
use glam::DVec2;
use strum::{EnumMessage, VariantArray};

use super::{Bounds, Chart, Ticks};
use crate::curve::{Curve, Point};
use crate::doppler::Extent;
use crate::units::{format_number, round_to};
use axis::Axis;
use pointer::Drag;

/// What the curve is drawn against.
pub struct Backdrop<'a> {
    pub x_title: &'a str,
    pub y_title: &'a str,
    /// A second line under each x label.
    pub x_note: &'a dyn Fn(f64) -> String,
    /// Reads an x typed in the unit of that second line.
    pub x_from_note: &'a dyn Fn(&str) -> Option<f64>,
    /// The stretch of x that the shot uses.
    pub used: Option<Extent<f64>>,
    /// Framing the shot shows every point too.
    pub whole: bool,
    pub live: Option<f64>,
    pub ghosts: Vec<Ghost<'a>>,
}

pub struct Ghost<'a> {
    pub name: &'a str,
    pub colour: Color32,
    pub y_at: Box<dyn Fn(f64) -> f64 + 'a>,
}

pub enum Outcome {
    Edited(&'static str, Curve),
    /// The drag in progress should be taken back.
    Cancelled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, EnumMessage, VariantArray)]
enum Snap {
    /// Points go where you put them. Hold Ctrl to snap to 10.
    #[strum(message = "No snap")]
    Off,
    /// Hold Ctrl to move freely.
    #[default]
    #[strum(message = "Snap 1")]
    One,
    /// Hold Ctrl to move freely.
    #[strum(message = "Snap 10")]
    Ten,
    /// Hold Ctrl to move freely.
    #[strum(message = "Snap 100")]
    Hundred,
}

impl Snap {
    fn step(self, inverted: bool) -> f64 {
        match (self, inverted) {
            (Self::Off, true) | (Self::Ten, false) => 10.0,
            (Self::Off, false) | (_, true) => 0.01,
            (Self::One, false) => 1.0,
            (Self::Hundred, false) => 100.0,
        }
    }
}

#[derive(Default)]
pub struct CurveEditor {
    axis: Axis,
    snap: Snap,
    pencil: bool,
    /// `None` until the view has been framed.
    bounds: Option<Bounds>,
    /// The last view framed for the shot. Until the user moves it, it keeps up with the shot.
    shot_bounds: Option<Bounds>,
    /// Indices. Points never cross, so they last through a drag.
    selected: BTreeSet<usize>,
    point_count: usize,
    drag: Option<Drag>,
    /// The segment that the context menu was opened on.
    menu_segment: Option<usize>,
    /// The curve before the scale field was first moved, and that field's percentage.
    scaling: Option<(Curve, f64)>,
    chart: Option<Chart>,
}

/// This frame's copy of the curve, and the name of what was done to it.
struct Draft {
    curve: Curve,
    edit: Option<&'static str>,
    cancelled: bool,
}

impl Draft {
    fn edit(&mut self, name: &'static str) -> &mut Curve {
        self.edit = Some(name);
        &mut self.curve
    }
}

impl CurveEditor {
    /// Forgets the selection and the view, for another curve.
    pub fn reset(&mut self) {
        *self = Self { axis: self.axis, snap: self.snap, ..Self::default() };
    }

    /// Where a value was drawn in the last frame.
    pub fn screen_position(&self, x: f64, y: f64) -> Option<Pos2> {
        Some(self.chart.as_ref()?.to_screen(DVec2::new(self.axis.to_plot(x), y)))
    }

    /// `extras` goes at the right of the toolbar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        curve: &Curve,
        backdrop: &Backdrop,
        extras: impl FnOnce(&mut Ui),
    ) -> Option<Outcome> {
        if self.point_count != curve.points().len() {
            // An undo has added or removed points, so the indices mean others now.
            self.selected.clear();
        }
        let mut draft = Draft { curve: curve.clone(), edit: None, cancelled: false };
        self.toolbar(ui, &mut draft, extras);
        let footer =
            egui::Panel::bottom("point fields").frame(egui::Frame::NONE).show_separator_line(false);
        footer.show(ui, |ui| self.point_fields(ui, &mut draft, backdrop));

        let bounds = match self.bounds {
            Some(bounds) if !self.has_lost_the_shot(bounds, curve, backdrop) => bounds,
            _ => self.frame_shot(curve, backdrop),
        };
        let size = ui.available_size();
        let mut x = self.axis.ticks(bounds, size.x).titled(backdrop.x_title);
        x.notes = x
            .marks
            .iter()
            .map(|(place, _)| (backdrop.x_note)(self.axis.value_at(*place)))
            .collect();
        let y = Ticks::even(bounds.min.y, bounds.max.y, size.y / 40.0, |y| format_number(y, 2))
            .titled(backdrop.y_title);
        let chart = Chart::show(ui, "Curve", bounds, &x, &y);
        self.follow_pointer(ui, &chart, &mut draft);
        self.follow_keys(ui, &chart, &mut draft);
        self.paint(ui, &chart, &draft.curve, backdrop);
        self.chart = Some(chart);

        self.point_count = draft.curve.points().len();
        match draft.edit {
            _ if draft.cancelled => Some(Outcome::Cancelled),
            Some(name) if draft.curve != *curve => Some(Outcome::Edited(name, draft.curve)),
            _ => None,
        }
    }

    fn plot_point(&self, point: Point) -> DVec2 {
        DVec2::new(self.axis.to_plot(point.x), point.y)
    }

    /// The value under a place in the plot, rounded so that the project file stays readable.
    fn value_at(&self, place: DVec2, y_step: f64) -> (f64, f64) {
        (round_to(self.axis.value_at(place.x), 4), round_to((place.y / y_step).round() * y_step, 2))
    }

    fn selected_points<'a>(&'a self, curve: &'a Curve) -> impl Iterator<Item = Point> + 'a {
        self.selected.iter().filter_map(|&index| curve.points().get(index).copied())
    }

    fn framing(&self, points: impl Iterator<Item = Point>, curve: &Curve, margin: f64) -> Bounds {
        let (x, y) = (&curve.domain().x, &curve.domain().y);
        let least = DVec2::new(self.axis.least_width(x), (y.max - y.min) / 100.0);
        Bounds::around(points.map(|point| self.plot_point(point)), least, DVec2::splat(margin))
    }

    /// The selection if there is one, else the whole curve.
    fn frame_selection(&mut self, curve: &Curve) {
        self.bounds = Some(if self.selected.is_empty() {
            self.framing(curve.points().iter().copied(), curve, 0.08)
        } else {
            self.framing(self.selected_points(curve), curve, 0.25)
        });
    }

    fn frame_shot(&mut self, curve: &Curve, backdrop: &Backdrop) -> Bounds {
        let bounds = self.framing_of_shot(curve, backdrop);
        (self.bounds, self.shot_bounds) = (Some(bounds), Some(bounds));
        bounds
    }

    fn has_lost_the_shot(&self, bounds: Bounds, curve: &Curve, backdrop: &Backdrop) -> bool {
        let outside = |x| !(bounds.min.x..=bounds.max.x).contains(&self.axis.to_plot(x));
        let following = self.shot_bounds == Some(bounds) && self.drag.is_none();
        let dwarfed = || self.framing_of_shot(curve, backdrop).size().x < bounds.size().x / 4.0;
        following
            && backdrop
                .used
                .is_some_and(|used| outside(used.low) || outside(used.high) || dwarfed())
    }

    /// The stretch that the shot uses, with room to draw around it.
    fn framing_of_shot(&self, curve: &Curve, backdrop: &Backdrop) -> Bounds {
        let Some(Extent { low, high }) = backdrop.used.filter(|used| used.high > used.low * 1.001)
        else {
            return self.framing(curve.points().iter().copied(), curve, 0.08);
        };
        let mut shown =
            vec![Point::linear(low, curve.at(low)), Point::linear(high, curve.at(high))];
        if backdrop.whole {
            return self.framing(
                shown.into_iter().chain(curve.points().iter().copied()),
                curve,
                0.14,
            );
        }
        shown.extend(curve.points().iter().filter(|point| (low..=high).contains(&point.x)));
        for ghost in &backdrop.ghosts {
            shown.extend(
                [low, high]
                    .map(|x| Point::linear(x, (ghost.y_at)(x)))
                    .iter()
                    .filter(|it| it.y.is_finite()),
            );
        }
        self.framing(shown.into_iter(), curve, 0.45)
    }
}
