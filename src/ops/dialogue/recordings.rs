//! How complete each language is, and which recordings stand out.

use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Orphan, orphans};
use crate::audio::{Measurement, SoundFormat, measure};
use crate::dialogue::{Coverage, Dialogue, LineAt};
use crate::files::FileError;
use crate::ops::{Error, Progress};
use crate::units::{Decibels, counted, format_number};

/// A true peak from this level up counts as clipping.
const CLIPPING_LEVEL: Decibels = Decibels(-0.01);
/// A voice needs this many takes before one of them can be said to stray from the rest.
const MIN_TAKES_FOR_MEDIAN: usize = 3;

/// The figures of every file that has been measured. A clone is cheap.
#[derive(Clone, Default)]
pub struct Measurements(imbl::HashMap<PathBuf, MeasuredFile>);

#[derive(Clone)]
struct MeasuredFile {
    modified: Option<SystemTime>,
    result: Result<Measurement, FileError>,
}

impl Measurements {
    /// Measures every chosen take that is new, or has changed on disk.
    pub fn update(&mut self, dialogue: &Dialogue, progress: &Progress) -> Result<(), Error> {
        let versions = dialogue.lines().flat_map(|entry| entry.line.versions());
        let takes: Vec<_> = versions.filter_map(|(_, version)| version.take()).collect();
        for (index, take) in takes.iter().enumerate() {
            progress.report(index as f64 / takes.len() as f64)?;
            let modified = take.file.metadata().and_then(|metadata| metadata.modified()).ok();
            if self.0.get(&take.file).is_none_or(|known| known.modified != modified) {
                self.0.insert(
                    take.file.clone(),
                    MeasuredFile { modified, result: measure(&take.file) },
                );
            }
        }
        Ok(())
    }

    fn get(&self, file: &Path) -> Option<&Result<Measurement, FileError>> {
        self.0.get(file).map(|known| &known.result)
    }
}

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
        let languages = dialogue.languages.iter().map(|language| {
            let recordings = review(&dialogue, language, &measurements);
            let orphans = orphans(&dialogue, language);
            let tally = Tally::new(&recordings, orphans.len());
            LanguageReport { language: language.clone(), tally, recordings, orphans }
        });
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
}

/// Returns the state of every line that is not cut, in script order.
pub fn review(dialogue: &Dialogue, language: &str, measurements: &Measurements) -> Vec<Recording> {
    let measured = |line, language| {
        dialogue.take_of(line, language).and_then(|take| measurements.get(&take.file))
    };
    let entries: Vec<_> = dialogue.script().filter(|entry| !entry.line.cut).collect();
    let mut recordings = Vec::new();
    let mut loudnesses_by_voice = HashMap::<_, Vec<f64>>::new();
    let mut format_counts = BTreeMap::<SoundFormat, usize>::new();
    for entry in &entries {
        let coverage = entry.line.version(language).coverage();
        let mut recording =
            Recording { at: entry.at, coverage, measurement: None, flags: Vec::new() };
        match measured(entry.line, language).filter(|_| coverage != Coverage::NotNeeded) {
            Some(Ok(measurement)) => {
                loudnesses_by_voice
                    .entry(entry.context.speaker)
                    .or_default()
                    .extend(measurement.loudness);
                *format_counts.entry(measurement.format).or_default() += 1;
                recording.measurement = Some(*measurement);
            }
            Some(Err(error)) => {
                recording.coverage = Coverage::Missing;
                recording.flags.push(error.cause.clone());
            }
            None => {}
        }
        recordings.push(recording);
    }

    let median_loudnesses: HashMap<_, _> =
        loudnesses_by_voice.into_iter().map(|(voice, levels)| (voice, median(levels))).collect();
    let usual_format =
        format_counts.into_iter().max_by_key(|&(_, count)| count).map(|(format, _)| format);
    let limits = &dialogue.delivery;
    for (entry, recording) in entries.iter().zip(&mut recordings) {
        let Some(own) = &recording.measurement else { continue };
        let voice_loudness = median_loudnesses.get(&entry.context.speaker).copied().flatten();
        let source = measured(entry.line, dialogue.source_language())
            .and_then(|result| result.as_ref().ok());
        let flags = [
            usual_format
                .filter(|&usual| usual != own.format)
                .map(|usual| format!("{}, where most are {usual}", own.format)),
            (own.true_peak >= CLIPPING_LEVEL).then(|| format!("clips at {:+}TP", own.true_peak)),
            loudness_flag(own, voice_loudness, limits.loudness_limit),
            source.and_then(|source| length_flag(own, source, limits.length_limit)),
        ];
        recording.flags.extend(flags.into_iter().flatten());
    }
    recordings
}

fn median(mut levels: Vec<f64>) -> Option<f64> {
    levels.sort_by(f64::total_cmp);
    (levels.len() >= MIN_TAKES_FOR_MEDIAN).then(|| levels[levels.len() / 2])
}

/// `voice_loudness` is in LUFS, and `limit` in LU.
fn loudness_flag(own: &Measurement, voice_loudness: Option<f64>, limit: f64) -> Option<String> {
    let Some(loudness) = own.loudness else { return Some("silent".to_owned()) };
    let excess = loudness - voice_loudness?;
    (excess.abs() > limit).then(|| {
        let direction = if excess > 0.0 { "louder" } else { "quieter" };
        let size = format_number(excess.abs(), 1);
        format!("{size} LU {direction} than its voice; {:+.1} dB would match", -excess)
    })
}

/// `limit` is how much longer than the source language's take it may be, in percent.
fn length_flag(own: &Measurement, source: &Measurement, limit: f64) -> Option<String> {
    let excess = 100.0 * (own.length.0 / source.length.0 - 1.0);
    (excess > limit).then(|| {
        format!(
            "runs {:.1} against {:.1} (+{excess:.0} %, limit {limit} %)",
            own.length, source.length
        )
    })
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
    pub fn new(recordings: &[Recording], orphans: usize) -> Self {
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
