//! All that follows from the project and the selection: the sound, the plots, the title and the copy.

use egui::ViewportCommand;

use super::App;
use super::deriver::Derived;
use crate::ops::Link;
use crate::ui::state::{Audition, Picture};
use crate::units::Seconds;

impl App {
    pub(super) fn audition(&self) -> Audition {
        let ghost = self.transport.comparing.then(|| self.ghost.clone());
        Audition {
            selection: self.selection,
            model: self.transport.model,
            aligned: self.transport.aligned,
            ghost,
            direction: self.direction.clone(),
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
            self.transport.connection(),
        ) {
            match derived {
                Derived::Sound(renderer) => self.transport.load(*renderer),
                Derived::Picture(Picture::Shot(preview)) => self.preview = *preview,
                Derived::Picture(Picture::Dialogue(spoken)) => self.spoken = spoken,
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
