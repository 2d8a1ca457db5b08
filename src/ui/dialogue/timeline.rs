//! Waveforms over time, one lane for each speaker.

use egui::{Frame, Margin, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::DVec2;

use super::clip_drag;
use crate::ops::preview::{Clip, DialoguePreview};
use crate::ui::shell::playhead;
use crate::ui::state::{Tab, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Bounds, Chart, Ticks};

/// The speakers' names get this many points at the left of a scene's lanes.
const NAMES_WIDTH: i8 = 64;
/// A clip that is narrower than this many points has room for its step's number alone.
const MIN_WIDTH_FOR_WORDS: f32 = 48.0;
/// A clip that is taller than this many points has its text above its waveform, and not over it.
const TALL_CLIP_HEIGHT: f32 = 30.0;

pub fn show(ui: &mut Ui, view: &mut View) {
    let preview = view.dialogue_preview;
    let is_scene = view.selection.tab == Tab::Scene;
    if preview.clips.is_empty() {
        let advice = if is_scene {
            "A scene's steps appear here."
        } else {
            "Select a line to see and hear it."
        };
        return widgets::empty_state(ui, advice);
    }
    let axis_length = clip_drag::axis_length(ui, preview.duration);
    let bounds = Bounds {
        min: DVec2::new(0.0, -(preview.lanes as f64)),
        max: DVec2::new(axis_length.0, 0.0),
    };
    let margin = Margin { left: if is_scene { NAMES_WIDTH } else { 0 }, ..Margin::ZERO };
    let plot = |ui: &mut Ui| {
        let ticks = playhead::ticks(ui, axis_length);
        Chart::show(ui, "Timeline", bounds, &ticks, &Ticks::default())
    };
    let chart = Frame::NONE.inner_margin(margin).show(ui, plot).inner;
    if is_scene {
        paint_speaker_names(ui, &chart, preview);
    }
    for (index, clip) in preview.clips.iter().enumerate() {
        if preview.performance.cues.get(index).is_some_and(|cue| cue.is_cut) {
            continue;
        }
        let corner = |time: f64, lane: usize| chart.to_screen(DVec2::new(time, -(lane as f64)));
        let rect = Rect::from_two_pos(
            corner(clip.start.0, clip.lane),
            corner((clip.start + clip.playback.length).0, clip.lane + 1),
        );
        let label = match (is_scene, rect.width() < MIN_WIDTH_FOR_WORDS) {
            (true, true) => (index + 1).to_string(),
            (true, false) => format!("{}  {}", index + 1, clip.playback.subtitle),
            (false, _) => format!("{}: {}", clip.speaker, clip.playback.subtitle),
        };
        let selected = is_scene && view.selection.step == Some(index);
        paint_clip(ui, &chart, rect.shrink2(vec2(0.0, 2.0)), clip, &label, selected);
        if is_scene {
            clip_drag::interact(ui, view, &chart, index, rect);
        }
    }
    playhead::show(ui, &chart, view, preview.duration);
}

fn paint_speaker_names(ui: &Ui, chart: &Chart, preview: &DialoguePreview) {
    let first_in = |lane| preview.clips.iter().find(|clip| clip.lane == lane);
    for clip in (0..preview.lanes).filter_map(first_in) {
        let middle = chart.to_screen(DVec2::new(0.0, -0.5 - clip.lane as f64)).y;
        let name = widgets::one_line(ui, &clip.speaker, NAMES_WIDTH.into(), theme::small());
        let place = pos2(ui.max_rect().left(), middle - name.size().y / 2.0);
        ui.painter().galley(place, name, theme::palette(ui).lane(clip.lane));
    }
}

fn paint_clip(ui: &Ui, chart: &Chart, rect: Rect, clip: &Clip, label: &str, selected: bool) {
    let colours = theme::palette(ui);
    let is_synthetic = clip.playback.is_synthetic();
    let colour = if clip.playback.is_amiss() { colours.warning } else { colours.lane(clip.lane) };
    let edge = if selected {
        Stroke::new(1.5, colours.strong)
    } else {
        Stroke::new(1.0, colour.gamma_multiply(0.6))
    };
    let painter = chart.painter.with_clip_rect(rect.expand(1.0));
    painter.rect(rect, 3.0, colour.gamma_multiply(0.13), edge, StrokeKind::Inside);
    let is_tall = rect.height() > TALL_CLIP_HEIGHT;
    let below_text = if is_tall { rect.with_min_y(rect.top() + 14.0) } else { rect };
    widgets::paint_peaks(&painter, below_text, &clip.peaks, colour);

    let room = rect.width() - 6.0;
    if room <= 8.0 {
        return;
    }
    let fitted = |text: &str| widgets::one_line(ui, text, room, theme::small());
    let label = if is_synthetic { &format!("≈ {label}") } else { label };
    painter.galley(rect.left_top() + vec2(4.0, 1.0), fitted(label), colours.text);
    // Synthetic speech has its mark, and its caveat would hide the waveform of every clip.
    if is_tall
        && !is_synthetic
        && let Some(caveat) = &clip.playback.caveat
    {
        let corner = rect.left_bottom() + vec2(4.0, -15.0);
        painter.galley(corner, fitted(&caveat.to_string()), colours.strong);
    }
}
