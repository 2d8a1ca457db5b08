//! Waveforms over time, one lane for each speaker.

use egui::{Frame, Margin, Rect, Stroke, StrokeKind, Ui, pos2, vec2};
use glam::DVec2;

use crate::ops::preview::{Clip, DialoguePreview};
use crate::ui::shell::playhead;
use crate::ui::state::{Tab, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Bounds, Chart, Ticks};

/// In points, left of a scene's lanes.
const NAMES_WIDTH: i8 = 64;
/// In points: a narrower clip has room for its step's number alone.
const MIN_FOR_WORDS: f32 = 48.0;

pub fn show(ui: &mut Ui, view: &mut View) {
    let (spoken, in_scene) = (view.dialogue_preview, view.selection.tab == Tab::Scene);
    if spoken.clips.is_empty() {
        let advice = if in_scene {
            "A scene's steps appear here."
        } else {
            "Select a line to see and hear it."
        };
        return widgets::empty_state(ui, advice);
    }
    let bounds = Bounds {
        min: DVec2::new(0.0, -(spoken.lanes as f64)),
        max: DVec2::new(spoken.duration.0, 0.0),
    };
    let margin = Margin { left: if in_scene { NAMES_WIDTH } else { 0 }, ..Margin::ZERO };
    let plot = |ui: &mut Ui| {
        let ticks = playhead::ticks(ui, spoken.duration);
        Chart::show(ui, "Timeline", bounds, &ticks, &Ticks::default())
    };
    let chart = Frame::NONE.inner_margin(margin).show(ui, plot).inner;
    if in_scene {
        name_lanes(ui, &chart, spoken);
    }
    for (index, clip) in spoken.clips.iter().enumerate() {
        let corner = |time: f64, lane: usize| chart.to_screen(DVec2::new(time, -(lane as f64)));
        let rect = Rect::from_two_pos(
            corner(clip.start.0, clip.lane),
            corner((clip.start + clip.heard.length).0, clip.lane + 1),
        );
        let label = match (in_scene, rect.width() < MIN_FOR_WORDS) {
            (true, true) => (index + 1).to_string(),
            (true, false) => format!("{}  {}", index + 1, clip.heard.subtitle),
            (false, _) => format!("{}: {}", clip.speaker, clip.heard.subtitle),
        };
        let selected = in_scene && view.selection.step == Some(index);
        paint_clip(ui, &chart, rect.shrink2(vec2(0.0, 2.0)), clip, &label, selected);
    }
    playhead::show(ui, &chart, view, spoken.duration);
}

fn name_lanes(ui: &Ui, chart: &Chart, spoken: &DialoguePreview) {
    let first_in = |lane| spoken.clips.iter().find(|clip| clip.lane == lane);
    for clip in (0..spoken.lanes).filter_map(first_in) {
        let middle = chart.to_screen(DVec2::new(0.0, -0.5 - clip.lane as f64)).y;
        let name = widgets::one_line(ui, &clip.speaker, NAMES_WIDTH.into(), theme::small());
        let place = pos2(ui.max_rect().left(), middle - name.size().y / 2.0);
        ui.painter().galley(place, name, theme::palette(ui).lane(clip.lane));
    }
}

fn paint_clip(ui: &Ui, chart: &Chart, rect: Rect, clip: &Clip, label: &str, selected: bool) {
    let colours = theme::palette(ui);
    let colour =
        if clip.heard.caveat.is_some() { colours.warning } else { colours.lane(clip.lane) };
    let edge = if selected {
        Stroke::new(1.5, colours.strong)
    } else {
        Stroke::new(1.0, colour.gamma_multiply(0.6))
    };
    let painter = chart.painter.with_clip_rect(rect.expand(1.0));
    painter.rect(rect, 3.0, colour.gamma_multiply(0.13), edge, StrokeKind::Inside);
    let wave = if rect.height() > 30.0 { rect.with_min_y(rect.top() + 14.0) } else { rect };
    let columns = (rect.width() / 1.5) as usize;
    for column in (0..columns).filter(|_| !clip.peaks.is_empty()) {
        let from = column * clip.peaks.len() / columns;
        let peaks = &clip.peaks[from..((column + 1) * clip.peaks.len() / columns).max(from + 1)];
        let height =
            (peaks.iter().copied().fold(0.0, f32::max).min(1.0) * wave.height() / 2.0).max(0.5);
        let middle = wave.center().y;
        painter.vline(
            rect.left() + 1.5 * column as f32,
            middle - height..=middle + height,
            Stroke::new(1.0, colour),
        );
    }
    let room = rect.width() - 6.0;
    let fitted = |text| widgets::one_line(ui, text, room, theme::small());
    if room > 8.0 {
        painter.galley(rect.left_top() + vec2(4.0, 1.0), fitted(label), colours.text);
        if let Some(caveat) = clip.heard.caveat.as_ref().filter(|_| rect.height() > 30.0) {
            painter.galley(
                rect.left_bottom() + vec2(4.0, -15.0),
                fitted(&caveat.to_string()),
                colours.strong,
            );
        }
    }
}
