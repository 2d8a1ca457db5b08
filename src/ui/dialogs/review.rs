//! Imports a sheet or links a folder: the choices, and the changes that they would make.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Align, Label, Layout, RichText, ScrollArea, TextStyle, Ui, vec2};

use super::file_picker::FileQuestion;
use super::report;
use super::sheet_mapping::mapping_rows;
use crate::dialogue::{Dialogue, Direction, same_language};
use crate::exchange::script_sheet::{self, Mapping};
use crate::files::{self, Table};
use crate::ops::dialogue::{Proposal, import, link};
use crate::ops::{Error, Job, Progress};
use crate::project::Project;
use crate::ui::state::{Choices, Dialog, Request, Space, TaskKind, View};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{
    self, Answer, Buttons, Cell, Column, DropDownItem, Form, Row, modal, notice,
};
use crate::units::counted;

const COLUMNS: [Column; 4] = [
    Column::new("Line", 1.3),
    Column::new("Change", 1.15),
    Column::new("Before", 2.0),
    Column::new("After", 2.0),
];
const MAX_NOTES_SHOWN: usize = 4;

pub fn choose_sheet(view: &mut View) {
    let question = FileQuestion::open("Import a sheet", "Sheet", script_sheet::EXTENSIONS);
    question.ask(view, |path, view| read_sheet(view, &path));
}

pub fn read_sheet(view: &mut View, path: &Path) {
    let name = format!("Reading {}", files::file_name(path));
    let path = path.to_owned();
    view.start(
        TaskKind::Read,
        name,
        move |_| Ok(Table::read(&path)?),
        |table, view| sheet(view, table),
    );
}

/// Reviews the import of a table that has been read, or pasted.
pub fn sheet(view: &mut View, table: Table) {
    match Mapping::guess(&table, &view.dialogue().languages) {
        Ok(mapping) => {
            view.show(Review::new(Source::Sheet { table: Arc::new(table), mapping }, view))
        }
        Err(error) => report::message(view, "The sheet could not be read", error),
    }
}

pub fn choose_folder(view: &mut View) {
    FileQuestion::folder("Link a folder of recordings").ask(view, |path, view| folder(view, &path));
}

/// Reviews linking a folder, in the language that it is named after, or else in the one being heard.
pub fn folder(view: &mut View, path: &Path) {
    let name = files::file_name(path);
    let named = view.dialogue().languages.iter().find(|language| same_language(language, &name));
    let language = named.unwrap_or(&view.direction.language).clone();
    view.show(Review::new(Source::Folder { path: path.to_owned(), language }, view));
}

#[derive(Clone)]
enum Source {
    Sheet { table: Arc<Table>, mapping: Mapping },
    Folder { path: PathBuf, language: String },
}

struct Review {
    source: Source,
    /// The dialogue that `state` is for. A task that ends behind the dialog can still edit it.
    base: Dialogue,
    state: State,
    /// Whether the lines that the sheet lacks are to be marked as cut.
    cuts_lacking: bool,
}

enum State {
    Working(Job<Findings>),
    Ready(Box<Findings>),
    Failed(Error),
}

/// A proposal, with what it leaves over.
struct Findings {
    proposal: Proposal,
    summary: String,
    remarks: Vec<Remark>,
}

/// A row about something that does not change, such as an orphan.
struct Remark {
    subject: String,
    what: &'static str,
    detail: String,
}

impl Dialog for Review {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        if !self.base.is_same(view.dialogue()) {
            self.restart(view);
        }
        if let State::Working(job) = &self.state
            && let Some(result) = job.poll()
        {
            self.state =
                result.map_or_else(State::Failed, |findings| State::Ready(Box::new(findings)));
        }
        let answer = modal(view.ctx, &self.source.title(), |ui| {
            self.columns(ui, view);
            Buttons::confirm(matches!(self.state, State::Ready(_)).then_some("Apply")).show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(()) => self.apply(view),
            Answer::Cancelled => {}
        }
        None
    }

    fn is_busy(&self) -> bool {
        matches!(self.state, State::Working(_))
    }
}

impl Review {
    fn new(source: Source, view: &View) -> Self {
        let state = source.start(view);
        Self { source, base: view.dialogue().clone(), state, cuts_lacking: false }
    }

    fn restart(&mut self, view: &View) {
        self.base = view.dialogue().clone();
        self.state = self.source.start(view);
    }

    fn apply(self, view: &mut View) {
        let State::Ready(findings) = self.state else { return };
        let Findings { mut proposal, summary, .. } = *findings;
        match self.source {
            Source::Sheet { .. } => {
                if self.cuts_lacking {
                    proposal.cut_lacking();
                }
                notice::confirm(view.ctx, proposal.summary());
                view.request(Request::Edit(proposal.into_edit("Import sheet")));
            }
            Source::Folder { language, .. } => {
                notice::confirm(view.ctx, summary);
                view.request(Request::Edit(proposal.into_edit("Link recordings")));
                view.request(Request::Direct(Direction { language, ..view.direction.clone() }));
            }
        }
        view.request(Request::Space(Space::Dialogue));
    }

    /// Shows the choices at the left, and the changes at the right.
    fn columns(&mut self, ui: &mut Ui, view: &View) {
        let window = ui.content_rect().size();
        let height = (window.y - 180.0).min(480.0);
        ui.set_width((window.x - 100.0).min(1040.0));
        ui.horizontal_top(|ui| {
            let column = Layout::top_down(Align::Min);
            ui.allocate_ui_with_layout(vec2(270.0, height), column, |ui| {
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    if Form::show(ui, |form| self.source.rows(form, view.dialogue())).is_some() {
                        self.restart(view);
                    }
                });
            });
            ui.add_space(10.0);
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), height),
                column,
                |ui| match &self.state {
                    State::Working(job) => {
                        widgets::progress_bar(ui, ui.available_width(), job.progress().share())
                    }
                    State::Ready(findings) => findings.show(ui, &mut self.cuts_lacking),
                    State::Failed(error) => {
                        let text = format!("{error}\n\nNothing has been changed.");
                        ui.colored_label(theme::palette(ui).error, text);
                    }
                },
            );
        });
    }
}

impl Source {
    fn title(&self) -> String {
        match self {
            Self::Sheet { table, .. } => format!("Import {}", files::file_name(table.path())),
            Self::Folder { path, .. } => format!("Link {}", files::file_name(path)),
        }
    }

    fn start(&self, view: &View) -> State {
        let source = self.clone();
        let project = view.project.clone();
        let work = move |progress: &_| source.findings(&project, progress);
        State::Working(Job::spawn("Working out the changes", view.waker, work))
    }

    fn findings(&self, project: &Project, progress: &Progress) -> Result<Findings, Error> {
        let dialogue = &project.dialogue;
        match self {
            Self::Sheet { table, mapping } => {
                let proposal = import(dialogue, &project.world, table, mapping, progress)?;
                let lacking = proposal.lacking.iter().filter_map(|&at| proposal.dialogue.line(at));
                let remarks = lacking.map(|entry| Remark {
                    subject: entry.line.id.clone(),
                    what: "not in the sheet",
                    detail: entry.line.version(dialogue.source_language()).text.clone(),
                });
                Ok(Findings { remarks: remarks.collect(), summary: proposal.summary(), proposal })
            }
            Self::Folder { path, language } => {
                let linked = link(dialogue, path, language, progress)?;
                let orphans = linked.orphans.iter().map(|orphan| Remark {
                    subject: files::file_name(&orphan.file),
                    what: "orphan",
                    detail: orphan.suggestion(),
                });
                let missing = linked.missing.iter().map(|name| Remark {
                    subject: name.clone(),
                    what: "missing",
                    detail: String::new(),
                });
                let remarks = orphans.chain(missing).collect();
                Ok(Findings { remarks, summary: linked.summary(), proposal: linked.proposal })
            }
        }
    }

    fn rows(&mut self, form: &mut Form, dialogue: &Dialogue) {
        match self {
            Self::Sheet { mapping, .. } => mapping_rows(form, mapping, &dialogue.languages),
            Self::Folder { language, .. } => {
                let options =
                    dialogue.languages.iter().map(|name| DropDownItem::new(name.clone(), name));
                if let Some(picked) =
                    form.pick("Language", language, options, "Of these recordings.")
                {
                    *language = picked;
                }
                let rule = "A file is linked only if it has a line's exact name. NAME_take2 is a \
                    further take. No file is changed or renamed.";
                form.note(rule);
            }
        }
    }
}

impl Findings {
    fn show(&self, ui: &mut Ui, cuts_lacking: &mut bool) {
        let colours = theme::palette(ui);
        ui.strong(&self.summary);
        self.show_notes(ui, colours);
        if let lacking @ 1.. = self.proposal.lacking.len() {
            let label =
                format!("Mark the {} that the sheet lacks as cut", counted(lacking, "line"));
            ui.horizontal(|ui| widgets::switch(ui, &label, cuts_lacking) | ui.label(&label));
        }
        let row_count = self.remarks.len() + self.proposal.changes.len();
        widgets::Table::new("Changes", &COLUMNS, row_count)
            .show(ui, |row| Row { cells: self.cells(row, colours), selected: false });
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
            return vec![
                Cell::plain(&change.subject),
                Cell::coloured(&change.what, colours.blue),
                Cell::coloured(&change.before, colours.subdued),
                Cell::plain(&change.after),
            ];
        }
        let remark = &self.remarks[index - changes.len()];
        vec![
            Cell::plain(&remark.subject),
            Cell::coloured(remark.what, colours.warning),
            Cell::coloured(&remark.detail, colours.subdued),
            Cell::plain(""),
        ]
    }
}
