//! What an import has to say about the recordings that a sheet lists.

use crate::units::counted;

/// The listed recordings that the user is to be warned of, each as "a.wav in row 3".
#[derive(Default)]
pub(super) struct AudioWarnings {
    /// These were linked, but do not exist.
    pub missing: Vec<String>,
    /// These were not linked, because they are missing or no sound, and the line's take is in order.
    pub refused: Vec<String>,
    /// These lie where an unchanged cell leads from the sheet's new folder, and were not linked.
    pub copies: Vec<String>,
}

impl AudioWarnings {
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let kinds = [
            (&self.missing, "cannot be found"),
            (&self.refused, "cannot be found or read, and will not replace a take that plays"),
            (&self.copies, "will not replace a take of the same name unless you link the folder"),
        ];
        kinds.into_iter().filter_map(|(files, what)| {
            let count = counted(files.len(), "listed recording");
            Some(format!("{count} {what}, first {}", files.first()?))
        })
    }
}
