//! Files that are dropped or chosen. Each is read first, and enters the project only if it can be.

use std::path::Path;

use super::dialogs::Dialog;
use super::file_actions::Leaving;
use super::{App, Finished};
use crate::entity::Id;
use crate::exchange::position_log::Party;
use crate::files::{self, FileError, Table};
use crate::ops::import::{self, CurveFile, FileKind, LogOrCurves};
use crate::ops::{Link, Place};
use crate::project::{Edit, LogLink, Motion, Shot, SoundSource};
use crate::ui::dialogs::import_curve::CurveImport;
use crate::ui::dialogs::review::Review;
use crate::ui::state::{Selection, Space};
use crate::ui::widgets::notice;

pub struct Arrival {
    pub link: Link,
    /// What was selected when it was chosen.
    selection: Selection,
    /// Whose path a log becomes. With `None` it becomes a shot of its own.
    party: Option<Party>,
}

impl App {
    /// A table is a script in the Dialogue workspace, and a position log or a curve in the other.
    pub(super) fn take_dropped(&mut self, path: &Path) {
        match import::classify(path, self.selection.space == Space::Dialogue) {
            FileKind::Folder => self.review_folder(path),
            FileKind::Project => self.ask_to_leave(Leaving::Open(path.to_owned())),
            FileKind::Curves => self.bring_in_curves(path, None),
            FileKind::Sheet => self.bring_in_sheet(path),
            FileKind::LogOrCurves => self.bring_in_log(path, None),
            FileKind::Sound => self.bring_in_sound(path),
        }
    }

    pub(super) fn review_folder(&mut self, folder: &Path) {
        let review =
            Review::of_folder(folder.to_owned(), &self.direction.language, self.document.project());
        self.dialog = Some(Dialog::Review(Box::new(review)));
    }

    pub(super) fn review_sheet(&mut self, table: Table) {
        match Review::of_sheet(table, self.document.project()) {
            Ok(review) => self.dialog = Some(Dialog::Review(Box::new(review))),
            Err(error) => self.report("The sheet could not be read", error),
        }
    }

    pub(super) fn bring_in_sheet(&mut self, path: &Path) {
        let path = path.to_owned();
        self.start(format!("Reading {}", files::file_name(&path)), move |_| {
            Ok(Finished::Sheet(Box::new(Table::read(&path)?)))
        });
    }

    /// If the file has none, `not_a_log` is the error to show.
    pub(super) fn bring_in_curves(&mut self, path: &Path, not_a_log: Option<FileError>) {
        let (path, profile) = (
            path.to_owned(),
            self.selection.profile(self.document.project()).map(|it| it.name.clone()),
        );
        self.start(format!("Reading {}", files::file_name(&path)), move |_| {
            let found = match not_a_log {
                Some(error) => match import::read_log_or_curves(&path, &mut Default::default())? {
                    LogOrCurves::Curves(file) => file,
                    LogOrCurves::Log(_) => return Err(error.into()),
                },
                None => CurveFile::read(&path)?,
            };
            Ok(Finished::Curves(Box::new(CurveImport::new(found, profile.unwrap_or_default()))))
        });
    }

    pub(super) fn bring_in_sound(&mut self, path: &Path) {
        let link = Link::Sound(SoundSource::File(files::absolute(path)));
        self.arrivals.push(Arrival { link, selection: self.selection, party: None });
    }

    pub(super) fn bring_in_log(&mut self, path: &Path, party: Option<Party>) {
        let link = Link::Log(LogLink { file: files::absolute(path), y_up: false });
        self.arrivals.push(Arrival { link, selection: self.selection, party });
    }

    /// Puts each file that has been read into the project, or says why it cannot go in.
    pub(super) fn take_arrivals(&mut self) {
        let library = self.loader.library().clone();
        let read: Vec<_> =
            self.arrivals.extract_if(.., |arrival| library.has(&arrival.link)).collect();
        for Arrival { link, selection, party } in read {
            let taken = match (library.error(&link), link) {
                (Some(error), Link::Log(link)) if party.is_none() => {
                    self.bring_in_curves(&link.file, Some(error.clone()));
                    Ok(())
                }
                (Some(error), _) => Err(error.clone()),
                (None, Link::Sound(SoundSource::File(file)))
                    if selection.space == Space::Dialogue =>
                {
                    self.take_recording(&file, selection)
                }
                (None, Link::Sound(sound)) => {
                    self.take_sound(sound, selection);
                    Ok(())
                }
                (None, Link::Log(link)) => self.take_log(link, selection, party),
            };
            taken.unwrap_or_else(|error| self.report("The file could not be used", error));
            self.ctx.request_repaint();
        }
    }

    fn take_recording(&mut self, file: &Path, selection: Selection) -> Result<(), FileError> {
        let at = selection.line.ok_or_else(|| {
            FileError::new(file, "select the line that it is a take of, or drop its folder")
        })?;
        self.apply(import::add_take(at, self.direction.language.clone(), file.to_owned()));
        Ok(())
    }

    /// For the selected emitter, or with none, in a new shot.
    fn take_sound(&mut self, sound: SoundSource, selection: Selection) {
        notice::confirm(&self.ctx, format!("Loaded {}", sound.name()));
        let project = self.document.project();
        if let Some((shot, emitter)) = selection.shot.zip(selection.emitter) {
            self.apply(import::change_sound(shot, emitter, sound));
        } else if let Some(profile) = project.profiles.or_first(selection.profile) {
            self.add_shot(import::shot_of_sound(&sound, profile, &project.world));
        }
    }

    fn take_log(
        &mut self,
        link: LogLink,
        selection: Selection,
        party: Option<Party>,
    ) -> Result<(), FileError> {
        let project = self.document.project();
        if let Some((party, shot)) = party.zip(selection.shot) {
            self.loader.library().path_error(&link, party).map_or(Ok(()), Err)?;
            self.apply(Edit::new("Change path", move |project| {
                let emitter = selection.emitter.filter(|_| party == Party::Emitter);
                project.shots.update(shot, |shot| shot.set_motion(emitter, Motion::Log(link)));
            }));
        } else if let Some(profile) = project.profiles.or_first(selection.profile) {
            let sound = selection.emitter(project).map(|emitter| emitter.sound.clone());
            let sound = sound.unwrap_or(SoundSource::BuiltIn(crate::project::BuiltIn::Engine));
            let shot = import::shot_of_log(
                link.clone(),
                sound,
                profile,
                &mut self.loader.library().clone(),
            );
            self.add_shot(shot.map_err(|error| FileError::new(&link.file, error))?);
        }
        Ok(())
    }

    fn add_shot(&mut self, shot: Shot) {
        let (id, name) = (Id::random(), self.document.project().shots.free_name(&shot.name));
        self.apply(Edit::new("Add shot", move |project| {
            project.shots.put(id, Shot { name, ..shot })
        }));
        self.go_to(Place::Shot { shot: id, emitter: None, time: None });
    }
}
