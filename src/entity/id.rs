//! The ids that tell entities apart.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::str::FromStr;

/// The lasting identity of an entity of type `T`. Ids are random, so that two branches of a project
/// never make the same one.
pub struct Id<T>(u64, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub fn random() -> Self {
        Self(fastrand::u64(..), PhantomData)
    }

    /// Makes the id of an entity that is the same in every project.
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits, PhantomData)
    }

    /// Returns the id as a number, for use as a seed or a suffix.
    pub(crate) fn bits(self) -> u64 {
        self.0
    }
}

// These are written out, because a derive would require each trait of `T` too.
impl<T> Copy for Id<T> {}
impl<T> Eq for Id<T> {}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl<T> FromStr for Id<T> {
    type Err = ParseIdError;

    fn from_str(text: &str) -> Result<Self, ParseIdError> {
        u64::from_str_radix(text, 16)
            .map(|bits| Self(bits, PhantomData))
            .map_err(|_| ParseIdError { text: text.to_owned() })
    }
}

/// Text that is not an [`Id`].
#[derive(Debug, thiserror::Error)]
#[error("\"{text}\" is not an id, which has up to 16 of the characters 0 to 9 and a to f")]
pub struct ParseIdError {
    pub text: String,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_is_written_with_16_digits_and_read_with_up_to_16() {
        let rewrite = |text: &str| text.parse::<Id<()>>().ok().map(|id| id.to_string());
        assert_eq!(rewrite("Ab").as_deref(), Some("00000000000000ab"));
        assert_eq!(rewrite("10000000000000000"), None);
        assert_eq!(rewrite("guard"), None);
    }
}
