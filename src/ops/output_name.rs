//! Holds an output's name to what is written under it.

use std::path::Path;

use super::Outcome;
use crate::files::{self, FileError};

/// No program opens anything else under one of these names, so such a file would be of no use.
const BINARY_FORMATS: &[&str] = &[
    "xlsx", "xlsm", "xlsb", "xls", "ods", "numbers", "docx", "pdf", "zip", "uasset", "bnk", "bank",
    "wav", "aif", "aiff", "aifc", "flac", "ogg", "oga", "opus", "mp3", "m4a", "aac", "wem",
];
/// A script may have its reasons to use one of these names for something else.
const TEXT_FORMATS: &[&str] =
    &["csv", "tsv", "json", "xml", "wwu", "srt", "py", "js", "tres", "curves", "passby"];

/// Refuses, or warns of, a name whose extension says that the file is in another format.
///
/// `extensions` are those of the format that is written, the usual one first. Unknown ones pass.
pub fn check_extension(
    path: &Path,
    extensions: &[&str],
    outcome: &mut Outcome,
) -> Result<(), FileError> {
    if files::has_extension(path, extensions) {
        return Ok(());
    }
    let named = path.extension().unwrap_or_default().to_string_lossy();
    let advice = format!("end its name in .{}", extensions.join(" or ."));
    if files::has_extension(path, BINARY_FORMATS) {
        let format = extensions[0].to_uppercase();
        return Err(FileError::new(
            path,
            format!("this is a {format} file, and not .{named}; {advice}"),
        ));
    }
    if files::has_extension(path, TEXT_FORMATS) {
        outcome
            .warnings
            .push(format!("{} is not really a .{named} file; {advice}", path.display()));
    }
    Ok(())
}

/// Refuses outputs of which two would be one file, on any system.
pub fn require_distinct<'a>(outputs: impl IntoIterator<Item = &'a Path>) -> Result<(), FileError> {
    let mut seen = std::collections::HashSet::new();
    for path in outputs {
        if !seen.insert(files::real_path(path).to_string_lossy().to_lowercase()) {
            let cause = "two of the files that go together would have this name; choose another";
            return Err(FileError::new(path, cause));
        }
    }
    Ok(())
}

/// Whether the user means `path` as a folder: it is one, ends in a slash, or has no extension.
pub fn names_folder(path: &Path) -> bool {
    !files::is_stream(path)
        && (path.is_dir() || files::ends_in_slash(path) || path.extension().is_none())
}
