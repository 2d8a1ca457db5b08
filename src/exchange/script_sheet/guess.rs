//! Finding a sheet's header, and guessing its mapping from that.

use std::collections::{HashMap, HashSet};

use super::cast::{is_cast, is_writers_cast};
use super::samples::{could_be_keys, is_like_id, sample};
use super::titles::{self, Meaning, RARER_ID_KEYS, has_all};
use super::{
    CLIPBOARD_COLUMNS, COVERAGE_COLUMNS, Dialect, Field, MappedColumn, Mapping, RECORDING_COLUMNS,
    SCRIPT_COLUMNS, engines, po,
};
use crate::files::{Column, FileError, Header, Row, Table};
use crate::project::RowOptions;

/// A script's header is looked for in this many rows from the top.
pub const MAX_BANNER_ROWS: usize = 200;
/// Failing a better one, a row among these first ones is taken if it has [`MIN_KNOWN_TITLES`].
const MAX_TITLE_ROWS: usize = 30;
const MIN_KNOWN_TITLES: usize = 2;
/// The speaker of an engine's rows that name none.
const NARRATOR: &str = "Narrator";

impl Mapping {
    /// Finds the table's header, and guesses what its columns mean. `languages` are the project's.
    pub fn guess(table: &Table, languages: &[String]) -> Result<Self, FileError> {
        let index =
            find_header(table, languages).ok_or_else(|| table.error("the sheet has no rows"))?;
        Self::guess_from_row(table, index, languages)
    }

    /// Guesses with the header at `header_index`, among the rows that are not blank.
    pub(crate) fn guess_from_row(
        table: &Table,
        header_index: usize,
        languages: &[String],
    ) -> Result<Self, FileError> {
        let header = &Self::header_at(table, header_index)?;
        let mut meanings = titles::meanings(header, languages);
        let dialect = dialect_by_own_titles(header, &meanings)
            .or_else(|| engines::by_cells(header, &meanings, engines::by_titles(header, &meanings)))
            .or_else(|| is_writers_cast(header, &meanings).then_some(Dialect::Cast))
            .unwrap_or(Dialect::Plain);
        let former_ids = dialect
            .is_engine_table()
            .then(|| engines::map_columns(dialect, header, &mut meanings, languages));
        if dialect == Dialect::Plain {
            take_rarer_ids(header, &mut meanings);
        }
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
        Ok(Self {
            dialect,
            header_index,
            columns,
            former_id_column: former_ids.flatten(),
            language: None,
            options: RowOptions {
                default_speaker: if dialect.has_narration() { NARRATOR } else { "" }.to_owned(),
                split_names: dialect == Dialect::Yarn,
                // An engine lists a key before it has a text, and nodes that say nothing.
                skip_empty: dialect.is_engine_table(),
                ..RowOptions::default()
            },
        })
    }
}

/// Returns the index of the header among the rows that are not blank.
///
/// A banner such as "Script, French" has known titles too, so a row that names both the text and
/// whose it is comes first.
fn find_header(table: &Table, languages: &[String]) -> Option<usize> {
    let headers = |count| table.rows().take(count).map(Header::new);
    let has_known_titles = |header: Header| {
        let meanings = titles::meanings(&header, languages);
        meanings.iter().filter(|meaning| meaning.field != Field::Ignore).count() >= MIN_KNOWN_TITLES
    };
    // Pixel Crushers lists all of its actors above the first header.
    let below_actors = || table.rows().position(|row| row.text(0) == "entrytag" && row.width() > 1);
    let index = headers(MAX_BANNER_ROWS)
        .position(|header| is_whole_header(&header, languages))
        .or_else(below_actors)
        .or_else(|| headers(MAX_TITLE_ROWS).position(has_known_titles))
        .or_else(|| first_full_row(table))?;

    // In a header of two rows, the titles that are merged down both are in the lower one too.
    let is_lower_half = |row: &Row| {
        let mut merged_cells = (0..row.width()).filter_map(|column| row.merged_cell(column));
        merged_cells.any(|cell| cell.is_continued)
            && titles::has_text(&titles::meanings(&Header::new(*row), languages))
    };
    Some(index + usize::from(table.rows().nth(index + 1).filter(is_lower_half).is_some()))
}

fn is_whole_header(header: &Header, languages: &[String]) -> bool {
    let meanings = titles::meanings(header, languages);
    let has_owner =
        meanings.iter().any(|meaning| matches!(meaning.field, Field::Speaker | Field::Line));
    // A banner's label, as in "Character:", has its value beside it. A header's are all labels.
    let titles =
        || header.columns.iter().map(|column| &column.title).filter(|title| !title.is_empty());
    let is_form =
        titles().any(|title| title.ends_with(':')) && !titles().all(|title| title.ends_with(':'));
    dialect_by_own_titles(header, &meanings).is_some()
        || engines::by_titles(header, &meanings).is_some()
        || (titles::has_text(&meanings) && has_owner && !is_form)
}

/// Finds the first row that is as wide as most are, and is not one title in all its cells.
fn first_full_row(table: &Table) -> Option<usize> {
    let rows = || table.rows().take(MAX_TITLE_ROWS);
    let mut counts = HashMap::<usize, usize>::new();
    for row in rows().filter(|row| row.width() > 1) {
        *counts.entry(row.width()).or_default() += 1;
    }
    let usual_width = counts.into_iter().max_by_key(|&(width, count)| (count, width));
    let usual_width = usual_width.map_or(1, |(width, _)| width);
    let is_full = |row: Row| {
        let titles: HashSet<&str> = row.texts().filter(|text| !text.is_empty()).collect();
        row.width() >= usual_width && 2 * titles.len() > usual_width
    };
    rows().position(is_full).or_else(|| rows().position(|row| row.width() >= usual_width))
}

/// Recognises the sheets whose every title is known.
fn dialect_by_own_titles(header: &Header, meanings: &[Meaning]) -> Option<Dialect> {
    Some(if has_all(header, &["spokendialogue", "speakingvoice"]) {
        Dialect::Unreal
    } else if has_all(header, &["node", "linenumber", "id"]) {
        Dialect::Yarn
    } else if header.starts_with(&SCRIPT_COLUMNS) || header.starts_with(&CLIPBOARD_COLUMNS) {
        Dialect::Passby
    } else if header.starts_with(&RECORDING_COLUMNS) {
        Dialect::RecordingScript
    } else if header.starts_with(&COVERAGE_COLUMNS) {
        Dialect::Coverage
    } else if header.starts_with(&po::COLUMNS) {
        Dialect::Po
    } else if is_cast(header, meanings) {
        Dialect::Cast
    } else {
        return None;
    })
}

/// Takes a column such as "Text ID" for the ids, if no other holds them and no two rows share one.
fn take_rarer_ids(header: &Header, meanings: &mut [Meaning]) {
    let holds_keys = |column: &&Column| {
        let cells = header.rows().flatten().map(|row| row.text(column.index));
        RARER_ID_KEYS.contains(&column.key.as_str())
            && could_be_keys(&Vec::from_iter(cells.filter(|cell| !cell.is_empty())))
    };
    if meanings.iter().all(|meaning| meaning.field != Field::Line)
        && let Some(column) = header.columns.iter().find(holds_keys)
    {
        meanings[column.index] = Field::Line.into();
    }
}

/// The project's source language is the first of its `languages`.
fn is_source_text(meaning: &Meaning, languages: &[String]) -> bool {
    meaning.field == Field::Text
        && meaning.language.as_ref().is_none_or(|language| Some(language) == languages.first())
}

/// To a writer a "line" is what is said, and to a programmer it is an id. The cells tell which.
fn meaning_of_line(header: &Header, column: &Column, guess: Field, has_source_text: bool) -> Field {
    let cells = sample(header, column.index);
    match guess {
        Field::Line if !has_source_text && cells.iter().any(|cell| cell.contains(' ')) => {
            Field::Text
        }
        Field::Text if cells.into_iter().all(is_like_id) => Field::Line,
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
