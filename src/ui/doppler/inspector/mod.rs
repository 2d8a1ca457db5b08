//! The settings of whatever is selected.

pub mod motion;
mod profile;
mod shot;
mod world;

use egui::Ui;

pub use world::show as world;

use crate::ui::state::View;

pub fn show(ui: &mut Ui, view: &mut View) {
    profile::show(ui, view);
    shot::emitter(ui, view);
    shot::listener(ui, view);
    shot::shot(ui, view);
}
