//! Finding a line by the name of its recording.

use std::collections::HashMap;

use crate::dialogue::{Dialogue, LineAt};
use crate::entity::normalised;

/// The lines by their file names in one language, however Unicode spells those. Case counts.
pub(super) struct NamedLines(HashMap<String, Vec<LineAt>>);

impl NamedLines {
    /// A line whose name is not frozen yet goes by the name that it would be given. A cut line gives
    /// way to any other of its name.
    pub fn new(dialogue: &Dialogue, language: &str) -> Self {
        let mut named = dialogue.clone();
        named.freeze_file_names();
        let mut lines: HashMap<String, Vec<LineAt>> = HashMap::new();
        let mut fallbacks = Vec::new();
        for entry in named.script() {
            let name = named.file_name(entry, language);
            if entry.line.cut {
                fallbacks.push((name, entry.at));
            } else {
                lines.entry(normalised(&name).into_owned()).or_default().push(entry.at);
            }
            fallbacks.extend(entry.line.former_file_name(language).map(|name| (name, entry.at)));
        }
        for (name, at) in fallbacks {
            lines.entry(normalised(&name).into_owned()).or_insert_with(|| vec![at]);
        }
        Self(lines)
    }

    /// Returns the lines whose recording is named `stem`. Only a merge or a sheet can leave several.
    pub fn get(&self, stem: &str) -> Option<&[LineAt]> {
        self.0.get(&*normalised(stem)).map(Vec::as_slice)
    }
}
