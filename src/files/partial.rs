//! A file that is written beside its target, and then takes its place in one step.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use super::access::{copy_access, is_read_only};
use super::paths::{folder_of, real_path};
use super::{FileError, FileErrorKind};

/// A file's name starts with this until it is complete and is renamed into place.
const PARTIAL_PREFIX: &str = ".passby-partial-";
/// A virus scanner or an engine's importer lets go of a file within this time. Excel does not.
const BUSY_TIMEOUT: Duration = Duration::from_secs(1);
const BUSY_RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// A hidden file that will replace another. Dropping it removes it.
pub struct PartialFile<'a> {
    file: NamedTempFile,
    /// The path as the user gave it, for errors.
    path: &'a Path,
    /// The file that is replaced, which is not `path` if that is a symbolic link.
    pub target: PathBuf,
}

impl<'a> PartialFile<'a> {
    /// Does as [`Self::new`] does, after clearing the folder of abandoned files.
    pub fn beside(path: &'a Path) -> Result<Self, FileError> {
        remove_abandoned_files(&folder_of(path));
        Self::new(path)
    }

    /// Makes an empty file beside `path`, which the same people may use as the file that is there.
    pub fn new(path: &'a Path) -> Result<Self, FileError> {
        if is_read_only(path) {
            return Err(FileError::read_only(path));
        }
        let failed = |error| write_error(path, &error);
        let target = real_path(path);
        let folder = target.parent().unwrap_or(&target);
        let file = tempfile::Builder::new()
            .prefix(PARTIAL_PREFIX)
            .make_in(folder, |name| File::create_new(name))
            .map_err(failed)?;
        // The lock tells other writers that this file has not been abandoned.
        file.as_file().try_lock().ok();
        copy_access(&target, file.as_file()).map_err(failed)?;
        Ok(Self { file, path, target })
    }

    /// Lets `fill` write the content, and waits until that is on the disk.
    pub fn fill<T, E: From<FileError>>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
    ) -> Result<T, E> {
        let result = write_buffered(self.file.as_file(), self.path, fill)?;
        self.file.as_file().sync_all().map_err(|error| write_error(self.path, &error))?;
        Ok(result)
    }

    /// Puts it in the target's place.
    pub fn replace_target(mut self) -> Result<(), FileError> {
        self.rename()?;
        self.sync_folder();
        Ok(())
    }

    /// Writes `bytes` and puts it in the target's place, without waiting for the disk.
    pub fn replace_target_without_sync(mut self, bytes: &[u8]) -> Result<(), FileError> {
        self.file.as_file().write_all(bytes).map_err(|error| write_error(self.path, &error))?;
        self.rename()
    }

    fn rename(&mut self) -> Result<(), FileError> {
        // tempfile's own `persist` fails on Windows where a path has 260 characters or more.
        let rename = || fs::rename(self.file.path(), &self.target);
        match retry_while(is_busy, BUSY_TIMEOUT, rename) {
            Ok(()) => {}
            Err(error) if is_busy(&error) => return Err(FileError::in_use(self.path)),
            Err(error) => return Err(write_error(self.path, &error)),
        }
        self.file.disable_cleanup(true);
        Ok(())
    }

    /// Gives it the target's name if nothing has that name. Otherwise it hands itself back.
    pub fn create_target(self) -> Result<Option<Self>, FileError> {
        // Unlike a rename, a new link never replaces a file.
        match fs::hard_link(self.file.path(), &self.target) {
            Ok(()) => self.sync_folder(),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => return Ok(Some(self)),
            // FAT and some network drives have no links.
            Err(_) => self.replace_target()?,
        }
        Ok(None)
    }

    /// Makes the new name last through a power cut. Windows cannot open a folder, and needs no such step.
    fn sync_folder(&self) {
        if let Some(Ok(folder)) = self.target.parent().map(File::open) {
            folder.sync_all().ok();
        }
    }
}

/// Lets `fill` write to `output` through a buffer. `path` names it in an error.
pub fn write_buffered<T, E: From<FileError>>(
    output: impl Write,
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let mut buffered = BufWriter::new(output);
    let result = fill(&mut buffered)?;
    buffered.flush().map_err(|error| write_error(path, &error))?;
    Ok(result)
}

/// Like [`FileError::io`], for a file that need not exist yet.
pub fn write_error(path: &Path, error: &io::Error) -> FileError {
    match error.kind() {
        io::ErrorKind::NotFound => {
            FileError::new(path, "its folder does not exist").with_kind(FileErrorKind::NotFound)
        }
        _ => FileError::io(path, error),
    }
}

/// Whether Windows has refused a rename because another program has the target open.
///
/// It then says ERROR_ACCESS_DENIED or ERROR_SHARING_VIOLATION. Other systems allow such a rename.
fn is_busy(error: &io::Error) -> bool {
    cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32))
}

/// Calls `attempt` until it ends otherwise than in a passing error, or until the time is out.
pub fn retry_while<T, E>(
    is_passing: impl Fn(&E) -> bool,
    timeout: Duration,
    mut attempt: impl FnMut() -> Result<T, E>,
) -> Result<T, E> {
    let deadline = Instant::now() + timeout;
    loop {
        match attempt() {
            Err(error) if is_passing(&error) && Instant::now() < deadline => {
                std::thread::sleep(BUSY_RETRY_INTERVAL);
            }
            result => return result,
        }
    }
}

/// Removes the partial files that were left in `folder` by writers that were killed.
pub fn remove_abandoned_files(folder: &Path) {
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
    fn only_a_passing_error_is_tried_again_and_only_until_the_time_is_out() {
        let run = |timeout, results: [Result<u8, &'static str>; 3]| {
            let mut results = results.into_iter();
            retry_while(|&error| error == "busy", timeout, || results.next().unwrap())
        };
        let long = Duration::from_secs(60);
        assert_eq!(run(long, [Err("busy"), Err("busy"), Ok(1)]), Ok(1));
        assert_eq!(run(long, [Err("busy"), Err("full"), Ok(1)]), Err("full"));
        assert_eq!(run(Duration::ZERO, [Err("busy"), Ok(1), Ok(2)]), Err("busy"));
    }
}
