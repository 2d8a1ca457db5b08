//! The `listeners` cell: `Hero + Scout`, `gender=feminine + rank=officer`, or `anyone`.

use super::quoting::{quote, split, unquote};
use crate::dialogue::{Addressee, GENDER, Gender, PLURALITY, Plurality, Tags, Voice};
use crate::entity::Collection;
use crate::units::{UnknownVariant, parse_variant};

const WHOLE_GROUP_SUFFIX: &str = "(whole group only)";
const WORDS_FOR_ANYONE: [&str; 6] = ["anyone", "any", "all", "everyone", "*", "-"];

/// Whom a row addresses. It is an [`Addressee`] whose names have not been looked up yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Listeners {
    Voices {
        /// The names are sorted, and there is at least one.
        names: Vec<String>,
        whole_group_only: bool,
    },
    Tags(Tags),
    Anyone,
}

/// The reason why a `listeners` cell cannot be read.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ListenersError {
    #[error(
        "\"{cell}\" cannot be read as listeners; \
         write names as in Hero + Scout, or tags as in gender=feminine + rank=officer"
    )]
    Malformed { cell: String },
    #[error("the tag \"{name}\" is given twice")]
    RepeatedTag { name: String },
    #[error("a line addresses named voices or tags, not both")]
    VoicesAndTags,
    /// A gender or a plurality is not one of the known ones.
    #[error(transparent)]
    UnknownValue(#[from] UnknownVariant),
}

impl Listeners {
    /// Addresses the voices with these names, or anyone if there are none.
    pub(super) fn voices(mut names: Vec<String>, whole_group_only: bool) -> Self {
        names.sort();
        if names.is_empty() { Self::Anyone } else { Self::Voices { names, whole_group_only } }
    }

    /// Reads a cell. A name or a value with `+` or `=` in it stands in quotation marks.
    pub(super) fn parse(cell: &str) -> Result<Self, ListenersError> {
        if means_anyone(cell) {
            return Ok(Self::Anyone);
        }
        let whole_group_only = cell.ends_with(WHOLE_GROUP_SUFFIX);
        let list = cell.strip_suffix(WHOLE_GROUP_SUFFIX).unwrap_or(cell);
        let mut names = Vec::new();
        let mut tags = Tags::new();
        for item in split(list, '+') {
            let sides: Vec<String> = split(item, '=').map(unquote).collect();
            match sides.as_slice() {
                [name] if !name.is_empty() => names.push(name.clone()),
                [name, value] if !name.is_empty() && !value.is_empty() => {
                    add_tag(&mut tags, name, value)?;
                }
                _ => return Err(ListenersError::Malformed { cell: list.to_owned() }),
            }
        }
        if names.is_empty() {
            Ok(Self::Tags(tags))
        } else if tags.is_empty() {
            Ok(Self::voices(names, whole_group_only))
        } else {
            Err(ListenersError::VoicesAndTags)
        }
    }

    /// Writes the cell for `addressee`, which is empty if that is anyone.
    pub fn cell(addressee: &Addressee, voices: &Collection<Voice>) -> String {
        let items: Vec<String> = match addressee {
            Addressee::Tags(tags) => {
                tags.iter().map(|(name, value)| format!("{name}={}", escape(value))).collect()
            }
            _ => addressee.parts(voices).iter().map(|name| escape(name)).collect(),
        };
        let list = items.join(" + ");
        match addressee {
            Addressee::Voices { whole_group_only: true, .. } => {
                format!("{list} {WHOLE_GROUP_SUFFIX}")
            }
            _ => list,
        }
    }
}

fn means_anyone(cell: &str) -> bool {
    WORDS_FOR_ANYONE.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

/// Adds a tag to `tags`. Gender and plurality, and their values, are given their one spelling.
fn add_tag(tags: &mut Tags, name: &str, value: &str) -> Result<(), ListenersError> {
    let (name, value) = if name.eq_ignore_ascii_case(GENDER) {
        let gender: Gender = parse_variant(value)?;
        (GENDER, gender.to_string())
    } else if name.eq_ignore_ascii_case(PLURALITY) {
        let plurality: Plurality = parse_variant(value)?;
        (PLURALITY, plurality.to_string())
    } else {
        (name, value.to_owned())
    };
    match tags.insert(name.to_owned(), value) {
        Some(_) => Err(ListenersError::RepeatedTag { name: name.to_owned() }),
        None => Ok(()),
    }
}

/// Quotes a name or a value if [`Listeners::parse`] would otherwise misread it.
fn escape(text: &str) -> String {
    let is_plain = !text.contains(['+', '=', '"'])
        && !means_anyone(text)
        && !text.ends_with(WHOLE_GROUP_SUFFIX)
        && text == text.trim();
    if is_plain { text.to_owned() } else { quote(text) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_sorted_and_may_be_for_the_whole_group_only() {
        let names = vec!["Hero".to_owned(), "Scout".to_owned()];
        assert_eq!(
            Listeners::parse("Scout + Hero (whole group only)"),
            Ok(Listeners::Voices { names, whole_group_only: true })
        );
    }

    #[test]
    fn an_awkward_name_comes_back_as_it_was_written() {
        for name in ["R2+D2", "a=b", "\"Ace\" Ann", "All", " Ann", "Mob (whole group only)"] {
            let expected = Listeners::voices(vec![name.to_owned()], false);
            assert_eq!(Listeners::parse(&escape(name)), Ok(expected));
        }
    }

    #[test]
    fn a_bad_cell_says_what_is_wrong_with_it() {
        for (cell, expected) in [
            ("Ann +", ListenersError::Malformed { cell: "Ann +".to_owned() }),
            ("Gender=f + gender=m", ListenersError::RepeatedTag { name: "gender".to_owned() }),
            ("Ann + rank=x", ListenersError::VoicesAndTags),
        ] {
            assert_eq!(Listeners::parse(cell), Err(expected));
        }
    }
}
