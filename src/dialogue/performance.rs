//! A scene played through: which line is heard when, and why.
//!
//! It is worked out from the top each time, so seeking cannot advance a turn.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::cast::{Actor, Voice};
use super::hearing::{Caveat, Direction, Hearing, LengthOf, LinePlayback, MIN_GAP_LENGTH};
use super::matching::{MatchRequest, Rank};
use super::model::{Dialogue, LineAt, ScriptLine, lines_of};
use super::reason::Reason;
use super::scene::{Placement, Scene, Step};
use super::wave::Wave;
use crate::entity::Id;
use crate::motion::Trajectory;
use crate::units::Seconds;

/// A scene as it plays in one language, heard through one actor.
#[derive(Clone, Debug, Default)]
pub struct Performance {
    /// There is one cue for each step.
    pub cues: Vec<Cue>,
    /// The actor through whom it is heard. Only an empty stage has none.
    pub ears: Option<Id<Actor>>,
    pub duration: Seconds,
}

/// What happens at one step of a scene.
#[derive(Clone, Debug)]
pub struct Cue {
    pub start: Seconds,
    pub speaker: Id<Actor>,
    pub speaker_voice: Id<Voice>,
    /// The voices of those whom the speaker is heard addressing.
    pub listener_voices: Vec<Id<Voice>>,
    /// The line that plays, unless nothing matches.
    pub line: Option<MatchedLine>,
    /// Whether the step's line has been cut. It then takes no time, and nothing is wrong with it.
    pub is_cut: bool,
    /// Why that line plays, or why none does.
    pub reason: Reason,
    pub playback: LinePlayback,
}

/// The line that a cue plays, and how well its context fits the listeners.
#[derive(Clone, Copy, Debug)]
pub struct MatchedLine {
    pub at: LineAt,
    pub rank: Rank,
}

impl Cue {
    pub(crate) fn end(&self) -> Seconds {
        self.start + self.playback.length
    }
}

impl Performance {
    /// Returns the cues that take time, which are those that are not cut.
    pub(crate) fn played_cues(&self) -> impl Iterator<Item = &Cue> {
        self.cues.iter().filter(|cue| !cue.is_cut)
    }

    /// Returns an actor's path on the scene's clock, where it starts with the actor's first line.
    pub(crate) fn trajectory(&self, placement: &Placement) -> Trajectory {
        let first = self.played_cues().find(|cue| cue.speaker == placement.actor);
        placement.path.delayed(first.map(|cue| cue.start).unwrap_or_default()).into()
    }
}

impl Dialogue {
    /// Plays a scene through from its first step.
    pub(crate) fn perform(
        &self,
        scene: &Scene,
        direction: &Direction,
        length_of: LengthOf,
    ) -> Performance {
        let chosen_ears = direction.ears.filter(|&ears| scene.placement(ears).is_some());
        let ears = chosen_ears.or(scene.cast.first().map(|placement| placement.actor));
        let mut player = ScenePlayer {
            dialogue: self,
            hearing: Hearing::new(self, direction, length_of),
            ears,
            states: direction.states.clone(),
            turns: HashMap::new(),
        };
        let mut cues: Vec<Cue> = Vec::new();
        let mut last_played = Seconds(0.0)..Seconds(0.0);
        let mut cut_gap = None;
        for step in &scene.steps {
            let Some(mut cue) = player.play(step) else { continue };
            if cue.is_cut {
                cue.start = last_played.end;
                cut_gap = Some(Seconds(step.gap.0.max(0.0)));
            } else {
                // A step that interrupted a cut line takes its place, and interrupts no other.
                let gap = cut_gap.take().filter(|_| step.gap.0 < 0.0).unwrap_or(step.gap);
                // An interruption never starts before the line that it interrupts.
                cue.start = Seconds((last_played.end + gap).0.max(last_played.start.0));
                last_played = cue.start..cue.end();
            }
            cues.push(cue);
        }
        let duration = Seconds(cues.iter().map(|cue| cue.end().0).fold(0.0, f64::max));
        Performance { cues, ears, duration }
    }
}

/// Returns the line that times the silence where nothing matches: the speaker's first, or else the
/// wave's first.
pub fn nearest_line(id: Id<Wave>, wave: &Arc<Wave>, speaker: Id<Voice>) -> Option<ScriptLine<'_>> {
    let uncut = || lines_of(id, wave, None).filter(|entry| !entry.line.cut);
    uncut().find(|entry| entry.context.speaker == speaker).or_else(|| uncut().next())
}

/// Keeps what changes as a scene goes on.
struct ScenePlayer<'a> {
    dialogue: &'a Dialogue,
    hearing: Hearing<'a>,
    ears: Option<Id<Actor>>,
    /// The voice of each actor who has been given another than their current one.
    states: BTreeMap<Id<Actor>, Id<Voice>>,
    /// How often each context has played, by its wave and its index there.
    turns: HashMap<(Id<Wave>, usize), usize>,
}

impl<'a> ScenePlayer<'a> {
    /// Returns the step's cue, whose start is left for the caller to set.
    fn play(&mut self, step: &Step) -> Option<Cue> {
        self.states.extend(step.changes.iter().map(|change| (change.actor, change.voice)));
        if !step.per_listener || step.listeners.is_empty() {
            return self.address(step, &step.listeners);
        }
        // Every listener uses up a turn, whichever of them the scene is heard through.
        let mut cues: Vec<_> =
            step.listeners.iter().map(|&listener| self.address(step, &[listener])).collect();
        let heard = step.listeners.iter().position(|&listener| Some(listener) == self.ears);
        cues.swap_remove(heard.unwrap_or(0))
    }

    /// Has the step's speaker say its wave to `listeners`.
    fn address(&mut self, step: &Step, listeners: &[Id<Actor>]) -> Option<Cue> {
        let dialogue = self.dialogue;
        let wave = dialogue.waves.get(step.wave)?;
        let speaker_voice = self.voice_of(step.speaker)?;
        let listener_voices: Vec<_> =
            listeners.iter().filter_map(|&actor| self.voice_of(actor)).collect();
        let request = MatchRequest::new(&dialogue.voices, speaker_voice, listener_voices.clone());
        let found = request.best_in(wave);
        let at = found.and_then(|found| self.next_line(step.wave, found.context));
        let is_cut = found.is_none() && (wave.is_cut() || request.fits_cut_context(wave));
        let heard = match at.and_then(|at| dialogue.line(at)) {
            Some(entry) => self.hearing.playback(entry),
            None if is_cut => LinePlayback::default(),
            None => self.silence_for(step.wave, wave, speaker_voice),
        };
        Some(Cue {
            start: Seconds(0.0),
            speaker: step.speaker,
            speaker_voice,
            listener_voices,
            line: found.zip(at).map(|(found, at)| MatchedLine { at, rank: found.rank }),
            is_cut,
            reason: if is_cut { Reason::cut() } else { Reason::of_request(request, wave, found) },
            playback: heard,
        })
    }

    fn voice_of(&self, id: Id<Actor>) -> Option<Id<Voice>> {
        let actor = self.dialogue.actors.get(id)?;
        let state = self.states.get(&id).filter(|voice| actor.voices.contains(voice));
        Some(state.copied().unwrap_or(actor.current))
    }

    /// Returns the line that a context plays next, and uses up that turn.
    fn next_line(&mut self, wave: Id<Wave>, context: usize) -> Option<LineAt> {
        let turn = self.turns.entry((wave, context)).or_default();
        let line = self.dialogue.line_for_turn(wave, context, *turn);
        *turn += 1;
        line
    }

    /// Stands in for a wave in which nothing matches. The nearest line gives the silence its length
    /// and its subtitle, which keeps the beat's place and shows what it is about.
    fn silence_for(&self, id: Id<Wave>, wave: &'a Arc<Wave>, speaker: Id<Voice>) -> LinePlayback {
        let heard = match nearest_line(id, wave, speaker) {
            Some(entry) => self.hearing.playback(entry),
            None => LinePlayback { length: MIN_GAP_LENGTH, ..LinePlayback::default() },
        };
        LinePlayback { file: None, speech: None, caveat: Some(Caveat::NoMatch), ..heard }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::{Addressee, Context, Line};

    #[test]
    fn steps_follow_their_gaps_and_an_interruption_starts_no_earlier_than_its_victim() {
        let mut dialogue = Dialogue::default();
        let voice = dialogue.voices.add(Voice::new("Guard"));
        let actor = dialogue.actors.add(Actor::new("Guard", voice));
        // A line with no text and no recording lasts one second.
        let contexts = vec![Context::new(voice, Addressee::Anyone, vec![Line::new("a")])];
        let wave = dialogue.waves.add(Wave { contexts, ..Wave::default() });
        let step = |gap| Step { gap: Seconds(gap), ..Step::new(wave, actor, Vec::new()) };
        let scene = Scene { steps: [-1.0, 0.5, -0.25, -9.0].map(step).into(), ..Scene::default() };

        let performance = dialogue.perform(&scene, &Direction::default(), &|_| None);
        let starts: Vec<_> = performance.cues.iter().map(|cue| cue.start.0).collect();
        assert_eq!(starts, [0.0, 1.5, 2.25, 2.25]);
        assert_eq!(performance.duration, Seconds(3.25));
    }
}
