//! All that follows from the project and the selection: the sound, the plots, the title and the copy.

use egui::ViewportCommand;

use super::App;
use super::deriver::Derived;
use crate::ops::Link;
use crate::ops::preview::{Audition, Ghost, LineAudition, Preview, SceneAudition, ShotAudition};
use crate::ui::state::PlaybackTarget;
use crate::units::Seconds;

impl App {
    pub(super) fn audition(&self) -> Audition {
        let selection = &self.selection;
        let model = self.transport.model;
        let direction = self.direction.clone();
        let ghost =
            selection.profile.filter(|_| self.transport.comparing).map(|profile| {
                match self.ghost.clone() {
                    Some(curve) => Ghost::Pinned { profile, curve },
                    None => Ghost::Physics { profile },
                }
            });
        match selection.playback_target() {
            PlaybackTarget::Nothing => Audition::Nothing,
            PlaybackTarget::Shot(shot) => {
                Audition::Shot(ShotAudition { shot, model, aligned: self.transport.aligned, ghost })
            }
            PlaybackTarget::Scene(scene) => {
                Audition::Scene(SceneAudition { scene, direction, model })
            }
            PlaybackTarget::Line(line) => Audition::Line(LineAudition { line, direction }),
        }
    }

    pub(super) fn catch_up(&mut self) {
        self.take_arrivals();
        self.selection.settle(self.document.project());
        self.follow_programme();
        let project = self.document.project();
        let language = project.dialogue.language(Some(&self.direction.language));
        self.direction.language = language.unwrap_or(project.dialogue.source_language()).to_owned();

        let audition = self.audition();
        let known =
            self.links.take().filter(|(old, heard, _)| old.is_same(project) && *heard == audition);
        // What is heard first is read first.
        let fresh = || (project.clone(), audition.clone(), audition.links(project));
        let (.., links) = self.links.insert(known.unwrap_or_else(fresh));
        let arriving = self.arrivals.iter().map(|arrival| arrival.link.clone());
        self.loader.want(arriving.chain(links.iter().cloned()).collect(), Link::all_in(project));
        if let Err(error) = self.loader.poll() {
            crate::ui::widgets::notice::refuse(&self.ctx, error);
        }

        for derived in self.deriver.update(
            project,
            self.loader.library(),
            audition,
            self.selection.emitter,
            self.transport.connection(),
        ) {
            match derived {
                Derived::Sound(renderer) => self.transport.load(*renderer),
                Derived::Picture(Preview::Shot(preview)) => self.preview = *preview,
                Derived::Picture(Preview::Dialogue(spoken)) => self.spoken = spoken,
                Derived::Picture(Preview::Nothing) => {
                    (self.preview, self.spoken) = Default::default()
                }
                Derived::Problems(problems) => self.problems = problems,
            }
            self.ctx.request_repaint();
        }

        if self.play_when_ready && !self.loader.is_busy() && !self.deriver.is_busy() {
            self.play_when_ready = false;
            self.transport.seek(Seconds(0.0));
            self.transport.set_playing(true);
        }

        let name = self.name();
        self.autosave.update((!self.closing).then_some(&self.document), || name.clone());
        let title =
            format!("{}{} – Passby", name, if self.document.is_unsaved() { "*" } else { "" });
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}
