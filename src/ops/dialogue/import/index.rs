//! Indices by name. Searching the dialogue for each of 50,000 rows would take quadratic time.

use std::borrow::Cow;
use std::collections::HashMap;

use super::group::{Group, Scope};
use crate::dialogue::{Addressee, Dialogue, LineAt, Voice, Wave, without_extensions};
use crate::entity::{Collection, Id, Named, folded, normalised};

/// A wave with fewer contexts than this is searched sooner than it is indexed.
const MIN_INDEXED_CONTEXTS: usize = 32;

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
        self.0.get(name).or_else(|| self.0.get(&respelled(name)?)).copied()
    }

    pub fn insert(&mut self, name: &str, id: Id<T>) {
        self.0.insert(name.to_owned(), id);
        if let Some(spelling) = respelled(name) {
            self.0.entry(spelling).or_insert(id);
        }
    }
}

/// Returns a name in its normal Unicode spelling, unless that is how it is spelled already.
fn respelled(name: &str) -> Option<String> {
    let spelling = normalised(name);
    (spelling != name).then(|| spelling.into_owned())
}

/// Returns an id as [`folded`] does, without a copy if it is in lower-case ASCII, as most are.
pub(super) fn folded_id(id: &str) -> Cow<'_, str> {
    let is_folded = id.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase());
    if is_folded { id.into() } else { folded(id).into() }
}

/// The voices by their names, as they are spelled and in any case.
pub(super) struct VoiceIndex {
    exact: NameIndex<Voice>,
    in_any_case: HashMap<String, Id<Voice>>,
}

impl VoiceIndex {
    pub fn new(voices: &Collection<Voice>) -> Self {
        let mut in_any_case = HashMap::new();
        for (id, voice) in voices.iter() {
            in_any_case.entry(folded(&voice.name)).or_insert(id);
        }
        Self { exact: NameIndex::new(voices), in_any_case }
    }

    /// Finds a voice, so that a screenplay's GUARD (V.O.) is the project's Guard. A voice that has
    /// the whole name comes first, which leaves its lines where they are.
    pub fn find(&self, name: &str) -> Option<Id<Voice>> {
        self.named(name).or_else(|| self.named(&without_extensions(name)))
    }

    /// Returns the other voice that one named like "TOM (V.O.)" is probably a part of.
    pub fn plain_namesake(&self, name: &str) -> Option<Id<Voice>> {
        let plain_name = without_extensions(name);
        if plain_name == name { None } else { self.named(&plain_name) }
    }

    pub fn insert(&mut self, name: &str, id: Id<Voice>) {
        self.exact.insert(name, id);
        self.in_any_case.insert(folded(name), id);
    }

    fn named(&self, name: &str) -> Option<Id<Voice>> {
        self.exact.get(name).or_else(|| self.in_any_case.get(&folded(name)).copied())
    }
}

/// Where each line is, by its id in any case and Unicode spelling.
pub(super) struct LineIndex(HashMap<String, IndexedLine>);

/// What an import needs to know of a line in order to match a row to it.
pub(super) struct IndexedLine {
    /// The id as the project spells it.
    pub id: String,
    pub wave: Id<Wave>,
    /// The index that its context had when it was indexed. Moving other lines can change that.
    context: usize,
    /// True if another line's id is the same but for case or Unicode spelling.
    pub has_twin: bool,
}

impl IndexedLine {
    /// Finds a line of its wave by its exact id. It looks first in its own context, as a wave may
    /// have thousands.
    pub fn locate(&self, id: &str, dialogue: &Dialogue) -> Option<LineAt> {
        let wave = dialogue.waves.get(self.wave)?;
        let in_own_context = || {
            let lines = &wave.contexts.get(self.context)?.lines;
            Some((self.context, lines.iter().rposition(|line| line.id == id)?))
        };
        let (context, line) = in_own_context().or_else(|| wave.position_of(id))?;
        Some(LineAt { wave: self.wave, context, line })
    }
}

impl LineIndex {
    pub fn new(dialogue: &Dialogue) -> Self {
        let mut index = Self(HashMap::with_capacity(dialogue.waves.len()));
        for script_line in dialogue.lines() {
            let id = &script_line.line.id;
            let LineAt { wave, context, .. } = script_line.at;
            let line = IndexedLine { id: id.clone(), wave, context, has_twin: false };
            index.0.entry(folded(id)).and_modify(|first| first.has_twin = true).or_insert(line);
        }
        index
    }

    pub fn get(&self, id: &str) -> Option<&IndexedLine> {
        self.0.get(&*folded_id(id))
    }

    pub fn insert(&mut self, id: &str, wave: Id<Wave>, context: usize) {
        self.0
            .insert(folded(id), IndexedLine { id: id.to_owned(), wave, context, has_twin: false });
    }

    /// Makes room for this many lines in all.
    pub fn make_room_for(&mut self, count: usize) {
        self.0.reserve(count.saturating_sub(self.0.len()));
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|line| line.id.as_str())
    }
}

/// The contexts of the large waves that lines have been put into, by their speakers and listeners.
#[derive(Default)]
pub(super) struct ContextFinder(HashMap<Id<Wave>, IndexedContexts>);

#[derive(Default)]
struct IndexedContexts {
    positions: HashMap<Group, usize>,
    /// How many of the wave's contexts have been indexed, from its first.
    count: usize,
}

impl ContextFinder {
    /// Returns the index of the wave's first context with this speaker and these listeners.
    pub fn find(
        &mut self,
        id: Id<Wave>,
        wave: &Wave,
        speaker: Id<Voice>,
        addressee: &Addressee,
    ) -> Option<usize> {
        if wave.contexts.len() < MIN_INDEXED_CONTEXTS {
            return wave.contexts.iter().position(|context| {
                context.speaker == speaker && context.addressee.has_same_listeners(addressee)
            });
        }
        let indexed = self.0.entry(id).or_default();
        for (position, context) in wave.contexts.iter().enumerate().skip(indexed.count) {
            let group = Group::new(Scope::Project, context.speaker, &context.addressee);
            indexed.positions.entry(group).or_insert(position);
        }
        indexed.count = wave.contexts.len();
        indexed.positions.get(&Group::new(Scope::Project, speaker, addressee)).copied()
    }

    /// This must be called when a wave may have lost a context. New ones at its end need no call.
    pub fn forget(&mut self, wave: Id<Wave>) {
        self.0.remove(&wave);
    }
}
