//! A cast sheet: a voice in each row, and a tag in each column that is not otherwise known.

use std::collections::HashMap;
use std::fmt::Display;
use std::mem;

use super::importer::Importer;
use crate::dialogue::{Actor, Voice};
use crate::entity::{Id, same_name};
use crate::exchange::script_sheet::{SheetReader, VOICE_KEYS, cast_property, is_rule};
use crate::files::{self, Column, FileError, Row};
use crate::units::parse_variant;

/// A cell of a cast sheet that is not empty.
#[derive(Clone, Copy)]
struct CastCell<'a> {
    row: Row<'a>,
    column: &'a Column,
    text: &'a str,
}

impl CastCell<'_> {
    fn error(self, cause: impl Display) -> FileError {
        self.column.error(self.row, cause)
    }
}

impl<'a> Importer<'a> {
    pub(super) fn import_cast(&mut self, reader: &'a SheetReader<'a>) -> Result<(), FileError> {
        let header = &reader.header;
        let voice_column = header
            .column(&VOICE_KEYS)?
            .ok_or_else(|| header.error("a cast sheet needs a voice column"))?;
        let mut name_counts = HashMap::<String, usize>::new();
        for voice in self.proposal.dialogue.voices.values() {
            *name_counts.entry(voice.name.clone()).or_default() += 1;
        }
        // A voice has a row for each of its actors, and those rows must agree on all else.
        let mut earlier_cells = HashMap::new();
        for row in header.rows() {
            let row = row?;
            if is_rule(row) {
                continue;
            }
            let name = reader.cell(row, voice_column.index)?;
            if name.is_empty() || name.contains('\n') {
                let cause = "each row of a cast sheet needs a voice, on one line";
                return Err(voice_column.error(row, cause));
            }
            if name_counts.get(name).is_some_and(|&count| count > 1) {
                let cause = format!("two of the project's voices are named \"{name}\"; rename one");
                return Err(voice_column.error(row, cause));
            }
            let voice = self.find_or_add_voice(name);
            for column in &header.columns {
                if column.index == voice_column.index || column.title.is_empty() {
                    continue;
                }
                let cell = CastCell { row, column, text: reader.cell(row, column.index)? };
                if cell.text.is_empty() {
                    continue;
                }
                if self.property_of(cell) == "actor" {
                    self.give_voice_to_actor(voice, cell)?;
                    continue;
                }
                if let Some(earlier) = earlier_cells.insert((voice, column.index), cell)
                    && earlier.text != cell.text
                {
                    return Err(cell.error(format!(
                        "row {} says \"{}\" for the same voice; make the two agree",
                        earlier.row.number(),
                        earlier.text
                    )));
                }
                self.set_property(voice, cell)?;
            }
        }
        Ok(())
    }

    fn property_of<'c>(&self, CastCell { row, column, .. }: CastCell<'c>) -> &'c str {
        cast_property(&self.reader.of(row).header, column)
    }

    /// Sets the voice's gender, plurality or performer, or else the tag that the column is named for.
    fn set_property(&mut self, id: Id<Voice>, cell: CastCell) -> Result<(), FileError> {
        let Some(old) = self.proposal.dialogue.voices.get(id).cloned() else { return Ok(()) };
        let mut voice = Voice::clone(&old);
        let before = match self.property_of(cell) {
            "gender" => {
                voice.gender = parse_variant(cell.text).map_err(|error| cell.error(error))?;
                old.gender.to_string()
            }
            "plurality" => {
                voice.plurality = parse_variant(cell.text).map_err(|error| cell.error(error))?;
                old.plurality.to_string()
            }
            "performer" => mem::replace(&mut voice.performer, cell.text.to_owned()),
            _ => {
                let title = files::without_apostrophe(&cell.column.title);
                let tag = self.find_or_add_tag(title, |cause| cell.error(cause))?;
                voice.tags.insert(tag, cell.text.to_owned()).unwrap_or_default()
            }
        };
        if voice != *old && before.trim() != cell.text {
            let what = cell.column.title.to_lowercase();
            self.proposal.note_change(&old.name, what, &before, cell.text);
            self.proposal.dialogue.voices.put(id, voice);
        }
        Ok(())
    }

    /// Makes `voice` one of the states of the actor that `cell` names, which is added if it is new.
    fn give_voice_to_actor(&mut self, voice: Id<Voice>, cell: CastCell) -> Result<(), FileError> {
        let voice_name = self.proposal.dialogue.voices.name_of(voice).to_owned();
        let actors = &mut self.proposal.dialogue.actors;
        let has_it_already = |actor: &Actor| {
            actor.voices.contains(&voice) && same_name(actor.name.trim(), cell.text)
        };
        if actors.values().any(|actor| has_it_already(actor)) {
            return Ok(());
        }
        let what = match actors.named(cell.text) {
            Some((id, _)) => {
                actors.update(id, |actor| actor.voices.push(voice));
                "new state"
            }
            None => {
                let actor = Actor::new(cell.text, voice);
                actors.put_named(Id::random(), actor).map_err(|error| cell.error(error))?;
                "new actor"
            }
        };
        self.proposal.note_change(cell.text, what, "", &voice_name);
        Ok(())
    }
}
