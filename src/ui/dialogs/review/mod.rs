//! Imports a sheet or links a folder: the choices, and the changes that they would make.

mod changed_words;
mod findings;
mod language;
mod refusal;
mod sheet_mapping;
mod tabs;

use std::path::{Path, PathBuf};

use egui::{Align, Layout, ScrollArea, Ui, vec2};

use self::findings::Findings;
use self::sheet_mapping::script_rows;
use super::file_picker::FileQuestion;
use super::report;
use crate::dialogue::{Dialogue, Direction, same_language};
use crate::exchange::script_sheet::{self, Corrections, Script};
use crate::files::{self, Table};
use crate::ops::{Error, Job, Progress};
use crate::project::Project;
use crate::ui::state::{Choices, Dialog, Request, Space, TaskKind, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Answer, Buttons, DropDownItem, Form, modal, notice};

pub fn choose_sheet(view: &mut View) {
    let question = FileQuestion::open("Import a sheet", "Sheet", script_sheet::EXTENSIONS);
    question.ask(view, |path, view| read_sheet(view, &path));
}

pub fn read_sheet(view: &mut View, path: &Path) {
    let name = format!("Reading {}", files::file_name(path));
    let path = path.to_owned();
    let project = view.project.clone();
    view.start(
        TaskKind::Read,
        name,
        move |_| Ok(Script::read(&path, &project, &Corrections::default())?),
        |script, view| view.show(Review::new(Source::Sheet { script, shown_tab: 0 }, view)),
    );
}

/// Reviews the import of a table that has been pasted.
pub fn sheet(view: &mut View, table: Table) {
    match Script::of_table(table, view.project) {
        Ok(script) => view.show(Review::new(Source::Sheet { script, shown_tab: 0 }, view)),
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
    /// `shown_tab` is the index of the tab whose columns the form has.
    Sheet {
        script: Script,
        shown_tab: usize,
    },
    Folder {
        path: PathBuf,
        language: String,
    },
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
            let is_ready = matches!(self.state, State::Ready(_));
            Buttons::confirm("Apply").enabled_if(is_ready).show(ui)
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
                notice::confirm(view.ctx, proposal.summary_in_words());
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
            let rest = vec2(ui.available_width(), height);
            ui.allocate_ui_with_layout(rest, column, |ui| self.show_state(ui, view));
        });
    }

    /// Shows the changes, or what stands in their way.
    fn show_state(&mut self, ui: &mut Ui, view: &View) {
        match &self.state {
            State::Working(job) => {
                widgets::progress_bar(ui, ui.available_width(), job.progress().share());
            }
            State::Failed(Error::LanguageNeeded { question, .. }) => {
                if let Some(language) = language::ask(ui, question)
                    && let Source::Sheet { script, .. } = &mut self.source
                {
                    script.choose_language(&language);
                    self.restart(view);
                }
            }
            State::Ready(findings) => {
                if self.cuts_lacking
                    && let Source::Sheet { script, .. } = &self.source
                    && let Some(warning) = script.cutting_warning()
                {
                    ui.colored_label(theme::palette(ui).warning, widgets::sentence(&warning));
                }
                findings.show(ui, &mut self.cuts_lacking);
            }
            State::Failed(error) => {
                refusal::show_cause(ui, error);
                if let Source::Sheet { script, shown_tab } = &self.source {
                    let tab = &script.tabs[*shown_tab];
                    refusal::show_first_rows(ui, &tab.table, tab.mapping.header_index);
                }
            }
        }
    }
}

impl Source {
    fn title(&self) -> String {
        match self {
            Self::Sheet { script, .. } => format!("Import {}", files::file_name(script.path())),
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
        match self {
            Self::Sheet { script, .. } => Findings::of_sheet(project, script, progress),
            Self::Folder { path, language } => {
                Findings::of_folder(&project.dialogue, path, language, progress)
            }
        }
    }

    fn rows(&mut self, form: &mut Form, dialogue: &Dialogue) {
        match self {
            Self::Sheet { script, shown_tab } => {
                script_rows(form, script, shown_tab, &dialogue.languages)
            }
            Self::Folder { language, .. } => {
                let options =
                    dialogue.languages.iter().map(|name| DropDownItem::new(name.clone(), name));
                let help = "The recordings in this folder are in this language.";
                if let Some(picked) = form.pick("Language", language, options, help) {
                    *language = picked;
                }
                let rule = "A file is linked only if it has a line's exact name. NAME_take2 is a \
                    further take. No file is changed or renamed.";
                form.note(rule);
            }
        }
    }
}
