//! Decodes sound files, and mixes them down to mono.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

use super::riff::plain_wav;
use super::sound::Sound;
use crate::files::{self, FileError};
use crate::units::Seconds;

/// The extensions by which a file is taken for a sound. The decoder itself goes by the content.
/// Those that are best for a master come first.
pub const EXTENSIONS: &[&str] =
    &["wav", "wave", "bwf", "aif", "aiff", "aifc", "flac", "ogg", "oga", "mp3"];

const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
/// This is an hour at 48 kHz, which takes 691 MB once it is decoded.
const MAX_FRAMES: u64 = 172_800_000;
/// A file may be this much shorter than it says, as AIFF counts its offset and block size as audio.
const MAX_MISSING_FRAMES: u64 = 8;
/// This is 120 dB over full scale. Beyond it lie only damaged files, and sums that overflow.
const MAX_SAMPLE: f32 = 1e6;
/// This many bytes tell a file's format, or that it is a Git LFS pointer.
const SIGNATURE_BYTES: u64 = 64;
/// A file with no signature is searched this far for the start of a sound, as an MP3 may be padded.
const MAX_PADDING_BYTES: u64 = 65_536;
const LFS_SIGNATURE: &[u8] = b"version https://git-lfs.github.com/spec/";
const UNKNOWN_FORMAT: &str = "not a WAV, AIFF, FLAC, Ogg Vorbis or MP3 file";

/// How a sound file stores its samples.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SoundFormat {
    pub rate: u32,
    /// The bits per sample, which a lossy format does not have.
    pub bits: Option<u32>,
    pub channels: usize,
}

impl SoundFormat {
    /// Checks that a file starts as a sound in a known format does. It is quick enough for every take
    /// of a project, and so finds no damage further in.
    pub(crate) fn recognise(path: &Path) -> Result<(), FileError> {
        let failed = |error| FileError::io(path, &error);
        if !path.metadata().map_err(failed)?.is_file() {
            return Err(failed(io::ErrorKind::NotFound.into()));
        }
        let file = File::open(path).map_err(failed)?;
        let mut start = read_signature(&file, path)?;
        if is_known_signature(&start) {
            return Ok(());
        }
        file.take(MAX_PADDING_BYTES).read_to_end(&mut start).map_err(failed)?;
        files::contained(path, || match probe(Box::new(Cursor::new(start))) {
            Ok(_) => Ok(()),
            Err(_) => Err(FileError::new(path, UNKNOWN_FORMAT)),
        })
    }
}

impl std::fmt::Display for SoundFormat {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let bits = self.bits.map(|bits| format!(" {bits}-bit")).unwrap_or_default();
        write!(f, "{} kHz{bits} ", f64::from(self.rate) / 1000.0)?;
        match self.channels {
            1 => write!(f, "mono"),
            2 => write!(f, "stereo"),
            count => write!(f, "{count} channels"),
        }
    }
}

/// What is known about a file once all of it has been decoded.
pub(super) struct FileInfo {
    pub format: SoundFormat,
    pub length: Seconds,
}

/// The reason why a file cannot be decoded. Its text follows the file's name in a message.
#[derive(Debug, thiserror::Error)]
enum DecodeError {
    #[error("{}", describe(.0))]
    Decoder(#[from] Error),
    #[error("{} at {time}", describe(.cause))]
    Packet { cause: Error, time: Seconds },
    #[error("the file is empty")]
    Empty,
    #[error("this is a Git LFS pointer, not the sound; fetch it with \"git lfs pull\"")]
    LfsPointer,
    #[error("the file has no audio track")]
    NoTrack,
    #[error("the file's audio is in a format that Passby cannot read")]
    UnknownCodec,
    #[error("its sample rate, {rate} Hz, is outside 1 to 768 kHz")]
    Rate { rate: u32 },
    #[error("it is longer than the limit of {} samples", MAX_FRAMES)]
    TooLong,
    #[error("the sample at {time} is {value}, which is no sound level")]
    BadSample { time: Seconds, value: f32 },
    #[error("the file is cut off at {length} of {stated}")]
    CutOff { length: Seconds, stated: Seconds },
    #[error("the file has no samples")]
    NoSamples,
}

/// Reads a whole sound file into memory, mixed down to mono.
pub fn decode(path: &Path) -> Result<Sound, FileError> {
    let mut samples = Vec::new();
    let info = decode_blocks(path, |_, channels, interleaved| {
        let weights = mono_weights(channels);
        let mix_down = |frame: &[f32]| {
            frame.iter().zip(&weights).map(|(sample, weight)| sample * weight).sum::<f32>()
        };
        samples.extend(interleaved.chunks_exact(weights.len()).map(mix_down));
    })?;
    Ok(Sound { samples, rate: info.format.rate })
}

/// Checks that a whole file can be decoded, without keeping its samples.
pub fn verify(path: &Path) -> Result<(), FileError> {
    decode_blocks(path, |_, _, _| {}).map(drop)
}

/// Hands each block of interleaved samples to `on_block`.
pub(super) fn decode_blocks(
    path: &Path,
    on_block: impl FnMut(SoundFormat, &Channels, &[f32]),
) -> Result<FileInfo, FileError> {
    let failed = |error| FileError::io(path, &error);
    let mut file = File::open(path).map_err(failed)?;
    match file.metadata().map_err(failed)? {
        metadata if metadata.is_dir() => return Err(failed(io::ErrorKind::IsADirectory.into())),
        metadata if metadata.len() == 0 => return Err(FileError::new(path, DecodeError::Empty)),
        _ => {}
    }
    read_signature(&file, path)?;
    file.rewind().map_err(failed)?;
    let name_file = |cause| match cause {
        DecodeError::TooLong => FileError::over_limit(path, cause),
        _ => FileError::new(path, cause),
    };
    files::contained(path, || read(file, on_block).map_err(name_file))
}

/// Reads a file's first bytes, and fails if there are none or they are a Git LFS pointer's.
fn read_signature(file: &File, path: &Path) -> Result<Vec<u8>, FileError> {
    let mut start = Vec::with_capacity(SIGNATURE_BYTES as usize);
    let read = file.take(SIGNATURE_BYTES).read_to_end(&mut start);
    match read.map_err(|error| FileError::io(path, &error))? {
        0 => Err(FileError::new(path, DecodeError::Empty)),
        _ if start.starts_with(LFS_SIGNATURE) => Err(FileError::new(path, DecodeError::LfsPointer)),
        _ => Ok(start),
    }
}

fn is_known_signature(start: &[u8]) -> bool {
    match (start.get(..4), start.get(8..12)) {
        (Some(b"RIFF" | b"RF64" | b"BW64"), Some(b"WAVE"))
        | (Some(b"FORM"), Some(b"AIFF" | b"AIFC"))
        | (Some(b"fLaC" | b"OggS" | [b'I', b'D', b'3', _]), _) => true,
        // An MP3 frame starts with eleven set bits, and then gives its version and layer III.
        (Some([0xff, second, ..]), _) => second & 0xe6 == 0xe2,
        _ => false,
    }
}

fn probe(source: Box<dyn MediaSource>) -> Result<Box<dyn FormatReader>, Error> {
    let stream = MediaSourceStream::new(source, Default::default());
    let probe = symphonia::default::get_probe();
    probe.probe(&Hint::new(), stream, Default::default(), Default::default())
}

fn read(
    file: File,
    mut on_block: impl FnMut(SoundFormat, &Channels, &[f32]),
) -> Result<FileInfo, DecodeError> {
    let source: Box<dyn MediaSource> = match plain_wav(&file).map_err(Error::from)? {
        Some(wav) => Box::new(ReadOnlySource::new(wav)),
        None => Box::new(file),
    };
    let mut reader = probe(source)?;
    let track = reader.default_track(TrackType::Audio).ok_or(DecodeError::NoTrack)?;
    let parameters = track.codec_params.as_ref().and_then(|parameters| parameters.audio());
    let parameters = parameters.ok_or(DecodeError::UnknownCodec)?;
    let rate = parameters.sample_rate.unwrap_or(0);
    if !RATES.contains(&rate) {
        return Err(DecodeError::Rate { rate });
    }
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &AudioDecoderOptions::default())?;
    let track_id = track.id;
    let stated_frames = track.num_frames;
    // An MP3 without a length tag has only an estimate.
    let exact_frames =
        stated_frames.filter(|_| parameters.codec != CODEC_ID_MP3 || track.delay.is_some());

    if stated_frames.is_some_and(|frames| frames > MAX_FRAMES) {
        return Err(DecodeError::TooLong);
    }
    let seconds = |frames: u64| Seconds(frames as f64 / f64::from(rate));
    let mut format = SoundFormat { rate, bits: parameters.bits_per_sample, channels: 0 };
    let mut frames = 0;
    let mut interleaved = Vec::<f32>::new();
    loop {
        let failed = |cause| DecodeError::Packet { cause, time: seconds(frames) };
        let Some(packet) = reader.next_packet().map_err(failed)? else { break };
        if packet.track_id != track_id {
            continue;
        }
        let block = decoder.decode(&packet).map_err(failed)?;
        format.channels = block.spec().channels().count();
        block.copy_to_vec_interleaved(&mut interleaved);
        if let Some(index) =
            interleaved.iter().position(|sample| !(-MAX_SAMPLE..=MAX_SAMPLE).contains(sample))
        {
            let time = seconds(frames + (index / format.channels) as u64);
            return Err(DecodeError::BadSample { time, value: interleaved[index] });
        }
        on_block(format, block.spec().channels(), &interleaved);
        frames += block.frames() as u64;
        if frames > MAX_FRAMES {
            return Err(DecodeError::TooLong);
        }
    }
    match exact_frames {
        Some(exact_frames) if exact_frames > frames + MAX_MISSING_FRAMES => {
            Err(DecodeError::CutOff { length: seconds(frames), stated: seconds(exact_frames) })
        }
        _ if frames == 0 => Err(DecodeError::NoSamples),
        _ => Ok(FileInfo { format, length: seconds(frames) }),
    }
}

/// Returns each channel's share of the mono mix, which is the mean of the usual stereo downmix:
/// centre and surrounds go in at -3 dB, and the LFE not at all.
fn mono_weights(channels: &Channels) -> Vec<f32> {
    use std::f32::consts::FRAC_1_SQRT_2;
    match channels {
        Channels::Positioned(positions) if channels.count() > 2 => (positions.iter())
            .map(|position| match position {
                Position::FRONT_LEFT | Position::FRONT_RIGHT => 0.5,
                Position::FRONT_CENTER => FRAC_1_SQRT_2,
                Position::LFE1 | Position::LFE2 => 0.0,
                _ => 0.5 * FRAC_1_SQRT_2,
            })
            .collect(),
        // The first ambisonic channel is the omnidirectional one.
        Channels::Ambisonic(_) => {
            (0..channels.count()).map(|index| f32::from(index == 0)).collect()
        }
        _ => vec![1.0 / channels.count() as f32; channels.count()],
    }
}

/// Puts the decoder's error into a sound designer's words.
fn describe(error: &Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            "the file is cut off".to_owned()
        }
        Error::Unsupported(what) if what.contains("probe") => UNKNOWN_FORMAT.to_owned(),
        Error::Unsupported(what) => format!("Passby cannot read this kind of audio ({what})"),
        Error::DecodeError(what) => format!("the file is damaged ({what})"),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn channels_without_positions_count_alike_and_ambisonics_keep_only_the_first() {
        assert_eq!(mono_weights(&Channels::Discrete(4)), [0.25; 4]);
        assert_eq!(mono_weights(&Channels::Ambisonic(1)), [1.0, 0.0, 0.0, 0.0]);
    }

    #[test]
    fn an_mp3_is_recognised_behind_padding_and_another_riff_file_is_not() {
        // A silent frame at 128 kbit/s and 44.1 kHz is 417 bytes long.
        let frames = [&[0xff, 0xfb, 0x90, 0x00][..], &[0; 413]].concat().repeat(400);
        let file = tempfile::NamedTempFile::new().unwrap();
        for padding in [0, 3000] {
            std::fs::write(&file, [&vec![0; padding][..], &frames].concat()).unwrap();
            assert_eq!(verify(file.path()), Ok(()));
            assert_eq!(SoundFormat::recognise(file.path()), Ok(()));
        }
        std::fs::write(&file, b"RIFF\x20\0\0\0WEBPVP8 and then a picture").unwrap();
        assert_eq!(SoundFormat::recognise(file.path()).unwrap_err().cause, UNKNOWN_FORMAT);
    }

    #[test]
    fn a_format_names_its_bits_only_if_it_has_them() {
        let format = SoundFormat { rate: 44_100, bits: Some(24), channels: 2 };
        assert_eq!(format.to_string(), "44.1 kHz 24-bit stereo");
        assert_eq!(
            SoundFormat { bits: None, channels: 6, ..format }.to_string(),
            "44.1 kHz 6 channels"
        );
    }
}
