//! Short ways for a panel to ask for an edit. In each, `name` is what Undo calls it.

use std::error::Error;

use super::{Request, View};
use crate::dialogue::{Dialogue, Scene};
use crate::doppler::{Profile, World};
use crate::project::{Edit, Emitter, Project, Shot};

impl View<'_> {
    /// Asks for an edit of the project.
    pub fn edit(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Project) + Send + 'static,
    ) {
        self.request(Request::Edit(Edit::new(name, change)));
    }

    /// Asks for an edit that may refuse. Its reason is then shown in the status bar.
    pub fn try_edit<E: Error + Send + Sync + 'static>(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Project) -> Result<(), E> + Send + 'static,
    ) {
        self.request(Request::Edit(Edit::checked(name, change)));
    }

    /// Asks for an edit of the dialogue.
    pub fn edit_dialogue(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Dialogue) + Send + 'static,
    ) {
        self.edit(name, |project| change(&mut project.dialogue));
    }

    /// Asks for an edit of the dialogue that may refuse.
    pub fn try_edit_dialogue<E: Error + Send + Sync + 'static>(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Dialogue) -> Result<(), E> + Send + 'static,
    ) {
        self.try_edit(name, |project| change(&mut project.dialogue));
    }

    /// Edits the selected profile.
    pub fn edit_profile(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Profile) + Send + 'static,
    ) {
        if let Some(id) = self.selection.profile {
            self.edit(name, move |project| project.profiles.update(id, change));
        }
    }

    /// Edits the selected shot.
    pub fn edit_shot(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Shot) + Send + 'static,
    ) {
        if let Some(id) = self.selection.shot {
            self.edit(name, move |project| project.shots.update(id, change));
        }
    }

    /// Edits the selected emitter.
    pub fn edit_emitter(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Emitter) + Send + 'static,
    ) {
        if let Some(id) = self.selection.emitter {
            self.edit_shot(name, move |shot| shot.emitters.update(id, change));
        }
    }

    /// Edits the selected scene.
    pub fn edit_scene(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Scene, &World) + Send + 'static,
    ) {
        if let Some(id) = self.selection.scene {
            self.edit(name, move |project| {
                project.dialogue.scenes.update(id, |scene| change(scene, &project.world));
            });
        }
    }
}
