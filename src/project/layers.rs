//! Vehicles: an emitter with a path, and the layers that follow it.

use std::collections::HashMap;

use glam::DVec3;

use super::emitter::{Emitter, Following, Motion};
use super::error::ProjectError;
use super::shot::Shot;
use crate::entity::Id;

/// A layer may follow a layer, in a chain of up to this many links.
const MAX_LAYER_DEPTH: usize = 8;

/// An emitter that has a path of its own, with all that follow it, directly or through others.
pub(crate) struct Vehicle {
    pub lead: Id<Emitter>,
    pub layers: Vec<Id<Emitter>>,
}

impl Shot {
    /// Returns the links from a party with this motion up to the emitter that has the path.
    fn links_from<'a>(&'a self, motion: &'a Motion) -> impl Iterator<Item = &'a Following> {
        let next = |link: &&Following| self.emitters.get(link.leader)?.motion.following();
        // A shot with a circle is refused, but it has to be walked in order to find that out.
        std::iter::successors(motion.following(), next).take(MAX_LAYER_DEPTH + 1)
    }

    /// Returns the emitter whose path this one takes, which is itself unless it is a layer.
    pub(crate) fn lead_of(&self, id: Id<Emitter>) -> Id<Emitter> {
        let last_link =
            self.emitters.get(id).and_then(|emitter| self.links_from(&emitter.motion).last());
        last_link.map_or(id, |link| link.leader)
    }

    /// Returns the motion of the vehicle that `motion` follows, or else `motion` itself.
    pub(crate) fn lead_motion<'a>(&'a self, motion: &'a Motion) -> &'a Motion {
        let lead = self.links_from(motion).last().and_then(|link| self.emitters.get(link.leader));
        lead.map_or(motion, |lead| &lead.motion)
    }

    /// Returns the place on its vehicle of a party with this motion. All layers face as their vehicle
    /// does, so the offsets along a chain add up.
    pub(crate) fn offset_from_lead(&self, motion: &Motion) -> DVec3 {
        self.links_from(motion).map(|link| link.offset).sum()
    }

    /// Tells whether an emitter follows `leader`, directly or through others.
    pub(crate) fn follows(&self, emitter: &Emitter, leader: Id<Emitter>) -> bool {
        self.links_from(&emitter.motion).any(|link| link.leader == leader)
    }

    /// Sorts the emitters into vehicles. Both those and their layers keep the shot's order.
    pub(crate) fn vehicles(&self) -> Vec<Vehicle> {
        let mut leads = Vec::new();
        let mut layers = HashMap::<_, Vec<_>>::new();
        for (id, emitter) in self.emitters.iter() {
            match emitter.motion.following() {
                Some(_) => layers.entry(self.lead_of(id)).or_default().push(id),
                None => leads.push(id),
            }
        }
        let vehicle = |lead| Vehicle { lead, layers: layers.remove(&lead).unwrap_or_default() };
        leads.into_iter().map(vehicle).collect()
    }

    /// Refuses a shot in which some party's chain of leaders does not end at a path.
    pub(crate) fn check_layers(&self) -> Result<(), ProjectError> {
        if self.listener.motion.following().is_some() {
            return Err(ProjectError::ListenerFollows);
        }
        self.emitters.iter().try_for_each(|(id, emitter)| self.check_layer(id, emitter))
    }

    pub(super) fn check_layer(
        &self,
        id: Id<Emitter>,
        emitter: &Emitter,
    ) -> Result<(), ProjectError> {
        let name = || emitter.name.clone();
        for (link, depth) in self.links_from(&emitter.motion).zip(1..) {
            if link.leader == id {
                return Err(ProjectError::CircleOfLayers { name: name() });
            } else if !self.emitters.contains(link.leader) {
                return Err(ProjectError::NoLeader { name: name() });
            } else if depth > MAX_LAYER_DEPTH {
                return Err(ProjectError::LayersTooDeep { name: name(), limit: MAX_LAYER_DEPTH });
            }
        }
        Ok(())
    }

    /// Replaces an emitter, unless its name is taken or it would follow itself.
    pub(crate) fn replace_emitter(
        &mut self,
        id: Id<Emitter>,
        emitter: Emitter,
    ) -> Result<(), ProjectError> {
        self.emitters.put_named(id, emitter)?;
        self.check_layers()
    }

    /// Removes an emitter and its layers.
    pub fn remove_emitter(&mut self, id: Id<Emitter>) {
        for removed in self.with_layers(id) {
            self.emitters.remove(removed);
        }
    }

    /// Copies an emitter under the id `copy`. Its layers are copied too, and follow the copy.
    pub(crate) fn duplicate_emitter(
        &mut self,
        id: Id<Emitter>,
        copy: Id<Emitter>,
    ) -> Result<(), ProjectError> {
        let originals = self.with_layers(id);
        let mut copies: HashMap<_, _> = originals.iter().map(|&id| (id, Id::random())).collect();
        copies.insert(id, copy);
        for original in originals {
            let Some(emitter) = self.emitters.get(original) else { continue };
            let mut emitter = Emitter::clone(emitter);
            if let Motion::Follow(Following { leader, .. }) = &mut emitter.motion {
                *leader = *copies.get(leader).unwrap_or(leader);
            }
            self.add_emitter(copies[&original], emitter)?;
        }
        Ok(())
    }

    /// Returns an emitter and all that follow it, in the shot's order.
    fn with_layers(&self, leader: Id<Emitter>) -> Vec<Id<Emitter>> {
        let members = self
            .emitters
            .iter()
            .filter(|&(id, emitter)| id == leader || self.follows(emitter, leader));
        members.map(|(id, _)| id).collect()
    }
}
