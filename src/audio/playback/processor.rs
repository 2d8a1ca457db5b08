//! The audio thread's side of playback. It never locks, allocates or frees, and none of its work
//! grows with the length of the shot.

use std::f32::consts::FRAC_PI_2;
use std::mem::swap;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rtrb::{Consumer, Producer};

use super::loop_region::LoopRegion;
use super::shared::Shared;
use super::update::Update;
use crate::audio::limiter::Limiter;
use crate::audio::render::{Checkpoint, Renderer};
use crate::audio::sound::Frame;

/// A new renderer arrives a little behind the playhead. It skips at most this many blocks for each
/// one that is played, while the old renderer goes on.
pub(super) const MAX_CATCH_UP_BLOCKS: u64 = 4;
/// After a loop wrap, a new renderer follows the playhead only from this near: 10 s at 48 kHz.
const MAX_LAG_BLOCKS: u64 = 1875;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Stopped,
    Playing,
    Holding,
}

/// A reason for the playhead to go elsewhere.
#[derive(Clone, Copy, PartialEq)]
enum Jump {
    Seek,
    /// The loop wraps to the checkpoint at the start of its region.
    WrapToRegion,
    /// The loop wraps to the start of the shot.
    WrapToStart,
    /// The shot is over, so playback stops and goes back to the start.
    Finish,
}

/// Produces an endless stream of frames, under the control of a
/// [`PlaybackHandle`](crate::audio::PlaybackHandle).
pub struct PlaybackProcessor {
    shared: Arc<Shared>,
    from_handle: Consumer<Box<Update>>,
    to_handle: Producer<Box<Update>>,
    loop_region: triple_buffer::Output<LoopRegion>,
    /// The update that has arrived and has not been applied yet.
    pending: Option<Box<Update>>,
    renderer: Renderer,
    /// The renderer's state at the start of the loop region.
    loop_start: Option<Checkpoint>,
    mode: Mode,
    block: Vec<Frame>,
    /// How many frames of `block` have been handed out.
    frames_played: usize,
    /// The block that would have been heard, had nothing changed.
    outgoing: Vec<Frame>,
    /// Half a cosine, which rises from 0 to 1 over a block.
    fade: Vec<f32>,
    volume: f32,
    limiter: Limiter,
}

impl PlaybackProcessor {
    pub(super) fn new(
        renderer: Renderer,
        shared: Arc<Shared>,
        from_handle: Consumer<Box<Update>>,
        to_handle: Producer<Box<Update>>,
        loop_region: triple_buffer::Output<LoopRegion>,
    ) -> Self {
        let frames = renderer.block_frames();
        let fade = |frame| (FRAC_PI_2 * (frame as f32 + 0.5) / frames as f32).sin().powi(2);
        Self {
            shared,
            from_handle,
            to_handle,
            loop_region,
            pending: None,
            loop_start: None,
            mode: Mode::Stopped,
            block: vec![[0.0; 2]; frames],
            frames_played: frames,
            outgoing: vec![[0.0; 2]; frames],
            fade: (0..frames).map(fade).collect(),
            volume: 1.0,
            limiter: Limiter::new(renderer.rate()),
            renderer,
        }
    }

    pub fn next_frame(&mut self) -> Frame {
        if self.frames_played == self.block.len() {
            self.process_block();
            self.frames_played = 0;
        }
        self.frames_played += 1;
        self.block[self.frames_played - 1]
    }

    /// Every change (an edit, a seek, a loop wrap, a start, a stop) is the same crossfade.
    fn process_block(&mut self) {
        self.receive_updates();
        let mut mode = self.wanted_mode();
        let jump = self.wanted_jump(mode);
        if jump == Some(Jump::Finish) {
            mode = Mode::Stopped;
        }
        let playhead = self.renderer.block();
        let mut update =
            self.pending.take_if(|update| jump.is_some() || catch_up(update, playhead));

        let has_renderer = update.as_ref().is_some_and(|update| update.renderer.is_some());
        let changed = has_renderer || jump.is_some() || mode != self.mode;
        if changed {
            self.render_outgoing(update.as_mut().and_then(|update| update.renderer.as_mut()));
        }
        if let Some(update) = &mut update {
            self.swap_in(update);
        }
        let seek = update.as_ref().and_then(|update| update.seek.as_ref());
        self.move_playhead(jump, seek.map(|seek| &seek.checkpoint), mode);
        self.mode = mode;
        render(&mut self.renderer, mode, &mut self.block);
        if changed {
            self.crossfade();
        }
        self.apply_volume_and_meter();

        // The time comes first, so that a handle which sees one of the others reads the new time.
        self.shared.time.store(self.renderer.time().0, Relaxed);
        if let Some(seek) = seek {
            self.shared.seek_made.store(seek.request.serial, Release);
        }
        if jump == Some(Jump::Finish) {
            self.shared.playing.store(false, Release);
        }
        self.shared.blocks_played.fetch_add(1, Relaxed);
        if let Some(update) = update {
            self.send_back(update);
        }
    }

    fn receive_updates(&mut self) {
        while let Ok(mut update) = self.from_handle.pop() {
            match &mut self.pending {
                Some(pending) => {
                    pending.merge(&mut update);
                    self.send_back(update);
                }
                None => self.pending = Some(update),
            }
        }
    }

    fn send_back(&mut self, update: Box<Update>) {
        // The handle never has more updates out than this ring holds.
        self.to_handle.push(update).ok();
    }

    /// Tells whether the window has asked for a seek that has not arrived yet.
    fn awaits_seek(&self) -> bool {
        let arrived = match self.pending.as_ref().and_then(|update| update.seek.as_ref()) {
            Some(seek) => seek.request.serial,
            None => self.shared.seek_made.load(Relaxed),
        };
        arrived < self.shared.seek_requested.load(Relaxed)
    }

    fn wanted_mode(&self) -> Mode {
        if self.shared.holding.load(Relaxed) {
            Mode::Holding
        } else if !self.shared.playing.load(Acquire) {
            Mode::Stopped
        } else if self.awaits_seek() {
            // Playback must not start from the place that the playhead is about to leave.
            self.mode
        } else {
            Mode::Playing
        }
    }

    fn wanted_jump(&mut self, mode: Mode) -> Option<Jump> {
        let region = self.loop_region.read().clone();
        let pending = self.pending.as_deref();
        let seek = pending.and_then(|update| update.seek.as_ref());
        let incoming = pending.and_then(|update| update.renderer.as_ref());
        let mut loop_start = pending.and_then(|update| update.loop_start.as_ref());
        if incoming.is_none() {
            loop_start = loop_start.or(self.loop_start.as_ref());
        }
        let index = incoming.unwrap_or(&self.renderer).seek_index();
        let bounds = region.bounds(index.duration());
        let time = seek.map_or(self.renderer.time(), |seek| seek.request.time);
        if mode == Mode::Playing && time >= bounds.end && !self.awaits_seek() {
            let start = index.block_at(bounds.start);
            if !region.enabled {
                return Some(Jump::Finish);
            } else if start == 0 {
                return Some(Jump::WrapToStart);
            } else if loop_start.is_some_and(|checkpoint| checkpoint.block == start) {
                return Some(Jump::WrapToRegion);
            }
            // The region has just been moved. Playback goes on until its checkpoint arrives.
        }
        seek.map(|_| Jump::Seek)
    }

    /// Renders the block that fades out. Before that moves the old renderer on, it notes the place.
    fn render_outgoing(&mut self, incoming: Option<&mut Renderer>) {
        // In the other modes, the mark from when playback stopped or jumped still holds.
        if self.mode == Mode::Playing {
            self.renderer.mark();
        }
        if let Some(incoming) = incoming {
            incoming.mark();
            if incoming.block() == self.renderer.block() {
                incoming.continue_from(&self.renderer);
            }
        }
        render(&mut self.renderer, self.mode, &mut self.outgoing);
    }

    fn swap_in(&mut self, update: &mut Update) {
        if update.renderer.is_some() || update.loop_start.is_some() {
            swap(&mut self.loop_start, &mut update.loop_start);
        }
        if let Some(renderer) = &mut update.renderer {
            swap(&mut self.renderer, renderer);
        }
    }

    fn move_playhead(&mut self, jump: Option<Jump>, seek: Option<&Checkpoint>, mode: Mode) {
        let checkpoint = match jump {
            Some(Jump::Seek) => seek,
            Some(Jump::WrapToRegion) => self.loop_start.as_ref(),
            Some(Jump::WrapToStart | Jump::Finish) => return self.renderer.jump_to_start(),
            None => None,
        };
        if let Some(checkpoint) = checkpoint {
            self.renderer.jump_to(checkpoint);
        } else if mode != self.mode {
            self.renderer.return_to_mark();
        }
    }

    fn crossfade(&mut self) {
        for ((frame, old), fade) in self.block.iter_mut().zip(&self.outgoing).zip(&self.fade) {
            *frame = [0, 1].map(|channel| old[channel] + (frame[channel] - old[channel]) * fade);
        }
    }

    fn apply_volume_and_meter(&mut self) {
        let from = self.volume;
        self.volume = self.shared.volume.load(Relaxed);
        for (frame, fade) in self.block.iter_mut().zip(&self.fade) {
            *frame = frame.map(|sample| sample * (from + (self.volume - from) * fade));
        }
        let limited = self.limiter.process(&mut self.block);
        self.shared.limited.fetch_or(limited, Relaxed);
        for (channel, meter) in self.shared.peaks.iter().enumerate() {
            let peak = self.block.iter().map(|frame| frame[channel].abs()).fold(0.0, f32::max);
            meter.fetch_max(peak, Relaxed);
        }
    }
}

/// Moves an update's renderer toward the playhead. Returns whether the update can be applied.
fn catch_up(update: &mut Update, playhead: u64) -> bool {
    let Some(renderer) = &mut update.renderer else { return true };
    let target = playhead.min(renderer.seek_index().last_block());
    if renderer.block() > target {
        // The playhead has wrapped since the renderer was prepared.
        let within_reach = target.saturating_sub(MAX_LAG_BLOCKS)..=target;
        match &update.loop_start {
            Some(checkpoint) if within_reach.contains(&checkpoint.block) => {
                renderer.jump_to(checkpoint);
            }
            _ if within_reach.contains(&0) => renderer.jump_to_start(),
            // The loop was moved as well. Playback goes on from where the renderer is.
            _ => return true,
        }
    }
    renderer.skip_to(target.min(renderer.block() + MAX_CATCH_UP_BLOCKS));
    renderer.block() == target
}

fn render(renderer: &mut Renderer, mode: Mode, out: &mut [Frame]) {
    match mode {
        Mode::Stopped => out.fill([0.0; 2]),
        Mode::Playing => renderer.render(out),
        Mode::Holding => renderer.hold(out),
    }
}
