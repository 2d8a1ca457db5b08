//! What an import or a link would change, as warnings and a table.

use std::collections::HashMap;
use std::path::Path;

use egui::{Label, RichText, Role, ScrollArea, TextStyle, Ui, WidgetInfo};

use super::changed_words;
use crate::dialogue::Dialogue;
use crate::exchange::script_sheet::Script;
use crate::files;
use crate::ops::dialogue::{Proposal, import, link};
use crate::ops::{Error, Progress};
use crate::project::Project;
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{self, Cell, Column, Row};
use crate::units::counted;

const COLUMNS: [Column; 4] = [
    Column::new("Item", 1.15),
    Column::new("Change", 1.05),
    Column::new("Before", 2.2),
    Column::new("After", 2.2),
];
/// An import that replaces nothing has no "before", and shows who says each line in its place.
const COLUMNS_OF_ADDITIONS: [Column; 4] = [
    Column::new("Item", 1.6),
    Column::new("Change", 1.0),
    Column::new("Speaker", 0.9),
    Column::new("Text", 3.1),
];
const MAX_NOTES_SHOWN: usize = 4;

/// A proposal, with what it leaves over.
pub struct Findings {
    pub proposal: Proposal,
    /// The headline, which counts the findings in words.
    pub summary: String,
    table_name: String,
    remarks: Vec<Remark>,
    /// The speaker of each line by its id, if the proposal only adds.
    speakers: Option<HashMap<String, String>>,
}

/// A row about something that does not change, such as an orphan.
struct Remark {
    subject: String,
    what: &'static str,
    detail: String,
}

impl Findings {
    pub fn of_sheet(
        project: &Project,
        script: &Script,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let dialogue = &project.dialogue;
        let proposal = import(project, script, progress)?;
        let lacking = proposal.lacking.iter().filter_map(|&at| proposal.dialogue.line(at));
        let remarks = lacking.map(|entry| Remark {
            subject: entry.line.id.clone(),
            what: "not in the sheet",
            detail: entry.line.version(dialogue.source_language()).text.clone(),
        });
        let remarks = remarks.collect();
        let only_adds = proposal.changes.iter().all(|change| change.what.starts_with("new "));
        let speakers = only_adds.then(|| speakers_by_id(&proposal.dialogue));
        Ok(Self {
            remarks,
            speakers,
            summary: proposal.summary_in_words(),
            table_name: proposal.summary(),
            proposal,
        })
    }

    pub fn of_folder(
        dialogue: &Dialogue,
        folder: &Path,
        language: &str,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let linked = link(dialogue, folder, language, progress)?;
        let orphans = linked.orphans.iter().map(|orphan| Remark {
            subject: files::file_name(&orphan.file),
            what: "orphan",
            detail: orphan.suggestion(),
        });
        let words = words_by_file_name(dialogue, language);
        let missing = linked.missing.iter().map(|name| Remark {
            subject: name.clone(),
            what: "missing",
            detail: words.get(name).cloned().unwrap_or_default(),
        });
        let remarks = orphans.chain(missing).collect();
        Ok(Self {
            remarks,
            speakers: None,
            summary: linked.summary(),
            table_name: linked.proposal.summary(),
            proposal: linked.proposal,
        })
    }

    pub fn show(&self, ui: &mut Ui, cuts_lacking: &mut bool) {
        let colours = theme::palette(ui);
        ui.strong(&self.summary);
        self.show_notes(ui, colours);
        if let lacking @ 1.. = self.proposal.lacking.len() {
            let label =
                format!("Mark the {} that the sheet lacks as cut", counted(lacking, "line"));
            ui.horizontal(|ui| widgets::switch(ui, &label, cuts_lacking) | ui.label(&label));
        }
        self.show_table(ui, colours);
    }

    /// A screen reader names the table by how many rows it has of each kind, in the rows' own words.
    fn show_table(&self, ui: &mut Ui, colours: &Palette) {
        let row_count = self.remarks.len() + self.proposal.changes.len();
        let columns = if self.speakers.is_some() { &COLUMNS_OF_ADDITIONS } else { &COLUMNS };
        let table = widgets::Table::new("Changes", columns, row_count);
        let row_at = |row| Row { cells: self.cells(row, colours), selected: false };
        let group = ui.scope(|ui| table.show(ui, row_at)).response;
        group.widget_info(|| WidgetInfo::labeled(Role::Group, true, &self.table_name));
    }

    /// A delivery can have thousands of notes, so a long list scrolls, with one row for each.
    fn show_notes(&self, ui: &mut Ui, colours: &Palette) {
        let notes = &self.proposal.notes;
        let label = |note: &String| {
            Label::new(RichText::new(widgets::sentence(note)).color(colours.warning))
        };
        if notes.len() <= MAX_NOTES_SHOWN {
            for note in notes {
                ui.add(label(note));
            }
            return;
        }
        ui.weak(format!("{} (scroll for the rest)", counted(notes.len(), "warning")));
        let row_height = ui.text_style_height(&TextStyle::Body);
        let height = (row_height + ui.spacing().item_spacing.y) * MAX_NOTES_SHOWN as f32;
        let list =
            ScrollArea::vertical().id_salt("Notes").max_height(height).auto_shrink([false, true]);
        list.show_rows(ui, row_height, notes.len(), |ui, rows| {
            for note in &notes[rows] {
                ui.add(label(note).truncate());
            }
        });
    }

    fn cells(&self, row: usize, colours: &Palette) -> Vec<Cell> {
        let changes = &self.proposal.changes;
        // What did not go in is the news of a link, so it comes first. In an import it comes last.
        let remarks_come_first = self.proposal.lacking.is_empty();
        let index = if remarks_come_first {
            (row + changes.len()) % (changes.len() + self.remarks.len())
        } else {
            row
        };
        if let Some(change) = changes.get(index) {
            let [before, after] = if let Some(speakers) = &self.speakers {
                let speaker = speakers.get(&change.subject).cloned().unwrap_or_default();
                [Cell::plain(speaker), Cell::plain(&change.after)]
            } else if change.is_rewording() {
                changed_words::cells(&change.before, &change.after, colours)
            } else {
                [Cell::coloured(&change.before, colours.subdued), Cell::plain(&change.after)]
            };
            let what = Cell::coloured(&change.what, colours.blue);
            return vec![Cell::plain(&change.subject), what, before, after];
        }
        let remark = &self.remarks[index - changes.len()];
        let detail = Cell::coloured(&remark.detail, colours.subdued);
        let [third, fourth] = match &self.speakers {
            Some(speakers) => {
                let speaker = speakers.get(&remark.subject).cloned().unwrap_or_default();
                [Cell::coloured(speaker, colours.subdued), detail]
            }
            None => [detail, Cell::plain("")],
        };
        let what = Cell::coloured(remark.what, colours.warning);
        vec![Cell::plain(&remark.subject), what, third, fourth]
    }
}

fn speakers_by_id(dialogue: &Dialogue) -> HashMap<String, String> {
    let lines = dialogue.lines().map(|script_line| {
        let speaker = dialogue.voices.name_of(script_line.context.speaker);
        (script_line.line.id.clone(), speaker.to_owned())
    });
    lines.collect()
}

/// Returns who says what in each line that has no take, since a file's name may not tell.
fn words_by_file_name(dialogue: &Dialogue, language: &str) -> HashMap<String, String> {
    let lines = dialogue.uncut_lines();
    let unrecorded = lines.filter(|entry| entry.line.version(language).takes.is_empty());
    let described = unrecorded.map(|entry| {
        let speaker = dialogue.voices.name_of(entry.context.speaker);
        let words = format!("{speaker}: {}", entry.line.version(language).text);
        (dialogue.file_name(entry, language), words)
    });
    described.collect()
}
