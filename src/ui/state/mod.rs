//! What the panels read, and what they ask for.

mod audition;
mod command;
mod selection;
mod transport;
mod view;

pub use audition::{Audition, Picture};
pub use command::Command;
pub use selection::{Focus, Programme, Selection, Space, Tab};
pub use transport::Transport;
pub use view::{Request, View};
