//! The takes that a game plays: how long each is, and its copy in a form that engines import.

use std::io::Read;
use std::path::{Path, PathBuf};

use file_format::FileFormat;

use super::takes::fingerprint;
use crate::audio::{self, Frame, WavFormat, WavWriter};
use crate::dialogue::{Dialogue, Line};
use crate::exchange::dialogue_runtime::{GameRecording, GameRecordings};
use crate::files::{self, FileError};
use crate::ops::{Error, Progress};
use crate::project::BitDepth;
use crate::units::Seconds;

/// Finds every take that a line plays. `find` is given each file once, with the first line and
/// language that play it, and says what the game will have of it.
pub fn game_recordings(
    dialogue: &Dialogue,
    progress: &Progress,
    mut find: impl FnMut(&Path, &Line, &str) -> Option<GameRecording>,
) -> Result<GameRecordings, Error> {
    let lines: Vec<_> = dialogue.uncut_lines().map(|entry| entry.line).collect();
    let mut recordings = GameRecordings::new();
    for (index, line) in lines.iter().enumerate() {
        progress.report(index as f64 / lines.len() as f64)?;
        for language in &dialogue.languages {
            let Some(take) = dialogue.take_of(line, language) else { continue };
            if !recordings.contains_key(&take.file)
                && let Some(recording) = find(&take.file, line, language)
            {
                recordings.insert(take.file.clone(), recording);
            }
        }
    }
    Ok(recordings)
}

/// Returns a take's length, unless it cannot be read.
///
/// Decoding all of a game's speech would take minutes, but an MP3's header may only guess its length.
pub fn length_of(take: &Path) -> Option<Seconds> {
    let stated = audio::stated_length(take).filter(|_| !files::has_extension(take, &["mp3"]));
    stated.or_else(|| Some(audio::decode(take).ok()?.duration()))
}

/// A take on its way into a game. It is read only when its bytes are asked for, because all of a
/// game's speech would not fit in memory.
pub struct TakeCopy {
    pub take: PathBuf,
    /// The extension of a take that is copied as it is. Any other is decoded, and becomes a WAV file.
    unchanged_as: Option<&'static str>,
}

impl TakeCopy {
    /// The extensions that [`Self::new`] can give a copy.
    pub const EXTENSIONS: [&str; 3] = ["wav", "ogg", "mp3"];

    /// Keeps Ogg Vorbis and MP3 as they are, which would only grow as WAV files.
    pub fn new(take: &Path) -> Self {
        let unchanged_as = match FileFormat::from_file(take) {
            Ok(FileFormat::OggVorbis) => "ogg",
            Ok(FileFormat::Mpeg12AudioLayer3 | FileFormat::Id3v2) => "mp3",
            _ => return Self::wav(take),
        };
        Self { take: take.to_owned(), unchanged_as: Some(unchanged_as) }
    }

    /// Makes a WAV file of any take. It is in mono, as the preview plays it.
    fn wav(take: &Path) -> Self {
        Self { take: take.to_owned(), unchanged_as: is_plain_mono_wav(take).then_some("wav") }
    }

    /// Copies a take that has one of `extensions` as it is, for middleware that reads all its forms.
    pub fn keeping(take: &Path, extensions: &[&'static str]) -> Self {
        let mut extensions = extensions.iter().copied();
        let unchanged_as = extensions.find(|extension| files::has_extension(take, &[extension]));
        Self { take: take.to_owned(), unchanged_as }
    }

    pub fn is_decoded(&self) -> bool {
        self.unchanged_as.is_none()
    }

    pub fn extension(&self) -> &'static str {
        self.unchanged_as.unwrap_or("wav")
    }

    /// Returns true if it can be told, without reading all of the take, that `path` has this copy.
    pub fn is_plainly_at(&self, path: &Path) -> bool {
        let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
        !self.is_decoded()
            && modified(path) > modified(&self.take)
            && fingerprint(path)
                .is_ok_and(|copy| fingerprint(&self.take).is_ok_and(|take| copy == take))
    }

    pub fn bytes(&self) -> Result<Vec<u8>, FileError> {
        let failed = |error| FileError::io(&self.take, &error);
        if !self.is_decoded() {
            return std::fs::read(&self.take).map_err(failed);
        }
        let sound = audio::decode(&self.take)?;
        let frames: Vec<Frame> = sound.samples.iter().map(|&sample| [sample; 2]).collect();
        let format = WavFormat { rate: sound.rate, bits: BitDepth::Int24, channels: 1 };
        let mut bytes = Vec::new();
        let mut writer =
            WavWriter::new(&mut bytes, format, frames.len() as u64, None).map_err(failed)?;
        writer.write(&frames).and_then(|()| writer.finish()).map_err(failed)?;
        Ok(bytes)
    }
}

/// Engines differ in the WAV headers that they take, but all take this one.
fn is_plain_mono_wav(path: &Path) -> bool {
    const ONE_CHANNEL_OF_INTEGERS: [u8; 4] = [1, 0, 1, 0];
    let mut header = [0; 24];
    std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok()
        && header.starts_with(b"RIFF")
        && header[8..16] == *b"WAVEfmt "
        && header.ends_with(&ONE_CHANNEL_OF_INTEGERS)
}
