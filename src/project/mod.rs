//! What the designer makes: the project, its history and its file.

mod document;
mod edit;
mod error;
mod export;
pub mod format;
mod links;
mod merge;
mod model;
mod recovery;
mod save;
mod shot;

pub use document::Document;
pub use edit::{Edit, EditError};
pub use error::ProjectError;
pub use export::{CodeLanguage, CurveFormat, DialogueFormat, ExportContent, RememberedExport};
pub use merge::{MergeConflict, merge};
pub use model::Project;
pub use recovery::{Recovered, Recovery, Snapshot};
pub use save::{FileVersion, SaveError, SaveRequest, Saved};
pub use shot::{BuiltIn, Camera, Emitter, Listener, LogLink, Motion, Shot, SoundSource};
