//! The one table reader, for position logs, curve tables and script sheets.

mod delimited;
mod header;
mod workbook;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

pub use header::{Column, Header};

use super::FileError;
use super::numbers::DecimalMark;

const MAX_MEGABYTES: u64 = 500;
const MAX_ROWS: usize = 5_000_000;
const MAX_COLUMNS: usize = 16_384;

/// The rows of a file that are not blank. All cells share one string.
#[derive(Debug, Default)]
pub struct Table {
    path: PathBuf,
    text: String,
    /// Where each cell ends in `text`.
    cell_ends: Vec<u32>,
    /// Each row's number as the user sees it, and where its cells end in `cell_ends`.
    rows: Vec<(u32, u32)>,
    semicolons: bool,
    /// Its cells were never split at a separator, or put behind an apostrophe.
    pub is_workbook: bool,
    decimal_mark: OnceLock<DecimalMark>,
    /// What had to be guessed, to be shown to the user.
    pub guesses: Vec<String>,
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table,
    index: usize,
}

impl Table {
    /// Reads CSV, TSV or XLSX, whatever the file is named.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        if has_too_many_lines(path).unwrap_or(false) {
            return Err(FileError::new(
                path,
                format!("the table is over the limit of {MAX_ROWS} rows"),
            ));
        }
        Self::from_bytes(path, super::read(path, MAX_MEGABYTES)?)
    }

    pub fn from_bytes(path: &Path, bytes: Vec<u8>) -> Result<Self, FileError> {
        if bytes.starts_with(b"PK\x03\x04") {
            return super::contained(path, || workbook::read(path, &bytes));
        }
        let decoded = super::text::decode(&bytes).map_err(|cause| FileError::new(path, cause))?;
        let mut table = Self::parse(path, &decoded.text)?;
        table.guesses.extend(decoded.guess.map(|name| format!("read as {name} text")));
        Ok(table)
    }

    /// Reads delimited text. `origin` names it in errors.
    pub fn parse(origin: &Path, text: &str) -> Result<Self, FileError> {
        delimited::parse(origin, text)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        (0..self.rows.len()).map(|index| Row { table: self, index })
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        FileError::new(&self.path, cause)
    }

    /// Trailing empty cells are dropped, and so is a row of nothing else.
    fn push_row<'a>(
        &mut self,
        number: usize,
        cells: impl Iterator<Item = &'a str>,
    ) -> Result<(), FileError> {
        let mut kept = (self.cell_ends.len(), self.text.len());
        let first = kept.0;
        for cell in cells {
            if self.cell_ends.len() - first == MAX_COLUMNS {
                return Err(self
                    .error(format!("it is over the limit of {MAX_COLUMNS} columns"))
                    .at(format!("row {number}")));
            }
            self.text.push_str(cell);
            self.cell_ends.push(self.text.len() as u32);
            if !cell.trim().is_empty() {
                kept = (self.cell_ends.len(), self.text.len());
            }
        }
        self.cell_ends.truncate(kept.0);
        self.text.truncate(kept.1);
        if kept.0 > first {
            self.rows.push((number as u32, kept.0 as u32));
        }
        if self.rows.len() > MAX_ROWS || self.text.len() as u64 > MAX_MEGABYTES * 1_000_000 {
            let limits = format!("{MAX_ROWS} rows or {MAX_MEGABYTES} MB of text");
            return Err(self.error(format!("the table is over the limit of {limits}")));
        }
        Ok(())
    }

    fn cell(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.cell_ends[before]);
        &self.text[start as usize..self.cell_ends[index] as usize]
    }

    fn decimal_mark(&self) -> DecimalMark {
        *self.decimal_mark.get_or_init(|| {
            let cells = (0..self.cell_ends.len()).map(|index| self.cell(index).trim());
            DecimalMark::infer(cells, self.semicolons)
        })
    }
}

/// Counted as the file streams by, so that a table past the limit is refused in little memory.
fn has_too_many_lines(path: &Path) -> io::Result<bool> {
    let metadata = path.metadata()?;
    if !metadata.is_file()
        || !(MAX_ROWS as u64..=MAX_MEGABYTES * 1_000_000).contains(&metadata.len())
    {
        return Ok(false);
    }
    let (mut file, mut block, mut counts) = (File::open(path)?, vec![0; 1 << 16], [0, 0]);
    while let length @ 1.. = file.read(&mut block)? {
        for (count, end) in counts.iter_mut().zip(*b"\n\r") {
            *count += memchr::memchr_iter(end, &block[..length]).count();
        }
        if counts.iter().any(|&count| count > MAX_ROWS) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl<'a> Row<'a> {
    /// As a text editor or a spreadsheet numbers it.
    pub fn number(self) -> usize {
        self.table.rows[self.index].0 as usize
    }

    /// Up to its last cell that is not empty.
    pub fn width(self) -> usize {
        self.span().len()
    }

    /// Exactly as written. Empty beyond the row's end.
    pub fn raw(self, column: usize) -> &'a str {
        self.span().nth(column).map_or("", |index| self.table.cell(index))
    }

    pub fn text(self, column: usize) -> &'a str {
        self.raw(column).trim()
    }

    pub fn value(self, column: usize) -> Result<f64, String> {
        self.table.decimal_mark().parse(self.text(column))
    }

    pub fn error(self, cause: impl Display) -> FileError {
        self.table.error(cause).at(format!("row {}", self.number()))
    }

    fn span(self) -> std::ops::Range<usize> {
        let start = self.index.checked_sub(1).map_or(0, |before| self.table.rows[before].1);
        start as usize..self.table.rows[self.index].1 as usize
    }
}
