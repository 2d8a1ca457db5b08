//! Marks on the timeline: jumps, supersonic stretches, and whatever else is wrong at some time.

use egui::{Align2, Rect, Ui, vec2};

use crate::ops::preview::PitchPreview;
use crate::ops::{Place, Problem};
use crate::ui::state::View;
use crate::ui::theme;
use crate::ui::widgets::{self, Chart};
use crate::units::Seconds;

/// Of each kind.
const MAX_MARKS: usize = 200;

pub fn show(ui: &Ui, chart: &Chart, heard: &PitchPreview, view: &View) {
    let colours = theme::palette(ui);
    for stretch in heard.survey.supersonic.iter().take(MAX_MARKS) {
        chart.band(stretch.start().0, stretch.end().0, colours.error.gamma_multiply(0.12));
    }
    let mut marks: Vec<_> =
        view.problems.iter().filter_map(|problem| mark(problem, view)).take(MAX_MARKS).collect();
    for &cut in heard.teleports.iter().take(MAX_MARKS) {
        if !marks.iter().any(|mark| mark.0 == cut && mark.1 == "Jump") {
            marks.push((
                cut,
                "Jump",
                "a teleport. With estimated velocities, the jump guard keeps it out of the pitch",
            ));
        }
    }
    let mut labels: Vec<Rect> = Vec::new();
    for (time, name, message) in marks {
        let colour = if name.starts_with("Supersonic") { colours.error } else { colours.warning };
        let foot = chart.band(time.0, time.0, colour.gamma_multiply(0.7)).left_bottom();
        let galley = chart.painter.layout_no_wrap(name.to_owned(), theme::small(), colour);
        let left = (foot.x + 5.0).min(chart.frame().right() - galley.size().x - 3.0);
        let row = |row: u8| {
            Align2::LEFT_BOTTOM
                .anchor_size(egui::pos2(left, foot.y - 4.0 - 15.0 * f32::from(row)), galley.size())
        };
        // A label that finds no room on three rows is left out. Its line stays.
        if let Some(rect) =
            (0..3).map(row).find(|rect| labels.iter().all(|taken| !taken.intersects(*rect)))
        {
            chart.painter.rect_filled(
                rect.expand2(vec2(2.0, 0.0)),
                2.0,
                colours.canvas.gamma_multiply(0.85),
            );
            chart.painter.galley(rect.min, galley, colour);
            widgets::painted_label(ui, rect, &format!("{name} at {time:.2}"))
                .on_hover_text(widgets::sentence(message));
            labels.push(rect);
        }
    }
}

/// Its time, its name and its cure, if it belongs to the pass that is shown.
fn mark<'a>(problem: &'a Problem, view: &View) -> Option<(Seconds, &'static str, &'a str)> {
    let Place::Shot { shot, emitter, time } = problem.cause else { return None };
    let name = match problem.code {
        "log-teleport" => "Jump",
        "log-stepped" => "Warble",
        "log-repeated-time" => "Repeated time",
        "log-backward-time" => "Backward time",
        "log-supersonic" | "supersonic" => "Supersonic: bake this",
        "log-units" | "units-too-fast" | "units-inaudible" => "Wrong units?",
        "target-clamp" => "Clamped",
        _ => return None,
    };
    let shown = view.selection.shot == Some(shot)
        && (emitter.is_none() || emitter == view.selection.emitter);
    shown.then_some((time.unwrap_or_default(), name, &problem.message))
}
