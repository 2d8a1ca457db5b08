//! The log that the live link writes, which also has the game's velocities and its ratios.

use std::collections::HashMap;
use std::io::{self, Write};

use glam::DVec3;

use super::positions::Position;
use super::table::LogTable;
use crate::files::{Column, DistinctNames, FileError, Row, SheetWriter};
use crate::motion::MotionState;
use crate::project::{LogMapping, LogRole, TimeUnit};
use crate::units::{Cents, Ratio, Seconds, format_number};

const HEADER: [&str; 16] = [
    "t",
    "object",
    "emitter_x",
    "emitter_y",
    "emitter_z",
    "listener_x",
    "listener_y",
    "listener_z",
    "emitter_vx",
    "emitter_vy",
    "emitter_vz",
    "listener_vx",
    "listener_vy",
    "listener_vz",
    "ratio",
    "cents",
];
/// Rounding to this many decimals moves a ratio by far less than a thousandth of a cent.
const DECIMALS: usize = 7;

/// One update of one emitter in a running game, in Passby's axes and the game's units.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameUpdate {
    pub time: Seconds,
    pub emitter: MotionState,
    pub listener: MotionState,
    pub ratio: Ratio,
    pub cents: Cents,
}

/// Writes a log row by row, and gives each of the game's emitters a name of its own.
pub struct KeptLogWriter<W: Write> {
    sheet: SheetWriter<W>,
    /// The name in the log of each emitter, by its serial number.
    objects: HashMap<u64, String>,
    names: DistinctNames,
}

impl<W: Write> KeptLogWriter<W> {
    pub fn new(out: W) -> io::Result<Self> {
        let mut sheet = SheetWriter::new(out);
        sheet.row(HEADER)?;
        Ok(Self { sheet, objects: HashMap::new(), names: DistinctNames::default() })
    }

    /// Adds a row for the emitter that has this serial number and this name.
    pub fn add(&mut self, serial: u64, name: &str, update: &GameUpdate) -> io::Result<()> {
        let object = self.objects.entry(serial).or_insert_with(|| self.names.claim(name));
        let GameUpdate { time, emitter, listener, ratio, cents } = *update;
        self.sheet.number(&format_number(time.0, DECIMALS))?;
        self.sheet.text(object)?;
        let vectors = [emitter.position, listener.position, emitter.velocity, listener.velocity];
        for value in vectors.iter().flat_map(DVec3::to_array).chain([ratio.0, cents.0]) {
            self.sheet.number(&format_number(value, DECIMALS))?;
        }
        self.sheet.end_row()
    }

    /// Flushes the rows, and returns the name in the log of each emitter, by its serial number.
    pub fn finish(self) -> io::Result<HashMap<u64, String>> {
        self.sheet.finish()?;
        Ok(self.objects)
    }
}

/// The columns that only such a log has.
#[derive(Clone, Copy)]
pub(super) struct KeptColumns<'a> {
    emitter_velocity: Position<'a>,
    listener_velocity: Position<'a>,
    ratio: &'a Column,
}

/// What those columns hold in one row.
#[derive(Clone, Copy)]
pub(super) struct KeptRow {
    pub emitter_velocity: DVec3,
    pub listener_velocity: DVec3,
    pub ratio: Ratio,
}

impl<'a> KeptColumns<'a> {
    /// Finds them only under the link's own header, as other logs' velocities may be in any unit.
    pub fn find(table: &'a LogTable) -> Option<Self> {
        let column = |title: &str| table.columns.iter().find(|column| column.title == title);
        let axes = |prefix: &str| {
            Position::of_axes(["x", "y", "z"].map(|axis| column(&format!("{prefix}{axis}"))))
        };
        HEADER.iter().all(|title| column(title).is_some()).then_some(Self {
            emitter_velocity: axes("emitter_v")?,
            listener_velocity: axes("listener_v")?,
            ratio: column("ratio")?,
        })
    }

    /// Completes `mapping` with what is known of such a log, so that nothing is guessed.
    pub fn complete(mapping: &LogMapping) -> LogMapping {
        let mut mapping = mapping.clone();
        mapping.columns.entry(LogRole::Object).or_insert_with(|| "object".to_owned());
        mapping.time_unit.get_or_insert(TimeUnit::Seconds);
        mapping.y_up.get_or_insert(false);
        mapping
    }

    /// Reads the velocities and the ratio of one row. `read` turns a vector into Passby's axes.
    pub fn read(
        self,
        row: Row,
        read: impl Fn(Position) -> Result<DVec3, FileError>,
    ) -> Result<KeptRow, FileError> {
        Ok(KeptRow {
            emitter_velocity: read(self.emitter_velocity)?,
            listener_velocity: read(self.listener_velocity)?,
            ratio: Ratio(self.ratio.value(row)?),
        })
    }
}
