//! Finding a table's header under any title rows, and its columns under any spelling.

use std::fmt::Display;

use super::{Row, Table};
use crate::files::FileError;

/// How far down a header is looked for.
const MAX_TITLE_ROWS: usize = 30;

#[derive(Clone, Debug)]
pub struct Column {
    pub index: usize,
    /// As written.
    pub title: String,
    /// Only its letters and digits, in lower case, without the unit: "Emitter X (m)" is "emitterx".
    pub key: String,
    /// What stands in brackets after the name.
    pub unit: Option<String>,
}

pub struct Header<'a> {
    row: Row<'a>,
    pub columns: Vec<Column>,
}

impl Table {
    /// The first row that `is_header` accepts.
    pub fn header(&self, is_header: impl Fn(&Header) -> bool) -> Option<Header<'_>> {
        self.possible_headers().find(is_header)
    }

    pub fn possible_headers(&self) -> impl Iterator<Item = Header<'_>> {
        self.rows().take(MAX_TITLE_ROWS).map(Header::new)
    }
}

impl<'a> Header<'a> {
    fn new(row: Row<'a>) -> Self {
        let columns = (0..row.width()).map(|index| Column::new(index, row.text(index))).collect();
        Self { row, columns }
    }

    pub fn has(&self, keys: &[&str]) -> bool {
        self.columns.iter().any(|column| keys.contains(&column.key.as_str()))
    }

    /// The column with the earliest of `keys` that is there. Two with that key are an error.
    pub fn column(&self, keys: &[impl AsRef<str>]) -> Result<Option<&Column>, FileError> {
        for key in keys {
            let mut found = self.columns.iter().filter(|column| column.key == key.as_ref());
            match (found.next(), found.next()) {
                (Some(first), Some(_)) => {
                    return Err(self.error(format!("two columns are named \"{}\"", first.title)));
                }
                (Some(only), None) => return Ok(Some(only)),
                _ => {}
            }
        }
        Ok(None)
    }

    /// The rows below, without repeats of the header. One that is wider than the header has been
    /// split in the wrong place, and is an error.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row<'a>, FileError>> {
        let width = self.columns.len();
        let below = self.row.table.rows().skip(self.row.index + 1);
        below
            .filter(|row| self.columns.iter().any(|column| row.text(column.index) != column.title))
            .map(move |row| match row.width() {
                cells if cells > width && !row.table.is_workbook => Err(row.error(format!(
                    "it has {cells} cells and the header has {width}; \
                     a cell with the separator in it needs quotation marks"
                ))),
                _ => Ok(row),
            })
    }

    pub fn error(&self, cause: impl Display) -> FileError {
        self.row.error(cause)
    }
}

impl Column {
    fn new(index: usize, title: &str) -> Self {
        let (name, unit) = match title.split_once(['(', '[']) {
            Some((name, unit)) => (name, Some(unit.trim_end_matches([')', ']']).trim().to_owned())),
            None => (title, None),
        };
        let key =
            name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
        Self { index, title: title.to_owned(), key, unit }
    }

    pub fn value(&self, row: Row) -> Result<f64, FileError> {
        row.value(self.index).map_err(|cause| self.error(row, cause))
    }

    pub fn error(&self, row: Row, cause: impl Display) -> FileError {
        row.error(cause).at(format!("row {}, column \"{}\"", row.number(), self.title))
    }
}
