//! The project as a whole.

use strum::EnumMessage;

use super::emitter::{Following, Motion};
use super::error::ProjectError;
use super::export::{ExportContent, RememberedExport};
use super::sheet_mapping::SheetMapping;
use super::shot::{Camera, Shot};
use crate::dialogue::Dialogue;
use crate::doppler::{Attenuation, Profile, World};
use crate::entity::{Collection, Id, refuse_if_used};
use crate::motion::{COORDINATE, Preset};

/// All that a project file holds. A clone shares every entity with the original, so it serves as an
/// undo snapshot.
#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    pub world: World,
    /// There is always at least one profile.
    pub profiles: Collection<Profile>,
    /// One of these always has the default id.
    pub attenuations: Collection<Attenuation>,
    pub shots: Collection<Shot>,
    pub dialogue: Dialogue,
    pub exports: Vec<RememberedExport>,
    /// How the user has had scripts read, with the latest last.
    pub sheet_mappings: Vec<SheetMapping>,
}

impl Default for Project {
    /// Makes a project with one physical profile, and one shot in which to hear it.
    fn default() -> Self {
        let world = World::default();
        let mut profiles = Collection::default();
        let mut attenuations = Collection::default();
        let mut shots = Collection::default();
        attenuations.put(Id::default(), Attenuation::default());
        let profile = profiles.add(Profile::new("default"));
        shots.add(Shot::from_preset("Fly-by", Preset::FlyBy, profile, &world));
        Self {
            world,
            profiles,
            attenuations,
            shots,
            dialogue: Dialogue::default(),
            exports: Vec::new(),
            sheet_mappings: Vec::new(),
        }
    }
}

impl Project {
    /// Returns whether one is an untouched clone of the other, without looking at any entity.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let Self { world, profiles, attenuations, shots, dialogue, exports, sheet_mappings } = self;
        *world == other.world
            && *exports == other.exports
            && *sheet_mappings == other.sheet_mappings
            && profiles.is_same(&other.profiles)
            && attenuations.is_same(&other.attenuations)
            && shots.is_same(&other.shots)
            && dialogue.is_same(&other.dialogue)
    }

    /// Changes the unit of length and rewrites every path, so that nothing sounds different.
    /// Logs stay as they are: their numbers belong to the game.
    pub fn convert_units(&mut self, units_per_metre: f64) {
        let factor = units_per_metre / self.world.units_per_metre;
        self.world.units_per_metre = units_per_metre;
        let convert = |motion: &mut Motion| match motion {
            Motion::Path(path) => *path = path.scaled(factor),
            Motion::Drawn(spline) => spline.scale(factor),
            Motion::Follow(Following { offset, .. }) => {
                *offset = offset.map(|value| COORDINATE.clamp(value * factor));
            }
            Motion::Log(_) => {}
        };
        self.shots.update_all(|shot| {
            convert(&mut shot.listener.motion);
            if let Some(camera) = &mut shot.listener.camera {
                camera.length = Camera::LENGTH.clamp(camera.length * factor);
            }
            shot.emitters.update_all(|emitter| convert(&mut emitter.motion));
        });
        self.dialogue.scenes.update_all(|scene| {
            for placement in &mut scene.cast {
                placement.path = placement.path.scaled(factor);
            }
        });
    }

    /// Deletes a profile and forgets its exports, unless it is in use or is the only one.
    pub fn remove_profile(&mut self, id: Id<Profile>) -> Result<(), ProjectError> {
        let shots = self
            .shots
            .referrers(|shot| shot.emitters.values().any(|emitter| emitter.profile == id));
        let scenes = self.dialogue.scenes.referrers(|scene| scene.profile == Some(id));
        refuse_if_used(self.profiles.name_of(id), shots.chain(scenes))?;
        if self.profiles.len() == 1 {
            return Err(ProjectError::NoProfile);
        }
        self.profiles.remove(id);
        self.exports.retain(|export| export.content.profile() != Some(id));
        Ok(())
    }

    /// Deletes an attenuation and forgets its exports, unless it is in use or is the default one.
    pub fn remove_attenuation(&mut self, id: Id<Attenuation>) -> Result<(), ProjectError> {
        if id == Id::default() {
            return Err(ProjectError::DefaultAttenuation);
        }
        let shots = self
            .shots
            .referrers(|shot| shot.emitters.values().any(|emitter| emitter.attenuation == id));
        let scenes = self.dialogue.scenes.referrers(|scene| scene.attenuation == id);
        refuse_if_used(self.attenuations.name_of(id), shots.chain(scenes))?;
        self.attenuations.remove(id);
        self.exports.retain(|export| export.content.attenuation() != Some(id));
        Ok(())
    }

    /// Tells whether the profile, the attenuation or the shot that an export is made from exists.
    pub(crate) fn has_subject_of(&self, content: &ExportContent) -> bool {
        content.profile().is_none_or(|id| self.profiles.contains(id))
            && content.attenuation().is_none_or(|id| self.attenuations.contains(id))
            && content.shot().is_none_or(|id| self.shots.contains(id))
    }

    /// Remembers an export, in place of those whose files it has written over.
    ///
    /// A file holds one export. A folder can hold many, such as the code of each profile.
    pub(crate) fn remember_export(&mut self, export: RememberedExport) {
        let is_replaced = |old: &RememberedExport| export.replaces(old);
        let place = self.exports.iter().position(is_replaced);
        self.exports.retain(|old| !is_replaced(old));
        self.exports.insert(place.unwrap_or(self.exports.len()), export);
    }
}

impl RememberedExport {
    /// Whether this export writes over all of `old`'s files.
    pub(crate) fn replaces(&self, old: &Self) -> bool {
        let is_folder = matches!(
            self.content,
            ExportContent::Code { .. } | ExportContent::DialogueCode(_) | ExportContent::Package(_)
        ) || self.output.is_dir();
        old.output == self.output && (!is_folder || self.content.covers(&old.content))
    }

    /// Names the export for a list. Its language is added if it shares its folder.
    pub fn describe(&self, project: &Project) -> String {
        let description = self.content.describe(project);
        let is_neighbour = |other: &Self| other != self && other.output == self.output;
        match &self.content {
            ExportContent::Dialogue { language: Some(language), .. }
                if project.exports.iter().any(is_neighbour) =>
            {
                format!("{description}, in {language}")
            }
            _ => description,
        }
    }
}

impl ExportContent {
    /// Names the export for a list, as in "vehicle: Wwise".
    pub fn describe(&self, project: &Project) -> String {
        let name = match self {
            Self::Curve { profile, .. } | Self::Code { profile, .. } => {
                project.profiles.name_of(*profile).to_owned()
            }
            Self::Attenuation(export) => {
                format!("{}, {}", project.attenuations.name_of(export.attenuation), export.curve)
            }
            Self::Dialogue { speech: true, .. } => "Dialogue with synthetic speech".to_owned(),
            Self::Dialogue { .. } | Self::DialogueCode(_) => "Dialogue".to_owned(),
            Self::Package(_) => "Package".to_owned(),
            Self::Bake { shot, .. } => project.shots.name_of(*shot).to_owned(),
        };
        let kind = match self {
            Self::Curve { format, .. } => format.get_message(),
            Self::Attenuation(export) => export.format.get_message(),
            Self::Code { language, .. } | Self::DialogueCode(language) => language.get_message(),
            Self::Dialogue { format, .. } => format.get_message(),
            Self::Package(engine) => engine.get_message(),
            Self::Bake { own: None, .. } => Some("Bake"),
            Self::Bake { own: Some(_), .. } => Some("Bake, with its own settings"),
        };
        format!("{name}: {}", kind.unwrap_or_default())
    }
}
