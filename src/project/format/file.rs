//! Reading and writing a project file.

use std::io::Read;
use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;

use super::{mapping, syntax_error, v1, v2};
use crate::files::{self, Content, FileError};
use crate::project::model::Project;

/// The extension of a project file, without its dot.
pub const EXTENSION: &str = "passby";

/// What the user is told when a save replaces a file of an older format.
pub const UPGRADE_NOTE: &str =
    "The project is now saved in format 2. Colleagues need this Passby or a later one to open it.";

const NEWEST_VERSION: u64 = 2;
const MAX_MEGABYTES: u64 = 1000;

/// Reads and checks a project file.
pub fn read(path: &Path) -> Result<Project, FileError> {
    parse(&read_text(path)?, path)
}

/// Reads the text of a project file, which must be UTF-8.
pub fn read_text(path: &Path) -> Result<String, FileError> {
    Content::check(path, "a Passby project", &[Content::Project])?;
    String::from_utf8(files::read(path, MAX_MEGABYTES)?).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.split(|&byte| byte == b'\n').count();
        let cause = "this is not UTF-8 text, so the file is damaged or is not a Passby project";
        FileError::new(path, cause).at_line(line)
    })
}

/// Reads a project from its text. `path` names the file in errors, and anchors its links.
pub fn parse(text: &str, path: &Path) -> Result<Project, FileError> {
    let text = text.trim_start_matches('\u{feff}');
    if let Some(index) = text
        .lines()
        .position(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>> ORIGINAL"))
    {
        let cause = "a merge conflict starts here; resolve it and open the project again";
        return Err(FileError::new(path, cause).at_line(index + 1));
    }
    let file: v2::File = match version(text) {
        Some(1) => deserialize::<v1::File>(text, path)?.into(),
        Some(2) => deserialize(text, path)?,
        Some(version) if version > NEWEST_VERSION => {
            let cause = format!(
                "a newer Passby saved this project in format {version}, and this one reads up to \
                 format {NEWEST_VERSION}; update Passby to open it"
            );
            return Err(FileError::new(path, cause));
        }
        _ => {
            return Err(FileError::new(
                path,
                "not a Passby project, as it states no format version",
            ));
        }
    };
    mapping::load_project(file, &files::folder_of(path)).map_err(|invalid| invalid.in_file(path))
}

/// Tells whether a project's text is in an older format than the one that a save writes.
pub(crate) fn is_outdated(text: &str) -> bool {
    version(text).is_some_and(|version| version < NEWEST_VERSION)
}

fn deserialize<Schema: DeserializeOwned>(text: &str, path: &Path) -> Result<Schema, FileError> {
    options().from_str(text).map_err(|error| {
        let start = error.span.start;
        let cause = syntax_error::describe(&error.code);
        FileError::new(path, cause).at(format!("line {}, column {}", start.line, start.col))
    })
}

/// Saves a project and returns the text that was written.
pub fn write(project: &Project, path: &Path) -> Result<String, FileError> {
    let text = text_for(project, path)?;
    files::write_bytes(path, text.as_bytes())?;
    Ok(text)
}

/// Does as [`to_text`] does, with the line ends of the file at `path`, which version control may have chosen.
pub(crate) fn text_for(project: &Project, path: &Path) -> Result<String, FileError> {
    to_text(project, path, has_windows_line_ends(path))
}

/// Returns the text that the project would have at `path`, to which its links are relative.
pub fn to_text(
    project: &Project,
    path: &Path,
    windows_line_ends: bool,
) -> Result<String, FileError> {
    let line_end = if windows_line_ends { "\r\n" } else { "\n" };
    let layout = PrettyConfig::new().indentor("  ").new_line(line_end);
    let folder = files::folder_of(path);
    let file = mapping::store_project(project, &folder);
    let text =
        options().to_string_pretty(&file, layout).map_err(|error| FileError::new(path, error))?;
    Ok(text + line_end)
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Finds the format version without parsing, because a newer file need not fit any schema here.
fn version(text: &str) -> Option<u64> {
    let mut lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let after =
        lines.find_map(|line| line.split_once("format")?.1.trim_start().strip_prefix(':'))?;
    after.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn has_windows_line_ends(path: &Path) -> bool {
    let mut start = [0; 256];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read(&mut start)).is_ok()
        && start.contains(&b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_version_is_found_in_any_layout_but_not_in_a_comment() {
        assert_eq!(version("(format:12,unknown:[])"), Some(12));
        assert_eq!(version("// format: 7\n(\n  format : 1,"), Some(1));
        assert_eq!(version("(formats: 1)"), None);
    }

    #[test]
    fn an_invalid_value_is_placed_from_the_outside_in() {
        let path = Path::new("p.passby");
        let text = to_text(&Project::default(), path, false).unwrap();
        let error = parse(&text.replace("gain: 0.0", "gain: 49.0"), path).unwrap_err();
        assert_eq!(
            error.to_string(),
            "p.passby, shot \"Fly-by\", emitter \"Emitter\": gain must be from -96 to 48 dB, not 49"
        );
    }
}
