//! The pitch of the game's nearest emitters, scrolling from right to left.

use egui::Ui;
use glam::{DVec2, dvec2};

use super::colours::colour_of;
use crate::ops::live::{LiveEmitter, LiveStatus, TRACE_LENGTH};
use crate::ui::theme;
use crate::ui::widgets::{self, Bounds, Chart, Ticks, nice_step};
use crate::units::{Cents, Seconds};

/// The plot reaches at least this many cents either way.
const MIN_REACH: f64 = 100.0;
/// The room at the right of the present, in seconds, which the dots need.
const LEAD: f64 = 0.15;

pub fn show(ui: &mut Ui, status: &LiveStatus) {
    if status.emitters.is_empty() {
        let advice = "The pitch of the game's emitters scrolls by here while they play.";
        return widgets::empty_state(ui, advice);
    }
    let traced = || status.emitters.iter().filter(|emitter| !emitter.trace.is_empty());
    let shifts = traced().flat_map(|emitter| &emitter.trace).map(|point| point.cents.0.abs());
    // A round reach keeps the scale still while the traces move.
    let reach = 1.1 * nice_step(shifts.fold(MIN_REACH, f64::max));
    let bounds = Bounds { min: dvec2(-TRACE_LENGTH.0, -reach), max: dvec2(LEAD, reach) };
    let age = |time: f64| if time == 0.0 { "Now".to_owned() } else { Seconds(time).to_string() };
    let x = Ticks::even(bounds.min.x + LEAD, 0.0, ui.available_width() / 90.0, age);
    let y = Ticks::even(-reach, reach, ui.available_height() / 28.0, |y| format!("{:+}", Cents(y)));
    let chart = Chart::show(ui, "Game timeline", bounds, &x, &y.titled("Pitch in the game"));

    let colours = theme::palette(ui);
    chart.horizontal_line(0.0, colours.hover);
    for emitter in traced() {
        let colour = colour_of(emitter, colours);
        let trace = points(emitter, status.time).map(|point| chart.to_screen(point));
        chart.line(trace.collect(), 1.6, colour);
        if emitter.is_playing {
            chart.live_dot(dvec2(0.0, emitter.cents.0), colour);
        }
    }
}

/// Returns an emitter's pitch over the time from `now`.
fn points(emitter: &LiveEmitter, now: Seconds) -> impl Iterator<Item = DVec2> {
    let past = emitter.trace.iter().map(move |point| dvec2((point.time - now).0, point.cents.0));
    past.chain(emitter.is_playing.then_some(dvec2(0.0, emitter.cents.0)))
}
