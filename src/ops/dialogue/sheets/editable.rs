//! The script and the cast, as sheets that can be edited and imported again.

use std::path::Path;

use super::rows::{scene_name, text_cells};
use crate::dialogue::{Dialogue, ScriptLine};
use crate::exchange::script_sheet::{CAST_COLUMNS, Listeners, SCRIPT_COLUMNS};
use crate::files::{self, Sheet};

/// Makes the script, with a row for each line in each of `languages`.
/// The paths of recordings are relative to `folder`.
pub fn full_script(dialogue: &Dialogue, languages: &[&str], folder: &Path) -> Sheet {
    let mut sheet = Sheet::new("Script", &[&SCRIPT_COLUMNS[..], &["status", "outdated"]].concat());
    for script_line in dialogue.uncut_script() {
        let ScriptLine { wave, context, line, .. } = script_line;
        let listeners = Listeners::cell(&context.addressee, &dialogue.voices);
        for &language in languages {
            let version = line.version(language);
            let audio = version.take().map(|take| files::relative(folder, &take.file));
            let is_outdated = line.is_outdated(language, dialogue.source_language());
            sheet.rows.push(text_cells([
                scene_name(dialogue, script_line),
                &wave.name,
                dialogue.voices.name_of(context.speaker),
                &listeners,
                &version.text,
                &version.subtitle,
                &line.direction,
                &audio.unwrap_or_default(),
                language,
                &line.id,
                &version.status.to_string(),
                if is_outdated { "source changed" } else { "" },
            ]));
        }
    }
    sheet
}

/// Makes the cast sheet. A voice has a row for each of its actors, or one row if it has none.
pub fn cast(dialogue: &Dialogue) -> Sheet {
    let mut sheet = Sheet::new("Cast", &CAST_COLUMNS);
    sheet.header.extend(dialogue.tags.iter().cloned());
    for (id, voice) in dialogue.voices.iter() {
        let actors = dialogue.actors.values().filter(|actor| actor.voices.contains(&id));
        let mut actor_names: Vec<&str> = actors.map(|actor| actor.name.as_str()).collect();
        if actor_names.is_empty() {
            actor_names.push("");
        }
        for actor_name in actor_names {
            let mut row = text_cells([
                &voice.name,
                actor_name,
                &voice.gender.to_string(),
                &voice.plurality.to_string(),
                &voice.performer,
            ]);
            for tag in &dialogue.tags {
                row.push(voice.tags.get(tag).map_or("", String::as_str).into());
            }
            sheet.rows.push(row);
        }
    }
    sheet
}
