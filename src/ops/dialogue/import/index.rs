//! Indices by name. Searching the dialogue for each of 50,000 rows would take quadratic time.

use std::collections::HashMap;

use crate::dialogue::{Dialogue, Wave};
use crate::entity::{Collection, Id, Named, folded, normalised};

/// The ids of a collection's entities, by their names in any Unicode spelling. Case counts.
pub(super) struct NameIndex<T>(HashMap<String, Id<T>>);

impl<T: Named> NameIndex<T> {
    pub fn new(collection: &Collection<T>) -> Self {
        let mut index = Self(HashMap::new());
        for (id, entity) in collection.iter() {
            index.insert(entity.name(), id);
        }
        index
    }

    /// Of two entities whose names differ only in their spelling, each is found by its own.
    pub fn get(&self, name: &str) -> Option<Id<T>> {
        self.0.get(name).or_else(|| self.0.get(&*normalised(name))).copied()
    }

    pub fn insert(&mut self, name: &str, id: Id<T>) {
        self.0.insert(name.to_owned(), id);
        self.0.entry(normalised(name).into_owned()).or_insert(id);
    }
}

/// Where each line is, by its id in any case and Unicode spelling.
pub(super) struct LineIndex(HashMap<String, IndexedLine>);

/// What an import needs to know of a line in order to match a row to it.
pub(super) struct IndexedLine {
    /// The id as the project spells it.
    pub id: String,
    pub wave: Id<Wave>,
    /// True if another line's id is the same but for case or Unicode spelling.
    pub has_twin: bool,
}

impl LineIndex {
    pub fn new(dialogue: &Dialogue) -> Self {
        let mut index = Self(HashMap::new());
        for script_line in dialogue.lines() {
            let id = &script_line.line.id;
            let line = IndexedLine { id: id.clone(), wave: script_line.at.wave, has_twin: false };
            index.0.entry(folded(id)).and_modify(|first| first.has_twin = true).or_insert(line);
        }
        index
    }

    pub fn get(&self, id: &str) -> Option<&IndexedLine> {
        self.0.get(&folded(id))
    }

    pub fn insert(&mut self, id: &str, wave: Id<Wave>) {
        self.0.insert(folded(id), IndexedLine { id: id.to_owned(), wave, has_twin: false });
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|line| line.id.as_str())
    }
}
