//! Links between files: absolute in memory, relative with forward slashes on disk.

use std::path::{Path, PathBuf};

use path_clean::PathClean;
use unicode_normalization::UnicodeNormalization;

use crate::entity::same_name;

/// Returns `path` from the root, with any symbolic links among its folders followed.
/// The file itself need not exist.
pub fn absolute(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real_folder = path.parent().and_then(|folder| dunce::canonicalize(folder).ok());
    match (real_folder, path.file_name()) {
        (Some(folder), Some(name)) => folder.join(name),
        _ => path.clean(),
    }
}

/// Returns the path that `link` leads to when it is written in a file in `folder`.
/// Either kind of slash separates its parts.
pub fn resolve(folder: &Path, link: &str) -> PathBuf {
    let link = link.replace('\\', "/");
    let starts_with_drive = link.as_bytes().get(1..3) == Some(b":/");
    if starts_with_drive { link.into() } else { folder.join(link).clean() }
}

/// Returns the link to `path` to write in a file in `folder`.
/// A path on another drive stays absolute.
pub fn relative(folder: &Path, path: &Path) -> String {
    let has_same_root = path.components().next() == folder.components().next();
    let link = if has_same_root { pathdiff::diff_paths(path, folder) } else { None };
    link.as_deref().unwrap_or(path).to_string_lossy().replace('\\', "/")
}

/// Does as [`absolute`] does, and also follows `path` itself if it is a symbolic link, even one to
/// a file that is not there yet.
pub fn real_path(path: &Path) -> PathBuf {
    dunce::canonicalize(path).unwrap_or_else(|_| match path.read_link() {
        Ok(target) => absolute(&absolute(path).with_file_name(target)),
        Err(_) => absolute(path),
    })
}

/// Returns the folder that links in the file at `path` start from.
pub fn folder_of(path: &Path) -> PathBuf {
    let mut folder = real_path(path);
    folder.pop();
    folder
}

/// Returns whether two paths lead to one file, which need not exist yet.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    real_path(a) == real_path(b)
}

/// Returns whether two paths differ at most in how Unicode spells them. The disk is not looked at.
pub fn is_same_path(a: &Path, b: &Path) -> bool {
    a == b || same_name(&a.to_string_lossy(), &b.to_string_lossy())
}

/// Returns whether [`relative`] gives `link` for `path` from some folder. Spaces around a name do not
/// count, as a table's cells lose them.
pub fn could_lead_to(link: &str, path: &Path) -> bool {
    let path = path.to_string_lossy();
    let mut parts = path.rsplit(['/', '\\']);
    let mut names = link.rsplit(['/', '\\']).take_while(|name| *name != "..");
    names.all(|name| parts.next().is_some_and(|part| same_name(part.trim(), name.trim())))
}

/// Returns `path` with each name composed or decomposed, as it is on the disk. A name that is not
/// there in either spelling stays as it is.
pub fn as_on_disk(path: PathBuf) -> PathBuf {
    if path.as_os_str().is_ascii() || path.exists() {
        return path;
    }
    let mut found = PathBuf::new();
    for part in &path {
        let name = part.to_string_lossy();
        let as_given = found.join(part);
        let composed = found.join(name.nfc().collect::<String>());
        let decomposed = found.join(name.nfd().collect::<String>());
        let existing = [&as_given, &composed, &decomposed].into_iter().find(|path| path.exists());
        found = existing.unwrap_or(&as_given).clone();
    }
    found
}

/// Returns whether `path` ends in one of `extensions`, in upper or lower case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    let Some(actual) = path.extension() else { return false };
    extensions.iter().any(|extension| actual.eq_ignore_ascii_case(extension))
}

/// Returns the last part of `path` as text to show, which is empty if there is none.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Returns [`file_name`] without its extension.
pub fn file_stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_resolved_without_its_dots() {
        for (link, expected) in [
            ("./vo/a.wav", "/game/audio/vo/a.wav"),
            (r"..\vo\a.wav", "/game/vo/a.wav"),
            ("../../../../a.wav", "/a.wav"),
            (r"D:\vo\a.wav", "D:/vo/a.wav"),
        ] {
            assert_eq!(resolve(Path::new("/game/audio"), link), Path::new(expected));
        }
    }

    #[test]
    fn a_link_could_lead_to_any_path_that_ends_as_it_does() {
        let path = Path::new("/game/vo/a.wav");
        for link in ["a.wav", "vo/a.wav", r"..\..\vo\a.wav", "/game/vo/a.wav"] {
            assert!(could_lead_to(link, path), "{link}");
        }
        for link in ["b.wav", "o/a.wav", "../new/a.wav", "/vo/a.wav", "./a.wav"] {
            assert!(!could_lead_to(link, path), "{link}");
        }
    }

    #[test]
    fn a_link_is_relative_unless_it_has_another_root() {
        let folder = Path::new("/game/audio");
        assert_eq!(relative(folder, Path::new("/game/vo/a.wav")), "../vo/a.wav");
        assert_eq!(relative(folder, Path::new("D:/vo/a.wav")), "D:/vo/a.wav");
    }
}
