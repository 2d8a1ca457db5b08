//! Judging a column by its first cells, where its title does not settle what it holds.

use std::collections::HashSet;

use crate::files::Header;

/// The number of rows that are looked at.
const SAMPLE_ROWS: usize = 50;

/// Returns the first cells of a column that are not blank.
pub(super) fn sample<'a>(header: &Header<'a>, column: usize) -> Vec<&'a str> {
    let cells = header.rows().take(SAMPLE_ROWS).flatten().map(|row| row.text(column));
    cells.filter(|cell| !cell.is_empty()).collect()
}

/// Counts the spaces in a column's first cells, as a measure of how much it is like speech.
pub(super) fn count_spaces(header: &Header, column: usize) -> usize {
    sample(header, column).iter().map(|cell| cell.matches(' ').count()).sum()
}

/// Returns whether a cell looks like `gate_01`, `gate.open` or `GateOpen`, and unlike a spoken word.
pub fn is_like_id(cell: &str) -> bool {
    let characters: Vec<char> = cell.chars().collect();
    let has_hump =
        characters.windows(2).any(|pair| pair[0].is_lowercase() && pair[1].is_uppercase());
    let has_joint = characters.windows(3).any(|three| {
        let joins_words = three[0].is_ascii_alphanumeric() && three[2].is_ascii_alphanumeric();
        // "Uh-huh" is a word.
        let is_joint =
            ".:/".contains(three[1]) || (three[1] == '-' && !characters[0].is_uppercase());
        joins_words && is_joint
    });
    let has_mark = cell.contains(|character: char| character == '_' || character.is_ascii_digit());
    !cell.contains(' ') && (has_mark || has_hump || has_joint)
}

/// Returns whether `cells` could be an engine's keys: all different, and none a phrase or a row's number.
pub(super) fn could_be_keys(cells: &[&str]) -> bool {
    let could_be_key = |cell: &&str| !cell.contains(' ') && cell.parse::<f64>().is_err();
    !cells.is_empty() && are_distinct(cells) && cells.iter().all(could_be_key)
}

pub(super) fn are_distinct(cells: &[&str]) -> bool {
    cells.iter().collect::<HashSet<_>>().len() == cells.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_told_from_a_word() {
        for id in ["gate_a", "12", "gate.open", "gate-open", "GateOpen", "line:abc"] {
            assert!(is_like_id(id), "{id}");
        }
        for word in ["Halt", "Halt.", "Uh-huh", "Well...no", "Gate 2", "yes"] {
            assert!(!is_like_id(word), "{word}");
        }
    }
}
