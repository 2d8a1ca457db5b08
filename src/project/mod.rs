//! What the designer makes: the project, its history and its file.

mod document;
mod error;
mod export;
pub mod format;
mod links;
mod merge;
mod model;
mod recovery;
mod shot;

pub use document::{Document, Edit, SaveError};
pub use error::ProjectError;
pub use export::{CodeLanguage, Content, CurveFormat, DialogueFormat, Export};
pub use merge::{MergeConflict, merge};
pub use model::Project;
pub use recovery::{Recovery, Snapshot};
pub use shot::{BuiltIn, Camera, Emitter, Listener, LogLink, Motion, Shot, SoundSource};
