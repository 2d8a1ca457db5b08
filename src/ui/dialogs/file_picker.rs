//! Asks for a file: in the system's dialog, or where there is none, by a typed path.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::time::{Duration, Instant};

use egui::{Key, TextEdit, Ui};

use crate::files;
use crate::ops::Job;
use crate::ui::state::{Choices, Dialog, View};
use crate::ui::theme;
use crate::ui::widgets::{Answer, Buttons, modal};

/// rfd reports a missing dialog as a cancelled one. Nobody cancels sooner than this.
const MIN_TIME_TO_CANCEL: Duration = Duration::from_millis(300);

/// A request for the path of a file or a folder.
pub struct FileQuestion {
    title: &'static str,
    wanted: Wanted,
}

enum Wanted {
    Folder,
    Existing(FileType),
    New { file_type: FileType, suggested_name: String },
}

#[derive(Clone, Copy)]
struct FileType {
    name: &'static str,
    /// The usual one comes first.
    extensions: &'static [&'static str],
}

impl FileQuestion {
    /// Asks for a file that exists. `type_name` is what the system's dialog calls such files.
    pub fn open(
        title: &'static str,
        type_name: &'static str,
        extensions: &'static [&'static str],
    ) -> Self {
        Self { title, wanted: Wanted::Existing(FileType { name: type_name, extensions }) }
    }

    /// Asks where to write a file, and suggests one that is named after `subject`.
    pub fn save(
        title: &'static str,
        type_name: &'static str,
        extensions: &'static [&'static str],
        subject: &str,
    ) -> Self {
        let file_type = FileType { name: type_name, extensions };
        let suggested_name = format!("{}.{}", files::legal_name(subject), extensions[0]);
        Self { title, wanted: Wanted::New { file_type, suggested_name } }
    }

    pub fn folder(title: &'static str) -> Self {
        Self { title, wanted: Wanted::Folder }
    }

    /// Asks, starting in the project's folder. `then` gets the path unless the user cancels.
    pub fn ask(self, view: &mut View, then: impl FnOnce(PathBuf, &mut View) + 'static) {
        let project_folder = view.document().path().and_then(Path::parent).map(Path::to_owned);
        let folder = project_folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let stage = if view.host.desktop {
            Stage::System(self.open_system_dialog(&folder, view))
        } else {
            Stage::typing(&self.suggestion(&folder))
        };
        view.show(FilePicker { question: self, folder, stage, then: Box::new(then) });
    }

    /// The dialog is made on this thread, as macOS demands, and awaited on another so that the window
    /// keeps playing.
    fn open_system_dialog(&self, folder: &Path, view: &View) -> Job<SystemAnswer> {
        let dialog = rfd::AsyncFileDialog::new().set_title(self.title).set_directory(folder);
        let choice: Pin<Box<dyn Future<Output = _> + Send>> = match &self.wanted {
            Wanted::Folder => Box::pin(dialog.pick_folder()),
            Wanted::Existing(FileType { name, extensions }) => {
                Box::pin(dialog.add_filter(*name, extensions).pick_file())
            }
            Wanted::New { file_type: FileType { name, extensions }, suggested_name } => Box::pin(
                dialog.add_filter(*name, extensions).set_file_name(suggested_name).save_file(),
            ),
        };
        let opened_at = Instant::now();
        Job::spawn("The file dialog", view.waker, move |_| {
            Ok(match pollster::block_on(choice) {
                Some(file) => SystemAnswer::Chosen(file.into()),
                None if opened_at.elapsed() < MIN_TIME_TO_CANCEL => SystemAnswer::NoDialog,
                None => SystemAnswer::Cancelled,
            })
        })
    }

    fn suggestion(&self, folder: &Path) -> PathBuf {
        match &self.wanted {
            Wanted::New { suggested_name, .. } => folder.join(suggested_name),
            // This ends in a separator, ready for a name to be typed.
            _ => folder.join(""),
        }
    }

    /// Gives a new file its usual extension if it lacks one. Not every system dialog does.
    fn with_extension(&self, path: &Path) -> PathBuf {
        match &self.wanted {
            Wanted::New { file_type, .. } if !files::has_extension(path, file_type.extensions) => {
                path.with_added_extension(file_type.extensions[0])
            }
            _ => path.to_owned(),
        }
    }
}

type PathHandler = Box<dyn FnOnce(PathBuf, &mut View)>;

struct FilePicker {
    question: FileQuestion,
    /// A typed path that is relative starts from here.
    folder: PathBuf,
    stage: Stage,
    then: PathHandler,
}

enum Stage {
    System(Job<SystemAnswer>),
    Typing(String),
}

enum SystemAnswer {
    Chosen(PathBuf),
    Cancelled,
    NoDialog,
}

impl Stage {
    fn typing(path: &Path) -> Self {
        Self::Typing(path.display().to_string())
    }
}

impl Dialog for FilePicker {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = match &mut self.stage {
            Stage::System(job) => {
                let answer = job.poll().map(|result| result.unwrap_or(SystemAnswer::NoDialog));
                self.follow_system_dialog(answer, view)
            }
            Stage::Typing(text) => modal(view.ctx, self.question.title, |ui| {
                path_field(ui, &self.question, &self.folder, text)
            }),
        };
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(path) => (self.then)(path, view),
            Answer::Cancelled => {}
        }
        None
    }
}

impl FilePicker {
    fn follow_system_dialog(
        &mut self,
        answer: Option<SystemAnswer>,
        view: &View,
    ) -> Answer<PathBuf> {
        let path_to_type = match answer {
            Some(SystemAnswer::Chosen(chosen)) => {
                let path = self.question.with_extension(&chosen);
                // The system has not asked about replacing the file with the extension added.
                if path == chosen || !path.exists() {
                    return Answer::Chosen(path);
                }
                path
            }
            Some(SystemAnswer::Cancelled) => return Answer::Cancelled,
            Some(SystemAnswer::NoDialog) => self.question.suggestion(&self.folder),
            None => {
                let answer = modal(view.ctx, self.question.title, |ui| {
                    ui.label("Make your choice in the system's file dialog.");
                    Buttons::cancel().or("Type a path instead", ()).show(ui)
                });
                match answer {
                    Answer::Pending => return Answer::Pending,
                    Answer::Cancelled => return Answer::Cancelled,
                    Answer::Chosen(()) => self.question.suggestion(&self.folder),
                }
            }
        };
        self.stage = Stage::typing(&path_to_type);
        view.ctx.request_repaint();
        Answer::Pending
    }
}

fn path_field(
    ui: &mut Ui,
    question: &FileQuestion,
    folder: &Path,
    text: &mut String,
) -> Answer<PathBuf> {
    ui.weak(match question.wanted {
        Wanted::Folder => "Type or paste the path of the folder.",
        Wanted::Existing(_) | Wanted::New { .. } => "Type or paste the path of the file.",
    });
    let field = ui
        .add(TextEdit::singleline(text).desired_width(f32::INFINITY))
        .accessible_name("File path");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    let path = question.with_extension(&typed_path(text, folder));
    let would_replace = matches!(question.wanted, Wanted::New { .. }) && path.exists();
    if would_replace {
        ui.colored_label(theme::palette(ui).warning, "A file with this name exists.");
    }
    let verb = match question.wanted {
        Wanted::New { .. } if would_replace => "Replace",
        Wanted::New { .. } => "Save",
        Wanted::Existing(_) => "Open",
        Wanted::Folder => "Choose",
    };
    match Buttons::main(verb, path.clone()).show(ui) {
        // Enter in the field is not enough to replace a file.
        Answer::Pending if is_entered && !would_replace => Answer::Chosen(path),
        answer => answer,
    }
}

/// Reads a path as it is pasted or typed: perhaps in quotation marks, and perhaps from `~/`.
fn typed_path(text: &str, folder: &Path) -> PathBuf {
    // The field starts out with the folder in it, so a whole path may be pasted after that.
    let prefilled = folder.join("").display().to_string();
    let text = text.strip_prefix(&prefilled).unwrap_or(text);
    let text = text.trim().trim_matches('"');
    let in_home = text.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| folder.join(text))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_path_that_is_pasted_after_the_folder_replaces_it() {
        let folder = std::env::temp_dir().join("project");
        let typed_after =
            |text: &str| typed_path(&format!("{}{text}", folder.join("").display()), &folder);
        let elsewhere = std::env::temp_dir().join("pass.wav");
        assert_eq!(typed_after("pass.wav"), folder.join("pass.wav"));
        assert_eq!(typed_after(&elsewhere.display().to_string()), elsewhere);
    }
}
