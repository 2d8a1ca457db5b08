//! Maps a whole project.

use std::path::Path;

use super::attenuation::{load_attenuation, store_attenuation};
use super::dialogue::{load_dialogue, store_dialogue};
use super::entities::{Shared, load_all};
use super::export::{load_export, store_export};
use super::invalid::{Inconsistency, Invalid};
use super::medium::{load_world, store_world};
use super::profile::{load_profile, store_profile};
use super::schema;
use super::sheet_mapping::{load_sheet_mapping, store_sheet_mapping};
use super::shot::{load_shot, store_shot};
use super::wave::StoredWaves;
use crate::entity::Id;
use crate::project::error::ProjectError;
use crate::project::model::Project;

pub fn store_project<'a>(project: &'a Project, folder: &'a Path) -> schema::File<StoredWaves<'a>> {
    let Project { world, profiles, attenuations, shots, dialogue, exports, sheet_mappings } =
        project;
    schema::File {
        format: 2,
        world: store_world(world),
        profiles: profiles.iter().map(|(id, profile)| store_profile(id, profile)).collect(),
        attenuations: attenuations
            .iter()
            .map(|(id, attenuation)| store_attenuation(id, attenuation))
            .collect(),
        shots: shots.iter().map(|(id, shot)| store_shot(id, shot, folder)).collect(),
        exports: exports.iter().map(|export| store_export(export, folder)).collect(),
        sheet_mappings: sheet_mappings.iter().map(store_sheet_mapping).collect(),
        dialogue: store_dialogue(dialogue, folder),
    }
}

pub fn load_project(stored: schema::File, folder: &Path) -> Result<Project, Invalid> {
    let world = load_world(stored.world).map_err(|invalid| invalid.within("world"))?;
    let profiles = load_all(stored.profiles, load_profile)?;
    if profiles.is_empty() {
        return Err(ProjectError::NoProfile.into());
    }
    let attenuations = load_all(stored.attenuations, load_attenuation)?;
    if !attenuations.contains(Id::default()) {
        return Err(Inconsistency::NoDefaultAttenuation.into());
    }
    let shared = Shared { profiles: &profiles, attenuations: &attenuations };
    let shots = load_all(stored.shots, |shot| load_shot(shot, shared, folder))?;
    let dialogue = load_dialogue(stored.dialogue, shared, folder)?;
    let exports =
        stored.exports.into_iter().map(|export| load_export(export, shared, &shots, folder));
    let exports = exports.collect::<Result<_, _>>()?;
    let sheet_mappings = stored.sheet_mappings.into_iter().map(load_sheet_mapping).collect();
    Ok(Project { world, profiles, attenuations, shots, dialogue, exports, sheet_mappings })
}
