//! The window's log. A window that was started by a double click has no terminal to report to.

use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io;
use std::path::Path;

use log::LevelFilter;
use simplelog::{CombinedLogger, ConfigBuilder, WriteLogger};

/// A log that has grown past this is set aside at the next start, in place of the one before it.
const MAX_LOG_BYTES: u64 = 1_000_000;

/// Sends the `log` crate's records, and every panic, to the end of the file at `path`.
pub fn start(path: &Path) -> io::Result<()> {
    let file = open(path)?;
    let config = || ConfigBuilder::new().set_time_format_rfc3339().clone();
    let own = config().add_filter_allow_str(env!("CARGO_CRATE_NAME")).build();
    // Graphics drivers warn of much that is harmless, so only the errors of other crates are kept.
    let others = config().add_filter_ignore_str(env!("CARGO_CRATE_NAME")).build();
    CombinedLogger::init(vec![
        WriteLogger::new(LevelFilter::Info, own, file.try_clone()?),
        WriteLogger::new(LevelFilter::Error, others, file),
    ])
    .map_err(io::Error::other)?;

    let previous_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        let thread = std::thread::current();
        let name = thread.name().unwrap_or("unnamed");
        log::error!("The thread \"{name}\" {panic}\n{}", Backtrace::force_capture());
        previous_hook(panic);
    }));
    log::info!("Passby {} has started on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    Ok(())
}

fn open(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    if path.metadata().is_ok_and(|metadata| metadata.len() > MAX_LOG_BYTES) {
        // If another window holds it, it is set aside at a later start.
        fs::rename(path, path.with_extension("old.log")).ok();
    }
    File::options().create(true).append(true).open(path)
}

#[cfg(test)]
mod tests {
    use std::task::Waker;
    use std::time::Duration;

    use super::*;
    use crate::ops::Job;

    #[test]
    fn a_workers_panic_is_logged_with_its_thread_and_an_overgrown_log_is_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("passby.log");
        fs::write(&path, "x".repeat(1_000_001)).unwrap();
        start(&path).unwrap();
        let job = Job::<()>::spawn("Juggling", Waker::noop(), |_| panic!("dropped one"));
        assert!(job.wait(Duration::from_secs(60)).unwrap().is_err());

        let log = fs::read_to_string(&path).unwrap();
        assert!(log.contains("\"Juggling\" panicked at") && log.contains("dropped one"), "{log}");
        assert!(!log.contains("xxx"));
        assert_eq!(folder.path().join("passby.old.log").metadata().unwrap().len(), 1_000_001);
    }
}
