//! The rows of a form that say which column of a log is what.

use super::reading::Reading;
use crate::exchange::position_log::LogTable;
use crate::files::Column;
use crate::project::{FrameRate, LogMapping, LogRole, TimeUnit};
use crate::ui::widgets::{Choice, DropDownItem, Form, NumberField, variant_items};
use crate::units::Hertz;

const DEFAULT_FRAME_RATE: Hertz = Hertz(60.0);
/// An example of a column's cells is cut to this many characters.
const MAX_EXAMPLE_LENGTH: usize = 28;
const NONE: &str = "None";

/// Shows what `reading` found in each role, and puts the user's changes in `mapping`.
pub fn rows(form: &mut Form, table: &LogTable, reading: &Reading, mapping: &mut LogMapping) {
    let rows = ColumnRows { table, reading };
    rows.clock(form, mapping);
    rows.position(form, mapping);
    let help = "If the log has several objects, this column names the one that each row is about.";
    if let Some(name) = rows.pick(form, "Object names", LogRole::Object, help) {
        mapping.columns.insert(LogRole::Object, name);
    }
}

struct ColumnRows<'a> {
    table: &'a LogTable,
    reading: &'a Reading,
}

impl ColumnRows<'_> {
    fn clock(&self, form: &mut Form, mapping: &mut LogMapping) {
        let counts_frames = self.column(LogRole::Frame).is_some();
        let role = if counts_frames { LogRole::Frame } else { LogRole::Time };
        let help =
            "This column says when each row was written. Without one, each row is one frame.";
        if let Some(name) = self.pick(form, "Time", role, help) {
            mapping.time_unit = None;
            mapping.frame_rate = None;
            set_clock(mapping, LogRole::Time, name);
        }
        if let Some(column) = self.column(role) {
            self.time_unit(form, mapping, column, counts_frames);
        }
        if counts_frames || self.column(role).is_none() {
            let mut rate = mapping.frame_rate.map(|rate| rate.0);
            let field = NumberField::new(FrameRate::SETTING, 0.25).decimals(3);
            let help = "The game ran at this many frames or ticks a second.";
            form.optional(field, &mut rate, DEFAULT_FRAME_RATE, "Not known", help);
            mapping.frame_rate = rate.map(FrameRate);
        }
    }

    fn time_unit(
        &self,
        form: &mut Form,
        mapping: &mut LogMapping,
        column: &Column,
        counts_frames: bool,
    ) {
        const FRAMES: &str = "Frames or ticks";
        let read_as = self.reading.file.as_ref().ok().map(|file| file.time_unit);
        let current = match mapping.time_unit.or(read_as.flatten()) {
            _ if counts_frames => FRAMES,
            Some(unit) => unit.label(),
            // A clock time has no unit to choose.
            None if read_as.is_some() => return,
            None => "As the log says",
        };
        let units = variant_items::<TimeUnit>().map(|item| item.map(Some));
        let items = units.chain([DropDownItem::new(None, FRAMES)]);
        let help = "The numbers in the time column are in this unit.";
        if let Some(unit) = form.pick("Counted in", current, items, help) {
            let role = if unit.is_some() { LogRole::Time } else { LogRole::Frame };
            set_clock(mapping, role, self.table.name_of(column));
            mapping.time_unit = unit;
            mapping.frame_rate = mapping.frame_rate.filter(|_| unit.is_none());
        }
    }

    fn position(&self, form: &mut Form, mapping: &mut LogMapping) {
        let is_vector = self.column(LogRole::Position).is_some();
        let help = "This column holds one coordinate, or a whole position \
            such as (1, 2, 3) or X=1 Y=2 Z=3.";
        let axes = [("X", LogRole::X), ("Y", LogRole::Y), ("Z", LogRole::Z)];
        let shown = if is_vector { &[("Position", LogRole::Position)][..] } else { &axes };
        for &(label, role) in shown {
            let Some(name) = self.pick(form, label, role, help) else { continue };
            let is_whole =
                self.table.column_named(&name).is_ok_and(|column| self.table.holds_vectors(column));
            let role = match role {
                _ if is_whole => LogRole::Position,
                LogRole::Position => LogRole::X,
                axis => axis,
            };
            let is_replaced = |old: &LogRole| {
                *old == LogRole::Position || (is_whole && axes.iter().any(|(_, axis)| axis == old))
            };
            mapping.columns.retain(|old, _| !is_replaced(old));
            mapping.columns.insert(role, name);
        }
        let Ok(file) = &self.reading.file else { return };
        if is_vector || [LogRole::Y, LogRole::Z].iter().all(|&role| self.column(role).is_some()) {
            let mut y_up = mapping.y_up.unwrap_or(file.y_up);
            let help = "Reads y as the height and z as ahead, as in Unity and Godot.";
            if form.switch("Y is up", &mut y_up, help) {
                mapping.y_up = Some(y_up);
            }
        }
    }

    fn column(&self, role: LogRole) -> Option<&Column> {
        let name = self.reading.roles.get(&role).filter(|name| !name.is_empty())?;
        self.table.column_named(name).ok()
    }

    /// Returns what the mapping calls the column that was picked, which is empty for none.
    fn pick(&self, form: &mut Form, label: &str, role: LogRole, help: &str) -> Option<String> {
        let current = self.column(role).map_or(NONE.to_owned(), |column| self.describe(column));
        let columns = self.table.columns.iter();
        let items = columns.map(|column| DropDownItem::new(Some(column), self.describe(column)));
        let items = [DropDownItem::new(None, NONE)].into_iter().chain(items);
        let picked = form.pick(label, &current, items, help)?;
        Some(picked.map(|column| self.table.name_of(column)).unwrap_or_default())
    }

    fn describe(&self, column: &Column) -> String {
        let example: String =
            self.table.first_cell(column).chars().take(MAX_EXAMPLE_LENGTH).collect();
        let number = (column.index + 1).to_string();
        if column.title.is_empty() || column.title == number {
            format!("Column {number} · {example}")
        } else {
            format!("{} · {example}", column.title)
        }
    }
}

/// Gives a column the role of time or frame, in place of whichever the log had.
fn set_clock(mapping: &mut LogMapping, role: LogRole, name: String) {
    mapping.columns.retain(|old, _| ![LogRole::Time, LogRole::Frame].contains(old));
    mapping.columns.insert(role, name);
}
