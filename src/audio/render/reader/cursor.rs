//! Where in its sound a voice is, and how fast it reads: the game's pitch, summed over time.

use crate::audio::render::godot::{LEAD_IN_SAMPLES, MixerClock};
use crate::audio::render::grid::Grid;
use crate::audio::render::plan::Source;
use crate::audio::resample::Sweep;
use crate::doppler::{Mixer, PassSampler};

/// A one-shot's pitch is followed until it has been read this many times over. After an edit that
/// raises the pitch by up to two octaves, the sound can then still play out from where it was.
const ONE_SHOT_LENGTHS: i64 = 4;
/// No resampling filter rings for longer than this after the end of a sound.
const MAX_RING_SAMPLES: i64 = 1 << 16;

/// A place in a source's sound. It depends only on the source and the tick, so a copy serves as a
/// bookmark.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cursor {
    /// The number of the next tick to be played.
    tick: u64,
    /// The read position and speed during that tick.
    pub(super) sweep: Sweep,
    /// The step that the game's latest update asks for.
    pub(super) target_step: i64,
    sampler: PassSampler,
    /// The first tick in which the game's next update is heard.
    next_update_tick: u64,
}

impl Cursor {
    /// Makes a cursor at the start of the block in which the source starts.
    pub fn at_start(source: &Source, grid: Grid) -> Self {
        if source.mixer == Mixer::Godot {
            return Self::at_godots_start(source, grid);
        }
        let start_frame = (source.start.0 * grid.rate).round() as u64;
        let block = start_frame / grid.block_frames() as u64;
        let silent_frames = start_frame % grid.block_frames() as u64;
        let mut cursor = Self { tick: block * Grid::TICKS_PER_BLOCK, ..Self::default() };
        cursor.run_due_updates(source, grid);
        cursor.sweep.step = cursor.target_step;
        cursor.sweep.position = -i128::from(cursor.target_step) * i128::from(silent_frames);
        cursor
    }

    fn at_godots_start(source: &Source, grid: Grid) -> Self {
        let first_tick = MixerClock::new(source, grid).tick_hearing(source.start);
        let mut cursor = Self { tick: first_tick, ..Self::default() };
        cursor.run_due_updates(source, grid);
        let silent_ticks = first_tick % Grid::TICKS_PER_BLOCK;
        cursor.tick -= silent_ticks;
        let silence = cursor.target_step * (silent_ticks as usize * grid.tick_frames) as i64;
        let lead_in = LEAD_IN_SAMPLES * Sweep::fixed_step(1.0);
        cursor.sweep.step = cursor.target_step;
        cursor.sweep.position = -i128::from(silence + lead_in);
        cursor
    }

    /// Returns the block that the next tick is in.
    pub fn block(&self) -> u64 {
        self.tick / Grid::TICKS_PER_BLOCK
    }

    /// Tells whether the cursor has to go on. It stays behind once a one-shot is long over.
    pub fn is_needed(&self, source: &Source) -> bool {
        let limit = ONE_SHOT_LENGTHS * source.sound.samples.len() as i64 + MAX_RING_SAMPLES;
        source.looped || self.sweep.sample() < limit
    }

    /// Returns the work that it took to get here from `earlier`, in ticks plus game updates.
    pub fn steps_since(&self, earlier: &Self) -> u64 {
        (self.tick - earlier.tick) + (self.sampler.update_count() - earlier.sampler.update_count())
    }

    /// Moves on to the start of `block`, or as far as it is needed.
    pub fn skip_to(&mut self, block: u64, source: &Source, grid: Grid) {
        while self.block() < block && self.is_needed(source) {
            for _ in 0..Grid::TICKS_PER_BLOCK {
                self.advance(source, grid);
            }
        }
    }

    /// Moves on by one tick, and returns the sweep of the tick that it has left.
    #[inline]
    pub(super) fn advance(&mut self, source: &Source, grid: Grid) -> Sweep {
        #[cfg(test)]
        STEPS.set(STEPS.get() + 1);
        let played = self.sweep;
        self.sweep = played.after(grid.tick_frames);
        self.tick += 1;
        self.run_due_updates(source, grid);
        self.sweep.ramp = match source.mixer {
            Mixer::Clean => (self.target_step - self.sweep.step) / grid.tick_frames as i64,
            Mixer::Godot => 0,
        };
        if self.sweep.ramp == 0 {
            // This takes up the remainder of the division.
            self.sweep.step = self.target_step;
        }
        played
    }

    fn run_due_updates(&mut self, source: &Source, grid: Grid) {
        while self.next_update_tick <= self.tick {
            #[cfg(test)]
            STEPS.set(STEPS.get() + 1);
            let pitch = self.sampler.update(&source.pass).cents + source.pass.base_pitch;
            let speed = pitch.ratio().0 * f64::from(source.sound.rate) / grid.rate;
            let speed = speed.min(grid.max_speed);
            let next_update = self.sampler.next_update_time(&source.pass);
            (self.target_step, self.next_update_tick) = match source.mixer {
                Mixer::Clean => (Sweep::fixed_step(speed), grid.tick_from(next_update)),
                Mixer::Godot => (
                    Sweep::coarse_step(speed),
                    MixerClock::new(source, grid).tick_hearing(next_update),
                ),
            };
        }
    }
}

#[cfg(test)]
thread_local! {
    static STEPS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// Returns how many ticks and game updates `work` makes on the calling thread.
#[cfg(test)]
pub fn count_steps(work: impl FnOnce()) -> u64 {
    let before = STEPS.get();
    work();
    STEPS.get() - before
}
