//! What the window remembers between runs. None of it goes into a project.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::exchange::wwise::waapi::DEFAULT_URL;
use crate::ui::shell::transport_bar::VOLUME;
use crate::units::Decibels;

const KEY: &str = "preferences";
const MAX_RECENT: usize = 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// Latest first.
    pub recent: Vec<PathBuf>,
    pub device: Option<String>,
    /// Decibels.
    pub volume: f64,
    pub light: bool,
    pub zoom: f32,
    pub in_dialogue: bool,
    pub wwise_url: String,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            recent: Vec::new(),
            device: None,
            volume: -3.0,
            light: false,
            zoom: 1.0,
            in_dialogue: false,
            wwise_url: DEFAULT_URL.to_owned(),
        }
    }
}

impl Preferences {
    pub fn load(storage: Option<&dyn eframe::Storage>) -> Self {
        storage.and_then(|storage| eframe::get_value(storage, KEY)).unwrap_or_default()
    }

    /// At once, so that a crash does not forget the project that was open.
    pub fn store(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, KEY, self);
        storage.flush();
    }

    pub fn remember(&mut self, project: &Path) {
        self.recent.retain(|path| path != project);
        self.recent.insert(0, project.to_owned());
        self.recent.truncate(MAX_RECENT);
    }

    pub fn volume(&self) -> Decibels {
        VOLUME.check(self.volume).unwrap_or_default()
    }

    pub fn theme(&self) -> egui::Theme {
        if self.light { egui::Theme::Light } else { egui::Theme::Dark }
    }
}
