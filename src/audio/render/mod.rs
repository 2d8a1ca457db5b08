//! The one renderer, for playback, files and tests.
//!
//! Its controls move on a grid of shot time and it renders whole blocks of that grid, so neither
//! the device's buffer size nor what was played before can change a sample.

mod absorber;
mod bus;
mod cursor;
mod flight;
mod grid;
mod low_pass;
mod plan;
mod voice;

use bus::Bus;
use grid::Grid;
pub use plan::{Mix, Plan, Source};
use voice::Voice;

use super::resample::{Instructions, Resampler};
use super::sound::Frame;
use crate::units::Seconds;

/// Allocates when it is made, and never after.
pub struct Renderer {
    grid: Grid,
    duration: Seconds,
    voices: Vec<Voice>,
    resampler: Resampler,
    mono: Vec<f32>,
    bus: Bus,
    /// The next to be rendered.
    block: u64,
}

impl Renderer {
    pub fn new(plan: Plan, rate: u32) -> Self {
        let grid = Grid::new(rate);
        Self {
            grid,
            duration: plan.duration,
            voices: plan
                .sources
                .into_iter()
                .filter(|source| source.require_playable(plan.duration).is_ok())
                .map(|source| Voice::new(source, plan.mix, grid))
                .collect(),
            resampler: Resampler::new(rate, grid.block_frames()),
            mono: vec![0.0; grid.block_frames()],
            bus: Bus::new(grid.block_frames()),
            block: 0,
        }
    }

    /// Runs through the pitch of the whole shot once, so that a seek is quick enough for the
    /// audio thread.
    pub fn seekable(mut self) -> Self {
        let blocks = self.grid.block_at(self.duration);
        for voice in &mut self.voices {
            voice.bookmark(blocks, &self.resampler);
        }
        self
    }

    /// In place of the fastest that this processor has.
    pub fn using(mut self, instructions: Instructions) -> Self {
        self.resampler.instructions = instructions;
        self
    }

    /// How long a buffer [`Self::render`] fills.
    pub fn block_frames(&self) -> usize {
        self.grid.block_frames()
    }

    pub fn rate(&self) -> u32 {
        self.grid.rate as u32
    }

    pub fn duration(&self) -> Seconds {
        self.duration
    }

    /// When the next block starts.
    pub fn time(&self) -> Seconds {
        self.grid.time_of(self.block)
    }

    pub fn render(&mut self, out: &mut [Frame]) {
        for voice in &mut self.voices {
            voice.play(self.block, &mut self.resampler, &mut self.mono, &mut self.bus);
        }
        self.bus.drain(out);
        self.block += 1;
    }

    /// Renders a block with time stopped: each sound goes on at its present pitch and level.
    pub fn hold(&mut self, out: &mut [Frame]) {
        for voice in &mut self.voices {
            voice.hold(self.block, &mut self.resampler, &mut self.mono, &mut self.bus);
        }
        self.bus.drain(out);
    }

    /// Goes to the block nearest `time`. From there the samples are those of a render from 0.
    pub fn seek(&mut self, time: Seconds) {
        self.block = self.grid.block_at(time);
        for voice in &mut self.voices {
            voice.seek(self.block, &self.resampler);
        }
    }

    /// Takes the place of `old`: at its time, and with each sound going on from where it was.
    pub fn take_over(&mut self, old: &Self) {
        self.seek(old.time());
        for (index, voice) in self.voices.iter_mut().enumerate() {
            // An edit seldom reorders the sources, so the search starts at the same place.
            let (before, after) = old.voices.split_at(index.min(old.voices.len()));
            if let Some(previous) = after.iter().chain(before).find(|it| it.plays_same_as(voice)) {
                voice.go_on_from(previous, self.block, &self.resampler);
            }
        }
    }
}
