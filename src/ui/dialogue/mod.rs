//! The Dialogue workspace.

mod actions;
mod inspector;
mod line_table;
mod matrix;
mod recordings;
mod scene_player;
pub mod timeline;
pub mod tree;
mod wave_label;
mod workspace;

pub use workspace::Workspace;
