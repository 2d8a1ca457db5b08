//! What the window may use outside itself.

use std::path::PathBuf;

/// The machine that the window runs on, as far as it has to know.
#[derive(Clone)]
pub struct Host {
    /// Whether there is a desktop, with a sound device and file dialogs. A test does without.
    pub desktop: bool,
    /// The folder for the window's own files.
    pub folder: PathBuf,
}

impl Host {
    /// Returns the folder that holds copies of unsaved work.
    pub(crate) fn recovery_folder(&self) -> PathBuf {
        self.folder.join("recovery")
    }

    pub(crate) fn log_file(&self) -> PathBuf {
        self.folder.join("passby.log")
    }

    /// Returns the folder that holds the demo's recordings until the demo is saved.
    pub(crate) fn demo_audio_folder(&self) -> PathBuf {
        self.folder.join("demo-audio")
    }
}
