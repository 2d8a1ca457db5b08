//! Makes a shot of position logs.

use crate::doppler::Profile;
use crate::entity::Id;
use crate::exchange::position_log::Party;
use crate::files;
use crate::ops::{Error, Library, Link};
use crate::project::{Emitter, LogLink, Motion, Shot, SoundSource};
use crate::units::Seconds;

/// Returns a shot that is named after a log in `library`, and has one emitter that plays `sound`.
pub fn shot_of_log(
    link: LogLink,
    sound: SoundSource,
    profile: Id<Profile>,
    library: &mut Library,
) -> Result<Shot, Error> {
    let mut shot = Shot::empty(files::file_stem(&link.file));
    let emitter = shot.emitters.add(Emitter::new("Emitter", sound, profile));
    // A log of the listener alone leaves the emitter standing still.
    let has_emitter = library.path_error(&link, Party::Emitter).is_none();
    shot.set_motion(has_emitter.then_some(emitter), Motion::Log(link));
    fit_shot_to_logs(&mut shot, None, library)?;
    Ok(shot)
}

/// Completes a shot whose parties follow logs, which it reads into `library`.
///
/// A listener that has no log of its own follows the first one that has a listener's columns.
/// Without a `duration`, the shot lasts as long as its longest log.
pub fn fit_shot_to_logs(
    shot: &mut Shot,
    duration: Option<Seconds>,
    library: &mut Library,
) -> Result<(), Error> {
    let links: Vec<_> = shot.logs().cloned().collect();
    library.read(links.iter().cloned().map(Link::Log));
    let logs = || links.iter().filter_map(|link| Some((link, library.log(link)?)));

    let longest = logs().map(|(_, log)| log.duration.0).fold(0.0, f64::max);
    if let Some(duration) = duration {
        shot.duration = duration;
    } else if longest > 0.0 {
        shot.duration = Shot::DURATION.check(longest).map_err(Error::LogLength)?;
    }
    if !matches!(shot.listener.motion, Motion::Log(_))
        && let Some((link, _)) = logs().find(|(_, log)| log.has_listener_columns())
    {
        shot.listener.motion = Motion::Log(link.clone());
    }
    Ok(())
}
