//! Writes that leave either the old file or the whole new one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::paths::real_path;
use super::{FileError, FileErrorKind};

/// A file's name starts with this until it is complete and is renamed into place.
const PARTIAL_PREFIX: &str = ".passby-partial-";

/// Returns whether `path` is an existing file that may not be written to.
///
/// A rename replaces a file whatever its permissions are, so writers have to ask first.
pub fn is_read_only(path: &Path) -> bool {
    let Ok(metadata) = fs::metadata(path) else { return false };
    if !metadata.is_file() {
        return false;
    }
    let is_denied = |error: io::Error| {
        matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem)
    };
    metadata.permissions().readonly()
        || File::options().write(true).open(path).is_err_and(is_denied)
}

/// Makes `bytes` the content of the file at `path`, through [`write_atomically`].
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_atomically(path, |file| {
        file.write_all(bytes).map_err(|error| FileError::io(path, &error))
    })
}

/// Lets `fill` write a file beside `path`, flushes it to the disk, and renames it into place.
///
/// An existing file keeps its permissions, and a symbolic link stays one.
pub fn write_atomically<T, E: From<FileError>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let io_error = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => {
            FileError::new(path, "its folder does not exist").with_kind(FileErrorKind::NotFound)
        }
        _ => FileError::io(path, &error),
    };
    let fill_buffered = |file: &File| -> Result<T, E> {
        let mut buffered = BufWriter::new(file);
        let result = fill(&mut buffered)?;
        buffered.flush().map_err(io_error)?;
        Ok(result)
    };

    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        // A device or a pipe cannot be replaced, only written to.
        return fill_buffered(&File::create(path).map_err(io_error)?);
    }
    if is_read_only(path) {
        let cause = "the file is read-only; check it out or choose another name";
        return Err(FileError::new(path, cause).with_kind(FileErrorKind::ReadOnly).into());
    }

    let target = real_path(path);
    let folder = target.parent().unwrap_or(&target);
    remove_abandoned_files(folder);
    let partial = tempfile::Builder::new()
        .prefix(PARTIAL_PREFIX)
        .make_in(folder, |name| File::create_new(name))
        .map_err(io_error)?;
    // The lock tells other writers that this file has not been abandoned.
    partial.as_file().try_lock().ok();
    if let Some(metadata) = existing {
        partial.as_file().set_permissions(metadata.permissions()).map_err(io_error)?;
    }
    let result = fill_buffered(partial.as_file())?;
    partial.as_file().sync_all().map_err(io_error)?;
    partial.persist(&target).map_err(|error| io_error(error.error))?;
    // Syncing the folder makes the rename last through a power cut. Windows cannot open a folder,
    // and needs no such step.
    if let Ok(folder) = File::open(folder) {
        folder.sync_all().ok();
    }
    Ok(result)
}

/// Removes the partial files that were left in `folder` by writers that were killed.
fn remove_abandoned_files(folder: &Path) {
    let Ok(entries) = folder.read_dir() else { return };
    for entry in entries.flatten() {
        if !entry.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
            continue;
        }
        // An empty file may belong to a writer that has only just made it, and not yet locked it.
        let has_content =
            entry.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        if has_content && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_folder_and_a_read_only_file_are_told_apart() {
        let folder = tempfile::tempdir().unwrap();
        assert!(write_bytes(&folder.path().join("no/file"), b"new").unwrap_err().is_not_found());

        let path = folder.path().join("file");
        write_bytes(&path, b"old").unwrap();
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert_eq!(write_bytes(&path, b"new").unwrap_err().kind, FileErrorKind::ReadOnly);
        assert_eq!(fs::read(&path).unwrap(), b"old");
    }
}
