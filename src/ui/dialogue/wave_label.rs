//! How a wave is named and explained to the user.

use crate::dialogue::{Dialogue, Wave};
use crate::entity::Id;
use crate::ui::widgets::DropDownItem;

/// The tooltip that explains the word, which a sound designer would take for a WAV file.
pub const WAVE_HELP: &str = "A wave is one beat of dialogue that the game asks for by name, such as \
    a greeting. It holds a line for each speaker and listener, and is not a sound file.";
const MAX_QUOTED_LETTERS: usize = 36;

/// Returns the wave's name and the start of its first line, since many waves are never named.
pub fn wave_label(dialogue: &Dialogue, wave: &Wave) -> String {
    let first_line = wave.contexts.iter().flat_map(|context| &context.lines).next();
    let text = first_line.map_or("", |line| &line.version(dialogue.source_language()).text);
    let text = text.replace('\n', " ");
    match text.char_indices().nth(MAX_QUOTED_LETTERS) {
        _ if text.is_empty() => wave.name.clone(),
        Some((end, _)) => format!("{}: {}…", wave.name, &text[..end]),
        None => format!("{}: {text}", wave.name),
    }
}

/// Returns an item of a drop-down for each wave.
pub fn wave_items(dialogue: &Dialogue) -> impl Iterator<Item = DropDownItem<Id<Wave>>> {
    dialogue.waves.iter().map(|(id, wave)| DropDownItem::new(id, wave_label(dialogue, wave)))
}
