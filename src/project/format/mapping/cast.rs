//! Maps voices and actors.

use super::entities::{link, link_all, store_ids};
use super::invalid::{Inconsistency, Invalid};
use super::schema;
use crate::dialogue::{Actor, Voice};
use crate::entity::{Collection, Id};

pub fn store_voice(id: Id<Voice>, voice: &Voice) -> schema::Voice {
    let Voice { name, export_name, gender, plurality, performer, tags } = voice.clone();
    schema::Voice {
        id: id.to_string(),
        name,
        export_name,
        gender: gender.into(),
        plurality: plurality.into(),
        performer,
        tags,
    }
}

pub fn load_voice(stored: schema::Voice) -> Voice {
    let schema::Voice { id: _, name, export_name, gender, plurality, performer, tags } = stored;
    Voice { name, export_name, gender: gender.into(), plurality: plurality.into(), tags, performer }
}

pub fn store_actor(id: Id<Actor>, actor: &Actor) -> schema::Actor {
    schema::Actor {
        id: id.to_string(),
        name: actor.name.clone(),
        voices: store_ids(&actor.voices),
        current: actor.current.to_string(),
    }
}

pub fn load_actor(stored: schema::Actor, all_voices: &Collection<Voice>) -> Result<Actor, Invalid> {
    let voices = link_all(&stored.voices, all_voices)?;
    let current = link(&stored.current, all_voices)?;
    if !voices.contains(&current) {
        return Err(Inconsistency::ForeignVoice.into());
    }
    Ok(Actor { name: stored.name, voices, current })
}
