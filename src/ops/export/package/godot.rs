//! The layout of the Godot add-on.

use std::path::Path;

use super::layout::{Cargo, Layout, files_of};
use super::writing::PackageFile;
use crate::exchange::godot_package::{self, CODE, DATA_FOLDER, PROJECT_FILE};
use crate::ops::Error;

pub struct Godot;

impl Layout for Godot {
    fn data_folder(&self) -> &'static str {
        DATA_FOLDER
    }

    fn missing_from(&self, game: &Path) -> Option<&'static str> {
        (!game.join(PROJECT_FILE).is_file()).then_some(PROJECT_FILE)
    }

    fn code(&self) -> Vec<PackageFile> {
        files_of(&CODE)
    }

    fn data(&self, cargo: &Cargo, _: &mut Vec<String>) -> Result<Vec<PackageFile>, Error> {
        let first_scene = cargo.first_scene_name();
        let texts = godot_package::data_files(cargo.assets, &cargo.dialogue.data, first_scene);
        Ok(texts.into_iter().map(|(path, text)| PackageFile::new(path, text)).collect())
    }
}
