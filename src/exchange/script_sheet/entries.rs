//! The rows of a script sheet, read through a mapping.

use std::fmt::Display;
use std::path::PathBuf;

use super::{Dialect, Field, Listeners, Mapping};
use crate::dialogue::Status;
use crate::files::{self, FileError, Header, Row, Table};
use crate::units::parse_variant;

const SPREADSHEET_ERRORS: [&str; 7] =
    ["#NAME?", "#REF!", "#VALUE!", "#N/A", "#DIV/0!", "#NUM!", "#ERROR!"];
/// In "Name: text", anything longer before the colon is part of the text.
const MAX_NAME_WORDS: usize = 4;

/// What one row says about one line. Whatever is empty says nothing.
#[derive(Clone)]
pub struct Entry<'a> {
    pub row: Row<'a>,
    pub scene: &'a str,
    pub wave: &'a str,
    pub id: String,
    pub speaker: &'a str,
    /// The speaker of a new line, if `speaker` is empty. It never moves a known line, because a
    /// translation may have translated the name.
    pub likely_speaker: &'a str,
    pub listeners: Option<Listeners>,
    /// By language, the source first.
    pub texts: Vec<(&'a str, &'a str)>,
    /// The first text, had no name been split off it.
    pub whole_text: &'a str,
    /// Of the subtitle, the audio and the status.
    pub language: &'a str,
    pub subtitle: &'a str,
    pub direction: &'a str,
    pub audio: Option<PathBuf>,
    pub file_name: Option<String>,
    pub status: Option<Status>,
    /// The id of the line whose recording this one shares.
    pub same_as: Option<String>,
}

pub struct Reader<'a> {
    pub header: Header<'a>,
    mapping: &'a Mapping,
    escaped: bool,
    /// That recordings are relative to.
    folder: PathBuf,
}

impl<'a> Reader<'a> {
    pub fn new(table: &'a Table, mapping: &'a Mapping) -> Result<Self, FileError> {
        let header = mapping.header(table)?;
        let folder = files::absolute(table.path()).parent().map(PathBuf::from).unwrap_or_default();
        Ok(Self { escaped: mapping.is_escaped(table, &header), header, mapping, folder })
    }

    /// Names the column of `field`, if the sheet has one.
    pub fn error(&self, row: Row, field: Field, cause: impl Display) -> FileError {
        match self.column(field) {
            Some(index) => self.header.columns[index].error(row, cause),
            None => row.error(format!("{cause}, and the sheet has no {field} column")),
        }
    }

    /// Whether `speaker` is the one given to rows that name none.
    pub fn is_default_speaker(&self, speaker: &str) -> bool {
        self.mapping.default_speaker.trim() == speaker
    }

    pub(super) fn column(&self, field: Field) -> Option<usize> {
        self.mapping.columns.iter().position(|column| column.1 == field)
    }

    /// Without the spaces around it, unless it is our own sheet's text, which comes back as it left.
    pub fn cell(&self, row: Row<'a>, index: usize) -> Result<&'a str, FileError> {
        let exact = self.mapping.dialect == Dialect::Own
            && matches!(
                self.mapping.columns[index].1,
                Field::Text | Field::Subtitle | Field::Direction
            );
        let text =
            if exact && !row.text(index).is_empty() { row.raw(index) } else { row.text(index) };
        if SPREADSHEET_ERRORS.contains(&text) {
            let cause = format!(
                "{text} is a spreadsheet's error, not text; type the cell again behind an apostrophe"
            );
            return Err(self.header.columns[index].error(row, cause));
        }
        Ok(if self.escaped { files::without_apostrophe(text) } else { text })
    }

    fn field(&self, row: Row<'a>, field: Field) -> Result<&'a str, FileError> {
        self.column(field).map_or(Ok(""), |index| self.cell(row, index))
    }

    /// Rows with no language of their own are in `source_language`.
    pub fn entries(&self, source_language: &'a str) -> Result<Vec<Entry<'a>>, FileError> {
        if self.column(Field::Text).is_none() && self.column(Field::Line).is_none() {
            let titles: Vec<_> =
                self.header.columns.iter().map(|column| format!("\"{}\"", column.title)).collect();
            return Err(self.header.error(format!(
                "none of the columns {} is known to be the text; map one to it",
                titles.join(", ")
            )));
        }
        let mut entries = Vec::new();
        let mut above: Option<Entry> = None;
        for row in self.header.rows() {
            let mut entry = self.entry(row?, source_language)?;
            // A row with nothing but a scene is a heading.
            let heading = entry.id.is_empty()
                && entry.speaker.is_empty()
                && entry.texts.iter().all(|it| it.1.is_empty());
            if self.mapping.fill_down {
                above.iter().for_each(|above| entry.fill_from(above));
                above = Some(entry.clone());
            }
            match self.mapping.dialect {
                _ if heading => {}
                Dialect::Unreal => entries.extend(super::unreal::contexts(self, entry)?),
                _ => entries.push(entry),
            }
        }
        if self.mapping.dialect == Dialect::Unreal {
            super::unreal::name_waves(&mut entries);
        }
        Ok(entries)
    }

    fn entry(&self, row: Row<'a>, source_language: &'a str) -> Result<Entry<'a>, FileError> {
        let mapping = self.mapping;
        let field = |field| self.field(row, field);
        let language = mapping
            .language
            .as_deref()
            .or(Some(field(Field::Language)?).filter(|it| !it.is_empty()));
        let (mut texts, mut likely_speaker, mut whole_text) = (Vec::new(), None, None);
        for (index, (.., own)) in
            mapping.columns.iter().enumerate().filter(|(_, it)| it.1 == Field::Text)
        {
            let text = self.cell(row, index)?;
            let title = &self.header.columns[index].key;
            if own.is_none()
                && language.is_none()
                && matches!(title.as_str(), "translation" | "target")
            {
                return Err(self.header.columns[index]
                    .error(row, "choose the language of this translation"));
            }
            whole_text = whole_text.or(Some(text));
            let named = split_name(text).filter(|_| mapping.split_names);
            likely_speaker = likely_speaker.or(named.map(|(name, _)| name));
            texts.push((
                own.as_deref().or(language).unwrap_or(source_language),
                named.map_or(text, |it| it.1),
            ));
        }
        texts.sort_by_key(|&(language, _)| language != source_language);
        if texts.is_empty() {
            texts.push((language.unwrap_or(source_language), ""));
        }
        let listeners = Some(field(Field::Listeners)?)
            .filter(|cell| !cell.is_empty() && mapping.dialect != Dialect::Unreal);
        let status = Some(field(Field::Status)?).filter(|cell| !cell.is_empty());
        let entry = Entry {
            row,
            scene: field(Field::Scene)?,
            wave: field(Field::Wave)?,
            id: field(Field::Line)?.to_owned(),
            speaker: field(Field::Speaker)?,
            likely_speaker: likely_speaker.unwrap_or(mapping.default_speaker.trim()),
            listeners: listeners
                .map(Listeners::parse)
                .transpose()
                .map_err(|it| self.error(row, Field::Listeners, it))?,
            language: language.unwrap_or(texts[0].0),
            whole_text: whole_text.unwrap_or_default(),
            texts,
            subtitle: field(Field::Subtitle)?,
            direction: field(Field::Direction)?,
            audio: Some(field(Field::Audio)?)
                .filter(|cell| !cell.is_empty())
                .map(|cell| self.recording(cell)),
            file_name: None,
            status: status
                .map(parse_variant)
                .transpose()
                .map_err(|it| self.error(row, Field::Status, it))?,
            same_as: None,
        };
        let names = [
            (Field::Scene, entry.scene),
            (Field::Wave, entry.wave),
            (Field::Speaker, entry.speaker),
            (Field::Line, &entry.id),
        ];
        match names.iter().find(|(_, name)| name.contains('\n')).map(|it| it.0) {
            Some(field) => Err(self.error(row, field, "a name cannot have a line break in it")),
            None => Ok(entry),
        }
    }

    fn recording(&self, cell: &str) -> PathBuf {
        let path = files::resolve(&self.folder, cell);
        match self.mapping.audio_extension.trim().trim_start_matches('.') {
            extension
                if extension.is_empty()
                    || files::has_extension(&path, crate::audio::EXTENSIONS) =>
            {
                path
            }
            extension => path.with_added_extension(extension),
        }
    }
}

impl Entry<'_> {
    /// A wave does not run on into a new scene, nor listeners into a new speaker's row.
    fn fill_from(&mut self, above: &Self) {
        if self.scene.is_empty() {
            self.scene = above.scene;
        }
        if self.wave.is_empty() && self.scene == above.scene {
            self.wave = above.wave;
        }
        if self.speaker.is_empty() {
            self.speaker = above.speaker;
            self.listeners = self.listeners.take().or_else(|| above.listeners.clone());
        }
    }

    pub fn new_speaker(&self) -> &str {
        if self.speaker.is_empty() { self.likely_speaker } else { self.speaker }
    }
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let (name, rest) = text.split_once([':', '：'])?;
    let is_time = name.ends_with(|c: char| c.is_ascii_digit())
        && rest.starts_with(|c: char| c.is_ascii_digit());
    let is_name = (1..=MAX_NAME_WORDS).contains(&name.split_whitespace().count())
        && !name.contains(['\n', ',', '!', '?', '，', '。']);
    (is_name && !is_time && !rest.trim().is_empty()).then(|| (name.trim(), rest.trim()))
}
