//! A beat of dialogue, and the tree of contexts, lines and versions below it.
//!
//! The types stand together because they refer to each other: a version may share the recording
//! of a line in another wave.

use strum::{Display, EnumMessage, VariantArray};

use super::addressee::Addressee;
use super::cast::Voice;
use super::recording::{Status, Take};
use crate::entity::{Collection, Id, Named};

/// A beat of dialogue that the game asks for by name, with all the ways in which it can be said.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Wave {
    pub name: String,
    /// Notes for the performers of all its lines.
    pub direction: String,
    /// Whether it is flagged as mature content, which Unreal can filter out.
    pub mature: bool,
    pub contexts: Vec<Context>,
    /// Its name in Wwise and Unreal. It is empty until the first export, and then stays.
    pub export_name: String,
}

/// What one voice says in a wave, to some listeners.
#[derive(Clone, Debug, PartialEq)]
pub struct Context {
    pub speaker: Id<Voice>,
    pub addressee: Addressee,
    pub order: Order,
    /// The variations, of which one plays each time.
    pub lines: Vec<Line>,
}

/// The order in which a context's variations play. The comment on each variant is its tooltip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Order {
    /// One after the other, then from the top.
    #[default]
    #[strum(message = "In turn")]
    Turn,
    /// Each once in a seeded order, and never the same twice running.
    #[strum(message = "Shuffled")]
    Shuffle,
}

/// One thing to be said and recorded, in every language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Line {
    /// The id is unique in the project even when case is ignored, because files are named after it.
    pub id: String,
    /// Notes for the performer.
    pub direction: String,
    /// A cut line is kept, but is neither played nor exported.
    pub cut: bool,
    /// The name of its recordings, with no extension and perhaps with `{language}` in it. It is set
    /// at the first export.
    pub file_name: Option<String>,
    /// Each language with its version, sorted by language. No version is blank.
    pub(crate) versions: Vec<(String, Version)>,
}

/// A line in one language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Version {
    pub text: String,
    /// What is shown in place of the text, unless it is empty.
    pub subtitle: String,
    /// The text that the source language had when this translation was written.
    pub translated_from: String,
    pub status: Status,
    pub audio: Audio,
    pub takes: Vec<Take>,
    /// The index in `takes` of the one that plays.
    pub chosen: usize,
}

/// Where the sound of a version comes from.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Audio {
    /// It plays its own chosen take.
    #[default]
    Own,
    /// It plays what the line with this id plays in the same language.
    SameAs { wave: Id<Wave>, line: String },
    /// It is only ever shown as text.
    NotNeeded,
}

impl Wave {
    /// Finds a line by its id, and returns the index of its context and its index in that context.
    pub(crate) fn position_of(&self, line_id: &str) -> Option<(usize, usize)> {
        self.contexts.iter().enumerate().find_map(|(context_index, context)| {
            let line_index = context.lines.iter().rposition(|line| line.id == line_id)?;
            Some((context_index, line_index))
        })
    }

    /// Finds a line by its id.
    pub fn line(&self, line_id: &str) -> Option<&Line> {
        self.position_of(line_id).map(|(context, line)| &self.contexts[context].lines[line])
    }

    /// Returns whether it has lines, and all of them are cut.
    pub(crate) fn is_cut(&self) -> bool {
        !self.contexts.is_empty() && !self.contexts.iter().any(Context::is_live)
    }

    /// Returns a copy whose lines have new ids and no recordings.
    pub fn duplicate(&self, name: String) -> Self {
        let mut copy = Self { name, export_name: String::new(), ..self.clone() };
        for line in copy.contexts.iter_mut().flat_map(|context| &mut context.lines) {
            *line = line.duplicate();
        }
        copy
    }
}

impl Named for Wave {
    const KIND: &'static str = "wave";

    fn name(&self) -> &str {
        &self.name
    }
}

impl Context {
    /// Makes a context whose lines play in turn.
    pub fn new(speaker: Id<Voice>, addressee: Addressee, lines: Vec<Line>) -> Self {
        Self { speaker, addressee, order: Order::Turn, lines }
    }

    /// Returns whether it has a line that is not cut. If not, it does not reach the game, and so
    /// matches nothing.
    pub(crate) fn is_live(&self) -> bool {
        self.lines.iter().any(|line| !line.cut)
    }

    /// Returns whether both have the same speaker and listeners, so that only one could ever play.
    pub(crate) fn is_twin_of(&self, other: &Self) -> bool {
        self.speaker == other.speaker && self.addressee.has_same_listeners(&other.addressee)
    }

    /// Returns whether `voice` is the speaker, or one of the listeners that it names.
    pub(super) fn names(&self, voice: Id<Voice>) -> bool {
        self.speaker == voice || self.addressee.named_voices().contains(&voice)
    }

    /// Names the speaker and the listeners, as in "Guard to Hero + Scout".
    pub fn describe(&self, voices: &Collection<Voice>) -> String {
        format!("{} to {}", voices.name_of(self.speaker), self.addressee.describe(voices))
    }
}
