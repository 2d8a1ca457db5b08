//! Reads the numbers of every row, before it is known whose they are.

use glam::DVec3;

use super::cut_row::ends_in_cut_row;
use super::kept::KeptRow;
use super::layout::Layout;
use super::mend::Ending;
use super::positions::Position;
use super::table::LogTable;
use crate::files::{FileError, Row};
use crate::units::counted;

/// The rows of a log that hold a position. Each list has one entry for each of them.
pub struct Rows<'a> {
    pub cells: Vec<Row<'a>>,
    /// The times are in the clock's own unit.
    pub times: Vec<f64>,
    /// A list for each of the layout's movers, which has `None` where its cells are blank.
    pub movers: Vec<Vec<Option<DVec3>>>,
    /// This list and the next are empty if the layout has no such position.
    pub spare: Vec<DVec3>,
    pub listener: Vec<DVec3>,
    /// It is empty unless the live link wrote the log.
    pub(super) kept: Vec<KeptRow>,
    /// What was left out, in words for the user.
    pub omissions: Vec<String>,
}

impl<'a> Rows<'a> {
    /// Reads the positions into Passby's axes.
    pub fn read(table: &'a LogTable, layout: &Layout) -> Result<Self, FileError> {
        let mut omissions = Vec::new();
        let cells = whole_rows(table, layout, &mut omissions)?;
        let read = |position: Position, row| -> Result<DVec3, FileError> {
            let DVec3 { x, y, z } = position.read(row)?;
            let is_swapped = layout.y_up || position.lacks_y();
            Ok(if is_swapped { DVec3::new(x, z, y) } else { DVec3::new(x, y, z) })
        };
        let mut rows = Self {
            cells: Vec::new(),
            times: Vec::with_capacity(cells.len()),
            movers: vec![Vec::new(); layout.movers.len()],
            spare: Vec::new(),
            listener: Vec::new(),
            kept: Vec::new(),
            omissions,
        };
        for &row in &cells {
            rows.times.push(layout.clock.read(row, rows.times.last().copied())?);
            for (mover, positions) in layout.movers.iter().zip(&mut rows.movers) {
                let position = Some(mover.position).filter(|position| !position.is_blank(row));
                positions.push(position.map(|position| read(position, row)).transpose()?);
            }
            rows.spare.extend(layout.spare.map(|position| read(position, row)).transpose()?);
            rows.listener.extend(layout.listener.map(|position| read(position, row)).transpose()?);
            let kept = layout.kept.map(|columns| columns.read(row, |vector| read(vector, row)));
            rows.kept.extend(kept.transpose()?);
        }
        Ok(Self { cells, ..rows })
    }
}

/// Leaves out a half-written last row, and rows that note some event and have no position.
fn whole_rows<'a>(
    table: &'a LogTable,
    layout: &Layout,
    omissions: &mut Vec<String>,
) -> Result<Vec<Row<'a>>, FileError> {
    let mut rows: Vec<Row> = table.rows(usize::MAX).into_iter().collect::<Result<_, _>>()?;
    if table.ending == Ending::Torn {
        omissions.push("the last row is half written, and was dropped".to_owned());
    } else if ends_in_cut_row(&rows, layout, table.ending)
        && let Some(row) = rows.pop()
    {
        omissions.push(format!("the last row, {}, is half written, and was dropped", row.number()));
    }
    let is_blank = |row: &mut Row| layout.positions().all(|position| position.is_blank(*row));
    let blank: Vec<_> = rows.extract_if(.., is_blank).collect();
    if let Some(first) = blank.first() {
        let count = counted(blank.len(), "row");
        omissions.push(format!("{count} with no position dropped, first row {}", first.number()));
    }
    if rows.is_empty() {
        return Err(table.error("there are no rows with a position below the header"));
    }
    Ok(rows)
}
