//! Mends links from one side's work to something that the other side has deleted.
//!
//! Each is a conflict. If the winner has the thing, it is put back. If the winner deleted it, the
//! link goes back to what the winner has there, or goes away with what holds it.

use std::collections::{HashMap, HashSet};

use super::conflict::Cause;
use super::dialogue::{ContextKey, describe_line};
use super::mender::{
    ACTORS, ATTENUATIONS, Mender, PROFILES, RESTORED_RANK, SCENES, SHOTS, VOICES, WAVES,
    restore_ranks,
};
use super::merger::Merger;
use super::sides::Sides;
use crate::dialogue::{
    Actor, Addressee, Audio, Context, Dialogue, Line, Scene, Step, Version, Wave,
};
use crate::entity::Id;
use crate::project::model::Project;
use crate::project::shot::Shot;

/// Mending one link can break or need another, along a chain no longer than from a share to a wave,
/// a voice, an actor and a step. This only bounds the work on a file that is already inconsistent.
const MAX_PASSES: usize = 8;

pub fn mend_references(merger: &mut Merger, project: &mut Project, sides: Sides<&Project>) {
    let winner = sides.of(merger.winner);
    let loser = sides.of(merger.winner.other());
    let mut mender = Mender { merger, project, winner, loser, breaks: 0 };
    mender.mend_all();
    // What later passes find only follows from the first, and so is not told.
    let conflict_count = mender.merger.conflicts.len();
    for _ in 1..MAX_PASSES {
        if std::mem::take(&mut mender.breaks) > 0 {
            mender.mend_all();
        }
    }
    merger.conflicts.truncate(conflict_count);

    if conflict_count > 0 {
        restore_ranks(&PROFILES, project, winner);
        restore_ranks(&ATTENUATIONS, project, winner);
        restore_ranks(&SHOTS, project, winner);
        restore_ranks(&VOICES, project, winner);
        restore_ranks(&ACTORS, project, winner);
        restore_ranks(&WAVES, project, winner);
    }
}

impl Mender<'_, '_> {
    /// Visits each kind before the kinds that it links to, so that what is put back is visited too.
    fn mend_all(&mut self) {
        self.mend_each(&SCENES, Self::mend_scene);
        self.mend_shares();
        self.mend_each(&WAVES, Self::mend_wave);
        self.mend_each(&ACTORS, Self::mend_actor);
        self.mend_each(&VOICES, |mender, voice, _| {
            voice.tags.retain(|tag, _| mender.has_tag(tag));
            true
        });
        let mut folders = std::mem::take(&mut self.project.dialogue.delivery.folders);
        folders.retain(|folder| self.has_language(&folder.language));
        self.project.dialogue.delivery.folders = folders;

        self.mend_each(&SHOTS, Self::mend_shot);
        let mut exports = std::mem::take(&mut self.project.exports);
        exports.retain(|export| export.content.profile().is_none_or(|id| self.has(&PROFILES, id)));
        exports.retain(|export| export.content.shot().is_none_or(|id| self.has(&SHOTS, id)));
        exports.retain(|export| {
            export.content.attenuation().is_none_or(|id| self.has(&ATTENUATIONS, id))
        });
        self.project.exports = exports;
        if self.project.profiles.is_empty() {
            self.merger.conflict(Cause::NoProfile);
            self.project.profiles = self.winner.profiles.clone();
        }
    }

    fn mend_shot(&mut self, shot: &mut Shot, winners: Option<&Shot>) -> bool {
        for (id, emitter) in shot.emitters.clone().iter() {
            let old = winners.and_then(|shot| shot.emitters.get(id));
            if !self.has(&PROFILES, emitter.profile) {
                let profile = old.map(|old| old.profile).or(self.winner.profiles.first_id());
                let profile = profile.unwrap_or(emitter.profile);
                shot.emitters.update(id, |emitter| emitter.profile = profile);
            }
            if !self.has(&ATTENUATIONS, emitter.attenuation) {
                let attenuation = old.map(|old| old.attenuation).unwrap_or_default();
                shot.emitters.update(id, |emitter| emitter.attenuation = attenuation);
            }
        }
        true
    }

    fn mend_actor(&mut self, actor: &mut Actor, winners: Option<&Actor>) -> bool {
        actor.voices.retain(|&voice| self.has(&VOICES, voice));
        if !actor.voices.contains(&actor.current) {
            let current = winners.map(|actor| actor.current).or(actor.voices.first().copied());
            let Some(current) = current else { return false };
            actor.current = current;
            if !actor.voices.contains(&current) {
                actor.voices.push(current);
            }
        }
        true
    }

    fn mend_wave(&mut self, wave: &mut Wave, winners: Option<&Wave>) -> bool {
        let was_empty = wave.contexts.is_empty();
        let mut homeless = HashMap::new();
        wave.contexts.retain_mut(|context| {
            for line in &mut context.lines {
                self.mend_languages(line);
            }
            let is_whole = self.has_cast_of(context);
            if !is_whole {
                homeless.extend(context.lines.drain(..).map(|line| (line.id.clone(), line)));
            }
            is_whole
        });
        // Lines that the loser gave to a deleted voice go back to where the winner has them.
        for old in winners.iter().flat_map(|wave| &wave.contexts) {
            let lines: Vec<_> =
                old.lines.iter().filter_map(|line| homeless.remove(&line.id)).collect();
            if !lines.is_empty() {
                add_lines(wave, old, lines);
            }
        }
        was_empty || !wave.contexts.is_empty() || winners.is_some()
    }

    fn has_cast_of(&mut self, context: &Context) -> bool {
        let mut is_whole = self.has(&VOICES, context.speaker);
        for &voice in context.addressee.named_voices() {
            is_whole &= self.has(&VOICES, voice);
        }
        if let Addressee::Tags(tags) = &context.addressee {
            for tag in tags.keys() {
                is_whole &= self.has_tag(tag);
            }
        }
        is_whole
    }

    fn mend_languages(&mut self, line: &mut Line) {
        let languages: Vec<_> = line.versions().map(|(language, _)| language.to_owned()).collect();
        for language in languages {
            if !self.has_language(&language) {
                line.update(&language, |version| *version = Version::default());
            }
        }
    }

    /// Mends the lines that share the recording of a line that is gone. A share that was already
    /// broken on a side is left for the project's checks.
    fn mend_shares(&mut self) {
        let merged = self.project.dialogue.clone();
        let mut broken = broken_shares(&merged);
        if broken.is_empty() {
            return;
        }
        for side in [self.winner, self.loser] {
            broken = &broken - &broken_shares(&side.dialogue);
        }
        let winner = self.winner;
        let winners: HashMap<_, _> =
            winner.dialogue.lines().map(|entry| (&entry.line.id, entry)).collect();
        let mut restored = HashSet::new();
        for entry in merged.lines() {
            for (language, version) in entry.line.versions() {
                let Audio::SameAs { wave, line: id } = &version.audio else { continue };
                if !broken.contains(&(*wave, id.as_str())) {
                    continue;
                }
                self.merger.enter(describe_line(entry.line));
                self.note_break(format!("the recording of the line {id}"));
                self.merger.leave();
                if let Some(shared) = winners.get(id).filter(|shared| shared.at.wave == *wave) {
                    if restored.insert(id) {
                        self.restore_line(*wave, shared.wave, shared.context, shared.line);
                    }
                } else {
                    let old = winners.get(&entry.line.id).map(|old| old.line.version(language));
                    let audio = old.map(|old| old.audio.clone()).unwrap_or_default();
                    self.project.dialogue.update_line(entry.at, |line| {
                        line.update(language, |version| version.audio = audio);
                    });
                }
            }
        }
    }

    /// Puts a line back, at the end of its context so that the places of the others stay valid.
    fn restore_line(&mut self, id: Id<Wave>, wave: &Wave, context: &Context, line: &Line) {
        let waves = &mut self.project.dialogue.waves;
        if !waves.contains(id) {
            waves.put_at(id, RESTORED_RANK, Wave { contexts: Vec::new(), ..wave.clone() });
        }
        waves.update(id, |wave| add_lines(wave, context, vec![line.clone()]));
    }

    fn mend_scene(&mut self, scene: &mut Scene, winners: Option<&Scene>) -> bool {
        if scene.profile.is_some_and(|profile| !self.has(&PROFILES, profile)) {
            scene.profile = winners.and_then(|scene| scene.profile);
        }
        if !self.has(&ATTENUATIONS, scene.attenuation) {
            scene.attenuation = winners.map(|scene| scene.attenuation).unwrap_or_default();
        }
        scene.cast.retain(|placement| self.has(&ACTORS, placement.actor));
        let steps = std::mem::take(&mut scene.steps);
        for (index, step) in steps.iter().enumerate() {
            if self.can_play(step, scene, winners) {
                scene.steps.push(step.clone());
            } else if let Some(old) = winners.and_then(|scene| scene.steps.get(index))
                && !steps.contains(old)
            {
                // The loser has changed this step, and not added it.
                scene.steps.push(old.clone());
            }
        }
        true
    }

    fn can_play(&mut self, step: &Step, scene: &mut Scene, winners: Option<&Scene>) -> bool {
        let mut is_whole = self.has(&WAVES, step.wave);
        for actor in step.actors() {
            if !self.has(&ACTORS, actor) {
                is_whole = false;
            } else if scene.placement(actor).is_none() {
                let name = self.merger.names.actors.name_of(actor);
                self.note_break(format!("the place of the actor \"{name}\""));
                let placement = winners.and_then(|scene| scene.placement(actor));
                scene.cast.extend(placement);
                is_whole &= placement.is_some();
            }
        }
        for &change in &step.changes {
            is_whole &= self.has(&VOICES, change.voice) && self.has_state(change);
        }
        is_whole
    }
}

/// Appends lines to the context that has the speaker and the listeners of `like`. If the wave has
/// none, it gets a copy of `like` with only those lines.
fn add_lines(wave: &mut Wave, like: &Context, lines: Vec<Line>) {
    let key = ContextKey::of(like);
    match wave.contexts.iter_mut().find(|context| ContextKey::of(context) == key) {
        Some(context) => context.lines.extend(lines),
        None => wave.contexts.push(Context { lines, ..like.clone() }),
    }
}

/// Returns the wave and the id of each line that is shared but does not exist.
fn broken_shares(dialogue: &Dialogue) -> HashSet<(Id<Wave>, &str)> {
    let versions = dialogue.lines().flat_map(|entry| entry.line.versions());
    let mut shared: HashSet<_> = versions
        .filter_map(|(_, version)| match &version.audio {
            Audio::SameAs { wave, line } => Some((*wave, line.as_str())),
            Audio::Own | Audio::NotNeeded => None,
        })
        .collect();
    for entry in dialogue.lines() {
        shared.remove(&(entry.at.wave, entry.line.id.as_str()));
    }
    shared
}
