//! The `.passby` file: RON, laid out so that one edit changes few lines.
//!
//! Each format version has a module of structs that never change once released. A new version
//! gets a new module and a migration from the one before; only the newest maps to the model.

mod v1;

use std::path::Path;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;

use super::Project;
use crate::files::{self, FileError};

pub const EXTENSION: &str = "passby";

const VERSION: u64 = 1;
const MAX_MEGABYTES: u64 = 1000;

pub fn read(path: &Path) -> Result<Project, FileError> {
    parse(&read_text(path)?, path)
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    String::from_utf8(files::read(path, MAX_MEGABYTES)?).map_err(|error| {
        let line = error.as_bytes()[..error.utf8_error().valid_up_to()]
            .split(|&byte| byte == b'\n')
            .count();
        let cause = "this is not UTF-8 text, so the file is damaged or is not a Passby project";
        FileError::new(path, cause).at(format!("line {line}"))
    })
}

/// `path` names the file in errors, and anchors its links.
pub fn parse(text: &str, path: &Path) -> Result<Project, FileError> {
    let text = text.trim_start_matches('\u{feff}');
    if let Some(index) = text
        .lines()
        .position(|line| line.starts_with("<<<<<<<") || line.starts_with(">>>> ORIGINAL"))
    {
        let cause = "a merge conflict starts here; resolve it and open the project again";
        return Err(FileError::new(path, cause).at(format!("line {}", index + 1)));
    }
    let file: v1::File = match version(text) {
        Some(1) => options().from_str(text).map_err(|error| {
            let start = error.span.start;
            FileError::new(path, error.code)
                .at(format!("line {}, column {}", start.line, start.col))
        })?,
        Some(version) if version > VERSION => {
            let cause = format!(
                "a newer Passby saved this project in format {version}, and this one reads up to \
                 format {VERSION}; update Passby to open it"
            );
            return Err(FileError::new(path, cause));
        }
        _ => return Err(FileError::new(path, "not a Passby project: it has no format version")),
    };
    file.load(&files::folder_of(path)).map_err(|invalid| invalid.in_file(path))
}

/// Keeps the line ends of the file that it replaces, which version control may have chosen.
/// Returns what it wrote.
pub fn write(project: &Project, path: &Path) -> Result<String, FileError> {
    let text = to_text(project, path, has_windows_line_ends(path))?;
    files::write_bytes(path, text.as_bytes())?;
    Ok(text)
}

/// As it would stand at `path`.
pub fn to_text(
    project: &Project,
    path: &Path,
    windows_line_ends: bool,
) -> Result<String, FileError> {
    let line_end = if windows_line_ends { "\r\n" } else { "\n" };
    let layout = PrettyConfig::new().indentor("  ").new_line(line_end);
    let file = v1::File::store(project, &files::folder_of(path));
    Ok(options().to_string_pretty(&file, layout).map_err(|error| FileError::new(path, error))?
        + line_end)
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Found without parsing, because a newer file need not fit any struct that we know.
fn version(text: &str) -> Option<u64> {
    let mut lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let after =
        lines.find_map(|line| line.split_once("format")?.1.trim_start().strip_prefix(':'))?;
    after.trim_start().split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}

fn has_windows_line_ends(path: &Path) -> bool {
    use std::io::Read;
    let mut start = [0; 256];
    path.is_file()
        && std::fs::File::open(path).and_then(|mut file| file.read(&mut start)).is_ok()
        && start.contains(&b'\r')
}
