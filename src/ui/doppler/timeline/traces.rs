//! The lines of the timeline: the model that is heard, and those that the user has asked for.

use std::collections::HashSet;
use std::ops::Range;

use egui::{Color32, Pos2, Ui};
use glam::DVec2;
use strum::VariantArray;

use crate::doppler::Model;
use crate::ops::preview::{PitchPreview, PitchTrace};
use crate::ui::theme;
use crate::ui::widgets::{Bounds, Chart, Choice, LegendEntry};
use crate::units::Seconds;

/// A trace with more turns than this counts as a warble.
const MAX_TURNS: usize = 60;
const GAME_ERROR: &str = "Game minus physical";

/// The traces that are wanted beside that of the heard model.
#[derive(Clone, Default)]
pub struct Extras {
    models: HashSet<Model>,
    game_error: bool,
}

/// The part of one trace that is in view.
pub struct Line {
    name: &'static str,
    colour: Color32,
    /// Each point is seconds and cents, and holds until the next.
    points: Vec<DVec2>,
    is_heard: bool,
    /// Whether it is side A or side B, which are both shown whole.
    is_side: bool,
}

impl Extras {
    /// Shows a tick box for each trace.
    pub fn menu(&mut self, ui: &mut Ui, heard: Model) {
        for &model in Model::VARIANTS.iter().filter(|&&model| model != Model::Off) {
            let mut is_shown = model == heard || self.models.contains(&model);
            let tick_box = egui::Checkbox::new(&mut is_shown, format!("Show {}", model.label()));
            let response = ui.add_enabled(model != heard, tick_box).on_hover_text(model.help());
            let response = response.on_disabled_hover_text("The model that you hear always shows.");
            if response.changed() && !self.models.remove(&model) {
                self.models.insert(model);
            }
        }
        ui.separator();
        ui.checkbox(&mut self.game_error, "Show the difference")
            .on_hover_text("Plot how far the game's pitch is from that of real air.");
    }

    /// Returns the lines in the order of painting, so that the heard one is last.
    pub fn lines(&self, ui: &Ui, pitch: &PitchPreview, shown: &Range<Seconds>) -> Vec<Line> {
        let colours = theme::palette(ui);
        let line = |name, colour, points, is_heard| Line {
            name,
            colour,
            points: PitchPreview::part_of(points, shown),
            is_heard,
            is_side: false,
        };
        let mut lines = Vec::new();
        if self.game_error {
            lines.push(line(GAME_ERROR, colours.green, &pitch.game_error, false));
        }
        for &PitchTrace { model, ref points } in &pitch.traces {
            let is_heard = model == pitch.pass.model;
            if is_heard && let Some(other) = &pitch.unheard_side {
                let [a, b] =
                    if other.is_b { [points, &other.points] } else { [&other.points, points] };
                lines.push(Line { is_side: true, ..line("Side A", colours.blue, a, other.is_b) });
                lines
                    .push(Line { is_side: true, ..line("Side B", colours.orange, b, !other.is_b) });
            } else if is_heard || self.models.contains(&model) {
                lines.push(line(model.label(), colours.model(model), points, is_heard));
            }
        }
        lines.retain(|line| !line.points.is_empty());
        lines.sort_by_key(|line| line.is_heard);
        lines
    }
}

/// Returns bounds that show every line, unless one would dwarf the one that is heard.
///
/// A view of the whole shot keeps 0 cents in sight. A closer one frames only what is there.
pub fn bounds(lines: &[Line], shown: &Range<Seconds>, is_whole: bool) -> Bounds {
    let heard =
        || lines.iter().filter(|line| line.is_heard || line.is_side).flat_map(|line| &line.points);
    let low = heard().map(|point| 1.5 * point.y).fold(-400.0, f64::min);
    let high = heard().map(|point| 1.5 * point.y).fold(400.0, f64::max);
    let points = lines.iter().flat_map(|line| &line.points);
    let points = points.map(|point| DVec2::Y * point.y.clamp(low, high));
    let min_size = DVec2::Y * if is_whole { 100.0 } else { 20.0 };
    let points = points.chain(is_whole.then_some(DVec2::ZERO));
    let Bounds { min, max } = Bounds::around(points, min_size, DVec2::Y * 0.15);
    Bounds { min: min.with_x(shown.start.0), max: max.with_x(shown.end.0) }
}

pub fn paint(chart: &Chart, lines: &[Line], end: Seconds) {
    for Line { colour, points, is_heard, .. } in lines {
        let steps = staircase(chart, points, end);
        if *is_heard {
            chart.line(steps, 2.0, *colour);
        } else {
            chart.line(steps, 1.2, colour.gamma_multiply(opacity(points)));
        }
    }
    if lines.len() > 1 {
        let entry = |line: &Line| LegendEntry { name: line.name, colour: line.colour };
        chart.legend(&Vec::from_iter(lines.iter().rev().map(entry)));
    }
}

/// Fades a trace that warbles, as it would hide the one that is heard.
fn opacity(trace: &[DVec2]) -> f32 {
    let is_turn = |run: &&[DVec2]| (run[1].y - run[0].y) * (run[2].y - run[1].y) < 0.0;
    if trace.windows(3).filter(is_turn).count() > MAX_TURNS { 0.3 } else { 0.85 }
}

/// Returns a trace on the screen, up to `end`. Steps that are wide enough to see are drawn as steps.
fn staircase(chart: &Chart, trace: &[DVec2], end: Seconds) -> Vec<Pos2> {
    let end = trace.last().map(|last| last.with_x(end.0));
    let mut line: Vec<Pos2> = Vec::new();
    for position in trace.iter().copied().chain(end).map(|point| chart.to_screen(point)) {
        if let Some(&last) = line.last()
            && position.x - last.x > 3.0
            && (position.y - last.y).abs() > 0.5
        {
            line.push(Pos2::new(position.x, last.y));
        }
        line.push(position);
    }
    line
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn only_a_trace_that_warbles_is_faded() {
        let trace = |y: fn(f64) -> f64| -> Vec<_> {
            (0..100).map(f64::from).map(|x| dvec2(x, y(x))).collect()
        };
        assert!(opacity(&trace(|x| x % 2.0)) < opacity(&trace(|x| -x)));
    }
}
