//! The state of an import, and the look-ups that create what a sheet is the first to name.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use super::audio_warnings::AudioWarnings;
use super::group::Group;
use super::index::{ContextFinder, LineIndex, NameIndex, VoiceIndex};
use crate::dialogue::{Addressee, Dialogue, GENDER, PLURALITY, Tags, Voice, Wave};
use crate::entity::{Id, folded};
use crate::exchange::script_sheet::{Entry, Field, Listeners, ScriptReader};
use crate::files::FileError;
use crate::ops::dialogue::Proposal;

/// Builds a [`Proposal`] from a sheet, row by row.
pub(super) struct Importer<'a> {
    pub reader: &'a ScriptReader<'a>,
    pub proposal: Proposal,
    pub voices: VoiceIndex,
    pub waves: NameIndex<Wave>,
    pub lines: LineIndex,
    pub contexts: ContextFinder,
    /// The ids of the lines that the sheet has.
    pub ids_in_sheet: HashSet<String>,
    /// For each group, its rows in the first language that had any, which translations are
    /// matched to.
    pub identified_rows: HashMap<Group, Vec<IdentifiedRow>>,
    /// The lines that have been revised, by id, as they were before the import.
    pub originals: HashMap<String, OriginalLine>,
    /// For each new line whose row had no id, the id of the line that it goes in front of.
    pub insert_before: HashMap<String, String>,
    pub scene_rows: Vec<SceneRow<'a>>,
    /// True once a line has moved to another wave or context.
    pub has_moved_lines: bool,
    pub audio_warnings: AudioWarnings,
}

/// A row that had no id, and the line that it was found to stand for.
pub(super) struct IdentifiedRow {
    /// The row's [order](crate::files::Row::order) among those of all tabs.
    pub row_order: u64,
    pub line_id: String,
}

/// A row, as far as it bears on the order of a scene.
pub(super) struct SceneRow<'a> {
    /// It is empty if the row names no scene.
    pub scene_name: &'a str,
    pub line_id: String,
    pub language: &'a str,
}

/// The parts of a line that its rows in every language repeat.
#[derive(Clone)]
pub(super) struct OriginalLine {
    pub wave_name: String,
    pub speaker: Id<Voice>,
    pub addressee: Addressee,
    pub direction: String,
}

impl<'a> Importer<'a> {
    pub fn new(dialogue: &Dialogue, reader: &'a ScriptReader<'a>) -> Self {
        Self {
            reader,
            proposal: Proposal::new(dialogue),
            voices: VoiceIndex::new(&dialogue.voices),
            waves: NameIndex::new(&dialogue.waves),
            lines: LineIndex::new(dialogue),
            contexts: ContextFinder::default(),
            ids_in_sheet: HashSet::new(),
            identified_rows: HashMap::new(),
            originals: HashMap::new(),
            insert_before: HashMap::new(),
            scene_rows: Vec::new(),
            has_moved_lines: false,
            audio_warnings: AudioWarnings::default(),
        }
    }

    /// Makes room for a sheet of this many lines. A table that grows hashes every id in it again.
    pub fn make_room_for(&mut self, line_count: usize) {
        self.ids_in_sheet.reserve(line_count);
        self.lines.make_room_for(line_count);
    }

    /// Returns the voice of the row's line, were it new. It is an error if the row names none.
    pub fn speaker_of_new_line(&mut self, entry: &Entry) -> Result<Id<Voice>, FileError> {
        let name = entry.speaker_of_new_line();
        if name.is_empty() {
            let cause = "a new line needs a speaker; name one, choose a default speaker, fill \
                         blank cells down, or take the speaker from \"Name: text\"";
            return Err(self.reader.error(entry.row, Field::Speaker, cause));
        }
        Ok(self.find_or_add_voice(name))
    }

    /// Returns the project's spelling of a tag, which is defined if it is new. If it cannot be,
    /// `locate` makes the error, from the reason.
    pub fn find_or_add_tag(
        &mut self,
        name: &str,
        locate: impl FnOnce(&dyn Display) -> FileError,
    ) -> Result<String, FileError> {
        let defined = self.proposal.dialogue.tags.iter().map(String::as_str);
        let known = defined.chain([GENDER, PLURALITY]).find(|tag| folded(tag) == folded(name));
        if let Some(known) = known {
            return Ok(known.to_owned());
        }
        self.proposal.dialogue.add_or_rename_tag(None, name).map_err(|error| locate(&error))?;
        self.proposal.note_change(name, "new tag", "", "");
        Ok(name.to_owned())
    }

    /// Returns the wave with this name, which is added if it is new.
    pub fn find_or_add_wave(&mut self, name: &str) -> Id<Wave> {
        if let Some(id) = self.waves.get(name) {
            return id;
        }
        let id =
            self.proposal.dialogue.waves.add(Wave { name: name.to_owned(), ..Wave::default() });
        self.waves.insert(name, id);
        id
    }

    /// Returns whom the row addresses, or `None` if its cell is empty. New voices and tags are added.
    pub fn addressee(&mut self, entry: &Entry) -> Result<Option<Addressee>, FileError> {
        let Some(listeners) = &entry.listeners else { return Ok(None) };
        let addressee = match listeners {
            Listeners::Anyone => Addressee::Anyone,
            Listeners::Voices { names, whole_group_only } => {
                let voices = names.iter().flat_map(|name| self.find_or_add_listeners(name));
                Addressee::voices(voices.collect(), *whole_group_only)
            }
            Listeners::Tags(written) => {
                let reader = self.reader;
                let mut tags = Tags::new();
                for (name, value) in written {
                    let name = self.find_or_add_tag(name, |cause| {
                        reader.error(entry.row, Field::Listeners, cause)
                    })?;
                    tags.insert(name, value.clone());
                }
                Addressee::tags(tags)
            }
        };
        Ok(Some(addressee))
    }
}
