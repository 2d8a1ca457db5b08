//! Numbers as people type them, and the range that each may take.

use super::{Quantity, number};

/// A unit's symbol, and the others that may be typed in its place with what each is worth.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    pub symbol: &'static str,
    others: &'static [(&'static str, f64)],
    /// How many of this unit make 1 in `others`.
    scale: f64,
}

impl Unit {
    pub const NONE: Self = Self::new("", &[("x", 1.0), ("×", 1.0), ("%", 0.01)]);
    pub const PERCENT: Self = Self::new("%", &[("x", 100.0), ("×", 100.0)]);
    pub const PER_SECOND: Self = Self::new("/s", &[]);
    pub const CENTS: Self = Self::new(
        "ct",
        &[("c", 1.0), ("cents", 1.0), ("st", 100.0), ("semitones", 100.0), ("oct", 1200.0)],
    );
    pub const SECONDS: Self =
        Self::new("s", &[("sec", 1.0), ("seconds", 1.0), ("ms", 0.001), ("min", 60.0)]);
    pub const METRES: Self = Self::new(
        "m",
        &[("m", 1.0), ("mm", 0.001), ("cm", 0.01), ("km", 1000.0), ("ft", 0.3048), ("in", 0.0254)],
    );
    pub const METRES_PER_SECOND: Self = Self::new(
        "m/s",
        &[
            ("m/s", 1.0),
            ("cm/s", 0.01),
            ("ft/s", 0.3048),
            ("km/h", 1.0 / 3.6),
            ("kph", 1.0 / 3.6),
            ("mph", 0.44704),
            ("kn", 1852.0 / 3600.0),
        ],
    );
    pub const METRES_PER_SECOND_SQUARED: Self = Self::new("m/s²", &[("m/s2", 1.0), ("g", 9.80665)]);
    pub const HERTZ: Self = Self::new("Hz", &[("fps", 1.0), ("kHz", 1000.0)]);
    pub const LOUDNESS: Self = Self::new("LU", &[("dB", 1.0)]);
    pub const CELSIUS: Self = Self::new("°C", &[("C", 1.0)]);
    pub const DECIBELS: Self = Self::new("dB", &[("dBFS", 1.0)]);
    pub const DEGREES: Self = Self::new("°", &[("deg", 1.0)]);

    pub const DEGREES_PER_SECOND: Self = Self::new("°/s", &[("deg/s", 1.0), ("rpm", 6.0)]);
    pub const LUFS: Self = Self::new("LUFS", &[("LKFS", 1.0), ("dB", 1.0)]);

    const fn new(symbol: &'static str, others: &'static [(&'static str, f64)]) -> Self {
        Self { symbol, others, scale: 1.0 }
    }

    /// A unit of the same kind, of which `scale` make one of this.
    pub fn divided(self, symbol: &'static str, scale: f64) -> Self {
        Self { symbol, scale, ..self }
    }

    /// `number` followed by the symbol.
    pub fn after(&self, number: &str) -> String {
        let gap = if matches!(self.symbol, "" | "°") { "" } else { " " };
        format!("{number}{gap}{}", self.symbol)
    }

    /// What 1 `symbol` is in this unit.
    pub fn worth(&self, symbol: &str) -> Option<f64> {
        self.symbols().find(|(known, _)| known.eq_ignore_ascii_case(symbol)).map(|(_, worth)| worth)
    }

    /// Reads "1,5", "216 km/h", "7 st + 50" or "340 / 2". A comma is a decimal mark.
    pub fn parse(&self, text: &str) -> Option<f64> {
        let text = text.replace(',', ".").replace('−', "-");
        let (mut term, mut rest) = self.operand(&text)?;
        let mut sum = 0.0;
        while let Some(operator) = rest.chars().next() {
            let (operand, after) = self.operand(&rest[operator.len_utf8()..])?;
            match operator {
                '*' => term *= operand,
                '/' => term /= operand,
                '+' => (sum, term) = (sum + term, operand),
                '-' => (sum, term) = (sum + term, -operand),
                _ => return None,
            }
            rest = after;
        }
        Some(sum + term).filter(|value| value.is_finite())
    }

    fn symbols(&self) -> impl Iterator<Item = (&'static str, f64)> {
        let scale = self.scale;
        let others = self.others.iter().map(move |&(symbol, worth)| (symbol, worth * scale));
        std::iter::once((self.symbol, 1.0)).chain(others)
    }

    /// The leading number with its unit, and the text after it.
    fn operand<'a>(&self, text: &'a str) -> Option<(f64, &'a str)> {
        const MAX_NUMBER_LENGTH: usize = 40;
        let text = text.trim_start();
        let (value, rest) = (1..=text.len().min(MAX_NUMBER_LENGTH)).rev().find_map(|end| {
            Some((text.get(..end)?.parse::<f64>().ok()?, text[end..].trim_start()))
        })?;
        let (length, worth) = self
            .symbols()
            .filter(|(symbol, _)| {
                rest.get(..symbol.len()).is_some_and(|start| start.eq_ignore_ascii_case(symbol))
            })
            .map(|(symbol, worth)| (symbol.len(), worth))
            .max_by_key(|&(length, _)| length)
            .unwrap_or((0, 1.0));
        Some((value * worth, rest[length..].trim_start()))
    }
}

/// A number that the user sets. The window, the flags and the project file share its range.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub name: &'static str,
    pub unit: Unit,
    pub min: f64,
    pub max: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct OutOfRange(String);

impl Setting {
    pub const fn new(name: &'static str, unit: Unit, min: f64, max: f64) -> Self {
        Self { name, unit, min, max }
    }

    pub fn check<Q: Quantity>(&self, value: f64) -> Result<Q, OutOfRange> {
        if (self.min..=self.max).contains(&value) {
            return Ok(Q::from_value(value));
        }
        let (min, max) = (number(self.min, 6), self.unit.after(&number(self.max, 6)));
        let name = self.name.to_lowercase();
        let value = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
        Err(OutOfRange(format!("{name} must be from {min} to {max}, not {value}")))
    }

    /// Reads what the user typed, as [`Unit::parse`] does, and checks it.
    pub fn parse<Q: Quantity>(&self, text: &str) -> Result<Q, String> {
        let value = self.unit.parse(text).ok_or_else(|| {
            let units = self.unit.symbols().map(|(symbol, _)| symbol).filter(|it| !it.is_empty());
            let mut units: Vec<_> = units.collect();
            units.dedup();
            format!("\"{text}\" is not a number, alone or with one of {}", units.join(", "))
        })?;
        self.check(value).map_err(|error| error.0)
    }

    pub fn clamp(&self, value: f64) -> f64 {
        value.clamp(self.min, self.max)
    }
}
