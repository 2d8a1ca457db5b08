//! Finding the sounds in a delivered folder and its subfolders.

use std::collections::{HashSet, VecDeque};
use std::fs::DirEntry;
use std::io;
use std::path::{Path, PathBuf};

use crate::audio::EXTENSIONS;
use crate::dialogue::{Dialogue, FolderLanguage, FolderLanguages};
use crate::files::{self, FileError};

/// What a search of a delivered folder has found, and what it has passed over.
#[derive(Default)]
pub(super) struct Found {
    /// The sounds, sorted by their paths.
    pub sounds: Vec<PathBuf>,
    /// The subfolders that were left out because they are named after another language.
    pub other_languages: Vec<PathBuf>,
    /// The subfolders that were searched although their names also read as another language.
    pub namesakes: Vec<PathBuf>,
    /// The subfolders and symbolic links that could not be read.
    pub unreadable: Vec<FileError>,
    /// Whether the delivered folder itself is named after another language. It is searched anyway.
    pub is_misnamed: bool,
}

/// Lists the sounds in `folder` that may be in `language`. Hidden files and folders are left out.
///
/// Symbolic links are followed, and no folder is searched twice. It fails only if `folder` itself
/// cannot be read.
pub(super) fn search(
    folder: &Path,
    language: &str,
    dialogue: &Dialogue,
) -> Result<Found, FileError> {
    if !folder.is_dir() {
        return Err(FileError::new(folder, "there is no such folder"));
    }
    let root = files::real_path(folder);
    let mut search = Search {
        languages: FolderLanguages::new(dialogue, language),
        // A link to a folder above the delivery is a loop too, and would bring in all around it.
        visited: root.ancestors().map(Path::to_owned).collect(),
        left_out: HashSet::new(),
        waiting: VecDeque::new(),
        found: Found::default(),
    };
    search.read(folder).map_err(|error| FileError::io(folder, &error))?;
    while let Some(subfolder) = search.waiting.pop_front() {
        search.visit(subfolder);
    }
    let mut found = search.found;
    found.is_misnamed = search.languages.of(&files::file_name(folder)) == FolderLanguage::Other;
    found.sounds.sort();
    found.other_languages.sort();
    Ok(found)
}

struct Search<'a> {
    languages: FolderLanguages<'a>,
    /// The real paths of the folders that are not to be searched again.
    visited: HashSet<PathBuf>,
    /// The real paths of other languages' folders, which no link may lead into.
    left_out: HashSet<PathBuf>,
    /// Links wait behind real folders, so that a file which both lead to gets its real path.
    waiting: VecDeque<PathBuf>,
    found: Found,
}

impl Search<'_> {
    fn visit(&mut self, folder: PathBuf) {
        let real = files::real_path(&folder);
        if self.visited.contains(&real) {
            return;
        }
        let language = self.languages.of(&files::file_name(&folder));
        if language == FolderLanguage::Other
            || self.languages.of(&files::file_name(&real)) == FolderLanguage::Other
            || real.ancestors().any(|above| self.left_out.contains(above))
        {
            self.left_out.insert(real);
            self.found.other_languages.push(folder);
            return;
        }
        self.visited.insert(real);
        if let Err(error) = self.read(&folder) {
            self.found.unreadable.push(FileError::io(&folder, &error));
        } else if language == FolderLanguage::Namesake {
            self.found.namesakes.push(folder);
        }
    }

    fn read(&mut self, folder: &Path) -> io::Result<()> {
        let mut entries: Vec<DirEntry> = folder.read_dir()?.collect::<Result<_, _>>()?;
        entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        entries.sort_by_cached_key(DirEntry::file_name);
        for entry in entries {
            if let Err(error) = self.add(&entry) {
                self.found.unreadable.push(FileError::io(&entry.path(), &error));
            }
        }
        Ok(())
    }

    fn add(&mut self, entry: &DirEntry) -> io::Result<()> {
        let path = entry.path();
        let own_type = entry.file_type()?;
        let is_link = own_type.is_symlink();
        let file_type = if is_link { path.metadata()?.file_type() } else { own_type };
        if file_type.is_dir() && is_link {
            self.waiting.push_back(path);
        } else if file_type.is_dir() {
            self.waiting.push_front(path);
        } else if file_type.is_file() && files::has_extension(&path, EXTENSIONS) {
            self.found.sounds.push(path);
        }
        Ok(())
    }
}
