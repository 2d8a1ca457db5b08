//! Voices and the actors who have them.

use std::collections::BTreeMap;

use strum::{Display, EnumMessage, EnumString, VariantArray};

use crate::entity::{Id, Named};

/// The value of each tag, by the tag's name.
pub type Tags = BTreeMap<String, String>;

/// The name of the built-in tag whose value is a [`Gender`].
pub const GENDER: &str = "gender";
/// The name of the built-in tag whose value is a [`Plurality`].
pub const PLURALITY: &str = "plurality";

/// The grammatical gender of a voice, which decides how it is addressed in many languages.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Gender {
    #[default]
    #[strum(message = "Neuter", to_string = "neuter", serialize = "neutral", serialize = "n")]
    Neuter,
    #[strum(message = "Masculine", to_string = "masculine", serialize = "male", serialize = "m")]
    Masculine,
    #[strum(message = "Feminine", to_string = "feminine", serialize = "female", serialize = "f")]
    Feminine,
    #[strum(message = "Mixed", to_string = "mixed")]
    Mixed,
}

/// Whether a voice is addressed as one person or as several.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray,
)]
#[strum(ascii_case_insensitive, serialize_all = "lowercase")]
pub enum Plurality {
    #[default]
    #[strum(message = "Singular")]
    Singular,
    #[strum(message = "Plural")]
    Plural,
}

/// A kind of speaker or listener. Contexts are written for voices, not for actors.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Voice {
    pub name: String,
    pub gender: Gender,
    pub plurality: Plurality,
    /// Its values of the tags that the project defines.
    pub tags: Tags,
    /// The person who records it.
    pub performer: String,
    /// Its name in Wwise and Unreal. It is empty until the first export, and then stays.
    pub export_name: String,
}

impl Voice {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Returns the tags that listeners carry together. Two or more are plural, have the gender that
    /// all share or else mixed, and have another tag only if all share it.
    pub(crate) fn shared_tags(listeners: &[&Self]) -> Tags {
        let Some((first, rest)) = listeners.split_first() else { return Tags::new() };
        let mut tags = first.tags.clone();
        tags.retain(|name, value| rest.iter().all(|voice| voice.tags.get(name) == Some(value)));
        let gender = if rest.iter().all(|voice| voice.gender == first.gender) {
            first.gender
        } else {
            Gender::Mixed
        };
        let plurality = if rest.is_empty() { first.plurality } else { Plurality::Plural };
        tags.extend([
            (GENDER.to_owned(), gender.to_string()),
            (PLURALITY.to_owned(), plurality.to_string()),
        ]);
        tags
    }
}

/// A character in the game, who speaks and listens with one voice at a time.
#[derive(Clone, Debug, PartialEq)]
pub struct Actor {
    pub name: String,
    /// The actor has one voice for each state that they can be in, such as calm or alerted.
    pub voices: Vec<Id<Voice>>,
    /// The one of `voices` that the actor has unless a scene or an audition changes it.
    pub current: Id<Voice>,
}

impl Actor {
    pub fn new(name: impl Into<String>, voice: Id<Voice>) -> Self {
        Self { name: name.into(), voices: vec![voice], current: voice }
    }
}

impl Named for Voice {
    const KIND: &'static str = "voice";

    fn name(&self) -> &str {
        &self.name
    }
}

impl Named for Actor {
    const KIND: &'static str = "actor";

    fn name(&self) -> &str {
        &self.name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn voice(gender: Gender, rank: &str) -> Voice {
        Voice { gender, tags: [("rank".to_owned(), rank.to_owned())].into(), ..Voice::default() }
    }

    fn shared(listeners: &[&Voice]) -> String {
        Voice::shared_tags(listeners).into_values().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_group_is_plural_and_keeps_only_the_tags_that_all_share() {
        let ann = voice(Gender::Feminine, "officer");
        assert_eq!(shared(&[&ann]), "feminine singular officer");
        assert_eq!(shared(&[&ann, &voice(Gender::Feminine, "cadet")]), "feminine plural");
        assert_eq!(shared(&[&ann, &voice(Gender::Masculine, "officer")]), "mixed plural officer");
    }
}
