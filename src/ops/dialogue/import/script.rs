//! The steps of an import, in order.

use std::collections::{HashMap, HashSet};

use super::importer::Importer;
use super::{advice, ids};
use crate::dialogue::{Dialogue, same_language};
use crate::exchange::script_sheet::{Dialect, Entry, Field, Script, ScriptReader};
use crate::files::FileError;
use crate::ops::dialogue::Proposal;
use crate::ops::{Error, Progress};
use crate::project::{ExportContent, Project};
use crate::units::counted;

/// Works out what the chosen tabs of a script would make of the project's dialogue.
/// A script with any bad row is refused whole.
pub fn import(project: &Project, script: &Script, progress: &Progress) -> Result<Proposal, Error> {
    let Project { dialogue, world, .. } = project;
    let reader = ScriptReader::new(script)?;
    let mut importer = Importer::new(dialogue, &reader);
    importer.proposal.notes = script.warnings();
    importer.proposal.sheet_mappings = Some(script.mappings_after(&project.sheet_mappings));
    // The casts go first, so that the lines find their voices and actors as the casts spell them.
    for cast in reader.casts() {
        importer.import_cast(cast)?;
    }
    if !script.has_lines() {
        return Ok(importer.proposal);
    }

    let mut entries = importer.read_entries(project)?;
    importer.proposal.notes.extend(advice::on_blank_scenes(&entries));
    ids::unify_spellings(&mut entries, &importer.lines);
    ids::check(&entries, &importer.lines)
        .map_err(|bad| reader.error(bad.row, Field::Line, bad.error))?;
    let total = entries.len();
    let mut done = 0;
    let mut batches = batches_by_language(entries, dialogue.source_language());
    importer.make_room_for(batches.iter().map(Vec::len).max().unwrap_or(0));
    for batch in &mut batches {
        importer.identify(batch)?;
        for entry in &*batch {
            importer.apply(entry)?;
            done += 1;
            progress.report(f64::from(done) / total as f64)?;
        }
    }

    // A sheet with rows in several languages has said which is which.
    if reader.chosen_language().is_none()
        && batches.len() == 1
        && let Some(question) = importer.language_question(dialogue)
    {
        return Err(Error::LanguageNeeded {
            sheet: script.path().into(),
            question: question.into(),
        });
    }
    importer.date_translations(batches.iter().flatten());
    // The entries of a long script take a third of the memory, which the steps can then use.
    drop(batches);
    if importer.has_moved_lines {
        importer.tidy_after_moves();
    }
    importer.place_steps(dialogue, world);
    Ok(importer.finish(dialogue))
}

/// Sorts the entries into a batch for each language, in the order in which the sheet first has them.
/// The source language goes first, so that translations know what they translate.
fn batches_by_language<'a>(
    entries: Vec<Entry<'a>>,
    source_language: &'a str,
) -> Vec<Vec<Entry<'a>>> {
    let mut languages = vec![source_language];
    let mut indices = HashMap::new();
    for entry in &entries {
        let language = entry.main_text().language;
        indices.entry(language).or_insert_with(|| {
            let known = languages.iter().position(|known| same_language(known, language));
            known.unwrap_or_else(|| {
                languages.push(language);
                languages.len() - 1
            })
        });
    }
    if languages.len() == 1 {
        return vec![entries];
    }
    let mut batches = vec![Vec::new(); languages.len()];
    for entry in entries {
        batches[indices[entry.main_text().language]].push(entry);
    }
    batches
}

impl<'a> Importer<'a> {
    /// Reads the rows that are lines, and ties them to the project's lines as their kinds of sheet do.
    fn read_entries(&mut self, project: &'a Project) -> Result<Vec<Entry<'a>>, FileError> {
        let reader = self.reader;
        let mut entries = self.without_spare_rows(reader.entries(&project.dialogue)?);
        let is_to_record =
            |entry: &mut Entry| reader.of(entry.row).dialect() == Dialect::RecordingScript;
        let mut to_record: Vec<_> = entries.extract_if(.., is_to_record).collect();
        if !to_record.is_empty() {
            self.identify_by_file_name(&mut to_record, &project.dialogue)?;
            entries.append(&mut to_record);
            entries.sort_by_key(|entry| entry.row.order());
        }
        // A game that has been given the dialogue asks for its waves by the names that they had.
        let is_in_a_game = project
            .exports
            .iter()
            .any(|export| matches!(export.content, ExportContent::Dialogue { .. }));
        self.adopt_keys(&entries, !is_in_a_game);
        self.mend_misreadings(&entries);
        Ok(self.expand_messages(entries))
    }

    /// Lets shared recordings follow the lines that have moved, and removes the waves that have lost
    /// their last line. Those could no longer be seen, unless a scene plays them.
    fn tidy_after_moves(&mut self) {
        let dialogue = &mut self.proposal.dialogue;
        dialogue.redirect_shares(|old_wave, id| {
            let line = self.lines.get(id)?;
            (line.wave != old_wave).then(|| (line.wave, line.id.clone()))
        });
        let steps = dialogue.scenes.values().flat_map(|scene| &scene.steps);
        let played: HashSet<_> = steps.map(|step| step.wave).collect();
        let unreachable: Vec<_> = dialogue
            .waves
            .iter()
            .filter(|(id, wave)| wave.contexts.is_empty() && !played.contains(id))
            .map(|(id, _)| id)
            .collect();
        for id in unreachable {
            dialogue.waves.remove(id);
        }
    }

    /// Lists the lines that the sheet lacks, and notes recordings that are missing or newly stale.
    fn finish(self, original: &Dialogue) -> Proposal {
        let mut listed = Vec::new();
        let mut lacking = Vec::new();
        for script_line in self.proposal.dialogue.uncut_lines() {
            if self.ids_in_sheet.contains(&script_line.line.id) {
                listed.push(script_line);
            } else {
                lacking.push(script_line.at);
            }
        }
        let advice = self.advice(&listed);
        let mut proposal = self.proposal;
        proposal.lacking = lacking;
        proposal.notes.extend(self.audio_warnings.notes());
        proposal.notes.extend(advice);
        let newly_stale = Proposal::stale_takes(&proposal.dialogue)
            .saturating_sub(Proposal::stale_takes(original));
        if newly_stale > 0 {
            let takes = counted(newly_stale, "take");
            proposal
                .notes
                .push(format!("{takes} will become stale, until recorded again or accepted"));
        }
        proposal
    }
}
