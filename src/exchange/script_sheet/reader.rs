//! Reading the rows of a script as entries.

use super::entry::{Entry, RowAbove, Text};
use super::quoting::quoted_list;
use super::rows::{self, RowKind};
use super::samples::{count_spaces, sample};
use super::titles::TRANSLATION_KEYS;
use super::{Dialect, Field, SheetReader, po, unreal};
use crate::dialogue::{Dialogue, Status};
use crate::files::{Column, FileError, Row};
use crate::units::parse_variant;

/// In "Name: text", anything longer before the colon is part of the text.
const MAX_NAME_WORDS: usize = 4;

/// The rows of a script, in its order.
#[derive(Default)]
pub struct Entries<'a> {
    pub entries: Vec<Entry<'a>>,
    /// The rows that are one cell across the columns.
    pub banners: Vec<Row<'a>>,
    /// The rows of an engine's texts that nobody says.
    pub unspoken: Vec<Row<'a>>,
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
    /// Reads every row. Those with no language of their own are in the source language.
    pub(super) fn add_entries(
        &'a self,
        dialogue: &'a Dialogue,
        found: &mut Entries<'a>,
    ) -> Result<(), FileError> {
        self.require_text_or_ids()?;
        let first_entry = found.entries.len();
        let mut section = rows::first_section(&self.header, self.mapping)?;
        let fills_down = self.mapping.options.fill_down;
        let mut above: Option<RowAbove> = None;
        for row in self.header.rows() {
            let row = row?;
            let row_above = above.as_ref().map(|above| above.row);
            match rows::classify(row, row_above, &self.header, self.mapping)? {
                RowKind::Line => {
                    let mut entry = self.entry(row, dialogue.source_language())?;
                    let is_heading = entry.is_heading();
                    if entry.scene.is_empty() {
                        entry.scene = section;
                    }
                    if let Some(above) = &above {
                        self.carry_over(&mut entry, above);
                    }
                    above = Some(entry.as_row_above(fills_down));
                    if !is_heading || self.dialect() == Dialect::Po {
                        self.add_entry(entry, dialogue, &mut found.entries)?;
                    }
                }
                RowKind::Banner => match self.field(row, Field::Scene)? {
                    scene if fills_down && !scene.is_empty() => {
                        let heading = self.banner_as_scene(row, above, dialogue)?;
                        above = Some(heading.as_row_above(fills_down));
                    }
                    _ => found.banners.push(row),
                },
                RowKind::Section(name) => section = name,
                RowKind::Unspoken => found.unspoken.push(row),
                RowKind::Layout => {}
            }
        }
        if matches!(self.dialect(), Dialect::Unreal | Dialect::Po) {
            unreal::shorten_wave_names(&mut found.entries[first_entry..]);
        }
        Ok(())
    }

    /// Reads a banner that starts in the column of scenes, for the rows below to be filled from.
    fn banner_as_scene(
        &'a self,
        row: Row<'a>,
        above: Option<RowAbove<'a>>,
        dialogue: &'a Dialogue,
    ) -> Result<Entry<'a>, FileError> {
        let mut heading = self.entry(row, dialogue.source_language())?;
        heading.speaker = "";
        if let Some(above) = above {
            heading.fill_from(&above);
        }
        Ok(heading)
    }

    /// Gives an entry what it takes from the row above.
    fn carry_over(&self, entry: &mut Entry<'a>, above: &RowAbove<'a>) {
        if self.mapping.options.fill_down {
            entry.fill_from(above);
        }
        // This is Ren'Py's name for whoever spoke last.
        if self.dialect() == Dialect::RenPy && entry.speaker == "extend" {
            entry.speaker = above.speaker;
        }
    }

    /// Adds an entry, in the light of its dialect.
    fn add_entry(
        &'a self,
        mut entry: Entry<'a>,
        dialogue: &'a Dialogue,
        entries: &mut Vec<Entry<'a>>,
    ) -> Result<(), FileError> {
        match self.dialect() {
            Dialect::Unreal => {
                let targets = self.field(entry.row, Field::Listeners)?;
                entries.extend(unreal::split_contexts(entry, targets));
                return Ok(());
            }
            Dialect::Po => po::complete(&mut entry, dialogue),
            // This is how Unreal writes a name that is empty.
            Dialect::DataTable if entry.speaker == "None" => entry.speaker = "",
            // A speaker who is no defined character is a string.
            Dialect::RenPy => entry.speaker = entry.speaker.trim_matches('"'),
            // A game may look a text up by itself, and that key does not outlast a revision.
            Dialect::Godot if entry.is_keyed_by_text() => entry.id.clear(),
            _ => {}
        }
        entries.push(entry);
        Ok(())
    }

    fn require_text_or_ids(&self) -> Result<(), FileError> {
        let has_keys_alone = self.dialect().is_engine_table() && !self.mapping.has(Field::Audio);
        if self.mapping.has(Field::Text) || (self.mapping.has(Field::Line) && !has_keys_alone) {
            return Ok(());
        }
        let titles = quoted_list(self.mapping.titles());
        let advice = self.advice_on_text_column();
        Err(self
            .header
            .error(format!("none of the columns {titles} is known to be the text; {advice}")))
    }

    /// Makes the error for a row that would be a new line, and has no text.
    pub fn missing_text(&self, row: Row) -> FileError {
        let cause = "a new line needs its text";
        if self.mapping.has(Field::Text) {
            self.error(row, Field::Text, format!("{cause} (or choose to skip empty rows)"))
        } else {
            let advice = self.advice_on_text_column();
            row.error(format!("{cause}, and the sheet has no text column; {advice}"))
        }
    }

    /// Says what to do about a sheet in which no column is the text, going by its cells.
    fn advice_on_text_column(&self) -> String {
        let spaces = |column: &&Column| count_spaces(&self.header, column.index);
        let has_numbers = |column: &&Column| {
            sample(&self.header, column.index)
                .first()
                .is_some_and(|cell| cell.parse::<f64>().is_ok())
        };
        let columns = &self.header.columns;
        let titled = columns.iter().filter(|column| !column.title.is_empty());
        match titled.max_by_key(spaces).filter(|column| spaces(column) > 0) {
            Some(Column { title, .. }) => {
                format!("map one, such as \"{title}\" (--column \"text={title}\")")
            }
            None if 2 * columns.iter().filter(has_numbers).count() > columns.len() => {
                "most hold numbers, so this may be a position log or a curve".to_owned()
            }
            None => "map one. \
                     A cast needs a column for the actor, gender, plurality or performer"
                .to_owned(),
        }
    }

    fn entry(&'a self, row: Row<'a>, source_language: &'a str) -> Result<Entry<'a>, FileError> {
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
            fallback_speaker: speaker.unwrap_or(self.mapping.options.default_speaker.trim()),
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
            former_id: self.mapping.former_id_column.map_or("", |column| row.text(column)),
            original: None,
        };
        let names = [
            (Field::Scene, entry.scene),
            (Field::Wave, entry.wave),
            (Field::Speaker, entry.speaker),
            (Field::Line, &entry.id),
        ];
        for (name_field, name) in names {
            if name.contains('\n') {
                return Err(self.error(row, name_field, "a name cannot have a line break in it"));
            }
        }
        Ok(entry)
    }

    /// Reads a row's texts. Each is in its column's language, or else the row's, or else the source.
    fn texts(
        &'a self,
        row: Row<'a>,
        row_language: Option<&'a str>,
        source_language: &'a str,
    ) -> Result<RowTexts<'a>, FileError> {
        let texts = Vec::with_capacity(self.mapping.columns_of(Field::Text).count());
        let mut found = RowTexts { texts, unsplit: "", speaker: None };
        for index in self.mapping.columns_of(Field::Text) {
            let column = &self.header.columns[index];
            let mut words = self.cell(row, index)?;
            let language = self.mapping.language_of(index).or(row_language);
            let is_translation = TRANSLATION_KEYS.contains(&column.key.as_str())
                || (self.dialect() == Dialect::Po && !words.is_empty());
            if language.is_none() && is_translation {
                return Err(column.error(row, "choose the language of this translation"));
            }
            if found.texts.is_empty() {
                found.unsplit = words;
            }
            if self.mapping.options.split_names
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

    fn parse_status(&self, row: Row, cell: &str) -> Result<Option<Status>, FileError> {
        if cell.is_empty() {
            return Ok(None);
        }
        parse_variant(cell).map(Some).map_err(|error| self.error(row, Field::Status, error))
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
    use crate::exchange::script_sheet::Mapping;
    use crate::files::Table;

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
        let mut mapping = Mapping::guess(&table, &[]).unwrap();
        mapping.options.fill_down = true;
        let reader = SheetReader::new(&table, &mapping).unwrap();
        let dialogue = Dialogue::default();
        let mut found = Entries::default();
        reader.add_entries(&dialogue, &mut found).unwrap();
        let names: Vec<_> =
            found.entries.iter().map(|entry| [entry.scene, entry.wave, entry.speaker]).collect();
        assert_eq!(names, [["Gate", "hi", "Ann"], ["Gate", "hi", "Ann"], ["Yard", "", "Bob"]]);
    }
}
