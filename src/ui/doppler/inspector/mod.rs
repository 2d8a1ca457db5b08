//! The settings of whatever is selected.

mod emitter;
mod listener;
pub mod motion;
mod profile;
mod shot;
pub mod world;

use egui::Ui;

use crate::ui::state::View;

/// Shows a section each for the selected profile, emitter, listener and shot.
pub fn show(ui: &mut Ui, view: &mut View) {
    profile::show(ui, view);
    emitter::show(ui, view);
    listener::show(ui, view);
    shot::show(ui, view);
}
