//! Why an entity cannot be found, named or deleted.

use std::fmt;

use crate::units::list_with_rest;

/// Why an entity cannot be found, named or deleted. A `kind` is a word such as "shot".
#[derive(Debug, thiserror::Error)]
pub enum EntityError {
    #[error("there is no {kind} named \"{name}\"; the project has {}", list_names(known, *unlisted))]
    NotFound {
        kind: &'static str,
        name: String,
        /// The first few names that do exist.
        known: Vec<String>,
        /// How many more names there are.
        unlisted: usize,
    },
    #[error("the name of each {kind} must be one line of text")]
    InvalidName { kind: &'static str },
    #[error("another {kind} is already named \"{name}\"")]
    NameTaken { kind: &'static str, name: String },
    #[error("cannot delete: {what} is used by {}", list_with_rest(referrers, *unlisted))]
    InUse {
        what: String,
        /// The first few things that use it.
        referrers: Vec<Referrer>,
        /// How many more things use it.
        unlisted: usize,
    },
}

/// Something that refers to an entity, and so stands in the way of deleting it.
#[derive(Debug, PartialEq)]
pub enum Referrer {
    Entity {
        kind: &'static str,
        name: String,
    },
    /// A line of dialogue, which has an id in place of a name.
    Line {
        id: String,
    },
}

impl fmt::Display for Referrer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entity { kind, name } => write!(f, "the {kind} \"{name}\""),
            Self::Line { id } => write!(f, "the line {id}"),
        }
    }
}

fn list_names(names: &[String], unlisted: usize) -> String {
    if names.is_empty() {
        return "none".to_owned();
    }
    let quoted: Vec<_> = names.iter().map(|name| format!("\"{name}\"")).collect();
    quoted.join(", ") + if unlisted > 0 { ", …" } else { "" }
}
