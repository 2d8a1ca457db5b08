//! A sheet or a delivered folder on its way in: the choices, and the changes that they would make.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{ScrollArea, Ui, vec2};

use crate::dialogue::same_language;
use crate::exchange::script_sheet::{Dialect, Field, Mapping};
use crate::files::{self, FileError};
use crate::ops::Job;
use crate::ops::dialogue::{Proposal, import, link};
use crate::project::{Edit, Project};
use crate::ui::theme;
use crate::ui::widgets::{self, Choice, Form, Table, variants};
use crate::units::counted;

const COLUMNS: [(&str, f32); 4] =
    [("Line", 1.3), ("Change", 1.15), ("Before", 2.0), ("After", 2.0)];

#[derive(Clone)]
enum Source {
    Sheet(Arc<files::Table>, Mapping),
    /// With the language of its recordings.
    Folder(PathBuf, String),
}

struct Outcome {
    proposal: Proposal,
    summary: String,
    /// Listed under the changes: a subject, what about it, and any detail.
    remarks: Vec<[String; 3]>,
}

pub struct Review {
    source: Source,
    job: Option<Job<Outcome>>,
    outcome: Option<Result<Outcome, String>>,
    cut_lacking: bool,
}

impl Review {
    pub fn of_sheet(table: files::Table, project: &Project) -> Result<Self, FileError> {
        let mapping = Mapping::guess(&table, &project.dialogue.languages)?;
        Ok(Self::new(Source::Sheet(Arc::new(table), mapping), project))
    }

    /// In the language that the folder is named after, or else in `language`.
    pub fn of_folder(folder: PathBuf, language: &str, project: &Project) -> Self {
        let named = project
            .dialogue
            .languages
            .iter()
            .find(|it| same_language(it, &files::file_name(&folder)));
        Self::new(
            Source::Folder(folder, named.map_or(language, String::as_str).to_owned()),
            project,
        )
    }

    fn new(source: Source, project: &Project) -> Self {
        let mut review = Self { source, job: None, outcome: None, cut_lacking: false };
        review.start(project);
        review
    }

    pub fn title(&self) -> String {
        match &self.source {
            Source::Sheet(table, _) => format!("Import {}", files::file_name(table.path())),
            Source::Folder(folder, _) => format!("Link {}", files::file_name(folder)),
        }
    }

    /// Of a folder's recordings.
    pub fn language(&self) -> Option<String> {
        if let Source::Folder(_, language) = &self.source { Some(language.clone()) } else { None }
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn can_apply(&self) -> bool {
        matches!(self.outcome, Some(Ok(_))) && !self.is_busy()
    }

    /// One undo step, and a line for the status bar.
    pub fn into_edit(self) -> Option<(Edit, String)> {
        let Outcome { mut proposal, summary, .. } = self.outcome?.ok()?;
        if self.cut_lacking {
            proposal.cut_lacking();
        }
        let (name, summary) = match self.source {
            Source::Sheet(..) => ("Import sheet", proposal.summary()),
            Source::Folder(..) => ("Link recordings", summary),
        };
        Some((proposal.into_edit(name), summary))
    }

    fn start(&mut self, project: &Project) {
        let (source, Project { dialogue, world, .. }) = (self.source.clone(), project.clone());
        self.job =
            Some(Job::spawn("Comparing", std::task::Waker::noop(), move |progress| match source {
                Source::Sheet(table, mapping) => {
                    let proposal = import(&dialogue, &world, &table, &mapping, progress)?;
                    let lacking =
                        proposal.lacking.iter().filter_map(|&at| proposal.dialogue.line(at));
                    let text = |line: &crate::dialogue::Line| {
                        line.version(dialogue.source_language()).text.clone()
                    };
                    let remarks = lacking
                        .map(|it| {
                            [it.line.id.clone(), "not in the sheet".to_owned(), text(it.line)]
                        })
                        .collect();
                    Ok(Outcome { summary: proposal.summary(), proposal, remarks })
                }
                Source::Folder(folder, language) => {
                    let linked = link(&dialogue, &folder, &language, progress)?;
                    let orphans = linked.orphans.iter().map(|it| {
                        [files::file_name(&it.file), "orphan".to_owned(), it.suggestion()]
                    });
                    let missing = linked
                        .missing
                        .iter()
                        .map(|name| [name.clone(), "missing".to_owned(), String::new()]);
                    Ok(Outcome {
                        summary: linked.summary(),
                        remarks: orphans.chain(missing).collect(),
                        proposal: linked.proposal,
                    })
                }
            }));
    }

    pub fn show(&mut self, ui: &mut Ui, project: &Project) {
        if let Some(result) = self.job.as_ref().and_then(Job::poll) {
            (self.job, self.outcome) = (None, Some(result.map_err(|error| error.to_string())));
        }
        let room = ui.content_rect().size();
        let size = vec2((room.x - 100.0).min(1040.0), (room.y - 180.0).min(480.0));
        ui.set_width(size.x);
        ui.horizontal_top(|ui| {
            let column = egui::Layout::top_down(egui::Align::Min);
            let choices = |ui: &mut Ui| {
                ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.choices(ui, project))
                    .inner
            };
            if ui.allocate_ui_with_layout(vec2(270.0, size.y), column, choices).inner {
                self.start(project);
            }
            ui.add_space(10.0);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), size.y), column, |ui| {
                self.changes(ui)
            });
        });
    }

    /// Returns whether one changed.
    fn choices(&mut self, ui: &mut Ui, project: &Project) -> bool {
        let edit = Form::show(ui, |form| match &mut self.source {
            Source::Sheet(_, mapping) => mapping_rows(form, mapping, &project.dialogue.languages),
            Source::Folder(_, language) => {
                let languages = project
                    .dialogue
                    .languages
                    .iter()
                    .map(|it| (it.clone(), it.clone(), String::new()));
                if let Some(picked) =
                    form.pick("Language", language, languages, "Of these recordings.")
                {
                    *language = picked;
                }
                form.note("A file is linked only if it has a line's exact name. NAME_take2 is a further take. No file is changed or renamed.", false);
            }
        });
        edit.is_some()
    }

    fn changes(&mut self, ui: &mut Ui) {
        let colours = theme::palette(ui);
        if let Some(job) = &self.job {
            ui.request_repaint_after_secs(0.03);
            ui.add(
                egui::ProgressBar::new(job.progress().share().unwrap_or(0.0)).desired_height(6.0),
            );
            return;
        }
        let Outcome { proposal, summary, remarks } = match &self.outcome {
            Some(Ok(outcome)) => outcome,
            Some(Err(error)) => {
                ui.colored_label(colours.error, format!("{error}\n\nNothing has been changed."));
                return;
            }
            None => return,
        };
        ui.strong(summary);
        proposal
            .notes
            .iter()
            .take(4)
            .for_each(|note| _ = ui.colored_label(colours.warning, widgets::sentence(note)));
        if !proposal.lacking.is_empty() {
            let label = format!(
                "Mark the {} that the sheet lacks as cut",
                counted(proposal.lacking.len(), "line")
            );
            ui.horizontal(|ui| {
                widgets::switch(ui, &label, &mut self.cut_lacking) | ui.label(&label)
            });
        }
        Table::new("Changes", &COLUMNS, remarks.len() + proposal.changes.len()).show(ui, |index| {
            // What did not go in comes first in a link, where it is the news, and last in an import.
            let skipped = if proposal.lacking.is_empty() { remarks.len() } else { 0 };
            let cells =
                match index.checked_sub(skipped).and_then(|index| proposal.changes.get(index)) {
                    Some(it) => [
                        (&it.subject, None),
                        (&it.what, Some(colours.blue)),
                        (&it.before, Some(colours.subdued)),
                        (&it.after, None),
                    ],
                    None => {
                        let [subject, what, detail] = &remarks
                            [if index < skipped { index } else { index - proposal.changes.len() }];
                        [
                            (subject, None),
                            (what, Some(colours.warning)),
                            (detail, Some(colours.subdued)),
                            (const { &String::new() }, None),
                        ]
                    }
                };
            (cells.map(|(text, colour)| (text.clone(), colour)).into(), false)
        });
    }
}

fn mapping_rows(form: &mut Form, mapping: &mut Mapping, languages: &[String]) {
    let kind = strum::EnumMessage::get_message(&mapping.dialect).unwrap_or_default();
    form.note(&format!("Read as {kind}."), false);
    if mapping.dialect == Dialect::Cast {
        return form.note(
            "Each column besides voice, actor, gender, plurality and performer is a tag.",
            false,
        );
    }
    let text_in = |language: &str| format!("Text in {language}");
    for (index, (title, field, language)) in mapping.columns.clone().into_iter().enumerate() {
        let plain = variants::<Field>().map(|(field, label, help)| ((field, None), label, help));
        let texts = languages
            .iter()
            .map(|it| ((Field::Text, Some(it.clone())), text_in(it), String::new()));
        let shown = language.as_deref().map_or(field.label().to_owned(), text_in);
        let title =
            if title.is_empty() { format!("Column {}", index + 1) } else { format!("\"{title}\"") };
        if let Some((field, language)) = form.scope(index, |form| {
            form.pick(&title, &shown, plain.chain(texts), "What this column holds.")
        }) {
            mapping.assign(index, field, language);
        }
    }
    form.ui.separator();
    let mut language = mapping.language.clone().unwrap_or_default();
    form.text(
        "Language",
        &mut language,
        "As the sheet says",
        "Of every row, such as fr. Without one, the sheet's column or the source language.",
    );
    mapping.language = Some(language.trim().to_owned()).filter(|it| !it.is_empty());
    form.switch(
        "Fill down",
        &mut mapping.fill_down,
        "A blank scene, wave or speaker repeats the one above.",
    );
    form.switch(
        "Name: text",
        &mut mapping.split_names,
        "Take the speaker from text like \"Guard: Halt!\"",
    );
    form.text("Default speaker", &mut mapping.default_speaker, "None", "For rows that name none.");
    form.text(
        "Audio extension",
        &mut mapping.audio_extension,
        "Such as wav",
        "Added to recordings that are listed without one.",
    );
}
