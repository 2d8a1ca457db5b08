//! Reads the arithmetic that may be typed in place of a number.

use super::text::is_ambiguous_number;
use super::unit::{Suffix, Unit};

/// The most bytes that one number may take up, which bounds the search for its end.
const MAX_NUMBER_LENGTH: usize = 40;

/// Why an expression has no value.
#[derive(Debug, PartialEq)]
pub(super) enum ExpressionError {
    Malformed,
    AmbiguousComma,
}

impl Unit {
    /// Reads a number or a sum of products, such as "1,5", "216 km/h", "7 st + 50" or "340 / 2".
    ///
    /// A unit applies to the whole product that it stands in, so "1/2 st" is half a semitone. A
    /// product that names no unit is in this one. A comma is a decimal mark, and is refused where
    /// it could also mark thousands.
    pub fn parse(&self, text: &str) -> Option<f64> {
        evaluate(text, self).ok()
    }
}

/// Does the work of [`Unit::parse`], and says why it failed.
pub(super) fn evaluate(text: &str, unit: &Unit) -> Result<f64, ExpressionError> {
    let text = text.replace('−', "-");
    let mut parser = Parser { unit, rest: text.trim_start() };
    let value = parser.sum()?;
    if parser.rest.is_empty() && value.is_finite() {
        Ok(value)
    } else {
        Err(ExpressionError::Malformed)
    }
}

struct Parser<'a> {
    unit: &'a Unit,
    /// The text that is still to be read. It never starts with white space.
    rest: &'a str,
}

impl Parser<'_> {
    fn sum(&mut self) -> Result<f64, ExpressionError> {
        // Adding zero turns -0 into 0.
        let mut sum = self.product()? + 0.0;
        while let Some(operator) = self.operator(['+', '-']) {
            let term = self.product()?;
            sum += if operator == '+' { term } else { -term };
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<f64, ExpressionError> {
        let mut product = 1.0;
        let mut has_unit = false;
        let mut next_operator = Some('*');
        while let Some(operator) = next_operator {
            let number = self.number()?;
            let suffix = self.suffix();
            let factor = suffix.map_or(1.0, |suffix| suffix.factor);
            product = match operator {
                '*' => product * (number * factor),
                // A second unit cancels the first: "1 oct / 2 st" is 6.
                _ if has_unit => product / (number * factor),
                _ => product / number * factor,
            };
            has_unit |= suffix.is_some();
            next_operator = self.operator(['*', '/']);
        }
        Ok(product)
    }

    /// Reads the next character if it is one of `operators`.
    fn operator(&mut self, operators: [char; 2]) -> Option<char> {
        let operator = self.rest.chars().next().filter(|next| operators.contains(next))?;
        self.advance(operator.len_utf8());
        Some(operator)
    }

    /// Reads as much text as makes one number.
    fn number(&mut self) -> Result<f64, ExpressionError> {
        for length in (1..=self.rest.len().min(MAX_NUMBER_LENGTH)).rev() {
            let Some(text) = self.rest.get(..length) else { continue };
            let Ok(value) = text.replace(',', ".").parse() else { continue };
            if is_ambiguous_number(text) {
                return Err(ExpressionError::AmbiguousComma);
            }
            self.advance(length);
            return Ok(value);
        }
        Err(ExpressionError::Malformed)
    }

    /// Reads the longest symbol that comes next, so that "mm" is not taken for "m".
    fn suffix(&mut self) -> Option<Suffix> {
        let comes_next = |suffix: &Suffix| {
            let start = self.rest.get(..suffix.symbol.len()).unwrap_or_default();
            !start.is_empty() && start.eq_ignore_ascii_case(suffix.symbol)
        };
        let suffix =
            self.unit.suffixes().filter(comes_next).max_by_key(|suffix| suffix.symbol.len())?;
        self.advance(suffix.symbol.len());
        Some(suffix)
    }

    fn advance(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_reads(unit: Unit, text: &str, expected: f64) {
        let value = unit.parse(text);
        assert!(value.is_some_and(|value| (value - expected).abs() < 1e-9), "{text}: {value:?}");
    }

    #[test]
    fn a_unit_applies_to_its_whole_product() {
        assert_reads(Unit::METRES_PER_SECOND, "100/2 km/h", 50.0 / 3.6);
        assert_reads(Unit::METRES_PER_SECOND, "100 km/h / 2", 50.0 / 3.6);
        assert_reads(Unit::METRES_PER_SECOND.subdivided("cm/s", 100.0), "10/4 m/s", 250.0);
        assert_reads(Unit::CENTS, "1/2 st", 50.0);
        assert_reads(Unit::CENTS, "3 / 2 oct / 3", 600.0);
        assert_reads(Unit::CENTS, "1 oct - 3*1/2 st", 1050.0);
        assert_reads(Unit::SECONDS, "1000/60 ms", 1.0 / 60.0);
    }

    #[test]
    fn each_term_of_a_sum_has_its_own_unit() {
        assert_reads(Unit::CENTS, "7 st + 50", 750.0);
        assert_reads(Unit::SECONDS, "2 + 250 ms", 2.25);
        assert_reads(Unit::METRES, "1 km - -2 M + 3mm", 1002.003);
    }

    #[test]
    fn two_units_in_a_quotient_cancel() {
        assert_reads(Unit::CENTS, "1 oct / 2 st", 6.0);
        assert_reads(Unit::NONE, "150% / 50%", 3.0);
    }

    #[test]
    fn a_comma_marks_decimals_unless_it_could_mark_thousands() {
        assert_reads(Unit::METRES, "3,4 + 0,125", 3.525);
        for text in ["3,400", "-3,400 cm", "1 + 3,400", "3,400 / 2", "2*1,000mm"] {
            assert_eq!(Unit::METRES.parse(text), None, "{text}");
        }
    }

    #[test]
    fn what_is_not_a_finite_sum_has_no_value() {
        for text in ["", "st", "1 st st", "1 +", "* 2", "1/0 st", "1e999", "1 é", "(1)"] {
            assert_eq!(Unit::CENTS.parse(text), None, "{text}");
        }
    }
}
