//! Reading the rows of a sheet through its mapping.

use std::fmt::Display;
use std::path::PathBuf;

use super::entry::{Entry, Text};
use super::titles::TRANSLATION_KEYS;
use super::{Dialect, Field, Listeners, Mapping, unreal};
use crate::audio;
use crate::dialogue::Status;
use crate::files::{self, FileError, Header, Row, Table};
use crate::units::parse_variant;

/// A spreadsheet saves one of these in place of a formula that failed.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!"];
/// In "Name: text", anything longer before the colon is part of the text.
const MAX_NAME_WORDS: usize = 4;

/// Reads a table's cells as a [`Mapping`] says.
pub struct SheetReader<'a> {
    pub header: Header<'a>,
    mapping: &'a Mapping,
    /// True if cells stand behind an apostrophe where they would look like formulas.
    is_escaped: bool,
    /// The folder that the paths of recordings are relative to.
    folder: PathBuf,
}

/// What all of a row's columns of text hold.
struct RowTexts<'a> {
    texts: Vec<Text<'a>>,
    /// The first column as it is written.
    unsplit: &'a str,
    /// The first name that was split off a text.
    speaker: Option<&'a str>,
}

impl<'a> SheetReader<'a> {
    pub fn new(table: &'a Table, mapping: &'a Mapping) -> Result<Self, FileError> {
        let header = mapping.header(table)?;
        let is_escaped = mapping.is_escaped(table, &header);
        let folder = files::absolute(table.path()).parent().map(PathBuf::from).unwrap_or_default();
        Ok(Self { header, mapping, is_escaped, folder })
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
        self.mapping.default_speaker.trim() == speaker
    }

    /// Returns whether this is a sheet of lines that Passby wrote.
    pub fn is_own_sheet(&self) -> bool {
        self.mapping.dialect.is_own()
    }

    /// Returns the language that the user has chosen for every row, or for the column of text.
    pub fn chosen_language(&self) -> Option<&'a str> {
        let mapping = self.mapping;
        let of_column = self.column(Field::Text).and_then(|column| mapping.language_of(column));
        of_column.or(mapping.language.as_deref())
    }

    /// Reads one cell without the spaces around it. Prose in Passby's own script keeps them, so
    /// that it comes back as it left.
    pub fn cell(&self, row: Row<'a>, column: usize) -> Result<&'a str, FileError> {
        let is_own_prose = self.is_own_sheet()
            && matches!(
                self.mapping.field_of(column),
                Field::Text | Field::Subtitle | Field::Direction
            );
        let trimmed = row.text(column);
        let text = if is_own_prose && !trimmed.is_empty() { row.raw(column) } else { trimmed };
        if SPREADSHEET_ERRORS.contains(&text) {
            let cause = format!(
                "{text} is a spreadsheet's error, not text; type the cell again behind an apostrophe"
            );
            return Err(self.header.columns[column].error(row, cause));
        }
        Ok(if self.is_escaped { files::without_apostrophe(text) } else { text })
    }

    /// Reads every row of a script. Rows with no language of their own are in `source_language`.
    pub fn entries(&self, source_language: &'a str) -> Result<Vec<Entry<'a>>, FileError> {
        self.require_text_or_ids()?;
        let is_unreal = self.mapping.dialect == Dialect::Unreal;
        let mut entries = Vec::new();
        let mut above: Option<Entry> = None;
        for row in self.header.rows() {
            let mut entry = self.entry(row?, source_language)?;
            let is_heading = entry.is_heading();
            if self.mapping.fill_down {
                if let Some(above) = &above {
                    entry.fill_from(above);
                }
                above = Some(entry.clone());
            }
            if is_heading {
                continue;
            }
            if is_unreal {
                let targets = self.field(entry.row, Field::Listeners)?;
                entries.extend(unreal::split_contexts(entry, targets));
            } else {
                entries.push(entry);
            }
        }
        if is_unreal {
            unreal::shorten_wave_names(&mut entries);
        }
        Ok(entries)
    }

    fn require_text_or_ids(&self) -> Result<(), FileError> {
        if self.column(Field::Text).is_some() || self.column(Field::Line).is_some() {
            return Ok(());
        }
        let titles: Vec<String> =
            self.header.columns.iter().map(|column| format!("\"{}\"", column.title)).collect();
        Err(self.header.error(format!(
            "none of the columns {} is known to be the text; map one to it. \
             A cast needs a column for the actor, gender, plurality or performer",
            titles.join(", ")
        )))
    }

    fn column(&self, field: Field) -> Option<usize> {
        self.mapping.columns_of(field).next()
    }

    /// Reads the cell of `field`, which is empty if the sheet has no such column.
    pub fn field(&self, row: Row<'a>, field: Field) -> Result<&'a str, FileError> {
        self.column(field).map_or(Ok(""), |column| self.cell(row, column))
    }

    fn entry(&self, row: Row<'a>, source_language: &'a str) -> Result<Entry<'a>, FileError> {
        let field = |field| self.field(row, field);
        let row_language = self.mapping.language.as_deref().or(non_empty(field(Field::Language)?));
        let RowTexts { texts, unsplit, speaker } =
            self.texts(row, row_language, source_language)?;
        // These two write their listeners in ways of their own, which are read later.
        let defers_listeners =
            matches!(self.mapping.dialect, Dialect::Unreal | Dialect::RecordingScript);
        let status = field(Field::Status)?;
        let entry = Entry {
            row,
            scene: field(Field::Scene)?,
            wave: field(Field::Wave)?,
            id: field(Field::Line)?.to_owned(),
            speaker: field(Field::Speaker)?,
            fallback_speaker: speaker.unwrap_or(self.mapping.default_speaker.trim()),
            listeners: if defers_listeners { None } else { self.listeners(row)? },
            language: row_language.unwrap_or(texts[0].language),
            texts,
            unsplit_text: unsplit,
            subtitle: field(Field::Subtitle)?,
            direction: field(Field::Direction)?,
            audio: non_empty(field(Field::Audio)?).map(|link| self.recording_path(link)),
            file_name: None,
            status: self.parse_status(row, status)?,
            same_as: None,
        };
        for name_field in [Field::Scene, Field::Wave, Field::Speaker, Field::Line] {
            if field(name_field)?.contains('\n') {
                return Err(self.error(row, name_field, "a name cannot have a line break in it"));
            }
        }
        Ok(entry)
    }

    /// Reads a row's texts. Each is in its column's language, or else the row's, or else the source.
    fn texts(
        &self,
        row: Row<'a>,
        row_language: Option<&'a str>,
        source_language: &'a str,
    ) -> Result<RowTexts<'a>, FileError> {
        let mut found = RowTexts { texts: Vec::new(), unsplit: "", speaker: None };
        for index in self.mapping.columns_of(Field::Text) {
            let column = &self.header.columns[index];
            let mut words = self.cell(row, index)?;
            let language = self.mapping.language_of(index).or(row_language);
            if language.is_none() && TRANSLATION_KEYS.contains(&column.key.as_str()) {
                return Err(column.error(row, "choose the language of this translation"));
            }
            if found.texts.is_empty() {
                found.unsplit = words;
            }
            if self.mapping.split_names
                && let Some((name, rest)) = split_name(words)
            {
                found.speaker.get_or_insert(name);
                words = rest;
            }
            found.texts.push(Text { language: language.unwrap_or(source_language), words });
        }
        found.texts.sort_by_key(|text| text.language != source_language);
        if found.texts.is_empty() {
            found.texts.push(Text { language: row_language.unwrap_or(source_language), words: "" });
        }
        Ok(found)
    }

    /// Reads whom a row addresses, or `None` if it does not say.
    pub fn listeners(&self, row: Row<'a>) -> Result<Option<Listeners>, FileError> {
        let cell = self.field(row, Field::Listeners)?;
        if cell.is_empty() {
            return Ok(None);
        }
        Listeners::parse(cell).map(Some).map_err(|error| self.error(row, Field::Listeners, error))
    }

    fn parse_status(&self, row: Row, cell: &str) -> Result<Option<Status>, FileError> {
        if cell.is_empty() {
            return Ok(None);
        }
        parse_variant(cell).map(Some).map_err(|error| self.error(row, Field::Status, error))
    }

    fn recording_path(&self, link: &str) -> PathBuf {
        let path = files::resolve(&self.folder, link);
        let extension = self.mapping.audio_extension.trim().trim_start_matches('.');
        let is_whole = extension.is_empty() || files::has_extension(&path, audio::EXTENSIONS);
        files::as_on_disk(if is_whole { path } else { path.with_added_extension(extension) })
    }
}

fn non_empty(cell: &str) -> Option<&str> {
    (!cell.is_empty()).then_some(cell)
}

/// Splits "Ann: Hello" into the name and the rest, unless the colon is part of a sentence or a time.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once([':', '：'])?;
    let is_time = name.ends_with(|c: char| c.is_ascii_digit())
        && rest.starts_with(|c: char| c.is_ascii_digit());
    let is_name = (1..=MAX_NAME_WORDS).contains(&name.split_whitespace().count())
        && !name.contains(['\n', ',', '!', '?', '，', '。']);
    (is_name && !is_time && !rest.trim().is_empty()).then(|| (name.trim(), rest.trim()))
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn only_a_name_is_split_off_a_text() {
        assert_eq!(split_name("Guard 2: It is 10:30"), Some(("Guard 2", "It is 10:30")));
        assert_eq!(split_name("安：你好"), Some(("安", "你好")));
        for text in ["At 10:30", "Well, look: no", "I have told you once: no", "Ann: ", ": no"] {
            assert_eq!(split_name(text), None, "{text}");
        }
    }

    #[test]
    fn filling_down_skips_headings_and_ends_a_wave_with_its_scene() {
        let text = "scene,wave,speaker,text\nGate,hi,Ann,One\n,,,Two\nYard,,,\n,,Bob,Three\n";
        let table = Table::parse(Path::new("t"), text).unwrap();
        let mapping = Mapping { fill_down: true, ..Mapping::guess(&table, &[]).unwrap() };
        let entries = SheetReader::new(&table, &mapping).unwrap().entries("en").unwrap();
        let names: Vec<_> =
            entries.iter().map(|entry| [entry.scene, entry.wave, entry.speaker]).collect();
        assert_eq!(names, [["Gate", "hi", "Ann"], ["Gate", "hi", "Ann"], ["Yard", "", "Bob"]]);
    }
}
