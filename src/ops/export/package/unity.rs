//! The layout of the Unity package.

use std::collections::BTreeSet;
use std::path::Path;

use super::layout::{Cargo, Layout, files_of};
use super::manifest;
use super::writing::{Content, PackageFile};
use crate::exchange::unity_package::meta::{self, Guid, Importer};
use crate::exchange::unity_package::{
    self, CODE, DATA_FOLDER, DataFile, SETTINGS_FOLDER, TAKES_FOLDER,
};
use crate::ops::Error;

/// The files that every engine's data folder gets, beside those of its layout.
const NOTES: [&str; 2] = ["not-exported.md", manifest::FILE_NAME];

pub struct Unity;

impl Layout for Unity {
    fn data_folder(&self) -> &'static str {
        DATA_FOLDER
    }

    fn takes_folder(&self) -> &'static str {
        TAKES_FOLDER
    }

    fn missing_from(&self, game: &Path) -> Option<&'static str> {
        (!game.join(SETTINGS_FOLDER).is_dir()).then_some("ProjectSettings folder")
    }

    fn code(&self) -> Vec<PackageFile> {
        let is_meta = |file: &PackageFile| file.path.ends_with(meta::SUFFIX);
        let (metas, code): (Vec<_>, Vec<_>) = files_of(&CODE).into_iter().partition(is_meta);
        let metas = metas.into_iter().filter_map(|PackageFile { path, content }| {
            let Content::Bytes(bytes) = content else { return None };
            let text = String::from_utf8_lossy(&bytes).into_owned();
            let is_script = path.ends_with(&format!(".cs{}", meta::SUFFIX));
            Some(PackageFile { path, content: sidecar(text, is_script) })
        });
        metas.chain(code).collect()
    }

    /// Each `.meta` file comes before what it describes, or an open editor might make up its own.
    fn data(&self, cargo: &Cargo, _: &mut Vec<String>) -> Result<Vec<PackageFile>, Error> {
        let first_scene = cargo.first_scene_name();
        let assets = unity_package::data_files(cargo.assets, &cargo.dialogue.data, first_scene);
        let takes = cargo.dialogue.takes.iter().map(|take| take.path.as_str());

        let made = assets.iter().filter(|file| file.bytes.is_some());
        let folders = folders_of(made.map(|file| file.path.as_str()).chain(takes.clone()));
        let mut files = Vec::new();
        files.extend(folders.into_iter().map(|path| meta_by_path(path, Importer::Folder)));
        files.extend(takes.map(|path| meta_by_path(path, Importer::Take)));
        files.extend(NOTES.map(|path| meta_by_path(path, Importer::Text)));
        for DataFile { path, bytes, guid, importer } in assets {
            if bytes.is_some() {
                let content = sidecar(importer.meta(guid), true);
                files.push(PackageFile { path: format!("{path}{}", meta::SUFFIX), content });
            }
            files.push(PackageFile::new(path, bytes));
        }
        Ok(files)
    }
}

/// Returns every folder that one of `paths` lies in, at any depth.
fn folders_of<'a>(paths: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    paths.flat_map(|path| path.match_indices('/').map(|(end, _)| &path[..end])).collect()
}

/// Returns the `.meta` file of something that nothing refers to by its GUID.
fn meta_by_path(path: &str, importer: Importer) -> PackageFile {
    let content = sidecar(importer.meta(Guid::of("path", path)), false);
    PackageFile { path: format!("{path}{}", meta::SUFFIX), content }
}

fn sidecar(text: String, is_referred_to: bool) -> Content {
    let id = meta::guid_in(&text).filter(|_| is_referred_to).map(str::to_owned);
    Content::Sidecar { text, id }
}
