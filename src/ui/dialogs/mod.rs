//! The dialogs.

pub mod command_palette;
pub mod export_curve;
pub mod export_dialogue;
pub mod exports;
pub mod import_curve;
pub mod push;
pub mod render;
pub mod review;
pub mod shortcuts;
