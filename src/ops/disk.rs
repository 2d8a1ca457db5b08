//! What the operations that write many files ask of the disk.

use std::path::Path;

use crate::files::FileError;

/// Makes a folder, and any above it that are missing.
pub fn create_folder(folder: &Path) -> Result<(), FileError> {
    std::fs::create_dir_all(folder).map_err(|error| FileError::io(folder, &error))
}

/// Returns whether the file has exactly these bytes. Such a file is left alone, so that it need not
/// be checked out, or imported again.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    std::fs::read(path).is_ok_and(|on_disk| on_disk == bytes)
}
