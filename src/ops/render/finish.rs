//! What is done to a render before it is written: trimming, fades, level and a marker.
//!
//! Whatever has to be measured first gets a pass of its own, so memory does not grow with length.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use crate::audio::{Frame, LoudnessMeter, Mix, RenderPlan, Renderer};
use crate::ops::{Error, Progress};
use crate::project::{Finish, Level, SampleFormat};
use crate::units::{Decibels, Seconds};

/// All that decides the samples of one file.
pub(super) struct FilePlan {
    pub plan: RenderPlan,
    pub format: SampleFormat,
    pub finish: Finish,
    /// The time of the cue marker, before any trimming.
    pub marker: Option<Seconds>,
    /// Whether only the tail is trimmed, because the peak has to stay at its time.
    pub keeps_start: bool,
}

impl FilePlan {
    /// Returns how many times [`Mixdown::measure`] renders the plan.
    pub fn measuring_passes(&self) -> usize {
        let for_trim = if self.finish.trim.is_some() { 2 } else { 0 };
        let for_level = match self.finish.level {
            None => 0,
            Some(Level::Peak(_)) => 1,
            Some(Level::Loudness(_)) => 2,
        };
        for_trim + for_level
    }
}

pub(super) fn mix_of(format: SampleFormat) -> Mix {
    if format.dry { Mix::Dry } else { Mix::Stereo }
}

/// A plan with its trim, fades and gain settled. It can be played any number of times.
pub(super) struct Mixdown<'a> {
    pub file: &'a FilePlan,
    /// The frames of the plan that are kept.
    kept: Range<u64>,
    fade_in_frames: u64,
    fade_out_frames: u64,
    gain: f64,
}

impl<'a> Mixdown<'a> {
    /// Renders the plan as often as its finish needs. `next_pass` gives the progress of each time.
    pub fn measure(
        file: &'a FilePlan,
        next_pass: &mut impl FnMut() -> Progress,
    ) -> Result<Self, Error> {
        let finish = file.finish;
        let rate = file.format.rate;
        let kept = 0..frames_in(file.plan.duration, rate);
        let mut mixdown = Self { file, kept, fade_in_frames: 0, fade_out_frames: 0, gain: 1.0 };
        if let Some(depth) = finish.trim {
            let threshold = mixdown.peak(&next_pass())? * depth.amplitude();
            let loud = mixdown.frames_reaching(threshold, &next_pass())?;
            mixdown.kept = if file.keeps_start {
                let past_marker = file.marker.map_or(0, |time| frames_in(time, rate) + 1);
                0..loud.end.max(past_marker.min(mixdown.kept.end))
            } else {
                loud
            };
        }
        mixdown.fade_in_frames = frames_in(finish.fade_in, rate);
        mixdown.fade_out_frames = frames_in(finish.fade_out, rate);
        let gain = match finish.level {
            Some(Level::Peak(level)) => level.amplitude() / mixdown.peak(&next_pass())?,
            Some(Level::Loudness(lufs)) => mixdown.gain_for_loudness(lufs, next_pass)?,
            None => 1.0,
        };
        // Silence has no level to set, and stays as it is.
        if gain.is_finite() {
            mixdown.gain = gain;
        }
        Ok(mixdown)
    }

    pub fn frame_count(&self) -> u64 {
        self.kept.end - self.kept.start
    }

    /// Returns the marker's frame in the file, unless there is none or it has been cut off.
    pub fn marker_frame(&self) -> Option<u64> {
        let frame = frames_in(self.file.marker?, self.file.format.rate);
        self.kept.contains(&frame).then(|| frame - self.kept.start)
    }

    /// Hands each block to `sink`.
    pub fn play(
        &self,
        progress: &Progress,
        mut sink: impl FnMut(&[Frame]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Range { start, end } = self.kept;
        let mut renderer = Renderer::new(self.file.plan.clone(), self.file.format.rate);
        let block_frames = renderer.block_frames();
        let mut block = vec![[0.0; 2]; block_frames];
        for block_start in (0..end).step_by(block_frames) {
            progress.report(block_start as f64 / end as f64)?;
            renderer.render(&mut block);
            let index_of =
                |frame: u64| frame.saturating_sub(block_start).min(block_frames as u64) as usize;
            let kept = &mut block[index_of(start)..index_of(end)];
            self.apply_gain(kept, block_start.max(start));
            sink(kept)?;
        }
        Ok(())
    }

    /// Applies the gain and the fades to a block that starts at frame `first` of the plan.
    fn apply_gain(&self, block: &mut [Frame], first: u64) {
        let Range { start, end } = self.kept;
        let is_fading = first < start + self.fade_in_frames
            || first + block.len() as u64 + self.fade_out_frames > end;
        if self.gain == 1.0 && !is_fading {
            return;
        }
        for (frame, position) in block.iter_mut().zip(first..) {
            let gain = self.gain
                * fade(position - start, self.fade_in_frames)
                * fade(end - 1 - position, self.fade_out_frames);
            *frame = frame.map(|sample| sample * gain as f32);
        }
    }

    /// Returns the amplitude of the highest sample.
    fn peak(&self, progress: &Progress) -> Result<f64, Error> {
        let mut peak = 0.0f32;
        self.play(progress, |block| {
            peak = block.as_flattened().iter().fold(peak, |peak, sample| peak.max(sample.abs()));
            Ok(())
        })?;
        Ok(peak.into())
    }

    /// Returns the frames from the first that reaches `amplitude` to the last.
    fn frames_reaching(&self, amplitude: f64, progress: &Progress) -> Result<Range<u64>, Error> {
        let mut loud: Option<Range<u64>> = None;
        let mut positions = 0..;
        self.play(progress, |block| {
            for (frame, position) in block.iter().zip(&mut positions) {
                if frame.iter().any(|sample| f64::from(sample.abs()) >= amplitude) {
                    loud.get_or_insert(position..position).end = position + 1;
                }
            }
            Ok(())
        })?;
        Ok(loud.unwrap_or(self.kept.clone()))
    }

    fn gain_for_loudness(
        &self,
        lufs: f64,
        next_pass: &mut impl FnMut() -> Progress,
    ) -> Result<f64, Error> {
        // The meter ignores all under -70 LUFS, so the render is raised to full scale for it.
        let to_full_scale = self.peak(&next_pass())?.recip();
        // Silence would otherwise be multiplied by infinity.
        let finite_gain = to_full_scale.min(1e30) as f32;
        let channels = usize::from(self.file.plan.channel_count());
        let mut meter = LoudnessMeter::new(channels, self.file.format.rate)
            .ok_or(Error::LoudnessUnmeasurable)?;
        let mut raised = Vec::new();
        self.play(&next_pass(), |block| {
            let samples = block.iter().flat_map(|frame| &frame[..channels]);
            raised.clear();
            raised.extend(samples.map(|sample| sample * finite_gain));
            meter.add(&raised);
            Ok(())
        })?;
        let gain_from = |measured| to_full_scale * Decibels(lufs - measured).amplitude();
        Ok(meter.loudness().map_or(1.0, gain_from))
    }
}

pub(super) fn frames_in(time: Seconds, rate: u32) -> u64 {
    (time.0 * f64::from(rate)).round() as u64
}

/// Returns the gain of a half-cosine fade of `length` frames, `distance` frames from its silent end.
fn fade(distance: u64, length: u64) -> f64 {
    if distance < length {
        (FRAC_PI_2 * distance as f64 / length as f64).sin().powi(2)
    } else {
        1.0
    }
}
