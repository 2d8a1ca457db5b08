//! Where the panels go.

use egui::{Align2, CentralPanel, Frame, Panel, ScrollArea, Ui};

use super::open_project::Panels;
use super::window::MIN_LAYOUT_SIZE;
use crate::ui::shell::{menu_bar, problems, status_bar, transport_bar};
use crate::ui::state::{Space, View};
use crate::ui::{dialogue, doppler, live, theme, widgets};

const TREE_WIDTH: f32 = 244.0;
const INSPECTOR_WIDTH: f32 = 276.0;

/// Shows every panel of the selected workspace.
pub fn show(ui: &mut Ui, view: &mut View, panels: &mut Panels) {
    let bar = theme::bar(ui);
    let window_height = ui.available_height();
    Panel::top("menus").frame(bar).show(ui, |ui| menu_bar::show(ui, view));
    if let Some(link) = view.live {
        Panel::top("live").frame(bar).show(ui, |ui| live::bar::show(ui, view, link));
    }
    Panel::bottom("status").frame(bar).exact_size(24.0).show(ui, |ui| status_bar::show(ui, view));
    show_tree(ui, view, panels, window_height);
    show_inspector(ui, view, panels);
    show_timeline(ui, view, panels, window_height);
    CentralPanel::default().frame(Frame::NONE).show(ui, |ui| match view.selection.space {
        Space::Doppler => panels.doppler.show(ui, view),
        Space::Dialogue => panels.dialogue.show(ui, view),
    });
    widgets::EditTarget::end_frame(ui);
    show_drop_target(ui, view.selection.space);
}

/// Returns how much each side panel may grow before the bars between them would overlap.
fn spare_width(ui: &Ui) -> f32 {
    ((ui.content_rect().width() - MIN_LAYOUT_SIZE.x) / 2.0).clamp(0.0, 200.0)
}

/// Scrolls the content of a side panel, and keeps it from widening the panel.
fn scrolled(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| widgets::within_width(ui, content));
}

/// Shows the tree at the left, with the problems under it.
fn show_tree(ui: &mut Ui, view: &mut View, panels: &mut Panels, window_height: f32) {
    let padded = theme::padded();
    let problems_height = match view.problems.len() {
        0 => 34.0,
        count => (window_height * 0.24).min(66.0 + 76.0 * count as f32),
    };
    let panel = Panel::left("tree").frame(Frame::NONE).default_size(TREE_WIDTH);
    panel.size_range(200.0..=TREE_WIDTH + spare_width(ui)).show(ui, |ui| {
        let problems = Panel::bottom("problems").frame(padded).exact_size(problems_height);
        widgets::within_width(ui, |ui| {
            problems.show(ui, |ui| problems::show(ui, view));
            scrolled(ui, |ui| match view.selection.space {
                Space::Doppler => {
                    doppler::inspector::world::show(ui, view);
                    padded.show(ui, |ui| doppler::tree::show(ui, view));
                }
                Space::Dialogue => {
                    padded.show(ui, |ui| panels.dialogue.show_tree(ui, view));
                }
            });
        });
    });
}

fn show_inspector(ui: &mut Ui, view: &mut View, panels: &mut Panels) {
    let panel = Panel::right("inspector").frame(Frame::NONE).default_size(INSPECTOR_WIDTH);
    panel.size_range(240.0..=INSPECTOR_WIDTH + spare_width(ui)).show(ui, |ui| {
        scrolled(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            match view.selection.space {
                Space::Doppler => doppler::inspector::show(ui, view),
                Space::Dialogue => panels.dialogue.show_inspector(ui, view),
            }
        });
    });
}

/// Shows the timeline at the bottom, with the transport over it.
fn show_timeline(ui: &mut Ui, view: &mut View, panels: &mut Panels, window_height: f32) {
    let space = view.selection.space;
    // A single line needs less room than a shot or a scene, and remembers its own size.
    let game = view.watched_game();
    let is_for_line =
        space == Space::Dialogue && game.is_none() && !view.selection.playback_target().is_scene();
    let name = if is_for_line { "line timeline" } else { "timeline" };
    let share = if is_for_line { 0.17 } else { 0.3 };
    let panel =
        Panel::bottom(widgets::id_for_window_size(ui, name)).frame(Frame::NONE).resizable(true);
    let panel = panel.default_size(window_height * share).size_range(120.0..=window_height * 0.6);
    panel.show(ui, |ui| {
        Panel::top("transport").frame(theme::bar(ui)).show(ui, |ui| transport_bar::show(ui, view));
        CentralPanel::default().frame(theme::padded()).show(ui, |ui| {
            // The pitch's timeline has a row of its own at the top.
            if space == Space::Dialogue || game.is_some() {
                ui.add_space(8.0);
            }
            match (space, game) {
                (Space::Doppler, None) => doppler::timeline::show(ui, view),
                (Space::Dialogue, None) => dialogue::timeline::show(ui, view),
                (Space::Doppler, Some(game)) => live::timeline::show(ui, game),
                (Space::Dialogue, Some(game)) => {
                    if let Some(say) = live::requests::show(ui, game, view.dialogue()) {
                        panels.dialogue.go_to_request(view, say);
                    }
                }
            }
        });
    });
}

/// Says what can be dropped, while a file is being dragged over the window.
fn show_drop_target(ui: &Ui, space: Space) {
    if ui.input(|input| input.raw.hovered_files.is_empty()) {
        return;
    }
    let colours = theme::palette(ui);
    let window = ui.content_rect();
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
