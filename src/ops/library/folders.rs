//! Hears from the operating system when a linked file may have changed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    Config, DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer_opt,
};

use crate::files;

/// A sound editor writes a file in many steps. It is read again only after this much quiet.
const QUIET_TIME: Duration = Duration::from_millis(200);

/// Watches the folders of some files.
///
/// The files themselves are not watched, because most programs save by replacing them.
pub struct FolderWatch {
    /// It is `None` if the system has no more watchers to give.
    debouncer: Option<Debouncer<RecommendedWatcher>>,
    folders: HashSet<PathBuf>,
    /// The files that matter. The debouncer's thread reads them.
    files: Arc<Mutex<HashSet<PathBuf>>>,
}

impl FolderWatch {
    /// `on_change` is called, on another thread, when one of the files or its folder is touched.
    pub fn new(on_change: impl Fn() + Send + 'static) -> Self {
        let files = Arc::new(Mutex::new(HashSet::<PathBuf>::new()));
        let handler = {
            let files = files.clone();
            move |events: DebounceEventResult| {
                let files = files.lock().unwrap_or_else(PoisonError::into_inner);
                let matters = |path: &Path| files.iter().any(|file| file.starts_with(path));
                let has_changed = match events {
                    Ok(DebouncedEventBatch::Events(events)) => {
                        events.iter().any(|event| matters(&event.path))
                    }
                    // Anything else means that events may have been lost.
                    _ => true,
                };
                if has_changed {
                    on_change();
                }
            }
        };
        // Reading a file must not count as touching it.
        let changes_only = notify::Config::default().with_event_kinds(EventKindMask::CORE);
        let config = Config::default().with_timeout(QUIET_TIME).with_notify_config(changes_only);
        let debouncer = new_debouncer_opt(config, handler)
            .inspect_err(|error| log::warn!("Linked files cannot be watched: {error}"))
            .ok();
        Self { debouncer, folders: HashSet::new(), files }
    }

    /// Watches these files in place of the last ones. For a missing folder it watches the nearest
    /// one above, so call it again after each change.
    pub fn watch<'a>(&mut self, linked: impl Iterator<Item = &'a Path>) {
        let Some(debouncer) = &mut self.debouncer else { return };
        let linked: HashSet<_> =
            linked.flat_map(|file| [files::absolute(file), files::real_path(file)]).collect();
        let folders: HashSet<_> = linked
            .iter()
            .filter_map(|file| file.ancestors().skip(1).find(|folder| folder.is_dir()))
            .map(Path::to_owned)
            .collect();
        *self.files.lock().unwrap_or_else(PoisonError::into_inner) = linked;

        let watcher = debouncer.watcher();
        for folder in self.folders.difference(&folders) {
            // A folder that has been deleted is no longer watched anyway.
            watcher.unwatch(folder).ok();
        }
        // A folder that was deleted and made again needs a new watch, so each is renewed.
        for folder in &folders {
            if let Err(error) = watcher.watch(folder, RecursiveMode::NonRecursive) {
                log::warn!("{} cannot be watched: {error}", folder.display());
            }
        }
        self.folders = folders;
    }
}
