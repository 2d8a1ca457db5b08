//! The dialogue of a project, and the ways to walk its lines.

use std::collections::HashSet;
use std::sync::Arc;

use super::cast::{Actor, Voice};
use super::delivery::Delivery;
use super::error::DialogueError;
use super::language::same_language;
use super::scene::Scene;
use super::subtitles::SubtitleLimits;
use super::wave::{Context, Line, Wave};
use crate::entity::{Collection, Id, Referrer, collision_key};

/// All the dialogue of a project. A clone shares every entity with the original.
#[derive(Clone, Debug, PartialEq)]
pub struct Dialogue {
    /// There is always at least one language. The first is the source that the others translate.
    pub languages: Vec<String>,
    /// The tags that the project defines, besides gender and plurality.
    pub tags: Vec<String>,
    pub delivery: Delivery,
    pub subtitles: SubtitleLimits,
    pub voices: Collection<Voice>,
    pub actors: Collection<Actor>,
    pub waves: Collection<Wave>,
    pub scenes: Collection<Scene>,
}

impl Default for Dialogue {
    fn default() -> Self {
        Self {
            languages: vec!["en".to_owned()],
            tags: Vec::new(),
            delivery: Delivery::default(),
            subtitles: SubtitleLimits::default(),
            voices: Collection::default(),
            actors: Collection::default(),
            waves: Collection::default(),
            scenes: Collection::default(),
        }
    }
}

/// The place of a line. It is valid until lines are added to its wave or removed from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LineAt {
    pub wave: Id<Wave>,
    /// The index of the context in the wave.
    pub context: usize,
    /// The index of the line in the context.
    pub line: usize,
}

/// A line, with the context, the wave and the scene that it stands in.
#[derive(Clone, Copy)]
pub struct ScriptLine<'a> {
    pub at: LineAt,
    /// The first scene that plays the wave. Only [`Dialogue::script`] looks for it.
    pub scene: Option<Id<Scene>>,
    pub wave: &'a Wave,
    pub context: &'a Context,
    pub line: &'a Line,
}

impl Dialogue {
    /// Returns whether one is an untouched clone of the other, without looking at any line.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        let Self { languages, tags, delivery, subtitles, voices, actors, waves, scenes } = self;
        *languages == other.languages
            && *tags == other.tags
            && *delivery == other.delivery
            && *subtitles == other.subtitles
            && voices.is_same(&other.voices)
            && actors.is_same(&other.actors)
            && waves.is_same(&other.waves)
            && scenes.is_same(&other.scenes)
    }

    /// Returns the language that the others are translated from.
    pub(crate) fn source_language(&self) -> &str {
        &self.languages[0]
    }

    /// Returns the project's spelling of a language, or for `None` its source language.
    pub(crate) fn language(&self, name: Option<&str>) -> Result<&str, DialogueError> {
        let Some(name) = name else { return Ok(self.source_language()) };
        let known = self.languages.iter().find(|known| same_language(known, name));
        known.map(String::as_str).ok_or_else(|| DialogueError::UnknownLanguage {
            name: name.to_owned(),
            known: self.languages.clone(),
        })
    }

    /// Returns the line at a place. Its scene is left out, as finding that would take a search.
    pub fn line(&self, at: LineAt) -> Option<ScriptLine<'_>> {
        let wave = self.waves.get(at.wave)?;
        let context = wave.contexts.get(at.context)?;
        Some(ScriptLine { at, scene: None, wave, context, line: context.lines.get(at.line)? })
    }

    /// Changes the line at a place, if there is one.
    pub fn update_line(&mut self, at: LineAt, change: impl FnOnce(&mut Line)) {
        self.waves.update(at.wave, |wave| {
            if let Some(context) = wave.contexts.get_mut(at.context)
                && let Some(line) = context.lines.get_mut(at.line)
            {
                change(line);
            }
        });
    }

    /// Changes every line that `filter` accepts. Other waves stay shared with the undo history.
    pub(crate) fn update_lines(
        &mut self,
        filter: impl Fn(&Line) -> bool,
        mut change: impl FnMut(&mut Line),
    ) {
        let places: Vec<_> =
            self.lines().filter(|entry| filter(entry.line)).map(|entry| entry.at).collect();
        for at in places {
            self.update_line(at, &mut change);
        }
    }

    /// Describes the lines that `refers` accepts, for a refusal to delete something.
    pub(super) fn referring_lines(
        &self,
        refers: impl Fn(&Line) -> bool,
    ) -> impl Iterator<Item = Referrer> {
        self.lines()
            .filter(move |entry| refers(entry.line))
            .map(|entry| Referrer::Line { id: entry.line.id.clone() })
    }

    /// Returns every line, in the order that is quickest to walk and with no scenes.
    pub fn lines(&self) -> impl Iterator<Item = ScriptLine<'_>> {
        self.waves.iter().flat_map(|(id, wave)| lines_of(id, wave, None))
    }

    /// Returns every line once: scene by scene and step by step, then the waves that no scene plays.
    pub fn script(&self) -> impl Iterator<Item = ScriptLine<'_>> {
        let in_scenes = self.scenes.iter().flat_map(|(scene_id, scene)| {
            scene.steps.iter().map(move |step| (step.wave, Some(scene_id)))
        });
        let all_waves = self.waves.iter().map(|(id, _)| (id, None));
        let mut seen = HashSet::with_capacity(self.waves.len());
        in_scenes
            .chain(all_waves)
            .filter(move |&(id, _)| seen.insert(id))
            .filter_map(|(id, scene)| Some(lines_of(id, self.waves.get(id)?, scene)))
            .flatten()
    }

    /// Does as [`Self::lines`] does, without the lines that are cut.
    pub(crate) fn uncut_lines(&self) -> impl Iterator<Item = ScriptLine<'_>> {
        self.lines().filter(|entry| !entry.line.cut)
    }

    /// Does as [`Self::script`] does, without the lines that are cut.
    pub(crate) fn uncut_script(&self) -> impl Iterator<Item = ScriptLine<'_>> {
        self.script().filter(|entry| !entry.line.cut)
    }

    /// Searches every wave for the line with this id, in any case or Unicode spelling.
    pub fn find_line(&self, id: &str) -> Option<ScriptLine<'_>> {
        let key = collision_key(id);
        self.lines().find(|entry| collision_key(&entry.line.id) == key)
    }
}

/// Returns the lines of one wave, context by context.
pub fn lines_of(
    id: Id<Wave>,
    wave: &Arc<Wave>,
    scene: Option<Id<Scene>>,
) -> impl Iterator<Item = ScriptLine<'_>> {
    wave.contexts.iter().enumerate().flat_map(move |(context_index, context)| {
        context.lines.iter().enumerate().map(move |(index, line)| ScriptLine {
            at: LineAt { wave: id, context: context_index, line: index },
            scene,
            wave,
            context,
            line,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::{Addressee, Step};

    #[test]
    fn the_script_follows_the_scenes_and_has_each_line_once() {
        let mut dialogue = Dialogue::default();
        let [_, second, third] = ["a", "b", "c"].map(|id| {
            let contexts = vec![Context::new(Id::random(), Addressee::Anyone, vec![Line::new(id)])];
            dialogue.waves.add(Wave { contexts, ..Wave::default() })
        });
        let steps = [third, second, third].map(|wave| Step::new(wave, Id::random(), Vec::new()));
        let scene = dialogue.scenes.add(Scene { steps: steps.into(), ..Scene::default() });

        let script: Vec<_> =
            dialogue.script().map(|entry| (entry.line.id.as_str(), entry.scene)).collect();
        assert_eq!(script, [("c", Some(scene)), ("b", Some(scene)), ("a", None)]);
    }
}
