//! Gathers a project's profiles, attenuations, sounds and bakes for a game.

use std::collections::HashMap;

use super::sample;
use crate::audio::{Sound, SoundLoop};
use crate::doppler::{Profile, Smoothing, Target};
use crate::entity::{Collection, Id, Named, digest};
use crate::exchange::game_assets::{Asset, BakedPass, Clip, GameAssets, SampleEmitter};
use crate::exchange::game_code;
use crate::files::{self, DistinctNames};
use crate::ops::render::{BakeExcerpt, BakePreview, ShotBake};
use crate::ops::{Error, Inputs, Library, Link, Progress};
use crate::project::{
    Bake, BitDepth, ChannelMode, Emitter, Project, SampleFormat, Shot, SoundLink, SoundSource,
};
use crate::units::{Decibels, Seconds, counted};

/// An engine holds a sound or a bake in memory. This many frames last over ten minutes at 48 kHz.
const MAX_FRAMES: usize = 30_000_000;

/// Whatever cannot be made has no content and adds a warning, so that the rest still gets through.
pub fn gather(
    inputs: &Inputs,
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Result<GameAssets, Error> {
    let Project { profiles, attenuations, shots, world, .. } = &inputs.project;
    warnings.extend(profiles.values().filter_map(|profile| smoothing_warning(profile)));
    let profiles = settings_of(profiles, |profile| game_code::settings(profile, world));
    let attenuations =
        settings_of(attenuations, |attenuation| game_code::attenuation(attenuation, world));

    let mut sounds = Sounds { library: inputs.library.clone(), ..Sounds::default() };
    for emitter in shots.values().flat_map(|shot| shot.emitters.values()) {
        progress.check()?;
        sounds.add(emitter, warnings);
    }
    let sample = sample::of(&inputs.project, |emitter| {
        Some(SampleEmitter {
            sound: sounds.add(emitter, warnings)?,
            profile: name_of(&profiles, emitter.profile),
            attenuation: name_of(&attenuations, emitter.attenuation),
            gain: emitter.gain,
            base_pitch: emitter.base_pitch,
        })
    });
    let bakes = bakes(&Inputs { library: sounds.library, ..inputs.clone() }, progress, warnings)?;
    let units_per_metre = world.units_per_metre;
    Ok(GameAssets { profiles, attenuations, sounds: sounds.assets, bakes, sample, units_per_metre })
}

/// Counts the assets, as in "3 profiles, 1 attenuation, 4 sounds, 0 bakes".
pub fn describe(assets: &GameAssets) -> String {
    fn count<T>(assets: &[Asset<T>], noun: &str) -> String {
        counted(assets.iter().filter(|asset| asset.content.is_some()).count(), noun)
    }
    let counts = [
        count(&assets.profiles, "profile"),
        count(&assets.attenuations, "attenuation"),
        count(&assets.sounds, "sound"),
        count(&assets.bakes, "bake"),
    ];
    counts.join(", ")
}

fn settings_of<T: Named>(all: &Collection<T>, write: impl Fn(&T) -> String) -> Vec<Asset<String>> {
    let mut taken = DistinctNames::default();
    let assets = all.iter().map(|(id, entity)| Asset {
        name: free_name(entity.name(), &mut taken),
        title: entity.name().to_owned(),
        key: id.bits(),
        content: Some(write(entity)),
    });
    assets.collect()
}

fn free_name(wanted: &str, taken: &mut DistinctNames) -> String {
    taken.claim(&files::legal_name(wanted))
}

fn name_of<T>(assets: &[Asset<String>], id: Id<T>) -> String {
    let asset = assets.iter().find(|asset| asset.key == id.bits());
    asset.map(|asset| asset.name.clone()).unwrap_or_default()
}

fn smoothing_warning(profile: &Profile) -> Option<String> {
    (profile.target == Target::Wwise && profile.smoothing != Smoothing::None).then(|| {
        format!(
            "\"{}\" leaves its smoothing to Wwise, so the engine's own audio plays it unsmoothed",
            profile.name
        )
    })
}

/// The sounds of the emitters, once for each way in which they are played.
#[derive(Default)]
struct Sounds {
    library: Library,
    assets: Vec<Asset<Clip>>,
    /// The index of the asset for each way in which a sound is played.
    ways: HashMap<(SoundLink, Option<SoundLoop>), usize>,
    names: DistinctNames,
}

impl Sounds {
    /// Returns the name of the emitter's sound, unless that could not be made.
    fn add(&mut self, emitter: &Emitter, warnings: &mut Vec<String>) -> Option<String> {
        let link = emitter.sound_link();
        let was_read = self.library.require(&[Link::Sound(link.clone())]);
        let sound = self.library.sound(&link);
        let looped = sound.filter(|_| emitter.looped);
        let sound_loop = looped.map(|sound| sound.choose_loop(emitter.loop_points).played);
        let index = *self.ways.entry((link, sound_loop)).or_insert(self.assets.len());
        if index == self.assets.len() {
            let name = free_name(&sound_name(emitter), &mut self.names);
            let subject = format!("the sound \"{name}\"");
            if let Err(error) = was_read {
                warnings.push(format!("{subject} was not sent: {error}"));
            }
            let content = sound.and_then(|sound| clip(sound, sound_loop, &subject, warnings));
            self.assets.push(Asset { key: digest(&name), title: name.clone(), name, content });
        }
        let asset = &self.assets[index];
        asset.content.is_some().then(|| asset.name.clone())
    }
}

/// Names a sound after its file, and adds what is unusual in the way that it is played.
fn sound_name(emitter: &Emitter) -> String {
    let stem = match &emitter.sound {
        SoundSource::File(path) => files::file_stem(path),
        built_in @ SoundSource::BuiltIn(_) => built_in.name(),
    };
    let channels = match emitter.channels {
        ChannelMode::Mono => "",
        ChannelMode::First => " first",
        ChannelMode::Stereo => " stereo",
    };
    format!("{stem}{channels}{}", if emitter.looped { "" } else { " once" })
}

fn clip(
    sound: &Sound,
    sound_loop: Option<SoundLoop>,
    subject: &str,
    warnings: &mut Vec<String>,
) -> Option<Clip> {
    if sound_loop.map_or(sound.samples.len(), |played| played.end) > MAX_FRAMES {
        warnings.push(too_long(subject));
        return None;
    }
    let peak = sound.channels().flatten().fold(0.0, |peak, sample| sample.abs().max(peak));
    let excess = Decibels::from_amplitude(peak.into());
    // Less than this is not heard, and would be shown as 0 dB.
    if excess > Decibels(0.05) {
        warnings.push(format!("{subject} clips by {excess} in the game; lower its level"));
    }
    Some(Clip::new(sound, sound_loop))
}

fn too_long(subject: &str) -> String {
    format!("{subject} was not sent: it has over {} million samples", MAX_FRAMES / 1_000_000)
}

/// Bakes each shot that keeps settings for that.
fn bakes(
    inputs: &Inputs,
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Result<Vec<Asset<BakedPass>>, Error> {
    let shots = inputs.project.shots.iter();
    let baked: Vec<_> = shots.filter_map(|(id, shot)| Some((id, shot, shot.bake?))).collect();
    let mut taken = DistinctNames::default();
    let mut assets = Vec::new();
    for (index, &(id, shot, settings)) in baked.iter().enumerate() {
        // The game needs the time of the peak. The samples are rounded once, as they become a clip.
        let format = SampleFormat { bits: BitDepth::Float32, ..settings.format };
        let bake = ShotBake::new(id, Bake { cue: true, format, ..settings });
        let part = progress.part(index, baked.len());
        let content = baked_pass(&bake, shot, inputs, &part, warnings)?;
        assets.push(Asset {
            name: free_name(&shot.name, &mut taken),
            title: shot.name.clone(),
            key: id.bits(),
            content,
        });
    }
    Ok(assets)
}

/// It fails only if it is cancelled.
fn baked_pass(
    bake: &ShotBake,
    shot: &Shot,
    inputs: &Inputs,
    progress: &Progress,
    warnings: &mut Vec<String>,
) -> Result<Option<BakedPass>, Error> {
    let subject = format!("the bake \"{}\"", shot.name);
    let Bake { length, variations, format, .. } = bake.settings;
    let seconds = length.unwrap_or(shot.duration).0 * f64::from(variations.count);
    if seconds * f64::from(format.rate) > MAX_FRAMES as f64 {
        warnings.push(too_long(&subject));
        return Ok(None);
    }
    let count = variations.count as usize;
    let mut pass = BakedPass { variations: Vec::new(), is_dry: format.dry };
    for variation in 0..count {
        let excerpt = BakeExcerpt { bake: bake.clone(), variation, from: Seconds(0.0) };
        let part = progress.part(variation, count);
        let BakePreview { sound, review, .. } =
            match excerpt.preview_holding(MAX_FRAMES as u64, inputs, &part) {
                Ok(baked) => baked,
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => {
                    warnings.push(format!("{subject} was not sent: {error}"));
                    return Ok(None);
                }
            };
        let Some(peak) = review.marker else {
            warnings.push(format!("{subject} was not sent: its closest point is not in it"));
            return Ok(None);
        };
        warnings.extend(review.warnings.iter().map(|warning| format!("{subject}: {warning}")));
        pass.variations.push((Clip::new(&sound, None), peak));
    }
    warnings.dedup();
    Ok(Some(pass))
}
