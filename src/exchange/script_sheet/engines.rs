//! Knowing the engines' tables, and which of their columns is the key.

use super::escapes::is_macro;
use super::samples::{are_distinct, could_be_keys, count_spaces, is_like_id, sample};
use super::titles::{Meaning, has_all, has_text};
use super::{Dialect, Field};
use crate::dialogue::{language_code, same_language};
use crate::files::{Column, Header};

/// The title that Unreal gives to the column of a DataTable's row names.
const ROW_NAME_TITLE: &str = "---";
/// In Godot's table, the row with this key holds a rule for each language.
pub(super) const GODOT_PLURAL_RULE: &str = "?pluralrule";

/// Recognises an engine's table by its titles alone.
pub(super) fn by_titles(header: &Header, meanings: &[Meaning]) -> Option<Dialect> {
    let [first, _, ..] = &header.columns[..] else { return None };
    let has_unity_locale = header.columns.iter().any(|column| {
        unity_locale(&column.title).is_some_and(is_common_locale) && column.key != "text"
    });
    if header.has(&["entrytag"]) {
        Some(Dialect::PixelCrushers)
    } else if has_all(header, &["identifier", "character", "dialogue"]) {
        Some(Dialect::RenPy)
    } else if first.title == ROW_NAME_TITLE || first.key == "rowname" {
        Some(Dialect::DataTable)
    } else if has_all(header, &["key", "sourcestring"]) {
        Some(Dialect::UnrealStrings)
    } else if header.has(&["key"]) && has_unity_locale {
        Some(Dialect::Unity)
    } else if first.key == "keys" && (has_text(meanings) || has_only_locales(header)) {
        Some(Dialect::Godot)
    } else {
        None
    }
}

/// Recognises the tables whose titles could be anyone's. `titled` is what [`by_titles`] found.
pub(super) fn by_cells(
    header: &Header,
    meanings: &[Meaning],
    titled: Option<Dialect>,
) -> Option<Dialect> {
    let mut keys = sample(header, 0);
    keys.retain(|key| *key != GODOT_PLURAL_RULE);
    let is_first_unread = meanings.first()?.field == Field::Ignore;
    let has_ids = meanings.iter().any(|meaning| meaning.field == Field::Line);
    // Under a title, cells that are all plain words are more likely the speakers of a short sheet.
    let are_no_names = header.columns[0].title.is_empty() || keys.iter().any(|key| is_like_id(key));
    let has_spare_keys = is_first_unread && !has_ids && could_be_keys(&keys) && are_no_names;
    let is_in_godot_layout = has_only_locales(header);
    let has_dialogic_keys = keys.iter().any(|key| is_dialogic_speech(key));
    match titled {
        Some(Dialect::Godot) | None if is_in_godot_layout && has_dialogic_keys => {
            Some(Dialect::Dialogic)
        }
        Some(dialect) => Some(dialect),
        None if header.columns.iter().any(|column| has_macros(header, column)) => {
            Some(Dialect::DataTable)
        }
        // Godot ignores the first title, and Unreal's manual calls it Name.
        None if has_spare_keys && is_in_godot_layout => Some(Dialect::Godot),
        None if has_spare_keys && header.columns[0].key == "name" => Some(Dialect::DataTable),
        None => None,
    }
}

/// Corrects `meanings` for an engine's table. Returns the column that a plain sheet would take its
/// ids from, if that is not the key.
pub(super) fn map_columns(
    dialect: Dialect,
    header: &Header,
    meanings: &mut [Meaning],
    languages: &[String],
) -> Option<usize> {
    let key_column = key_column(dialect, header, meanings);
    let plain_ids = meanings.iter().position(|meaning| meaning.field == Field::Line);
    for (column, meaning) in header.columns.iter().zip(&mut *meanings) {
        let text_in = |locale: &str| Meaning {
            field: Field::Text,
            language: Some(project_spelling(locale, header, languages)),
        };
        if Some(column.index) == key_column {
            *meaning = Field::Line.into();
        } else if (meaning.field == Field::Line && key_column.is_some())
            || (meaning.field == Field::Audio && names_no_recordings(header, column))
        {
            *meaning = Field::Ignore.into();
        } else if meaning.field != Field::Ignore {
            continue;
        } else if let Some(locale) = locale_of(dialect, column) {
            *meaning = text_in(locale);
        }
    }
    let directions = match dialect {
        Dialect::Unity => "sharedcomments",
        Dialect::PixelCrushers => "description",
        _ => "direction",
    };
    let has_directions = meanings.iter().any(|meaning| meaning.field == Field::Direction);
    if let Some(column) = header.columns.iter().find(|column| column.key == directions)
        && !has_directions
    {
        meanings[column.index] = Field::Direction.into();
    }
    if dialect == Dialect::DataTable
        && !has_text(meanings)
        && let Some(column) = wordiest_column(header, meanings)
    {
        meanings[column] = Field::Text.into();
    }
    plain_ids.filter(|&column| meanings[column].field == Field::Ignore)
}

fn key_column(dialect: Dialect, header: &Header, meanings: &[Meaning]) -> Option<usize> {
    let titled = |key: &str| header.columns.iter().position(|column| column.key == key);
    match dialect {
        Dialect::PixelCrushers => titled("entrytag"),
        Dialect::RenPy => titled("identifier"),
        Dialect::Unity | Dialect::UnrealStrings => titled("key"),
        Dialect::DataTable => {
            let first = header.columns.first()?;
            let may_be_names = meanings[0].field == Field::Ignore || first.key == "name";
            let are_names = are_distinct(&sample(header, 0)) && !has_macros(header, first);
            (first.title == ROW_NAME_TITLE || (may_be_names && are_names)).then_some(0)
        }
        _ => Some(0),
    }
}

/// Ren'Py lists the script that a line came from, and a DataTable lists assets.
fn names_no_recordings(header: &Header, column: &Column) -> bool {
    sample(header, column.index).iter().all(|cell| {
        let is_asset = *cell == "None" || cell.contains("/Game/") || cell.starts_with("/Script/");
        is_asset || is_renpy_script(cell)
    })
}

/// Returns whether a path is that of one of Ren'Py's source files.
pub fn is_renpy_script(path: &str) -> bool {
    [".rpy", ".rpym", "_ren.py"].iter().any(|ending| path.ends_with(ending))
}

/// Dialogic's keys are an event, an id and a property, and most events are not spoken.
pub(super) fn is_dialogic_speech(key: &str) -> bool {
    (key.starts_with("Text/") || key.starts_with("Choice/")) && key.ends_with("/text")
}

/// A DataTable's columns are named by its programmer, so its speech is known by its length.
fn wordiest_column(header: &Header, meanings: &[Meaning]) -> Option<usize> {
    let may_be_speech = |column: &&Column| {
        let is_free = matches!(meanings[column.index].field, Field::Ignore | Field::Subtitle);
        let is_named_so = ["text", "line", "dialog"].iter().any(|word| column.key.contains(word));
        is_free && (is_named_so || has_macros(header, column))
    };
    let spaces = |column: &Column| count_spaces(header, column.index);
    let wordiest =
        header.columns.iter().filter(may_be_speech).max_by_key(|column| spaces(column))?;
    (spaces(wordiest) > 0).then_some(wordiest.index)
}

fn has_macros(header: &Header, column: &Column) -> bool {
    sample(header, column.index).into_iter().any(is_macro)
}

/// In Godot's layout, every column after the keys is a locale, or starts with `_` or `?`.
fn has_only_locales(header: &Header) -> bool {
    let titles = || header.columns.iter().skip(1).map(|column| column.title.as_str());
    titles().any(is_common_locale)
        && titles().all(|title| is_locale(title) || title.starts_with(['_', '?']))
}

fn locale_of(dialect: Dialect, column: &Column) -> Option<&str> {
    match dialect {
        Dialect::Unity => unity_locale(&column.title),
        Dialect::Godot | Dialect::Dialogic => Some(&*column.title).filter(|title| is_locale(title)),
        _ => None,
    }
}

/// Returns the code in a title such as "French(fr)" or "Chinese (Simplified)(zh-Hans)".
fn unity_locale(title: &str) -> Option<&str> {
    let (name, code) = title.strip_suffix(')')?.rsplit_once('(')?;
    // A unit stands behind a space, as in "Length (ms)".
    let is_unit = name.ends_with(' ') && !is_common_locale(code);
    (is_locale(code) && !is_unit).then_some(code)
}

/// Returns whether `code` has the form of "ca", "fil", "pt_BR" or "zh-Hans-CN".
fn is_locale(code: &str) -> bool {
    let mut parts = code.split(['-', '_']);
    let is_language = |part: &str| {
        (2..=3).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_lowercase())
    };
    let is_subtag =
        |part: &str| (2..=4).contains(&part.len()) && !part.starts_with(char::is_lowercase);
    parts.next().is_some_and(is_language) && parts.all(is_subtag)
}

fn is_common_locale(code: &str) -> bool {
    is_locale(code) && language_code(without_region(code)).is_some()
}

pub(super) fn without_region(locale: &str) -> &str {
    locale.split(['-', '_']).next().unwrap_or(locale)
}

/// Spells a locale as the project does. A table's only English is the source of a project in "en",
/// even if the table calls it "en-US".
fn project_spelling(locale: &str, header: &Header, languages: &[String]) -> String {
    let language = without_region(locale);
    let locales = header.columns.iter().filter_map(|column| unity_locale(&column.title));
    let is_only_one = locales.filter(|other| without_region(other) == language).count() == 1;
    let known = languages.iter().find(|known| same_language(known, locale));
    let source = languages.first().filter(|source| is_only_one && same_language(source, language));
    known.or(source).map_or(locale, String::as_str).to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unitys_titles_end_in_their_locale() {
        assert_eq!(unity_locale("Chinese (Simplified)(zh-Hans)"), Some("zh-Hans"));
        assert_eq!(unity_locale("Catalan(ca)"), Some("ca"));
        assert_eq!(unity_locale("French (fr)"), Some("fr"));
        assert_eq!(unity_locale("French(fr) Comments"), None);
        assert_eq!(unity_locale("Length (ms)"), None);
    }
}
