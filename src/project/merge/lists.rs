//! Merges lists and collections, item by item and then in their order.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::conflict::Cause;
use super::merger::{Merger, describe};
use super::order::merge_order;
use super::sides::{Side, Sides};
use crate::entity::{Collection, Id, Named};

/// What a list is called, and how much its order matters.
#[derive(Clone, Copy)]
pub enum List<'a> {
    /// The items play in this order, so the sides must agree on the place of one that both added.
    Played(&'a str),
    /// The order is only the one in which the items are shown.
    Shown(&'a str),
}

impl<'a> List<'a> {
    fn name(self) -> &'a str {
        let (Self::Played(name) | Self::Shown(name)) = self;
        name
    }
}

/// An item of a list, with the key that is the same on every side.
pub struct Entry<K, T> {
    pub key: K,
    pub item: T,
}

/// Merges lists in which no key is there twice.
pub fn merge_entries<K: Clone + Eq + Hash, T: Clone + PartialEq>(
    merger: &mut Merger,
    sides: Sides<&[Entry<K, &T>]>,
    list: List,
    describe: impl Fn(&T) -> String,
    merge_both: impl Fn(&mut Merger, Sides<&T>) -> T,
) -> Vec<Entry<K, T>> {
    let by_key = sides.map(|entries| {
        entries.iter().map(|entry| (&entry.key, entry.item)).collect::<HashMap<_, _>>()
    });
    let only_theirs = sides.theirs.iter().filter(|entry| !by_key.ours.contains_key(&entry.key));
    let mut kept = HashMap::new();
    for Entry { key, .. } in sides.ours.iter().chain(only_theirs) {
        let versions = by_key.as_ref().map(|items| items.get(key).copied());
        if let Some(item) = merger.item(versions, &describe, &merge_both) {
            kept.insert(key, item);
        }
    }

    let keys = sides.map(|entries| {
        let keys = entries.iter().map(|entry| &entry.key);
        keys.filter(|key| kept.contains_key(key)).collect::<Vec<_>>()
    });
    let keys = keys.as_ref().map(Vec::as_slice);
    let mut order = merge_order(keys, merger.winner);

    if order.has_clashing_moves || order.has_clashing_additions && matches!(list, List::Played(_)) {
        merger.conflict(Cause::BothChanged { what: format!("the order of {}", list.name()) });
    } else if order.has_clashing_additions {
        // This is no conflict, so it must not depend on the winner.
        order = merge_order(keys, Side::Ours);
    }
    let entry_of = |key: &K| Some(Entry { key: key.clone(), item: kept.remove(key)? });
    order.keys.into_iter().filter_map(entry_of).collect()
}

/// Merges lists whose items are told apart by `key`. If two items of one side share a key, nothing
/// tells which was changed, so the list is merged as one value.
pub fn merge_list<K: Clone + Eq + Hash, T: Clone + PartialEq>(
    merger: &mut Merger,
    sides: Sides<&Vec<T>>,
    list: List,
    key: impl Fn(&T) -> K,
    describe: impl Fn(&T) -> String,
    merge_both: impl Fn(&mut Merger, Sides<&T>) -> T,
) -> Vec<T> {
    let has_repeats =
        |items: &Vec<T>| items.iter().map(&key).collect::<HashSet<_>>().len() < items.len();
    if sides.up_to_date().is_some()
        || sides.base.into_iter().chain([sides.ours, sides.theirs]).any(has_repeats)
    {
        return merger.value(sides, list.name());
    }
    let entries = sides
        .map(|items| items.iter().map(|item| Entry { key: key(item), item }).collect::<Vec<_>>());
    let merged =
        merge_entries(merger, entries.as_ref().map(Vec::as_slice), list, describe, merge_both);
    merged.into_iter().map(|entry| entry.item).collect()
}

/// Merges lists of ids, which can be added, deleted and moved, but not changed.
pub fn merge_ids<T>(merger: &mut Merger, sides: Sides<&Vec<Id<T>>>, list: List) -> Vec<Id<T>> {
    merge_list(merger, sides, list, |id| *id, Id::to_string, |_, ids| *ids.ours)
}

/// Merges entities by id. Each keeps its rank where it can, as a wave's rank is in the file.
pub fn merge_collection<T: Clone + PartialEq + Named>(
    merger: &mut Merger,
    sides: Sides<&Collection<T>>,
    merge_both: impl Fn(&mut Merger, Sides<&T>) -> T,
) -> Collection<T> {
    if let Some(side) = sides.up_to_date() {
        return sides.of(side).clone();
    }
    let entries = sides.map(|entities| {
        entities.iter().map(|(key, entity)| Entry { key, item: &**entity }).collect::<Vec<_>>()
    });
    let name = format!("the {}s", T::KIND);
    let entries = entries.as_ref().map(Vec::as_slice);
    let entries = merge_entries(merger, entries, List::Shown(&name), describe, merge_both);

    let ranks = sides.map(ranks_of);
    let mut merged = Collection::default();
    let mut lowest_free_rank = 0;
    for Entry { key: id, item } in entries {
        let old_ranks = ranks.as_ref().map(|ranks| ranks.get(&id).copied());
        let wanted = old_ranks.of(old_ranks.up_to_date().unwrap_or(Side::Ours));
        let wanted = wanted.or(old_ranks.ours).or(old_ranks.theirs).unwrap_or_default();
        let rank = wanted.max(lowest_free_rank);
        merged.put_at(id, rank, item);
        lowest_free_rank = rank.saturating_add(1);
    }
    merged
}

pub fn ranks_of<T>(entities: &Collection<T>) -> HashMap<Id<T>, u64> {
    entities.by_id().map(|(id, rank, _)| (id, rank)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::Dialogue;

    fn merge_letters([base, ours, theirs]: [&str; 3]) -> Option<String> {
        let lists = Sides { base: Some(base), ours, theirs }.map(|side| side.chars().collect());
        let names = Dialogue::default();
        let mut merger = Merger::new(Side::Ours, &names);
        let letters = merge_list(
            &mut merger,
            lists.as_ref(),
            List::Played("the letters"),
            char::clone,
            char::to_string,
            |_, letters| *letters.ours,
        );
        merger.conflicts.is_empty().then(|| String::from_iter(letters))
    }

    #[test]
    fn a_list_keeps_the_moves_additions_and_deletions_of_both() {
        assert_eq!(merge_letters(["abc", "cbax", "yac"]).as_deref(), Some("ycax"));
    }

    #[test]
    fn a_list_with_a_repeat_merges_only_if_one_side_left_it_alone() {
        assert_eq!(merge_letters(["a", "a", "aa"]).as_deref(), Some("aa"));
        assert_eq!(merge_letters(["a", "ab", "aa"]), None);
    }
}
