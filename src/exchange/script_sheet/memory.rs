//! Reading the next revision of a script as the last one was read.

use std::collections::HashSet;

use super::guess::MAX_BANNER_ROWS;
use super::{Dialect, Field, MappedColumn, Mapping};
use crate::files::{Row, Table};
use crate::project::SheetMapping;

/// A project forgets its oldest mappings beyond this number.
const MAX_MAPPINGS: usize = 100;

/// A mapping of the project's that fits a table.
#[derive(Clone, Copy)]
pub(super) struct Recollection<'a> {
    pub remembered: &'a SheetMapping,
    /// The index of the row that has its titles.
    pub header_index: usize,
}

/// Finds the mapping that shares most titles with the guessed header, or else with any of the first
/// rows. Of equals, it is the latest.
pub(super) fn recall<'a>(
    table: &Table,
    guessed: &Mapping,
    mappings: &'a [SheetMapping],
) -> Option<Recollection<'a>> {
    if !guessed.can_be_remembered() || mappings.is_empty() {
        return None;
    }
    let recall_in = |(header_index, row): (usize, Row)| {
        let titles = row.texts().enumerate().map(|(index, title)| column_name(index, title));
        let titles: HashSet<String> = titles.map(|title| title.to_lowercase()).collect();
        let fitting = mappings.iter().filter_map(|mapping| Some((fit(mapping, &titles)?, mapping)));
        let (_, remembered) = fitting.max_by_key(|&(shared, _)| shared)?;
        Some(Recollection { remembered, header_index })
    };
    let rows = || table.rows().enumerate();
    rows()
        .nth(guessed.header_index)
        .into_iter()
        .chain(rows().take(MAX_BANNER_ROWS))
        .find_map(recall_in)
}

/// Counts the titles that a mapping shares with a header, if it fits. The header must have most of
/// them, and among those a text, the speaker and the id.
fn fit(mapping: &SheetMapping, titles: &HashSet<String>) -> Option<usize> {
    let is_shared = |column: &&MappedColumn| titles.contains(&column.title.to_lowercase());
    let keeps = |field| {
        let mut columns = mapping.columns.iter().filter(|column| column.field == field).peekable();
        columns.peek().is_none() || columns.any(|column| is_shared(&column))
    };
    let shared = mapping.columns.iter().filter(is_shared).count();
    let is_most = 2 * shared > mapping.columns.len() && 2 * shared >= titles.len();
    (is_most && [Field::Text, Field::Speaker, Field::Line].into_iter().all(keeps)).then_some(shared)
}

/// Returns a column's title, or for one without a title its number.
pub fn column_name(index: usize, title: &str) -> String {
    if title.is_empty() { format!("Column {}", index + 1) } else { title.to_owned() }
}

/// Puts `new` in the place of `old` among the project's mappings. Either may be missing.
pub(super) fn replace(
    mappings: &mut Vec<SheetMapping>,
    old: Option<&SheetMapping>,
    new: Option<SheetMapping>,
) {
    let keys: Vec<_> = old.into_iter().chain(&new).map(SheetMapping::key).collect();
    let is_replaced = |mapping: &SheetMapping| keys.contains(&mapping.key());
    let place = mappings.iter().position(is_replaced);
    mappings.retain(|mapping| !is_replaced(mapping));
    if let Some(new) = new {
        mappings.insert(place.unwrap_or(mappings.len()), new);
    }
    mappings.drain(..mappings.len().saturating_sub(MAX_MAPPINGS));
}

impl Mapping {
    /// Passby's own sheets, casts and PO files need no mapping, so what is said of one holds once.
    pub(super) fn can_be_remembered(&self) -> bool {
        !self.dialect.is_own() && !matches!(self.dialect, Dialect::Cast | Dialect::Po)
    }

    /// Takes the options, and the field of each column that has a remembered title.
    pub(super) fn follow(&mut self, remembered: &SheetMapping) {
        let mut unassigned: Vec<usize> = (0..self.columns.len()).collect();
        for MappedColumn { title, field, language } in &remembered.columns {
            let has_title = |&index: &usize| {
                column_name(index, &self.columns[index].title).to_lowercase()
                    == title.to_lowercase()
            };
            if let Some(position) = unassigned.iter().position(has_title) {
                self.assign(unassigned.remove(position), *field, language.clone());
            }
        }
        self.options = remembered.options.clone();
    }

    /// Returns what a project keeps of this mapping. `before` is how the sheet would have been read.
    ///
    /// A translation often comes back under the titles of its source, so a language that is given to
    /// the only column of text is not kept, if that column was known for the text already.
    pub(super) fn to_remembered(&self, before: &Self) -> SheetMapping {
        let mut columns = self.columns.clone();
        for (index, column) in columns.iter_mut().enumerate() {
            column.title = column_name(index, &column.title);
        }
        if let Some(only) = self.only_text_column()
            && before.header_index == self.header_index
            && before.field_of(only) == Field::Text
            && before.language_of(only).is_none()
        {
            columns[only].language = None;
        }
        SheetMapping { columns, options: self.options.clone() }
    }
}
