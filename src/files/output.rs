//! Writes that leave either the old file or the whole new one.

use std::fs::File;
use std::io::{ErrorKind, Write};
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
    if is_standard_output(path) {
        // Opening it again would lose the place that a redirection such as `>>` has set.
        return write_buffered(std::io::stdout().lock(), path, fill);
    }
    if path.is_dir() || ends_in_slash(path) {
        return Err(FileError::io(path, &ErrorKind::IsADirectory.into()).into());
    }
    if is_stream(path) {
        let stream = File::create(path).map_err(|error| write_error(path, &error))?;
        return write_buffered(stream, path, fill);
    }
    let partial = PartialFile::beside(path)?;
    let result = partial.fill(fill)?;
    partial.replace_target()?;
    Ok(result)
}

/// Whether `path` is a device, a pipe or standard output, which is written to and never replaced.
///
/// It has no folder for further files, and is nothing to write to again.
pub fn is_stream(path: &Path) -> bool {
    let is_special =
        path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir());
    is_special || is_standard_output(path)
}

/// Whether `path` is another name for wherever standard output goes, as `/dev/stdout` is.
pub fn is_standard_output(path: &Path) -> bool {
    #[cfg(unix)]
    if let Ok(stdout) = same_file::Handle::stdout()
        && let Ok(metadata) = path.metadata()
    {
        use std::os::unix::fs::MetadataExt;
        // A plain name keeps its meaning, even if the shell has sent standard output to that file.
        return path.is_symlink()
            && stdout.dev() == metadata.dev()
            && stdout.ino() == metadata.ino();
    }
    cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("CONOUT$")
}

/// Whether `path` was written as a folder's is, like `v1.2/`. `Path`'s own methods ignore the slash.
pub fn ends_in_slash(path: &Path) -> bool {
    path.to_string_lossy().ends_with(std::path::is_separator)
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
