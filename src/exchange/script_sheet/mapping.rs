//! How a sheet is to be read, as it is guessed from its header and then corrected by the user.

use super::quoting::quoted_list;
use super::{CAST_COLUMNS, Dialect, Field, MappedColumn};
use crate::files::{FileError, Header, Table};
use crate::project::RowOptions;

/// What each column of a sheet means, and the options for reading its rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub dialect: Dialect,
    /// The header's index among the table's rows that are not blank.
    pub(crate) header_index: usize,
    /// There is one for each column of the header, from left to right.
    pub columns: Vec<MappedColumn>,
    /// In an engine's table, the column that Passby 0.1 took for the ids in place of the keys.
    pub(super) former_id_column: Option<usize>,
    /// The language of every row, whatever its language cell says.
    pub language: Option<String>,
    pub options: RowOptions,
}

/// Returns whether two titles differ at most in case and in the spaces around them.
pub(super) fn is_same_title(a: &str, b: &str) -> bool {
    a.trim().to_lowercase() == b.trim().to_lowercase()
}

impl Mapping {
    /// Gives the column at `index` a field, which no other column then has. There can be a column
    /// of text for each `language`. A cast sheet that is mapped by hand is read as a script.
    pub(crate) fn assign(&mut self, index: usize, field: Field, language: Option<String>) {
        for (column_index, column) in self.columns.iter_mut().enumerate() {
            if column_index == index {
                column.field = field;
                column.language.clone_from(&language);
            } else if column.field == field && column.language == language {
                column.field = Field::Ignore;
                column.language = None;
            }
        }
        if self.dialect == Dialect::Cast {
            self.dialect = Dialect::Plain;
        }
    }

    /// Returns a note that lists the columns of a writer's sheet that are not read, if there are any.
    pub(crate) fn unread_columns_note(&self) -> Option<String> {
        let unread = self.columns_of(Field::Ignore).map(|index| self.columns[index].title.as_str());
        let titles = quoted_list(unread);
        let has_own_titles = self.dialect == Dialect::Plain || self.dialect.is_engine_table();
        (has_own_titles && !titles.is_empty()).then(|| format!("Columns not read: {titles}"))
    }

    pub(super) fn titles(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().map(|column| column.title.as_str())
    }

    /// Returns the index of the first column with this title, in any case.
    pub(super) fn column_titled(&self, title: &str) -> Option<usize> {
        self.columns.iter().position(|column| is_same_title(&column.title, title))
    }

    /// Returns whether any column holds `field`.
    pub(crate) fn has(&self, field: Field) -> bool {
        self.column_of(field).is_some()
    }

    /// Returns the indices of the columns that hold `field`. Only text can have several.
    pub(super) fn columns_of(&self, field: Field) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&index| self.field_of(index) == field)
    }

    /// Returns the index of the first column that holds `field`.
    pub(super) fn column_of(&self, field: Field) -> Option<usize> {
        self.columns_of(field).next()
    }

    /// Returns the index of the column of text, unless there are several or none.
    pub(super) fn only_text_column(&self) -> Option<usize> {
        let mut columns = self.columns_of(Field::Text);
        columns.next().filter(|_| columns.next().is_none())
    }

    pub(super) fn field_of(&self, column: usize) -> Field {
        self.columns[column].field
    }

    /// Returns the language of a column of text, if it has one of its own.
    pub(super) fn language_of(&self, column: usize) -> Option<&str> {
        self.columns[column].language.as_deref()
    }

    pub(super) fn header<'a>(&self, table: &'a Table) -> Result<Header<'a>, FileError> {
        Self::header_at(table, self.header_index)
    }

    pub(super) fn header_at(table: &Table, index: usize) -> Result<Header<'_>, FileError> {
        table
            .rows()
            .nth(index)
            .map(Header::new)
            .ok_or_else(|| table.error("the sheet has no header"))
    }

    /// Returns whether the cells are as Passby writes CSV, behind apostrophes where need be.
    pub(super) fn is_escaped(&self, table: &Table, header: &Header) -> bool {
        !table.is_workbook() && (self.dialect.is_own() || header.starts_with(&CAST_COLUMNS))
    }
}
