//! What the panels read, and what they ask for.

mod command;
mod selection;
mod transport;
mod view;

pub use command::Command;
pub use selection::{Focus, PlaybackTarget, Selection, Space, Tab};
pub use transport::Transport;
pub use view::{Request, View};
