//! Marks on the timeline: jumps, supersonic stretches, and whatever else is wrong at some time.

use egui::{Align2, Color32, Rect, Ui, pos2, vec2};
use glam::DVec2;
use strum::Display;

use crate::doppler::{HeardFault, Model};
use crate::motion::LogFault;
use crate::ops::preview::PitchPreview;
use crate::ops::{Place, Problem, ProblemCode};
use crate::ui::state::View;
use crate::ui::theme;
use crate::ui::widgets::{self, Chart};
use crate::units::{Cents, Seconds};

/// The timeline shows this many problems, this many faults of the motion and this many supersonic stretches.
const MAX_MARKS: usize = 200;
/// A label that finds no room on this many rows is left out. Its line stays.
const LABEL_ROWS: u8 = 3;
/// A cured mark gets a label only while there are fewer than this many, so that the trace shows.
const MAX_LABELS_FOR_CURED: usize = 4;

/// A labelled line at the time when something goes wrong.
struct Mark {
    time: Seconds,
    kind: MarkKind,
    /// The tooltip, which says what cures it.
    advice: String,
    /// How far it still bends the pitch, if the settings have cured it.
    cured_to: Option<Cents>,
}

#[derive(Clone, Copy, PartialEq, Display)]
enum MarkKind {
    Jump,
    Warble,
    #[strum(to_string = "Repeated time")]
    RepeatedTime,
    #[strum(to_string = "Backward time")]
    BackwardTime,
    #[strum(to_string = "Supersonic: bake this")]
    Supersonic,
    #[strum(to_string = "Wrong units?")]
    WrongUnits,
    Clamped,
}

pub fn show(ui: &Ui, chart: &Chart, pitch: &PitchPreview, view: &View) {
    let band_colour = theme::palette(ui).error.gamma_multiply(0.12);
    for stretch in pitch.survey.supersonic.iter().take(MAX_MARKS) {
        chart.band(stretch.start().0, stretch.end().0, band_colour);
    }
    let of_problems = view.problems.iter().filter_map(|problem| Mark::of_problem(problem, view));
    let mut marks: Vec<_> = of_problems.take(MAX_MARKS).collect();
    let faults = pitch.faults.iter().take(MAX_MARKS);
    marks.extend(faults.map(|heard| Mark::of_fault(heard, pitch.pass.model)));
    // What is still wrong gets the first pick of the room for labels.
    marks.sort_by_key(|mark| mark.cured_to.is_some());
    let frame = chart.frame().x_range().expand(0.5);
    marks.retain(|mark| frame.contains(mark.screen_x(chart)));
    // The lines come first, so that none crosses a label.
    for mark in &marks {
        chart.band(mark.time.0, mark.time.0, mark.colour(ui).gamma_multiply(0.7));
    }
    let mut labels = Vec::new();
    for mark in marks {
        labels.extend(mark.paint_label(ui, chart, &labels));
    }
}

impl Mark {
    /// Returns the problem's mark, if it has one and belongs to the pass that is shown.
    fn of_problem(problem: &Problem, view: &View) -> Option<Self> {
        let Place::Shot { shot, emitter, time } = problem.cause else { return None };
        let is_shown = view.selection.shot == Some(shot)
            && (emitter.is_none() || emitter == view.selection.emitter);
        let kind = MarkKind::of(problem.code).filter(|_| is_shown)?;
        Some(Self {
            time: time.unwrap_or_default(),
            kind,
            advice: problem.message.clone(),
            cured_to: None,
        })
    }

    /// Only the game's model has the profile's cures, so in another `model` nothing counts as cured.
    fn of_fault(heard: &HeardFault, model: Model) -> Self {
        let HeardFault { time, fault, left, remedy, .. } = *heard;
        let (kind, cause) = match fault {
            LogFault::Stepped { rate, .. } => {
                (MarkKind::Warble, format!("the motion steps, and warbles at {rate:.0} Hz"))
            }
            _ => (MarkKind::Jump, "this is a teleport".to_owned()),
        };
        let advice = match remedy {
            Some(remedy) => format!("{cause}. The game's pitch bends by {left:.0}; {remedy}."),
            None => {
                format!("{cause}. With these settings it bends the game's pitch by only {left}.")
            }
        };
        let is_cured = remedy.is_none() && model == Model::Game;
        Self { time, kind, advice, cured_to: is_cured.then_some(left) }
    }

    fn screen_x(&self, chart: &Chart) -> f32 {
        chart.to_screen(DVec2::X * self.time.0).x
    }

    fn colour(&self, ui: &Ui) -> Color32 {
        let colours = theme::palette(ui);
        match self.kind {
            _ if self.cured_to.is_some() => colours.subdued,
            MarkKind::Supersonic => colours.error,
            _ => colours.warning,
        }
    }

    /// Paints the label clear of `taken`. Returns where it went.
    fn paint_label(&self, ui: &Ui, chart: &Chart, taken: &[Rect]) -> Option<Rect> {
        let colour = self.colour(ui);
        let verdict =
            self.cured_to.map(|left| format!(", cured: {left:.0} left")).unwrap_or_default();
        let foot = pos2(self.screen_x(chart), chart.frame().bottom());
        if self.cured_to.is_some() && taken.len() >= MAX_LABELS_FOR_CURED {
            return None;
        }
        // The tooltip has the rest, which would cover the trace.
        let text = format!("{}{}", self.kind, if self.cured_to.is_some() { ", cured" } else { "" });
        let galley = chart.painter.layout_no_wrap(text, theme::small(), colour);
        let left = (foot.x + 5.0).min(chart.frame().right() - galley.size().x - 3.0);
        let on_row = |row: u8| {
            let bottom = foot.y - 4.0 - 15.0 * f32::from(row);
            Align2::LEFT_BOTTOM.anchor_size(pos2(left, bottom), galley.size())
        };
        let is_free = |rect: &Rect| taken.iter().all(|other| !other.intersects(*rect));
        let rect = (0..LABEL_ROWS).map(on_row).find(is_free)?;
        let backing = theme::palette(ui).canvas.gamma_multiply(0.85);
        chart.painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 2.0, backing);
        chart.painter.galley(rect.min, galley, colour);
        widgets::painted_label(ui, rect, &format!("{} at {:.2}{verdict}", self.kind, self.time))
            .on_hover_text(widgets::sentence(&self.advice));
        Some(rect)
    }
}

impl MarkKind {
    fn of(code: ProblemCode) -> Option<Self> {
        use ProblemCode as Code;
        Some(match code {
            Code::LogRepeatedTime => Self::RepeatedTime,
            Code::LogBackwardTime => Self::BackwardTime,
            Code::LogSupersonic | Code::Supersonic => Self::Supersonic,
            Code::LogUnits | Code::UnitsTooFast | Code::UnitsInaudible => Self::WrongUnits,
            Code::TargetClamp => Self::Clamped,
            _ => return None,
        })
    }
}
