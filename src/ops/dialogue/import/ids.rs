//! Refusing line ids that collide, or that a spreadsheet has turned into numbers.

use std::collections::HashMap;

use super::index::{LineIndex, folded_id};
use crate::entity::{normalised, same_name};
use crate::exchange::script_sheet::Entry;
use crate::files::Row;

const KEEP_AS_TEXT: &str = "format the column as text, or use XLSX";

/// The reason why a row's id is refused.
#[derive(Debug, thiserror::Error)]
pub(super) enum IdError {
    #[error("{other_row} has the id {id} too, in the same language; give each line its own")]
    Repeated { id: String, other_row: String },
    #[error("{other_row} has the id {id} too; choose one of the tabs, or give each its own ids")]
    RepeatedOnAnotherTab { id: String, other_row: String },
    #[error("{id} and {other} in {other_row} differ only by case, so their files would collide")]
    CaseClashInSheet { id: String, other: String, other_row: String },
    #[error("{id} differs only by case from the project's line {known}; spell it the same way")]
    CaseClashWithProject { id: String, known: String },
    #[error("two of the project's lines have the id {id}; rename one")]
    Ambiguous { id: String },
    #[error("a spreadsheet has turned this id into the number {id}; {KEEP_AS_TEXT}")]
    ScientificNotation { id: String },
    #[error("a spreadsheet has turned the id {original} into the number {id}; {KEEP_AS_TEXT}")]
    Reformatted { id: String, original: String },
}

/// An [`IdError`], and the row that has it.
pub(super) struct BadId<'a> {
    pub row: Row<'a>,
    pub error: IdError,
}

/// Gives each id the Unicode spelling that the project has for it, or else that of its first row.
pub(super) fn unify_spellings(entries: &mut [Entry], lines: &LineIndex) {
    let mut new_ids: HashMap<String, String> = HashMap::new();
    for Entry { id, .. } in entries.iter_mut().filter(|entry| !entry.id.is_ascii()) {
        let spelling = match lines.get(id).filter(|known| same_name(&known.id, id)) {
            Some(known) => &known.id,
            None => new_ids.entry(normalised(id).into_owned()).or_insert_with(|| id.clone()),
        };
        id.clone_from(spelling);
    }
}

/// Finds the first entry whose id cannot be imported beside the project's `lines`.
pub(super) fn check<'a>(entries: &[Entry<'a>], lines: &LineIndex) -> Result<(), BadId<'a>> {
    let numeric_ids: HashMap<u64, &str> =
        lines.ids().filter_map(|id| Some((number_bits(id)?, id))).collect();
    let mut entries_by_id: HashMap<_, Vec<&Entry>> = HashMap::with_capacity(entries.len());
    for entry in entries.iter().filter(|entry| !entry.id.is_empty()) {
        let earlier = entries_by_id.entry(folded_id(&entry.id)).or_default();
        check_against_sheet(entry, earlier)
            .and_then(|()| check_against_project(&entry.id, lines, &numeric_ids))
            .map_err(|error| BadId { row: entry.row, error })?;
        earlier.push(entry);
    }
    Ok(())
}

/// `earlier` are the entries above this one whose ids differ from its own at most by case.
fn check_against_sheet(entry: &Entry, earlier: &[&Entry]) -> Result<(), IdError> {
    let clashes = |other: &&&Entry| {
        other.id != entry.id || other.main_text().language == entry.main_text().language
    };
    let Some(other) = earlier.iter().find(clashes) else { return Ok(()) };
    let id = entry.id.clone();
    let other_row = other.row.place();
    Err(if other.id != id {
        IdError::CaseClashInSheet { id, other: other.id.clone(), other_row }
    } else if other.row.table().tab_index() != entry.row.table().tab_index() {
        IdError::RepeatedOnAnotherTab { id, other_row }
    } else {
        IdError::Repeated { id, other_row }
    })
}

/// `numeric_ids` are the project's ids that read as numbers, by their [`number_bits`].
fn check_against_project(
    id: &str,
    lines: &LineIndex,
    numeric_ids: &HashMap<u64, &str>,
) -> Result<(), IdError> {
    if let Some(known) = lines.get(id) {
        if known.has_twin {
            return Err(IdError::Ambiguous { id: id.to_owned() });
        }
        if known.id == id {
            return Ok(());
        }
        return Err(IdError::CaseClashWithProject { id: id.to_owned(), known: known.id.clone() });
    }
    if id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok() {
        return Err(IdError::ScientificNotation { id: id.to_owned() });
    }
    if let Some(&original) = number_bits(id).and_then(|bits| numeric_ids.get(&bits)) {
        return Err(IdError::Reformatted { id: id.to_owned(), original: original.to_owned() });
    }
    Ok(())
}

/// Returns the value of an id that reads as a number, in a form that can be a key.
fn number_bits(id: &str) -> Option<u64> {
    id.parse::<f64>().ok().filter(|value| value.is_finite()).map(f64::to_bits)
}
