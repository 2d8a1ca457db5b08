//! How a sheet is to be read, as it is guessed from its header and then corrected by the user.

use strum::EnumMessage;

use super::{CAST_COLUMNS, Field};
use crate::files::{FileError, Header, Table};

/// The kind of a sheet. Each variant's message is the name that the window shows for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage)]
pub enum Dialect {
    #[strum(message = "a script")]
    Plain,
    /// A script that Passby wrote. Its cells lose the apostrophe that keeps them from being formulas.
    #[strum(message = "a Passby script")]
    Passby,
    /// Its rows have no ids, and are known by the names of the files to be recorded.
    #[strum(message = "a Passby recording script")]
    RecordingScript,
    #[strum(message = "a Passby coverage report")]
    Coverage,
    #[strum(message = "Unreal's dialogue script")]
    Unreal,
    #[strum(message = "Yarn Spinner's strings")]
    Yarn,
    #[strum(message = "a cast")]
    Cast,
}

impl Dialect {
    /// Returns whether Passby writes sheets of lines in this dialect.
    pub(super) fn is_own(self) -> bool {
        matches!(self, Self::Passby | Self::RecordingScript | Self::Coverage)
    }
}

/// What each column of a sheet means, and the options for reading its rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub dialect: Dialect,
    /// The header's index among the table's possible headers.
    pub(super) header_index: usize,
    /// There is one for each column of the header, from left to right.
    pub columns: Vec<MappedColumn>,
    /// The language of every row, whatever its language cell says.
    pub language: Option<String>,
    /// If true, a blank scene, wave or speaker repeats the one above.
    pub fill_down: bool,
    /// The speaker of rows that name none.
    pub default_speaker: String,
    /// If true, a text such as "Ann: Hello" gives the speaker.
    pub split_names: bool,
    /// The extension that is added to recordings that are listed without one.
    pub audio_extension: String,
}

/// One column of a sheet, and what it is read as.
#[derive(Clone, Debug, PartialEq)]
pub struct MappedColumn {
    pub title: String,
    pub field: Field,
    /// The language of a column of text, if it has one of its own.
    pub language: Option<String>,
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
        let titles: Vec<String> = self
            .columns_of(Field::Ignore)
            .map(|index| &self.columns[index].title)
            .filter(|title| !title.is_empty())
            .map(|title| format!("\"{title}\""))
            .collect();
        let is_worth_noting = self.dialect == Dialect::Plain && !titles.is_empty();
        is_worth_noting.then(|| format!("Columns not read: {}", titles.join(", ")))
    }

    /// Returns the indices of the columns that hold `field`. Only text can have several.
    pub(super) fn columns_of(&self, field: Field) -> impl Iterator<Item = usize> {
        (0..self.columns.len()).filter(move |&index| self.field_of(index) == field)
    }

    pub(super) fn field_of(&self, column: usize) -> Field {
        self.columns[column].field
    }

    /// Returns the language of a column of text, if it has one of its own.
    pub(super) fn language_of(&self, column: usize) -> Option<&str> {
        self.columns[column].language.as_deref()
    }

    pub(super) fn header<'a>(&self, table: &'a Table) -> Result<Header<'a>, FileError> {
        let header = table.possible_headers().nth(self.header_index);
        header.ok_or_else(|| table.error("the sheet has no header"))
    }

    /// Returns whether the cells are as Passby writes CSV, behind apostrophes where need be.
    pub(super) fn is_escaped(&self, table: &Table, header: &Header) -> bool {
        !table.is_workbook() && (self.dialect.is_own() || header.starts_with(&CAST_COLUMNS))
    }
}
