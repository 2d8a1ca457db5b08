//! Maps shots.

use std::path::Path;

use super::bake::{load_bake, store_bake};
use super::entities::{Shared, link, load_all};
use super::invalid::Invalid;
use super::medium::{load_medium, store_medium};
use super::motion::{load_motion, store_motion};
use super::schema;
use crate::entity::Id;
use crate::files;
use crate::motion::HEADING;
use crate::project::emitter::Emitter;
use crate::project::shot::{Camera, Listener, Reference, Shot};
use crate::project::sound_settings::LoopPoints;
use crate::project::sound_source::SoundSource;

pub fn store_shot(id: Id<Shot>, shot: &Shot, folder: &Path) -> schema::Shot {
    schema::Shot {
        id: id.to_string(),
        name: shot.name.clone(),
        duration: shot.duration.0,
        scale: shot.scale,
        physics_rate: shot.physics_rate.map(|rate| rate.0),
        raw: shot.raw,
        medium: shot.medium.map(store_medium),
        bake: shot.bake.map(store_bake),
        reference: shot.reference.as_ref().map(|reference| store_reference(reference, folder)),
        listener: store_listener(&shot.listener, folder),
        emitters: shot
            .emitters
            .iter()
            .map(|(id, emitter)| store_emitter(id, emitter, folder))
            .collect(),
    }
}

pub fn load_shot(stored: schema::Shot, shared: Shared, folder: &Path) -> Result<Shot, Invalid> {
    Shot::check_emitter_count(stored.emitters.len())?;
    let shot = Shot {
        name: stored.name,
        duration: Shot::DURATION.check(stored.duration)?,
        scale: Shot::SCALE.check(stored.scale)?,
        physics_rate: Shot::PHYSICS_RATE.check_if_set(stored.physics_rate)?,
        raw: stored.raw,
        medium: stored.medium.map(load_medium).transpose()?,
        bake: stored.bake.map(load_bake).transpose()?,
        reference: stored.reference.map(|stored| load_reference(stored, folder)).transpose()?,
        listener: load_listener(stored.listener, folder)
            .map_err(|invalid| invalid.within("listener"))?,
        emitters: load_all(stored.emitters, |emitter| load_emitter(emitter, shared, folder))?,
    };
    shot.check_layers()?;
    Ok(shot)
}

fn store_reference(Reference { file, time }: &Reference, folder: &Path) -> schema::Reference {
    schema::Reference { file: files::relative(folder, file), time: time.0 }
}

fn load_reference(stored: schema::Reference, folder: &Path) -> Result<Reference, Invalid> {
    let time = Reference::TIME.check(stored.time)?;
    Ok(Reference { file: files::resolve(folder, &stored.file), time })
}

fn store_listener(listener: &Listener, folder: &Path) -> schema::Listener {
    let store_camera =
        |Camera { length, swing, hears_doppler }| schema::Camera { length, swing, hears_doppler };
    schema::Listener {
        facing: listener.facing.0,
        path: store_motion(&listener.motion, folder),
        camera: listener.camera.map(store_camera),
    }
}

fn load_listener(stored: schema::Listener, folder: &Path) -> Result<Listener, Invalid> {
    Ok(Listener {
        facing: HEADING.check(stored.facing)?,
        motion: load_motion(stored.path, folder)?,
        camera: stored.camera.map(load_camera).transpose()?,
    })
}

fn load_camera(stored: schema::Camera) -> Result<Camera, Invalid> {
    Ok(Camera {
        length: Camera::LENGTH.check(stored.length)?,
        swing: Camera::SWING.check(stored.swing)?,
        hears_doppler: stored.hears_doppler,
    })
}

fn store_emitter(id: Id<Emitter>, emitter: &Emitter, folder: &Path) -> schema::Emitter {
    schema::Emitter {
        id: id.to_string(),
        name: emitter.name.clone(),
        sound: match &emitter.sound {
            SoundSource::BuiltIn(sound) => schema::Sound::BuiltIn((*sound).into()),
            SoundSource::File(path) => schema::Sound::File(files::relative(folder, path)),
        },
        profile: emitter.profile.to_string(),
        attenuation: emitter.attenuation.to_string(),
        gain: emitter.gain.0,
        base_pitch: emitter.base_pitch.0,
        start: emitter.start.0,
        looped: emitter.looped,
        loop_points: store_loop_points(emitter.loop_points),
        channels: emitter.channels.into(),
        muted: emitter.muted,
        solo: emitter.solo,
        path: store_motion(&emitter.motion, folder),
    }
}

fn load_emitter(
    stored: schema::Emitter,
    shared: Shared,
    folder: &Path,
) -> Result<Emitter, Invalid> {
    Ok(Emitter {
        name: stored.name,
        motion: load_motion(stored.path, folder)?,
        sound: match stored.sound {
            schema::Sound::BuiltIn(sound) => SoundSource::BuiltIn(sound.into()),
            schema::Sound::File(link) => SoundSource::File(files::resolve(folder, &link)),
        },
        profile: link(&stored.profile, shared.profiles)?,
        attenuation: link(&stored.attenuation, shared.attenuations)?,
        gain: Emitter::GAIN.check(stored.gain)?,
        base_pitch: Emitter::BASE_PITCH.check(stored.base_pitch)?,
        start: Emitter::START.check(stored.start)?,
        looped: stored.looped,
        loop_points: load_loop_points(stored.loop_points)?,
        channels: stored.channels.into(),
        muted: stored.muted,
        solo: stored.solo,
    })
}

fn store_loop_points(points: LoopPoints) -> schema::LoopPoints {
    match points {
        LoopPoints::FromFile => schema::LoopPoints::FromFile,
        LoopPoints::Ignored => schema::LoopPoints::Ignored,
        LoopPoints::Own { start, end } => {
            schema::LoopPoints::Own { start: start.0, end: end.map(|end| end.0) }
        }
    }
}

fn load_loop_points(stored: schema::LoopPoints) -> Result<LoopPoints, Invalid> {
    Ok(match stored {
        schema::LoopPoints::FromFile => LoopPoints::FromFile,
        schema::LoopPoints::Ignored => LoopPoints::Ignored,
        schema::LoopPoints::Own { start, end } => LoopPoints::Own {
            start: LoopPoints::START.check(start)?,
            end: LoopPoints::END.check_if_set(end)?,
        },
    })
}
