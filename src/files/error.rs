//! The error that every reader and writer of files returns.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

/// A failure to read or write a file: which file, where in it, and why.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct FileError {
    pub path: PathBuf,
    /// The place in the file, in words, such as `row 3, column "x"`.
    pub place: Option<String>,
    /// The class of failure, for code that has to tell one from another.
    pub kind: FileErrorKind,
    /// The reason as the user reads it, without the path or the place.
    pub cause: String,
}

/// The classes of [`FileError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileErrorKind {
    /// The file, or a folder on the way to it, does not exist.
    NotFound,
    /// The path names a folder.
    IsFolder,
    /// The file exists and may not be replaced, as when it is not checked out.
    ReadOnly,
    PermissionDenied,
    /// Another program has the file open, or locked.
    InUse,
    DiskFull,
    /// The file is larger, longer or more deeply nested than Passby will read.
    OverLimit,
    /// The file's content, or its name, is wrong for what it is to be used for.
    Invalid,
    /// The operating system reported some other failure.
    Io,
}

impl FileError {
    /// Makes an error of the kind [`FileErrorKind::Invalid`].
    pub fn new(path: &Path, cause: impl Display) -> Self {
        Self {
            path: path.to_owned(),
            place: None,
            kind: FileErrorKind::Invalid,
            cause: cause.to_string(),
        }
    }

    /// Classifies an error of the operating system, and puts the common ones in plain words.
    pub fn io(path: &Path, error: &io::Error) -> Self {
        // These are Windows' ERROR_SHARING_VIOLATION and ERROR_LOCK_VIOLATION.
        if cfg!(windows) && matches!(error.raw_os_error(), Some(32 | 33)) {
            return Self::in_use(path);
        }
        let kind = match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => FileErrorKind::NotFound,
            io::ErrorKind::IsADirectory => FileErrorKind::IsFolder,
            io::ErrorKind::ReadOnlyFilesystem => FileErrorKind::ReadOnly,
            io::ErrorKind::PermissionDenied => FileErrorKind::PermissionDenied,
            io::ErrorKind::StorageFull => FileErrorKind::DiskFull,
            _ => FileErrorKind::Io,
        };
        let cause: &dyn Display = match error.kind() {
            io::ErrorKind::NotFound => &"there is no such file",
            io::ErrorKind::IsADirectory => &"this is a folder, not a file",
            io::ErrorKind::PermissionDenied => {
                &"you do not have permission to use this file or its folder"
            }
            io::ErrorKind::NotADirectory => &"a part of this path is a file, not a folder",
            io::ErrorKind::ReadOnlyFilesystem => &"the drive is read-only",
            io::ErrorKind::StorageFull => &"the disk is full",
            _ => error,
        };
        Self::new(path, cause).with_kind(kind)
    }

    /// Makes an error of the kind [`FileErrorKind::OverLimit`]. `cause` should name the limit.
    pub fn over_limit(path: &Path, cause: impl Display) -> Self {
        Self::new(path, cause).with_kind(FileErrorKind::OverLimit)
    }

    pub fn read_only(path: &Path) -> Self {
        let cause = "the file is read-only; check it out or choose another name";
        Self::new(path, cause).with_kind(FileErrorKind::ReadOnly)
    }

    pub fn in_use(path: &Path) -> Self {
        let cause = "another program has the file open; close it there, and try again";
        Self::new(path, cause).with_kind(FileErrorKind::InUse)
    }

    pub fn with_kind(self, kind: FileErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Sets the place in the file, replacing any that was set before.
    pub fn at(self, place: impl Display) -> Self {
        Self { place: Some(place.to_string()), ..self }
    }

    /// Sets the place to a line, counted from 1.
    pub fn at_line(self, line: usize) -> Self {
        self.at(format_args!("line {line}"))
    }

    pub fn is_not_found(&self) -> bool {
        self.kind == FileErrorKind::NotFound
    }
}

impl Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Some(place) => write!(f, "{}, {place}: {}", self.path.display(), self.cause),
            None => write!(f, "{}: {}", self.path.display(), self.cause),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_system_error_keeps_its_kind_when_it_is_given_a_place() {
        let error = FileError::io(Path::new("a.csv"), &io::ErrorKind::NotFound.into()).at("row 2");
        assert!(error.is_not_found());
        assert_eq!(error.to_string(), "a.csv, row 2: there is no such file");
    }

    #[test]
    fn the_wording_of_a_cause_does_not_decide_the_kind() {
        let error = FileError::new(Path::new("a.csv"), "there is no such file");
        assert_eq!(error.kind, FileErrorKind::Invalid);
    }
}
