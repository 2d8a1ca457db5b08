//! Reading the cells of a sheet through its mapping.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Display;
use std::path::PathBuf;

use super::titles::RARER_ID_KEYS;
use super::{Dialect, Field, Listeners, Mapping, escapes};
use crate::audio;
use crate::files::{self, FileError, Header, Row, Table};

/// A spreadsheet saves one of these in place of a formula that failed.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!"];

/// Reads a table's cells as a [`Mapping`] says.
pub struct SheetReader<'a> {
    pub header: Header<'a>,
    pub(super) mapping: &'a Mapping,
    /// True if cells stand behind an apostrophe where they would look like formulas.
    is_escaped: bool,
    /// The folder that the paths of recordings are relative to.
    folder: PathBuf,
    /// The texts that an engine has written with escapes or macros, by the row's number and the column.
    decoded: HashMap<(usize, usize), String>,
}

impl<'a> SheetReader<'a> {
    pub fn new(table: &'a Table, mapping: &'a Mapping) -> Result<Self, FileError> {
        let header = mapping.header(table)?;
        let is_escaped = mapping.is_escaped(table, &header);
        let folder = files::absolute(table.path()).parent().map(PathBuf::from).unwrap_or_default();
        let decoded = decode_cells(&header, mapping)?;
        Ok(Self { header, mapping, is_escaped, folder, decoded })
    }

    pub fn dialect(&self) -> Dialect {
        self.mapping.dialect
    }

    /// Makes an error that names `row` and the column of `field`, or says that there is none.
    pub fn error(&self, row: Row, field: Field, cause: impl Display) -> FileError {
        match self.column(field) {
            Some(index) => self.header.columns[index].error(row, cause),
            None => row.error(format!("{cause}, and the sheet has no {field} column")),
        }
    }

    /// Returns whether `speaker` is the one given to rows that name none.
    pub fn is_default_speaker(&self, speaker: &str) -> bool {
        self.mapping.options.default_speaker.trim() == speaker
    }

    /// Returns whether a new row with no text is skipped, where it would be an error.
    pub fn skips_empty_rows(&self) -> bool {
        self.mapping.options.skip_empty && self.mapping.has(Field::Text)
    }

    /// Returns whether this is a sheet of lines that Passby wrote.
    pub fn is_own_sheet(&self) -> bool {
        self.mapping.dialect.is_own()
    }

    /// Returns whether Passby 0.1 left this sheet's ids unread, and gave its lines others.
    pub fn has_formerly_unread_ids(&self) -> bool {
        let key = self.column(Field::Line).map(|index| self.header.columns[index].key.as_str());
        self.dialect().is_engine_table() || key.is_some_and(|key| RARER_ID_KEYS.contains(&key))
    }

    /// Returns the language that the user has chosen for every row, or for the column of text.
    pub fn chosen_language(&self) -> Option<&'a str> {
        let mapping = self.mapping;
        let of_column = self.column(Field::Text).and_then(|column| mapping.language_of(column));
        of_column.or(mapping.language.as_deref())
    }

    /// Returns the text that the sheet's engine means by `cell`.
    pub fn decode<'c>(&self, cell: &'c str) -> Cow<'c, str> {
        escapes::decode(self.dialect(), cell).unwrap_or(cell.into())
    }

    /// Reads one cell without the spaces around it. Prose in Passby's own script and in a PO file
    /// keeps them, so that it comes back as it left.
    pub fn cell(&'a self, row: Row<'a>, column: usize) -> Result<&'a str, FileError> {
        let column = self.merged_text_column(row, column).unwrap_or(column);
        if let Some(text) = self.decoded.get(&(row.number(), column)) {
            return Ok(text);
        }
        let is_po = self.dialect() == Dialect::Po;
        let keeps_spaces = (self.is_own_sheet() || is_po)
            && matches!(
                self.mapping.field_of(column),
                Field::Text | Field::Subtitle | Field::Direction
            );
        let trimmed = row.text(column);
        let text = if keeps_spaces && !trimmed.is_empty() { row.raw(column) } else { trimmed };
        if SPREADSHEET_ERRORS.contains(&text) && !is_po {
            let cause = format!(
                "{text} is a spreadsheet's error, not text; type the cell again behind an apostrophe"
            );
            return Err(self.header.columns[column].error(row, cause));
        }
        Ok(if self.is_escaped { files::without_apostrophe(text) } else { text })
    }

    /// A text that is merged across the columns of several languages is that of each. Merged into
    /// any other column, it only takes up the room.
    fn merged_text_column(&self, row: Row, column: usize) -> Option<usize> {
        let first = *row.merged_cell(column)?.columns.start();
        let is_text = |column| self.mapping.field_of(column) == Field::Text;
        (is_text(column) && is_text(first)).then_some(first)
    }

    pub(super) fn column(&self, field: Field) -> Option<usize> {
        self.mapping.column_of(field)
    }

    /// Reads the cell of `field`, which is empty if the sheet has no such column.
    pub fn field(&'a self, row: Row<'a>, field: Field) -> Result<&'a str, FileError> {
        self.column(field).map_or(Ok(""), |column| self.cell(row, column))
    }

    /// Reads whom a row addresses, or `None` if it does not say.
    pub fn listeners(&'a self, row: Row<'a>) -> Result<Option<Listeners>, FileError> {
        let cell = self.field(row, Field::Listeners)?;
        if cell.is_empty() {
            return Ok(None);
        }
        Listeners::parse(cell).map(Some).map_err(|error| self.error(row, Field::Listeners, error))
    }

    pub(super) fn recording_path(&self, link: &str) -> PathBuf {
        let path = files::resolve(&self.folder, link);
        let extension = self.mapping.options.audio_extension.trim().trim_start_matches('.');
        let is_whole = extension.is_empty() || files::has_extension(&path, audio::EXTENSIONS);
        files::as_on_disk(if is_whole { path } else { path.with_added_extension(extension) })
    }
}

/// Decodes the cells of an engine's table that differ from what they stand for.
fn decode_cells(
    header: &Header,
    mapping: &Mapping,
) -> Result<HashMap<(usize, usize), String>, FileError> {
    let mut decoded = HashMap::new();
    if !mapping.dialect.is_engine_table() {
        return Ok(decoded);
    }
    let holds_words =
        |index| !matches!(mapping.field_of(index), Field::Ignore | Field::Line | Field::Audio);
    let columns: Vec<_> =
        header.columns.iter().filter(|column| holds_words(column.index)).collect();
    for row in header.rows().flatten() {
        for column in &columns {
            let text = escapes::decode(mapping.dialect, row.text(column.index))
                .map_err(|error| column.error(row, error))?;
            if let Cow::Owned(text) = text {
                decoded.insert((row.number(), column.index), text.trim().to_owned());
            }
        }
    }
    Ok(decoded)
}
