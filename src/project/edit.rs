//! A change to a project, as a value that can be asked for in one place and applied in another.

use super::Project;

type Change = Box<dyn FnOnce(&mut Project) -> Result<(), EditError> + Send>;

/// A named change that a panel or an operation asks for. A [`Document`](super::Document) applies it.
pub struct Edit {
    /// What Undo calls it, such as "Add shot".
    pub(super) name: String,
    pub(super) change: Change,
}

/// The model's reason for refusing an edit, whichever rule it broke.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct EditError(Box<dyn std::error::Error + Send + Sync>);

impl Edit {
    pub fn new(
        name: impl Into<String>,
        change: impl FnOnce(&mut Project) + Send + 'static,
    ) -> Self {
        let change = Box::new(|project: &mut Project| {
            change(project);
            Ok(())
        });
        Self { name: name.into(), change }
    }

    /// Returns an edit that may refuse, with a reason for the user. It then changes nothing.
    pub fn checked<E: Into<Box<dyn std::error::Error + Send + Sync>>>(
        name: impl Into<String>,
        change: impl FnOnce(&mut Project) -> Result<(), E> + Send + 'static,
    ) -> Self {
        let change = Box::new(|project: &mut Project| {
            change(project).map_err(|cause| EditError(cause.into()))
        });
        Self { name: name.into(), change }
    }
}
