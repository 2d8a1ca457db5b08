//! Why a file that parses is still not a project.

use std::error::Error;
use std::path::Path;

use crate::files::FileError;

/// A value that parses but makes no sense, and where it stands in the file.
pub struct Invalid {
    /// The things that hold the value, from the outside in.
    place: Vec<String>,
    cause: Box<dyn Error>,
}

impl<E: Into<Box<dyn Error>>> From<E> for Invalid {
    fn from(cause: E) -> Self {
        Self { place: Vec::new(), cause: cause.into() }
    }
}

impl Invalid {
    /// Adds the thing that holds the place so far.
    pub fn within(mut self, place: impl Into<String>) -> Self {
        self.place.insert(0, place.into());
        self
    }

    pub fn in_file(self, path: &Path) -> FileError {
        let error = FileError::new(path, self.cause);
        if self.place.is_empty() { error } else { error.at(self.place.join(", ")) }
    }
}

/// A fault that a file can have, but that no edit of the model could make.
#[derive(Debug, thiserror::Error)]
pub enum Inconsistency {
    #[error("another {kind} has the same id, {id}")]
    RepeatedId { kind: &'static str, id: String },
    #[error("no {kind} has the id {id}")]
    BrokenLink { kind: &'static str, id: String },
    #[error("the attenuation \"default\", whose id is 0000000000000000, is missing")]
    NoDefaultAttenuation,
    #[error("the dialogue needs at least one language")]
    NoLanguage,
    #[error("the project has no such language")]
    UnknownLanguage,
    #[error("its current voice is not one of its voices")]
    ForeignVoice,
    #[error("an actor cannot follow a position log, a drawn path or an emitter")]
    ActorFollowsLog,
    #[error("the actor {id} is not in the scene's cast")]
    NotInCast { id: String },
    #[error("a context has both listeners and tags, and may have only one or the other")]
    ListenersAndTags,
    #[error("its chosen take is not among its takes")]
    NoSuchTake,
}
