//! Files out. Anything that can be slow is written on another thread.

use std::path::PathBuf;

use super::dialogs::Dialog;
use super::{App, Finished};
use crate::audio::Mix;
use crate::files;
use crate::ops::dialogue::Measurements;
use crate::ops::export::{self, Exported};
use crate::ops::preview::{Audition, SceneAudition};
use crate::ops::render::{RenderOptions, SceneRender, ShotRender};
use crate::ops::{self, Push};
use crate::project::{Content, Edit, Export, Project};
use crate::ui::dialogs::push::PushDialog;
use crate::ui::state::Space;
use crate::ui::widgets::notice;

impl App {
    pub(super) fn export(&mut self, path: PathBuf, write: fn(&mut Self, PathBuf)) {
        match ops::protect_inputs(&path, self.document.project(), self.document.path()) {
            Ok(()) => write(self, path),
            Err(error) => self.report("The file was not written", error),
        }
    }

    pub(super) fn export_curve(&mut self, path: PathBuf) {
        if let Some(profile) = self.selection.profile {
            self.export_for_the_game(self.curve_export.content(profile), path);
        }
    }

    pub(super) fn export_code(&mut self, folder: PathBuf) {
        if let Some(profile) = self.selection.profile {
            self.export_for_the_game(
                Content::Code { profile, language: self.code_language },
                folder,
            );
        }
    }

    fn export_for_the_game(&mut self, content: Content, path: PathBuf) {
        let (project, project_path) = self.prepare(vec![content.clone()]);
        self.start(format!("Writing {}", files::file_name(&path)), move |_| {
            Ok(Finished::Exported(
                export::write(&project, project_path.as_deref(), &content, &path)?,
                false,
            ))
        });
    }

    pub(super) fn export_again(&mut self) {
        let contents =
            self.document.project().exports.iter().map(|it| it.content.clone()).collect();
        let (project, project_path) = self.prepare(contents);
        self.start("Exporting".to_owned(), move |progress| {
            Ok(Finished::Exported(export::redo(&project, project_path.as_deref(), progress)?, true))
        });
    }

    /// The project as it is to be exported, and its file.
    fn prepare(&mut self, contents: Vec<Content>) -> (Project, Option<PathBuf>) {
        self.apply(Edit::new("Prepare export", move |project| {
            contents.iter().for_each(|content| _ = export::prepare(project, content));
        }));
        (self.document.project().clone(), self.document.path().map(PathBuf::from))
    }

    pub(super) fn finish_export(&mut self, mut done: Exported, redone: bool) {
        let exports = std::mem::take(&mut done.exports);
        self.apply(Edit::new("Remember export", |project| {
            // Its profile may have been deleted while it was being written.
            let alive = |export: &Export| {
                export.content.profile().is_none_or(|id| project.profiles.get(id).is_some())
            };
            exports
                .into_iter()
                .filter(alive)
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|export| project.remember(export));
        }));
        if redone || !done.warnings.is_empty() {
            self.dialog = Some(Dialog::Exported(done, redone));
        } else {
            notice::confirm(&self.ctx, done.summaries.concat());
        }
    }

    pub(super) fn open_push_dialog(&mut self) {
        let Some((id, profile)) =
            self.selection.profile.zip(self.selection.profile(self.document.project()))
        else {
            return;
        };
        let (url, object) = (self.preferences.wwise_url.clone(), self.curve_export.object.clone());
        let push = Push {
            url,
            object,
            tolerance: self.curve_export.tolerance,
            timeout: Push::DEFAULT_TIMEOUT,
        };
        self.dialog = Some(Dialog::Push(Box::new(PushDialog::new(push, id, profile.clone()))));
    }

    pub(super) fn export_dialogue(&mut self, path: PathBuf) {
        let export = self.dialogue_export.export.clone();
        if let Some(content) = export.for_a_game() {
            return self.export_for_the_game(content, path);
        }
        if export.names_files() {
            self.apply(Edit::new("Freeze file names", |project| {
                _ = project.dialogue.freeze_names()
            }));
        }
        let project = self.document.project().clone();
        self.start(format!("Writing {}", files::file_name(&path)), move |progress| {
            let summary = export.write(&project, &path, &mut Measurements::default(), progress)?;
            Ok(Finished::Done(summary.lines().next().unwrap_or_default().to_owned(), None))
        });
    }

    pub(super) fn open_render_dialog(&mut self) {
        let is_shot = self.selection.space == Space::Doppler;
        let plan = || self.audition().plan(self.document.project(), self.loader.library());
        let shot = is_shot.then(plan);
        self.render.open(shot.as_ref());
        self.dialog = Some(Dialog::Render);
    }

    /// The selected shot or scene, as it is heard.
    pub(super) fn render(&mut self, output: PathBuf) {
        let name = format!("Rendering {}", files::file_name(&output));
        let mix = if self.render.dry { Mix::Dry } else { Mix::Stereo };
        let options = RenderOptions { mix, ..self.render.options };
        match (self.audition(), self.selection.scene) {
            (Audition::Shot(audition), _) => {
                let trace = self.render.traced.then(|| output.with_extension("trace.csv"));
                let subsonic_remedy = "turn on Bake subsonic";
                self.run_operation(
                    name,
                    ShotRender {
                        audition,
                        options,
                        bake: self.render.bake,
                        output,
                        trace,
                        subsonic_remedy,
                    },
                );
            }
            (_, Some(scene)) => {
                let audition = SceneAudition {
                    scene,
                    direction: self.direction.clone(),
                    model: self.transport.model,
                };
                self.run_operation(name, SceneRender { audition, options, output });
            }
            _ => {}
        }
    }
}
