//! Replaces a file only if it is as the writer expects, even while others are trying the same.
//!
//! The lock is the operating system's, on the file itself. So it ends with its process, and there is
//! no lock file to be left behind.

use std::fs::{File, TryLockError};
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use same_file::Handle;

use super::FileError;
use super::output::{ends_in_slash, is_stream, write_bytes};
use super::partial::{PartialFile, retry_while, write_error};

/// Another writer holds the lock only to read the file once and rename another.
const LOCK_TIMEOUT: Duration = Duration::from_secs(10);

/// Makes `bytes` the content of `path`, unless a file is there whose content `may_replace` refuses.
///
/// Returns whether it did. No other caller can replace the file between the check and the write.
pub fn replace_if(
    path: &Path,
    bytes: &[u8],
    may_replace: impl Fn(&[u8]) -> bool,
) -> Result<bool, FileError> {
    // What is no plain file has nothing to lose, or is refused there.
    if is_stream(path) || path.is_dir() || ends_in_slash(path) {
        return write_bytes(path, bytes).map(|()| true);
    }
    let failed = |error| write_error(path, &error);
    let mut partial = PartialFile::beside(path)?;
    partial.fill(|file| file.write_all(bytes).map_err(failed))?;
    loop {
        let mut old = match File::options().read(true).write(true).open(&partial.target) {
            Ok(file) => lock(file, path)?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                match partial.create_target()? {
                    None => return Ok(true),
                    // Another writer has made the file first.
                    Some(unplaced) => {
                        partial = unplaced;
                        continue;
                    }
                }
            }
            Err(error) => return Err(failed(error)),
        };
        // Whoever had the lock may have replaced the file, and then the new one has to be locked.
        if !Handle::from_path(&partial.target).is_ok_and(|current| current == old) {
            continue;
        }
        let mut content = Vec::new();
        old.as_file_mut().read_to_end(&mut content).map_err(failed)?;
        if !may_replace(&content) {
            return Ok(false);
        }
        return partial.replace_target().map(|()| true);
    }
}

/// Waits for the file's lock, which lasts as long as the handle. `path` names the file in an error.
fn lock(file: File, path: &Path) -> Result<Handle, FileError> {
    let is_taken = |error: &TryLockError| matches!(error, TryLockError::WouldBlock);
    match retry_while(is_taken, LOCK_TIMEOUT, || file.try_lock()) {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => return Err(FileError::in_use(path)),
        // Some network drives have no locks. The check alone still catches all but a dead heat.
        Err(TryLockError::Error(error)) => {
            log::warn!("{} cannot be locked: {error}", path.display())
        }
    }
    Handle::from_file(file).map_err(|error| FileError::io(path, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn of_many_writers_that_each_add_one_to_a_count_none_is_lost() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("count");
        let add_one = || {
            loop {
                let seen = std::fs::read(&path).unwrap_or_default();
                if replace_if(&path, &[&seen[..], b"|"].concat(), |now| now == seen).unwrap() {
                    break;
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| (0..5).for_each(|_| add_one()));
            }
        });
        assert_eq!(std::fs::read(&path).unwrap().len(), 30);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
