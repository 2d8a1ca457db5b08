//! Mixes a plan's voices, one block at a time.

use std::sync::Arc;

use super::bus::Bus;
use super::grid::Grid;
use super::plan::{RenderPlan, Source};
use super::roster::Roster;
use super::seek::{Checkpoint, SeekIndex};
use super::verbatim;
use super::voice::{Voice, Workspace};
use crate::audio::sound::{Frame, Sound};
use crate::units::Seconds;

/// Turns a [`RenderPlan`] into stereo frames.
///
/// Only [`Self::new`], [`Self::seekable`] and [`Self::checkpoint_at`] allocate, or take longer for
/// a longer shot. All else is safe to call on the audio thread.
pub struct Renderer {
    grid: Grid,
    voices: Vec<Voice>,
    /// The voices' indices in order of their sources' keys, to find a voice after an edit.
    voices_by_key: Vec<usize>,
    roster: Roster,
    seek_index: Arc<SeekIndex>,
    workspace: Workspace,
    bus: Bus,
    /// Finished samples, which are copied to the output in place of any voices.
    verbatim: Option<Arc<Sound>>,
    /// The number of the next block to be rendered.
    block: u64,
    /// The block that [`Self::return_to_mark`] goes to.
    marked_block: u64,
}

impl Renderer {
    /// Makes a renderer for `rate` frames per second, at time 0. It leaves out the sources that
    /// [`RenderPlan::require_playable`] refuses.
    pub fn new(mut plan: RenderPlan, rate: u32) -> Self {
        plan.sources.retain(|source| source.require_playable(plan.duration).is_ok());
        plan.sources = plan.sources.into_iter().flat_map(Source::split_channels).collect();
        let mut voices_by_key: Vec<usize> = (0..plan.sources.len()).collect();
        voices_by_key.sort_by_key(|&index| plan.sources[index].key);
        let grid = Grid::new(rate);
        let seek_index = SeekIndex::new(plan, grid);
        let voices = seek_index.voices_at_start();
        Self {
            grid,
            roster: Roster::new(&voices),
            voices,
            voices_by_key,
            workspace: seek_index.workspace(),
            seek_index: Arc::new(seek_index),
            bus: Bus::new(grid.block_frames()),
            verbatim: None,
            block: 0,
            marked_block: 0,
        }
    }

    /// Makes a renderer that plays `sound` once. Its samples are untouched if it is at `rate`.
    pub(crate) fn verbatim(sound: Arc<Sound>, rate: u32) -> Self {
        let plan = verbatim::plan(sound.clone(), Grid::new(rate));
        if sound.rate != rate {
            return Self::new(plan, rate);
        }
        Self {
            verbatim: Some(sound),
            ..Self::new(RenderPlan { sources: Vec::new(), ..plan }, rate)
        }
    }

    /// Runs through the pitch of the whole shot once, and keeps bookmarks along the way, so that
    /// a seek need not replay it from the start. For a long shot, call this on a worker thread.
    pub fn seekable(mut self) -> Self {
        Arc::make_mut(&mut self.seek_index).add_bookmarks();
        self
    }

    /// Returns the length of the buffer that [`Self::render`] fills.
    pub fn block_frames(&self) -> usize {
        self.grid.block_frames()
    }

    /// Returns the number of frames per second.
    pub fn rate(&self) -> u32 {
        self.grid.rate as u32
    }

    pub fn duration(&self) -> Seconds {
        self.seek_index.duration()
    }

    /// Returns the time at which the next block starts.
    pub fn time(&self) -> Seconds {
        self.grid.time_of(self.block)
    }

    /// Returns the number of the next block.
    pub(in crate::audio) fn block(&self) -> u64 {
        self.block
    }

    pub(in crate::audio) fn seek_index(&self) -> &Arc<SeekIndex> {
        &self.seek_index
    }

    /// Renders the next block, and moves on.
    pub fn render(&mut self, out: &mut [Frame]) {
        self.roster.call_up_to(self.block);
        self.roster.playing.retain(|&index| {
            let voice = &mut self.voices[index];
            voice.play(self.block, &mut self.workspace, &mut self.bus);
            voice.reader().goes_on_after(self.block)
        });
        match &self.verbatim {
            Some(sound) => verbatim::copy_block(sound, self.block, out),
            None => self.bus.drain(out),
        }
        self.block += 1;
    }

    /// Renders a block with time stopped: each sound goes on at its present pitch and level.
    pub fn hold(&mut self, out: &mut [Frame]) {
        for voice in &mut self.voices {
            voice.hold(self.block, &mut self.workspace, &mut self.bus);
        }
        self.bus.drain(out);
    }

    /// Does the slow part of a seek to the block nearest `time`, for [`Self::jump_to`] to finish.
    pub fn checkpoint_at(&self, time: Seconds) -> Checkpoint {
        self.seek_index.checkpoint_at(time)
    }

    /// Goes to a checkpoint of this renderer. From there, the samples are those of a render from
    /// the start: exactly, or to within rounding for a source that has a low-pass.
    pub fn jump_to(&mut self, checkpoint: &Checkpoint) {
        for (voice, state) in self.voices.iter_mut().zip(&checkpoint.voices) {
            voice.marked = *state;
        }
        self.marked_block = checkpoint.block;
        self.return_to_mark();
    }

    pub(in crate::audio) fn jump_to_start(&mut self) {
        // A clone of an `Arc` neither allocates nor, while the renderer has its own, frees.
        self.jump_to(self.seek_index.clone().start());
    }

    /// Remembers the present state, for [`Self::return_to_mark`].
    pub(in crate::audio) fn mark(&mut self) {
        for voice in &mut self.voices {
            voice.marked = voice.state();
        }
        self.marked_block = self.block;
    }

    /// Goes back to the latest mark or jump. Each sound is then where a render from the start has
    /// it, even if a hold or an edit had moved it.
    pub(in crate::audio) fn return_to_mark(&mut self) {
        for voice in &mut self.voices {
            voice.restore(voice.marked);
        }
        self.block = self.marked_block;
        self.roster.reset();
    }

    /// Moves forward to `block` without making any sound. The work grows with the distance.
    pub(in crate::audio) fn skip_to(&mut self, block: u64) {
        for voice in &mut self.voices {
            voice.skip_to(block);
        }
        self.block = block;
    }

    /// Makes each sound go on from where it is in `old`, which must be at the same block, so that
    /// an edit changes the pitch without a jump in the sound.
    pub(in crate::audio) fn continue_from(&mut self, old: &Self) {
        for voice in &mut self.voices {
            if let Some(previous) = old.voice_like(voice) {
                voice.continue_from(previous, self.block);
            }
        }
    }

    /// Finds the voice that plays the same source as a voice of another renderer.
    fn voice_like(&self, other: &Voice) -> Option<&Voice> {
        let key = other.source().key;
        let first =
            self.voices_by_key.partition_point(|&index| self.voices[index].source().key < key);
        self.voices_by_key[first..]
            .iter()
            .map(|&index| &self.voices[index])
            .take_while(|voice| voice.source().key == key)
            .find(|voice| voice.source().plays_like(other.source()))
    }
}
