//! Sound files, folded to mono.

use std::fs::File;
use std::io;
use std::path::Path;

use symphonia::core::audio::{Channels, Position};
use symphonia::core::codecs::audio::AudioDecoderOptions;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::{MediaSource, MediaSourceStream, ReadOnlySource};

use super::Sound;
use crate::files::{self, FileError};
use crate::units::Seconds;

pub const EXTENSIONS: &[&str] =
    &["wav", "wave", "bwf", "aif", "aiff", "aifc", "flac", "ogg", "oga", "mp3"];

const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;
/// An hour at 48 kHz: 691 MB once decoded.
const MAX_FRAMES: u64 = 172_800_000;
/// AIFF counts its 8 bytes of offset and block size as audio.
const SLACK_FRAMES: u64 = 8;
/// 120 dB over full scale. Beyond it lie only damaged files, and sums that overflow.
const LOUDEST: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Format {
    pub rate: u32,
    /// A compressed format has none.
    pub bits: Option<u32>,
    pub channels: usize,
}

impl std::fmt::Display for Format {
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

pub fn decode(path: &Path) -> Result<Sound, FileError> {
    let mut samples = Vec::new();
    let (format, _) = decode_blocks(path, |_, channels, interleaved| {
        let weights = mono_weights(channels);
        let fold = |frame: &[f32]| {
            frame.iter().zip(&weights).map(|(sample, weight)| sample * weight).sum::<f32>()
        };
        samples.extend(interleaved.chunks_exact(weights.len()).map(fold));
    })?;
    Ok(Sound { samples, rate: format.rate })
}

/// Decodes the whole file and keeps nothing.
pub fn verify(path: &Path) -> Result<(), FileError> {
    decode_blocks(path, |_, _, _| {}).map(drop)
}

/// Hands each block of interleaved samples to `take`, and returns the format and the length.
pub(super) fn decode_blocks(
    path: &Path,
    take: impl FnMut(Format, &Channels, &[f32]),
) -> Result<(Format, Seconds), FileError> {
    let failed = |error| FileError::io(path, &error);
    let file = File::open(path).map_err(failed)?;
    match file.metadata().map_err(failed)? {
        metadata if metadata.is_dir() => return Err(failed(io::ErrorKind::IsADirectory.into())),
        metadata if metadata.len() == 0 => return Err(FileError::new(path, "the file is empty")),
        _ => {}
    }
    files::contained(path, || read(file, take).map_err(|cause| FileError::new(path, cause)))
}

fn read(
    file: File,
    mut take: impl FnMut(Format, &Channels, &[f32]),
) -> Result<(Format, Seconds), String> {
    let source: Box<dyn MediaSource> =
        match super::riff::plain_wav(&file).map_err(|error| describe(error.into()))? {
            Some(wav) => Box::new(ReadOnlySource::new(wav)),
            None => Box::new(file),
        };
    let stream = MediaSourceStream::new(source, Default::default());
    let mut reader = symphonia::default::get_probe()
        .probe(&Hint::new(), stream, Default::default(), Default::default())
        .map_err(describe)?;
    let track = reader.default_track(TrackType::Audio).ok_or("the file has no audio track")?;
    let parameters = track.codec_params.as_ref().and_then(|it| it.audio());
    let parameters = parameters.ok_or("the file's audio is in a format that Passby cannot read")?;
    let rate = parameters.sample_rate.unwrap_or(0);
    if !RATES.contains(&rate) {
        return Err(format!("its sample rate, {rate} Hz, is outside 1 to 768 kHz"));
    }
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(parameters, &AudioDecoderOptions::default())
        .map_err(describe)?;
    let (track_id, stated_frames) = (track.id, track.num_frames);
    // An MP3 without a length tag has only an estimate.
    let promised =
        stated_frames.filter(|_| parameters.codec != CODEC_ID_MP3 || track.delay.is_some());

    let too_long = || format!("it is longer than the limit of {MAX_FRAMES} samples");
    if stated_frames.is_some_and(|frames| frames > MAX_FRAMES) {
        return Err(too_long());
    }
    let seconds = |frames: u64| Seconds(frames as f64 / f64::from(rate));
    let mut format = Format { rate, bits: parameters.bits_per_sample, channels: 0 };
    let (mut frames, mut interleaved) = (0, Vec::<f32>::new());
    loop {
        let failed = |error| format!("{} at {}", describe(error), seconds(frames));
        let Some(packet) = reader.next_packet().map_err(failed)? else { break };
        if packet.track_id != track_id {
            continue;
        }
        let block = decoder.decode(&packet).map_err(failed)?;
        format.channels = block.spec().channels().count();
        block.copy_to_vec_interleaved(&mut interleaved);
        if let Some(index) =
            interleaved.iter().position(|sample| !(-LOUDEST..=LOUDEST).contains(sample))
        {
            let time = seconds(frames + (index / format.channels) as u64);
            return Err(format!(
                "the sample at {time} is {}, which is no sound level",
                interleaved[index]
            ));
        }
        take(format, block.spec().channels(), &interleaved);
        frames += block.frames() as u64;
        if frames > MAX_FRAMES {
            return Err(too_long());
        }
    }
    match promised {
        Some(promised) if promised > frames + SLACK_FRAMES => {
            Err(format!("the file is cut off at {} of {}", seconds(frames), seconds(promised)))
        }
        _ if frames == 0 => Err("the file has no samples".to_owned()),
        _ => Ok((format, seconds(frames))),
    }
}

/// The mean of the usual stereo downmix: centre and surrounds go in at -3 dB, the LFE not at all.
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

fn describe(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
            "the file is cut off".to_owned()
        }
        Error::Unsupported(what) if what.contains("probe") => {
            "not a WAV, AIFF, FLAC, Ogg Vorbis or MP3 file".to_owned()
        }
        Error::Unsupported(what) => format!("Passby cannot read this kind of audio ({what})"),
        Error::DecodeError(what) => format!("the file is damaged ({what})"),
        other => other.to_string(),
    }
}
