//! Finding which line each row without an id stands for.

use std::collections::{HashMap, HashSet};

use super::align;
use super::group::{Group, Scope};
use super::importer::{IdentifiedRow, Importer};
use crate::dialogue::{Addressee, Line};
use crate::exchange::script_sheet::Entry;
use crate::files::FileError;
use crate::units::counted;

/// The entries of one group that have no ids, from the top of the sheet down.
struct GroupRows<'e, 'a> {
    group: Group,
    entries: Vec<&'e mut Entry<'a>>,
}

impl Importer<'_> {
    /// Gives an id to each entry that lacks one: that of the line it stands for, or a new one.
    /// The entries must all be in one language.
    pub(super) fn identify(&mut self, batch: &mut [Entry]) -> Result<(), FileError> {
        let Some(language) = batch.first().map(|entry| entry.main_text().language) else {
            return Ok(());
        };
        if batch.iter().all(|entry| !entry.id.is_empty()) {
            return Ok(());
        }
        let stated_ids: HashSet<String> = batch.iter().map(|entry| entry.id.clone()).collect();
        let groups = self.group_rows(batch)?;
        let language = self.proposal.language(language);
        let mut project_lines = self.lines_by_group(&groups);

        for mut rows in groups {
            let candidates: Vec<String> = match self.identified_rows.get(&rows.group) {
                Some(earlier) => earlier.iter().map(|row| row.line_id.clone()).collect(),
                None => {
                    let mut ids = project_lines.remove(&rows.group).unwrap_or_default();
                    ids.retain(|id| !stated_ids.contains(id));
                    ids
                }
            };
            let pairing = self
                .pair_with_rows_above(&rows)
                .unwrap_or_else(|| self.pair_by_text(&rows, &candidates, &language));
            self.assign_ids(&mut rows.entries, &pairing, &candidates);
            let identified = rows.entries.iter().map(|entry| IdentifiedRow {
                row_order: entry.row.order(),
                line_id: entry.id.clone(),
            });
            self.identified_rows.entry(rows.group).or_insert_with(|| identified.collect());
        }
        Ok(())
    }

    /// Sorts the entries without ids into groups, in the order of each group's first row.
    fn group_rows<'e, 'a>(
        &mut self,
        batch: &'e mut [Entry<'a>],
    ) -> Result<Vec<GroupRows<'e, 'a>>, FileError> {
        let mut groups = Vec::new();
        let mut indices = HashMap::new();
        for entry in batch.iter_mut().filter(|entry| entry.id.is_empty()) {
            let scope = match (entry.wave, entry.scene) {
                ("", "") => Scope::Project,
                ("", scene) => Scope::scene(scene),
                (wave, _) => Scope::wave(wave),
            };
            let speaker = self.speaker_of_new_line(entry)?;
            let addressee = self.addressee(entry)?.unwrap_or(Addressee::Anyone);
            let group = Group::new(scope, speaker, &addressee);
            let index = *indices.entry(group.clone()).or_insert(groups.len());
            if index == groups.len() {
                groups.push(GroupRows { group, entries: Vec::new() });
            }
            groups[index].entries.push(entry);
        }
        Ok(groups)
    }

    /// Returns the ids of the project's lines in each of `groups`, in the order of the script.
    fn lines_by_group(&self, groups: &[GroupRows]) -> HashMap<Group, Vec<String>> {
        let dialogue = &self.proposal.dialogue;
        let mut lines: HashMap<Group, Vec<String>> =
            groups.iter().map(|rows| (rows.group.clone(), Vec::new())).collect();
        for script_line in dialogue.script() {
            let mut scopes = vec![Scope::wave(&script_line.wave.name), Scope::Project];
            if let Some(scene) = script_line.scene {
                scopes.push(Scope::scene(dialogue.scenes.name_of(scene)));
            }
            let context = script_line.context;
            for scope in scopes {
                if let Some(ids) =
                    lines.get_mut(&Group::new(scope, context.speaker, &context.addressee))
                {
                    ids.push(script_line.line.id.clone());
                }
            }
        }
        lines
    }

    /// Pairs translations with the group's earlier rows, if each stands under one of its own.
    fn pair_with_rows_above(&self, rows: &GroupRows) -> Option<Vec<Option<usize>>> {
        let earlier = self.identified_rows.get(&rows.group)?;
        let earlier_rows: Vec<u64> = earlier.iter().map(|row| row.row_order).collect();
        let own_rows: Vec<u64> = rows.entries.iter().map(|entry| entry.row.order()).collect();
        align::pair_interleaved(&own_rows, &earlier_rows)
    }

    /// Pairs a group's rows with the lines whose ids are `candidates`, by text and then by
    /// position, and warns where that was a guess.
    fn pair_by_text(
        &mut self,
        rows: &GroupRows,
        candidates: &[String],
        language: &str,
    ) -> Vec<Option<usize>> {
        let row_texts: Vec<&str> =
            rows.entries.iter().map(|entry| entry.main_text().words).collect();
        let line_texts: Vec<&str> = candidates
            .iter()
            .map(|id| self.line(id).map_or("", |line| &line.version(language).text))
            .collect();

        let mut pairing = align::pair_identical(&row_texts, &line_texts);
        let identical = pairing.iter().flatten().count();
        // With no wave or scene to tie rows to lines, another sheet for the same speaker is no
        // rewrite, unless half of it is identical or the language is new to these lines.
        let is_revision = rows.group.scope != Scope::Project
            || 2 * identical >= row_texts.len().min(line_texts.len())
            || line_texts.iter().all(|text| text.is_empty());
        if is_revision {
            align::pair_by_position(&row_texts, &line_texts, &mut pairing);
        }

        if is_a_guess(&pairing, &line_texts) {
            let note = format!(
                "from {}, {} has {} in {language} for {}, so they were paired from the top; \
                 check them, or add line ids",
                rows.entries[0].row.place(),
                self.proposal.dialogue.voices.name_of(rows.group.speaker),
                counted(row_texts.len(), "row"),
                counted(line_texts.len(), "line"),
            );
            self.proposal.notes.push(note);
        }
        pairing
    }

    /// Gives each entry the id of its candidate, or else a new id and a place before the next known
    /// line below it.
    fn assign_ids(
        &mut self,
        entries: &mut [&mut Entry],
        pairing: &[Option<usize>],
        candidates: &[String],
    ) {
        let mut next_known: Option<&String> = None;
        for (entry, line) in entries.iter_mut().zip(pairing).rev() {
            if let Some(line) = *line {
                entry.id.clone_from(&candidates[line]);
                next_known = Some(&candidates[line]);
                continue;
            }
            entry.id = Line::with_random_id().id;
            if let Some(next_known) = next_known {
                self.insert_before.insert(entry.id.clone(), next_known.clone());
            }
        }
    }

    pub(super) fn line(&self, id: &str) -> Option<&Line> {
        let indexed = self.lines.get(id)?;
        let dialogue = &self.proposal.dialogue;
        Some(dialogue.line(indexed.locate(&indexed.id, dialogue)?)?.line)
    }
}

/// Returns whether another pairing would have been as good. That is so if only some of the lines
/// with one text got a row, or if there are spare rows for lines that have no text.
fn is_a_guess(pairing: &[Option<usize>], line_texts: &[&str]) -> bool {
    let paired_lines: HashSet<usize> = pairing.iter().flatten().copied().collect();
    let paired_texts: HashSet<&str> = paired_lines.iter().map(|&line| line_texts[line]).collect();
    let has_spare_twin = (0..line_texts.len())
        .any(|line| !paired_lines.contains(&line) && paired_texts.contains(line_texts[line]));
    has_spare_twin || (pairing.len() > line_texts.len() && paired_texts.contains(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pairing_is_a_guess_where_lines_cannot_be_told_apart() {
        assert!(is_a_guess(&[Some(0)], &["No", "No"]));
        assert!(is_a_guess(&[Some(0), None], &[""]));
        assert!(!is_a_guess(&[Some(0)], &["No", "Yes"]));
        assert!(!is_a_guess(&[Some(0), Some(1)], &["", ""]));
    }
}
