//! The numbers that a user sets, and the range that each may take.

use std::fmt;

use super::expression::{ExpressionError, evaluate};
use super::quantity::Quantity;
use super::text::format_number;
use super::unit::Unit;

/// A number that the user sets. The window, the flags and the project file share its range.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The label of its field, which messages use too.
    pub name: &'static str,
    pub unit: Unit,
    pub min: f64,
    pub max: f64,
}

impl Setting {
    pub const fn new(name: &'static str, unit: Unit, min: f64, max: f64) -> Self {
        Self { name, unit, min, max }
    }

    /// Returns `value` as a quantity if it is from `min` to `max`, both included.
    pub fn check<Q: Quantity>(&self, value: f64) -> Result<Q, OutOfRange> {
        if (self.min..=self.max).contains(&value) {
            Ok(Q::from_value(value))
        } else {
            Err(OutOfRange { setting: *self, value })
        }
    }

    /// Does what [`Self::check`] does, for a value that may be left unset.
    pub(crate) fn check_if_set<Q: Quantity>(
        &self,
        value: Option<impl Into<f64>>,
    ) -> Result<Option<Q>, OutOfRange> {
        value.map(|value| self.check(value.into())).transpose()
    }

    /// Reads what the user typed, as [`Unit::parse`] does, and checks its range.
    pub fn parse<Q: Quantity>(&self, text: &str) -> Result<Q, NumberError> {
        let value = evaluate(text, &self.unit).map_err(|error| match error {
            ExpressionError::AmbiguousComma => NumberError::AmbiguousComma,
            ExpressionError::AmbiguousSum { term_by_term } => {
                NumberError::AmbiguousSum { text: text.to_owned(), term_by_term }
            }
            ExpressionError::MachWithoutSoundSpeed => NumberError::MachWithoutSoundSpeed,
            ExpressionError::Malformed => {
                NumberError::NotANumber { text: text.to_owned(), unit: self.unit }
            }
        })?;
        Ok(self.check(value)?)
    }

    /// Returns the same setting with its range converted to `unit`, which is of the same kind.
    pub(crate) fn in_unit(self, unit: Unit) -> Self {
        let factor = unit.per_base_unit() / self.unit.per_base_unit();
        Self { unit, min: self.min * factor, max: self.max * factor, ..self }
    }

    /// Returns the nearest value that is in range.
    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }
}

/// Why typed text is not a value of a setting.
#[derive(Debug, thiserror::Error)]
pub enum NumberError {
    #[error("\"{text}\" is not a number; type one, with or without a unit ({})", unit.symbol_list())]
    NotANumber { text: String, unit: Unit },
    #[error(
        "the comma could mark decimals or thousands; \
         use a point for decimals, and no mark for thousands"
    )]
    AmbiguousComma,
    #[error("\"{text}\" can be read in two ways; give each term its unit")]
    AmbiguousSum {
        text: String,
        /// The value if each term without a unit is in the setting's.
        term_by_term: f64,
    },
    #[error("a Mach number is a multiple of the speed of sound, so it cannot set that speed")]
    MachWithoutSoundSpeed,
    #[error(transparent)]
    OutOfRange(#[from] OutOfRange),
}

/// A value that lies outside the range of its setting.
#[derive(Debug, thiserror::Error)]
pub struct OutOfRange {
    pub setting: Setting,
    pub value: f64,
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { setting, value } = self;
        let name = setting.name.to_lowercase();
        let min = format_number(setting.min, 6);
        let max = setting.unit.label(&format_number(setting.max, 6));
        write!(f, "{name} must be from {min} to {max}, not ")?;
        // Written out, a huge value would take up to 309 digits.
        if value.abs() < 1e15 { write!(f, "{value}") } else { write!(f, "{value:e}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GAP: Setting = Setting::new("Gap", Unit::METRES, -1.0, 5000.0);

    fn refusal(text: &str) -> String {
        GAP.parse::<f64>(text).map_or_else(|error| error.to_string(), |value| value.to_string())
    }

    #[test]
    fn a_range_includes_its_ends_and_no_nan() {
        assert!(GAP.check::<f64>(-1.0).is_ok());
        assert!(GAP.check::<f64>(5000.0).is_ok());
        assert!(GAP.check::<f64>(f64::NAN).is_err());
    }

    #[test]
    fn a_refusal_says_what_would_be_accepted() {
        assert_eq!(refusal("6 km"), "gap must be from -1 to 5000 m, not 6000");
        assert_eq!(refusal("1e300"), "gap must be from -1 to 5000 m, not 1e300");
        assert_eq!(
            refusal("far"),
            "\"far\" is not a number; type one, with or without a unit (m, mm, cm, km, ft, in)"
        );
    }

    #[test]
    fn an_ambiguous_comma_is_refused_in_any_operand() {
        for text in ["3,400", "3,400 cm", "1 + 3,400", "3,400 / 2"] {
            assert_eq!(
                refusal(text),
                "the comma could mark decimals or thousands; \
                 use a point for decimals, and no mark for thousands"
            );
        }
    }
}
