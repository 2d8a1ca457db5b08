//! Reads the arithmetic that may be typed in place of a number.

use std::cmp::Reverse;

use super::text::{MINUS_SIGN, is_ambiguous_number};
use super::unit::{MACH, Suffix, Unit};

/// The most bytes that one number may take up, which bounds the search for its end.
const MAX_NUMBER_LENGTH: usize = 40;

/// Why an expression has no value.
#[derive(Debug, PartialEq)]
pub(super) enum ExpressionError {
    Malformed,
    AmbiguousComma,
    /// A term without a unit could be in the field's unit, or in that of another term.
    AmbiguousSum {
        /// The value if each such term is in the field's unit.
        term_by_term: f64,
    },
    /// A Mach number was typed where there is no speed of sound to measure it against.
    MachWithoutSoundSpeed,
}

impl Unit {
    /// Reads a number or a sum of products, such as "1,5", "216 km/h", "7 st + 50" or "340 / 2".
    ///
    /// A unit applies to the whole product that it stands in, so "1/2 st" is half a semitone. In a
    /// speed it applies to the whole sum, so "100 + 20 km/h" is 120 km/h. Elsewhere a term without
    /// a unit is in this one, and is refused where it could also be in another term's. A comma is a
    /// decimal mark, and is refused where it could also mark thousands.
    pub fn parse(&self, text: &str) -> Option<f64> {
        evaluate(text, self).ok()
    }
}

/// Does the work of [`Unit::parse`], and says why it failed.
pub(super) fn evaluate(text: &str, unit: &Unit) -> Result<f64, ExpressionError> {
    let text = text.replace(MINUS_SIGN, "-");
    let mut parser = Parser { unit, rest: text.trim_start() };
    let terms = parser.terms()?;
    if !parser.rest.is_empty() {
        return Err(ExpressionError::Malformed);
    }
    let sum_with = |bare_factor: f64| {
        let value = |term: &Term| term.value * if term.unit.is_some() { 1.0 } else { bare_factor };
        // Adding zero turns -0 into 0.
        let sum = terms.iter().map(value).sum::<f64>() + 0.0;
        if sum.is_finite() { Ok(sum) } else { Err(ExpressionError::Malformed) }
    };
    match factor_of_bare_terms(&terms, unit) {
        Some(factor) => sum_with(factor),
        None => Err(ExpressionError::AmbiguousSum { term_by_term: sum_with(1.0)? }),
    }
}

/// One product of a sum, with its sign.
struct Term {
    /// It has been converted to the field's unit if the term names a unit.
    value: f64,
    unit: Option<Suffix>,
}

/// Returns the size of the unit that the terms without one are in, unless that is open to doubt.
fn factor_of_bare_terms(terms: &[Term], unit: &Unit) -> Option<f64> {
    let named = || terms.iter().filter_map(|term| term.unit);
    let Some(first_bare) = terms.iter().position(|term| term.unit.is_none()) else {
        return Some(1.0);
    };
    if unit.is_speed() {
        // Nobody writes a speed in two units without naming both.
        let factor = named().next().map_or(1.0, |suffix| suffix.factor);
        let is_shared = named().all(|suffix| suffix.factor == factor && suffix.symbol != MACH);
        return is_shared.then_some(factor);
    }
    // Large units may come first and leave the rest to the field's own, as in "7 st + 50".
    let is_clear = terms.iter().enumerate().all(|(index, term)| {
        term.unit.is_none_or(|Suffix { factor, .. }| {
            factor == 1.0 || (factor > 1.0 && index < first_bare)
        })
    });
    is_clear.then_some(1.0)
}

struct Parser<'a> {
    unit: &'a Unit,
    /// The text that is still to be read. It never starts with white space.
    rest: &'a str,
}

impl Parser<'_> {
    fn terms(&mut self) -> Result<Vec<Term>, ExpressionError> {
        let mut terms = vec![self.product()?];
        while let Some(operator) = self.operator(['+', '-']) {
            let term = self.product()?;
            terms.push(if operator == '+' { term } else { Term { value: -term.value, ..term } });
        }
        Ok(terms)
    }

    fn product(&mut self) -> Result<Term, ExpressionError> {
        let mut product = 1.0;
        let mut unit = None;
        let mut next_operator = Some('*');
        while let Some(operator) = next_operator {
            let prefix = self.mach()?;
            let number = self.number()?;
            let suffix = prefix.or_else(|| self.suffix());
            let factor = suffix.map_or(1.0, |suffix| suffix.factor);
            product = match operator {
                '*' => product * (number * factor),
                // A second unit cancels the first: "1 oct / 2 st" is 6.
                _ if unit.is_some() => product / (number * factor),
                _ => product / number * factor,
            };
            unit = unit.or(suffix);
            next_operator = self.operator(['*', '/']);
        }
        Ok(Term { value: product, unit })
    }

    /// Reads the word "Mach" before a speed's number.
    fn mach(&mut self) -> Result<Option<Suffix>, ExpressionError> {
        if self.unit.is_speed() && self.comes_next(MACH) {
            self.suffix().map(Some).ok_or(ExpressionError::MachWithoutSoundSpeed)
        } else {
            Ok(None)
        }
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
        let matches = self.unit.suffixes().filter(|suffix| self.comes_next(suffix.symbol));
        // Of two that are spelt alike the first wins, which is the unit's own, with its exact factor.
        let suffix = matches.min_by_key(|suffix| Reverse(suffix.symbol.len()))?;
        self.advance(suffix.symbol.len());
        Some(suffix)
    }

    fn comes_next(&self, symbol: &str) -> bool {
        let start = self.rest.get(..symbol.len()).unwrap_or_default();
        !start.is_empty() && start.eq_ignore_ascii_case(symbol)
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
        assert_reads(Unit::SECONDS, "2 s + 250 ms", 2.25);
        assert_reads(Unit::METRES, "1 km - -2 M + 3mm", 1002.003);
    }

    #[test]
    fn one_unit_covers_a_whole_sum_of_speeds() {
        for text in ["100 + 20 km/h", "100 km/h + 20", "150 - 2*15 kph", "50 km/h + 50 + 20 kph"] {
            assert_reads(Unit::METRES_PER_SECOND, text, 120.0 / 3.6);
        }
        assert_reads(Unit::METRES_PER_SECOND, "10 m/s + 36 km/h", 20.0);
        assert_reads(Unit::METRES_PER_SECOND.subdivided("km/h", 3.6), "10 + 20 m/s", 108.0);
    }

    #[test]
    fn a_term_that_could_be_in_either_of_two_units_is_refused() {
        let speed = Unit::METRES_PER_SECOND.with_mach(340.0);
        for (unit, text, term_by_term) in [
            (Unit::SECONDS, "2 + 250 ms", 2.25),
            (Unit::SECONDS, "500 ms + 20", 20.5),
            (Unit::CENTS, "1 + 2 st", 201.0),
            (Unit::METRES, "100 + 50 cm", 100.5),
            (speed, "Mach 1 + 20", 360.0),
            (speed, "1 + 100 cm/s + 3 m/s", 5.0),
        ] {
            assert_eq!(evaluate(text, &unit), Err(ExpressionError::AmbiguousSum { term_by_term }));
        }
        assert_reads(Unit::SECONDS, "2 + 3 s", 5.0);
    }

    #[test]
    fn a_mach_number_is_a_multiple_of_the_speed_of_sound() {
        let in_water = Unit::METRES_PER_SECOND.subdivided("cm/s", 100.0).with_mach(1500.0);
        for text in ["Mach 2", "mach2", "2 Mach", "MACH 4/2", "2 * Mach 1", "Mach 1 + 1500 m/s"] {
            assert_reads(in_water, text, 300_000.0);
        }
        for text in ["Mach", "Mach 2 km/h", "Mach Mach 2"] {
            assert_eq!(in_water.parse(text), None, "{text}");
        }
        let refusal = evaluate("Mach 2", &in_water.without_mach());
        assert_eq!(refusal, Err(ExpressionError::MachWithoutSoundSpeed));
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
