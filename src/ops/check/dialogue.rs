//! Keeps the dialogue's problems up to date, at a cost that follows the size of each edit.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::contexts::{addresses_tags, check_contexts, has_choices};
use super::duplicates::{duplicate_line_ids, duplicate_names};
use super::file_names::check_file_names;
use super::name_census::NameCensus;
use super::scenes::check_scene;
use super::subtitles::SubtitleChecker;
use super::{Place, Problem, ProblemCode};
use crate::audio::SoundFormat;
use crate::dialogue::{
    Audio, Context, Dialogue, Line, LineAt, MAX_CHAIN_LENGTH, Scene, UNSAYABLE_VARIABLE, Voice,
    Wave, lines_of,
};
use crate::entity::Id;

/// Remembers each wave's and each scene's problems until it, or the cast, changes.
#[derive(Default)]
pub struct DialogueChecker {
    /// The version that the problems below belong to.
    checked: Dialogue,
    waves: BTreeMap<Id<Wave>, Vec<Problem>>,
    scenes: BTreeMap<Id<Scene>, Vec<Problem>>,
    /// The waves with a line that shares another's recording. Their problems depend on other waves.
    sharing: HashSet<Id<Wave>>,
    /// The waves that address listeners by their tags. Any new voice may carry those.
    addressing_tags: HashSet<Id<Wave>>,
    /// The problems with the names of waves, and with the ids and file names of lines.
    naming: Vec<Problem>,
    names: NameCensus,
    subtitles: SubtitleChecker,
}

/// What differs between two versions of the dialogue.
struct Difference {
    /// Whether a voice's name or tags have changed, which can change any match.
    is_recast: bool,
    /// Whether a voice has been added or deleted. No wave that is unchanged can name it.
    has_cast_changed: bool,
    has_new_subtitle_limits: bool,
    changed_waves: BTreeSet<Id<Wave>>,
    /// The waves in which more has changed than the wording of lines and their recordings.
    reshaped_waves: HashSet<Id<Wave>>,
}

impl DialogueChecker {
    pub fn check(&mut self, dialogue: &Dialogue) -> impl Iterator<Item = Problem> {
        let old = std::mem::replace(&mut self.checked, dialogue.clone());
        let difference = Difference::between(&old, dialogue);
        for id in self.waves_to_check(dialogue, &difference) {
            self.check_wave(id, dialogue, difference.changed_waves.contains(&id));
        }
        if self.recount_names(&old, dialogue, &difference) {
            let first_line = |wave| Place::Line(LineAt { wave, context: 0, line: 0 });
            self.naming = duplicate_names(&dialogue.waves, first_line);
            self.naming.extend(duplicate_line_ids(dialogue));
            self.naming.extend(check_file_names(dialogue));
        }
        for id in scenes_to_check(&old, dialogue, &difference) {
            let problems = dialogue.scenes.get(id).map(|scene| check_scene(id, scene, dialogue));
            self.scenes.insert(id, problems.unwrap_or_default());
        }
        let of_scenes = self.checked.scenes.iter().filter_map(|(id, _)| self.scenes.get(&id));
        of_scenes.chain(self.waves.values()).chain([&self.naming]).flatten().cloned()
    }

    /// Brings the census up to date. Returns whether the problems with names may have changed.
    fn recount_names(&mut self, old: &Dialogue, new: &Dialogue, difference: &Difference) -> bool {
        if old.languages != new.languages {
            self.names = NameCensus::default();
            let mut may_have_changed = !self.naming.is_empty();
            for wave in new.waves.values() {
                may_have_changed |= self.names.add(wave, new);
            }
            return may_have_changed;
        }
        let mut may_have_changed = false;
        for wave in difference.reshaped_waves.iter().filter_map(|&id| old.waves.get(id)) {
            may_have_changed |= self.names.remove(wave, old);
        }
        for wave in difference.reshaped_waves.iter().filter_map(|&id| new.waves.get(id)) {
            may_have_changed |= self.names.add(wave, new);
        }
        may_have_changed
    }

    fn waves_to_check(&self, dialogue: &Dialogue, difference: &Difference) -> BTreeSet<Id<Wave>> {
        let mut waves = difference.changed_waves.clone();
        if difference.has_new_subtitle_limits {
            waves.extend(dialogue.waves.iter().map(|(id, _)| id));
        }
        if !waves.is_empty() {
            waves.extend(&self.sharing);
        }
        if difference.has_cast_changed {
            waves.extend(&self.addressing_tags);
        }
        if difference.is_recast {
            let affected = dialogue
                .waves
                .iter()
                .filter(|(id, wave)| has_choices(wave) || self.waves.contains_key(id));
            waves.extend(affected.map(|(id, _)| id));
        }
        waves
    }

    /// Looking at files is slow, so it is done only for a wave that `has_changed`.
    fn check_wave(&mut self, id: Id<Wave>, dialogue: &Dialogue, has_changed: bool) {
        let mut problems = self.waves.remove(&id).unwrap_or_default();
        let file_codes = [ProblemCode::MissingFile, ProblemCode::UnreadableFile];
        problems.retain(|problem| !has_changed && file_codes.contains(&problem.code));
        self.sharing.remove(&id);
        self.addressing_tags.remove(&id);
        let Some(wave) = dialogue.waves.get(id) else { return };
        if addresses_tags(wave) {
            self.addressing_tags.insert(id);
        }
        problems.extend(check_contexts(id, wave, dialogue));
        for entry in lines_of(id, wave, None).filter(|entry| !entry.line.cut) {
            for (language, version) in entry.line.versions() {
                let mut report = |code, message| {
                    let place = format!("line {} in {language}", entry.line.id);
                    problems.push(Problem::new(code, Place::Line(entry.at), place, message));
                };
                for take in version.takes.iter().filter(|_| has_changed) {
                    if let Err(error) = SoundFormat::recognise(&take.file) {
                        report(ProblemCode::of_file_error(&error), error.to_string());
                    }
                }
                for variable in version.voiced_variables().collect::<BTreeSet<_>>() {
                    let message = format!("it has {variable}, {UNSAYABLE_VARIABLE}");
                    report(ProblemCode::VoicedVariable, message);
                }
                for (code, message) in self.subtitles.check(dialogue, entry.line, language) {
                    report(code, message);
                }
                if let Audio::SameAs { wave, line: shared } = &version.audio {
                    self.sharing.insert(id);
                    if dialogue.recorded_version(entry.line, language).is_none() {
                        let message = broken_share_message(dialogue, *wave, shared, language);
                        report(ProblemCode::BrokenShare, message);
                    }
                }
            }
        }
        if !problems.is_empty() {
            self.waves.insert(id, problems);
        }
    }
}

fn broken_share_message(dialogue: &Dialogue, wave: Id<Wave>, id: &str, language: &str) -> String {
    let shared = dialogue.waves.get(wave).and_then(|wave| wave.line(id));
    let message = format!("it shares the recording of {id}, which is gone or has none of its own");
    match shared.map(|line| &line.version(language).audio) {
        Some(Audio::SameAs { .. }) => {
            format!("{message}; a chain of shares must end within {MAX_CHAIN_LENGTH} lines")
        }
        _ => message,
    }
}

fn scenes_to_check(old: &Dialogue, new: &Dialogue, difference: &Difference) -> BTreeSet<Id<Scene>> {
    let mut scenes: BTreeSet<_> = new.scenes.changes_since(&old.scenes).collect();
    let reshaped = &difference.reshaped_waves;
    // An actor or a wave that is new, or gone, can be only in a scene that has changed too.
    let is_kept = |id| old.actors.get(id).is_some() && new.actors.get(id).is_some();
    if difference.is_recast || new.actors.changes_since(&old.actors).any(is_kept) {
        scenes.extend(new.scenes.iter().map(|(id, _)| id));
    } else if reshaped.iter().any(|&id| old.waves.get(id).is_some() && new.waves.get(id).is_some())
    {
        let is_affected =
            |scene: &Scene| scene.steps.iter().any(|step| reshaped.contains(&step.wave));
        scenes.extend(new.scenes.iter().filter(|(_, scene)| is_affected(scene)).map(|(id, _)| id));
    }
    scenes
}

impl Difference {
    fn between(old: &Dialogue, new: &Dialogue) -> Self {
        let mut is_recast = false;
        let mut has_cast_changed = false;
        for id in new.voices.changes_since(&old.voices) {
            match old.voices.get(id).zip(new.voices.get(id)) {
                Some((old, new)) => is_recast |= !match_alike(old, new),
                None => has_cast_changed = true,
            }
        }
        let changed_waves: BTreeSet<_> = new.waves.changes_since(&old.waves).collect();
        let is_reshaped = |&id: &Id<Wave>| {
            let both = old.waves.get(id).zip(new.waves.get(id));
            !both.is_some_and(|(old, new)| have_same_shape(old, new))
        };
        let reshaped_waves = changed_waves.iter().copied().filter(is_reshaped).collect();
        let has_new_subtitle_limits = old.subtitles != new.subtitles;
        Self { is_recast, has_cast_changed, has_new_subtitle_limits, changed_waves, reshaped_waves }
    }
}

fn match_alike(a: &Voice, b: &Voice) -> bool {
    a.name == b.name && Voice::shared_tags(&[a]) == Voice::shared_tags(&[b])
}

/// Whether two versions of a wave match the same requests, and have the same name, line ids and
/// file names.
fn have_same_shape(a: &Wave, b: &Wave) -> bool {
    let same_line =
        |a: &Line, b: &Line| a.id == b.id && a.cut == b.cut && a.file_name == b.file_name;
    let same_context = |a: &Context, b: &Context| {
        a.speaker == b.speaker
            && a.addressee == b.addressee
            && pairwise(&a.lines, &b.lines, same_line)
    };
    a.name == b.name && pairwise(&a.contexts, &b.contexts, same_context)
}

fn pairwise<T>(a: &[T], b: &[T], is_same: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same(a, b))
}
