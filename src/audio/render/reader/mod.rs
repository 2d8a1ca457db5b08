//! The first stage of a voice, which reads its sound at the pitch that the motion gives it.

mod cursor;
mod game;
mod physical;
mod tools;
mod warp;

pub(super) use cursor::Cursor;
#[cfg(test)]
pub use cursor::count_steps;
use game::GameReader;
use glam::DVec3;
use physical::PhysicalReader;
pub(super) use tools::ReaderTools;

use super::grid::Grid;
use super::plan::{Mix, Source};

/// Reads a source's sound in one of two ways.
pub(super) enum Reader {
    /// Changes the playback rate at each game update, as every model but the physical one does.
    Game(GameReader),
    /// Reads each frame at its time of emission.
    Physical(PhysicalReader),
}

impl Reader {
    /// Makes a game reader at `cursor`, or a physical reader if there is no cursor.
    pub fn new(source: &Source, mix: Mix, grid: Grid, cursor: Option<Cursor>) -> Self {
        match cursor {
            Some(cursor) => Self::Game(GameReader::new(cursor, grid)),
            None => Self::Physical(PhysicalReader::new(source, mix, grid)),
        }
    }

    /// Fills `out` with `block` and returns true, unless all of the block is silence.
    pub fn read(
        &mut self,
        source: &Source,
        block: u64,
        tools: &mut ReaderTools,
        out: &mut [f32],
    ) -> bool {
        match self {
            Self::Game(reader) => reader.read(source, block, &mut tools.resampler, out),
            Self::Physical(reader) => reader.read(source, block as i64, tools, out),
        }
    }

    /// Does the same as [`Self::read`], but stays at the pitch of the start of `block`.
    pub fn hold(
        &mut self,
        source: &Source,
        block: u64,
        tools: &mut ReaderTools,
        out: &mut [f32],
    ) -> bool {
        match self {
            Self::Game(reader) => reader.hold(source, block, &mut tools.resampler, out),
            Self::Physical(reader) => {
                reader.hold(source, block as i64, tools, out);
                true
            }
        }
    }

    /// Returns the vector from the listener to where the sound at the start of `block` comes from.
    pub fn offset(&mut self, source: &Source, block: u64) -> DVec3 {
        match self {
            Self::Game(reader) => source.pass.separation(reader.grid.time_of(block)),
            Self::Physical(reader) => reader.emission(source, block as i64).offset,
        }
    }

    /// Returns the first block in which a reader that has not played yet can be heard.
    pub fn first_block(&self) -> u64 {
        match self {
            Self::Game(reader) => reader.cursor.block(),
            Self::Physical(reader) => reader.audible.start,
        }
    }

    /// Tells whether the reader, which has just read `block`, can be heard in any later one.
    pub fn goes_on_after(&self, block: u64) -> bool {
        match self {
            // A cursor stays behind only when its one-shot is over for good.
            Self::Game(reader) => reader.cursor.block() > block,
            Self::Physical(reader) => reader.audible.end > block,
        }
    }

    /// Returns what a game reader has summed up so far. A physical reader depends only on the time,
    /// so it has nothing to save, and the methods below leave it alone.
    pub fn cursor(&self) -> Option<Cursor> {
        match self {
            Self::Game(reader) => Some(reader.cursor),
            Self::Physical(_) => None,
        }
    }

    pub fn restore(&mut self, cursor: Option<Cursor>) {
        if let Self::Game(reader) = self
            && let Some(cursor) = cursor
        {
            *reader = GameReader::new(cursor, reader.grid);
        }
    }

    pub fn skip_to(&mut self, source: &Source, block: u64) {
        if let Self::Game(reader) = self {
            reader.cursor.skip_to(block, source, reader.grid);
        }
    }

    /// Takes over the place in the sound that `previous` has at `block`.
    pub fn continue_from(&mut self, previous: &Self, block: u64) {
        if let Self::Game(reader) = self
            && let Self::Game(previous) = previous
        {
            reader.continue_from(previous, block);
        }
    }
}
