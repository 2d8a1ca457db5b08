//! What each column of a sheet means, guessed from its header and then corrected by the user.

use strum::{Display, EnumMessage, EnumString, VariantArray};

use super::{CAST_COLUMNS, CLIPBOARD_COLUMNS, SCRIPT_COLUMNS};
use crate::dialogue::{language_code, same_language};
use crate::files::{Column, FileError, Header, Table};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Field {
    /// The column is not read.
    #[strum(message = "Ignore")]
    Ignore,
    /// Each new wave becomes this scene's next step.
    #[strum(message = "Scene")]
    Scene,
    /// Rows of one wave are one beat. Without it, each row is a wave.
    #[strum(message = "Wave")]
    Wave,
    /// A voice. An unknown one is created.
    #[strum(message = "Speaker")]
    Speaker,
    /// Hero + Scout, gender=feminine, or empty for anyone.
    #[strum(message = "Listeners")]
    Listeners,
    /// What is said.
    #[strum(message = "Text")]
    Text,
    /// Shown in place of the text.
    #[strum(message = "Subtitle")]
    Subtitle,
    /// For the performer.
    #[strum(message = "Direction")]
    Direction,
    /// A recording, relative to the sheet.
    #[strum(message = "Audio")]
    Audio,
    /// The language of the row.
    #[strum(message = "Language")]
    Language,
    /// The line's id.
    #[strum(message = "Line id")]
    Line,
    /// Unrecorded, scratch, final or re-record.
    #[strum(message = "Status")]
    Status,
}

/// Headers for each field, the likeliest first. Only the best that a sheet has is taken.
const SYNONYMS: [(Field, &[&str]); 10] = [
    (
        Field::Text,
        &[
            "text",
            "spokendialogue",
            "spokentext",
            "dialoguetext",
            "linetext",
            "dialogue",
            "dialog",
            "spoken",
            "script",
            "words",
        ],
    ),
    (
        Field::Speaker,
        &[
            "speaker",
            "speakingvoice",
            "character",
            "charactername",
            "speakername",
            "voice",
            "who",
            "role",
            "actor",
            "name",
        ],
    ),
    (
        Field::Listeners,
        &[
            "listeners",
            "listener",
            "targetvoices",
            "targets",
            "target",
            "addressee",
            "addressees",
            "to",
        ],
    ),
    (Field::Line, &["lineid", "id", "localizationkeys", "key", "stringid", "line"]),
    (Field::Scene, &["scene", "node", "conversation", "sequence"]),
    (Field::Wave, &["wave", "dialoguewave", "dialogueasset", "beat", "event"]),
    (Field::Subtitle, &["subtitle", "subtitles", "subtitleoverride", "caption"]),
    (
        Field::Direction,
        &[
            "direction",
            "voiceactordirection",
            "directions",
            "actingdirection",
            "delivery",
            "emotion",
            "comment",
            "notes",
        ],
    ),
    (
        Field::Audio,
        &[
            "audio",
            "audiofile",
            "audiofilename",
            "audiopath",
            "recording",
            "wav",
            "sound",
            "filename",
            "file",
        ],
    ),
    (Field::Language, &["language", "lang", "locale", "culture"]),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage)]
pub enum Dialect {
    #[strum(message = "a script")]
    Plain,
    /// Its cells lose the apostrophe that keeps them from being formulas.
    #[strum(message = "a Passby script")]
    Own,
    #[strum(message = "Unreal's dialogue script")]
    Unreal,
    #[strum(message = "Yarn Spinner's strings")]
    Yarn,
    #[strum(message = "a cast")]
    Cast,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mapping {
    pub dialect: Dialect,
    /// Among the table's possible headers.
    header: usize,
    /// For each column: its title, its field, and for text the language if it has its own.
    pub columns: Vec<(String, Field, Option<String>)>,
    /// Of every row, whatever its language cell says.
    pub language: Option<String>,
    /// A blank scene, wave or speaker repeats the one above.
    pub fill_down: bool,
    /// For rows that name none.
    pub default_speaker: String,
    /// "Name: text" gives the speaker.
    pub split_names: bool,
    /// Added to recordings that are listed without one.
    pub audio_extension: String,
}

impl Mapping {
    /// `languages` are the project's.
    pub fn guess(table: &Table, languages: &[String]) -> Result<Self, FileError> {
        let known = |header: &Header| {
            fields(header, languages).iter().filter(|it| it.0 != Field::Ignore).count()
        };
        let widest = table.possible_headers().map(|header| header.columns.len()).max();
        let position = |accepts: &dyn Fn(&Header) -> bool| {
            table.possible_headers().enumerate().find(|(_, it)| accepts(it))
        };
        let found = position(&|header| known(header) >= 2 || is_cast(header, languages));
        let found = found.or_else(|| position(&|header| Some(header.columns.len()) == widest));
        let (index, header) = found.ok_or_else(|| table.error("the sheet has no rows"))?;

        let dialect = match () {
            () if header.has(&["spokendialogue"]) && header.has(&["speakingvoice"]) => {
                Dialect::Unreal
            }
            () if header.has(&["node"]) && header.has(&["linenumber"]) && header.has(&["id"]) => {
                Dialect::Yarn
            }
            () if starts_with(&header, &SCRIPT_COLUMNS)
                || starts_with(&header, &CLIPBOARD_COLUMNS) =>
            {
                Dialect::Own
            }
            () if is_cast(&header, languages) => Dialect::Cast,
            () => Dialect::Plain,
        };
        let is_source_text = |(field, language): &(Field, Option<String>)| {
            *field == Field::Text
                && language.as_ref().is_none_or(|it| Some(it) == languages.first())
        };
        let lacks_source_text = !fields(&header, languages).iter().any(is_source_text);
        let columns = header.columns.iter().zip(fields(&header, languages)).map(
            |(column, (field, language))| {
                let field = match (dialect, column.key.as_str()) {
                    // Yarn's file is the script that the line came from.
                    (Dialect::Yarn, "file") => Field::Ignore,
                    (Dialect::Own, "status") => Field::Status,
                    (Dialect::Plain, "line") => {
                        meaning_of_line(&header, column, field, lacks_source_text)
                    }
                    _ => field,
                };
                (column.title.clone(), field, language)
            },
        );
        Ok(Self {
            dialect,
            header: index,
            columns: columns.collect(),
            language: None,
            fill_down: false,
            default_speaker: if dialect == Dialect::Yarn {
                "Narrator".to_owned()
            } else {
                String::new()
            },
            split_names: dialect == Dialect::Yarn,
            audio_extension: String::new(),
        })
    }

    pub fn header<'a>(&self, table: &'a Table) -> Result<Header<'a>, FileError> {
        table
            .possible_headers()
            .nth(self.header)
            .ok_or_else(|| table.error("the sheet has no header"))
    }

    /// Gives a column a field, which no other column then has. Text may be in one `language`.
    pub fn assign(&mut self, index: usize, field: Field, language: Option<String>) {
        for (at, column) in self.columns.iter_mut().enumerate() {
            if at == index {
                (column.1, column.2) = (field, language.clone());
            } else if (column.1, &column.2) == (field, &language) {
                (column.1, column.2) = (Field::Ignore, None);
            }
        }
        if self.dialect == Dialect::Cast {
            self.dialect = Dialect::Plain;
        }
    }

    /// A remark on the columns of a writer's sheet that mean nothing to us, if there are any.
    pub fn unread_columns(&self) -> Option<String> {
        let unread = self.columns.iter().filter(|it| it.1 == Field::Ignore && !it.0.is_empty());
        let titles: Vec<_> = unread.map(|it| format!("\"{}\"", it.0)).collect();
        (self.dialect == Dialect::Plain && !titles.is_empty())
            .then(|| format!("Columns not read: {}", titles.join(", ")))
    }

    /// Whether the cells are as we wrote them, behind apostrophes where need be.
    pub fn is_escaped(&self, table: &Table, header: &Header) -> bool {
        !table.is_workbook() && (self.dialect == Dialect::Own || starts_with(header, &CAST_COLUMNS))
    }
}

/// To a writer a "line" is what is said, and to a programmer its id. The cells tell which.
fn meaning_of_line(
    header: &Header,
    column: &Column,
    guess: Field,
    lacks_source_text: bool,
) -> Field {
    let cells = || header.rows().take(50).flatten().map(|row| row.text(column.index));
    let is_code =
        |cell: &str| !cell.contains(' ') && cell.contains(|c: char| c == '_' || c.is_ascii_digit());
    match guess {
        Field::Line if lacks_source_text && cells().any(|cell| cell.contains(' ')) => Field::Text,
        Field::Text if cells().all(is_code) => Field::Line,
        _ => guess,
    }
}

fn starts_with(header: &Header, titles: &[&str]) -> bool {
    header
        .columns
        .iter()
        .map(|column| column.key.as_str())
        .take(titles.len())
        .eq(titles.iter().copied())
}

fn is_cast(header: &Header, languages: &[String]) -> bool {
    let has_text = fields(header, languages).iter().any(|it| it.0 == Field::Text);
    starts_with(header, &CAST_COLUMNS)
        || header.has(&["voice"]) && header.has(&CAST_COLUMNS[1..]) && !has_text
}

fn fields(header: &Header, languages: &[String]) -> Vec<(Field, Option<String>)> {
    let mut fields: Vec<_> = (header.columns.iter())
        .map(|column| {
            language_of(column, languages)
                .map_or((Field::Ignore, None), |it| (Field::Text, Some(it)))
        })
        .collect();
    let take = |fields: &mut Vec<(Field, Option<String>)>, field, keys: &[&str]| {
        let free = |key: &&str| {
            header.columns.iter().find(|it| it.key == *key && fields[it.index].0 == Field::Ignore)
        };
        keys.iter().find_map(free).into_iter().for_each(|column| fields[column.index].0 = field);
    };
    // A translator's sheet. Its source column is for reference, and its target is no listener.
    let translated =
        header.has(&["translation"]) || header.has(&["source"]) && header.has(&["target"]);
    if translated {
        take(&mut fields, Field::Text, &["translation", "target"]);
    }
    for (field, keys) in
        SYNONYMS.into_iter().filter(|(field, _)| !(translated && *field == Field::Text))
    {
        // With a speaker and no other column for it, the "line" is likely what is said.
        if field == Field::Line
            && fields.iter().all(|it| it.0 != Field::Text)
            && header.has(SYNONYMS[1].1)
        {
            take(&mut fields, Field::Text, &["line", "lines"]);
        }
        take(&mut fields, field, keys);
    }
    fields
}

/// From titles like "fr", "pt-BR", "French", "text_fr" and "Text (fr)".
fn language_of(column: &Column, languages: &[String]) -> Option<String> {
    let title = column.title.as_str();
    let affix =
        |at: usize| title.get(at..at + 4).is_some_and(|word| word.eq_ignore_ascii_case("text"));
    let rest = match title.len().checked_sub(4) {
        Some(_) if affix(0) => &title[4..],
        Some(end) if affix(end) => &title[..end],
        _ => title,
    };
    let rest = rest.trim_matches(|c: char| !c.is_alphanumeric());
    let (base, region) = rest.split_once(['-', '_']).unwrap_or((rest, ""));
    let regional =
        base.len() == 2 && (region.len() == 2 || region.starts_with("Han") || region == "419");
    let known = if regional { language_code(base).map(|_| rest) } else { language_code(rest) };
    languages
        .iter()
        .map(String::as_str)
        .find(|it| same_language(it, rest))
        .or(known)
        .map(str::to_owned)
}
