//! Writes that leave either the old file or the whole new one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::{FileError, FileErrorKind};

const PREFIX: &str = ".passby-partial-";
const READ_ONLY: &str = "the file is read-only; check it out or choose another name";

/// A rename would get round its permissions, so they are asked first.
pub fn is_read_only(path: &Path) -> bool {
    let is_denied = |error: io::Error| {
        matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem)
    };
    fs::metadata(path).is_ok_and(|it| {
        it.is_file()
            && (it.permissions().readonly()
                || File::options().write(true).open(path).is_err_and(is_denied))
    })
}

pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_atomically(path, |file| {
        file.write_all(bytes).map_err(|error| FileError::io(path, &error))
    })
}

/// Lets `fill` write a file beside `path`, flushes it to the disk, and renames it into place.
/// An existing file keeps its permissions, and a symbolic link stays one.
pub fn write_atomically<T, E: From<FileError>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let failed = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => {
            FileError::new(path, "its folder does not exist").with_kind(FileErrorKind::NotFound)
        }
        _ => FileError::io(path, &error),
    };
    let fill = |file: &File| {
        let mut buffered = BufWriter::new(file);
        let result = fill(&mut buffered)?;
        buffered.flush().map_err(failed)?;
        Ok::<T, E>(result)
    };

    let existing = fs::metadata(path).ok();
    match &existing {
        // A device or a pipe cannot be replaced, only written to.
        Some(metadata) if !metadata.is_file() => return fill(&File::create(path).map_err(failed)?),
        Some(_) if is_read_only(path) => {
            return Err(FileError::new(path, READ_ONLY).with_kind(FileErrorKind::ReadOnly).into());
        }
        _ => {}
    }

    let target = super::real_path(path);
    let folder = target.parent().unwrap_or(&target);
    remove_leftovers(folder);
    let temporary = tempfile::Builder::new()
        .prefix(PREFIX)
        .make_in(folder, |name| File::create_new(name))
        .map_err(failed)?;
    // The lock tells other writers that it is no leftover.
    temporary.as_file().try_lock().ok();
    if let Some(metadata) = existing {
        temporary.as_file().set_permissions(metadata.permissions()).map_err(failed)?;
    }
    let result = fill(temporary.as_file())?;
    temporary.as_file().sync_all().map_err(failed)?;
    temporary.persist(&target).map_err(|error| failed(error.error))?;
    // Makes the rename last through a power cut. Windows cannot open a folder, and needs no such step.
    if let Ok(folder) = File::open(folder) {
        folder.sync_all().ok();
    }
    Ok(result)
}

/// Of writers that were killed. One that has only just been made is still empty, and not yet locked.
fn remove_leftovers(folder: &Path) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let is_begun = entry.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        if is_begun && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}
