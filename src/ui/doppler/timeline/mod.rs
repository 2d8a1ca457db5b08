//! Pitch over time.

mod traces;
mod zoom;

use egui::{Align2, Color32, Id, Ui, pos2};
use glam::DVec2;

use self::traces::Extras;
use self::zoom::Zoom;
use super::marks;
use crate::doppler::Model;
use crate::ops::preview::{PitchPreview, Slowdown};
use crate::ui::shell::playhead;
use crate::ui::state::View;
use crate::ui::theme;
use crate::ui::widgets::{self, Chart, Icon, Ticks, notice};
use crate::units::{Cents, Seconds, format_number};

const HINT: &str = "Click seeks  ·  Drag scrubs  ·  Shift-drag sets a loop region  ·  \
    The wheel zooms  ·  Shift and the wheel pan";

/// How the user looks at one shot's timeline. It is not saved.
#[derive(Clone, Copy, Default)]
struct Viewpoint {
    zoom: Zoom,
    /// Where the playhead was in the last frame.
    playhead: Seconds,
}

pub fn show(ui: &mut Ui, view: &mut View) {
    let Some(shot) = view.shot() else {
        return widgets::empty_state(ui, "Add a shot to hear a profile in motion.");
    };
    let viewpoint_id = Id::unique(("timeline viewpoint", view.selection.shot));
    let extras_id = Id::unique("timeline traces");
    let Viewpoint { mut zoom, playhead } =
        ui.data(|data| data.get_temp(viewpoint_id)).unwrap_or_default();
    let mut extras: Extras = ui.data(|data| data.get_temp(extras_id)).unwrap_or_default();
    let now = view.playback.time;
    if !view.listening.scrubbing {
        zoom.follow_playhead(playhead, now, shot.duration);
    }

    let pitch = view.shot_preview.pitch.as_ref();
    ui.spacing_mut().item_spacing.y = 0.0;
    widgets::bar(ui, |ui| {
        view_controls(ui, view, &mut extras, &mut zoom);
        if shot.logs().next().is_some() {
            raw_switch(ui, view, shot.raw);
        }
        paint_captions(ui, view);
    });
    ui.add_space(4.0);
    let shown = zoom.range(shot.duration);
    let lines = pitch.map(|pitch| extras.lines(ui, pitch, &shown)).unwrap_or_default();
    let bounds = traces::bounds(&lines, &shown, zoom == Zoom::WHOLE);
    let x = playhead::ticks_between(ui, &shown);
    let y = Ticks::even(bounds.min.y, bounds.max.y, ui.available_height() / 28.0, |y| {
        format!("{:+}", Cents(y))
    });
    let chart = Chart::show(ui, "Timeline", bounds, &x, &y);
    chart.horizontal_line(0.0, theme::palette(ui).hover);
    traces::paint(&chart, &lines, shown.end);
    if let Some(pitch) = pitch {
        marks::show(ui, &chart, pitch, view);
        chart.live_dot(DVec2::new(now.0, pitch.at(now).cents.0), theme::palette(ui).green);
    }
    playhead::show(ui, &chart, view, shot.duration);
    if chart.response.hovered() {
        notice::hint(ui, HINT);
    }
    zoom.follow_pointer(ui, &chart, shot.duration);
    ui.data_mut(|data| {
        data.insert_temp(viewpoint_id, Viewpoint { zoom, playhead: now });
        data.insert_temp(extras_id, extras);
    });
}

fn view_controls(ui: &mut Ui, view: &View, extras: &mut Extras, zoom: &mut Zoom) {
    let menu = ui.menu_button("Plot more", |ui| extras.menu(ui, view.listening.model));
    menu.response.on_hover_text("Plot the pitch of other models beside the one that you hear.");
    let name = "Show the whole shot";
    if *zoom != Zoom::WHOLE && widgets::icon_button(ui, Icon::Frame, false, name, name).clicked() {
        *zoom = Zoom::WHOLE;
    }
}

fn raw_switch(ui: &mut Ui, view: &mut View, mut raw: bool) {
    let help = "Play the log as a naive game would, to hear the fault: at its own timestamps, \
        with velocity from position and no jump guard.";
    if widgets::switch(ui, "Replay raw", &mut raw).on_hover_text(help).changed() {
        view.edit_shot("Change raw replay", move |shot| shot.raw = raw);
    }
    widgets::caption(ui, "Replay the log raw").on_hover_text(help);
}

/// Sums up the pitch in two rows at the right of the bar, where they cover nothing.
fn paint_captions(ui: &Ui, view: &View) {
    let colours = theme::palette(ui);
    let Some(pitch) = &view.shot_preview.pitch else { return };
    paint_caption(ui, 0, &summary(pitch), colours.text);
    // A slowed shot is not compared with the game.
    if let Some(slowdown) = view.shot_preview.slowdown {
        paint_caption(ui, 1, &slowdown_text(slowdown), colours.warning);
    } else if let Some(worst) = largest_error(&pitch.game_error) {
        let text =
            format!("Game minus physical: up to {:+} at {:.2}", Cents(worst.y), Seconds(worst.x));
        paint_caption(ui, 1, &text, colours.subdued);
    }
}

fn slowdown_text(Slowdown { top_mach, factor }: Slowdown) -> String {
    let real = format_number(top_mach, 1);
    let heard = format_number(top_mach * factor, 2);
    format!("Mach {real}, heard at Mach {heard}, as a slowed bake will sound")
}

/// Returns the point that is furthest from 0 cents, unless it is too near to be worth showing.
fn largest_error(errors: &[DVec2]) -> Option<DVec2> {
    let largest = errors.iter().max_by(|left, right| left.y.abs().total_cmp(&right.y.abs()))?;
    (largest.y.abs() >= 0.05).then_some(*largest)
}

fn paint_caption(ui: &Ui, row: u8, text: &str, colour: Color32) {
    let room = ui.available_rect_before_wrap();
    let galley = widgets::one_line(ui, text, room.width(), theme::small());
    let middle = room.top() + room.height() * (0.3 + 0.44 * f32::from(row));
    let rect = Align2::RIGHT_CENTER.anchor_size(pos2(room.right(), middle), galley.size());
    ui.painter().galley(rect.min, galley, colour);
    widgets::painted_label(ui, rect, text).on_hover_text(text);
}

/// Describes the pitch that is heard: its range, its steps and its lag.
fn summary(pitch: &PitchPreview) -> String {
    if pitch.pass.model == Model::Physical
        && let Some(reason) = &pitch.physical_refusal
    {
        return format!("Silent: {reason}");
    }
    let survey = &pitch.survey;
    let mut text = format!("Pitch {:+.0} to {:+.0}", survey.cents.high, survey.cents.low);
    if survey.largest_step > Cents(0.05) && pitch.pass.model != Model::Physical {
        let steepest = survey.largest_step * pitch.pass.profile.update_rate.0;
        text +=
            &format!("   ·   Steepest {steepest:.0}/s   ·   Largest step {}", survey.largest_step);
    }
    if let Some(lag) = survey.lag.filter(|lag| lag.0 >= 0.0005) {
        text += &format!("   ·   Smoothing lags {:.0} ms", lag.0 * 1000.0);
    }
    text
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn the_largest_error_may_be_negative_and_a_tiny_one_is_not_shown() {
        let errors = [dvec2(0.0, 2.0), dvec2(1.0, -3.0), dvec2(2.0, 1.0)];
        assert_eq!(largest_error(&errors), Some(dvec2(1.0, -3.0)));
        assert_eq!(largest_error(&[dvec2(0.0, 0.04)]), None);
    }
}
