//! Writes WAV files as a stream, with the plain header that every game engine imports.

use std::io::{self, Write};
use std::ops::Range;

use super::quantiser::{Quantiser, rounded_24};
use super::sound::Frame;
use crate::project::BitDepth;

/// The format chunk starts with one of these tags, which says how the samples are stored.
const PCM_TAG: u16 = 1;
const FLOAT_TAG: u16 = 3;

/// The format of a WAV file that is to be written.
#[derive(Clone, Copy, Debug)]
pub struct WavFormat {
    pub rate: u32,
    pub bits: BitDepth,
    /// This is 1 or 2. With 1, only the left channel is written.
    pub channels: u16,
}

impl WavFormat {
    fn sample_bytes(self) -> u16 {
        match self.bits {
            BitDepth::Int16 => 2,
            BitDepth::Int24 => 3,
            BitDepth::Float32 => 4,
        }
    }

    fn frame_bytes(self) -> u16 {
        self.sample_bytes() * self.channels
    }
}

/// Writes a WAV file whose length is known beforehand, so that it never has to seek.
pub struct WavWriter<W> {
    out: W,
    format: WavFormat,
    /// The padding and the chunks that follow the samples.
    trailer: Vec<u8>,
    quantiser: Quantiser,
    /// The buffer in which each block is encoded.
    bytes: Vec<u8>,
}

impl<W: Write> WavWriter<W> {
    /// Writes the header, after which exactly `frames` must follow. `peak` is the frame that gets
    /// a cue marker.
    pub fn new(out: W, format: WavFormat, frames: u64, peak: Option<u64>) -> io::Result<Self> {
        let marker = peak.map(|frame| peak_marker(frame as u32));
        Self::ending_with(out, format, frames, &marker.unwrap_or_default())
    }

    /// Writes the header of a sound whose frames in `looped` repeat.
    pub fn looping(out: W, format: WavFormat, frames: u64, looped: Range<u64>) -> io::Result<Self> {
        Self::ending_with(out, format, frames, &sampler_loop(format.rate, looped))
    }

    fn ending_with(mut out: W, format: WavFormat, frames: u64, chunks: &[u8]) -> io::Result<Self> {
        let too_long = |_| {
            io::Error::other(
                "a WAV file holds at most 4 GB; shorten the render, or lower its sample rate or bit depth",
            )
        };
        let data_bytes =
            u32::try_from(frames * u64::from(format.frame_bytes())).map_err(too_long)?;
        let is_float = format.bits == BitDepth::Float32;
        let tag = if is_float { FLOAT_TAG } else { PCM_TAG };

        let mut format_chunk = [tag.to_le_bytes(), format.channels.to_le_bytes()].concat();
        format_chunk.extend(format.rate.to_le_bytes());
        format_chunk.extend((format.rate * u32::from(format.frame_bytes())).to_le_bytes());
        format_chunk.extend(format.frame_bytes().to_le_bytes());
        format_chunk.extend((format.sample_bytes() * 8).to_le_bytes());
        let mut header = b"WAVE".to_vec();
        if is_float {
            // Any format but integers has an extension size, here 0, and a frame count.
            format_chunk.extend([0, 0]);
            header.extend(chunk(b"fmt ", &format_chunk));
            header.extend(chunk(b"fact", &(frames as u32).to_le_bytes()));
        } else {
            header.extend(chunk(b"fmt ", &format_chunk));
        }
        header.extend([*b"data", data_bytes.to_le_bytes()].concat());

        // A chunk of odd length is followed by a zero.
        let mut trailer = vec![0; data_bytes as usize % 2];
        trailer.extend(chunks);
        let riff_bytes = (header.len() + trailer.len()) as u64 + u64::from(data_bytes);
        let riff_bytes = u32::try_from(riff_bytes).map_err(too_long)?;
        out.write_all(&[*b"RIFF", riff_bytes.to_le_bytes()].concat())?;
        out.write_all(&header)?;
        let quantiser = Quantiser::new(format.bits);
        Ok(Self { out, format, trailer, quantiser, bytes: Vec::new() })
    }

    /// Writes the next frames. Integer formats clip at full scale.
    pub fn write(&mut self, frames: &[Frame]) -> io::Result<()> {
        let Self { bytes, quantiser, format, .. } = self;
        bytes.resize(frames.len() * usize::from(format.frame_bytes()), 0);
        match format.bits {
            BitDepth::Int16 => {
                encode(frames, bytes, |sample| quantiser.dithered_16(sample).to_le_bytes());
            }
            BitDepth::Int24 => encode(frames, bytes, |sample| {
                let [low, middle, high, _] = rounded_24(sample).to_le_bytes();
                [low, middle, high]
            }),
            BitDepth::Float32 => encode(frames, bytes, f32::to_le_bytes),
        }
        self.out.write_all(&self.bytes)
    }

    /// Writes interleaved samples of a 16-bit file as they are, without dither.
    pub fn write_rounded(&mut self, samples: &[i16]) -> io::Result<()> {
        assert_eq!(self.format.bits, BitDepth::Int16);
        self.bytes.clear();
        self.bytes.extend(samples.iter().flat_map(|sample| sample.to_le_bytes()));
        self.out.write_all(&self.bytes)
    }

    /// Writes what follows the last frame.
    pub fn finish(mut self) -> io::Result<()> {
        self.out.write_all(&self.trailer)
    }
}

/// Fills `bytes` with both channels, or with the left one if it has room for only that.
fn encode<const WIDTH: usize>(
    frames: &[Frame],
    bytes: &mut [u8],
    mut bytes_of: impl FnMut(f32) -> [u8; WIDTH],
) {
    let (encoded, _) = bytes.as_chunks_mut();
    let spacing = if encoded.len() == frames.len() { 2 } else { 1 };
    for (encoded, &sample) in encoded.iter_mut().zip(frames.as_flattened().iter().step_by(spacing))
    {
        *encoded = bytes_of(sample);
    }
}

/// Encodes a chunk, without any padding.
pub(super) fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

/// Encodes one cue point and its label, which Wwise, FMOD and DAWs read as a marker.
fn peak_marker(frame: u32) -> Vec<u8> {
    let [one, zero, frame] = [1, 0, frame].map(u32::to_le_bytes);
    // The fields are the count, then the point's id, position, chunk, chunk start, block start and frame.
    let cue = [one, one, frame, *b"data", zero, zero, frame].concat();
    let label = chunk(b"labl", &[&one[..], b"peak\0\0"].concat());
    [chunk(b"cue ", &cue), chunk(b"LIST", &[b"adtl", &label[..]].concat())].concat()
}

/// Encodes one endless forward loop, which engines and middleware take as the file's loop points.
fn sampler_loop(rate: u32, looped: Range<u64>) -> Vec<u8> {
    const MIDDLE_C: u32 = 60;
    let nanoseconds_per_frame = 1_000_000_000 / rate;
    // The fields are the maker, product, period, note, tuning, two of time code, loop count and extra bytes.
    let sampler = [0, 0, nanoseconds_per_frame, MIDDLE_C, 0, 0, 0, 1, 0];
    // The fields are the id, direction, first frame, last frame, fraction and count of repeats.
    let region = [0, 0, looped.start as u32, looped.end.saturating_sub(1) as u32, 0, 0];
    let body: Vec<u8> = sampler.into_iter().chain(region).flat_map(u32::to_le_bytes).collect();
    chunk(b"smpl", &body)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mono_24_bit_file_holds_the_left_channel_clipped_and_padded() {
        let mut bytes = Vec::new();
        let format = WavFormat { rate: 8000, bits: BitDepth::Int24, channels: 1 };
        let mut writer = WavWriter::new(&mut bytes, format, 3, None).unwrap();
        writer.write(&[[0.5, 0.1], [2.0, 0.1], [-2.0, 0.1]]).unwrap();
        writer.finish().unwrap();
        assert_eq!(bytes.len(), 44 + 9 + 1);
        let samples = hound::WavReader::new(&bytes[..]).unwrap().into_samples::<i32>();
        assert_eq!(samples.flatten().collect::<Vec<_>>(), [1 << 22, (1 << 23) - 1, -(1 << 23)]);
    }
}
