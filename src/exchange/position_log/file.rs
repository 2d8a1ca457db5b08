//! A whole log that has been read: the paths of each object in it.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use glam::DVec3;

use super::clock::Clock;
use super::error::{LogError, Question, quoted_list};
use super::kept::KeptColumns;
use super::layout::Layout;
use super::log::PositionLog;
use super::objects::{ObjectColumn, Subject};
use super::positions::Position;
use super::rows::Rows;
use super::table::LogTable;
use super::timescale::Timescale;
use super::vector::VectorStyle;
use crate::files::FileError;
use crate::motion::UnroundedTimes;
use crate::project::{LogMapping, LogRole, TimeUnit};
use crate::units::{format_number, round_to};

const NO_POSITION: &str =
    "a position log needs a header with the columns t, x and y, and may have z";
const Y_MAY_BE_UP: &str = "took z for the height, though it changes far more than y; \
    if y is the height, as in Unity and Godot, switch on Y is up (render --y-up)";
/// Paths seem to stand on edge if they range this many times as far in z as in x and in y. A thrown
/// ball stays under the first, and a hilly race track is over the second.
const ON_EDGE_OVER_X: f64 = 0.5;
const ON_EDGE_OVER_Y: f64 = 4.0;
/// Seconds beyond this many are a date, whose digits past the microsecond are only rounding errors.
const MIN_CALENDAR_SECONDS: f64 = 1e8;

/// The objects of a position log. There is at least one, and all share one clock.
#[derive(Debug)]
pub struct LogFile {
    /// The objects are in the order in which they first appear.
    objects: Vec<PositionLog>,
    indices: HashMap<String, usize>,
    /// An error with the place at which a second object first appears, and no cause yet.
    second_object: FileError,
    /// What the mapping calls the column that names the objects.
    pub(crate) object_column: Option<String>,
    pub(crate) time_unit: Option<TimeUnit>,
    pub(crate) y_up: bool,
    /// Whether z is taken for the height unasked, though the paths suggest that y is.
    pub(crate) seems_y_up: bool,
    /// Whether the positions are printed as Unreal prints them, which hints at centimetres.
    pub(crate) is_from_unreal: bool,
    /// What had to be guessed in order to read the file, in words for the user.
    pub guesses: Vec<String>,
    /// The rows that were left out, in words for the user.
    pub omissions: Vec<String>,
}

impl LogFile {
    /// Reads a log from any kind of table.
    pub fn read(path: &Path, mapping: &LogMapping) -> Result<Self, FileError> {
        Ok(LogTable::open(path)?.read(mapping)?)
    }

    pub(crate) fn objects(&self) -> &[PositionLog] {
        &self.objects
    }

    /// Returns the object with this name, or without a name the only one.
    pub fn object(&self, name: Option<&str>) -> Result<&PositionLog, FileError> {
        let names = || quoted_list(self.objects.iter().map(|object| object.name.as_str()));
        let cause = match (name, &self.objects[..]) {
            (None, [only]) => return Ok(only),
            (None, [_, _]) => format!("the log follows both {}", names()),
            (None, objects) => format!("the log follows {} objects, {}", objects.len(), names()),
            (Some(name), objects) => {
                let loosely =
                    || objects.iter().find(|object| object.name.eq_ignore_ascii_case(name));
                let found = self.indices.get(name).map(|&index| &objects[index]).or_else(loosely);
                return found.ok_or_else(|| {
                    let others = match objects {
                        [only] if only.name.is_empty() => {
                            "no column is known to name one (--column object=HEADER)".to_owned()
                        }
                        _ => format!("the log follows {}", names()),
                    };
                    let cause = format!("there is no object \"{name}\"; {others}");
                    FileError::new(&self.second_object.path, cause)
                });
            }
        };
        let cause = format!("{cause}; choose one of the objects (--object NAME)");
        Err(FileError { cause, ..self.second_object.clone() })
    }
}

impl LogTable {
    /// Returns what the mapping calls the column in each role but the object's, guessed or not.
    pub fn roles(&self, mapping: &LogMapping) -> BTreeMap<LogRole, String> {
        let mut roles = mapping.columns.clone();
        if let Ok(layout) = Layout::find(self, mapping) {
            roles.extend(
                layout.roles().into_iter().map(|(role, column)| (role, self.name_of(column))),
            );
        }
        roles
    }

    /// Reads every row. Whatever `mapping` leaves open is guessed, or else asked.
    pub fn read(&self, mapping: &LogMapping) -> Result<LogFile, LogError> {
        let completed = KeptColumns::find(self).map(|_| KeptColumns::complete(mapping));
        let mapping = completed.as_ref().unwrap_or(mapping);
        let layout = Layout::find(self, mapping)?;
        let Some(first_position) = layout.positions().next() else {
            return Err(Question::Position.because(self.error_with_columns(NO_POSITION)));
        };
        let rows = Rows::read(self, &layout)?;
        let object_column = ObjectColumn::find(self, mapping, &layout, &rows)?;
        let mut subjects = object_column.subjects(&layout, &rows);
        if subjects.is_empty() {
            return Err(self.error("there are no rows with the emitter's position").into());
        }
        let timescale = Timescale::find(self, layout.clock, mapping, &subjects)?;
        convert_to_seconds(&mut subjects, timescale.per_second);
        let has_printed_times = matches!(layout.clock, Clock::Numbers(_) | Clock::Stamps(..));
        let may_be_rounded = has_printed_times && layout.kept.is_none();
        let rounding = if may_be_rounded { undo_rounding(&mut subjects) } else { None };

        let mut second_object = self.error("");
        if let (Some(column), Some(second)) = (object_column.column, subjects.get(1)) {
            let place = format!("row {}, column \"{}\"", second.row_numbers[0], column.title);
            second_object = second_object.at(place);
        }
        let mut guesses = [self.guesses(), &layout.guesses].concat();
        guesses.extend([timescale.guess, object_column.guess, rounding].into_iter().flatten());
        let seems_y_up = layout.assumes_z_up(mapping) && stand_on_edge(&subjects);
        guesses.extend(seems_y_up.then(|| Y_MAY_BE_UP.to_owned()));
        let objects: Vec<_> =
            subjects.into_iter().map(|subject| PositionLog::new(subject, &layout)).collect();
        Ok(LogFile {
            indices: objects.iter().map(|object| object.name.clone()).zip(0..).collect(),
            objects,
            second_object,
            object_column: object_column.column.map(|column| self.name_of(column)),
            time_unit: timescale.unit,
            y_up: layout.y_up,
            seems_y_up,
            is_from_unreal: matches!(first_position, Position::Vector(_, VectorStyle::Unreal)),
            guesses,
            omissions: rows.omissions,
        })
    }
}

fn stand_on_edge(subjects: &[Subject]) -> bool {
    let extent: DVec3 = subjects.iter().map(Subject::extent).sum();
    extent.z > ON_EDGE_OVER_X * extent.x && extent.z > ON_EDGE_OVER_Y * extent.y
}

/// Counts all times in seconds from the earliest.
fn convert_to_seconds(subjects: &mut [Subject], per_second: f64) {
    let start =
        subjects.iter().flat_map(|subject| &subject.times).copied().fold(f64::MAX, f64::min);
    let is_date = start / per_second > MIN_CALENDAR_SECONDS;
    for time in subjects.iter_mut().flat_map(|subject| &mut subject.times) {
        let seconds = (*time - start) / per_second;
        *time = if is_date { round_to(seconds, 6) } else { seconds };
    }
}

/// Replaces times that were rounded too coarsely for the motion, and says so if it did.
fn undo_rounding(subjects: &mut [Subject]) -> Option<String> {
    let mut guess = None;
    for subject in subjects {
        let paths = [&subject.positions[..], &subject.spare, &subject.listener];
        if let Some(UnroundedTimes { times, rate, resolution }) =
            UnroundedTimes::find(&subject.times, &paths)
        {
            subject.times = times;
            let resolution = format_number(resolution.0, 4);
            guess.get_or_insert_with(|| match rate {
                Some(rate) => format!(
                    "the motion is steady, and only the printed times are rounded to {resolution} s; \
                     read as {} frames a second",
                    format_number(rate.0, 2)
                ),
                None => format!(
                    "the printed times are rounded to {resolution} s, so finer ones were taken \
                     from the motion; log them with more decimals"
                ),
            });
        }
    }
    guess
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::exchange::position_log::log::Party;
    use crate::exchange::position_log::mend::Ending;
    use crate::files::Table;
    use crate::units::Seconds;

    fn read(text: &str) -> LogFile {
        let table = LogTable::new(Table::parse(Path::new("log"), text).unwrap(), Ending::Whole);
        table.read(&LogMapping::default()).unwrap()
    }

    #[test]
    fn each_bad_timestamp_is_reported_once_at_its_time_from_the_start() {
        let file = read("t,x,y\n10,0,0\n13,0,0\n11,0,0\n14,0,0\n13,0,0\n");
        let bad = file.objects[0].bad_timestamps.iter();
        let bad: Vec<_> = bad.map(|bad| (bad.row, bad.time, bad.repeated)).collect();
        assert_eq!(bad, [(4, Seconds(1.0), false), (6, Seconds(3.0), true)]);
    }

    #[test]
    fn only_the_plain_columns_serve_both_parties() {
        assert!(read("t,x,y\n0,0,0\n").objects[0].path_of(Party::Listener).is_ok());
        let file = read("t,emitter_x,emitter_y\n0,0,0\n");
        assert_eq!(
            file.objects[0].path_of(Party::Listener).unwrap_err().to_string(),
            "the log has no columns x,y or listener_x,listener_y"
        );
    }

    #[test]
    fn the_header_gives_the_units_and_an_unread_height_is_mentioned() {
        let file = read("time (ms),id,pos x (cm),pos y,altitude\n0,1,0,0,9\n500,2,0,0,9\n");
        assert_eq!(file.objects[0].duration, Seconds(0.5));
        assert_eq!(file.objects[0].units_per_metre, Some(100.0));
        assert_eq!(file.guesses, ["its height is not read; name that column z"]);
    }

    #[test]
    fn an_object_that_comes_late_keeps_its_place_on_the_clock() {
        let file = read("t,name,x,y\n5,car,0,0\n6,bike,0,0\n7,car,1,0\n8,bike,1,0\n");
        let bike = file.object(Some("Bike")).unwrap();
        assert_eq!((bike.start, bike.duration), (Seconds(1.0), Seconds(3.0)));
    }
}
