//! What each engine decides about its package.

use std::path::Path;

use include_dir::{Dir, DirEntry};

use super::writing::{Content, PackageFile};
use crate::exchange::Losses;
use crate::exchange::game_assets::GameAssets;
use crate::ops::Error;
use crate::project::Project;

/// All that is sent to a game, before it is put in an engine's form.
pub struct Cargo<'a> {
    pub project: &'a Project,
    pub assets: &'a GameAssets,
    pub dialogue: &'a PackedDialogue,
}

impl Cargo<'_> {
    pub fn first_scene_name(&self) -> Option<&str> {
        self.project.dialogue.scenes.values().next().map(|scene| scene.name.as_str())
    }
}

/// The dialogue of a package, before it is put in any engine's form.
pub struct PackedDialogue {
    /// The text that the runtime loads.
    pub data: String,
    pub takes: Vec<PackageFile>,
    pub line_count: usize,
    pub losses: Losses,
}

/// How one engine wants its package laid out.
pub trait Layout {
    /// The folder of the game that the data goes in.
    fn data_folder(&self) -> &'static str;

    /// The folder in the data folder that the takes go in.
    fn takes_folder(&self) -> &'static str {
        "dialogue"
    }

    /// Names what this engine's projects have in their top folder, if `game` lacks it.
    fn missing_from(&self, game: &Path) -> Option<&'static str>;

    /// Returns the files that never change with a setting. Their paths start at the game's folder.
    fn code(&self) -> Vec<PackageFile>;

    /// Returns all the data but the takes. The paths start at the data folder.
    fn data(&self, cargo: &Cargo, warnings: &mut Vec<String>) -> Result<Vec<PackageFile>, Error>;
}

/// Returns every file of a source tree, at any depth.
pub fn files_of(tree: &'static Dir) -> Vec<PackageFile> {
    let files = |entry: &'static DirEntry| match entry {
        DirEntry::Dir(folder) => files_of(folder),
        DirEntry::File(file) => vec![PackageFile {
            path: file.path().to_string_lossy().into_owned(),
            content: Content::Bytes(file.contents().into()),
        }],
    };
    tree.entries().iter().flat_map(files).collect()
}
