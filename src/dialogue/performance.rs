//! A scene played through: which line is heard when, and why.
//!
//! It is worked out from the top each time, so seeking cannot advance a turn.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use strum::{Display, EnumMessage, EnumString, VariantArray};

use super::{
    Actor, Audio, Coverage, Dialogue, Line, LineAt, Placement, Rank, Request, Scene, Step, Voice,
    Wave,
};
use crate::entity::Id;
use crate::motion::Trajectory;
use crate::units::Seconds;

/// An unhurried pace, for timing a line that has no recording.
const LETTERS_PER_SECOND: f64 = 14.0;
const MIN_GAP_LENGTH: f64 = 1.0;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum StandIn {
    /// The source language's recording, marked as a stand-in.
    #[default]
    #[strum(message = "Source language")]
    Source,
    /// Silence for as long as the line would take, marked as a gap.
    #[strum(message = "Timed gap")]
    Gap,
}

/// How a scene is auditioned. None of it is saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Direction {
    pub language: String,
    /// `None` is the first of the scene's cast.
    pub ears: Option<Id<Actor>>,
    pub stand_in: StandIn,
    /// The states that actors start in, in place of their current ones.
    pub states: BTreeMap<Id<Actor>, Id<Voice>>,
}

/// What a line sounds like in some language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heard {
    pub file: Option<PathBuf>,
    pub subtitle: String,
    /// Why this is not the real thing, if it is not.
    pub caveat: Option<String>,
    pub length: Seconds,
}

#[derive(Clone, Debug)]
pub struct Cue {
    pub start: Seconds,
    pub speaker: Id<Actor>,
    /// The voices of the speaker and of whom it is heard addressing.
    pub voices: (Id<Voice>, Vec<Id<Voice>>),
    pub line: Option<(Rank, LineAt)>,
    pub reason: String,
    pub heard: Heard,
}

impl Cue {
    pub fn end(&self) -> Seconds {
        self.start + self.heard.length
    }
}

#[derive(Clone, Debug, Default)]
pub struct Performance {
    /// One for each step.
    pub cues: Vec<Cue>,
    pub ears: Option<Id<Actor>>,
    pub duration: Seconds,
}

impl Performance {
    /// On the scene's clock.
    pub fn trajectory(&self, placement: &Placement) -> Trajectory {
        let first = self.cues.iter().find(|cue| cue.speaker == placement.actor);
        placement.path.delayed(first.map(|cue| cue.start).unwrap_or_default()).into()
    }
}

/// The length of a recording, if it can be read.
type Lengths<'a> = &'a dyn Fn(&Path) -> Option<Seconds>;

impl Dialogue {
    pub fn perform(&self, scene: &Scene, direction: &Direction, lengths: Lengths) -> Performance {
        let ears = direction.ears.filter(|&ears| scene.placement(ears).is_some());
        let ears = ears.or(scene.cast.first().map(|placement| placement.actor));
        let mut player = Player {
            dialogue: self,
            direction,
            lengths,
            ears,
            states: direction.states.clone(),
            turns: HashMap::new(),
        };
        let mut cues: Vec<Cue> = Vec::new();
        for step in &scene.steps {
            let start = cues
                .last()
                .map_or(step.gap.0.max(0.0), |last| (last.end() + step.gap).0.max(last.start.0));
            cues.extend(player.play(step, Seconds(start)));
        }
        let duration = Seconds(cues.iter().map(|cue| cue.end().0).fold(0.0, f64::max));
        Performance { cues, ears, duration }
    }

    /// The line for `turn` of a context, counted from 0.
    pub fn line_for_turn(&self, wave: Id<Wave>, context: usize, turn: usize) -> Option<LineAt> {
        let seed = wave.bits().wrapping_add((context as u64) << 32);
        let line = self.waves.get(wave)?.contexts.get(context)?.line_for_turn(turn, seed)?;
        Some(LineAt { wave, context, line })
    }

    /// A missing language is never covered up: whatever stands in for it has a caveat.
    pub fn hear(&self, line: &Line, direction: &Direction, lengths: Lengths) -> Heard {
        let (language, source) = (direction.language.as_str(), self.source_language());
        let playable = |language| {
            self.take_of(line, language).and_then(|take| Some((&take.file, lengths(&take.file)?)))
        };
        let own_words = self.worded_version(line, language).shown_text();
        let subtitle = if own_words.is_empty() {
            self.worded_version(line, source).shown_text()
        } else {
            own_words
        };
        let timed = playable(source).map_or_else(|| reading_time(subtitle), |(_, length)| length);
        let lack = match self.take_of(line, language) {
            Some(_) => format!("the {language} recording cannot be read"),
            None => format!("not recorded in {language}"),
        };
        let (sound, caveat) = match (playable(language), playable(source)) {
            (Some(own), _) => {
                let stale = self
                    .recorded_version(line, language)
                    .filter(|it| it.coverage() == Coverage::Stale);
                (
                    Some(own),
                    stale
                        .and_then(|it| it.take())
                        .map(|take| format!("stale: recorded as \"{}\"", take.text)),
                )
            }
            _ if line.version(language).audio == Audio::NotNeeded => (None, None),
            (None, Some(stand_in)) if direction.stand_in == StandIn::Source => {
                (Some(stand_in), Some(format!("{source} stand-in: {lack}")))
            }
            _ => (None, Some(format!("timed gap: {lack}"))),
        };
        let untranslated = own_words.is_empty() && language != source;
        Heard {
            file: sound.map(|(file, _)| file.clone()),
            subtitle: subtitle.to_owned(),
            caveat: caveat
                .or_else(|| untranslated.then(|| format!("{source} stand-in: no {language} text"))),
            length: sound.map_or(timed, |(_, length)| length),
        }
    }
}

fn reading_time(text: &str) -> Seconds {
    // A Chinese, Japanese or Korean character is a syllable or more.
    let letters: f64 = text.chars().map(|c| if c >= '\u{2e80}' { 3.0 } else { 1.0 }).sum();
    Seconds((letters / LETTERS_PER_SECOND).max(MIN_GAP_LENGTH))
}

struct Player<'a> {
    dialogue: &'a Dialogue,
    direction: &'a Direction,
    lengths: Lengths<'a>,
    ears: Option<Id<Actor>>,
    states: BTreeMap<Id<Actor>, Id<Voice>>,
    /// How often each context has played.
    turns: HashMap<(Id<Wave>, usize), usize>,
}

impl Player<'_> {
    fn voice_of(&self, id: Id<Actor>) -> Option<Id<Voice>> {
        let actor = self.dialogue.actors.get(id)?;
        Some(
            self.states
                .get(&id)
                .copied()
                .filter(|voice| actor.voices.contains(voice))
                .unwrap_or(actor.current),
        )
    }

    /// Addressed one by one, every listener uses up a turn, whoever is listened through.
    fn play(&mut self, step: &Step, start: Seconds) -> Option<Cue> {
        self.states.extend(step.changes.iter().copied());
        if !step.each || step.listeners.is_empty() {
            return self.address(step, &step.listeners, start);
        }
        let heard =
            step.listeners.iter().position(|&listener| Some(listener) == self.ears).unwrap_or(0);
        let mut cues: Vec<_> =
            step.listeners.iter().map(|&listener| self.address(step, &[listener], start)).collect();
        cues.swap_remove(heard)
    }

    fn address(&mut self, step: &Step, listeners: &[Id<Actor>], start: Seconds) -> Option<Cue> {
        let dialogue = self.dialogue;
        let (wave, speaker) = (dialogue.waves.get(step.wave)?, self.voice_of(step.speaker)?);
        let listeners: Vec<_> =
            listeners.iter().filter_map(|&actor| self.voice_of(actor)).collect();
        let request = Request::new(&dialogue.voices, speaker, listeners.clone());
        let found = request.best_in(wave);
        let line = found.and_then(|found| {
            let turn = self.turns.entry((step.wave, found.context)).or_default();
            *turn += 1;
            Some((found.rank, dialogue.line_for_turn(step.wave, found.context, *turn - 1)?))
        });
        let hear = |line| dialogue.hear(line, self.direction, self.lengths);
        let heard = match line.and_then(|(_, at)| dialogue.line(at)) {
            Some(it) => hear(it.line),
            None => {
                // The nearest line keeps the beat's place and shows what it is about.
                let nearest = wave
                    .contexts
                    .iter()
                    .filter(|it| it.is_live())
                    .min_by_key(|it| it.speaker != speaker);
                let held = nearest
                    .and_then(|context| context.lines.iter().find(|line| !line.cut))
                    .map(hear);
                let held =
                    held.unwrap_or(Heard { length: Seconds(MIN_GAP_LENGTH), ..Heard::default() });
                Heard { file: None, caveat: Some("nothing matches".to_owned()), ..held }
            }
        };
        Some(Cue {
            start,
            speaker: step.speaker,
            voices: (speaker, listeners),
            line,
            reason: request.explain(wave, found),
            heard,
        })
    }
}
