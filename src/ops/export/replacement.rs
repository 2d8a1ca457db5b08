//! Says when one export has written over another.

use std::path::Path;

use crate::files;
use crate::project::{Project, RememberedExport};

/// Warns of each remembered export whose files now hold something else.
pub fn replacement_warnings(export: &RememberedExport, project: &Project) -> Vec<String> {
    let is_lost =
        |old: &&RememberedExport| export.replaces(old) && !export.content.renews(&old.content);
    let warning =
        |old: &RememberedExport| format!("{} in {}", replaced(old, project), old.output.display());
    project.exports.iter().filter(is_lost).map(warning).collect()
}

/// Warns if a sheet has taken the file of a remembered export. Somebody will edit the sheet, and must
/// not lose that work to the next export for the game.
pub fn sheet_replacement_warning(sheet: &Path, project: &Project) -> Option<String> {
    let old = project.exports.iter().find(|old| files::is_same_file(&old.output, sheet))?;
    Some(format!(
        "{}, and exporting again will write over {}; give the sheet another name",
        replaced(old, project),
        sheet.display()
    ))
}

fn replaced(old: &RememberedExport, project: &Project) -> String {
    format!("this has replaced the export \"{}\"", old.describe(project))
}
