//! A table's cells in memory.

use std::collections::HashMap;
use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::merges::MergedCell;
use crate::files::FileError;
use crate::files::detect::{DecimalMark, NumberError};
use crate::files::read::BYTES_PER_MEGABYTE;

pub(super) const MAX_MEGABYTES: u64 = 500;
pub(super) const MAX_BYTES: u64 = MAX_MEGABYTES * BYTES_PER_MEGABYTE;
pub(super) const MAX_ROWS: usize = 5_000_000;
pub(super) const MAX_COLUMNS: usize = 16_384;

/// The rows of a CSV, TSV or XLSX file that are not blank.
#[derive(Debug)]
pub struct Table {
    path: PathBuf,
    format: TableFormat,
    /// The text of every cell, end to end, so that millions of cells are one allocation.
    text: String,
    /// The offset in `text` at which each cell ends.
    cell_ends: Vec<u32>,
    rows: Vec<RowRecord>,
    /// The mark is inferred at the first number that can be read both ways. Most tables have none.
    decimal_mark: OnceLock<DecimalMark>,
    /// What had to be guessed in order to read the file, in words for the user.
    pub guesses: Vec<String>,
    /// The tab that the table is, if it was read with the others of its workbook.
    pub(super) tab: Option<TabPlace>,
    /// The merged cells of the rows that have any, by the rows' numbers.
    pub(super) merged_cells: HashMap<usize, Vec<MergedCell>>,
}

/// Where a table stands in its workbook.
#[derive(Debug)]
pub(super) struct TabPlace {
    pub name: String,
    pub is_hidden: bool,
    /// The tab's index among those that have anything in them.
    pub index: usize,
    /// True if there are no others, so that a message need not name it.
    pub is_alone: bool,
}

/// The kind of file that a table was read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TableFormat {
    Delimited {
        separator: u8,
    },
    Workbook,
    /// Each row is a record of a file that is no table, and has the number of its line there.
    Records,
}

#[derive(Debug)]
struct RowRecord {
    /// The row's number as the user sees it.
    number: u32,
    /// The index in [`Table::cell_ends`] that follows the row's last cell.
    end: u32,
}

/// One row of a [`Table`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) table: &'a Table,
    /// The row's index among those that are not blank.
    pub(super) index: usize,
}

impl Table {
    pub(super) fn new(path: &Path, format: TableFormat) -> Self {
        Self {
            path: path.to_owned(),
            format,
            text: String::new(),
            cell_ends: Vec::new(),
            rows: Vec::new(),
            decimal_mark: OnceLock::new(),
            guesses: Vec::new(),
            tab: None,
            merged_cells: HashMap::new(),
        }
    }

    /// Starts a table for the records of a file that is not one. Rows are numbered by their lines.
    pub(crate) fn of_records(path: &Path) -> Self {
        Self::new(path, TableFormat::Records)
    }

    /// Returns the name of the workbook's tab that this is, or nothing for a file without tabs.
    pub(crate) fn tab_name(&self) -> &str {
        self.tab.as_ref().map_or("", |tab| &tab.name)
    }

    pub(crate) fn is_hidden_tab(&self) -> bool {
        self.tab.as_ref().is_some_and(|tab| tab.is_hidden)
    }

    /// Returns the table's index among those that were read from its file.
    pub(crate) fn tab_index(&self) -> usize {
        self.tab.as_ref().map_or(0, |tab| tab.index)
    }

    /// Names the tab for a message, if the file has others.
    fn place(&self) -> Option<String> {
        let tab = self.tab.as_ref().filter(|tab| !tab.is_alone)?;
        Some(format!("tab \"{}\"", tab.name))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Returns whether the table is from a workbook, whose cells were never split at a separator
    /// or put behind an apostrophe.
    pub(crate) fn is_workbook(&self) -> bool {
        self.format == TableFormat::Workbook
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|index| Row { table: self, index })
    }

    /// Makes an error that names the table's file, and its tab.
    pub(crate) fn error(&self, cause: impl Display) -> FileError {
        FileError { place: self.place(), ..FileError::new(&self.path, cause) }
    }

    /// Appends a row without its trailing blank cells. A row of nothing else is dropped.
    pub(crate) fn push_row<'a>(
        &mut self,
        number: usize,
        cells: impl Iterator<Item = &'a str>,
    ) -> Result<(), FileError> {
        let first_cell = self.cell_ends.len();
        let mut kept_cells = first_cell;
        let mut kept_bytes = self.text.len();
        for cell in cells {
            if self.cell_ends.len() - first_cell == MAX_COLUMNS {
                let cause = format!("it is over the limit of {MAX_COLUMNS} columns");
                return Err(FileError::over_limit(&self.path, cause).at(format!("row {number}")));
            }
            self.text.push_str(cell);
            self.cell_ends.push(self.text.len() as u32);
            if !cell.trim().is_empty() {
                kept_cells = self.cell_ends.len();
                kept_bytes = self.text.len();
            }
        }
        self.cell_ends.truncate(kept_cells);
        self.text.truncate(kept_bytes);
        if kept_cells > first_cell {
            self.rows.push(RowRecord { number: number as u32, end: kept_cells as u32 });
        }
        if self.rows.len() > MAX_ROWS || self.text.len() as u64 > MAX_BYTES {
            let limits = format!("{MAX_ROWS} rows or {MAX_MEGABYTES} MB of text");
            let cause = format!("the table is over the limit of {limits}");
            return Err(FileError::over_limit(&self.path, cause));
        }
        Ok(())
    }

    fn cell(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |previous| self.cell_ends[previous]);
        &self.text[start as usize..self.cell_ends[index] as usize]
    }

    fn decimal_mark(&self) -> DecimalMark {
        *self.decimal_mark.get_or_init(|| {
            let cells = (0..self.cell_ends.len()).map(|index| self.cell(index).trim());
            DecimalMark::infer(cells, self.format == TableFormat::Delimited { separator: b';' })
        })
    }
}

impl<'a> Row<'a> {
    /// Returns the row's number as a spreadsheet shows it, counted from 1 and with blank rows.
    pub fn number(self) -> usize {
        self.table.rows[self.index].number as usize
    }

    /// Returns a number that sorts the rows of all of a file's tabs as they stand in it.
    pub(crate) fn order(self) -> u64 {
        (self.table.tab_index() as u64) << u32::BITS | self.number() as u64
    }

    /// Says where the row is, as in `row 3` or `tab "Storm", row 3`.
    pub(crate) fn place(self) -> String {
        let noun = if self.table.format == TableFormat::Records { "line" } else { "row" };
        let tab = self.table.place().map(|tab| tab + ", ").unwrap_or_default();
        format!("{tab}{noun} {}", self.number())
    }

    pub(crate) fn table(self) -> &'a Table {
        self.table
    }

    /// Returns the merged cell that covers a column of this row, if there is one.
    pub(crate) fn merged_cell(self, column: usize) -> Option<&'a MergedCell> {
        let cells = self.table.merged_cells.get(&self.number())?;
        cells.iter().find(|cell| cell.columns.contains(&column))
    }

    /// Returns the cells up to the last one that is not blank, without the white space around them.
    pub(crate) fn texts(self) -> impl Iterator<Item = &'a str> {
        self.cell_indices().map(|index| self.table.cell(index).trim())
    }

    /// Returns the number of cells up to the last one that is not blank.
    pub fn width(self) -> usize {
        self.cell_indices().len()
    }

    /// Returns a cell exactly as it is written. Beyond the row's end, cells are empty.
    pub fn raw(self, column: usize) -> &'a str {
        self.cell_indices().nth(column).map_or("", |index| self.table.cell(index))
    }

    /// Returns a cell without the white space around it.
    pub fn text(self, column: usize) -> &'a str {
        self.raw(column).trim()
    }

    /// Reads a cell as a finite number, with the table's decimal mark.
    pub fn value(self, column: usize) -> Result<f64, NumberError> {
        let cell = self.text(column);
        match DecimalMark::Unknown.parse(cell) {
            Err(NumberError::Ambiguous { .. }) => self.table.decimal_mark().parse(cell),
            settled => settled,
        }
    }

    /// Makes an error that names the file and this row.
    pub fn error(self, cause: impl Display) -> FileError {
        self.table.error(cause).at(self.place())
    }

    fn cell_indices(self) -> Range<usize> {
        let rows = &self.table.rows;
        let start = self.index.checked_sub(1).map_or(0, |previous| rows[previous].end);
        start as usize..rows[self.index].end as usize
    }
}
