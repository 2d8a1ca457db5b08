//! Playback as the window knows it: the device, the playhead and the meters.

use std::ops::Range;
use std::time::{Duration, Instant};

use crate::audio::{self, Output, PlaybackHandle, PlaybackProcessor, Renderer};
use crate::doppler::Model;
use crate::units::{Decibels, Seconds};

const SILENT_RATE: u32 = 48_000;
/// A device that asks for nothing for this long is gone.
const DEVICE_TIMEOUT: Duration = Duration::from_millis(1500);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);
/// Per second: 26 dB.
const METER_FALL: f64 = 0.05;

enum Carrier {
    Device {
        _output: Output,
        blocks: u64,
        last_heard: Instant,
    },
    /// With no device the window's own clock drives playback, so that all but listening works.
    Silent {
        processor: Box<PlaybackProcessor>,
        retry_at: Option<Instant>,
    },
}

pub struct Transport {
    pub model: Model,
    /// What bypass goes back to.
    pub bypassed_model: Model,
    /// The ghost is heard in place of the selected profile.
    pub comparing: bool,
    /// The physical model leaves out its common travel time.
    pub aligned: bool,
    pub looping: bool,
    pub region: Option<Range<Seconds>>,
    pub holding: bool,
    pub scrubbing: bool,
    pub volume: Decibels,
    /// The id of the one that the user chose.
    pub device: Option<String>,
    /// Why nothing can be heard.
    pub trouble: Option<String>,
    /// Falling peaks of the two channels.
    pub levels: [f64; 2],
    /// Seconds for which the limiter's light stays on.
    pub limiter_glow: f64,
    use_device: bool,
    handle: PlaybackHandle,
    carrier: Carrier,
    /// Goes up with each new handle, which needs a new renderer.
    connection: u64,
    /// Where to go on from, once the new handle has one.
    resume: Option<(Seconds, bool)>,
}

impl Transport {
    pub fn new(use_device: bool, device: Option<String>, volume: Decibels) -> Self {
        let (handle, processor) = audio::playback(SILENT_RATE);
        let mut transport = Self {
            model: Model::Game,
            bypassed_model: Model::Game,
            comparing: false,
            aligned: false,
            looping: false,
            region: None,
            holding: false,
            scrubbing: false,
            volume,
            device,
            trouble: None,
            levels: [0.0; 2],
            limiter_glow: 0.0,
            use_device,
            handle,
            carrier: Carrier::Silent { processor: Box::new(processor), retry_at: None },
            connection: 0,
            resume: None,
        };
        transport.connect();
        transport
    }

    /// Opens the chosen device, or else the default, or else none. Returns why not the chosen one.
    pub fn connect(&mut self) -> Option<String> {
        if !self.use_device {
            return None;
        }
        if matches!(self.carrier, Carrier::Device { .. }) {
            // Some devices can be open only once.
            let (handle, processor) = audio::playback(SILENT_RATE);
            self.switch(handle, Carrier::Silent { processor: Box::new(processor), retry_at: None });
        }
        let chosen = Output::open(self.device.as_deref());
        let refusal = chosen.as_ref().err().cloned();
        match chosen
            .or_else(|cause| if self.device.is_some() { Output::open(None) } else { Err(cause) })
        {
            Ok((output, handle)) => {
                self.trouble = None;
                self.switch(
                    handle,
                    Carrier::Device { _output: output, blocks: 0, last_heard: Instant::now() },
                );
            }
            Err(cause) => self.trouble = Some(cause),
        }
        if let Carrier::Silent { retry_at, .. } = &mut self.carrier {
            *retry_at = Some(Instant::now() + RETRY_INTERVAL);
        }
        refusal
    }

    fn switch(&mut self, handle: PlaybackHandle, carrier: Carrier) {
        self.resume = Some((self.time(), self.is_playing()));
        (self.handle, self.carrier) = (handle, carrier);
        self.connection += 1;
    }

    /// Changes when a new renderer is needed: its number, and the rate to render at.
    pub fn connection(&self) -> (u64, u32) {
        (self.connection, self.handle.rate())
    }

    pub fn load(&mut self, renderer: Renderer) {
        self.handle.load(renderer);
        if let Some((time, playing)) = self.resume.take() {
            self.handle.seek(time);
            self.handle.set_playing(playing);
        }
    }

    pub fn hear(&mut self, model: Model) {
        if self.model != Model::Off {
            self.bypassed_model = self.model;
        }
        (self.model, self.comparing) = (model, false);
    }

    pub fn time(&self) -> Seconds {
        self.resume.map_or_else(|| self.handle.time(), |(time, _)| time)
    }

    pub fn is_playing(&self) -> bool {
        self.resume.map_or_else(|| self.handle.is_playing(), |(_, playing)| playing)
    }

    pub fn set_playing(&mut self, playing: bool) {
        self.holding = false;
        match &mut self.resume {
            Some(resume) => resume.1 = playing,
            None => self.handle.set_playing(playing),
        }
    }

    pub fn seek(&mut self, time: Seconds) {
        match &mut self.resume {
            Some(resume) => resume.0 = time,
            None => self.handle.seek(time),
        }
    }

    /// Whether the next frame will look different.
    pub fn is_moving(&self) -> bool {
        let sounding = self.is_playing() || self.holding || self.scrubbing;
        sounding || self.handle.is_busy() || self.limiter_glow > 0.0 || self.levels != [0.0; 2]
    }

    /// Call once a frame, with the seconds since the last.
    pub fn update(&mut self, elapsed: f64) {
        self.handle.set_loop(self.looping, self.region.clone());
        self.handle.set_holding(self.holding || self.scrubbing);
        self.handle.set_volume(self.volume);
        self.handle.flush();
        let (playing, now) = (self.is_playing(), Instant::now());
        let reconnect = match &mut self.carrier {
            Carrier::Device { blocks, last_heard, .. } => {
                if std::mem::replace(blocks, self.handle.blocks_played()) != *blocks {
                    *last_heard = now;
                }
                now - *last_heard > DEVICE_TIMEOUT
            }
            Carrier::Silent { processor, retry_at } => {
                for _ in 0..(elapsed.min(0.25) * f64::from(SILENT_RATE)) as usize {
                    processor.next_frame();
                }
                playing && retry_at.is_some_and(|at| now >= at)
            }
        };
        if reconnect {
            self.connect();
        }

        let (peaks, limited) = self.handle.take_levels();
        for (level, peak) in self.levels.iter_mut().zip(peaks) {
            *level = Some(peak.max(*level * METER_FALL.powf(elapsed)))
                .filter(|&it| it > 1e-3)
                .unwrap_or(0.0);
        }
        self.limiter_glow = if limited { 1.0 } else { (self.limiter_glow - elapsed).max(0.0) };
    }
}
