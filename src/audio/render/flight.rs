//! A voice in the physical model: the sound is read at its time of emission. That depends only on
//! the time, so there is nothing to sum up and nothing to bookmark.

use glam::DVec3;

use super::absorber::Absorber;
use super::{Grid, Mix, Source};
use crate::audio::resample::{Resampler, Sweep, Tape};
use crate::doppler::Emission;
use crate::units::Seconds;

/// A block is halved until parabolas follow the exact positions this well, in samples per frame:
/// about 0.01 cent of pitch, and -120 dB of noise.
const TOLERANCE: f64 = 1e-7;
/// Only a near miss close to the speed of sound gets down to these.
const MIN_FRAMES: usize = 4;

pub(super) struct Flight {
    grid: Grid,
    absorber: Option<Absorber>,
    /// The block that the absorber is ready to give out.
    next_block: Option<i64>,
    /// At the starts of the last few blocks, each of which is needed several times.
    emissions: [Option<(i64, Emission)>; 4],
    /// The far side of a cut.
    incoming: Vec<f32>,
    /// How far a held moment has been read on, in frames.
    held_frames: usize,
}

impl Flight {
    pub fn new(source: &Source, mix: Mix, grid: Grid) -> Self {
        let absorber = (mix == Mix::Stereo).then(|| Absorber::new(source.pass.world.air, grid));
        Self {
            grid,
            absorber,
            next_block: None,
            emissions: [None; 4],
            incoming: vec![0.0; grid.block_frames()],
            held_frames: 0,
        }
    }

    /// Fills `mono` with `block`, unless all of it is silence.
    pub fn play(
        &mut self,
        source: &Source,
        block: u64,
        resampler: &mut Resampler,
        mono: &mut [f32],
    ) -> bool {
        let block = block as i64;
        let lead = if self.absorber.is_some() { Absorber::DELAY } else { 0 };
        if !source.looped {
            let place = |block| position(source, self.time_of(block), self.time_of(block));
            if place(block + lead + 2) < 0.0
                || place(block - lead - 1) > source.sound.samples.len() as f64
            {
                return false;
            }
        }
        let first = if self.next_block == Some(block) { block + lead } else { block - lead };
        for read in first..=block + lead {
            self.read(source, read, resampler, mono);
            self.absorb(source, read - lead + 1, mono);
        }
        self.next_block = Some(block + 1);
        true
    }

    /// Goes on at the pitch of the start of `block`. A one-shot repeats.
    pub fn hold(
        &mut self,
        source: &Source,
        block: u64,
        resampler: &mut Resampler,
        mono: &mut [f32],
    ) {
        let (now, frame) = (self.time_of(block as i64), Seconds(1.0 / self.grid.rate));
        let start = position(source, now, now);
        let step = position(source, now + frame, now) - start;
        let tape = Tape { samples: &source.sound.samples, looped: true };
        for tick in mono.chunks_mut(self.grid.tick_frames) {
            let positions = [0.0, 0.5, 1.0]
                .map(|share| start + step * (self.held_frames as f64 + share * tick.len() as f64));
            resampler.read(
                tape,
                Sweep::through(positions, tick.len()).lapped(tape.samples.len()),
                tick,
            );
            self.held_frames += tick.len();
        }
        self.absorb(source, block as i64, mono);
        self.next_block = None;
    }

    fn time_of(&self, block: i64) -> Seconds {
        self.grid.time_of(1) * block as f64
    }

    /// Of what is heard at the start of `block`.
    fn emission(&mut self, source: &Source, block: i64) -> Emission {
        let time = self.time_of(block);
        let slot = &mut self.emissions[block.rem_euclid(4) as usize];
        let known = slot.filter(|known| known.0 == block);
        slot.insert(known.unwrap_or_else(|| (block, source.pass.emission(time, time)))).1
    }

    /// From the listener to where the sound at the start of `block` comes from.
    pub fn offset(&mut self, source: &Source, block: u64) -> DVec3 {
        self.emission(source, block as i64).offset
    }

    /// By the distance at the start of `block`.
    fn absorb(&mut self, source: &Source, block: i64, mono: &mut [f32]) {
        let distance = source.pass.world.metres(self.emission(source, block).offset.length());
        self.absorber.iter_mut().for_each(|absorber| absorber.process(mono, distance));
    }

    /// A block with a cut in it is read on both sides of the cut, and crossfaded.
    fn read(&mut self, source: &Source, block: i64, resampler: &mut Resampler, mono: &mut [f32]) {
        let (start, end, frames) = (self.time_of(block), self.time_of(block + 1), mono.len());
        let [first, last] =
            [block, block + 1].map(|block| place(source, self.emission(source, block)));
        let at = |stretch| {
            move |frame: usize| {
                position(source, start + (end - start) * (frame as f64 / frames as f64), stretch)
            }
        };
        let (before, after) = (at(start), at(end));
        let is_cut = [&source.pass.emitter, &source.pass.listener]
            .iter()
            .any(|path| path.stretch(start) != path.stretch(end));
        let positions = [first, before(frames / 2), if is_cut { before(frames) } else { last }];
        Reading { source, resampler, at: &before }.follow(0, positions, mono);
        if is_cut {
            Reading { source, resampler, at: &after }.follow(
                0,
                [after(0), after(frames / 2), last],
                &mut self.incoming,
            );
            for (index, (old, new)) in mono.iter_mut().zip(&self.incoming).enumerate() {
                *old += (new - *old) * index as f32 / frames as f32;
            }
        }
    }
}

/// The place in the sound, in samples, that is heard at `time`.
fn position(source: &Source, time: Seconds, stretch: Seconds) -> f64 {
    place(source, source.pass.emission(time, stretch))
}

fn place(source: &Source, emission: Emission) -> f64 {
    (emission.time - source.start).0
        * f64::from(source.sound.rate)
        * source.pass.base_pitch.ratio().0
}

struct Reading<'a> {
    source: &'a Source,
    resampler: &'a mut Resampler,
    /// The exact position at a frame of the block.
    at: &'a dyn Fn(usize) -> f64,
}

impl Reading<'_> {
    /// Fills `out`, which begins at frame `first` and has these positions at its ends and middle.
    fn follow(&mut self, first: usize, [start, middle, end]: [f64; 3], out: &mut [f32]) {
        let frames = out.len();
        if frames <= MIN_FRAMES || !frames.is_multiple_of(4) {
            return self.sweep([start, middle, end], out);
        }
        let [early, late] = [1, 3].map(|quarter| (self.at)(first + quarter * frames / 4));
        // How far each quarter is from the parabola over the whole. The halves' own do 8 times better.
        let miss = |near: f64, quarter: f64, far: f64| {
            quarter - middle - (3.0 * (near - middle) - (far - middle)) / 8.0
        };
        let error = miss(start, early, end).abs().max(miss(end, late, start).abs()) / 8.0;
        let halves = [(first, [start, early, middle]), (first + frames / 2, [middle, late, end])];
        for ((first, positions), half) in halves.into_iter().zip(out.chunks_mut(frames / 2)) {
            if error < TOLERANCE * half.len() as f64 {
                self.sweep(positions, half);
            } else {
                self.follow(first, positions, half);
            }
        }
    }

    fn sweep(&mut self, positions: [f64; 3], out: &mut [f32]) {
        let Source { sound, looped, .. } = self.source;
        let sweep = Sweep::through(positions, out.len());
        let sweep = if *looped { sweep.lapped(sound.samples.len()) } else { sweep };
        self.resampler.read(Tape { samples: &sound.samples, looped: *looped }, sweep, out);
    }
}
