//! Pitch over time, in every model.

use egui::{Align2, Color32, Pos2, Ui, vec2};
use glam::DVec2;

use super::marks;
use crate::doppler::Model;
use crate::ops::preview::{PitchPreview, PitchTrace};
use crate::ui::shell::playhead;
use crate::ui::state::View;
use crate::ui::theme;
use crate::ui::widgets::{self, Bounds, Chart, Ticks};
use crate::units::{Cents, Seconds};

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some(shot) = view.shot() else {
        return widgets::empty_state(ui, "Add a shot to hear a profile in motion.");
    };
    let heard = view.shot_preview.pitch.as_ref();
    let mut bounds = pitch_bounds(heard);
    (bounds.min.x, bounds.max.x) = (0.0, shot.duration.0);
    let x = playhead::ticks(ui, shot.duration);
    let y = Ticks::even(bounds.min.y, bounds.max.y, ui.available_height() / 28.0, |y| {
        format!("{:+}", Cents(y))
    });
    let chart = Chart::show(ui, "Timeline", bounds, &x, &y);
    chart.level(0.0, theme::palette(ui).hover);
    if let Some(heard) = heard {
        paint(ui, &chart, heard, shot.duration);
        marks::show(ui, &chart, heard, view);
        let now = view.playback.time;
        chart.live_dot(DVec2::new(now.0, heard.at(now).cents.0), theme::palette(ui).green);
    }
    playhead::show(ui, &chart, view, shot.duration);
    if shot.logs().next().is_some() {
        raw_switch(ui, &chart, view, shot.raw);
    }
}

fn raw_switch(ui: &mut Ui, chart: &Chart, view: &mut View, mut raw: bool) {
    let place = egui::Rect::from_min_size(
        chart.frame().min + vec2(6.0, 4.0),
        vec2(140.0, theme::ROW_HEIGHT),
    );
    chart.painter.rect_filled(place, theme::RADIUS, theme::palette(ui).canvas.gamma_multiply(0.85));
    let layout = egui::Layout::left_to_right(egui::Align::Center);
    let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(place).layout(layout));
    let help = "Play the log as a naive game would, to hear the fault: at its own timestamps, with velocity from position and no jump guard.";
    if widgets::switch(ui, "Replay raw", &mut raw).on_hover_text(help).changed() {
        view.edit_shot("Change raw replay", move |shot| shot.raw = raw);
    }
    widgets::caption(ui, "Replay the log raw").on_hover_text(help);
}

/// Every model, unless one would dwarf the one that is heard.
fn pitch_bounds(heard: Option<&PitchPreview>) -> Bounds {
    let own = heard.map(|heard| heard.survey.cents).map_or((0.0, 0.0), |it| (it.low.0, it.high.0));
    let (low, high) = ((1.5 * own.0).min(-400.0), (1.5 * own.1).max(400.0));
    let points = heard.into_iter().flat_map(|heard| &heard.traces).flat_map(|trace| &trace.points);
    let points = points.map(|point| DVec2::new(0.0, point.y.clamp(low, high)));
    Bounds::around(points.chain([DVec2::ZERO]), DVec2::new(1.0, 100.0), DVec2::new(0.0, 0.22))
}

fn paint(ui: &Ui, chart: &Chart, heard: &PitchPreview, duration: Seconds) {
    let colours = theme::palette(ui);
    if let Some(widest) = widest_gap(heard) {
        let (colour, line) = (colours.green, staircase(chart, &heard.game_error, duration));
        chart.line(line, 1.0, colour.gamma_multiply(faded(&heard.game_error, 0.8)));
        let text =
            format!("Game minus physical: up to {:+} at {:.2}", Cents(widest.y), Seconds(widest.x));
        caption(ui, chart, 1, text, colour);
    }
    let mut traces: Vec<_> = heard.traces.iter().collect();
    traces.sort_by_key(|trace| trace.model == heard.pass.model);
    for PitchTrace { model, points: trace } in traces {
        let (width, strength) =
            if *model == heard.pass.model { (2.0, 1.0) } else { (1.0, faded(trace, 0.55)) };
        chart.line(
            staircase(chart, trace, duration),
            width,
            colours.model(*model).gamma_multiply(strength),
        );
    }
    caption(ui, chart, 0, summary(heard), colours.text);
}

/// A line that warbles covers so much that it would hide the one that is heard.
fn faded(trace: &[DVec2], strength: f32) -> f32 {
    let turns =
        trace.windows(3).filter(|it| (it[1].y - it[0].y) * (it[2].y - it[1].y) < 0.0).count();
    if turns > 60 { strength * 0.22 } else { strength }
}

fn widest_gap(heard: &PitchPreview) -> Option<DVec2> {
    heard
        .game_error
        .iter()
        .copied()
        .max_by(|a, b| a.y.abs().total_cmp(&b.y.abs()))
        .filter(|widest| widest.y.abs() >= 0.05)
}

/// In the top right corner.
fn caption(ui: &Ui, chart: &Chart, row: u8, text: String, colour: Color32) {
    let corner = chart.frame().right_top() + vec2(-8.0, 6.0 + 17.0 * f32::from(row));
    let galley = chart.painter.layout_no_wrap(text.clone(), theme::small(), colour);
    let rect = Align2::RIGHT_TOP.anchor_size(corner, galley.size());
    chart.painter.rect_filled(
        rect.expand(2.0),
        theme::RADIUS,
        theme::palette(ui).canvas.gamma_multiply(0.85),
    );
    chart.painter.galley(rect.min, galley, colour);
    widgets::painted_label(ui, rect, &text);
}

/// Steps that are wide enough to see are drawn as steps.
fn staircase(chart: &Chart, trace: &[DVec2], duration: Seconds) -> Vec<Pos2> {
    let end = trace.last().map(|last| DVec2::new(duration.0, last.y));
    let mut line: Vec<Pos2> = Vec::new();
    for place in trace.iter().copied().chain(end).map(|point| chart.to_screen(point)) {
        if let Some(&last) =
            line.last().filter(|last| place.x - last.x > 3.0 && (place.y - last.y).abs() > 0.5)
        {
            line.push(Pos2::new(place.x, last.y));
        }
        line.push(place);
    }
    line
}

fn summary(heard: &PitchPreview) -> String {
    if let Some(reason) =
        heard.physical_refusal.as_ref().filter(|_| heard.pass.model == Model::Physical)
    {
        return format!("Silent: {reason}");
    }
    let survey = &heard.survey;
    let mut text = format!("Pitch {:+.0} to {:+.0}", survey.cents.high, survey.cents.low);
    if survey.largest_step > Cents(0.05) && heard.pass.model != Model::Physical {
        let steepest = survey.largest_step * heard.pass.profile.update_rate.0;
        text +=
            &format!("   ·   Steepest {steepest:.0}/s   ·   Largest step {}", survey.largest_step);
    }
    if let Some(lag) = survey.lag.filter(|lag| lag.0 >= 0.0005) {
        text += &format!("   ·   Smoothing lags {:.0} ms", lag.0 * 1000.0);
    }
    text
}
