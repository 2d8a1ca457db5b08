//! Names for files and tabs, made from names that the user chose.

use std::collections::{HashMap, HashSet};

use crate::entity::{FORBIDDEN_MARKS, MAX_STEM_BYTES, collision_key, is_device_name, shortened};

/// Returns `name` as a file name that every system allows.
///
/// Each forbidden character becomes an underscore, and spaces and dots at the ends are dropped.
/// A name that Windows keeps for a device, such as `CON`, gets an underscore in front. A long
/// name is shortened, so that there is room for a number and an extension.
pub fn legal_name(name: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || FORBIDDEN_MARKS.contains(c);
    let name = name.trim_matches([' ', '.']).replace(is_forbidden, "_");
    let name = if is_device_name(&name) { format!("_{name}") } else { name };
    shortened(&name, MAX_STEM_BYTES)
}

/// The names that have been given out. Those that differ only by case or by their Unicode spelling
/// count as one.
#[derive(Default)]
pub struct DistinctNames {
    taken: HashSet<String>,
    /// For each name that has been wanted more than once, the last number that was put after it.
    last_numbers: HashMap<String, usize>,
}

impl DistinctNames {
    /// Gives out the first of "wanted", "wanted 2", "wanted 3" and so on that is free.
    pub fn claim(&mut self, wanted: &str) -> String {
        let wanted = if wanted.is_empty() { "Unnamed" } else { wanted };
        let mut name = wanted.to_owned();
        while !self.taken.insert(collision_key(&name).to_folded_case()) {
            let number = self.last_numbers.entry(wanted.to_owned()).or_insert(1);
            *number += 1;
            name = format!("{wanted} {number}");
        }
        name
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_legal_name_is_left_alone() {
        for name in ["", "Ms A. Smith", "Conrad", "COM10", "对话 é;=+'", &"x".repeat(240)] {
            assert_eq!(legal_name(name), name);
        }
    }

    #[test]
    fn forbidden_characters_become_underscores_and_the_ends_are_trimmed() {
        assert_eq!(legal_name("a<>:\"/\\|?*\n\u{7f}\u{85}b"), "a____________b");
        assert_eq!(legal_name(" .a b. ."), "a b");
        assert_eq!(legal_name(".."), "");
    }

    #[test]
    fn the_names_of_windows_devices_do_not_pass() {
        for (name, expected) in [
            ("CON", "_CON"),
            ("nul", "_nul"),
            ("Aux.take 2", "_Aux.take 2"),
            ("COM1. ", "_COM1"),
            ("con .a", "_con .a"),
        ] {
            assert_eq!(legal_name(name), expected);
        }
    }

    #[test]
    fn names_that_differ_only_by_case_are_numbered() {
        let mut taken = DistinctNames::default();
        let names = ["Ann", "ANN", "ann", ""].map(|name| taken.claim(name));
        assert_eq!(names, ["Ann", "ANN 2", "ann 3", "Unnamed"]);
    }
}
