//! What a package gives a game, before it is put in any engine's form.

use std::io;

use crate::audio::{Sound, SoundLoop, WavFormat, WavWriter};
use crate::project::BitDepth;
use crate::units::{Cents, Decibels, Seconds};

/// All of a project's Doppler work that a game can use.
pub struct GameAssets {
    /// The content of each is its settings text.
    pub profiles: Vec<Asset<String>>,
    /// The content of each is its settings text.
    pub attenuations: Vec<Asset<String>>,
    pub sounds: Vec<Asset<Clip>>,
    pub bakes: Vec<Asset<BakedPass>>,
    pub sample: Sample,
    pub units_per_metre: f64,
}

/// One thing that a designer picks in the engine's editor.
pub struct Asset<T> {
    /// A legal file name without an extension, which no other asset of its kind has.
    pub name: String,
    /// What the project calls it.
    pub title: String,
    /// Tells it from the others of its kind, and stays the same when it is renamed.
    pub key: u64,
    /// This is `None` if it could not be made this time.
    pub content: Option<T>,
}

/// A sound in the form that every engine plays: 16 bits, and a loop that only goes forward.
pub struct Clip {
    /// The channels are interleaved.
    pub samples: Vec<i16>,
    pub channel_count: usize,
    pub rate: u32,
    /// The frame that follows the last one, if the sound loops.
    pub loop_start: Option<usize>,
}

/// A shot as its kept settings bake it.
pub struct BakedPass {
    /// Each comes with the time at which its closest point is heard.
    pub variations: Vec<(Clip, Seconds)>,
    /// Whether it has pitch alone, without level or pan.
    pub is_dry: bool,
}

/// What the sample scene plays: the first vehicle that has a looping sound.
pub struct Sample {
    pub lead: SampleEmitter,
    /// The vehicle's other looping sounds.
    pub layers: Vec<SampleEmitter>,
    /// The vehicle's speed, in game units per second.
    pub speed: f64,
    /// How near it comes to the camera, in game units.
    pub distance: f64,
}

/// One sound of the sample scene. Each string is the name of an asset.
#[derive(Default)]
pub struct SampleEmitter {
    pub sound: String,
    pub profile: String,
    pub attenuation: String,
    pub gain: Decibels,
    pub base_pitch: Cents,
}

impl Clip {
    /// Cuts the sound off where its loop ends. A loop that goes backward is written out once in
    /// the order in which it is heard, because engines differ in how they turn round.
    pub fn new(sound: &Sound, sound_loop: Option<SoundLoop>) -> Self {
        let played = sound_loop.unwrap_or(SoundLoop::whole(sound.samples.len()));
        let lap = played.first_lap();
        let indices = (0..lap.end).map(|elapsed| played.place_after(elapsed as u64).index);
        let samples = indices.flat_map(|index| sound.channels().map(move |channel| channel[index]));
        Self {
            // The cast clips at full scale.
            samples: samples.map(|sample| (sample * 32_768.0).round() as i16).collect(),
            channel_count: sound.channels().count(),
            rate: sound.rate,
            loop_start: sound_loop.map(|_| lap.start),
        }
    }

    pub fn frame_count(&self) -> usize {
        self.samples.len() / self.channel_count
    }

    /// Returns the clip as a WAV file, with its loop points if it loops.
    pub fn wav(&self) -> io::Result<Vec<u8>> {
        let channels = self.channel_count as u16;
        let format = WavFormat { rate: self.rate, bits: BitDepth::Int16, channels };
        let length = self.frame_count() as u64;
        let mut bytes = Vec::new();
        let mut writer = match self.loop_start {
            Some(start) => WavWriter::looping(&mut bytes, format, length, start as u64..length)?,
            None => WavWriter::new(&mut bytes, format, length, None)?,
        };
        writer.write_rounded(&self.samples)?;
        writer.finish()?;
        Ok(bytes)
    }
}
