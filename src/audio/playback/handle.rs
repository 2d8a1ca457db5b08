//! The window's side of playback.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use rtrb::{Consumer, Producer, RingBuffer};
use triple_buffer::triple_buffer;

use super::loop_region::LoopRegion;
use super::preparation::{CheckpointRequest, Preparation};
use super::processor::PlaybackProcessor;
use super::shared::Shared;
use super::update::{SeekRequest, Update};
use crate::audio::render::{RenderPlan, Renderer, SeekIndex};
use crate::units::{Decibels, Seconds};

/// No more updates than this are ever out, and each ring holds as many. So the processor always has
/// room to send one back, and never has to free it.
const MAX_UPDATES_OUT: usize = 64;

/// Makes both sides of a stopped transport with nothing to play, for `rate` frames per second.
pub fn playback(rate: u32) -> (PlaybackHandle, PlaybackProcessor) {
    let shared = Arc::new(Shared { volume: 1.0.into(), ..Shared::default() });
    let (to_processor, from_handle) = RingBuffer::new(MAX_UPDATES_OUT);
    let (to_handle, from_processor) = RingBuffer::new(MAX_UPDATES_OUT);
    let (loop_input, loop_output) = triple_buffer(&LoopRegion::default());
    let silence = Renderer::new(RenderPlan::default(), rate).seekable();
    let handle = PlaybackHandle {
        rate,
        shared: shared.clone(),
        to_processor,
        from_processor,
        updates_out: 0,
        loop_input,
        loop_region: LoopRegion::default(),
        prepared_loop_start: Seconds(0.0),
        seek_index: silence.seek_index().clone(),
        waiting_renderer: None,
        latest_seek: SeekRequest::default(),
        prepared_seek_serial: 0,
        preparation: None,
    };
    (handle, PlaybackProcessor::new(silence, shared, from_handle, to_handle, loop_output))
}

/// What the output meters have seen since they were last read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Levels {
    /// The highest left and right samples, where 1 is full scale.
    pub peaks: [f64; 2],
    /// Whether the limiter has turned the sound down.
    pub limited: bool,
}

/// Controls a [`PlaybackProcessor`] from the window's thread. No call waits, however long the shot.
pub struct PlaybackHandle {
    rate: u32,
    shared: Arc<Shared>,
    to_processor: Producer<Box<Update>>,
    from_processor: Consumer<Box<Update>>,
    /// The number of updates that have been sent and not yet freed.
    updates_out: usize,
    loop_input: triple_buffer::Input<LoopRegion>,
    loop_region: LoopRegion,
    /// The loop start that the processor has been given a checkpoint for, or soon will be.
    prepared_loop_start: Seconds,
    /// The index of the renderer that was loaded last.
    seek_index: Arc<SeekIndex>,
    /// The renderer that was loaded last, until its preparation starts.
    waiting_renderer: Option<Renderer>,
    latest_seek: SeekRequest,
    /// The serial number of the last seek whose preparation has started.
    prepared_seek_serial: u64,
    /// Only one update is prepared at a time. Meanwhile, the latest request of each kind waits.
    preparation: Option<Preparation>,
}

impl PlaybackHandle {
    /// Returns the number of frames per second that renderers must be made for.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// Switches to another renderer, which plays on from the same time. It should be
    /// [seekable](Renderer::seekable). A renderer that was made for another rate is dropped.
    pub fn load(&mut self, renderer: Renderer) {
        if renderer.rate() != self.rate {
            return;
        }
        self.seek_index = renderer.seek_index().clone();
        self.waiting_renderer = Some(renderer);
        // A seek that has not been made yet has to be prepared again for this renderer. And while
        // stopped, a seek on the spot keeps playback from starting with the old one.
        if self.is_seeking() || !(self.is_playing() || self.shared.holding.load(Relaxed)) {
            self.seek(self.time());
        } else {
            self.flush();
        }
    }

    /// Moves the playhead. Until the seek is prepared, the processor goes on as it was.
    pub fn seek(&mut self, time: Seconds) {
        self.latest_seek = SeekRequest { time, serial: self.latest_seek.serial + 1 };
        self.shared.seek_requested.store(self.latest_seek.serial, Relaxed);
        self.flush();
    }

    /// Frees what the processor is done with, and sends what is ready. Call it every frame.
    pub fn flush(&mut self) {
        while self.from_processor.pop().is_ok() {
            self.updates_out -= 1;
        }
        self.send_prepared_update();
        if self.preparation.is_none() && self.updates_out < MAX_UPDATES_OUT && self.has_requests() {
            self.preparation = Some(self.start_preparation());
            self.send_prepared_update();
        }
    }

    fn has_requests(&self) -> bool {
        self.waiting_renderer.is_some()
            || self.prepared_seek_serial < self.latest_seek.serial
            || self.unprepared_loop_start().is_some()
    }

    /// Returns the loop's start if it needs a checkpoint. Every renderer has one for time 0.
    fn unprepared_loop_start(&self) -> Option<Seconds> {
        let start = self.loop_region.bounds(self.seek_index.duration()).start;
        (start > Seconds(0.0) && start != self.prepared_loop_start).then_some(start)
    }

    fn start_preparation(&mut self) -> Preparation {
        let renderer = self.waiting_renderer.take();
        if renderer.is_some() {
            self.prepared_loop_start = Seconds(0.0);
        }
        let loop_start = self.unprepared_loop_start();
        if let Some(start) = loop_start {
            self.prepared_loop_start = start;
        }
        let seek =
            (self.prepared_seek_serial < self.latest_seek.serial).then_some(self.latest_seek);
        self.prepared_seek_serial = self.latest_seek.serial;
        let playhead = (renderer.is_some() || seek.is_some()).then(|| self.time());
        let index = self.seek_index.clone();
        Preparation::start(renderer, seek, CheckpointRequest { index, playhead, loop_start })
    }

    fn send_prepared_update(&mut self) {
        if let Some(preparation) = self.preparation.take_if(|preparation| preparation.is_ready()) {
            // A preparation starts only when there is room.
            self.to_processor.push(Box::new(preparation.finish())).ok();
            self.updates_out += 1;
        }
    }

    /// Tells whether a load, a seek or a change of the loop has yet to reach the processor's output.
    pub fn is_busy(&self) -> bool {
        self.is_preparing() || self.updates_out > self.from_processor.slots()
    }

    /// Tells whether a request has yet to be sent to the processor.
    pub(super) fn is_preparing(&self) -> bool {
        self.has_requests() || self.preparation.is_some()
    }

    fn is_seeking(&self) -> bool {
        self.shared.seek_made.load(Acquire) < self.latest_seek.serial
    }

    /// Starts or pauses playback. A start waits for any seek that was asked for before it.
    pub fn set_playing(&self, playing: bool) {
        self.shared.playing.store(playing, Release);
    }

    pub fn is_playing(&self) -> bool {
        self.shared.playing.load(Acquire)
    }

    /// Sounds the present moment as a steady tone, whether or not playback is running.
    pub fn set_holding(&self, holding: bool) {
        self.shared.holding.store(holding, Relaxed);
    }

    /// Turns looping on or off. Without a region, the whole shot loops.
    pub fn set_loop(&mut self, looping: bool, region: Option<Range<Seconds>>) {
        let loop_region = LoopRegion { enabled: looping, range: region };
        if loop_region != self.loop_region {
            self.loop_input.write(loop_region.clone());
            self.loop_region = loop_region;
            self.flush();
        }
    }

    pub fn set_volume(&self, volume: Decibels) {
        self.shared.volume.store(volume.amplitude() as f32, Relaxed);
    }

    /// Returns the playhead's time. A seek counts at once, so that it is not lost with a device
    /// that never gets to it.
    pub fn time(&self) -> Seconds {
        if self.is_seeking() {
            self.latest_seek.time
        } else {
            Seconds(self.shared.time.load(Relaxed))
        }
    }

    /// Reads the meters and resets them.
    pub fn take_levels(&self) -> Levels {
        let peaks = self.shared.peaks.each_ref().map(|peak| f64::from(peak.swap(0.0, Relaxed)));
        Levels { peaks, limited: self.shared.limited.swap(false, Relaxed) }
    }

    /// Returns a count that stops going up when the device stops asking for sound.
    pub fn blocks_played(&self) -> u64 {
        self.shared.blocks_played.load(Relaxed)
    }
}
