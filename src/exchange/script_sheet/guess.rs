//! Guessing a sheet's mapping from its header.

use super::mapping::MappedColumn;
use super::titles::{self, Meaning};
use super::{
    CAST_COLUMNS, CLIPBOARD_COLUMNS, COVERAGE_COLUMNS, Dialect, Field, Mapping, RECORDING_COLUMNS,
    SCRIPT_COLUMNS,
};
use crate::files::{Column, FileError, Header, Table};

/// A row is taken for a script's header if it has this many known titles.
const MIN_KNOWN_TITLES: usize = 2;
/// The number of rows that are looked at where a title does not settle what its column holds.
const SAMPLE_ROWS: usize = 50;

impl Mapping {
    /// Finds the table's header, and guesses what its columns mean. `languages` are the project's.
    pub fn guess(table: &Table, languages: &[String]) -> Result<Self, FileError> {
        let headers: Vec<Header> = table.possible_headers().collect();
        let header_index =
            find_header(&headers, languages).ok_or_else(|| table.error("the sheet has no rows"))?;
        let header = &headers[header_index];
        let meanings = titles::meanings(header, languages);
        let dialect = dialect_of(header, &meanings);
        let has_source_text = meanings.iter().any(|meaning| is_source_text(meaning, languages));

        let mut columns = Vec::new();
        for (column, Meaning { field, language }) in header.columns.iter().zip(meanings) {
            let field = match (dialect, column.key.as_str()) {
                // Yarn's file is the script that the line came from, not a recording.
                (Dialect::Yarn, "file") => Field::Ignore,
                // The report names the file that is expected, or the one that another line shares.
                (Dialect::Coverage, "file") => Field::Ignore,
                (Dialect::Passby, "status") => Field::Status,
                (Dialect::Plain, "line") => meaning_of_line(header, column, field, has_source_text),
                _ => field,
            };
            columns.push(MappedColumn { title: column.title.clone(), field, language });
        }
        let is_yarn = dialect == Dialect::Yarn;
        Ok(Self {
            dialect,
            header_index,
            columns,
            language: None,
            fill_down: false,
            default_speaker: if is_yarn { "Narrator" } else { "" }.to_owned(),
            split_names: is_yarn,
            audio_extension: String::new(),
        })
    }
}

/// Returns the index of the first row with known titles, or else of the first of the widest rows.
fn find_header(headers: &[Header], languages: &[String]) -> Option<usize> {
    let is_recognised = |header: &Header| {
        let meanings = titles::meanings(header, languages);
        let known = meanings.iter().filter(|meaning| meaning.field != Field::Ignore);
        known.count() >= MIN_KNOWN_TITLES || is_cast(header, &meanings)
    };
    let max_width = headers.iter().map(|header| header.columns.len()).max()?;
    let first_widest = || headers.iter().position(|header| header.columns.len() == max_width);
    headers.iter().position(is_recognised).or_else(first_widest)
}

fn dialect_of(header: &Header, meanings: &[Meaning]) -> Dialect {
    let has_all = |keys: &[&str]| keys.iter().all(|key| header.has(&[key]));
    if has_all(&["spokendialogue", "speakingvoice"]) {
        Dialect::Unreal
    } else if has_all(&["node", "linenumber", "id"]) {
        Dialect::Yarn
    } else if header.starts_with(&SCRIPT_COLUMNS) || header.starts_with(&CLIPBOARD_COLUMNS) {
        Dialect::Passby
    } else if header.starts_with(&RECORDING_COLUMNS) {
        Dialect::RecordingScript
    } else if header.starts_with(&COVERAGE_COLUMNS) {
        Dialect::Coverage
    } else if is_cast(header, meanings) {
        Dialect::Cast
    } else {
        Dialect::Plain
    }
}

/// A cast sheet is Passby's own, or has voices, something about them, and no text.
fn is_cast(header: &Header, meanings: &[Meaning]) -> bool {
    let [voice, about_voice @ ..] = CAST_COLUMNS;
    header.starts_with(&CAST_COLUMNS)
        || (header.has(&[voice]) && header.has(&about_voice) && !titles::has_text(meanings))
}

/// The project's source language is the first of its `languages`.
fn is_source_text(meaning: &Meaning, languages: &[String]) -> bool {
    meaning.field == Field::Text
        && meaning.language.as_ref().is_none_or(|language| Some(language) == languages.first())
}

/// To a writer a "line" is what is said, and to a programmer it is an id. The cells tell which.
fn meaning_of_line(header: &Header, column: &Column, guess: Field, has_source_text: bool) -> Field {
    let mut cells = header.rows().take(SAMPLE_ROWS).flatten().map(|row| row.text(column.index));
    let is_id =
        |cell: &str| !cell.contains(' ') && cell.contains(|c: char| c == '_' || c.is_ascii_digit());
    match guess {
        Field::Line if !has_source_text && cells.any(|cell| cell.contains(' ')) => Field::Text,
        Field::Text if cells.all(is_id) => Field::Line,
        _ => guess,
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn guess(text: &str) -> Mapping {
        Mapping::guess(&Table::parse(Path::new("t"), text).unwrap(), &["en".to_owned()]).unwrap()
    }

    #[test]
    fn each_dialect_is_known_by_its_header() {
        for (header, dialect) in [
            ("SpeakingVoice,SpokenDialogue", Dialect::Unreal),
            ("id,text,node,lineNumber", Dialect::Yarn),
            ("line,language,speaker,text", Dialect::Passby),
            ("Gender,Voice", Dialect::Cast),
            ("Gender,Voice,Text", Dialect::Plain),
        ] {
            assert_eq!(guess(header).dialect, dialect, "{header}");
        }
    }

    #[test]
    fn the_header_is_the_first_row_with_known_titles_or_else_the_first_widest() {
        assert_eq!(guess("Script,of,act,one\nWho,Text\n").header_index, 1);
        assert_eq!(guess("Acte un,\nPerso,Réplique\nGarde,Halte\n").header_index, 1);
    }

    #[test]
    fn the_cells_settle_what_a_line_column_holds() {
        assert_eq!(guess("Who,Line\nAnn,gate_01\n").field_of(1), Field::Line);
        assert_eq!(guess("Who,Line\nAnn,Halt\n").field_of(1), Field::Text);
        assert_eq!(guess("Who,Line,fr\nAnn,Go away,Va\n").field_of(1), Field::Text);
    }

    #[test]
    fn a_field_that_is_assigned_leaves_its_old_column() {
        let mut mapping = guess("Who,Text,Perso,fr\n");
        mapping.assign(2, Field::Speaker, None);
        assert_eq!(mapping.unread_columns_note().unwrap(), "Columns not read: \"Who\"");
        mapping.assign(0, Field::Text, None);
        assert_eq!(mapping.columns_of(Field::Text).collect::<Vec<_>>(), [0, 3]);
    }
}
