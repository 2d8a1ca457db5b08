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

pub use decode::{EXTENSIONS, SoundFormat, decode, verify};
pub use device::{Device, DeviceError, DeviceOutput, DeviceStream};
pub use measure::{LoudnessMeter, Measurement, measure};
pub use playback::{Levels, PlaybackHandle, PlaybackProcessor, playback};
pub use render::{Checkpoint, Mix, RenderPlan, Renderer, Source};
pub use sound::{DEFAULT_RATE, Frame, Sound};
pub use synth::synthesise;
pub use wav::{BitDepth, WavFormat, WavWriter};
