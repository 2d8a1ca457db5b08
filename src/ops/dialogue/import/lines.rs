//! Applying one row: creating its line, or revising and perhaps moving it.

use super::importer::{Importer, OriginalLine, SceneRow};
use crate::dialogue::{Addressee, Context, Line, LineAt, Voice, Wave};
use crate::entity::{Id, same_name};
use crate::exchange::script_sheet::{Entry, Field, Listeners};
use crate::files::FileError;

/// The wave and the context that a line is to be in.
struct Destination {
    wave: Id<Wave>,
    speaker: Id<Voice>,
    addressee: Addressee,
}

/// Returns whether a cell is `name` as it comes back from a table, which trims its cells.
fn repeats(cell: &str, name: &str) -> bool {
    same_name(cell, name.trim())
}

impl<'a> Importer<'a> {
    /// Applies an entry that has been given its id.
    pub(super) fn apply(&mut self, entry: &Entry<'a>) -> Result<(), FileError> {
        self.ids_in_sheet.insert(entry.id.clone());
        self.scene_rows.push(SceneRow {
            scene_name: entry.scene,
            line_id: entry.id.clone(),
            language: entry.main_text().language,
        });
        match self.locate(&entry.id) {
            Some(at) => self.revise(at, entry),
            None => self.create(entry),
        }
    }

    pub(super) fn locate(&self, id: &str) -> Option<LineAt> {
        self.lines.get(id)?.locate(id, &self.proposal.dialogue)
    }

    fn create(&mut self, entry: &Entry) -> Result<(), FileError> {
        let Some(text) = entry.given_texts().next() else {
            return Err(self.reader.of(entry.row).missing_text(entry.row));
        };
        let speaker = self.speaker_of_new_line(entry)?;
        let addressee = self.addressee(entry)?.unwrap_or(Addressee::Anyone);
        let line = self.new_line(entry);
        self.proposal.note_change(&entry.id, "new line", "", text.words);
        let wave = if entry.wave.is_empty() {
            self.add_wave_named_after_line(entry)
        } else {
            self.find_or_add_wave(entry.wave)
        };
        self.insert_line(line, Destination { wave, speaker, addressee });
        Ok(())
    }

    /// Revises the line at `at`.
    ///
    /// A line has a row for each language. So each row is compared with the line as it was before
    /// the import, and one that repeats an old value leaves another row's change alone.
    fn revise(&mut self, at: LineAt, entry: &Entry) -> Result<(), FileError> {
        let Some(known) = self.proposal.dialogue.line(at) else { return Ok(()) };
        let current = OriginalLine {
            wave_name: known.wave.name.clone(),
            speaker: known.context.speaker,
            addressee: known.context.addressee.clone(),
            direction: known.line.direction.clone(),
        };
        let original = self.originals.entry(entry.id.clone()).or_insert_with(|| current.clone());
        let original = original.clone();

        self.revise_line(at, entry, &original);
        let speaker = self.changed_speaker(entry, &original).unwrap_or(current.speaker);
        let addressee =
            self.changed_addressee(entry, &original)?.unwrap_or_else(|| current.addressee.clone());

        let stays_in_wave = ["", &original.wave_name, &current.wave_name]
            .iter()
            .any(|name| repeats(entry.wave, name));
        if !stays_in_wave
            || speaker != current.speaker
            || !addressee.has_same_listeners(&current.addressee)
        {
            let new_wave = if stays_in_wave { at.wave } else { self.find_or_add_wave(entry.wave) };
            self.move_line(at, Destination { wave: new_wave, speaker, addressee });
        } else if matches!(addressee, Addressee::Voices { whole_group_only: true, .. })
            && addressee != current.addressee
        {
            self.proposal.note_change(&entry.id, "whole group only", "", "");
            let waves = &mut self.proposal.dialogue.waves;
            waves.update(at.wave, |wave| wave.contexts[at.context].addressee = addressee);
        }
        Ok(())
    }

    /// Works on a copy, so that a wave which does not change stays shared with the undo history.
    /// The copy has only the row's own languages, because there may be a row for each of the others.
    fn revise_line(&mut self, at: LineAt, entry: &Entry, original: &OriginalLine) {
        let named = entry.given_texts().map(|text| text.language).chain([entry.language]);
        let mut languages: Vec<_> = named.map(|name| self.proposal.language(name)).collect();
        languages.push(self.proposal.dialogue.source_language().to_owned());
        languages.sort_unstable();
        languages.dedup();
        let Some(known) = self.proposal.dialogue.line(at) else { return };
        let mut revised = known.line.only_in(&languages);
        if self.revise_cells(&mut revised, entry, original) {
            self.proposal.dialogue.update_line(at, |line| line.revise_in(&languages, revised));
        }
    }

    /// Returns the row's speaker, if that is not the line's. The names are compared first, because
    /// a merge can leave two voices with one name.
    fn changed_speaker(&mut self, entry: &Entry, original: &OriginalLine) -> Option<Id<Voice>> {
        let name = self.proposal.dialogue.voices.name_of(original.speaker);
        if entry.speaker.is_empty() || repeats(entry.speaker, name) {
            return None;
        }
        Some(self.find_or_add_voice(entry.speaker)).filter(|&voice| voice != original.speaker)
    }

    /// Does for the row's listeners what [`Self::changed_speaker`] does for its speaker.
    fn changed_addressee(
        &mut self,
        entry: &Entry,
        original: &OriginalLine,
    ) -> Result<Option<Addressee>, FileError> {
        let cell = Listeners::cell(&original.addressee, &self.proposal.dialogue.voices);
        if repeats(self.reader.field(entry.row, Field::Listeners)?, &cell) && !cell.is_empty() {
            return Ok(None);
        }
        Ok(self.addressee(entry)?.filter(|addressee| *addressee != original.addressee))
    }

    /// Copies the entry's cells into a known line, and notes each that differs as a change.
    /// Returns whether any did.
    fn revise_cells(&mut self, line: &mut Line, entry: &Entry, original: &OriginalLine) -> bool {
        let mut entry = entry.clone();
        if entry.direction == original.direction {
            entry.direction = "";
        }
        let original_speaker = self.proposal.dialogue.voices.name_of(original.speaker);
        if self.reader.of(entry.row).is_default_speaker(original_speaker)
            && let [text] = &mut entry.texts[..]
        {
            // The line's source named nobody, so a colon in it is just a colon.
            text.words = entry.unsplit_text;
        }
        let changes = self.fill(line, &entry);
        let has_changed = !changes.is_empty();
        for change in changes {
            self.proposal.note_change(&entry.id, change.what, &change.before, &change.after);
        }
        if line.cut {
            self.proposal.notes.push(format!("line {} is marked cut, and stays so", line.id));
        }
        has_changed
    }

    /// Removes the line at `from`, and inserts it at its destination.
    fn move_line(&mut self, from: LineAt, to: Destination) {
        let dialogue = &mut self.proposal.dialogue;
        let Some(old) = dialogue.line(from) else { return };
        let describe = |wave_name: &str, context: &Context| {
            format!("{wave_name}: {}", context.describe(&dialogue.voices))
        };
        let new_context = Context::new(to.speaker, to.addressee.clone(), Vec::new());
        let before = describe(&old.wave.name, old.context);
        let after = describe(dialogue.waves.name_of(to.wave), &new_context);
        let line = old.line.clone();
        dialogue.waves.update(from.wave, |wave| {
            wave.contexts[from.context].lines.remove(from.line);
            wave.contexts.retain(|context| !context.lines.is_empty());
        });
        self.proposal.note_change(&line.id, "moved", &before, &after);
        self.contexts.forget(from.wave);
        self.has_moved_lines = true;
        self.insert_line(line, to);
    }

    fn add_wave_named_after_line(&mut self, entry: &Entry) -> Id<Wave> {
        let name = match self.waves.get(&entry.id) {
            Some(_) => self.proposal.dialogue.waves.free_name(&entry.id),
            None => entry.id.clone(),
        };
        self.find_or_add_wave(&name)
    }

    /// Puts `line` in the wave's context for that speaker and addressee, which is added if need be.
    fn insert_line(&mut self, line: Line, destination: Destination) {
        let Destination { wave: wave_id, speaker, addressee } = destination;
        let next_id = self.insert_before.remove(&line.id);
        self.proposal.dialogue.waves.update(wave_id, |wave| {
            let known = self.contexts.find(wave_id, wave, speaker, &addressee);
            let position = known.unwrap_or(wave.contexts.len());
            self.lines.insert(&line.id, wave_id, position);
            let context = wave.contexts.get_mut(position);
            if let Some(Context { lines, .. }) = context {
                let index = next_id.and_then(|id| lines.iter().position(|other| other.id == id));
                lines.insert(index.unwrap_or(lines.len()), line);
            } else {
                // Most waves never get a third context, and `push` would make room for four.
                if wave.contexts.len() < 2 {
                    wave.contexts.reserve_exact(1);
                }
                wave.contexts.push(Context::new(speaker, addressee, vec![line]));
            }
        });
    }
}
