//! Numbers in a table, with either decimal mark and with or without thousands marks.

use crate::units::{MINUS_SIGN, THOUSANDS_MARKS, are_thousands};

/// The decimal mark of a table, as far as its cells tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    Point,
    Comma,
    /// The cells disagree or leave it open, so a cell that can be read both ways is refused.
    Unknown,
}

/// The reason why a cell cannot be read as a number.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NumberError {
    #[error("the cell is empty, and needs a number")]
    Empty,
    #[error("\"{cell}\" is not a number")]
    NotANumber { cell: String },
    #[error(
        "\"{cell}\" could be {with_point} or {with_comma}; save the table without thousands marks"
    )]
    Ambiguous { cell: String, with_point: f64, with_comma: f64 },
}

impl DecimalMark {
    /// Infers the mark from all of a table's cells.
    ///
    /// Cells like "1,5" and "0.125" settle it, and "1,250" does not. If no cell settles it, a point
    /// is decimal, and so is a comma in a table that is separated by semicolons.
    pub fn infer<'a>(cells: impl Iterator<Item = &'a str>, has_semicolons: bool) -> Self {
        let mut needs_point = false;
        let mut needs_comma = false;
        let mut has_ambiguous_comma = false;
        for cell in cells {
            match readings(cell) {
                (Some(_), None) => needs_point = true,
                (None, Some(_)) => needs_comma = true,
                (Some(_), Some(_)) => has_ambiguous_comma |= cell.contains(','),
                (None, None) => {}
            }
        }
        match (needs_point, needs_comma) {
            (true, true) => Self::Unknown,
            (true, false) => Self::Point,
            (false, true) => Self::Comma,
            (false, false) if !has_ambiguous_comma => Self::Point,
            (false, false) if has_semicolons => Self::Comma,
            (false, false) => Self::Unknown,
        }
    }

    /// Reads a finite number. The mark matters only for a cell that can be read both ways.
    pub fn parse(self, cell: &str) -> Result<f64, NumberError> {
        match readings(cell) {
            (Some(with_point), Some(with_comma)) => match self {
                Self::Point => Ok(with_point),
                Self::Comma => Ok(with_comma),
                Self::Unknown if with_point == with_comma => Ok(with_point),
                Self::Unknown => {
                    Err(NumberError::Ambiguous { cell: cell.to_owned(), with_point, with_comma })
                }
            },
            (Some(value), None) | (None, Some(value)) => Ok(value),
            (None, None) if cell.is_empty() => Err(NumberError::Empty),
            (None, None) => Err(NumberError::NotANumber { cell: cell.to_owned() }),
        }
    }
}

/// Returns what `cell` means if a point is the decimal mark, and what it means if a comma is.
fn readings(cell: &str) -> (Option<f64>, Option<f64>) {
    // Most cells are written as Rust reads them. A point can mark thousands only before three digits.
    if let Some(value) = parse_finite(cell)
        && cell.bytes().nth_back(3) != Some(b'.')
    {
        return (Some(value), (!cell.as_bytes().contains(&b'.')).then_some(value));
    }
    (parse_with(cell, '.'), parse_with(cell, ','))
}

/// Reads `cell` with a point or a comma as its decimal mark, and the other as a thousands mark.
fn parse_with(cell: &str, decimal_mark: char) -> Option<f64> {
    let other_mark = if decimal_mark == '.' { ',' } else { '.' };
    let is_thousands_mark = |c: char| c == other_mark || THOUSANDS_MARKS.contains(&c);
    // A cell without any of these marks needs no copy.
    if !cell.contains(|c| is_thousands_mark(c) || c == ',' || c == MINUS_SIGN) {
        return parse_finite(cell);
    }
    let cell = cell.replace(MINUS_SIGN, "-");
    let (whole, fraction) = cell.split_once(decimal_mark).unwrap_or((&cell, ""));
    let groups = whole.trim_start_matches(['-', '+']).split(is_thousands_mark);
    if whole.contains(is_thousands_mark) && !are_thousands(groups) {
        return None;
    }
    let point = if cell.contains(decimal_mark) { "." } else { "" };
    parse_finite(&format!("{}{point}{fraction}", whole.replace(is_thousands_mark, "")))
}

fn parse_finite(text: &str) -> Option<f64> {
    text.parse::<f64>().ok().filter(|value| value.is_finite())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_clear_cell_settles_the_mark_for_the_table() {
        for (cells, has_semicolons, expected) in [
            (["1,250", "0.125"], true, DecimalMark::Point),
            (["1.250", "1,5"], false, DecimalMark::Comma),
            (["1.5", "1,5"], false, DecimalMark::Unknown),
            (["1.250", "text"], true, DecimalMark::Point),
            (["1,250", "7"], true, DecimalMark::Comma),
            (["1,250", "7"], false, DecimalMark::Unknown),
        ] {
            let mark = DecimalMark::infer(cells.into_iter(), has_semicolons);
            assert_eq!(mark, expected, "{cells:?}");
        }
    }

    #[test]
    fn the_mark_decides_only_a_cell_that_reads_both_ways() {
        assert_eq!(DecimalMark::Point.parse("1,250"), Ok(1250.0));
        assert_eq!(DecimalMark::Comma.parse("1,250"), Ok(1.25));
        assert_eq!(DecimalMark::Point.parse("0,250"), Ok(0.25));
        assert_eq!(
            DecimalMark::Unknown.parse("1,250").unwrap_err().to_string(),
            "\"1,250\" could be 1250 or 1.25; save the table without thousands marks"
        );
    }

    #[test]
    fn thousands_are_read_under_any_mark() {
        for cell in ["-1,234.5", "-1.234,5", "−1 234,5", "-1'234.5", "-1\u{202f}234,5"] {
            assert_eq!(DecimalMark::Unknown.parse(cell), Ok(-1234.5), "{cell}");
        }
    }

    #[test]
    fn what_is_not_a_finite_number_is_refused() {
        assert_eq!(DecimalMark::Point.parse(""), Err(NumberError::Empty));
        for cell in ["NaN", "inf", "1e999", "1,2,3", "12 34"] {
            let expected = NumberError::NotANumber { cell: cell.to_owned() };
            assert_eq!(DecimalMark::Point.parse(cell), Err(expected));
        }
    }
}
