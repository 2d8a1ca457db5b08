//! What is found out about a file's samples as they go by: its peak, and what is wrong with it.

use std::fmt;

use super::finish::{FilePlan, Mixdown};
use crate::audio::{Frame, Source};
use crate::doppler::{Model, Target};
use crate::project::BitDepth;
use crate::units::{Cents, Decibels, Ratio, Seconds};

/// Watches the blocks of one file.
pub(super) struct Reviewer<'a> {
    file: &'a FilePlan,
    /// The marker's frame, counted from the start of the file, if it is in the file.
    marker: Option<u64>,
    frames_seen: u64,
    peak: f32,
    peak_frame: u64,
    /// The highest sample within 10 ms of the marker.
    peak_at_marker: f32,
}

/// The figures and the faults of a rendered file. Its text is its length and its peak.
pub struct Review {
    pub duration: Seconds,
    /// The amplitude of the highest sample, before any clipping.
    pub peak: f64,
    pub peak_time: Seconds,
    /// The time of the cue marker in the file, if it has one.
    pub marker: Option<Seconds>,
    pub warnings: Vec<String>,
}

impl<'a> Reviewer<'a> {
    pub fn new(mixdown: &Mixdown<'a>) -> Self {
        Self {
            file: mixdown.file,
            marker: mixdown.marker_frame(),
            frames_seen: 0,
            peak: 0.0,
            peak_frame: 0,
            peak_at_marker: 0.0,
        }
    }

    pub fn add(&mut self, block: &[Frame]) {
        let marker_reach = u64::from(self.file.format.rate / 100);
        for ([left, right], position) in block.iter().zip(self.frames_seen..) {
            let level = left.abs().max(right.abs());
            if level > self.peak {
                self.peak = level;
                self.peak_frame = position;
            }
            if self.marker.is_some_and(|marker| marker.abs_diff(position) <= marker_reach) {
                self.peak_at_marker = self.peak_at_marker.max(level);
            }
        }
        self.frames_seen += block.len() as u64;
    }

    pub fn finish(self) -> Review {
        let time_of = |frame: u64| Seconds(frame as f64 / f64::from(self.file.format.rate));
        let mut warnings = Vec::from_iter(self.clipping_warning());
        warnings.extend(self.speed_limit_warnings());
        warnings.extend(self.marker_warning().map(str::to_owned));
        Review {
            duration: time_of(self.frames_seen),
            peak: self.peak.into(),
            peak_time: time_of(self.peak_frame),
            marker: self.marker.map(time_of),
            warnings,
        }
    }

    fn clipping_warning(&self) -> Option<String> {
        // Normalising to 0 dB can overshoot by a rounding error.
        const ALLOWANCE: Decibels = Decibels(1e-4);
        let peak = Decibels::from_amplitude(self.peak.into());
        (peak > ALLOWANCE).then(|| match self.file.format.bits {
            BitDepth::Float32 => {
                format!("the render is {peak} over full scale and will clip when played")
            }
            _ => format!("the render clips by {peak}; lower the gain, or render 32-bit float"),
        })
    }

    fn speed_limit_warnings(&self) -> impl Iterator<Item = String> {
        let FilePlan { plan, format, .. } = self.file;
        plan.sources.iter().filter(|source| may_overspeed(source, format.rate)).filter_map(
            |source| {
                let overspeed = source.first_overspeed(plan.duration, format.rate)?;
                Some(format!("\"{}\": {overspeed}", source.name))
            },
        )
    }

    /// Warns if a marker that was asked for is missing, or is 60 dB or more under the file's peak.
    fn marker_warning(&self) -> Option<&'static str> {
        self.file.marker?;
        if self.marker.is_none() {
            Some("the closest point is not in the file, so it has no cue marker")
        } else if self.peak_at_marker < self.peak / 1000.0 {
            Some("the closest point is silent; loop the sound, or use one that lasts until then")
        } else {
            None
        }
    }
}

/// Returns whether any motion could take a source past the playback limit. Finding out whether
/// its own does takes every update to the end of the file, for each line of a scene.
fn may_overspeed(source: &Source, rate: u32) -> bool {
    let highest_shift = match source.pass.model {
        Model::Off => Cents(0.0),
        Model::Game => {
            let points = source.pass.profile.curve.points();
            Cents(points.iter().map(|point| point.y).fold(0.0, f64::max))
        }
        Model::Unreal => *Target::Unreal.pitch_range().end() - source.pass.base_pitch,
        Model::Godot => *Target::Godot.pitch_range().end() - source.pass.base_pitch,
        Model::Physical => match source.pass.mach_bound() {
            mach @ ..1.0 => Ratio((1.0 + mach) / (1.0 - mach)).cents(),
            _ => return true,
        },
    };
    highest_shift + source.pass.base_pitch >= source.highest_pitch(rate)
}

impl fmt::Display for Review {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.peak > 0.0 {
            write!(f, "{}, peak {}FS", self.duration, Decibels::from_amplitude(self.peak))
        } else {
            write!(f, "{}, silent", self.duration)
        }
    }
}
