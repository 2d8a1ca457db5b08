//! Writes that leave either the old file or the whole new one.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::FileError;
use super::partial::{PartialFile, write_buffered, write_error};

/// Makes `bytes` the content of the file at `path`, through [`write_atomically`].
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    write_atomically(path, |file| {
        file.write_all(bytes).map_err(|error| FileError::io(path, &error))
    })
}

/// Lets `fill` write a file beside `path`, flushes it to the disk, and renames it into place.
///
/// An existing file keeps its permissions and its group, and a symbolic link stays one.
pub fn write_atomically<T, E: From<FileError>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    if is_stream(path) || path.is_dir() {
        let stream = File::create(path).map_err(|error| write_error(path, &error))?;
        return write_buffered(stream, path, fill);
    }
    let partial = PartialFile::beside(path)?;
    let result = partial.fill(fill)?;
    partial.replace_target()?;
    Ok(result)
}

/// Whether `path` is a device or a pipe, which cannot be replaced but only written to.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::files::FileErrorKind;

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
