//! Opening and saving projects, and asking for files.

use std::path::{Path, PathBuf};

use super::App;
use super::dialogs::Dialog;
use super::file_picker::Question;
use super::safekeeping::Hazard;
use crate::dialogue::Direction;
use crate::exchange::position_log::{self, Party};
use crate::exchange::script_sheet;
use crate::project::{Document, Project, SaveError, format};
use crate::ui::state::{Selection, Space};
use crate::ui::widgets::notice;
use crate::units::Seconds;
use crate::{audio, files, ops};

/// Something that replaces the open project.
pub enum Leaving {
    New,
    Demo,
    Open(PathBuf),
    Quit,
}

/// What a file is being chosen for.
pub enum Purpose {
    Open,
    /// And what to do once it is saved.
    SaveAs(Option<Leaving>),
    Sound,
    /// Whose path it becomes. With `None` it becomes a shot.
    Log(Option<Party>),
    Curve,
    Sheet,
    Folder,
    Relink,
    ExportCurve,
    ExportCode,
    ExportDialogue,
    Render,
}

impl App {
    pub(super) fn ask_to_leave(&mut self, leaving: Leaving) {
        if self.document.is_unsaved() {
            self.dialog = Some(Dialog::Unsaved(leaving));
        } else {
            self.leave(leaving);
        }
    }

    /// If the new project cannot be opened, the old one stays.
    pub(super) fn leave(&mut self, leaving: Leaving) {
        let (opened, name) = match leaving {
            Leaving::New => (Ok(Document::untitled(Project::default())), "Untitled"),
            Leaving::Demo => (ops::demo(&self.host.demo_audio()).map(Document::untitled), "Demo"),
            Leaving::Open(path) => (Document::open(&path), ""),
            Leaving::Quit => {
                self.closing = true;
                return self.ctx.send_viewport_cmd(egui::ViewportCommand::Close);
            }
        };
        match opened {
            Ok(document) => self.take_up(document, name.to_owned()),
            Err(error) => self.report("The project could not be opened", error),
        }
    }

    pub(super) fn take_up(&mut self, document: Document, untitled_name: String) {
        (self.document, self.untitled_name) = (document, untitled_name);
        self.document.path().inspect(|path| self.preferences.remember(path));
        (self.selection, self.ghost, self.direction) =
            (Selection::default(), None, Direction::default());
        (self.doppler, self.dialogue) = Default::default();
        self.transport.looping = self.programme.is_shot();
        self.arrivals.clear();
        (self.transport.region, self.transport.comparing) = (None, false);
        self.transport.set_playing(false);
        self.transport.seek(Seconds(0.0));
    }

    pub(super) fn save(&mut self, then: Option<Leaving>) {
        match self.document.path().map(Path::to_owned) {
            Some(path) => self.save_as(&path, then, false),
            None => self.choose_file(Purpose::SaveAs(then)),
        }
    }

    pub(super) fn save_as(&mut self, path: &Path, then: Option<Leaving>, overwrite: bool) {
        let mut request = self.document.begin_save(path);
        request.expected.take_if(|_| overwrite);
        match ops::project::save_with_demo_audio(request, &self.host.demo_audio()) {
            Ok((saved, edit)) => {
                edit.into_iter().for_each(|edit| self.apply(edit));
                self.document.finish_save(saved);
            }
            Err(SaveError::ReadOnly(path)) => {
                return self.dialog = Some(Dialog::Hazard(Hazard::ReadOnly(path, then)));
            }
            Err(SaveError::ChangedOnDisk(path)) => {
                return self.dialog = Some(Dialog::Hazard(Hazard::WouldOverwrite(path, then)));
            }
            Err(SaveError::Failed(error)) => {
                return self.report("The project was not saved", error);
            }
        }
        self.preferences.remember(&files::absolute(path));
        notice::confirm(&self.ctx, format!("Saved {}", path.display()));
        then.into_iter().for_each(|leaving| self.leave(leaving));
    }

    fn relink(&mut self, folder: PathBuf) {
        self.run_operation(
            format!("Searching {}", files::file_name(&folder)),
            ops::project::Relink { folder },
        );
    }

    pub(super) fn choose_file(&mut self, purpose: Purpose) {
        let project = self.document.project();
        let projects = ("Passby project", &[format::EXTENSION][..]);
        let (title, kind, name) = match &purpose {
            Purpose::Open => ("Open a project", projects, None),
            Purpose::SaveAs(_) => ("Save the project", projects, Some(self.name())),
            Purpose::Sound => ("Load a sound", ("Sound", audio::EXTENSIONS), None),
            Purpose::Log(_) => ("Load a position log", ("Table", position_log::EXTENSIONS), None),
            Purpose::ExportCurve => {
                let name = self.selection.profile(project).map(|profile| profile.name.clone());
                (
                    "Export the curve",
                    ("Curve", ops::export::extensions(self.curve_export.format)),
                    name,
                )
            }
            Purpose::Curve => {
                ("Import a curve", ("Curve", ops::import::CurveFile::EXTENSIONS), None)
            }
            Purpose::ExportCode => ("Choose a folder for the code", ("Folder", &[][..]), None),
            Purpose::Sheet => ("Import a sheet", ("Sheet", script_sheet::EXTENSIONS), None),
            Purpose::Relink => {
                ("Choose where the missing files are now", ("Folder", &[][..]), None)
            }
            Purpose::Folder => ("Link a folder of recordings", ("Folder", &[][..]), None),
            Purpose::ExportDialogue => {
                let name = format!("{} {}", self.name(), self.dialogue_export.export.format);
                ("Export the dialogue", ("Sheet", self.dialogue_export.extensions()), Some(name))
            }
            Purpose::Render => ("Render to WAV", ("WAV", &["wav"][..]), self.rendered_name()),
        };
        let folder = self.document.path().and_then(Path::parent).map(Path::to_owned);
        let folder = folder.or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let save_as = name.map(|name| format!("{}.{}", files::legal_name(&name), kind.1[0]));
        self.picker.ask(&self.ctx, Question { purpose, title, kind, folder, save_as });
    }

    /// Of the shot or the scene that a render would write.
    pub(super) fn rendered_name(&self) -> Option<String> {
        let project = self.document.project();
        match self.selection.space {
            Space::Doppler => self.selection.shot(project).map(|shot| shot.name.clone()),
            Space::Dialogue => self.selection.scene(project).map(|scene| scene.name.clone()),
        }
    }

    pub(super) fn poll_picker(&mut self) {
        let Some((purpose, path)) = self.picker.show(&self.ctx) else { return };
        match purpose {
            Purpose::Open => self.ask_to_leave(Leaving::Open(path)),
            Purpose::SaveAs(then) => self.save_as(&path, then, false),
            Purpose::Relink => self.relink(path),
            Purpose::Sound => self.bring_in_sound(&path),
            Purpose::Log(party) => self.bring_in_log(&path, party),
            Purpose::Curve => self.bring_in_curves(&path, None),
            Purpose::ExportCode => self.export_code(path),
            Purpose::Sheet => self.bring_in_sheet(&path),
            Purpose::Folder => self.review_folder(&path),
            Purpose::ExportDialogue => self.export_dialogue(path),
            Purpose::ExportCurve => self.export_curve(path),
            Purpose::Render => self.render(path),
        }
    }
}
