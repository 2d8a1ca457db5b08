//! A recording's length, format, loudness (ITU-R BS.1770) and true peak, and what else it shows.

use std::path::Path;

use ebur128::{EbuR128, Mode};

use super::analysis::{EnvelopeMeter, FlatTopMeter, FlatTops, Signature, SpeechTiming};
use super::decode::{FileInfo, SoundFormat, decode_blocks};
use crate::files::FileError;
use crate::units::{Decibels, Seconds};

/// The length of the loudness meter's block. Nothing shorter can be gated.
const BLOCK_MILLISECONDS: f64 = 400.0;

/// The figures of one sound file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    pub length: Seconds,
    pub format: SoundFormat,
    /// The loudness in LUFS, with a mono file counted as one channel. Silence has none.
    pub loudness: Option<f64>,
    /// Whether the file is too short for the standard's gate, so that all of it was measured.
    pub short: bool,
    pub true_peak: Decibels,
    /// The times of the speech. Silence has none.
    pub(crate) timing: Option<SpeechTiming>,
    pub(crate) flat_tops: Option<FlatTops>,
    pub(crate) signature: Signature,
}

impl Measurement {
    /// Returns a note for a loudness that was not measured quite by the standard.
    pub fn caveat(&self) -> Option<&'static str> {
        self.short.then_some("short, ungated")
    }
}

/// Measures the loudness of interleaved samples, which it takes a block at a time.
pub struct LoudnessMeter {
    meter: EbuR128,
    frames: u64,
}

impl LoudnessMeter {
    /// Returns `None` if the meter cannot work with this many channels or at this rate.
    pub fn new(channels: usize, rate: u32) -> Option<Self> {
        Self::in_mode(channels, rate, Mode::I | Mode::TRUE_PEAK)
    }

    /// Makes a meter of loudness alone, which is several times as fast.
    pub(crate) fn without_peaks(channels: usize, rate: u32) -> Option<Self> {
        Self::in_mode(channels, rate, Mode::I)
    }

    fn in_mode(channels: usize, rate: u32, mode: Mode) -> Option<Self> {
        Some(Self { meter: EbuR128::new(channels as u32, rate, mode).ok()?, frames: 0 })
    }

    pub fn add(&mut self, interleaved: &[f32]) {
        self.meter.add_frames_f32(interleaved).ok();
        self.frames += interleaved.len() as u64 / u64::from(self.meter.channels());
    }

    /// Returns the loudness so far in LUFS, or `None` for silence.
    pub fn loudness(&self) -> Option<f64> {
        let measured = if self.is_short() {
            self.meter.loudness_window(self.milliseconds().ceil() as u32)
        } else {
            self.meter.loudness_global()
        };
        measured.ok().filter(|lufs| lufs.is_finite())
    }

    fn is_short(&self) -> bool {
        self.milliseconds() < BLOCK_MILLISECONDS
    }

    fn milliseconds(&self) -> f64 {
        self.frames as f64 * 1000.0 / f64::from(self.meter.rate())
    }

    fn true_peak(&self) -> Decibels {
        let peaks =
            (0..self.meter.channels()).filter_map(|channel| self.meter.true_peak(channel).ok());
        Decibels::from_amplitude(peaks.fold(0.0, f64::max))
    }
}

/// Decodes a whole file and measures it, without keeping its samples.
pub fn measure(path: &Path) -> Result<Measurement, FileError> {
    let mut meters = None;
    let FileInfo { format, length, .. } = decode_blocks(path, |format, _, interleaved| {
        if meters.is_none() {
            meters = Meters::new(format);
        }
        if let Some(meters) = &mut meters {
            meters.add(interleaved);
        }
    })?;
    let Meters { loudness, envelope, flat_tops } = meters
        .ok_or_else(|| FileError::new(path, "its loudness cannot be measured in this format"))?;
    Ok(Measurement {
        length,
        format,
        loudness: loudness.loudness(),
        short: loudness.is_short(),
        true_peak: loudness.true_peak(),
        timing: loudness.loudness().and_then(|_| SpeechTiming::of(&envelope.slices)),
        flat_tops: flat_tops.finish(),
        signature: Signature::of(&envelope.slices),
    })
}

/// All that listens to a file while it is decoded.
struct Meters {
    loudness: LoudnessMeter,
    envelope: EnvelopeMeter,
    flat_tops: FlatTopMeter,
}

impl Meters {
    fn new(SoundFormat { channels, rate, .. }: SoundFormat) -> Option<Self> {
        Some(Self {
            loudness: LoudnessMeter::new(channels, rate)?,
            envelope: EnvelopeMeter::new(channels, rate),
            flat_tops: FlatTopMeter::new(channels),
        })
    }

    fn add(&mut self, interleaved: &[f32]) {
        self.loudness.add(interleaved);
        self.envelope.add(interleaved);
        self.flat_tops.add(interleaved);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_scale_1_khz_tone_is_minus_3_lufs_however_short() {
        for frames in [4800, 48_000] {
            let phase = |frame| std::f64::consts::TAU * f64::from(frame) / 48.0;
            let tone: Vec<f32> = (0..frames).map(|frame| phase(frame).sin() as f32).collect();
            let mut meter = LoudnessMeter::new(1, 48_000).unwrap();
            meter.add(&tone);
            assert_eq!(meter.is_short(), frames == 4800);
            assert!((meter.loudness().unwrap() + 3.01).abs() < 0.05);
        }
    }
}
