//! The rows that edit how a party moves.

mod fields;
mod form;
mod kind;
mod spline;

pub use form::MotionForm;
