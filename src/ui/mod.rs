//! The window. Panels and dialogs read a view and send requests; the app alone acts on them.

mod app;
mod dialogs;
mod dialogue;
mod doppler;
mod graphics;
mod launch;
mod live;
mod log_file;
mod shell;
mod state;
mod theme;
mod widgets;

pub use app::App;
pub(crate) use launch::{run, user_folder};
pub use state::Host;
