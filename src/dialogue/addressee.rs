//! Whom a context is spoken to.

use super::cast::{Tags, Voice};
use crate::entity::{Collection, Id};

/// The listeners that a context is meant for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Addressee {
    /// The listeners are given by name.
    Voices {
        /// The list is sorted and never empty. A voice that stands in it twice means two such listeners.
        voices: Vec<Id<Voice>>,
        /// Whether the context is withheld from a part of the group.
        whole_group_only: bool,
    },
    /// The listeners must carry all of these tags, of which there is at least one.
    Tags(Tags),
    /// The context is the fallback for any listeners, or none.
    Anyone,
}

impl Addressee {
    /// Addresses these voices, or anyone if there are none.
    pub fn voices(mut voices: Vec<Id<Voice>>, whole_group_only: bool) -> Self {
        voices.sort();
        let whole_group_only = whole_group_only && voices.len() > 1;
        if voices.is_empty() { Self::Anyone } else { Self::Voices { voices, whole_group_only } }
    }

    /// Addresses listeners with these tags, or anyone if there are none.
    pub fn tags(tags: Tags) -> Self {
        if tags.is_empty() { Self::Anyone } else { Self::Tags(tags) }
    }

    /// Returns the voices that are addressed by name, which may be none.
    pub(crate) fn named_voices(&self) -> &[Id<Voice>] {
        if let Self::Voices { voices, .. } = self { voices } else { &[] }
    }

    /// Returns whether both address the same listeners, with or without "whole group only".
    pub(crate) fn has_same_listeners(&self, other: &Self) -> bool {
        self == other
            || !self.named_voices().is_empty() && self.named_voices() == other.named_voices()
    }

    /// Returns each voice's name, or each tag as `name=value`, in alphabetical order.
    pub(crate) fn parts(&self, voices: &Collection<Voice>) -> Vec<String> {
        let mut parts: Vec<String> = match self {
            Self::Tags(tags) => {
                tags.iter().map(|(name, value)| format!("{name}={value}")).collect()
            }
            _ => self.named_voices().iter().map(|&id| voices.name_of(id).to_owned()).collect(),
        };
        parts.sort();
        parts
    }

    /// Names the listeners, as in "Hero + Scout", "rank=officer" or "anyone".
    pub fn describe(&self, voices: &Collection<Voice>) -> String {
        if *self == Self::Anyone { "anyone".to_owned() } else { self.parts(voices).join(" + ") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_listeners_make_the_same_addressee_however_they_are_given() {
        let [hero, scout] = [Id::random(), Id::random()];
        let group = Addressee::voices(vec![hero, scout], false);
        assert_eq!(Addressee::voices(vec![scout, hero], false), group);
        assert!(Addressee::voices(vec![scout, hero], true).has_same_listeners(&group));
        assert_eq!(Addressee::voices(vec![hero], true), Addressee::voices(vec![hero], false));
        assert_eq!(Addressee::voices(Vec::new(), true), Addressee::Anyone);
    }
}
