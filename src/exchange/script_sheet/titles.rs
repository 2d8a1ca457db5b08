//! What the titles of a sheet's columns are taken to mean.

use super::Field;
use crate::dialogue::{language_code, same_language};
use crate::files::{Column, Header};

/// The fields that titles are matched to, in the order in which they take their columns.
const MATCHED_FIELDS: [Field; 10] = [
    Field::Text,
    Field::Speaker,
    Field::Listeners,
    Field::Line,
    Field::Scene,
    Field::Wave,
    Field::Subtitle,
    Field::Direction,
    Field::Audio,
    Field::Language,
];

/// The keys of the column that a translator fills in.
pub(super) const TRANSLATION_KEYS: [&str; 2] = ["translation", "target"];

/// These keys name the text in a sheet that has no likelier column for it.
const RARER_TEXT_KEYS: [&str; 11] = [
    "voiceline",
    "voicelines",
    "voline",
    "votext",
    "voscript",
    "dialogueline",
    "spokenline",
    "utterance",
    "sentence",
    "transcript",
    "sourcetext",
];
/// These do so for the speaker.
const RARER_SPEAKER_KEYS: [&str; 8] =
    ["char", "charname", "npc", "npcname", "actorname", "speakerid", "characterid", "spokenby"];
/// These may name the ids, or else groups of rows, so the cells have to decide.
pub(super) const RARER_ID_KEYS: [&str; 10] = [
    "textid",
    "dialogueid",
    "dialogid",
    "void",
    "locid",
    "lockey",
    "linekey",
    "textkey",
    "stringkey",
    "dialoguekey",
];

/// What one column holds.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Meaning {
    pub field: Field,
    /// The language of a column of text whose title names one.
    pub language: Option<String>,
}

impl From<Field> for Meaning {
    fn from(field: Field) -> Self {
        Self { field, language: None }
    }
}

/// Returns the keys that a field's column may have, the likeliest first.
fn synonyms(field: Field) -> &'static [&'static str] {
    match field {
        Field::Text => &[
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
            "sourcestring",
        ],
        Field::Speaker => &[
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
        Field::Listeners => &[
            "listeners",
            "listener",
            "targetvoices",
            "targets",
            "target",
            "addressee",
            "addressees",
            "to",
        ],
        Field::Line => &["lineid", "id", "localizationkeys", "key", "stringid", "line"],
        Field::Scene => &["scene", "node", "conversation", "sequence"],
        Field::Wave => &["wave", "dialoguewave", "dialogueasset", "beat", "event"],
        Field::Subtitle => &["subtitle", "subtitles", "subtitleoverride", "caption"],
        Field::Direction => &[
            "direction",
            "voiceactordirection",
            "directions",
            "actingdirection",
            "delivery",
            "emotion",
            "comment",
            "notes",
        ],
        Field::Audio => &[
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
        Field::Language => &["language", "lang", "locale", "culture"],
        Field::Status | Field::Ignore => &[],
    }
}

/// Returns a meaning for each column of `header`. `languages` are the project's.
///
/// Every column that is named for a language holds text. Beyond those, each field takes only the
/// column with its likeliest title.
pub(super) fn meanings(header: &Header, languages: &[String]) -> Vec<Meaning> {
    let mut meanings = Vec::new();
    for column in &header.columns {
        let language = language_of(column, languages);
        let field = if language.is_some() { Field::Text } else { Field::Ignore };
        meanings.push(Meaning { field, language });
    }
    // In a translator's sheet, the source column is only for reference, and the target column
    // holds text, not listeners.
    let is_translation = header.has(&["translation"]) || has_all(header, &["source", "target"]);
    for field in MATCHED_FIELDS {
        if field == Field::Line {
            take_rarer_columns(header, &mut meanings);
        }
        let keys = if field == Field::Text && is_translation {
            &TRANSLATION_KEYS
        } else {
            synonyms(field)
        };
        take_column(header, &mut meanings, field, keys);
    }
    meanings
}

/// Looks further for the text and the speaker, if none of their usual titles is there.
fn take_rarer_columns(header: &Header, meanings: &mut [Meaning]) {
    if !has_text(meanings) {
        take_column(header, meanings, Field::Text, &RARER_TEXT_KEYS);
    }
    if !header.has(synonyms(Field::Speaker)) {
        take_column(header, meanings, Field::Speaker, &RARER_SPEAKER_KEYS);
    }
    // With a speaker and no other column for the text, a "line" is likely what is said.
    let has_speaker = meanings.iter().any(|meaning| meaning.field == Field::Speaker);
    if has_speaker && !has_text(meanings) {
        let titled = |key: &str| {
            header.columns.iter().find(|column| column.key == key && !column.title.contains('#'))
        };
        if let Some(column) = titled("line").or_else(|| titled("lines")) {
            meanings[column.index].field = Field::Text;
        }
    }
}

pub(super) fn has_all(header: &Header, keys: &[&str]) -> bool {
    keys.iter().all(|key| header.has(&[key]))
}

pub(super) fn has_text(meanings: &[Meaning]) -> bool {
    meanings.iter().any(|meaning| meaning.field == Field::Text)
}

/// Gives `field` to the column with the earliest of `keys`, among those that mean nothing yet.
fn take_column(header: &Header, meanings: &mut [Meaning], field: Field, keys: &[&str]) {
    for key in keys {
        for (column, meaning) in header.columns.iter().zip(&mut *meanings) {
            if column.key == *key && meaning.field == Field::Ignore {
                meaning.field = field;
                return;
            }
        }
    }
}

/// Finds the language that a column is named for, also in a title such as "Line (French)".
fn language_of(column: &Column, languages: &[String]) -> Option<String> {
    let key = column.key.as_str();
    let names_text = key == "line" || synonyms(Field::Text).contains(&key);
    let name = column.unit.as_ref().filter(|_| names_text).unwrap_or(&column.title);
    language_in_title(name, languages)
}

/// Finds the language in a title such as "fr", "pt-BR", "French", "text_fr" or "Text (fr)".
/// If it is one of the project's `languages`, it is spelled as it is there.
fn language_in_title(title: &str, languages: &[String]) -> Option<String> {
    let name = ["text", "dialogue", "dialog"].into_iter().fold(title, without_word);
    let name = name.trim_matches(|c: char| !c.is_alphanumeric());
    if let Some(known) = languages.iter().find(|known| same_language(known, name)) {
        return Some(known.clone());
    }
    let (base, subtag) = name.split_once(['-', '_']).unwrap_or((name, ""));
    // A subtag is a country, a Chinese script, or 419, which is Latin America.
    let is_subtag = subtag.len() == 2 || subtag.starts_with("Han") || subtag == "419";
    if base.len() == 2 && is_subtag {
        language_code(base).map(|_| name.to_owned())
    } else {
        language_code(name).map(str::to_owned)
    }
}

/// Removes `word`, in upper or lower case, from the start of `title` or else from its end.
fn without_word<'a>(title: &'a str, word: &str) -> &'a str {
    if let Some((start, rest)) = title.split_at_checked(word.len())
        && start.eq_ignore_ascii_case(word)
    {
        return rest;
    }
    match title.split_at_checked(title.len().saturating_sub(word.len())) {
        Some((rest, end)) if end.eq_ignore_ascii_case(word) => rest,
        _ => title,
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::files::Table;

    fn fields(titles: &str) -> String {
        let table = Table::parse(Path::new("t"), titles).unwrap();
        let meanings = meanings(&table.header(|_| true).unwrap(), &[]);
        meanings.iter().map(|meaning| meaning.field.to_string()).collect::<Vec<_>>().join(",")
    }

    #[test]
    fn a_field_takes_only_its_likeliest_column() {
        assert_eq!(fields("Name,Character,Notes,Dialogue"), "ignore,speaker,direction,text");
    }

    #[test]
    fn a_line_is_what_is_said_only_if_nothing_else_is() {
        assert_eq!(fields("Who,Line"), "speaker,text");
        assert_eq!(fields("Who,Line,Text"), "speaker,line,text");
        assert_eq!(fields("Line,Audio"), "line,audio");
    }

    #[test]
    fn a_target_is_a_listener_unless_it_stands_beside_a_source() {
        assert_eq!(fields("Text,Target"), "text,listeners");
        assert_eq!(fields("Source,Target"), "ignore,text");
    }

    #[test]
    fn languages_are_found_in_titles() {
        for (title, expected) in [
            ("French", Some("fr")),
            ("text_fr", Some("fr")),
            ("Text (de)", Some("de")),
            ("JA TEXT", Some("ja")),
            ("Dialogue_FR", Some("fr")),
            ("Dialogue No.", None),
            ("pt-BR", Some("pt-BR")),
            ("zh-Hans", Some("zh-Hans")),
            ("es-419", Some("es-419")),
            ("elvish", Some("Elvish")),
            ("Id", None),
            ("Text", None),
            ("Context", None),
            ("对话", None),
        ] {
            let language = language_in_title(title, &["Elvish".to_owned()]);
            assert_eq!(language.as_deref(), expected, "{title}");
        }
    }
}
