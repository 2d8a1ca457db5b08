//! What the panels show. It is not part of the project, so changing it is no edit.

use strum::{EnumMessage, VariantArray};

use crate::dialogue::{Actor, LineAt, Scene, Voice};
use crate::doppler::{Attenuation, AttenuationCurve, Profile};
use crate::entity::Id;
use crate::ops::Place;
use crate::project::{Emitter, Project, Shot};

/// One of the two workspaces.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumMessage, VariantArray)]
pub enum Space {
    /// Draw pitch curves and hear them on moving sources.
    #[default]
    #[strum(message = "Doppler")]
    Doppler,
    /// Voices, lines, recordings and scenes.
    #[strum(message = "Dialogue")]
    Dialogue,
}

/// A tab of the Doppler workspace.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumMessage, VariantArray)]
pub enum CurveTab {
    /// Edit the pitch curve, as the game or the middleware holds it.
    #[default]
    #[strum(message = "By ratio")]
    Ratio,
    /// See the pitch that the curve and the intensity give at each speed.
    #[strum(message = "By speed")]
    Speed,
    /// How the selected attenuation lowers the level with distance.
    #[strum(message = "Volume")]
    Volume,
    /// How the selected attenuation dulls a sound with distance.
    #[strum(message = "Low-pass")]
    LowPass,
}

impl CurveTab {
    /// Returns the curve that it shows, unless that is a profile's.
    pub fn attenuation_curve(self) -> Option<AttenuationCurve> {
        match self {
            Self::Ratio | Self::Speed => None,
            Self::Volume => Some(AttenuationCurve::Volume),
            Self::LowPass => Some(AttenuationCurve::LowPass),
        }
    }
}

/// A tab of the Dialogue workspace.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumMessage, VariantArray)]
pub enum Tab {
    /// Every line, in a table.
    #[default]
    #[strum(message = "Lines")]
    Lines,
    /// For one wave, what each speaker would say to each listener.
    #[strum(message = "Matrix")]
    Matrix,
    /// Every place where the game could ask for a line and get nothing to say.
    #[strum(message = "Holes")]
    Holes,
    /// Write a conversation, and hear it in place.
    #[strum(message = "Scene")]
    Scene,
    /// What is recorded, missing or stale, and each file's figures.
    #[strum(message = "Recordings")]
    Recordings,
}

/// What the dialogue inspector shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    Line,
    Voice(Id<Voice>),
    Actor(Id<Actor>),
    Scene,
    Settings,
}

/// What is selected in both workspaces.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Selection {
    pub space: Space,
    /// The shot that plays.
    pub shot: Option<Id<Shot>>,
    pub emitter: Option<Id<Emitter>>,
    /// An index into whichever drawn path is being edited.
    pub knot: usize,
    /// The profile in the curve editor. It follows the emitter's, until another is picked.
    pub profile: Option<Id<Profile>>,
    /// The attenuation in the curve editor. It follows the emitter's in the same way.
    pub attenuation: Option<Id<Attenuation>>,
    pub curve_tab: CurveTab,
    followed: Option<Followed>,
    /// Whether a profile has been picked since the last repair.
    is_profile_picked: bool,

    pub tab: Tab,
    pub focus: Focus,
    pub line: Option<LineAt>,
    pub scene: Option<Id<Scene>>,
    /// An index into the scene's steps.
    pub step: Option<usize>,
    /// An index into the scene's cast.
    pub placement: usize,
}

/// The selected emitter and what it plays with, when the selection last followed them.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Followed {
    emitter: Id<Emitter>,
    profile: Id<Profile>,
    attenuation: Id<Attenuation>,
}

/// What the transport plays.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum PlaybackTarget {
    #[default]
    Nothing,
    Shot(Id<Shot>),
    Scene(Id<Scene>),
    Line(LineAt),
}

impl PlaybackTarget {
    pub fn is_shot(self) -> bool {
        matches!(self, Self::Shot(_))
    }

    pub fn is_scene(self) -> bool {
        matches!(self, Self::Scene(_))
    }
}

impl Selection {
    /// Selects `place`, in whichever workspace shows it.
    pub fn go_to(&mut self, place: Place) {
        self.space = match place {
            Place::Profile(_) | Place::Attenuation(_) | Place::Shot { .. } => Space::Doppler,
            _ => Space::Dialogue,
        };
        match place {
            Place::Profile(profile) => {
                self.profile = Some(profile);
                self.is_profile_picked = true;
                if self.curve_tab.attenuation_curve().is_some() {
                    self.curve_tab = CurveTab::Ratio;
                }
            }
            Place::Attenuation(attenuation) => {
                self.attenuation = Some(attenuation);
                if self.curve_tab.attenuation_curve().is_none() {
                    self.curve_tab = CurveTab::Volume;
                }
            }
            Place::Shot { shot, emitter, .. } => {
                self.shot = Some(shot);
                self.emitter = emitter;
                self.followed = None;
            }
            Place::Project => self.focus = Focus::Settings,
            Place::Voice(voice) => self.focus = Focus::Voice(voice),
            Place::Actor(actor) => self.focus = Focus::Actor(actor),
            Place::Line(at) => {
                self.line = Some(at);
                self.show_tab(if self.tab == Tab::Scene { Tab::Lines } else { self.tab });
            }
            Place::Scene { scene, step } => {
                self.scene = Some(scene);
                self.step = step;
                self.show_tab(Tab::Scene);
            }
        }
    }

    pub fn show_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.focus = if tab == Tab::Scene { Focus::Scene } else { Focus::Line };
    }

    pub fn playback_target(&self) -> PlaybackTarget {
        let chosen = match (self.space, self.tab) {
            (Space::Doppler, _) => self.shot.map(PlaybackTarget::Shot),
            (Space::Dialogue, Tab::Scene) => self.scene.map(PlaybackTarget::Scene),
            (Space::Dialogue, _) => self.line.map(PlaybackTarget::Line),
        };
        chosen.unwrap_or_default()
    }

    /// Replaces whatever an edit or an undo has removed.
    pub fn repair(&mut self, project: &Project) {
        self.shot = project.shots.existing_or_first(self.shot);
        self.emitter =
            self.shot(project).and_then(|shot| shot.emitters.existing_or_first(self.emitter));
        if std::mem::take(&mut self.is_profile_picked) {
            self.emitter = self.player_of_profile(project).or(self.emitter);
        }
        let followed = self.emitter.zip(self.emitter(project));
        let followed = followed.map(|(id, emitter)| Followed {
            emitter: id,
            profile: emitter.profile,
            attenuation: emitter.attenuation,
        });
        if followed != self.followed
            && let Some(Followed { profile, attenuation, .. }) = followed
        {
            self.profile = Some(profile);
            self.attenuation = Some(attenuation);
        }
        self.followed = followed;
        self.profile = project.profiles.existing_or_first(self.profile);
        self.attenuation = project.attenuations.existing_or_first(self.attenuation);

        let dialogue = &project.dialogue;
        self.scene = dialogue.scenes.existing_or_first(self.scene);
        self.step = self
            .step
            .filter(|&step| self.scene(project).is_some_and(|scene| step < scene.steps.len()));
        let nearby =
            |at: LineAt| [at, LineAt { line: 0, ..at }, LineAt { context: 0, line: 0, ..at }];
        self.line = self.line.into_iter().flat_map(nearby).find(|&at| dialogue.line(at).is_some());
    }

    /// Finds an emitter of the shot that plays the selected profile, the selected one by preference.
    fn player_of_profile(&self, project: &Project) -> Option<Id<Emitter>> {
        let emitters = self.shot(project)?.emitters.iter();
        let players = emitters.filter(|(_, emitter)| Some(emitter.profile) == self.profile);
        players.map(|(id, _)| id).min_by_key(|&id| Some(id) != self.emitter)
    }

    pub fn shot<'a>(&self, project: &'a Project) -> Option<&'a Shot> {
        Some(project.shots.get(self.shot?)?)
    }

    pub fn emitter<'a>(&self, project: &'a Project) -> Option<&'a Emitter> {
        Some(self.shot(project)?.emitters.get(self.emitter?)?)
    }

    pub fn profile<'a>(&self, project: &'a Project) -> Option<&'a Profile> {
        Some(project.profiles.get(self.profile?)?)
    }

    pub fn scene<'a>(&self, project: &'a Project) -> Option<&'a Scene> {
        Some(project.dialogue.scenes.get(self.scene?)?)
    }
}
