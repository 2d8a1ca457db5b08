//! What a user can do. The window and the command line are both fronts on this.
//!
//! Each thing that writes a file or changes a project is one [`Operation`]. A front fills in its
//! request, runs it on a snapshot of the project, and tells the user its [`Outcome`].

mod check;
pub mod dialogue;
mod disk;
mod error;
pub mod export;
pub mod import;
mod inputs;
mod library;
pub mod live;
pub mod matching;
mod operation;
mod output_name;
pub(crate) mod preview;
pub(crate) mod project;
pub(crate) mod render;
mod speech;
mod staging;
mod tasks;

pub use check::{Checker, Place, Problem, ProblemCode, Severity, diagnose};
pub(crate) use check::{check_project, doubt_units, sound_warnings};
pub use error::Error;
pub(crate) use error::{LanguageQuestion, PushError};
pub use inputs::Inputs;
pub(crate) use library::LibraryWatcher;
pub use library::{Library, Link};
pub use operation::Operation;
pub(crate) use operation::{Outcome, Prerequisite};
pub use project::demo;
pub(crate) use speech::OwnVoices;
pub(crate) use staging::SceneStaging;
pub use staging::Staging;
pub use tasks::Progress;
pub(crate) use tasks::{Job, Latest};
