//! An open project: the one place where edits are applied, undone and saved.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::{Project, format};
use crate::entity::digest;
use crate::files::{self, FileError};

const MAX_UNDO_STEPS: usize = 1000;

type Change = Box<dyn FnOnce(&mut Project) -> Result<(), String>>;

/// A named change that a panel asks for.
pub struct Edit {
    name: String,
    change: Change,
}

impl Edit {
    pub fn new(name: impl Into<String>, change: impl FnOnce(&mut Project) + 'static) -> Self {
        Self::checked(name, |project| {
            change(project);
            Ok(())
        })
    }

    /// An edit that may refuse, with a reason for the user. It then changes nothing.
    pub fn checked(
        name: impl Into<String>,
        change: impl FnOnce(&mut Project) -> Result<(), String> + 'static,
    ) -> Self {
        Self { name: name.into(), change: Box::new(change) }
    }
}

/// A gesture's name, and the project on the other side of it.
struct Step {
    name: String,
    project: Project,
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{}: the file is read-only; check it out or choose another name", .0.display())]
    ReadOnly(PathBuf),
    #[error("{}: the file has changed on disk since it was read, and was not replaced", .0.display())]
    ChangedOnDisk(PathBuf),
    #[error(transparent)]
    Failed(#[from] FileError),
}

pub struct Document {
    project: Project,
    saved: Project,
    /// `project != saved`, kept because every frame asks.
    unsaved: bool,
    /// With the digest of its text when it was last read or written.
    file: Option<(PathBuf, u64)>,
    gesture: Option<Step>,
    undo: VecDeque<Step>,
    redo: Vec<Step>,
}

impl Document {
    pub fn untitled(project: Project) -> Self {
        Self {
            saved: project.clone(),
            project,
            unsaved: false,
            file: None,
            gesture: None,
            undo: VecDeque::new(),
            redo: Vec::new(),
        }
    }

    pub fn open(path: &Path) -> Result<Self, FileError> {
        let text = format::read_text(path)?;
        Ok(Self {
            file: Some((files::absolute(path), digest(&text))),
            ..Self::untitled(format::parse(&text, path)?)
        })
    }

    /// Unsaved work on `file`, which had that digest when the work began. Undo leads to the file as it is now.
    pub(super) fn recovered(project: Project, file: Option<(PathBuf, u64)>) -> Self {
        let opened = file.as_ref().and_then(|(path, _)| Self::open(path).ok());
        let mut document =
            Self { file, ..opened.unwrap_or_else(|| Self::untitled(Project::default())) };
        document.apply(Edit::new("Recover unsaved work", |old| *old = project)).ok();
        document.end_gesture();
        document
    }

    pub(super) fn file(&self) -> Option<&(PathBuf, u64)> {
        self.file.as_ref()
    }

    /// The digest of its file, if someone else has written that. A file that is gone has nothing to lose.
    pub fn change_on_disk(&self) -> Option<u64> {
        let (path, known) = self.file.as_ref().filter(|(path, _)| path.is_file())?;
        Some(digest(format::read_text(path).unwrap_or_default())).filter(|now| now != known)
    }

    /// Never over its own file if that has changed on disk.
    pub fn save_as(&mut self, path: &Path) -> Result<(), SaveError> {
        if self.path().is_some_and(|own| files::is_same_file(own, path))
            && self.change_on_disk().is_some()
        {
            return Err(SaveError::ChangedOnDisk(path.to_owned()));
        }
        self.overwrite(path)
    }

    pub fn overwrite(&mut self, path: &Path) -> Result<(), SaveError> {
        if files::is_read_only(path) {
            return Err(SaveError::ReadOnly(path.to_owned()));
        }
        self.end_gesture();
        let text = format::write(&self.project, path)?;
        self.file = Some((files::absolute(path), digest(&text)));
        (self.saved, self.unsaved) = (self.project.clone(), false);
        Ok(())
    }

    /// Saves `project` in place of its own, if they differ. Returns whether they did.
    pub fn commit(&mut self, project: Project) -> Result<bool, SaveError> {
        self.replace(project);
        let Some(path) = self.path().filter(|_| self.unsaved).map(Path::to_owned) else {
            return Ok(false);
        };
        self.save_as(&path).map(|()| true)
    }

    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|(path, _)| path.as_path())
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved
    }

    /// Edits of one name make one undo step, until [`Self::end_gesture`].
    pub fn apply(&mut self, edit: Edit) -> Result<(), String> {
        let mut edited = self.project.clone();
        (edit.change)(&mut edited)?;
        if edited == self.project {
            return Ok(());
        }
        if self.gesture.as_ref().is_some_and(|gesture| gesture.name != edit.name) {
            self.end_gesture();
        }
        let before = self.replace(edited);
        self.gesture.get_or_insert(Step { name: edit.name, project: before });
        Ok(())
    }

    pub fn end_gesture(&mut self) {
        if let Some(step) = self.gesture.take().filter(|step| step.project != self.project) {
            if self.undo.len() == MAX_UNDO_STEPS {
                self.undo.pop_front();
            }
            self.undo.push_back(step);
            self.redo.clear();
        }
    }

    /// Takes back the gesture in progress, and leaves no trace of it in the history.
    pub fn cancel_gesture(&mut self) {
        if let Some(step) = self.gesture.take() {
            self.replace(step.project);
        }
    }

    pub fn undo_name(&self) -> Option<&str> {
        self.gesture.as_ref().or(self.undo.back()).map(|step| step.name.as_str())
    }

    pub fn redo_name(&self) -> Option<&str> {
        self.redo.last().map(|step| step.name.as_str())
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some(Step { name, project }) = self.undo.pop_back() {
            let project = self.replace(project);
            self.redo.push(Step { name, project });
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(Step { name, project }) = self.redo.pop() {
            let project = self.replace(project);
            self.undo.push_back(Step { name, project });
        }
    }

    fn replace(&mut self, project: Project) -> Project {
        self.unsaved = project != self.saved;
        std::mem::replace(&mut self.project, project)
    }
}
