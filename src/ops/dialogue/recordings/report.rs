//! The state of each line's recording, and the totals of each language.

use std::fmt::{self, Display};

use super::copies::Copies;
use super::flags::{MeasuredTake, Norms};
use super::measurements::Measurements;
use super::pace::Estimate;
use crate::audio::{Measurement, SoundFormat};
use crate::dialogue::{Audio, Coverage, Dialogue, LineAt, ScriptLine, Verdict};
use crate::files::FileError;
use crate::ops::dialogue::orphans::{Orphan, orphans};
use crate::ops::{Error, Progress};
use crate::units::counted;

/// The state of the recordings in every language.
pub struct RecordingsReport {
    /// The version of the dialogue that it describes.
    pub dialogue: Dialogue,
    pub languages: Vec<LanguageReport>,
    /// The figures that it was made from, so that the next report need not measure them again.
    pub measurements: Measurements,
}

/// The state of the recordings in one language.
pub struct LanguageReport {
    pub language: String,
    pub tally: Tally,
    /// The format that most of its recordings have.
    pub usual_format: Option<SoundFormat>,
    /// There is one for every line that is not cut, in script order.
    pub recordings: Vec<Recording>,
    pub orphans: Vec<Orphan>,
}

impl RecordingsReport {
    /// Measures whatever `measurements` lacks, and reviews every language.
    pub fn new(
        dialogue: Dialogue,
        mut measurements: Measurements,
        progress: &Progress,
    ) -> Result<Self, Error> {
        measurements.update(&dialogue, progress)?;
        let languages = dialogue.languages.iter();
        let languages = languages.map(|name| LanguageReport::new(&dialogue, name, &measurements));
        Ok(Self { languages: languages.collect(), dialogue, measurements })
    }
}

/// The state of one line in one language.
#[derive(Clone, Debug)]
pub struct Recording {
    pub at: LineAt,
    /// A take whose file cannot be read counts as missing.
    pub coverage: Coverage,
    pub measurement: Option<Measurement>,
    /// The ways in which the file stands out, in words.
    pub flags: Vec<String>,
    pub take_count: usize,
    /// The verdict on the chosen take, if the line has a recording of its own.
    pub verdict: Option<Verdict>,
}

impl LanguageReport {
    pub fn new(dialogue: &Dialogue, language: &str, measurements: &Measurements) -> Self {
        let entries: Vec<_> = dialogue.uncut_script().collect();
        let takes: Vec<_> = entries
            .iter()
            .map(|&entry| measured_take(dialogue, entry, language, measurements))
            .collect();
        let readable: Vec<_> = takes.iter().flatten().flatten().collect();
        let norms = Norms::new(&dialogue.delivery, &readable);
        let copies = Copies::new(dialogue, measurements);

        let mut recordings = Vec::new();
        for (&entry, take) in entries.iter().zip(&takes) {
            let version = entry.line.version(language);
            let mut recording = Recording {
                at: entry.at,
                coverage: version.coverage(),
                measurement: None,
                flags: Vec::new(),
                take_count: version.takes.len(),
                verdict: version.verdict().cloned(),
            };
            match take {
                Some(Ok(take)) => {
                    recording.measurement = Some(*take.own);
                    recording.flags = norms.flags(take);
                    recording.flags.extend(copies.flag(entry, language));
                }
                Some(Err(error)) => {
                    recording.coverage = Coverage::Missing;
                    recording.flags.push(error.cause.clone());
                }
                None => {}
            }
            recordings.push(recording);
        }
        let orphans = orphans(dialogue, language);
        Self {
            language: language.to_owned(),
            tally: Tally::new(&recordings, orphans.len()),
            usual_format: norms.usual_format,
            recordings,
            orphans,
        }
    }
}

/// Returns `None` if the line has no recording of its own.
fn measured_take<'a>(
    dialogue: &Dialogue,
    entry: ScriptLine,
    language: &str,
    measurements: &'a Measurements,
) -> Option<Result<MeasuredTake<'a>, &'a FileError>> {
    let version = entry.line.version(language);
    let take = version.take().filter(|_| version.audio == Audio::Own)?;
    let source_take = dialogue.take_of(entry.line, dialogue.source_language());
    let source = source_take.and_then(|take| measurements.get(&take.file)?.as_ref().ok());
    Some(measurements.get(&take.file)?.as_ref().map(|own| MeasuredTake {
        speaker: entry.context.speaker,
        own,
        source,
        estimate: Estimate::of(&take.text),
    }))
}

/// The number of lines of one language in each state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub recorded: usize,
    pub missing: usize,
    pub stale: usize,
    pub not_needed: usize,
    pub orphans: usize,
    pub flagged: usize,
}

impl Tally {
    fn new(recordings: &[Recording], orphans: usize) -> Self {
        let count =
            |coverage| recordings.iter().filter(|recording| recording.coverage == coverage).count();
        Self {
            recorded: count(Coverage::Recorded),
            missing: count(Coverage::Missing),
            stale: count(Coverage::Stale),
            not_needed: count(Coverage::NotNeeded),
            orphans,
            flagged: recordings.iter().filter(|recording| !recording.flags.is_empty()).count(),
        }
    }

    /// Returns the number of lines that should have a recording.
    pub fn needed(&self) -> usize {
        self.recorded + self.missing + self.stale
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { recorded, missing, stale, not_needed, orphans, flagged } = *self;
        let needed = self.needed();
        let orphans = counted(orphans, "orphan");
        write!(f, "{recorded}/{needed} recorded, {missing} missing, {stale} stale, ")?;
        write!(f, "{not_needed} not needed, {orphans}, {flagged} flagged")
    }
}
