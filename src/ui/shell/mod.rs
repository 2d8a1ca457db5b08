//! The parts of the window that both workspaces share: menus, bars, the playhead and the problems.

pub mod menu_bar;
mod output;
pub mod playhead;
pub mod problems;
pub mod status_bar;
pub mod transport_bar;
