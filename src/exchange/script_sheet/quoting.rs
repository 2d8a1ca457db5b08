//! Lists within one cell, whose items may stand in quotation marks.

use crate::units::list_with_rest;

/// A message names at most this many titles.
const MAX_LISTED: usize = 20;

/// Splits `text` at each `separator` that is outside quotation marks.
pub(super) fn split(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let mut is_quoted = false;
    text.split(move |character| {
        if character == '"' {
            is_quoted = !is_quoted;
        }
        character == separator && !is_quoted
    })
}

/// Puts `text` in quotation marks, and doubles those inside it.
pub(super) fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// Lists the titles that are not empty for a message, each in quotation marks.
pub(super) fn quoted_list<'a>(titles: impl Iterator<Item = &'a str>) -> String {
    let mut titles = titles.filter(|title| !title.is_empty());
    let listed: Vec<_> =
        titles.by_ref().take(MAX_LISTED).map(|title| format!("\"{title}\"")).collect();
    list_with_rest(&listed, titles.count())
}

/// Trims `text`, and undoes [`quote`] if it is in quotation marks.
pub(super) fn unquote(text: &str) -> String {
    let text = text.trim();
    match text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        Some(inside) => inside.replace("\"\"", "\""),
        None => text.to_owned(),
    }
}
