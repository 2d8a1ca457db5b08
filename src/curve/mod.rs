//! Drawn curves: their value anywhere, the edits to them, and tables that follow them.

mod domain;
mod edit;
mod fit;
mod model;
mod point;
mod precision;
mod shape;
mod stroke;

pub use domain::{Domain, LOW_PASS, PITCH, VOLUME};
pub use fit::{Fit, TOLERANCE};
pub use model::{Curve, CurveError};
pub use point::Point;
pub use precision::Precision;
pub use shape::{Shape, UnknownShape};
pub use stroke::simplify;
