//! Merges the order of a list whose items have keys.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::sides::{Side, Sides};

/// The merged order of a list.
pub struct MergedOrder<K> {
    pub keys: Vec<K>,
    /// Whether the sides have rearranged one stretch of the list in different ways.
    pub has_clashing_moves: bool,
    /// Whether the sides have added the same item in different places.
    pub has_clashing_additions: bool,
}

/// Orders the keys of both sides, none of which may be there twice on one side.
///
/// The keys that both sides have are the anchors, and take the order of whichever side has moved
/// them. Any other key stays first or last if it was, and otherwise follows the anchor that it
/// followed. Where both sides add at one place, ours come first.
pub fn merge_order<K: Copy + Eq + Hash>(sides: Sides<&[K]>, winner: Side) -> MergedOrder<K> {
    let our_keys: HashSet<K> = sides.ours.iter().copied().collect();
    let anchors: HashSet<K> =
        sides.theirs.iter().copied().filter(|key| our_keys.contains(key)).collect();
    let mut order = order_anchors(sides, &anchors, winner);

    let mut first = Vec::new();
    let mut followers: HashMap<K, Vec<K>> = HashMap::new();
    let mut last = Vec::new();
    for side in [sides.ours, sides.theirs] {
        let mut previous_anchor = None;
        let mut run = Vec::new();
        for &key in side {
            if !anchors.contains(&key) {
                run.push(key);
            } else if let Some(anchor) = previous_anchor.replace(key) {
                followers.entry(anchor).or_default().append(&mut run);
            } else {
                first.append(&mut run);
            }
        }
        last.append(&mut run);
    }

    for anchor in std::mem::replace(&mut order.keys, first) {
        order.keys.push(anchor);
        order.keys.extend(followers.remove(&anchor).unwrap_or_default());
    }
    order.keys.append(&mut last);
    order
}

/// Cuts both sides into the shortest stretches that hold the same anchors, and takes each stretch
/// from the side that has rearranged it. Moves in different parts of a list so do not clash.
fn order_anchors<K: Copy + Eq + Hash>(
    sides: Sides<&[K]>,
    anchors: &HashSet<K>,
    winner: Side,
) -> MergedOrder<K> {
    let positions = |keys: &[K]| keys.iter().copied().zip(0..).collect::<HashMap<K, usize>>();
    let Sides { base, ours, theirs } = sides
        .map(|keys| keys.iter().copied().filter(|key| anchors.contains(key)).collect::<Vec<_>>());
    let base_positions = positions(&base.unwrap_or_default());
    let their_positions = positions(&theirs);
    let is_moved = |keys: &[K]| !keys.iter().filter_map(|key| base_positions.get(key)).is_sorted();

    let mut order =
        MergedOrder { keys: Vec::new(), has_clashing_moves: false, has_clashing_additions: false };
    let mut end = 0;
    for (index, key) in ours.iter().enumerate() {
        end = end.max(their_positions[key]);
        if index < end {
            continue;
        }
        let start = order.keys.len();
        let stretch = Sides { base: None, ours: &ours[start..=end], theirs: &theirs[start..=end] };
        let side = match (is_moved(stretch.ours), is_moved(stretch.theirs)) {
            (true, false) => Side::Ours,
            (false, true) => Side::Theirs,
            (true, true) => {
                order.has_clashing_moves = true;
                winner
            }
            (false, false) => {
                order.has_clashing_additions |= start < end;
                winner
            }
        };
        order.keys.extend(stretch.of(side));
    }
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(base: &str, ours: &str, theirs: &str) -> Option<String> {
        let order =
            merge_order(Sides { base: Some(base), ours, theirs }.map(str::as_bytes), Side::Ours);
        let has_clash = order.has_clashing_moves || order.has_clashing_additions;
        (!has_clash).then(|| String::from_utf8(order.keys).unwrap())
    }

    #[test]
    fn an_addition_stays_first_or_last_or_after_its_neighbour() {
        assert_eq!(merged("abc", "cba", "xaybcz").unwrap(), "xcbayz");
        assert_eq!(merged("ab", "abx", "aby").unwrap(), "abxy");
    }

    #[test]
    fn what_both_sides_added_is_there_once() {
        assert_eq!(merged("a", "ax", "axy").unwrap(), "axy");
        assert_eq!(merged("a", "ax", "ayx").unwrap(), "ayx");
        assert_eq!(merged("a", "ax", "xa"), None);
    }

    #[test]
    fn moves_clash_only_where_they_overlap() {
        assert_eq!(merged("abcd", "bacd", "abdc").unwrap(), "badc");
        assert_eq!(merged("abc", "cab", "cab").unwrap(), "cab");
        assert_eq!(merged("abc", "bac", "acb"), None);
    }
}
