//! What a line sounds like in a language, and what stands in for a recording that is missing.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use strum::{Display, EnumMessage, EnumString, VariantArray};

use super::cast::{Actor, Voice};
use super::coverage::Coverage;
use super::model::{Dialogue, ScriptLine};
use super::screenplay::Spoken;
use super::utterance::{Timbres, Utterance};
use super::wave::{Audio, Line};
use crate::entity::Id;
use crate::units::Seconds;

/// An unhurried pace, for timing a line that has no recording.
const LETTERS_PER_SECOND: f64 = 14.0;

/// The shortest silence that stands in for a line.
pub(super) const MIN_GAP_LENGTH: Seconds = Seconds(1.0);

/// Gives the length of a sound, or why it cannot be had. `None` means that it has yet to be read.
pub(super) type LengthOf<'a> = &'a dyn Fn(Audible) -> Option<Result<Seconds, String>>;

/// A sound that a line can play.
#[derive(Clone, Copy)]
pub enum Audible<'a> {
    Recording(&'a Path),
    Speech(&'a Utterance),
}

/// What plays in place of a missing recording. The comment on each variant is its tooltip.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum StandIn {
    /// The source language's recording, marked as a stand-in.
    #[default]
    #[strum(message = "Source language")]
    Source,
    /// A synthetic voice that says the text, marked as synthetic.
    #[strum(message = "Synthetic speech")]
    Speech,
    /// Silence for as long as the line would take, marked as a gap.
    #[strum(message = "Timed gap")]
    Gap,
}

/// The options with which a scene is auditioned. None of them is saved.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Direction {
    pub language: String,
    /// The actor through whom the scene is heard. `None` means the first of its cast.
    pub ears: Option<Id<Actor>>,
    pub stand_in: StandIn,
    /// The voices that actors start with, in place of their current ones.
    pub states: BTreeMap<Id<Actor>, Id<Voice>>,
}

/// What is played and shown for a line in one language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LinePlayback {
    /// The recording to play.
    pub file: Option<PathBuf>,
    /// What a synthetic voice is to say in place of a recording. With neither there is silence.
    pub speech: Option<Utterance>,
    /// The words that are shown, without markup or direction.
    pub subtitle: String,
    /// How this differs from what the finished game would play, if it does.
    pub caveat: Option<Caveat>,
    pub length: Seconds,
}

impl LinePlayback {
    /// Whether a synthetic voice is heard, or will be once the speech has been made.
    pub(crate) fn is_synthetic(&self) -> bool {
        self.speech.is_some() && !matches!(self.caveat, Some(Caveat::NoSpeech { .. }))
    }

    /// Whether the line's caveat deserves a warning. Loading passes in a moment, and every line of
    /// a new scene is synthetic, so neither does.
    pub(crate) fn is_amiss(&self) -> bool {
        !matches!(self.caveat, None | Some(Caveat::Loading)) && !self.is_synthetic()
    }

    pub(crate) fn audible(&self) -> Option<Audible<'_>> {
        let recording = self.file.as_deref().map(Audible::Recording);
        recording.or(self.speech.as_ref().map(Audible::Speech))
    }
}

/// How an auditioned line differs from what the finished game would play.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Caveat {
    /// The recording was made before the text last changed.
    #[error("stale: recorded as \"{recorded_text}\"")]
    Stale { recorded_text: String },
    /// The recording in the source language plays.
    #[error("{source_language} stand-in: {cause}")]
    SourceRecording { source_language: String, cause: Unplayable },
    /// A synthetic voice says the text.
    #[error("synthetic speech: {cause}")]
    Synthetic { cause: Unplayable },
    /// A synthetic voice says the text of the source language.
    #[error("synthetic speech in {source_language}: no {language} text")]
    SyntheticSource { source_language: String, language: String },
    /// Silence takes the place of synthetic speech that could not be made.
    #[error("timed gap: no synthetic speech, because {cause}")]
    NoSpeech { cause: String },
    /// There is silence until the recording has been read, or the speech has been made.
    #[error("loading…")]
    Loading,
    /// Silence takes the place of the recording.
    #[error("timed gap: {cause}")]
    TimedGap { cause: Unplayable },
    /// The subtitle is in the source language.
    #[error("{source_language} stand-in: no {language} text")]
    Untranslated { source_language: String, language: String },
    /// No context fits the speaker and the listeners, so the game would play nothing.
    #[error("nothing matches")]
    NoMatch,
}

/// Why a line has no recording to play in a language.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unplayable {
    #[error("not recorded in {language}")]
    NotRecorded { language: String },
    #[error("the {language} recording cannot be read")]
    Unreadable { language: String },
    #[error("the {language} recording is loading")]
    Loading { language: String },
}

/// A take whose file can be read.
#[derive(Clone, Copy)]
struct Playable<'a> {
    file: &'a Path,
    length: Seconds,
}

/// Works out what is played and shown for lines, all with one direction.
pub(super) struct Hearing<'a> {
    dialogue: &'a Dialogue,
    direction: &'a Direction,
    length_of: LengthOf<'a>,
    timbres: OnceCell<Timbres>,
}

/// The sound of a line, without its subtitle.
#[derive(Default)]
struct Heard<'a> {
    file: Option<&'a Path>,
    speech: Option<Utterance>,
    /// This is `None` for silence.
    length: Option<Seconds>,
    caveat: Option<Caveat>,
}

impl<'a> Heard<'a> {
    fn take(take: Playable<'a>, caveat: Option<Caveat>) -> Self {
        Self { file: Some(take.file), length: Some(take.length), speech: None, caveat }
    }

    fn silence(caveat: Caveat) -> Self {
        Self { caveat: Some(caveat), ..Self::default() }
    }
}

impl<'a> Hearing<'a> {
    pub fn new(dialogue: &'a Dialogue, direction: &'a Direction, length_of: LengthOf<'a>) -> Self {
        Self { dialogue, direction, length_of, timbres: OnceCell::new() }
    }

    /// A missing language is never covered up: whatever stands in for it has a caveat.
    pub fn playback(&self, entry: ScriptLine<'a>) -> LinePlayback {
        let dialogue = self.dialogue;
        let line = entry.line;
        let language = self.direction.language.as_str();
        let source_language = dialogue.source_language();
        let has_own_text = !dialogue.version_with_text(line, language).shown_text().is_empty();
        let shown =
            dialogue.version_with_text(line, if has_own_text { language } else { source_language });
        let subtitle = shown.subtitle_words();

        let heard = match self.playable(line, language) {
            Ok(take) => Heard::take(take, dialogue.stale_caveat(line, language)),
            Err(_) if line.version(language).audio == Audio::NotNeeded => Heard::default(),
            Err(Unplayable::Loading { .. }) => Heard::silence(Caveat::Loading),
            Err(cause) => self.stand_in(entry, cause),
        };
        let is_untranslated = !has_own_text && language != source_language;
        let untranslated = is_untranslated.then(|| Caveat::Untranslated {
            source_language: source_language.to_owned(),
            language: language.to_owned(),
        });
        let source_length = || Some(self.playable(line, source_language).ok()?.length);
        LinePlayback {
            file: heard.file.map(Path::to_owned),
            speech: heard.speech,
            caveat: heard.caveat.or(untranslated),
            length: heard.length.or_else(source_length).unwrap_or_else(|| reading_time(&subtitle)),
            subtitle: subtitle.into_owned(),
        }
    }

    /// Prefers speech in the line's own language, then the source's recording, then speech in the
    /// source language, as far as the direction allows each.
    fn stand_in(&self, entry: ScriptLine<'a>, cause: Unplayable) -> Heard<'a> {
        let Direction { language, stand_in, .. } = self.direction;
        if *stand_in == StandIn::Gap {
            return Heard::silence(Caveat::TimedGap { cause });
        }
        let may_speak =
            *stand_in == StandIn::Speech && matches!(cause, Unplayable::NotRecorded { .. });
        if may_speak && let Some(utterance) = self.utterance(entry, language) {
            return self.speech(utterance, Caveat::Synthetic { cause });
        }
        let source_language = self.dialogue.source_language().to_owned();
        match self.playable(entry.line, &source_language) {
            Ok(take) => Heard::take(take, Some(Caveat::SourceRecording { source_language, cause })),
            Err(Unplayable::Loading { .. }) => Heard::silence(Caveat::Loading),
            Err(Unplayable::NotRecorded { .. })
                if may_speak && let Some(utterance) = self.utterance(entry, &source_language) =>
            {
                let language = language.clone();
                self.speech(utterance, Caveat::SyntheticSource { source_language, language })
            }
            Err(_) => Heard::silence(Caveat::TimedGap { cause }),
        }
    }

    fn utterance(&self, entry: ScriptLine<'a>, language: &str) -> Option<Utterance> {
        let timbres = self.timbres.get_or_init(|| Timbres::of(self.dialogue));
        self.dialogue.utterance(entry, language, timbres)
    }

    /// `caveat` holds once the speech has been made.
    fn speech(&self, utterance: Utterance, caveat: Caveat) -> Heard<'a> {
        let heard = match (self.length_of)(Audible::Speech(&utterance)) {
            Some(Ok(length)) => Heard { length: Some(length), ..Heard::silence(caveat) },
            Some(Err(cause)) => Heard::silence(Caveat::NoSpeech { cause }),
            None => Heard::silence(Caveat::Loading),
        };
        Heard { speech: Some(utterance), ..heard }
    }

    fn playable(&self, line: &'a Line, language: &str) -> Result<Playable<'a>, Unplayable> {
        let take = self.dialogue.take_of(line, language);
        let language = language.to_owned();
        let Some(take) = take else { return Err(Unplayable::NotRecorded { language }) };
        match (self.length_of)(Audible::Recording(&take.file)) {
            Some(Ok(length)) => Ok(Playable { file: &take.file, length }),
            Some(Err(_)) => Err(Unplayable::Unreadable { language }),
            None => Err(Unplayable::Loading { language }),
        }
    }
}

impl Dialogue {
    /// Works out what is played and shown for one line.
    pub fn hear(
        &self,
        entry: ScriptLine,
        direction: &Direction,
        length_of: LengthOf,
    ) -> LinePlayback {
        Hearing::new(self, direction, length_of).playback(entry)
    }

    fn stale_caveat(&self, line: &Line, language: &str) -> Option<Caveat> {
        let version = self.recorded_version(line, language)?;
        let take = version.take().filter(|_| version.coverage() == Coverage::Stale)?;
        Some(Caveat::Stale { recorded_text: Spoken::of(&take.text).words.into_owned() })
    }
}

/// Estimates how long it takes to say `text`.
pub fn reading_time(text: &str) -> Seconds {
    // Chinese, Japanese and Korean start here, and each of their characters is a syllable or more.
    const FIRST_CJK: char = '\u{2e80}';
    let letters: f64 = text.chars().map(|c| if c >= FIRST_CJK { 3.0 } else { 1.0 }).sum();
    Seconds((letters / LETTERS_PER_SECOND).max(MIN_GAP_LENGTH.0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::{Addressee, Context, Wave};

    /// Hears a line in French. Only `en.wav` and `fr.wav` can be read, and only "Halt" spoken.
    fn hear(line: &Line, stand_in: StandIn) -> LinePlayback {
        let mut dialogue = Dialogue::default();
        let voice = dialogue.voices.add(Voice::new("Guard"));
        let contexts = vec![Context::new(voice, Addressee::Anyone, vec![line.clone()])];
        dialogue.waves.add(Wave { contexts, ..Wave::default() });
        let direction = Direction { language: "fr".to_owned(), stand_in, ..Direction::default() };
        dialogue.hear(dialogue.lines().next().unwrap(), &direction, &|audible| match audible {
            Audible::Recording(file) if file == "en.wav" => Some(Ok(Seconds(2.0))),
            Audible::Recording(file) if file == "fr.wav" => Some(Ok(Seconds(3.0))),
            Audible::Recording(file) if file == "slow.wav" => None,
            Audible::Speech(utterance) if utterance.words == "Halt" => Some(Ok(Seconds(0.5))),
            _ => Some(Err("it is hoarse".to_owned())),
        })
    }

    fn caveat(line: &Line, stand_in: StandIn) -> String {
        hear(line, stand_in).caveat.as_ref().map(ToString::to_string).unwrap_or_default()
    }

    fn english_line() -> Line {
        let mut line = Line::new("halt");
        line.set_text("en", "en", "Halt".to_owned());
        line.update("en", |version| version.add_take("en.wav".into(), true));
        line
    }

    #[test]
    fn a_gap_is_as_long_as_the_source_recording() {
        let gap = hear(&english_line(), StandIn::Gap);
        assert_eq!(gap.file, None);
        assert_eq!(gap.length, Seconds(2.0));
        assert_eq!(gap.subtitle, "Halt");
    }

    #[test]
    fn whatever_is_not_the_real_thing_says_so() {
        let mut line = english_line();
        assert_eq!(caveat(&line, StandIn::Source), "en stand-in: not recorded in fr");
        line.update("fr", |version| version.add_take("broken.wav".into(), true));
        assert_eq!(caveat(&line, StandIn::Gap), "timed gap: the fr recording cannot be read");
        line.update("fr", |version| version.add_take("fr.wav".into(), true));
        assert_eq!(caveat(&line, StandIn::Gap), "en stand-in: no fr text");
        line.set_text("fr", "en", "Halte".to_owned());
        assert_eq!(caveat(&line, StandIn::Gap), "stale: recorded as \"\"");
        line.update("fr", |version| version.accept_take());
        assert_eq!(caveat(&line, StandIn::Gap), "");
    }

    #[test]
    fn a_take_that_is_loading_is_not_called_unreadable_and_nothing_stands_in_for_it() {
        let mut line = english_line();
        line.update("fr", |version| version.add_take("slow.wav".into(), true));
        assert_eq!(caveat(&line, StandIn::Source), "loading…");
        assert_eq!(hear(&line, StandIn::Source).file, None);
    }

    #[test]
    fn speech_says_the_translation_or_else_gives_way_to_the_source() {
        let mut line = english_line();
        assert_eq!(caveat(&line, StandIn::Speech), "en stand-in: not recorded in fr");
        line.update("en", |version| version.remove_take());
        assert_eq!(caveat(&line, StandIn::Speech), "synthetic speech in en: no fr text");
        line.set_text("fr", "en", "(sec) <b>Halt</b>".to_owned());
        assert_eq!(caveat(&line, StandIn::Speech), "synthetic speech: not recorded in fr");
        assert_eq!(hear(&line, StandIn::Speech).length, Seconds(0.5));
        line.set_text("fr", "en", "Halte".to_owned());
        let gap = "timed gap: no synthetic speech, because it is hoarse";
        assert_eq!(caveat(&line, StandIn::Speech), gap);
        assert_eq!(hear(&line, StandIn::Speech).length, MIN_GAP_LENGTH);
    }

    #[test]
    fn reading_takes_a_second_or_more_and_longer_for_each_chinese_character() {
        assert_eq!(reading_time("Hi"), Seconds(1.0));
        assert_eq!(reading_time(&"a".repeat(28)), Seconds(2.0));
        assert_eq!(reading_time(&"止".repeat(14)), Seconds(3.0));
    }
}
