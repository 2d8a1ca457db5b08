//! Maps the ways in which things move.

use std::path::{Path, PathBuf};

use glam::DVec3;

use super::invalid::Invalid;
use super::schema;
use crate::files;
use crate::motion::{COORDINATE, HEADING, Knot, ParametricPath, RADIUS, SPEED, Spline, TIME};
use crate::project::emitter::{Following, Motion};
use crate::project::log_link::{FrameRate, LogLink, LogMapping};

pub fn store_motion(motion: &Motion, folder: &Path) -> schema::Motion {
    match motion {
        Motion::Path(path) => store_path(*path),
        Motion::Drawn(spline) => {
            let points = spline.knots().iter().map(|knot| knot.position.extend(knot.speed).into());
            schema::Motion::Drawn { start: spline.start.0, points: points.collect() }
        }
        Motion::Log(link) => store_log(link, folder),
        Motion::Follow(Following { leader, offset }) => {
            schema::Motion::Follow { leader: leader.to_string(), offset: offset.to_array() }
        }
    }
}

pub fn store_path(path: ParametricPath) -> schema::Motion {
    match path {
        ParametricPath::Still { position } => schema::Motion::Still { position: position.into() },
        ParametricPath::Line { through, time, heading, speed } => schema::Motion::Line {
            through: through.into(),
            time: time.0,
            heading: heading.0,
            speed,
        },
        ParametricPath::Orbit { centre, radius, speed } => {
            schema::Motion::Orbit { centre: centre.into(), radius, speed }
        }
        ParametricPath::Teleport { from, to, time } => {
            schema::Motion::Teleport { from: from.into(), to: to.into(), time: time.0 }
        }
    }
}

pub fn load_motion(stored: schema::Motion, folder: &Path) -> Result<Motion, Invalid> {
    Ok(match stored {
        schema::Motion::Still { position } => {
            Motion::Path(ParametricPath::Still { position: load_position(position)? })
        }
        schema::Motion::Line { through, time, heading, speed } => {
            Motion::Path(ParametricPath::Line {
                through: load_position(through)?,
                time: TIME.check(time)?,
                heading: HEADING.check(heading)?,
                speed: SPEED.check(speed)?,
            })
        }
        schema::Motion::Orbit { centre, radius, speed } => Motion::Path(ParametricPath::Orbit {
            centre: load_position(centre)?,
            radius: RADIUS.check(radius)?,
            speed: SPEED.check(speed)?,
        }),
        schema::Motion::Teleport { from, to, time } => Motion::Path(ParametricPath::Teleport {
            from: load_position(from)?,
            to: load_position(to)?,
            time: TIME.check(time)?,
        }),
        schema::Motion::Drawn { start, points } => {
            let knots = points.into_iter().map(load_knot).collect::<Result<_, _>>()?;
            Motion::Drawn(Spline::new(knots, TIME.check(start)?)?)
        }
        schema::Motion::Log { file, y_up, mapping } => {
            Motion::Log(load_log(files::resolve(folder, &file), y_up, mapping)?)
        }
        schema::Motion::Follow { leader, offset } => {
            Motion::Follow(Following { leader: leader.parse()?, offset: load_position(offset)? })
        }
    })
}

fn store_log(link: &LogLink, folder: &Path) -> schema::Motion {
    let LogLink { file, mapping, object, is_reviewed } = link;
    let LogMapping { columns, time_unit, frame_rate, y_up } = mapping;
    schema::Motion::Log {
        file: files::relative(folder, file),
        y_up: *y_up == Some(true),
        mapping: schema::LogMapping {
            columns: columns.iter().map(|(&role, name)| (role.into(), name.clone())).collect(),
            time_unit: time_unit.map(Into::into),
            frame_rate: frame_rate.map(|FrameRate(rate)| rate.0),
            z_up: *y_up == Some(false),
            object: object.clone(),
            reviewed: *is_reviewed,
        },
    }
}

fn load_log(file: PathBuf, y_up: bool, stored: schema::LogMapping) -> Result<LogLink, Invalid> {
    let frame_rate = FrameRate::SETTING.check_if_set(stored.frame_rate)?;
    let mapping = LogMapping {
        columns: stored.columns.into_iter().map(|(role, name)| (role.into(), name)).collect(),
        time_unit: stored.time_unit.map(Into::into),
        frame_rate: frame_rate.map(FrameRate),
        y_up: (y_up || stored.z_up).then_some(y_up),
    };
    Ok(LogLink { file, mapping, object: stored.object, is_reviewed: stored.reviewed })
}

fn load_knot([x, y, z, speed]: [f64; 4]) -> Result<Knot, Invalid> {
    Ok(Knot { position: load_position([x, y, z])?, speed: SPEED.check(speed)? })
}

fn load_position([x, y, z]: schema::Position) -> Result<DVec3, Invalid> {
    Ok(DVec3::new(COORDINATE.check(x)?, COORDINATE.check(y)?, COORDINATE.check(z)?))
}
