//! Makes a shot of position logs.

use crate::ops::{Error, Library, Link};
use crate::project::{Motion, Shot};
use crate::units::Seconds;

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
        && let Some((link, _)) = logs().find(|(_, log)| log.names_listener())
    {
        shot.listener.motion = Motion::Log(link.clone());
    }
    Ok(())
}
