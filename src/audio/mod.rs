//! Sound: decoded, resampled, rendered, and carried to a file or a device.

mod decode;
mod device;
mod limiter;
mod measure;
mod playback;
mod render;
mod resample;
mod riff;
mod sound;
mod synth;
mod wav;

pub use decode::{EXTENSIONS, Format, decode, verify};
pub use device::{Device, DeviceError, DeviceStream, Output};
pub use measure::{LoudnessMeter, Measurement, measure};
pub use playback::{Levels, PlaybackHandle, PlaybackProcessor, playback};
pub use render::{Checkpoint, Mix, Plan, Renderer, Source};
pub use sound::{Frame, Sound};
pub use synth::synthesise;
pub use wav::{BitDepth, WavFormat, WavWriter};
