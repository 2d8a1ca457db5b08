//! Takes that an export for middleware puts into its own folder, under the names of their lines.

use std::path::{Path, PathBuf};

use super::game_takes::TakeCopy;
use crate::audio;
use crate::dialogue::{Line, unique_identifier};
use crate::exchange::Losses;
use crate::files::{BulkWriter, FileError};
use crate::ops::disk::holds;
use crate::ops::{Inputs, Outcome, Progress};

/// The copy of a take, and the file that is to hold it.
pub struct PlacedTake {
    copy: TakeCopy,
    pub path: PathBuf,
}

impl PlacedTake {
    /// Plans a copy in `folder`. A take that has none of `extensions` is decoded to a WAV file.
    pub fn new(take: &Path, folder: &Path, line: &Line, extensions: &[&'static str]) -> Self {
        let copy = TakeCopy::keeping(take, extensions);
        Self { path: folder.join(Self::file_name(line, copy.extension())), copy }
    }

    /// This is the line's export name, unless Windows keeps that for a device.
    pub fn file_name(line: &Line, extension: &str) -> String {
        format!("{}.{extension}", unique_identifier(&line.id))
    }

    /// Returns whether the file will be there once the copies are written. A take that cannot be
    /// decoded goes into `losses`.
    ///
    /// Where the take is missing, as in a checkout without the recordings, an earlier copy stays in use.
    pub fn can_be_had(&self, line: &Line, language: &str, losses: &mut Losses) -> bool {
        if !self.copy.take.is_file() {
            return self.path.is_file();
        }
        let is_damaged = self.copy.is_decoded() && audio::verify(&self.copy.take).is_err();
        if is_damaged {
            losses.add(format!("{language}: the recording cannot be decoded"), [&line.id]);
        }
        !is_damaged
    }
}

/// The copies that may have to be written. None of them would replace an input.
pub struct Copying<'a>(Vec<&'a PlacedTake>);

impl<'a> Copying<'a> {
    pub fn plan(takes: &'a [PlacedTake], inputs: &Inputs) -> Result<Self, FileError> {
        let is_doubtful = |PlacedTake { copy, path }: &&PlacedTake| {
            copy.take.is_file() && !copy.is_plainly_at(path)
        };
        let doubtful: Vec<_> = takes.iter().filter(is_doubtful).collect();
        inputs.protect_from_all(doubtful.iter().map(|placed| placed.path.as_path()))?;
        Ok(Self(doubtful))
    }

    /// Writes those that would change, and returns how many they were.
    ///
    /// The work has been committed by now, so it tells its progress but cannot be cancelled.
    pub fn write(self, progress: &Progress, outcome: &mut Outcome) -> Result<usize, FileError> {
        let mut writer = BulkWriter::default();
        let mut count = 0;
        for (index, PlacedTake { copy, path }) in self.0.iter().enumerate() {
            progress.report(index as f64 / self.0.len() as f64).ok();
            let bytes = copy.bytes()?;
            if !holds(path, &bytes) {
                writer.write(path, &bytes)?;
                outcome.files.push(path.clone());
                count += 1;
            }
        }
        Ok(count)
    }
}
