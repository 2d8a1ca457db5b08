//! Collections of entities, and the links between them.

use super::invalid::{Inconsistency, Invalid};
use super::schema;
use crate::doppler::{Attenuation, Profile};
use crate::entity::{Collection, Id, Named};

/// The settings that shots, scenes and exports link to, which are loaded before them.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub profiles: &'a Collection<Profile>,
    pub attenuations: &'a Collection<Attenuation>,
}

/// An entity as it stands in the file.
pub trait StoredEntity {
    fn id(&self) -> &str;
    fn name(&self) -> &str;

    /// Returns its place in the collection, if that is not its place in the file.
    fn rank(&self) -> Option<u64>;
}

macro_rules! stored_entities {
    ($($name:ident $(ranked by $rank:ident)?),*) => {$(
        impl StoredEntity for schema::$name {
            fn id(&self) -> &str {
                &self.id
            }

            fn name(&self) -> &str {
                &self.name
            }

            fn rank(&self) -> Option<u64> {
                None $(.or(Some(self.$rank)))?
            }
        }
    )*};
}

stored_entities!(Profile, Attenuation, Shot, Emitter, Voice, Actor, Scene, Wave ranked by order);

/// Loads a collection. Two entities of one name are let through, because a merge can leave them,
/// and the project's checks report them.
pub fn load_all<S: StoredEntity, T: Named>(
    stored: Vec<S>,
    mut load: impl FnMut(S) -> Result<T, Invalid>,
) -> Result<Collection<T>, Invalid> {
    let mut collection = Collection::default();
    for (index, entity) in (0..).zip(stored) {
        let place = format!("{} \"{}\"", T::KIND, entity.name());
        let rank = entity.rank().unwrap_or(index);
        let id = unused_id(entity.id(), &collection).map_err(|invalid| invalid.within(&place))?;
        let entity = load(entity).map_err(|invalid| invalid.within(&place))?;
        collection.put_at(id, rank, entity);
    }
    Ok(collection)
}

fn unused_id<T: Named>(text: &str, collection: &Collection<T>) -> Result<Id<T>, Invalid> {
    let id = text.parse()?;
    if collection.contains(id) {
        return Err(Inconsistency::RepeatedId { kind: T::KIND, id: id.to_string() }.into());
    }
    Ok(id)
}

/// Reads an id, which must be that of one of `targets`.
pub fn link<T: Named>(text: &str, targets: &Collection<T>) -> Result<Id<T>, Invalid> {
    let id = text.parse()?;
    if !targets.contains(id) {
        return Err(Inconsistency::BrokenLink { kind: T::KIND, id: text.to_owned() }.into());
    }
    Ok(id)
}

pub fn link_all<T: Named>(ids: &[String], targets: &Collection<T>) -> Result<Vec<Id<T>>, Invalid> {
    ids.iter().map(|id| link(id, targets)).collect()
}

pub fn store_ids<T>(ids: &[Id<T>]) -> Vec<String> {
    ids.iter().map(Id::to_string).collect()
}
