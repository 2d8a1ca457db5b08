//! Telling the rows that are lines from those that only give a sheet its shape.

use std::collections::HashSet;

use super::engines::{GODOT_PLURAL_RULE, is_dialogic_speech};
use super::{Dialect, Field, Mapping};
use crate::files::{FileError, Header, Row};

const TYPE_NAMES: [&str; 8] = ["int", "long", "float", "double", "bool", "string", "enum", "list"];

/// What a row under the header is.
#[derive(Debug, PartialEq)]
pub(super) enum RowKind<'a> {
    Line,
    /// A heading or a stage direction that is merged across the columns, or a row of their types.
    Banner,
    /// It starts a scene of this name.
    Section(&'a str),
    /// An engine's text that nobody says, such as a menu's.
    Unspoken,
    /// A header again, a description, or more of the row above.
    Layout,
}

/// Says what `row` is. `above` is the last row that was a line.
pub(super) fn classify<'a>(
    row: Row<'a>,
    above: Option<Row>,
    header: &Header,
    mapping: &Mapping,
) -> Result<RowKind<'a>, FileError> {
    if is_header_again(row, header)? || above.is_some_and(|above| continues(row, above, mapping)) {
        return Ok(RowKind::Layout);
    }
    if is_rule(row) && mapping.field_of(0) != Field::Text {
        return Ok(RowKind::Layout);
    }
    if is_banner(row, mapping) || (above.is_none() && declares_types(row)) {
        return Ok(RowKind::Banner);
    }
    let key = mapping.column_of(Field::Line).map(|column| row.text(column));
    Ok(match (mapping.dialect, key) {
        (Dialect::PixelCrushers, _) => pixel_crushers_row(row),
        (Dialect::Dialogic, Some(key)) if !is_dialogic_speech(key) => RowKind::Unspoken,
        // These are Ren'Py's menus and screens, and Godot's further plural forms.
        (Dialect::RenPy | Dialect::Godot, Some("")) if has_no_speaker(row, mapping) => {
            RowKind::Unspoken
        }
        (Dialect::Godot, Some(GODOT_PLURAL_RULE)) => RowKind::Layout,
        _ => RowKind::Line,
    })
}

/// Returns the conversation that the first header of a Pixel Crushers script stands under.
pub(super) fn first_section<'a>(
    header: &Header<'a>,
    mapping: &Mapping,
) -> Result<&'a str, FileError> {
    if mapping.dialect != Dialect::PixelCrushers {
        return Ok("");
    }
    if header.has(&["convid"]) {
        return Err(header.error(
            "this is a whole Pixel Crushers database, which gives its speakers by number; \
             export it as a Voiceover Script",
        ));
    }
    let rows_above = header.row().table().rows().take(mapping.header_index);
    let sections = rows_above.filter_map(|row| match pixel_crushers_row(row) {
        RowKind::Section(name) => Some(name),
        _ => None,
    });
    Ok(sections.last().unwrap_or_default())
}

/// Each conversation has a row such as "Conversation 2,Shed", a description and a header.
fn pixel_crushers_row(row: Row<'_>) -> RowKind<'_> {
    let label = row.text(0);
    let number = label.strip_prefix("Conversation ");
    if number.is_some_and(|number| number.parse::<u32>().is_ok()) {
        RowKind::Section(if row.width() > 1 { row.text(1) } else { label })
    } else if label == "Description" {
        RowKind::Layout
    } else {
        RowKind::Line
    }
}

/// Returns whether a row is only a line across the page, or the fence around a pasted table.
pub fn is_rule(row: Row) -> bool {
    let cell = row.text(0);
    row.width() == 1 && cell.len() >= 3 && cell.chars().all(|mark| "-=_*`".contains(mark))
}

/// The tools that turn workbooks into a game's data want each column's type under its title.
fn declares_types(row: Row) -> bool {
    let is_type = |cell: &str| {
        let name =
            cell.split(|character: char| !character.is_alphabetic()).next().unwrap_or_default();
        TYPE_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name)) && !cell.contains(' ')
    };
    let cells = || row.texts().filter(|cell| !cell.is_empty());
    cells().count() > 1 && cells().all(is_type)
}

fn has_no_speaker(row: Row, mapping: &Mapping) -> bool {
    mapping.columns_of(Field::Speaker).all(|column| row.text(column).is_empty())
}

/// A section may repeat the titles in any case. It is an error for it to put them in another order.
fn is_header_again(row: Row, header: &Header) -> Result<bool, FileError> {
    let is_title_of = |column: usize, text: &str| {
        header.columns.get(column).is_some_and(|column| column.title.eq_ignore_ascii_case(text))
    };
    let cells = || row.texts().enumerate().filter(|(_, text)| !text.is_empty());
    let is_lower_half = cells().any(|(column, text)| {
        is_title_of(column, text) && row.merged_cell(column).is_some_and(|cell| cell.is_continued)
    });
    if is_lower_half {
        return Ok(true);
    }
    let is_title = |text| (0..header.columns.len()).any(|column| is_title_of(column, text));
    if !cells().all(|(_, text)| is_title(text))
        || cells().map(|(_, text)| text).collect::<HashSet<_>>().len() < 2
    {
        return Ok(false);
    }
    if cells().all(|(column, text)| is_title_of(column, text)) {
        return Ok(true);
    }
    Err(row.error(format!(
        "this header has its columns in another order than the one in row {}; \
         give them one order, or give each section a tab of its own",
        header.row().number()
    )))
}

/// Returns whether the row's text is merged with the one above, and nothing makes it another line.
fn continues(row: Row, above: Row, mapping: &Mapping) -> bool {
    let is_continued = |column| row.merged_cell(column).is_some_and(|cell| cell.is_continued);
    let adds_nothing = |column: usize| {
        matches!(mapping.field_of(column), Field::Ignore | Field::Direction)
            || ["", above.text(column)].contains(&row.text(column))
    };
    mapping.columns_of(Field::Text).any(is_continued)
        && (0..mapping.columns.len()).all(adds_nothing)
}

fn is_banner(row: Row, mapping: &Mapping) -> bool {
    let text_column = mapping.column_of(Field::Text);
    let Some(merged) = text_column.and_then(|column| row.merged_cell(column)) else { return false };
    let columns = || 0..mapping.columns.len();
    let fields = || {
        columns()
            .filter(|column| merged.columns.contains(column))
            .map(|column| mapping.field_of(column))
    };
    let spans_the_sheet = fields().count() == mapping.columns.len();
    fields().any(|field| match field {
        Field::Speaker | Field::Line | Field::Scene => true,
        Field::Text => false,
        _ => spans_the_sheet,
    })
}
