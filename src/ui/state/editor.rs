//! A document, and where the user is in it.

use super::{Listening, PlaybackTarget, Selection};
use crate::curve::Curve;
use crate::dialogue::Direction;
use crate::files;
use crate::ops::preview::{Audition, Ghost, LineAudition, SceneAudition, ShotAudition};
use crate::project::{Document, FileVersion};

/// All that the user's gestures change: the document, the selection and the way of listening.
pub struct Editor {
    pub document: Document,
    pub selection: Selection,
    pub listening: Listening,
    /// The language, ears and states that dialogue is seen and heard with.
    pub direction: Direction,
    /// The curve that the user has kept for comparison.
    pub pinned_curve: Option<Curve>,
    /// Someone else's version of the project's file, once the user has been told of it.
    pub noticed_version: Option<FileVersion>,
    /// What the project is called until it has a file.
    untitled_name: String,
}

impl Editor {
    pub fn new(document: Document, untitled_name: String) -> Self {
        Self {
            document,
            selection: Selection::default(),
            listening: Listening::default(),
            direction: Direction::default(),
            pinned_curve: None,
            noticed_version: None,
            untitled_name,
        }
    }

    /// Returns the project's name, as the window's title has it.
    pub fn name(&self) -> String {
        self.document.path().map_or_else(|| self.untitled_name.clone(), files::file_stem)
    }

    /// Replaces whatever was selected and has since been removed, by an edit or an undo.
    pub fn repair_selection(&mut self) {
        let project = self.document.project();
        self.selection.repair(project);
        let dialogue = &project.dialogue;
        let language = dialogue.language(Some(&self.direction.language));
        self.direction.language = language.unwrap_or(dialogue.source_language()).to_owned();
    }

    /// Returns what Play would play.
    pub fn audition(&self) -> Audition {
        let Listening { model, aligned, .. } = self.listening;
        let direction = || self.direction.clone();
        match self.selection.playback_target() {
            PlaybackTarget::Nothing => Audition::Nothing,
            PlaybackTarget::Shot(shot) => {
                Audition::Shot(ShotAudition { shot, model, aligned, ghost: self.ghost() })
            }
            PlaybackTarget::Scene(scene) => {
                Audition::Scene(SceneAudition { scene, direction: direction(), model })
            }
            PlaybackTarget::Line(line) => {
                Audition::Line(LineAudition { line, direction: direction() })
            }
        }
    }

    fn ghost(&self) -> Option<Ghost> {
        let profile = self.selection.profile.filter(|_| self.listening.comparing)?;
        Some(match &self.pinned_curve {
            Some(curve) => Ghost::Pinned { profile, curve: curve.clone() },
            None => Ghost::Physics { profile },
        })
    }
}
