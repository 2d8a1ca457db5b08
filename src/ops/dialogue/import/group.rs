//! The groups within which rows that have no ids are matched to lines.

use crate::dialogue::{Addressee, Voice};
use crate::entity::{Id, normalised};

/// All that a row and a line must have in common before their texts and positions are compared.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Group {
    pub scope: Scope,
    pub speaker: Id<Voice>,
    listeners: Vec<Id<Voice>>,
    /// The addressee, if it is a set of tags.
    tags: Option<Addressee>,
}

/// The narrowest part of the project that a row names. Names are kept normalised.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    Wave(String),
    Scene(String),
    Project,
}

impl Scope {
    pub fn wave(name: &str) -> Self {
        Self::Wave(normalised(name).into_owned())
    }

    pub fn scene(name: &str) -> Self {
        Self::Scene(normalised(name).into_owned())
    }
}

impl Group {
    pub fn new(scope: Scope, speaker: Id<Voice>, addressee: &Addressee) -> Self {
        let tags = matches!(addressee, Addressee::Tags(_)).then(|| addressee.clone());
        Self { scope, speaker, listeners: addressee.named_voices().to_vec(), tags }
    }
}
