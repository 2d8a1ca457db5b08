//! Where the panels go.

use egui::{Align2, CentralPanel, Frame, Panel, ScrollArea, Ui, Vec2, vec2};

use super::App;
use crate::ui::shell::{menu_bar, problems, status_bar, transport_bar};
use crate::ui::state::{Request, Space, View};
use crate::ui::{dialogue, doppler, theme, widgets};

/// In points: the least in which nothing is clipped.
const MIN_ROOM: Vec2 = vec2(1260.0, 660.0);

impl App {
    /// The user's zoom, or less if the window is too small for that.
    pub(super) fn fit_zoom(&self) {
        let zoom = self.ctx.zoom_factor();
        let fitting = (self.ctx.content_rect().size() * zoom / MIN_ROOM).min_elem();
        // In steps, as each new size draws every letter again.
        let wanted =
            ((self.preferences.zoom.min(fitting) * 20.0 + 0.02).floor() / 20.0).clamp(0.5, 3.0);
        if (wanted - zoom).abs() > 0.01 {
            self.ctx.set_zoom_factor(wanted);
        }
    }

    /// Returns what the panels ask for.
    pub(super) fn lay_out(&mut self, ui: &mut Ui) -> Vec<Request> {
        let bar = theme::bar(ui);
        let view = &mut View {
            document: &self.document,
            project: self.document.project(),
            library: self.loader.library(),
            selection: self.selection,
            transport: &self.transport,
            shot_preview: &self.preview,
            is_preview_current: !self.deriver.is_busy(),
            dialogue_preview: &self.spoken,
            direction: &self.direction,
            problems: &self.problems,
            ghost: self.ghost.as_ref(),
            requests: Vec::new(),
        };
        let work = match &self.job {
            Some((name, job)) => Some((name.as_str(), Some(job.progress()))),
            None => (!self.arrivals.is_empty()).then_some(("Reading…", None)),
        };
        let (height, space) = (ui.available_height(), self.selection.space);

        Panel::top("menus")
            .frame(bar)
            .show(ui, |ui| menu_bar::show(ui, view, &self.preferences.recent));
        Panel::bottom("status")
            .frame(bar)
            .exact_size(24.0)
            .show(ui, |ui| status_bar::show(ui, work));
        show_tree(ui, view, height);
        Panel::right("inspector")
            .frame(Frame::NONE)
            .default_size(276.0)
            .size_range(240.0..=276.0 + spare_width(ui))
            .show(ui, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    ui.spacing_mut().item_spacing.y = 3.0;
                    match space {
                        Space::Doppler => doppler::inspector::show(ui, view),
                        Space::Dialogue => self.dialogue.inspector(ui, view),
                    }
                });
            });
        show_timeline(ui, view, height);
        CentralPanel::default().frame(Frame::NONE).show(ui, |ui| match space {
            Space::Doppler => self.doppler.show(ui, view),
            Space::Dialogue => self.dialogue.show(ui, view),
        });
        show_drop_target(ui, space);
        std::mem::take(&mut view.requests)
    }
}

/// How much each side panel may grow before the bars between them would overlap.
fn spare_width(ui: &Ui) -> f32 {
    ((ui.content_rect().width() - MIN_ROOM.x) / 2.0).clamp(0.0, 200.0)
}

/// With the problems under it. `height` is the window's.
fn show_tree(ui: &mut Ui, view: &mut View, height: f32) {
    let (panel, space) = (theme::padded(), view.selection.space);
    Panel::left("tree")
        .frame(Frame::NONE)
        .default_size(244.0)
        .size_range(200.0..=244.0 + spare_width(ui))
        .show(ui, |ui| {
            let size = if view.problems.is_empty() {
                34.0
            } else {
                (height * 0.24).min(66.0 + 76.0 * view.problems.len() as f32)
            };
            Panel::bottom("problems")
                .frame(panel)
                .exact_size(size)
                .show(ui, |ui| problems::show(ui, view));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match space {
                Space::Doppler => {
                    doppler::inspector::world(ui, view);
                    panel.show(ui, |ui| doppler::tree::show(ui, view));
                }
                Space::Dialogue => _ = panel.show(ui, |ui| dialogue::tree::show(ui, view)),
            });
        });
}

/// With the transport over it.
fn show_timeline(ui: &mut Ui, view: &mut View, height: f32) {
    let (panel, space) = (theme::padded(), view.selection.space);
    // A single line needs less room than a shot or a scene.
    let (name, share) = if view.selection.playback_target().is_scene() || space == Space::Doppler {
        ("timeline", 0.3)
    } else {
        ("line timeline", 0.17)
    };
    let timeline = Panel::bottom(widgets::for_this_size(ui, name))
        .frame(Frame::NONE)
        .resizable(true)
        .default_size(height * share);
    timeline.size_range(120.0..=height * 0.6).show(ui, |ui| {
        Panel::top("transport").frame(theme::bar(ui)).show(ui, |ui| transport_bar::show(ui, view));
        CentralPanel::default().frame(panel).show(ui, |ui| {
            ui.add_space(8.0);
            match space {
                Space::Doppler => doppler::timeline::show(ui, view),
                Space::Dialogue => dialogue::timeline::show(ui, view),
            }
        });
    });
}

fn show_drop_target(ui: &Ui, space: Space) {
    if ui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let (colours, window) = (theme::palette(ui), ui.content_rect());
    let painter =
        ui.layer_painter(egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("drop")));
    painter.rect_filled(window, 0.0, colours.canvas.gamma_multiply(0.8));
    let text = match space {
        Space::Doppler => "Drop a sound for the selected emitter, a position log, or a project",
        Space::Dialogue => {
            "Drop a sheet, a folder of recordings, a take for the selected line, or a project"
        }
    };
    painter.text(window.center(), Align2::CENTER_CENTER, text, theme::bold(18.0), colours.strong);
}
