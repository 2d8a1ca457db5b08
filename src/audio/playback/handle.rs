//! The window's side of playback.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use rtrb::{Consumer, Producer};

use super::{Command, RING_SLOTS, Shared};
use crate::audio::Renderer;
use crate::units::{Decibels, Seconds};

pub struct PlaybackHandle {
    rate: u32,
    shared: Arc<Shared>,
    commands: Producer<Command>,
    retired: Consumer<Box<Renderer>>,
    /// The latest of each command that the ring had no room for.
    unsent_renderer: Option<Box<Renderer>>,
    unsent_seek: Option<Seconds>,
    /// The block count by which the last command will have been heard.
    settled_at: u64,
    /// The last seek, and the block count by which it will have been made.
    sought: (Seconds, u64),
}

impl PlaybackHandle {
    pub(super) fn new(
        rate: u32,
        shared: Arc<Shared>,
        commands: Producer<Command>,
        retired: Consumer<Box<Renderer>>,
    ) -> Self {
        Self {
            rate,
            shared,
            commands,
            retired,
            unsent_renderer: None,
            unsent_seek: None,
            settled_at: 0,
            sought: (Seconds(0.0), 0),
        }
    }

    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Plays on through the change, from the same time. A renderer made for another rate is dropped.
    pub fn load(&mut self, renderer: Renderer) {
        if renderer.rate() == self.rate {
            self.unsent_renderer = Some(Box::new(renderer));
            self.flush();
        }
    }

    pub fn seek(&mut self, time: Seconds) {
        self.unsent_seek = Some(time);
        self.sought = (time, self.heard_by());
        self.flush();
    }

    /// Frees what the processor is done with, and sends what had to wait. Call it every frame.
    pub fn flush(&mut self) {
        while self.retired.pop().is_ok() {}
        if self.commands.slots() >= 2 {
            let load = self.unsent_renderer.take().map(Command::Load);
            for command in load.into_iter().chain(self.unsent_seek.take().map(Command::Seek)) {
                self.commands.push(command).ok();
                self.settled_at = self.heard_by();
            }
        }
    }

    /// The block count for a command that is sent now: the block under way may miss it.
    fn heard_by(&self) -> u64 {
        self.blocks_played() + 2
    }

    /// Whether the processor has yet to act on a command.
    pub fn is_busy(&self) -> bool {
        self.commands.slots() < RING_SLOTS || self.blocks_played() < self.settled_at
    }

    pub fn set_playing(&self, playing: bool) {
        self.shared.playing.store(playing, Relaxed);
    }

    pub fn is_playing(&self) -> bool {
        self.shared.playing.load(Relaxed)
    }

    /// Sounds the present moment as a steady tone, whether or not it is playing.
    pub fn set_holding(&self, holding: bool) {
        self.shared.holding.store(holding, Relaxed);
    }

    /// Without a region, the whole shot loops.
    pub fn set_loop(&self, looping: bool, region: Option<Range<Seconds>>) {
        let region = region.unwrap_or_default();
        self.shared.looping.store(looping, Relaxed);
        self.shared.loop_start.set(region.start.0);
        self.shared.loop_end.set(region.end.0);
    }

    pub fn set_volume(&self, volume: Decibels) {
        self.shared.volume.set(volume.amplitude());
    }

    /// A seek counts at once, so that it is not lost with a device that never gets to it.
    pub fn time(&self) -> Seconds {
        let (sought, made_by) = self.sought;
        if self.blocks_played() < made_by { sought } else { Seconds(self.shared.time.get()) }
    }

    /// Each channel's peak since the last call, and whether the limiter worked.
    pub fn take_levels(&self) -> ([f64; 2], bool) {
        (
            self.shared.peaks.each_ref().map(|peak| peak.take()),
            self.shared.limited.swap(false, Relaxed),
        )
    }

    /// Stops going up when the device stops asking for sound.
    pub fn blocks_played(&self) -> u64 {
        self.shared.blocks.load(Relaxed)
    }
}
