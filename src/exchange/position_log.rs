//! A game's record of where things were: `t,x,y,z`, or `emitter_x`… and `listener_x`… together.

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;

use crate::files::{Column, FileError, Header, Row, Table};
use crate::motion::{COORDINATE, LogSample, LoggedPath};
use crate::units::{Seconds, Unit};

/// The extensions that a file dialog offers for position logs.
pub(crate) const EXTENSIONS: &[&str] = &["csv", "tsv", "txt", "log", "xlsx"];

const TIME_KEYS: [&str; 5] = ["t", "time", "seconds", "timestamp", "times"];
/// A column with one of these keys says whose position each row is.
const OBJECT_KEYS: [&str; 5] = ["object", "entity", "actor", "name", "id"];
/// A column with one of these keys is not read, though the user may have meant it as z.
const HEIGHT_KEYS: [&str; 5] = ["height", "altitude", "alt", "elevation", "up"];
/// The largest timestamp, in the unit of its column.
const MAX_TIMESTAMP: f64 = 1e15;

const NO_HEADER: &str = "a position log needs a header with the columns t, x and y, and may have z";

/// One of the two ends of a sound's way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Party {
    Emitter,
    Listener,
}

/// A row whose time does not come after that of the row above.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BadTimestamp {
    pub row: usize,
    /// The row's time, counted from the start of the log.
    pub time: Seconds,
    /// True if an earlier row has the same time, so that this one was dropped. Otherwise it was
    /// sorted into its place.
    pub repeated: bool,
}

/// The paths in a position log, and what was found wrong with it. There is at least one path.
#[derive(Debug)]
pub struct PositionLog {
    /// The path in the plain columns `x,y,z`, which serves either party.
    unnamed: Option<Arc<LoggedPath>>,
    emitter: Option<Arc<LoggedPath>>,
    listener: Option<Arc<LoggedPath>>,
    pub duration: Seconds,
    /// The scale of the positions, if the header names a unit of length.
    pub units_per_metre: Option<f64>,
    /// The rows that are out of order or repeat a time, from the top of the file down.
    pub bad_timestamps: Vec<BadTimestamp>,
    /// What had to be guessed in order to read the file, in words for the user.
    pub guesses: Vec<String>,
}

impl PositionLog {
    /// Reads a log from any kind of table. With `y_up`, the file's y is height and its z is ahead.
    pub fn read(path: &Path, y_up: bool) -> Result<Self, FileError> {
        Self::from_table(&Table::read(path)?, y_up)
    }

    fn from_table(table: &Table, y_up: bool) -> Result<Self, FileError> {
        let header = table.header(|header| header.has(&TIME_KEYS));
        let header = header.ok_or_else(|| table.error(NO_HEADER))?;
        let time_column = header.column(&TIME_KEYS)?.ok_or_else(|| table.error(NO_HEADER))?;
        let time_scale = seconds_per_unit(&header, time_column)?;
        let mut tracks = [
            Track::find(&header, "")?,
            Track::find(&header, "emitter")?,
            Track::find(&header, "listener")?,
        ];
        if tracks.iter().all(Option::is_none) {
            return Err(header.error(NO_HEADER));
        }

        let object_column = header.column(&OBJECT_KEYS)?;
        let mut first_row = None;
        let mut timestamps = Vec::new();
        for row in header.rows() {
            let row = row?;
            if let Some(column) = object_column {
                check_same_object(column, *first_row.get_or_insert(row), row)?;
            }
            let time = bounded_value(time_column, row, MAX_TIMESTAMP)? * time_scale;
            timestamps.push(Timestamp { row: row.number(), time });
            for track in tracks.iter_mut().flatten() {
                track.read_sample(row, time, y_up)?;
            }
        }

        let mut guesses = table.guesses.clone();
        if tracks.iter().flatten().any(|track| track.z.is_none()) && header.has(&HEIGHT_KEYS) {
            guesses.push("its height is not read; name that column z".to_owned());
        }
        let units_per_metre = tracks.iter().flatten().find_map(Track::units_per_metre);
        let [unnamed, emitter, listener] =
            tracks.map(|track| LoggedPath::new(track?.samples).map(Arc::new));
        let Some(any_path) = unnamed.as_ref().or(emitter.as_ref()).or(listener.as_ref()) else {
            return Err(table.error("there are no rows below the header"));
        };
        let duration = any_path.duration();
        let missteps = bad_timestamps(&timestamps);
        Ok(Self {
            unnamed,
            emitter,
            listener,
            duration,
            units_per_metre,
            bad_timestamps: missteps,
            guesses,
        })
    }

    /// Returns the path in `party`'s own columns, or else the one in the plain columns.
    pub(crate) fn path_of(&self, party: Party) -> Result<&Arc<LoggedPath>, MissingPartyError> {
        let own = match party {
            Party::Emitter => &self.emitter,
            Party::Listener => &self.listener,
        };
        own.as_ref().or(self.unnamed.as_ref()).ok_or(MissingPartyError(party))
    }

    /// Returns each path, after the words for whoever follows it, such as "the emitter".
    pub(crate) fn paths(&self) -> impl Iterator<Item = (&'static str, &LoggedPath)> {
        let paths = [
            ("the path", &self.unnamed),
            ("the emitter", &self.emitter),
            ("the listener", &self.listener),
        ];
        paths.into_iter().filter_map(|(subject, path)| Some((subject, path.as_deref()?)))
    }

    /// Returns whether the log has columns that are the listener's own.
    pub(crate) fn has_listener_columns(&self) -> bool {
        self.listener.is_some()
    }
}

/// A log has no columns that serve this party.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the log has no columns x,y or {}", match .0 {
    Party::Emitter => "emitter_x,emitter_y",
    Party::Listener => "listener_x,listener_y",
})]
/// A log has no columns for the party whose path is wanted.
pub(crate) struct MissingPartyError(Party);

/// The columns of one path, and the samples that have been read from them.
struct Track<'a> {
    x: &'a Column,
    y: &'a Column,
    z: Option<&'a Column>,
    samples: Vec<LogSample>,
}

impl<'a> Track<'a> {
    /// Finds the columns whose keys start with `prefix`. It is an error to have only some of them.
    fn find(header: &'a Header, prefix: &str) -> Result<Option<Self>, FileError> {
        let column = |axis: &str| {
            let keys =
                ["", "pos", "position", "location"].map(|word| format!("{prefix}{word}{axis}"));
            header.column(&keys)
        };
        match (column("x")?, column("y")?, column("z")?) {
            (None, None, None) => Ok(None),
            (Some(x), Some(y), z) => Ok(Some(Self { x, y, z, samples: Vec::new() })),
            _ => Err(header.error(NO_HEADER)),
        }
    }

    fn read_sample(&mut self, row: Row, time: f64, y_up: bool) -> Result<(), FileError> {
        let coordinate = |column| bounded_value(column, row, COORDINATE.max);
        let x = coordinate(self.x)?;
        let y = coordinate(self.y)?;
        let z = self.z.map_or(Ok(0.0), coordinate)?;
        let position = if y_up { DVec3::new(x, z, y) } else { DVec3::new(x, y, z) };
        self.samples.push(LogSample { time, position });
        Ok(())
    }

    fn units_per_metre(&self) -> Option<f64> {
        Unit::METRES.factor_of(self.x.unit.as_ref()?).map(f64::recip)
    }
}

fn seconds_per_unit(header: &Header, time_column: &Column) -> Result<f64, FileError> {
    let Some(unit) = &time_column.unit else { return Ok(1.0) };
    Unit::SECONDS
        .factor_of(unit)
        .ok_or_else(|| header.error(format!("times in \"{unit}\" cannot be read; use s or ms")))
}

/// Refuses a log that mixes the positions of several objects.
fn check_same_object(column: &Column, first_row: Row, row: Row) -> Result<(), FileError> {
    let first = first_row.text(column.index);
    let name = row.text(column.index);
    // A column of numbers counts the rows, and names no object.
    if name == first || name.parse::<f64>().is_ok() {
        return Ok(());
    }
    let cause =
        format!("the log follows both \"{first}\" and \"{name}\"; give each a file of its own");
    Err(column.error(row, cause))
}

fn bounded_value(column: &Column, row: Row, max_magnitude: f64) -> Result<f64, FileError> {
    let value = column.value(row)?;
    if value.abs() > max_magnitude {
        let cause = format!("{value:e} is beyond the limit of {max_magnitude:e}");
        return Err(column.error(row, cause));
    }
    Ok(value)
}

#[derive(Clone, Copy)]
struct Timestamp {
    row: usize,
    /// The time in seconds, on the log's own clock.
    time: f64,
}

/// Lists the bad ones among `timestamps`. One that is both repeated and out of order counts as
/// repeated.
fn bad_timestamps(timestamps: &[Timestamp]) -> Vec<BadTimestamp> {
    let mut sorted = timestamps.to_vec();
    sorted.sort_by(|a, b| a.time.total_cmp(&b.time));
    let start = sorted.first().map_or(0.0, |first| first.time);
    let report = |timestamp: Timestamp, repeated| BadTimestamp {
        row: timestamp.row,
        time: Seconds(timestamp.time - start),
        repeated,
    };
    let repeats = sorted.windows(2).filter(|pair| pair[1].time == pair[0].time);
    let steps_back = timestamps.windows(2).filter(|pair| pair[1].time < pair[0].time);
    let mut bad: Vec<_> = repeats.map(|pair| report(pair[1], true)).collect();
    bad.extend(steps_back.map(|pair| report(pair[1], false)));
    bad.sort_by_key(|timestamp| timestamp.row);
    bad.dedup_by_key(|timestamp| timestamp.row);
    bad
}

#[cfg(test)]
mod tests {
    use super::*;

    fn log(text: &str) -> PositionLog {
        PositionLog::from_table(&Table::parse(Path::new("log"), text).unwrap(), false).unwrap()
    }

    #[test]
    fn each_bad_timestamp_is_reported_once_at_its_time_from_the_start() {
        let log = log("t,x,y\n10,0,0\n13,0,0\n11,0,0\n14,0,0\n13,0,0\n");
        let out_of_order = BadTimestamp { row: 4, time: Seconds(1.0), repeated: false };
        let repeated = BadTimestamp { row: 6, time: Seconds(3.0), repeated: true };
        assert_eq!(log.bad_timestamps, [out_of_order, repeated]);
    }

    #[test]
    fn only_the_plain_columns_serve_both_parties() {
        assert!(log("t,x,y\n0,0,0\n").path_of(Party::Listener).is_ok());
        let log = log("t,emitter_x,emitter_y\n0,0,0\n");
        assert_eq!(
            log.path_of(Party::Listener).unwrap_err().to_string(),
            "the log has no columns x,y or listener_x,listener_y"
        );
    }

    #[test]
    fn the_header_gives_the_units_and_an_unread_height_is_mentioned() {
        let log = log("time (ms),id,pos x (cm),pos y,altitude\n0,1,0,0,9\n500,2,0,0,9\n");
        assert_eq!(log.duration, Seconds(0.5));
        assert_eq!(log.units_per_metre, Some(100.0));
        assert_eq!(log.guesses, ["its height is not read; name that column z"]);
    }
}
