//! Reading a whole file, within a limit on its size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::FileError;

pub(super) const BYTES_PER_MEGABYTE: u64 = 1_000_000;

/// Reads a whole file. A file that is empty, or larger than `max_megabytes`, is refused.
pub fn read(path: &Path, max_megabytes: u64) -> Result<Vec<u8>, FileError> {
    let max_bytes = max_megabytes * BYTES_PER_MEGABYTE;
    let too_large =
        || FileError::over_limit(path, format!("the file is over the limit of {max_megabytes} MB"));
    let io_error = |error| FileError::io(path, &error);

    let file = File::open(path).map_err(io_error)?;
    let stated_length = file.metadata().map_err(io_error)?.len();
    if stated_length > max_bytes {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(stated_length as usize);
    // A pipe states no length, so the limit is checked again on what was read.
    file.take(max_bytes + 1).read_to_end(&mut bytes).map_err(io_error)?;
    match bytes.len() as u64 {
        0 => Err(FileError::new(path, "the file is empty")),
        length if length > max_bytes => Err(too_large()),
        _ => Ok(bytes),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::FileErrorKind;

    #[test]
    fn each_failure_has_its_own_kind() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("file");
        assert!(read(&path, 1).unwrap_err().is_not_found());
        std::fs::write(&path, "").unwrap();
        assert_eq!(read(&path, 1).unwrap_err().kind, FileErrorKind::Invalid);
        std::fs::write(&path, vec![0; 1_000_001]).unwrap();
        assert_eq!(read(&path, 1).unwrap_err().kind, FileErrorKind::OverLimit);
        std::fs::write(&path, vec![0; 1_000_000]).unwrap();
        assert_eq!(read(&path, 1).unwrap().len(), 1_000_000);
    }
}
