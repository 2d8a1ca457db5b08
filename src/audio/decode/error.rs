//! Why a file cannot be decoded, in a sound designer's words.

use std::io;
use std::path::Path;

use symphonia::core::errors::Error;

use crate::files::{Content, FileError};
use crate::units::Seconds;

/// This is an hour at 48 kHz, which takes 691 MB for each channel that is kept.
pub const MAX_FRAMES: u64 = 172_800_000;
const KNOWN_FORMATS: &str = "a WAV, AIFF, FLAC, Ogg Vorbis or MP3 file";

/// The reason why a file cannot be decoded. Its text follows the file's name in a message.
#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("{}", describe(.0))]
    Decoder(#[from] Error),
    #[error("{} at {time}", describe(.cause))]
    Packet { cause: Error, time: Seconds },
    #[error("the file is empty")]
    Empty,
    #[error("the file has no audio track")]
    NoTrack,
    #[error("not {}", KNOWN_FORMATS)]
    UnknownFormat,
    #[error(
        "its audio is compressed in a way that Passby cannot read; save it as PCM in a WAV file"
    )]
    UnknownCodec,
    #[error("its sample rate, {rate} Hz, is outside 1 to 768 kHz; resample the sound")]
    Rate { rate: u32 },
    #[error("it is longer than the limit of {} samples; trim it or split it", MAX_FRAMES)]
    TooLong,
    #[error("the sample at {time} is {value}, which cannot be played; export the sound again")]
    BadSample { time: Seconds, value: f32 },
    #[error("the file is cut off at {length} of {stated}")]
    CutOff { length: Seconds, stated: Seconds },
    #[error("the file has no samples")]
    NoSamples,
}

impl DecodeError {
    /// Names the file. If it is of another kind altogether, that is the better reason.
    pub fn in_file(self, path: &Path) -> FileError {
        let wanted = |content| match content {
            Content::LfsPointer => "the sound",
            Content::Opus | Content::OtherSound(_) | Content::Video | Content::WwiseMedia => {
                "a playable sound"
            }
            _ => KNOWN_FORMATS,
        };
        match Content::of_file(path).filter(|&content| content != Content::Sound) {
            Some(content) => content.refusal(path, wanted(content)),
            None if matches!(self, Self::TooLong) => FileError::over_limit(path, self),
            None => FileError::new(path, self),
        }
    }
}

/// Puts the decoder's error into a sound designer's words.
fn describe(error: &Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            "the file is cut off".to_owned()
        }
        Error::Unsupported(what) if what.contains("probe") => {
            DecodeError::UnknownFormat.to_string()
        }
        Error::Unsupported(what)
            if what.contains("codec")
                || what.contains("wave format")
                || what.contains("compression type") =>
        {
            DecodeError::UnknownCodec.to_string()
        }
        Error::Unsupported(what) => format!("Passby cannot read this kind of audio ({what})"),
        Error::DecodeError(what) => format!("the file is damaged ({what})"),
        other => other.to_string(),
    }
}
