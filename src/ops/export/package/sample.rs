//! Chooses what a package's sample scene plays.

use crate::entity::Id;
use crate::exchange::game_assets::{Sample, SampleEmitter};
use crate::motion::{ParametricPath, direction};
use crate::project::{BuiltIn, Emitter, Motion, Project, Shot, SoundSource, Vehicle};

/// The speed and the distance, in metres, for a vehicle that does not pass in a straight line.
const DEFAULT_SPEED: f64 = 30.0;
const DEFAULT_DISTANCE: f64 = 8.0;
/// The sample's box would drive through the camera if it came nearer than this many metres.
const MIN_DISTANCE: f64 = 2.0;

/// Takes the first vehicle with a looping sound, or else the built-in engine. `assets_of` names an
/// emitter's assets, unless its sound could not be sent.
pub fn of(
    project: &Project,
    mut assets_of: impl FnMut(&Emitter) -> Option<SampleEmitter>,
) -> Sample {
    let metre = project.world.units_per_metre;
    let passing = |lead, layers| Sample {
        lead,
        layers,
        speed: DEFAULT_SPEED * metre,
        distance: DEFAULT_DISTANCE * metre,
    };
    for shot in project.shots.values() {
        for Vehicle { lead, layers } in shot.vehicles() {
            let emitters = [lead].into_iter().chain(layers).filter_map(|id| shot.emitters.get(id));
            let looping = emitters.filter(|emitter| emitter.looped && !emitter.muted);
            let mut sounds = looping.filter_map(|emitter| assets_of(emitter));
            if let Some(first) = sounds.next() {
                let mut sample = passing(first, sounds.collect());
                follow_straight_pass(&mut sample, shot, lead, metre);
                return sample;
            }
        }
    }
    let profile = project.profiles.first_id().unwrap_or_else(Id::random);
    let engine = Emitter::new("", SoundSource::BuiltIn(BuiltIn::Engine), profile);
    passing(assets_of(&engine).unwrap_or_default(), Vec::new())
}

/// Gives the sample the emitter's own speed and distance, if it passes a listener who stands still.
fn follow_straight_pass(sample: &mut Sample, shot: &Shot, emitter: Id<Emitter>, metre: f64) {
    if let Some(emitter) = shot.emitters.get(emitter)
        && let Motion::Path(ParametricPath::Line { through, heading, speed, .. }) = emitter.motion
        && let Motion::Path(ParametricPath::Still { position }) = shot.listener.motion
        && speed > 0.0
    {
        let miss = (through - position).reject_from_normalized(direction(heading));
        sample.speed = speed;
        sample.distance = miss.length().max(MIN_DISTANCE * metre);
    }
}
