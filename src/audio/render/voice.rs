//! One source, playing: its place in the sound, its level and its pan.

use std::f64::consts::FRAC_PI_4;
use std::sync::Arc;

use super::cursor::Cursor;
use super::flight::Flight;
use super::low_pass::LowPass;
use super::{Bus, Frame, Grid, Mix, Source};
use crate::audio::resample::{Resampler, Sweep, Tape};
use crate::doppler::Model;
use crate::motion::direction;

/// A fixed number, so that memory does not grow with the duration.
const MAX_BOOKMARKS: u64 = 128;

pub(super) struct Voice {
    source: Source,
    mix: Mix,
    grid: Grid,
    amplitude: f64,
    low_pass: LowPass,
    /// In the physical model, this reads the sound in place of the cursor.
    flight: Option<Flight>,
    cursor: Cursor,
    /// In rising time, from the source's start.
    bookmarks: Vec<Cursor>,
    /// At the end of the last block played, with that block's successor.
    colour: Option<(u64, Colour)>,
}

/// What its place does to a sound.
#[derive(Clone, Copy)]
struct Colour {
    gains: Frame,
    low_pass: Option<f32>,
}

impl Voice {
    pub fn new(source: Source, mix: Mix, grid: Grid) -> Self {
        let flight =
            (source.pass.model == Model::Physical).then(|| Flight::new(&source, mix, grid));
        let cursor =
            if flight.is_some() { Cursor::default() } else { Cursor::at_start(&source, grid) };
        Self {
            amplitude: source.gain.amplitude(),
            low_pass: LowPass::default(),
            flight,
            source,
            mix,
            grid,
            cursor,
            bookmarks: vec![cursor],
            colour: None,
        }
    }

    pub fn bookmark(&mut self, blocks: u64, resampler: &Resampler) {
        if self.flight.is_some() {
            return;
        }
        let spacing = blocks.div_ceil(MAX_BOOKMARKS).max(1);
        while self.block() + spacing < blocks && !self.has_ended(resampler) {
            self.skip_to(self.block() + spacing, resampler);
            self.bookmarks.push(self.cursor);
        }
        self.cursor = self.bookmarks[0];
    }

    pub fn seek(&mut self, block: u64, resampler: &Resampler) {
        if self.flight.is_some() {
            return;
        }
        let after = self.bookmarks.partition_point(|it| it.tick <= block * Grid::TICKS_PER_BLOCK);
        self.cursor = self.bookmarks[after.saturating_sub(1)];
        self.skip_to(block, resampler);
    }

    pub fn plays_same_as(&self, other: &Self) -> bool {
        let (own, other) = (&self.source, &other.source);
        (own.key, own.start, own.looped) == (other.key, other.start, other.looped)
            && Arc::ptr_eq(&own.sound, &other.sound)
    }

    /// Keeps its own pitch, and takes only the place in the sound.
    pub fn go_on_from(&mut self, previous: &Self, block: u64, resampler: &Resampler) {
        self.low_pass = previous.low_pass;
        if previous.block() > block || self.flight.is_some() || previous.flight.is_some() {
            return;
        }
        while self.block() < block && !previous.has_ended(resampler) {
            self.cursor.advance(&self.source, self.grid);
        }
        self.cursor.sweep.position = previous.cursor.sweep.position;
    }

    /// Adds this voice's part of `block` to the bus.
    pub fn play(&mut self, block: u64, resampler: &mut Resampler, mono: &mut [f32], bus: &mut Bus) {
        let sounding = match &mut self.flight {
            Some(flight) => flight.play(&self.source, block, resampler, mono),
            None => self.read(block, resampler, mono),
        };
        if !sounding {
            return;
        }
        let known = self.colour.filter(|&(at, _)| at == block);
        let (from, to) =
            (known.map_or_else(|| self.colour_at(block), |it| it.1), self.colour_at(block + 1));
        self.colour = Some((block + 1, to));
        self.add_to(bus, mono, from, to);
    }

    /// Like [`Self::play`], with time stopped. A one-shot repeats.
    pub fn hold(&mut self, block: u64, resampler: &mut Resampler, mono: &mut [f32], bus: &mut Bus) {
        if let Some(flight) = &mut self.flight {
            flight.hold(&self.source, block, resampler, mono);
        } else if self.is_sounding(block, resampler) {
            self.read_held(resampler, mono);
        } else {
            return;
        }
        let colour = self.colour_at(block);
        self.add_to(bus, mono, colour, colour);
    }

    fn add_to(&mut self, bus: &mut Bus, mono: &mut [f32], from: Colour, to: Colour) {
        if let Some((from, to)) = from.low_pass.zip(to.low_pass) {
            self.low_pass.process(mono, from, to);
        }
        bus.add(mono, from.gains, to.gains);
    }

    /// Fills `mono` with `block`, unless all of it is silence.
    fn read(&mut self, block: u64, resampler: &mut Resampler, mono: &mut [f32]) -> bool {
        if !self.is_sounding(block, resampler) {
            return false;
        }
        let tape = Tape { samples: &self.source.sound.samples, looped: self.source.looped };
        // Between two updates the ticks are all alike, and are read in one go.
        let (frames, mut rest) = (self.grid.tick_frames, mono);
        while !rest.is_empty() {
            let (sweep, mut length) = (self.cursor.advance(&self.source, self.grid), frames);
            while length < rest.len() && sweep.after(length) == self.cursor.sweep {
                self.cursor.advance(&self.source, self.grid);
                length += frames;
            }
            let run;
            (run, rest) = rest.split_at_mut(length);
            resampler.read(tape, sweep, run);
        }
        true
    }

    fn read_held(&mut self, resampler: &mut Resampler, mono: &mut [f32]) {
        let tape = Tape { samples: &self.source.sound.samples, looped: true };
        let mut sweep = Sweep { step: self.cursor.wanted_step, ramp: 0, ..self.cursor.sweep };
        for tick in mono.chunks_mut(self.grid.tick_frames) {
            resampler.read(tape, sweep, tick);
            sweep = sweep.after(tick.len());
        }
        // A one-shot must not run out, and a loop needs its last lap behind it.
        let sweep = if self.source.looped { sweep } else { sweep.within(tape.samples.len()) };
        self.cursor.sweep.position = sweep.position;
    }

    fn block(&self) -> u64 {
        self.cursor.tick / Grid::TICKS_PER_BLOCK
    }

    fn is_sounding(&self, block: u64, resampler: &Resampler) -> bool {
        self.block() == block && !self.has_ended(resampler)
    }

    fn has_ended(&self, resampler: &Resampler) -> bool {
        !self.source.looped && resampler.is_past(&self.source.sound.samples, self.cursor.sweep)
    }

    fn skip_to(&mut self, block: u64, resampler: &Resampler) {
        while self.block() < block && !self.has_ended(resampler) {
            for _ in 0..Grid::TICKS_PER_BLOCK {
                self.cursor.advance(&self.source, self.grid);
            }
        }
    }

    /// Equal-power panning, by how far to the side the source is.
    fn colour_at(&mut self, block: u64) -> Colour {
        if self.mix == Mix::Dry {
            return Colour { gains: [1.0; 2], low_pass: None };
        }
        let Source { pass, ears, falloff, .. } = &self.source;
        let time = self.grid.time_of(block);
        let offset = self
            .flight
            .as_mut()
            .map_or_else(|| pass.separation(time), |flight| flight.offset(&self.source, block));
        let distance = pass.world.metres(offset.length());
        let level = self.amplitude * falloff.amplitude(distance);
        let ahead = direction(ears.facing_at(time));
        let side = (offset + ahead * ears.length).normalize_or_zero().cross(ahead).z;
        let (right, left) = ((side + 1.0) * FRAC_PI_4).sin_cos();
        Colour {
            gains: [(left * level) as f32, (right * level) as f32],
            low_pass: falloff.cut_off(distance).map(|it| LowPass::tuning(it, self.grid.rate)),
        }
    }
}
