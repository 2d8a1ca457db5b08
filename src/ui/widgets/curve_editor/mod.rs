//! The curve editor. It works on a copy of the curve and hands back what the user made of it.
//!
//! A point has three kinds of coordinates. Its *value* is what the curve holds. Its place in the
//! *plot* is the same, except that either axis may be logarithmic. Its place on the *screen* is
//! in points.

mod axis;
mod backdrop;
mod commands;
mod draft;
mod dragging;
mod framing;
mod keys;
mod paint;
mod picking;
mod pointer;
mod show;
mod snap;
mod state;
mod toolbar;

pub use backdrop::{Backdrop, Dot, ReferenceCurve, SecondScale};
pub use draft::CurveAction;
pub use state::CurveEditor;
