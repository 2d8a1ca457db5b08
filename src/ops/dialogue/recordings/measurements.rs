//! Measures the chosen takes, and keeps what it has found until their files change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::excerpts::Excerpts;
use crate::audio::{Measurement, SignatureIndex, SpeechTiming, measure};
use crate::dialogue::Dialogue;
use crate::files::FileError;
use crate::ops::{Error, Progress};

/// A file is compared with at most this many others, so that the cost is linear in the takes.
const MAX_COMPARISONS: usize = 3;
/// Two files whose speech differs in length by more than this factor are not compared.
const MAX_LENGTH_RATIO: f64 = 1.5;

/// The figures of every file that has been measured. A clone is cheap.
#[derive(Clone, Default)]
pub struct Measurements {
    files: imbl::HashMap<PathBuf, MeasuredFile>,
    /// For each pair of files that have been compared, whether they hold the same audio.
    comparisons: imbl::HashMap<[AudioId; 2], bool>,
    /// For each file that has the same audio as an earlier one, the first of them.
    originals: imbl::HashMap<AudioId, AudioId>,
    last_id: AudioId,
}

/// Stands for the content of a file, as it was when it was measured.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct AudioId(u64);

#[derive(Clone)]
struct MeasuredFile {
    id: AudioId,
    modified: Option<SystemTime>,
    result: Result<Measurement, FileError>,
}

/// A file with sound in it.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    file: &'a Path,
    id: AudioId,
    measurement: &'a Measurement,
    timing: SpeechTiming,
}

impl Measurements {
    /// Measures every chosen take that is new, or has changed on disk, and finds those that are copies.
    pub fn update(&mut self, dialogue: &Dialogue, progress: &Progress) -> Result<(), Error> {
        let versions = dialogue.lines().flat_map(|entry| entry.line.versions());
        let takes = versions.filter_map(|(_, version)| version.take());
        let mut seen = HashSet::new();
        let files: Vec<&Path> =
            takes.map(|take| take.file.as_path()).filter(|&file| seen.insert(file)).collect();
        for (index, &file) in files.iter().enumerate() {
            progress.report(index as f64 / files.len() as f64)?;
            let modified = file.metadata().and_then(|metadata| metadata.modified()).ok();
            if self.files.get(file).is_none_or(|known| known.modified != modified) {
                self.last_id.0 += 1;
                let measured = MeasuredFile { id: self.last_id, modified, result: measure(file) };
                self.files.insert(file.to_owned(), measured);
            }
        }
        self.find_copies(&files, progress)
    }

    pub(super) fn get(&self, file: &Path) -> Option<&Result<Measurement, FileError>> {
        self.files.get(file).map(|known| &known.result)
    }

    /// Returns an id that all the files with the same audio share, unless the file is silent or broken.
    pub(super) fn audio_in(&self, file: &Path) -> Option<AudioId> {
        let id = Candidate::new(file, &self.files)?.id;
        Some(self.originals.get(&id).copied().unwrap_or(id))
    }

    /// Only originals enter the index, so a thousand copies of a placeholder cost one comparison each.
    fn find_copies(&mut self, files: &[&Path], progress: &Progress) -> Result<(), Error> {
        let mut index = SignatureIndex::<Candidate>::default();
        let mut excerpts = Excerpts::default();
        self.originals.clear();
        for own in files.iter().filter_map(|file| Candidate::new(file, &self.files)) {
            progress.report(1.0)?;
            let signature = own.measurement.signature;
            let likely = index.near(&signature).filter(|other| own.is_about_as_long(other));
            let original = likely.take(MAX_COMPARISONS).find(|other| {
                let known = self.comparisons.entry([own.id, other.id]);
                *known.or_insert_with(|| own.has_same_audio(other, &mut excerpts))
            });
            match original {
                Some(original) => _ = self.originals.insert(own.id, original.id),
                None => index.insert(signature, own),
            }
        }
        Ok(())
    }
}

impl<'a> Candidate<'a> {
    fn new(file: &'a Path, files: &'a imbl::HashMap<PathBuf, MeasuredFile>) -> Option<Self> {
        let MeasuredFile { id, result, .. } = files.get(file)?;
        let measurement = result.as_ref().ok()?;
        Some(Self { file, id: *id, measurement, timing: measurement.timing? })
    }

    fn is_about_as_long(&self, other: &Self) -> bool {
        let ratio = self.timing.speaking.0 / other.timing.speaking.0;
        ratio.max(ratio.recip()) <= MAX_LENGTH_RATIO
    }

    fn has_same_audio(&self, other: &Self, excerpts: &mut Excerpts<'a>) -> bool {
        let Some(own) = excerpts.get(self.file, &self.timing) else { return false };
        excerpts.get(other.file, &other.timing).is_some_and(|other| own.is_same_audio(&other))
    }
}
