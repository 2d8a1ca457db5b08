//! Names that Wwise and Unreal accept, and that last through renames and new neighbours.

use std::collections::HashSet;

use super::cast::Voice;
use super::model::Dialogue;
use super::wave::{Line, Wave};
use crate::entity::{Collection, Id, Named, digest, identifier, is_device_name};

/// The longest name, in characters. It leaves room for a wave, a speaker and a line in one asset's
/// name, within Windows' limit on paths.
const MAX_NAME_LENGTH: usize = 40;

/// Names that mean something else in an export.
const RESERVED_NAMES: [&str; 3] = ["none", "nobody", "anyone"];

impl Dialogue {
    /// Gives each voice and wave that lacks an export name one that no other has, and that it then
    /// keeps. Returns how many were named.
    pub(crate) fn freeze_export_names(&mut self) -> usize {
        let voices = freeze(
            &mut self.voices,
            |voice| &voice.export_name,
            |voice, name| voice.export_name = name,
        );
        let waves =
            freeze(&mut self.waves, |wave| &wave.export_name, |wave, name| wave.export_name = name);
        voices + waves
    }

    /// Returns a voice's export name, which is empty until [`Self::freeze_export_names`].
    pub fn voice_export_name(&self, id: Id<Voice>) -> &str {
        self.voices.get(id).map_or("", |voice| &voice.export_name)
    }
}

impl Wave {
    /// Names the asset of a context or a line, by joining the wave's export name and `parts` with `__`.
    /// No export name has `__` in it, so different parts never give the same name.
    pub(crate) fn asset_name<'a>(&'a self, parts: impl IntoIterator<Item = &'a str>) -> String {
        std::iter::once(self.export_name.as_str()).chain(parts).collect::<Vec<_>>().join("__")
    }
}

impl Line {
    /// Returns the line's id in a form that Wwise and Unreal accept. It names objects, so it may be
    /// a name that no file can have, such as `aux`.
    pub fn export_name(&self) -> String {
        let legal = short_identifier(&self.id);
        if legal == self.id { legal } else { with_digest(&legal, &self.id) }
    }
}

/// Returns `text` if it is a short, legal identifier that can also name a file. Otherwise returns its
/// legal form followed by a digest, which tells it from other texts with the same form.
pub fn unique_identifier(text: &str) -> String {
    let legal = short_identifier(text);
    if legal == text && !is_device_name(text) { legal } else { with_digest(&legal, text) }
}

fn with_digest(legal: &str, text: &str) -> String {
    format!("{legal}_{:08x}", digest(text) as u32)
}

fn short_identifier(text: &str) -> String {
    // The cut may leave an underscore at the end, which the second pass removes.
    identifier(&identifier(text).chars().take(MAX_NAME_LENGTH).collect::<String>())
}

/// Names each entity that has no legal export name of its own, and returns how many there were. A
/// copy or a merge can leave two with one name, and then the earlier keeps it.
fn freeze<T: Named + Clone>(
    entities: &mut Collection<T>,
    export_name: fn(&T) -> &String,
    set_export_name: fn(&mut T, String),
) -> usize {
    let mut taken = HashSet::from(RESERVED_NAMES.map(str::to_owned));
    let mut claim = |name: &str| name == identifier(name) && taken.insert(name.to_lowercase());
    let mut unnamed = Vec::new();
    for (id, entity) in entities.iter() {
        if !claim(export_name(entity)) {
            unnamed.push(id);
        }
    }
    for &id in &unnamed {
        let wanted = short_identifier(entities.name_of(id));
        let name =
            if claim(&wanted) { wanted } else { format!("{wanted}_{:08x}", id.bits() as u32) };
        entities.update(id, |entity| set_export_name(entity, name));
    }
    unnamed.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frozen_name_is_kept_from_newcomers_and_a_reserved_one_from_all() {
        let mut dialogue = Dialogue::default();
        let newcomer = dialogue.voices.add(Voice::new("guard"));
        let renamed =
            dialogue.voices.add(Voice { export_name: "Guard".into(), ..Voice::new("Sentry") });
        let reserved = dialogue.voices.add(Voice::new("Nobody"));
        assert_eq!(dialogue.freeze_export_names(), 2);
        assert_eq!(dialogue.voice_export_name(renamed), "Guard");
        assert!(dialogue.voice_export_name(newcomer).starts_with("guard_"));
        assert!(dialogue.voice_export_name(reserved).starts_with("Nobody_"));
    }
}
