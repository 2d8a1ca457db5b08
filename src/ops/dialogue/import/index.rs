//! Indices by name. Searching the dialogue for each of 50,000 rows would take quadratic time.

use std::collections::HashMap;

use crate::dialogue::{Dialogue, Wave};
use crate::entity::{Collection, Id, Named};

/// The ids of a collection's entities, by their exact names.
pub(super) struct NameIndex<T>(HashMap<String, Id<T>>);

impl<T: Named> NameIndex<T> {
    pub fn new(collection: &Collection<T>) -> Self {
        Self(collection.iter().map(|(id, entity)| (entity.name().to_owned(), id)).collect())
    }

    pub fn get(&self, name: &str) -> Option<Id<T>> {
        self.0.get(name).copied()
    }

    pub fn insert(&mut self, name: &str, id: Id<T>) {
        self.0.insert(name.to_owned(), id);
    }
}

/// Where each line is, by its id in upper or lower case.
pub(super) struct LineIndex(HashMap<String, IndexedLine>);

pub(super) struct IndexedLine {
    /// The id as the project spells it.
    pub id: String,
    pub wave: Id<Wave>,
}

impl LineIndex {
    pub fn new(dialogue: &Dialogue) -> Self {
        let mut index = Self(HashMap::new());
        for script_line in dialogue.lines() {
            index.insert(&script_line.line.id, script_line.at.wave);
        }
        index
    }

    pub fn get(&self, id: &str) -> Option<&IndexedLine> {
        self.0.get(&id.to_lowercase())
    }

    pub fn insert(&mut self, id: &str, wave: Id<Wave>) {
        self.0.insert(id.to_lowercase(), IndexedLine { id: id.to_owned(), wave });
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|line| line.id.as_str())
    }
}
