//! Reads a sound as air delivers it: each frame at its time of emission. That depends only on the
//! time, so there is nothing to sum up and nothing to bookmark.

use std::ops::Range;

use super::tools::ReaderTools;
use super::warp::Warp;
use crate::audio::render::effects::AirAbsorption;
use crate::audio::render::grid::Grid;
use crate::audio::render::plan::{Mix, Source};
use crate::audio::resample::Resampler;
use crate::doppler::Emission;
use crate::units::Seconds;

/// The reader of the physical model. Its block numbers are signed, because it looks back before
/// the start of the shot.
pub struct PhysicalReader {
    grid: Grid,
    /// The source is silent outside these blocks.
    pub(super) audible: Range<u64>,
    playhead: Playhead,
    /// The reader drives this effect itself, because it has to read ahead by the effect's latency.
    absorption: Option<Box<AirAbsorption>>,
    /// The block that the absorption is ready to give out.
    next_block: Option<i64>,
    /// The emissions at the starts of the last few blocks, each of which is needed several times.
    emissions: [Option<CachedEmission>; 4],
    /// Holds the far side of a cut during its crossfade.
    after_cut: Vec<f32>,
    /// How many frames have been played while time was held.
    held_frames: usize,
}

#[derive(Clone, Copy)]
struct CachedEmission {
    block: i64,
    emission: Emission,
}

/// Tells where in its sound an emitter is at any time.
#[derive(Clone, Copy)]
struct Playhead {
    start: Seconds,
    /// The sound's rate, with the base pitch.
    samples_per_second: f64,
}

impl Playhead {
    fn of(source: &Source) -> Self {
        let samples_per_second = f64::from(source.sound.rate) * source.pass.base_pitch.ratio().0;
        Self { start: source.start, samples_per_second }
    }

    /// Returns the position in the sound, in samples, that the emitter plays at `emitted`.
    fn position(self, emitted: Seconds) -> f64 {
        (emitted - self.start).0 * self.samples_per_second
    }

    /// Returns the time at which the emitter plays a position.
    fn time_of(self, position: f64) -> Seconds {
        self.start + Seconds(position / self.samples_per_second)
    }

    /// Returns the position that is heard at `time` if the parties stay on the segments that they
    /// are on at `anchor`.
    fn heard_position(self, source: &Source, time: Seconds, anchor: Seconds) -> f64 {
        self.position(source.pass.emission_time(time, anchor, time))
    }
}

impl PhysicalReader {
    pub(super) fn new(source: &Source, mix: Mix, grid: Grid) -> Self {
        let air = source.pass.world.air.filter(|_| mix == Mix::Stereo);
        let playhead = Playhead::of(source);
        Self {
            grid,
            audible: audible_blocks(source, playhead, grid),
            playhead,
            absorption: air.map(|air| Box::new(AirAbsorption::new(air, grid))),
            next_block: None,
            emissions: [None; 4],
            after_cut: vec![0.0; grid.block_frames()],
            held_frames: 0,
        }
    }

    pub(super) fn read(
        &mut self,
        source: &Source,
        block: i64,
        tools: &mut ReaderTools,
        out: &mut [f32],
    ) -> bool {
        let latency = if self.absorption.is_some() { AirAbsorption::LATENCY } else { 0 };
        if !source.looped {
            let position = |block| {
                self.playhead.heard_position(source, self.time_of(block), self.time_of(block))
            };
            if position(block + latency + 2) < 0.0
                || position(block - latency - 1) > source.sound.samples.len() as f64
            {
                return false;
            }
        }
        // After a jump, the absorption's whole window has to be filled again.
        let first = if self.next_block == Some(block) { block + latency } else { block - latency };
        for ahead in first..=block + latency {
            self.read_unfiltered(source, ahead, &mut tools.resampler, out);
            self.absorb(source, ahead - latency + 1, tools, out);
        }
        self.next_block = Some(block + 1);
        true
    }

    pub(super) fn hold(
        &mut self,
        source: &Source,
        block: i64,
        tools: &mut ReaderTools,
        out: &mut [f32],
    ) {
        let now = self.time_of(block);
        let next_frame = now + Seconds(1.0 / self.grid.rate);
        let start = self.playhead.heard_position(source, now, now);
        let speed = self.playhead.heard_position(source, next_frame, now) - start;
        let position_at = |frame: usize| start + speed * frame as f64;
        let samples = source.samples().endless();
        let mut warp = Warp {
            resampler: &mut tools.resampler,
            samples,
            position_at: &|frame, _| position_at(frame),
        };
        for tick in out.chunks_mut(self.grid.tick_frames) {
            let frames = [0, tick.len() / 2, tick.len()].map(|frame| self.held_frames + frame);
            warp.read_parabola(frames.map(position_at), tick);
            self.held_frames += tick.len();
        }
        self.absorb(source, block, tools, out);
        self.next_block = None;
    }

    /// Returns the emission of the sound that is heard at the start of `block`.
    pub(super) fn emission(&mut self, source: &Source, block: i64) -> Emission {
        let slot = block.rem_euclid(self.emissions.len() as i64) as usize;
        if let Some(cached) = self.emissions[slot]
            && cached.block == block
        {
            return cached.emission;
        }
        let time = self.time_of(block);
        let emission = source.pass.emission(time, time);
        self.emissions[slot] = Some(CachedEmission { block, emission });
        emission
    }

    fn time_of(&self, block: i64) -> Seconds {
        self.grid.time_of(1) * block as f64
    }

    /// Applies the air's absorption over the distance at the start of `block`.
    fn absorb(&mut self, source: &Source, block: i64, tools: &mut ReaderTools, signal: &mut [f32]) {
        let distance = source.pass.world.metres(self.emission(source, block).offset.length());
        if let Some(absorption) = &mut self.absorption {
            absorption.process(signal, distance, &mut tools.air_filter);
        }
    }

    /// Fills `out` with `block`. A block with a cut in it is read on both sides, and crossfaded.
    fn read_unfiltered(
        &mut self,
        source: &Source,
        block: i64,
        resampler: &mut Resampler,
        out: &mut [f32],
    ) {
        let frames = out.len();
        let start = self.time_of(block);
        let end = self.time_of(block + 1);
        let playhead = self.playhead;
        let first = playhead.position(self.emission(source, block).time);
        let last = playhead.position(self.emission(source, block + 1).time);
        let position_on = |anchor: Seconds, frame: usize, guess: f64| {
            let heard = start + (end - start) * (frame as f64 / frames as f64);
            playhead.position(source.pass.emission_time(heard, anchor, playhead.time_of(guess)))
        };
        let before_cut = |frame, guess| position_on(start, frame, guess);
        let after_cut = |frame, guess| position_on(end, frame, guess);

        let mut warp = Warp { resampler, samples: source.samples(), position_at: &before_cut };
        if !source.pass.has_cut_between(start, end) {
            return warp.read(0, [first, before_cut(frames / 2, first.midpoint(last)), last], out);
        }
        warp.read(0, [first, before_cut(frames / 2, first), before_cut(frames, first)], out);
        warp.position_at = &after_cut;
        warp.read(0, [after_cut(0, last), after_cut(frames / 2, last), last], &mut self.after_cut);
        for (index, (old, new)) in out.iter_mut().zip(&self.after_cut).enumerate() {
            *old += (new - *old) * index as f32 / frames as f32;
        }
    }
}

/// Returns blocks that hold all that is heard of a source, with the filters' ringing.
fn audible_blocks(source: &Source, playhead: Playhead, grid: Grid) -> Range<u64> {
    /// The air's filter spreads a sound by its latency, and [`PhysicalReader::read`] looks up to
    /// two blocks further. The last block allows for rounding a time to a block.
    const MARGIN: u64 = AirAbsorption::LATENCY as u64 + 3;
    if source.looped {
        return 0..u64::MAX;
    }
    let length = Seconds(source.sound.samples.len() as f64 / playhead.samples_per_second);
    let heard_out = source.pass.heard_out_by(source.start + length);
    let end = heard_out.map_or(u64::MAX, |time| grid.block_at(time).saturating_add(MARGIN));
    grid.block_at(source.start).saturating_sub(MARGIN)..end
}
