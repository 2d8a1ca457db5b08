//! Entities of one kind, kept so that an undo snapshot shares all that did not change.

use std::sync::Arc;

use imbl::OrdMap;
use imbl::ordmap::DiffItem;

use super::id::Id;

/// Entities in the order in which they were added. A clone is O(1), and a change is O(log n).
#[derive(Debug)]
pub struct Collection<T> {
    /// The place of each entity in the order. Ranks may have gaps, and ties go by id.
    ///
    /// The keys are the bits of the ids, so that every kind of entity shares one copy of the map's code.
    ranks: OrdMap<u64, u64>,
    /// The entities by rank and id.
    ordered: OrdMap<(u64, Id<T>), Arc<T>>,
}

impl<T> Default for Collection<T> {
    fn default() -> Self {
        Self { ranks: OrdMap::new(), ordered: OrdMap::new() }
    }
}

impl<T> Clone for Collection<T> {
    fn clone(&self) -> Self {
        Self { ranks: self.ranks.clone(), ordered: self.ordered.clone() }
    }
}

impl<T: PartialEq> PartialEq for Collection<T> {
    fn eq(&self, other: &Self) -> bool {
        if self.ranks.ptr_eq(&other.ranks) {
            return self.changes_since(other).next().is_none();
        }
        self.len() == other.len()
            && self.iter().zip(other.iter()).all(|((id, entity), (other_id, other_entity))| {
                id == other_id && (Arc::ptr_eq(entity, other_entity) || entity == other_entity)
            })
    }
}

impl<T> Collection<T> {
    pub fn len(&self) -> usize {
        self.ranks.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ranks.is_empty()
    }

    /// Returns whether one is an untouched clone of the other, in O(1).
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.ordered.ptr_eq(&other.ordered)
    }

    pub(crate) fn contains(&self, id: Id<T>) -> bool {
        self.ranks.contains_key(&id.bits())
    }

    pub fn get(&self, id: Id<T>) -> Option<&Arc<T>> {
        self.ordered.get(&(*self.ranks.get(&id.bits())?, id))
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id<T>, &Arc<T>)> {
        self.ordered.iter().map(|(&(_, id), entity)| (id, entity))
    }

    pub fn values(&self) -> impl Iterator<Item = &Arc<T>> {
        self.ordered.values()
    }

    /// Returns each entity with its id and its rank, sorted by id.
    pub(crate) fn by_id(&self) -> impl Iterator<Item = (Id<T>, u64, &Arc<T>)> {
        // One sort is quicker than a search for each id, whose places are scattered in memory.
        let mut entities: Vec<_> =
            self.ordered.iter().map(|(&(rank, id), entity)| (id, rank, entity)).collect();
        entities.sort_unstable_by_key(|&(id, ..)| id);
        entities.into_iter()
    }

    pub fn first_id(&self) -> Option<Id<T>> {
        self.ordered.get_min().map(|((_, id), _)| *id)
    }

    pub(crate) fn last_id(&self) -> Option<Id<T>> {
        self.ordered.get_max().map(|((_, id), _)| *id)
    }

    /// Returns `id` if that entity still exists, or else the id of the first.
    pub(crate) fn existing_or_first(&self, id: Option<Id<T>>) -> Option<Id<T>> {
        id.filter(|&id| self.contains(id)).or_else(|| self.first_id())
    }

    /// Replaces the entity where it stands, or appends it.
    pub(crate) fn put(&mut self, id: Id<T>, entity: T) {
        let rank = match self.ranks.get(&id.bits()) {
            Some(&rank) => rank,
            None => {
                let last = self.ordered.get_max();
                let rank = last.map_or(0, |((last_rank, _), _)| last_rank.saturating_add(1));
                self.ranks.insert(id.bits(), rank);
                rank
            }
        };
        self.ordered.insert((rank, id), Arc::new(entity));
    }

    /// Adds an entity at a rank from [`Self::by_id`].
    pub(crate) fn put_at(&mut self, id: Id<T>, rank: u64, entity: T) {
        self.remove(id);
        self.ranks.insert(id.bits(), rank);
        self.ordered.insert((rank, id), Arc::new(entity));
    }

    /// Appends an entity under a new id.
    pub fn add(&mut self, entity: T) -> Id<T> {
        let id = Id::random();
        self.put(id, entity);
        id
    }

    pub fn remove(&mut self, id: Id<T>) {
        if let Some(rank) = self.ranks.remove(&id.bits()) {
            self.ordered.remove(&(rank, id));
        }
    }
}

impl<T: PartialEq> Collection<T> {
    /// Returns the ids that were added, changed or removed since `old`. What the two share is skipped
    /// without being looked at, so this is quick after a small edit.
    pub(crate) fn changes_since<'a>(&'a self, old: &'a Self) -> impl Iterator<Item = Id<T>> + 'a {
        old.ordered.diff(&self.ordered).map(|change| match change {
            DiffItem::Add(&(_, id), _)
            | DiffItem::Remove(&(_, id), _)
            | DiffItem::Update { new: (&(_, id), _), .. } => id,
        })
    }
}

impl<T: Clone> Collection<T> {
    /// Changes an entity if it exists, copying it first if a snapshot shares it.
    pub fn update(&mut self, id: Id<T>, change: impl FnOnce(&mut T)) {
        if let Some(entity) = self.get_mut(id) {
            change(entity);
        }
    }

    fn get_mut(&mut self, id: Id<T>) -> Option<&mut T> {
        let rank = *self.ranks.get(&id.bits())?;
        self.ordered.get_mut(&(rank, id)).map(Arc::make_mut)
    }

    /// Does what [`Self::update`] does, for a change that can be refused.
    pub(crate) fn try_update<E>(
        &mut self,
        id: Id<T>,
        change: impl FnOnce(&mut T) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut result = Ok(());
        self.update(id, |entity| result = change(entity));
        result
    }

    /// Changes every entity, after which none is shared with a snapshot.
    pub fn update_all(&mut self, mut change: impl FnMut(&mut T)) {
        for &bits in self.ranks.clone().keys() {
            self.update(Id::from_bits(bits), &mut change);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn letters(collection: &Collection<char>) -> String {
        collection.values().map(|letter| **letter).collect()
    }

    #[test]
    fn a_replaced_entity_keeps_its_place_and_a_new_one_goes_last() {
        let mut collection = Collection::default();
        let [first, second, _] = ['a', 'b', 'c'].map(|letter| collection.add(letter));
        collection.put(second, 'B');
        collection.remove(first);
        assert_eq!(collection.existing_or_first(Some(first)), Some(second));
        collection.put(first, 'A');
        assert_eq!(letters(&collection), "BcA");
    }

    #[test]
    fn a_snapshot_is_untouched_by_edits_and_shows_what_they_were() {
        let mut collection = Collection::default();
        let [removed, changed, _] = ['a', 'b', 'c'].map(|letter| collection.add(letter));
        let snapshot = collection.clone();
        assert!(collection.is_same(&snapshot));

        collection.remove(removed);
        collection.update(changed, |letter| *letter = 'B');
        let added = collection.add('d');
        assert_eq!(letters(&snapshot), "abc");
        let changes: Vec<_> = collection.changes_since(&snapshot).collect();
        assert_eq!(changes, [removed, changed, added]);
    }

    #[test]
    fn equality_counts_the_order_but_not_the_ranks() {
        let [first, second] = [Id::random(), Id::random()];
        let ranked = |first_rank, second_rank| {
            let mut collection = Collection::default();
            collection.put_at(first, first_rank, 'a');
            collection.put_at(second, second_rank, 'b');
            collection
        };
        assert_eq!(ranked(0, 1), ranked(5, 9));
        assert_ne!(ranked(0, 1), ranked(1, 0));
    }
}
