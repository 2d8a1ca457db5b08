//! Parsers for the values of flags. They take what the window's fields take.

use std::fmt::Display;
use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, VariantArray};

use crate::files::is_ambiguous;
use crate::units::{Quantity, Setting};

/// Why the value of a flag was refused. clap prints it.
pub type ValueError = Box<dyn std::error::Error + Send + Sync>;

/// A number in the setting's unit or in another that is named, within its range.
pub fn number<Q: Quantity>(setting: Setting) -> impl Fn(&str) -> Result<Q, String> + Clone {
    move |text| {
        let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
        if is_ambiguous(digits) {
            return Err(
                "the comma could mark decimals or thousands; use a point, or no mark".to_owned()
            );
        }
        setting.parse(text)
    }
}

pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray
        + EnumMessage
        + Display
        + FromStr<Err = strum::ParseError>
        + Clone
        + Send
        + Sync,
{
    let values = T::VARIANTS
        .iter()
        .map(|it| PossibleValue::new(it.to_string()).help(it.get_documentation()));
    PossibleValuesParser::new(values).try_map(|name| name.parse::<T>())
}
