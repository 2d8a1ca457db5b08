//! Marks on the timeline: jumps, supersonic stretches, and whatever else is wrong at some time.

use egui::{Align2, Rect, Ui, pos2, vec2};
use strum::Display;

use crate::ops::preview::PitchPreview;
use crate::ops::{Place, Problem, ProblemCode};
use crate::ui::state::View;
use crate::ui::theme;
use crate::ui::widgets::{self, Chart};
use crate::units::Seconds;

/// The timeline shows this many problems, this many teleports and this many supersonic stretches.
const MAX_MARKS: usize = 200;
/// A label that finds no room on this many rows is left out. Its line stays.
const LABEL_ROWS: u8 = 3;

/// A labelled line at the time when something goes wrong.
struct Mark<'a> {
    time: Seconds,
    kind: MarkKind,
    /// The tooltip, which says what cures it.
    advice: &'a str,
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
    for &time in pitch.teleports.iter().take(MAX_MARKS) {
        if !marks.iter().any(|mark| mark.time == time && mark.kind == MarkKind::Jump) {
            let advice =
                "a teleport. With estimated velocities, the jump guard keeps it out of the pitch";
            marks.push(Mark { time, kind: MarkKind::Jump, advice });
        }
    }
    let mut labels = Vec::new();
    for mark in marks {
        labels.extend(mark.paint(ui, chart, &labels));
    }
}

impl<'a> Mark<'a> {
    /// Returns the problem's mark, if it has one and belongs to the pass that is shown.
    fn of_problem(problem: &'a Problem, view: &View) -> Option<Self> {
        let Place::Shot { shot, emitter, time } = problem.cause else { return None };
        let is_shown = view.selection.shot == Some(shot)
            && (emitter.is_none() || emitter == view.selection.emitter);
        let kind = MarkKind::of(problem.code).filter(|_| is_shown)?;
        Some(Self { time: time.unwrap_or_default(), kind, advice: &problem.message })
    }

    /// Paints the line, and the label clear of `taken`. Returns where the label went.
    fn paint(&self, ui: &Ui, chart: &Chart, taken: &[Rect]) -> Option<Rect> {
        let colours = theme::palette(ui);
        let colour =
            if self.kind == MarkKind::Supersonic { colours.error } else { colours.warning };
        let foot = chart.band(self.time.0, self.time.0, colour.gamma_multiply(0.7)).left_bottom();
        let galley = chart.painter.layout_no_wrap(self.kind.to_string(), theme::small(), colour);
        let left = (foot.x + 5.0).min(chart.frame().right() - galley.size().x - 3.0);
        let on_row = |row: u8| {
            let bottom = foot.y - 4.0 - 15.0 * f32::from(row);
            Align2::LEFT_BOTTOM.anchor_size(pos2(left, bottom), galley.size())
        };
        let is_free = |rect: &Rect| taken.iter().all(|other| !other.intersects(*rect));
        let rect = (0..LABEL_ROWS).map(on_row).find(is_free)?;
        let backing = colours.canvas.gamma_multiply(0.85);
        chart.painter.rect_filled(rect.expand2(vec2(2.0, 0.0)), 2.0, backing);
        chart.painter.galley(rect.min, galley, colour);
        widgets::painted_label(ui, rect, &format!("{} at {:.2}", self.kind, self.time))
            .on_hover_text(widgets::sentence(self.advice));
        Some(rect)
    }
}

impl MarkKind {
    fn of(code: ProblemCode) -> Option<Self> {
        use ProblemCode as Code;
        Some(match code {
            Code::LogTeleport => Self::Jump,
            Code::LogStepped => Self::Warble,
            Code::LogRepeatedTime => Self::RepeatedTime,
            Code::LogBackwardTime => Self::BackwardTime,
            Code::LogSupersonic | Code::Supersonic => Self::Supersonic,
            Code::LogUnits | Code::UnitsTooFast | Code::UnitsInaudible => Self::WrongUnits,
            Code::TargetClamp => Self::Clamped,
            _ => return None,
        })
    }
}
