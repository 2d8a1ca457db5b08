//! The words of a column's title, however they are joined, and the unit that it names.

use crate::files::Column;
use crate::project::TimeUnit;
use crate::units::Unit;

/// The names of the axes, in the order of a vector.
pub const AXES: [&str; 3] = ["x", "y", "z"];

/// A title such as `Car_WorldPosX_cm`, taken apart.
#[derive(Debug, PartialEq)]
pub struct Title {
    /// The words are in lower case, and do not include the unit.
    pub words: Vec<String>,
    /// What stands in brackets, or a last word that is a unit of time or length, in lower case.
    pub unit: Option<String>,
}

impl Title {
    pub fn of(column: &Column) -> Self {
        let bracketed = column.unit.as_ref().map(|unit| unit.to_lowercase());
        // In "Position (X)", the brackets hold no unit.
        if let Some(unit) = bracketed.filter(|unit| !AXES.contains(&unit.as_str())) {
            let name = column.title.split(['(', '[']).next().unwrap_or_default();
            return Self { words: words(name), unit: Some(unit) };
        }
        let mut words = words(&column.title);
        let unit =
            words.pop_if(|word| time_unit(word).is_some() || units_per_metre(word).is_some());
        Self { words, unit }
    }

    /// Returns whether any of its words is one of `wanted`.
    pub fn has(&self, wanted: &[&str]) -> bool {
        self.words.iter().any(|word| wanted.contains(&word.as_str()))
    }

    /// Returns whether a word has one of `parts` in it, as "gametime" has "time".
    pub fn mentions(&self, parts: &[&str]) -> bool {
        self.words.iter().any(|word| parts.iter().any(|part| word.contains(part)))
    }

    pub fn time_unit(&self) -> Option<TimeUnit> {
        match &self.unit {
            Some(unit) => words(unit).iter().find_map(|word| time_unit(word)),
            None => {
                time_unit(self.words.last()?.rsplit_once("time")?.1.trim_start_matches("stamp"))
            }
        }
    }

    /// Returns whether the unit is one like m/s or degrees, which no position has.
    pub fn is_rate_or_angle(&self) -> bool {
        let unit = self.unit.as_deref().unwrap_or_default();
        unit.contains(['/', '°']) || unit.starts_with("deg") || unit.starts_with("rad")
    }

    pub fn units_per_metre(&self) -> Option<f64> {
        units_per_metre(self.unit.as_ref()?)
    }
}

fn time_unit(word: &str) -> Option<TimeUnit> {
    Some(match word {
        "s" | "sec" | "secs" | "second" | "seconds" => TimeUnit::Seconds,
        "ms" | "msec" | "msecs" | "millis" | "millisec" | "millisecond" | "milliseconds" => {
            TimeUnit::Milliseconds
        }
        "us" | "µs" | "μs" | "usec" | "micros" | "microseconds" => TimeUnit::Microseconds,
        "ns" | "nsec" | "nanos" | "nanosec" | "nanoseconds" => TimeUnit::Nanoseconds,
        _ => return None,
    })
}

fn units_per_metre(word: &str) -> Option<f64> {
    let symbol = match word {
        "metres" | "meters" => "m",
        "centimetres" | "centimeters" => "cm",
        "millimetres" | "millimeters" => "mm",
        "feet" => "ft",
        symbol => symbol,
    };
    Unit::METRES.factor_of(symbol).map(f64::recip)
}

/// Splits at punctuation, at the humps of camel case, and between letters and digits.
fn words(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(|letter: char| !letter.is_alphanumeric()) {
        let letters: Vec<char> = part.chars().collect();
        let starts_word = |index: usize| {
            let before = letters[index - 1];
            let letter = letters[index];
            let lower_follows = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
            before.is_numeric() != letter.is_numeric()
                || (letter.is_uppercase() && (before.is_lowercase() || lower_follows))
        };
        let mut start = 0;
        for end in (1..=letters.len()).filter(|&end| end == letters.len() || starts_word(end)) {
            words.push(String::from_iter(&letters[start..end]).to_lowercase());
            start = end;
        }
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_end_at_punctuation_humps_and_digits() {
        assert_eq!(words("Car2_worldPosX"), ["car", "2", "world", "pos", "x"]);
        assert_eq!(words("HMDPosition.Y"), ["hmd", "position", "y"]);
        assert_eq!(words(" XPos "), ["x", "pos"]);
    }
}
