//! Quantities, their units and ranges, and how people type and read them.

mod expression;
mod quantity;
mod setting;
mod speed_unit;
mod text;
mod unit;

pub use quantity::{
    Cents, Decibels, Degrees, Hertz, Metres, MetresPerSecond, Quantity, Ratio, Seconds,
};
pub use setting::{NumberError, OutOfRange, Setting};
pub use speed_unit::SpeedUnit;
pub(crate) use text::{MINUS_SIGN, THOUSANDS_MARKS, are_thousands, list_with_rest};
pub use text::{
    UnknownVariant, counted, format_number, is_ambiguous_number, parse_variant, round_to,
};
pub use unit::Unit;
