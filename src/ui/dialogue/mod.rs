//! The Dialogue workspace.

mod actions;
mod cell_editor;
mod clip_drag;
mod first_step;
mod holes;
mod inspector;
mod line_table;
mod matrix;
mod recordings;
mod scene_player;
pub mod timeline;
mod tree;
mod wave_label;
mod workspace;

pub use actions::{add_scene, write_in_scene};
pub use workspace::Workspace;
