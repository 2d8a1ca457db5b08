//! Numbers and names as text.

use std::fmt::Display;
use std::str::FromStr;

use strum::VariantArray;

/// Word processors and some locales write this in place of a hyphen.
pub const MINUS_SIGN: char = '−';
/// These mark thousands whichever the decimal mark is.
pub const THOUSANDS_MARKS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// Formats a number with at most `decimals` places, no trailing zeros and no negative zero.
pub fn format_number(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// Returns the nearest value that has `decimals` places.
pub fn round_to(value: f64, decimals: i32) -> f64 {
    let scale = 10f64.powi(decimals);
    // Adding zero turns -0 into 0.
    (value * scale).round() / scale + 0.0
}

/// Puts a count before a noun with a regular plural: "1 point", "2 points".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Joins the first few items of a list for a message, and counts the rest: "a, b and 3 more".
pub fn list_with_rest(listed: &[impl Display], unlisted: usize) -> String {
    let list = listed.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ");
    if unlisted > 0 { format!("{list} and {unlisted} more") } else { list }
}

/// Returns whether the comma in a number could mark either decimals or thousands, as in "34,000".
pub fn is_ambiguous_number(text: &str) -> bool {
    let unsigned = text.strip_prefix(['+', '-', MINUS_SIGN]).unwrap_or(text);
    let Some((before_comma, after_comma)) = unsigned.split_once(',') else { return false };
    are_thousands(before_comma.split(THOUSANDS_MARKS).chain([after_comma]))
}

/// Returns whether digits are grouped as in "12 345 678", and not as in "0 123" or "1 23".
pub fn are_thousands<'a>(mut groups: impl Iterator<Item = &'a str>) -> bool {
    let is_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
    let Some(first) = groups.next() else { return false };
    (1..=3).contains(&first.len())
        && is_digits(first)
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3 && is_digits(group))
}

/// A word that names none of an enum's variants.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("\"{text}\" is not one of {}", expected.join(", "))]
pub struct UnknownVariant {
    pub text: String,
    pub expected: Vec<String>,
}

/// Reads a variant of an enum by its name. The error lists the names that there are.
pub fn parse_variant<T: FromStr + VariantArray + Display>(text: &str) -> Result<T, UnknownVariant> {
    text.parse().map_err(|_| {
        let expected = T::VARIANTS.iter().map(T::to_string).collect();
        UnknownVariant { text: text.to_owned(), expected }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lose_trailing_zeros_and_the_sign_of_zero() {
        assert_eq!(format_number(1.5, 3), "1.5");
        assert_eq!(format_number(100.0, 2), "100");
        assert_eq!(format_number(100.0, 0), "100");
        assert_eq!(format_number(-0.001, 2), "0");
        assert!(round_to(-0.001, 2).is_sign_positive());
    }

    #[test]
    fn a_comma_is_ambiguous_only_where_it_could_mark_thousands() {
        for text in ["3,400", "34,000", "-340,000", "−1,250", "1 234,567"] {
            assert!(is_ambiguous_number(text), "{text}");
        }
        for text in ["3400", "3.400", "3,4", "3,4000", "0,125", ",125", "1234,567", "1,234,567"] {
            assert!(!is_ambiguous_number(text), "{text}");
        }
    }
}
