//! How many changes of each kind a proposal has, in words.

use crate::units::counted;

/// The noun for each kind of change that is not a noun itself. Each takes an s in the plural.
const NOUNS: [(&str, &str); 12] = [
    ("audio", "new take"),
    ("cut", "cut line"),
    ("file name", "new file name"),
    ("id", "new id"),
    ("moved", "moved line"),
    ("not a recording", "removed take"),
    ("outdated", "outdated translation"),
    ("same as", "shared recording"),
    ("scene", "new step"),
    ("scene name", "renamed scene"),
    ("text", "changed text"),
    ("up to date", "updated translation"),
];

/// Counts the changes of one [kind](super::Change::what), as in "2 changed texts in fr".
///
/// `languages` are the project's. Any other remark in parentheses is part of a tag's name.
pub(super) fn counted_kind(count: usize, what: &str, languages: &[String]) -> String {
    for language in languages {
        if let Some(kind) = what.strip_suffix(&format!(" ({language})")) {
            return format!("{} in {language}", counted(count, &noun_for(kind)));
        }
    }
    counted(count, &noun_for(what))
}

fn noun_for(kind: &str) -> String {
    match NOUNS.iter().find(|(known, _)| *known == kind) {
        Some((_, noun)) => (*noun).to_owned(),
        None if kind.starts_with("new ") => kind.to_owned(),
        None => format!("{kind} change"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_kind_of_change_is_counted_as_a_noun() {
        let languages = ["en", "French (Canada)"].map(str::to_owned);
        for (count, what, words) in [
            (6, "new actor", "6 new actors"),
            (1, "moved", "1 moved line"),
            (2, "text (French (Canada))", "2 changed texts in French (Canada)"),
            (9, "punctuation (en)", "9 punctuation changes in en"),
            (1, "rank (army)", "1 rank (army) change"),
        ] {
            assert_eq!(counted_kind(count, what, &languages), words);
        }
    }
}
