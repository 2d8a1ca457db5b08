//! Works out which languages or tags a side has renamed. They have no ids, so the evidence is that
//! their values are now under another name, or that another name stands in their place.

use std::collections::{HashMap, HashSet};

/// A value that is kept under a language or a tag, such as a line's French text.
pub struct Usage<'a> {
    pub name: &'a str,
    /// Identifies the voice, line or other thing that has the value.
    pub holder: String,
    pub value: &'a str,
}

/// One side's languages or tags, and all that is kept under them.
pub struct Names<'a> {
    pub list: &'a [String],
    pub usages: Vec<Usage<'a>>,
}

/// Tells whether an old index and a new one are a pair, given the origins found so far.
type PairRule<'a> = dyn Fn(usize, usize, &[Option<usize>]) -> bool + 'a;

/// Returns, for each name of `side`, its index in `base`, or `None` if it is new. `is_same` tells
/// whether two spellings mean one thing. With `keeps_first`, the first name cannot be deleted.
pub fn origins(
    base: &Names,
    side: &Names,
    is_same: fn(&str, &str) -> bool,
    keeps_first: bool,
) -> Vec<Option<usize>> {
    let mut origins = vec![None; side.list.len()];
    let mut pair_where = |is_pair: &PairRule| {
        for old in 0..base.list.len() {
            let is_free_pair = |&new: &usize| origins[new].is_none() && is_pair(old, new, &origins);
            if !origins.contains(&Some(old))
                && let Some(new) = (0..side.list.len()).find(is_free_pair)
            {
                origins[new] = Some(old);
            }
        }
    };
    let votes = Votes::count(base, side);
    let has_same_name = |old: usize, new: usize| base.list[old] == side.list[new];
    let has_same_values = |old: usize, new: usize| votes.agree(&base.list[old], &side.list[new]);

    pair_where(&|old, new, _| has_same_name(old, new) && (old == new || has_same_values(old, new)));
    pair_where(&|old, new, _| old == new && has_same_values(old, new));
    pair_where(&|old, new, _| has_same_name(old, new));
    pair_where(&|old, new, _| has_same_values(old, new));
    pair_where(&|old, new, _| is_same(&base.list[old], &side.list[new]));
    // A new name is added at the end, so one that stands between the old neighbours is a rename.
    // At the end of the list, a rename cannot be told from a deletion and an addition.
    pair_where(&|old, new, origins| {
        let follows_same = match new.checked_sub(1) {
            Some(before) => old > 0 && origins[before] == Some(old - 1),
            None => old == 0,
        };
        let precedes_same = origins.get(new + 1) == Some(&Some(old + 1));
        follows_same && (precedes_same || keeps_first && old == 0)
    });
    origins
}

/// How many of the ancestor's values a side has under each name.
struct Votes<'a> {
    /// The number of values under each old name whose holders the side still has.
    totals: HashMap<&'a str, usize>,
    /// The number of values that are unchanged, by their old name and their new.
    matches: HashMap<[&'a str; 2], usize>,
}

impl<'a> Votes<'a> {
    fn count(base: &Names<'a>, side: &Names<'a>) -> Self {
        let holders: HashSet<&str> = side.usages.iter().map(|usage| &*usage.holder).collect();
        let mut names_by_value: HashMap<[&str; 2], HashSet<&str>> = HashMap::new();
        for usage in &side.usages {
            names_by_value.entry([&usage.holder, usage.value]).or_default().insert(usage.name);
        }
        let mut votes = Self { totals: HashMap::new(), matches: HashMap::new() };
        for usage in base.usages.iter().filter(|usage| holders.contains(&*usage.holder)) {
            *votes.totals.entry(usage.name).or_default() += 1;
            for &name in names_by_value.get(&[&*usage.holder, usage.value]).into_iter().flatten() {
                *votes.matches.entry([usage.name, name]).or_default() += 1;
            }
        }
        votes
    }

    /// Returns whether at least half of the values of `old` are under `new`. Fewer could be chance,
    /// as "OK" is the same in many languages.
    fn agree(&self, old: &str, new: &str) -> bool {
        self.matches.get(&[old, new]).is_some_and(|matches| 2 * matches >= self.totals[old])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word is a name, and may be followed by `=` and the value that one voice has under it.
    fn origins_of(base: &str, side: &str) -> Vec<Option<usize>> {
        fn usages(text: &str) -> Vec<Usage<'_>> {
            let pairs = text.split(' ').filter_map(|word| word.split_once('='));
            pairs.map(|(name, value)| Usage { name, holder: String::new(), value }).collect()
        }
        let list =
            |text: &str| text.split(' ').map(|word| word[..1].to_owned()).collect::<Vec<_>>();
        origins(
            &Names { list: &list(base), usages: usages(base) },
            &Names { list: &list(side), usages: usages(side) },
            str::eq_ignore_ascii_case,
            false,
        )
    }

    #[test]
    fn a_rename_is_told_by_its_values_or_its_place() {
        assert_eq!(origins_of("a b=1", "a x=1"), [Some(0), Some(1)]);
        assert_eq!(origins_of("a b", "x b"), [Some(0), Some(1)]);
        assert_eq!(origins_of("a b", "a B"), [Some(0), Some(1)]);
        assert_eq!(origins_of("a=1 b=2", "b=1 a=2"), [Some(0), Some(1)]);
        assert_eq!(origins_of("a=1", "x=1 a"), [Some(0), None]);
    }

    #[test]
    fn a_move_or_a_deletion_is_no_rename() {
        assert_eq!(origins_of("a=1 b=1", "b=1 a=1"), [Some(1), Some(0)]);
        assert_eq!(origins_of("a b", "a x"), [Some(0), None]);
        assert_eq!(origins_of("a b", "b x"), [Some(1), None]);
    }
}
