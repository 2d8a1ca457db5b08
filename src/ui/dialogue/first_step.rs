//! What a tab shows while it has nothing to list.

use egui::{Button, Ui, vec2};

use crate::ui::state::{Command, View};
use crate::ui::theme;
use crate::ui::widgets::Choice;

/// The buttons stand in a column, so they share a width.
const BUTTON_WIDTH: f32 = 200.0;

/// Says what the tab is for, and offers the two ways to begin a dialogue.
pub fn offer(ui: &mut Ui, view: &mut View, purpose: &str) {
    ui.add_space(ui.available_height() * 0.35);
    ui.vertical_centered(|ui| {
        ui.weak(purpose);
        ui.add_space(6.0);
        for command in [Command::NewScene, Command::ImportSheet] {
            ui.add_space(6.0);
            let button = Button::new(command.label())
                .shortcut_text(command.shortcut_text(ui))
                .min_size(vec2(BUTTON_WIDTH, theme::ROW_HEIGHT));
            if ui.add(button).on_hover_text(command.help()).clicked() {
                view.run(command);
            }
        }
    });
}
