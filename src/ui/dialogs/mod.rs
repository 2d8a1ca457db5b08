//! The dialogs. Each file is one flow: its options, its path, its task and its result.
//!
//! A flow goes forward by asking its [`View`](super::state::View) to show a dialog or start a task.

pub mod close;
pub mod command_palette;
pub mod export_again;
pub mod export_attenuation;
pub mod export_code;
pub mod export_curve;
pub mod export_dialogue;
mod file_picker;
mod fitted_table;
mod form_columns;
pub mod import;
pub mod import_curve;
pub mod keep_pass;
pub mod live_port;
pub mod map_log;
pub mod matching;
pub mod merge_voices;
pub mod open;
mod operation;
pub mod own_voices;
mod play_key;
pub mod push;
mod recover;
pub mod relink;
pub mod reload;
pub mod render;
pub mod report;
pub mod review;
mod safe_point;
pub mod save;
pub mod send_to_game;
pub mod shortcuts;
pub mod show_log;
pub mod units;
mod waiting;

pub use close::CloseAction;
