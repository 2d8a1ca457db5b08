//! The sound card. rodio only carries the finished stream to it, because its own resampling aliases.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::time::Duration;

use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::{ChannelCount, DeviceSinkBuilder, DeviceSinkError, MixerDeviceSink, SampleRate};

use super::playback::{PlaybackHandle, PlaybackProcessor, playback};
use super::sound::Frame;

/// This is 11 ms at 48 kHz. With half of it, the sound drops out on a busy machine.
const BUFFER_FRAMES: u32 = 512;
/// Errors that come while this many wait to be logged are dropped.
const MAX_QUEUED_ERRORS: usize = 16;

/// A sound output that the system offers.
#[derive(Clone, Debug, PartialEq)]
pub struct Device {
    /// Identifies the device, and stays the same from one run to the next.
    pub id: String,
    pub name: String,
}

impl Device {
    /// Lists the outputs that are connected now.
    pub fn all() -> Vec<Self> {
        system_outputs().filter_map(|device| Self::describe(&device)).collect()
    }

    fn describe(device: &cpal::Device) -> Option<Self> {
        let id = device.id().ok()?.to_string();
        let name = device.description().ok()?.name().to_owned();
        // ALSA lists a device that discards everything, as fast as it can be rendered.
        (!id.ends_with(":null")).then_some(Self { id, name })
    }
}

fn system_outputs() -> impl Iterator<Item = cpal::Device> {
    cpal::default_host().output_devices().into_iter().flatten()
}

/// The reason why a device cannot be opened. Its text follows the device's name in a message.
#[derive(Debug, thiserror::Error)]
pub enum DeviceError {
    #[error("it is not connected")]
    NotConnected,
    /// The system has the device, but gives no stream to it.
    #[error(transparent)]
    Stream(#[from] DeviceSinkError),
}

/// An open stream to a device. Dropping it stops the sound.
pub struct DeviceOutput {
    _sink: MixerDeviceSink,
    is_stale: Arc<AtomicBool>,
}

impl DeviceOutput {
    /// Opens the device with `id`, or else the system's default, and returns the handle that
    /// controls what it plays.
    pub fn open(id: Option<&str>) -> Result<(Self, PlaybackHandle), DeviceError> {
        let device = match id {
            Some(id) => system_outputs()
                .find(|device| Device::describe(device).is_some_and(|found| found.id == id)),
            None => cpal::default_host().default_output_device(),
        };
        let device = device.ok_or(DeviceError::NotConnected)?;
        let errors = start_error_log();
        let is_stale = Arc::new(AtomicBool::new(false));
        let open_with = |buffer_size| {
            DeviceSinkBuilder::from_device(device.clone())?
                .with_buffer_size(buffer_size)
                .with_error_callback(error_callback(is_stale.clone(), errors.clone()))
                .open_stream()
        };
        let mut sink = open_with(BufferSize::Fixed(BUFFER_FRAMES))
            .or_else(|_| open_with(BufferSize::Default))?;
        sink.log_on_drop(false);
        let config = sink.config();
        let (handle, processor) = playback(config.sample_rate().get());
        sink.mixer().add(DeviceStream::new(
            processor,
            config.channel_count(),
            config.sample_rate(),
        ));
        Ok((Self { _sink: sink, is_stale }, handle))
    }

    /// Whether the system has said that the stream should be opened again.
    ///
    /// When the default device changes, Windows says so and lets the stream play on, on the old one.
    pub fn is_stale(&self) -> bool {
        self.is_stale.load(Relaxed)
    }
}

/// Returns what a stream calls with each error. That can be on the audio thread, so it neither waits
/// nor writes.
fn error_callback(
    is_stale: Arc<AtomicBool>,
    log: SyncSender<cpal::Error>,
) -> impl FnMut(cpal::Error) + Clone {
    move |error| {
        if matches!(error.kind(), ErrorKind::StreamInvalidated | ErrorKind::DeviceNotAvailable) {
            is_stale.store(true, Relaxed);
        }
        log.try_send(error).ok();
    }
}

/// Starts a thread that logs one stream's errors. It ends when the stream drops the sender.
fn start_error_log() -> SyncSender<cpal::Error> {
    let (sender, receiver) = sync_channel(MAX_QUEUED_ERRORS);
    let write_log = move || summarise_errors(receiver, |line| log::warn!("Sound device: {line}"));
    let thread = std::thread::Builder::new().name("device errors".to_owned());
    if let Err(error) = thread.spawn(write_log) {
        log::warn!("The sound device's errors cannot be logged: {error}");
    }
    sender
}

/// Writes the first error of each kind at once, and the number of its repeats at the end, because
/// a lost device reports errors without pause.
fn summarise_errors(errors: impl IntoIterator<Item = cpal::Error>, mut write: impl FnMut(String)) {
    let mut counts = HashMap::new();
    for error in errors {
        let count = counts.entry(error.kind()).or_insert(0u64);
        *count += 1;
        if *count == 1 {
            write(format!("{:?}: {error}", error.kind()));
        }
    }
    for (kind, count) in counts {
        if count > 1 {
            write(format!("{kind:?} came at least {count} times before the stream closed"));
        }
    }
}

/// A processor's frames, interleaved for a device's channels. A mono device gets the mean of left
/// and right, and channels after the second get silence.
pub struct DeviceStream {
    processor: PlaybackProcessor,
    channels: ChannelCount,
    rate: SampleRate,
    frame: Frame,
    next_channel: u16,
}

impl DeviceStream {
    /// `rate` must be the one that the processor was made for.
    pub fn new(processor: PlaybackProcessor, channels: ChannelCount, rate: SampleRate) -> Self {
        Self { processor, channels, rate, frame: [0.0; 2], next_channel: 0 }
    }
}

impl Iterator for DeviceStream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let channel = self.next_channel;
        self.next_channel = (channel + 1) % self.channels.get();
        if channel == 0 {
            self.frame = self.processor.next_frame();
        }
        Some(match self.channels.get() {
            1 => (self.frame[0] + self.frame[1]) / 2.0,
            _ => self.frame.get(usize::from(channel)).copied().unwrap_or(0.0),
        })
    }
}

impl rodio::Source for DeviceStream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_is_stale_after_a_change_of_the_default_device_but_not_after_a_dropout() {
        for (kind, expected) in [
            (ErrorKind::StreamInvalidated, true),
            (ErrorKind::DeviceNotAvailable, true),
            // macOS moves the stream by itself, and says this.
            (ErrorKind::DeviceChanged, false),
            (ErrorKind::Xrun, false),
        ] {
            let is_stale = Arc::new(AtomicBool::new(false));
            error_callback(is_stale.clone(), sync_channel(0).0)(cpal::Error::with_message(
                kind, "",
            ));
            assert_eq!(is_stale.load(Relaxed), expected, "{kind:?}");
        }
    }

    #[test]
    fn a_flood_of_errors_is_logged_in_a_few_lines() {
        let lost = cpal::Error::with_message(ErrorKind::DeviceNotAvailable, "unplugged");
        let late = cpal::Error::with_message(ErrorKind::Xrun, "late");
        let mut lines = Vec::new();
        summarise_errors(std::iter::repeat_n(lost, 10_000).chain([late]), |line| lines.push(line));
        let summary = "DeviceNotAvailable came at least 10000 times before the stream closed";
        assert_eq!(lines, ["DeviceNotAvailable: unplugged", "Xrun: late", summary]);
    }
}
