//! Files out. Anything that can be slow is written on another thread.

use std::path::PathBuf;

use super::App;
use super::dialogs::Dialog;
use crate::audio::Mix;
use crate::files;
use crate::ops::dialogue::DialogueExport;
use crate::ops::export::{ExportAgain, GameExport, WwiseTarget};
use crate::ops::preview::{Audition, SceneAudition};
use crate::ops::render::{RenderOptions, SceneRender, ShotRender};
use crate::project::Content;
use crate::ui::dialogs::push::PushDialog;
use crate::ui::state::Space;

impl App {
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

    fn export_for_the_game(&mut self, content: Content, output: PathBuf) {
        self.run_operation(
            format!("Writing {}", files::file_name(&output)),
            GameExport { content, output },
        );
    }

    pub(super) fn export_again(&mut self) {
        self.run_operation("Exporting".to_owned(), ExportAgain);
    }

    pub(super) fn open_push_dialog(&mut self) {
        let Some((id, profile)) =
            self.selection.profile.zip(self.selection.profile(self.document.project()))
        else {
            return;
        };
        let (url, object) = (self.preferences.wwise_url.clone(), self.curve_export.object.clone());
        let push = WwiseTarget {
            url,
            object,
            tolerance: self.curve_export.tolerance,
            timeout: WwiseTarget::DEFAULT_TIMEOUT,
        };
        self.dialog = Some(Dialog::Push(Box::new(PushDialog::new(push, id, profile.clone()))));
    }

    pub(super) fn export_dialogue(&mut self, output: PathBuf) {
        let options = self.dialogue_export.export.clone();
        self.run_operation(
            format!("Writing {}", files::file_name(&output)),
            DialogueExport { options, output },
        );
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
