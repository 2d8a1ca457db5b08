//! What the user has chosen to hear, and what follows from it.

use super::{Selection, Space};
use crate::audio::Plan;
use crate::curve::Curve;
use crate::dialogue::Direction;
use crate::doppler::Model;
use crate::ops::{Library, Link};
use crate::project::Project;
use crate::ui::dialogue::{self, Spoken};
use crate::ui::doppler::{self, Preview};

#[derive(Clone, PartialEq)]
pub struct Audition {
    pub selection: Selection,
    pub model: Model,
    pub aligned: bool,
    /// Heard in place of the selected profile's curve. The inner `None` is plain physics.
    pub ghost: Option<Option<Curve>>,
    pub direction: Direction,
}

/// What there is to draw of it.
pub enum Picture {
    Shot(Box<Preview>),
    Dialogue(Spoken),
}

impl Audition {
    /// The files that it plays.
    pub fn links(&self, project: &Project) -> Vec<Link> {
        match self.selection.space {
            Space::Doppler => {
                self.selection.shot(project).into_iter().flat_map(Link::in_shot).collect()
            }
            Space::Dialogue => dialogue::links(self, project),
        }
    }

    /// Hands over the sound first, as the ear is less patient than the eye.
    pub fn work_out(
        &self,
        project: &Project,
        library: &Library,
        play: impl FnOnce(Plan),
    ) -> Picture {
        match self.selection.space {
            Space::Doppler => {
                play(doppler::plan(self, project, library));
                Picture::Shot(Box::new(Preview::new(self, project, library)))
            }
            Space::Dialogue => {
                let (plan, spoken) = dialogue::rehearse(self, project, library);
                play(plan);
                Picture::Dialogue(spoken)
            }
        }
    }
}
