//! A scene: its switches, its steps and the row that writes the next, and its stage with subtitles.

mod stage;
mod steps;
mod switches;
mod writer;

use egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, RichText, ScrollArea, Ui};

use crate::dialogue::Scene;
use crate::ui::dialogue::first_step;
use crate::ui::state::View;
use crate::ui::theme;
use crate::ui::widgets;
use crate::units::Seconds;
use stage::SceneStage;
use steps::StepTable;
use writer::Writer;

const FOOTER_HEIGHT: f32 = 72.0;

/// The Scene tab.
#[derive(Default)]
pub struct ScenePlayer {
    stage: SceneStage,
    steps: StepTable,
    writer: Writer,
}

impl ScenePlayer {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let Some(scene) = view.selection.scene(view.project) else {
            let purpose = "A scene is a conversation that you can hear before it is in the game.";
            return first_step::offer(ui, view, purpose);
        };
        switches::show(ui, view, scene);
        let width = ui.available_width();
        let side = Panel::right(widgets::id_for_window_size(ui, "scene stage"))
            .frame(Frame::NONE)
            .show_separator_line(false)
            .default_size(width * 0.38)
            .size_range(200.0..=width * 0.6);
        side.show(ui, |ui| {
            let footer = Panel::bottom("subtitles").frame(Frame::NONE).show_separator_line(false);
            footer.exact_size(FOOTER_HEIGHT).show(ui, |ui| show_subtitles(ui, view));
            self.stage.show(ui, view, scene);
        });
        let frame = Frame::new().inner_margin(Margin { right: 8, ..Margin::ZERO });
        CentralPanel::default().frame(frame).show(ui, |ui| self.show_steps(ui, view, scene));
    }

    fn show_steps(&mut self, ui: &mut Ui, view: &mut View, scene: &Scene) {
        let cues = &view.dialogue_preview.performance.cues;
        let playing = cues.iter().rposition(|cue| !cue.is_cut && cue.start <= cue_time(view));
        let current =
            if view.playback.is_playing { playing } else { view.selection.step.or(playing) };
        let footer = Panel::bottom("writer").frame(Frame::NONE);
        footer.exact_size(FOOTER_HEIGHT + theme::BAR_HEIGHT / 2.0).show(ui, |ui| {
            let reason = || {
                let index = current?;
                Some(format!("Step {}. {}", index + 1, cues.get(index)?.reason))
            };
            if let Some(remark) = self.writer.show(ui, view, scene).or_else(reason) {
                ScrollArea::vertical().min_scrolled_height(0.0).show(ui, |ui| ui.weak(remark));
            }
        });
        if scene.steps.is_empty() {
            writer::ask_for_name(ui, view, scene);
        } else {
            self.steps.show(ui, view, current);
        }
    }
}

/// Returns a time just past the playhead, since a seek to a step can land a little short of it.
fn cue_time(view: &View) -> Seconds {
    view.playback.time + Seconds(0.003)
}

fn show_subtitles(ui: &mut Ui, view: &View) {
    let colours = theme::palette(ui);
    let now = cue_time(view);
    let clips = view.dialogue_preview.clips.iter();
    let sounding =
        clips.filter(|clip| (clip.start..clip.start + clip.playback.length).contains(&now));
    ui.add_space(8.0);
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        for clip in sounding {
            let subtitle = format!("{}: {}", clip.speaker, clip.playback.subtitle);
            ui.label(RichText::new(subtitle).size(14.0).color(colours.strong));
            if let Some(caveat) = &clip.playback.caveat {
                let caveat = widgets::sentence(&caveat.to_string());
                ui.label(RichText::new(caveat).small().color(colours.warning));
            }
        }
    });
}
