//! Putting the waves of a sheet's rows into the scenes that the rows name.

use std::collections::{HashMap, HashSet};
use std::mem;

use super::importer::{Importer, SceneRow};
use super::index::NameIndex;
use super::scene_builder::{Casting, SceneBuilder};
use super::step_order::insertions;
use crate::dialogue::{Dialogue, Scene, Step, Wave, lines_of};
use crate::doppler::World;
use crate::entity::{Id, folded, normalised};
use crate::ops::dialogue::Proposal;

/// What a sheet has in one scene.
struct SceneListing<'a> {
    name: &'a str,
    /// The scene, if the project has one of this name.
    id: Option<Id<Scene>>,
    /// The waves of its rows from the top down, in a list for each language.
    listings: Vec<Vec<Id<Wave>>>,
    language: &'a str,
}

/// A step that the sheet has in another scene than the project does.
struct Departure {
    from: Id<Scene>,
    step: Step,
}

impl Importer<'_> {
    /// Gives each scene that the sheet names a step for each of its waves that it lacks. The steps
    /// that stay in a scene keep their order.
    pub(super) fn place_steps(&mut self, original: &Dialogue, world: &World) {
        let rows = mem::take(&mut self.scene_rows);
        let mut scenes = self.scene_listings(&rows, original);
        let mut departures = self.departures(&scenes);
        let proposal = &mut self.proposal;
        for listing in scenes.iter_mut().filter(|listing| listing.id.is_none()) {
            listing.id = Some(rename_or_add_scene(proposal, listing, &mut departures));
        }
        remove_departed(&mut proposal.dialogue, &departures);

        let mut casting = Casting::new(&proposal.dialogue);
        for SceneListing { name, id, listings, .. } in scenes {
            let Some(id) = id else { continue };
            let Some(scene) = proposal.dialogue.scenes.get(id).cloned() else { continue };
            let mut insertions = insertions(&scene.steps, &listings);
            if insertions.values().all(Vec::is_empty) {
                continue;
            }
            let mut builder = SceneBuilder::new(&scene, &mut casting, world);
            for index in 0..=scene.steps.len() {
                for wave in insertions.remove(&index).unwrap_or_default() {
                    let departure = departures.remove(&wave);
                    // The step of a new wave is part of the change that adds its line.
                    if let Some(known) = original.waves.get(wave) {
                        let from = departure
                            .as_ref()
                            .map_or("", |departure| original.scenes.name_of(departure.from));
                        proposal.note_change(&known.name, "scene", from, name);
                    }
                    builder.add(proposal, wave, departure.map(|departure| departure.step));
                }
                if let Some(step) = scene.steps.get(index) {
                    builder.keep(step.clone());
                }
            }
            proposal.dialogue.scenes.put(id, builder.finish());
        }
    }

    /// Sorts the rows into scenes, in the order of each scene's first row. A row that names none is
    /// still a neighbour in the scene that plays it.
    fn scene_listings<'r>(
        &self,
        rows: &'r [SceneRow<'r>],
        original: &'r Dialogue,
    ) -> Vec<SceneListing<'r>> {
        let known_scenes = NameIndex::new(&original.scenes);
        let mut spellings = HashMap::new();
        let mut implied_scenes = HashMap::new();
        for scene in original.scenes.values() {
            spellings.entry(folded(&scene.name)).or_insert(scene.name.as_str());
            for step in &scene.steps {
                implied_scenes.entry(step.wave).or_insert(scene.name.as_str());
            }
        }
        let with_wave = |row: &'r SceneRow<'r>| Some((row, self.lines.get(&row.line_id)?.wave));
        let rows: Vec<_> = rows.iter().filter_map(with_wave).collect();
        for (_, wave) in rows.iter().filter(|(row, _)| !row.scene_name.is_empty()) {
            implied_scenes.remove(wave);
        }

        let mut scenes = Vec::new();
        let mut indices = HashMap::new();
        for (&SceneRow { scene_name, language, .. }, wave) in rows {
            let mut name = implied_scenes.get(&wave).copied().unwrap_or(scene_name);
            if name.is_empty() {
                continue;
            }
            // A name that is typed in another case must not move a line out of its scene.
            if known_scenes.get(name).is_none() {
                name = spellings.get(&folded(name)).copied().unwrap_or(name);
            }
            let index = *indices.entry(normalised(name)).or_insert(scenes.len());
            if index == scenes.len() {
                scenes.push(SceneListing {
                    name,
                    id: known_scenes.get(name),
                    listings: Vec::new(),
                    language,
                });
            }
            let scene = &mut scenes[index];
            match scene.listings.last_mut() {
                Some(listing) if scene.language == language => listing.push(wave),
                _ => scene.listings.push(vec![wave]),
            }
            scene.language = language;
        }
        scenes
    }

    /// Finds the steps that move. A wave must be played just once, and the sheet must have all its
    /// lines in other scenes. Any other wave is merely played in one more place.
    fn departures(&self, scenes: &[SceneListing]) -> HashMap<Id<Wave>, Departure> {
        let dialogue = &self.proposal.dialogue;
        if dialogue.scenes.is_empty() {
            return HashMap::new();
        }
        let mut listed = HashSet::new();
        for scene in scenes {
            listed.extend(scene.listings.iter().flatten().map(|&wave| (scene.id, wave)));
        }
        let listed_waves: HashSet<_> = listed.iter().map(|&(_, wave)| wave).collect();
        let mut play_counts = HashMap::<Id<Wave>, usize>::new();
        for step in dialogue.scenes.values().flat_map(|scene| &scene.steps) {
            *play_counts.entry(step.wave).or_default() += 1;
        }
        let is_wholly_listed = |id| {
            let mut lines =
                dialogue.waves.get(id).into_iter().flat_map(|wave| lines_of(id, wave, None));
            lines.all(|entry| entry.line.cut || self.ids_in_sheet.contains(&entry.line.id))
        };
        let mut departures = HashMap::new();
        for (from, scene) in dialogue.scenes.iter() {
            for step in scene.steps.iter().filter(|step| listed_waves.contains(&step.wave)) {
                if play_counts[&step.wave] == 1
                    && !listed.contains(&(Some(from), step.wave))
                    && is_wholly_listed(step.wave)
                {
                    departures.insert(step.wave, Departure { from, step: step.clone() });
                }
            }
        }
        departures
    }
}

/// Returns the scene for a name that the project lacks. A scene whose steps would all move there
/// has been renamed, and so keeps its stage.
fn rename_or_add_scene(
    proposal: &mut Proposal,
    listing: &SceneListing,
    departures: &mut HashMap<Id<Wave>, Departure>,
) -> Id<Scene> {
    let waves = || listing.listings.iter().flatten();
    let arrivals: HashSet<_> = waves().filter(|wave| departures.contains_key(wave)).collect();
    let origin = waves().find_map(|wave| Some(departures.get(wave)?.from));
    let dialogue = &proposal.dialogue;
    let is_cut = |step: &Step| dialogue.waves.get(step.wave).is_some_and(|wave| wave.is_cut());
    if let Some(id) = origin
        && let Some(scene) = dialogue.scenes.get(id).cloned()
        && scene.steps.iter().all(|step| arrivals.contains(&step.wave) || is_cut(step))
    {
        for step in &scene.steps {
            departures.remove(&step.wave);
        }
        proposal.note_change(&scene.name, "scene name", &scene.name, listing.name);
        proposal.dialogue.scenes.update(id, |scene| listing.name.clone_into(&mut scene.name));
        return id;
    }
    proposal.note_change(listing.name, "new scene", "", "");
    proposal.dialogue.scenes.add(Scene::new(listing.name))
}

/// Takes the departing steps out of their scenes. Their changes of state pass to the next step, so
/// that the rest of the scene plays as it did.
fn remove_departed(dialogue: &mut Dialogue, departures: &HashMap<Id<Wave>, Departure>) {
    let origins: HashSet<_> = departures.values().map(|departure| departure.from).collect();
    for id in origins {
        dialogue.scenes.update(id, |scene| {
            let mut passed_on = Vec::new();
            scene.steps.retain_mut(|step| {
                step.start_with(mem::take(&mut passed_on));
                let departs = departures.contains_key(&step.wave);
                if departs {
                    passed_on = mem::take(&mut step.changes);
                }
                !departs
            });
        });
    }
}
