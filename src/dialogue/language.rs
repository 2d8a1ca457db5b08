//! Languages by code and by name.

use crate::entity::folded;

/// The English name of each language that games are commonly recorded in, after its code. The list
/// is short on purpose: a full one would take a sheet's `Id` column for Indonesian.
const LANGUAGES: &[(&str, &str)] = &[
    ("en", "english"),
    ("fr", "french"),
    ("de", "german"),
    ("es", "spanish"),
    ("it", "italian"),
    ("pt", "portuguese"),
    ("nl", "dutch"),
    ("pl", "polish"),
    ("ru", "russian"),
    ("uk", "ukrainian"),
    ("cs", "czech"),
    ("sv", "swedish"),
    ("da", "danish"),
    ("nb", "norwegian"),
    ("fi", "finnish"),
    ("hu", "hungarian"),
    ("ro", "romanian"),
    ("el", "greek"),
    ("tr", "turkish"),
    ("ar", "arabic"),
    ("he", "hebrew"),
    ("hi", "hindi"),
    ("th", "thai"),
    ("vi", "vietnamese"),
    ("ja", "japanese"),
    ("ko", "korean"),
    ("zh", "chinese"),
];

/// Returns the code of a common language, given its code or its English name in any case.
pub fn language_code(name: &str) -> Option<&'static str> {
    let is_named = |spelling: &str| spelling.eq_ignore_ascii_case(name);
    LANGUAGES
        .iter()
        .find(|(code, english)| is_named(code) || is_named(english))
        .map(|&(code, _)| code)
}

/// Returns whether two names mean one language, as "fr_FR" and "fr-fr" do, or "French" and "fr".
pub fn same_language(a: &str, b: &str) -> bool {
    let canonical = |name: &str| folded(language_code(name).unwrap_or(name)).replace('_', "-");
    a == b || canonical(a) == canonical(b)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spelling_does_not_make_another_language_but_a_region_does() {
        assert!(same_language("French", "FR"));
        assert!(same_language("pt_BR", "pt-br"));
        assert!(!same_language("pt", "pt-BR"));
    }

    #[test]
    fn an_id_column_is_not_a_language() {
        assert_eq!(language_code("Chinese"), Some("zh"));
        assert_eq!(language_code("Id"), None);
    }
}
