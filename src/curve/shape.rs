//! How a segment gets from one point to the next.

use std::f64::consts::{FRAC_PI_2, PI};

use strum::{Display, EnumMessage, EnumString, VariantArray};

/// The shape of a segment. Passby's own two come first, and then Wwise's ten under the names that
/// its files use. The comment on each variant is its tooltip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(ascii_case_insensitive)]
pub enum Shape {
    /// Straight on a logarithmic axis, as physics is.
    #[strum(message = "Natural")]
    Natural,
    /// Rounded through its neighbours, without overshoot.
    #[strum(message = "Smooth")]
    Smooth,
    /// Straight on a linear axis, as in an exported table.
    #[strum(message = "Linear")]
    Linear,
    /// Holds its value, then steps at the next point.
    #[strum(message = "Constant")]
    Constant,
    /// Wwise's strongest fast start.
    #[strum(message = "Logarithmic (base 3)")]
    Log3,
    /// Wwise's constant-power fade in.
    #[strum(message = "Sine (fade in)")]
    Log2,
    /// Wwise's gentlest fast start.
    #[strum(message = "Logarithmic (base 1.41)")]
    Log1,
    /// Fast at both ends.
    #[strum(message = "Inverted S-curve")]
    InvertedSCurve,
    /// Slow at both ends.
    #[strum(message = "S-curve")]
    SCurve,
    /// Wwise's gentlest slow start.
    #[strum(message = "Exponential (base 1.41)")]
    Exp1,
    /// Wwise's constant-power fade out.
    #[strum(message = "Sine (fade out)")]
    Exp2,
    /// Wwise's strongest slow start.
    #[strum(message = "Exponential (base 3)")]
    Exp3,
}

/// A name that no [`Shape`] has.
#[derive(Debug, PartialEq, thiserror::Error)]
#[error("\"{name}\" is not a segment shape; use one such as Linear, Constant or SCurve")]
pub struct UnknownShape {
    pub name: String,
}

impl Shape {
    /// Reads a shape by the name that it has in files, in any case.
    pub(crate) fn from_name(name: &str) -> Result<Self, UnknownShape> {
        name.parse().map_err(|_| UnknownShape { name: name.to_owned() })
    }

    /// Returns the shape that a segment has when it is walked from its other end.
    pub(crate) fn mirrored(self) -> Self {
        match self {
            Self::Log3 => Self::Exp3,
            Self::Log2 => Self::Exp2,
            Self::Log1 => Self::Exp1,
            Self::Exp1 => Self::Log1,
            Self::Exp2 => Self::Log2,
            Self::Exp3 => Self::Log3,
            _ => self,
        }
    }

    /// Returns the share of the rise that is made at `t` of the way, both from 0 to 1. `Natural` and
    /// `Smooth` count as straight here: their bend comes from the curve's axis and neighbours.
    pub(super) fn ease(self, t: f64) -> f64 {
        match self {
            Self::Natural | Self::Smooth | Self::Linear => t,
            Self::Constant => 0.0,
            Self::Log3 => 1.0 - (1.0 - t).powi(3),
            Self::Log2 => (FRAC_PI_2 * t).sin(),
            Self::Log1 => t * (3.0 - t) / 2.0,
            Self::InvertedSCurve if t <= 0.5 => (PI * t).sin() / 2.0,
            Self::InvertedSCurve => 1.0 - (PI * t).sin() / 2.0,
            Self::SCurve => (1.0 - (PI * t).cos()) / 2.0,
            Self::Exp1 => t * (1.0 + t) / 2.0,
            Self::Exp2 => 1.0 - (FRAC_PI_2 * t).cos(),
            Self::Exp3 => t.powi(3),
        }
    }
}
