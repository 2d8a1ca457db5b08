//! One table of a script, and how much like a script it is.

use std::collections::HashSet;
use std::sync::Arc;

use strum::EnumMessage;

use super::memory::{self, Recollection};
use super::samples::sample;
use super::{Corrections, Dialect, Field, Mapping};
use crate::dialogue::{language_code, same_language};
use crate::files::{FileError, Table};
use crate::project::{Project, RowOptions, SheetMapping};

/// A workbook's tab, or the whole of any other file.
#[derive(Clone, Debug)]
pub struct Tab {
    pub table: Arc<Table>,
    pub mapping: Mapping,
    pub is_read: bool,
    pub(super) likeness: Likeness,
    /// The mapping as Passby guessed it, with no help from the user or the project.
    guessed: Mapping,
    /// The project's mapping for these titles.
    remembered: Option<SheetMapping>,
    /// The mapping that came of that, if it has been followed.
    recalled: Option<Mapping>,
}

/// How sure it is that a tab is meant to be imported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    Notes,
    /// It has texts that nobody is known to say, as a glossary has.
    Texts,
    /// It can be imported as it is, as a script or a cast.
    Script,
}

impl Tab {
    /// Maps each table of a file. None is chosen yet.
    pub(super) fn guess_all(
        tables: Vec<Arc<Table>>,
        project: &Project,
        corrections: &Corrections,
    ) -> Result<Vec<Self>, FileError> {
        let dialogue = &project.dialogue;
        let known_ids = dialogue.lines().map(|script_line| script_line.line.id.as_str()).collect();
        let has_several = tables.len() > 1;
        let mut tabs = Vec::new();
        for table in tables {
            let mut tab = Self::guess(table, project, corrections, &known_ids)?;
            if has_several {
                tab.mapping.language = tab.language_in_name(&dialogue.languages);
            }
            // What is said of a workbook's script is not meant for the cast beside it.
            if !has_several || tab.mapping.dialect != Dialect::Cast {
                corrections.apply(&mut tab.mapping);
            }
            tab.likeness = tab.judge(&known_ids);
            tabs.push(tab);
        }
        Ok(tabs)
    }

    /// Guesses a table's mapping, or follows the one that the project remembers.
    fn guess(
        table: Arc<Table>,
        project: &Project,
        corrections: &Corrections,
        known_ids: &HashSet<&str>,
    ) -> Result<Self, FileError> {
        let languages = &project.dialogue.languages;
        let mut guessed = Mapping::guess(&table, languages)?;
        take_known_ids_for_ids(&mut guessed, &table, known_ids)?;
        let guess_from_row = |index| {
            if index == guessed.header_index {
                Ok(guessed.clone())
            } else {
                Mapping::guess_from_row(&table, index, languages)
            }
        };

        let recollection = memory::recall(&table, &guessed, &project.sheet_mappings);
        let mut recalled = None;
        if let Some(Recollection { remembered, header_index }) = recollection
            && !corrections.forgets_mapping
        {
            let plain = guess_from_row(header_index)?;
            let mut mapping = plain.clone();
            mapping.follow(remembered);
            // The language that is given for this file comes before one that was given for the last.
            if let Some(only) = mapping.only_text_column()
                && corrections.language.is_some()
            {
                mapping.columns[only].language.clone_from(&plain.columns[only].language);
            }
            recalled = Some(mapping);
        }
        let mut mapping = recalled.clone().unwrap_or_else(|| guessed.clone());
        if let Some(index) = corrections.other_header(&table, &mapping) {
            mapping = guess_from_row(index)?;
        }
        let remembered = recollection.map(|recollection| recollection.remembered.clone());
        let likeness = Likeness::Notes;
        Ok(Self { table, mapping, is_read: false, likeness, guessed, remembered, recalled })
    }

    /// Returns whether the tab is read as the project remembers it.
    pub(crate) fn is_recalled(&self) -> bool {
        self.recalled.is_some()
    }

    /// Goes back to Passby's own guess, but for the language.
    pub(crate) fn forget_mapping(&mut self) {
        self.mapping = Mapping { language: self.mapping.language.take(), ..self.guessed.clone() };
        self.recalled = None;
    }

    /// Brings the project's mappings up to date with this tab's. One that Passby would guess is not kept.
    pub(super) fn remember(&self, mappings: &mut Vec<SheetMapping>) {
        // A translation is read with other columns than the next revision of its source will be.
        let is_passing = self.is_recalled() && self.mapping.language.is_some();
        if !self.mapping.can_be_remembered() || is_passing {
            return;
        }
        let new = self.mapping.to_remembered(self.recalled.as_ref().unwrap_or(&self.guessed));
        let is_guessed = new == self.guessed.to_remembered(&self.guessed);
        memory::replace(mappings, self.remembered.as_ref(), (!is_guessed).then_some(new));
    }

    /// Returns the tab's name, which is empty in a file that is no workbook.
    pub(crate) fn name(&self) -> &str {
        self.table.tab_name()
    }

    /// Returns remarks on how the tab is read.
    pub(super) fn notes(&self) -> Vec<String> {
        let mapping = &self.mapping;
        let mut notes = Vec::new();
        if mapping.dialect.is_engine_table() {
            notes.extend(mapping.dialect.get_message().map(|kind| format!("Read as {kind}")));
        }
        if let Some(language) = &mapping.language
            && same_language(language, self.name())
        {
            notes.push(format!("Read the tab \"{}\" as {language}", self.name()));
        }
        if let Some(column) = mapping.column_titled("line")
            && mapping.column_of(Field::Text) == Some(column)
            && self.sample(Field::Text).iter().all(|cell| cell.is_ascii() && !cell.contains(' '))
        {
            let title = &mapping.columns[column].title;
            notes.push(format!(
                "Read \"{title}\" as what is said; if it holds ids, give --column line={title}"
            ));
        }
        if self.is_recalled() {
            notes.push(format!("Mapped as last time: {}", self.differences().join(", ")));
        }
        notes.extend(mapping.unread_columns_note());
        notes
    }

    /// Says how the mapping differs from the one that Passby would guess.
    fn differences(&self) -> Vec<String> {
        let Mapping { columns, options, .. } = &self.mapping;
        let mut differences = Vec::new();
        for (index, column) in columns.iter().enumerate() {
            let is_new_header = self.mapping.header_index != self.guessed.header_index;
            let is_worth_saying = column.field != Field::Ignore || !is_new_header;
            if self.guessed.columns.get(index) != Some(column) && is_worth_saying {
                let language = column.language.as_ref().map(|language| format!(":{language}"));
                let title = memory::column_name(index, &column.title);
                differences.push(format!(
                    "{}{}={title}",
                    column.field,
                    language.unwrap_or_default()
                ));
            }
        }
        let RowOptions { fill_down, default_speaker, split_names, skip_empty, audio_extension } =
            options;
        differences.extend(fill_down.then(|| "fill down".to_owned()));
        differences.extend(split_names.then(|| "split names".to_owned()));
        differences.extend(skip_empty.then(|| "skip empty".to_owned()));
        for (name, value) in
            [("default speaker", default_speaker), ("audio extension", audio_extension)]
        {
            differences.extend((!value.is_empty()).then(|| format!("{name} {value}")));
        }
        differences
    }

    /// Returns the first cells of the first column that holds `field`.
    fn sample(&self, field: Field) -> Vec<&str> {
        match (self.mapping.header(&self.table), self.mapping.column_of(field)) {
            (Ok(header), Some(column)) => sample(&header, column),
            _ => Vec::new(),
        }
    }

    /// Returns the language that the tab is named for, unless its cells name their own, or the name
    /// is a speaker's.
    fn language_in_name(&self, languages: &[String]) -> Option<String> {
        let name = self.name().trim();
        let known = languages.iter().find(|known| same_language(known, name));
        let language = known.map(String::as_str).or(language_code(name))?;
        let mapping = &self.mapping;
        let names_languages = mapping.has(Field::Language)
            || mapping.columns.iter().any(|column| column.language.is_some());
        let is_speaker =
            self.sample(Field::Speaker).iter().any(|speaker| speaker.eq_ignore_ascii_case(name));
        let may_be_translation = !mapping.dialect.is_own() && mapping.dialect != Dialect::Cast;
        (may_be_translation && !names_languages && !is_speaker).then(|| language.to_owned())
    }

    fn judge(&self, known_ids: &HashSet<&str>) -> Likeness {
        let mapping = &self.mapping;
        let has_known_ids = self.sample(Field::Line).iter().any(|id| known_ids.contains(id));
        if mapping.dialect == Dialect::Cast || (has_known_ids && mapping.has(Field::Audio)) {
            return Likeness::Script;
        }
        // A tab of totals has columns such as "Character" and "Words" too.
        let texts = self.sample(Field::Text);
        let has_counts = !texts.is_empty() && texts.iter().all(|text| text.parse::<f64>().is_ok());
        if !mapping.has(Field::Text) || has_counts {
            return Likeness::Notes;
        }
        let is_given_speakers =
            mapping.options.split_names || !mapping.options.default_speaker.is_empty();
        let is_translation = mapping.has(Field::Line) && mapping.language.is_some();
        if mapping.has(Field::Speaker)
            || has_known_ids
            || is_translation
            || (is_given_speakers && mapping.columns.len() > 1)
        {
            Likeness::Script
        } else {
            Likeness::Texts
        }
    }
}

/// A column titled "line" holds ids if the project has them, however much they look like words.
fn take_known_ids_for_ids(
    mapping: &mut Mapping,
    table: &Table,
    known_ids: &HashSet<&str>,
) -> Result<(), FileError> {
    let Some(column) = mapping.column_titled("line") else { return Ok(()) };
    let cells = sample(&mapping.header(table)?, column);
    let known = cells.iter().filter(|cell| known_ids.contains(*cell)).count();
    if known > 0 && 2 * known >= cells.len() && !mapping.has(Field::Line) {
        mapping.assign(column, Field::Line, None);
    }
    Ok(())
}
