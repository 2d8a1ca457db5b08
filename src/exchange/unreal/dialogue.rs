//! An editor script that makes DialogueVoice and DialogueWave assets, and a table to find them by.
//!
//! A DialogueWave has one text and no variations, so each line is an asset of its own.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use serde_json::{Value, json};

use crate::dialogue::{Dialogue, Line, Order, Wave};
use crate::entity::Id;
use crate::exchange::Losses;
use crate::files;

const SCRIPT: &str = include_str!("../../../assets/templates/unreal_dialogue.py");
const PLACEHOLDER: &str = r#"{"voices": [], "waves": []}"#;
pub const RESOLVER: &str = include_str!("../../../assets/templates/passby_dialogue.h");

/// A shuffle never repeats itself, and a table has to.
const SHUFFLED_ROUNDS: usize = 4;
const MAX_ROWS: usize = 2_000_000;

pub struct Assets {
    pub script: String,
    /// CSV, which also imports as a DataTable.
    pub lookup: String,
    pub losses: Losses,
}

/// Export names must have been frozen. Recordings are given relative to `folder`.
pub fn write(dialogue: &Dialogue, language: &str, folder: &Path) -> Result<Assets, String> {
    let lookup = "---,Wave,Speaker,Listeners,Context,Targets,Assets\n".to_owned();
    let mut writer = Writer {
        dialogue,
        language,
        folder,
        waves: Vec::new(),
        lookup,
        rows: 0,
        losses: Losses::of_staging(dialogue),
    };
    let audiences = dialogue.audiences()?;
    for (id, wave) in dialogue.waves.iter() {
        for (index, served) in dialogue.spell_out(wave, &audiences).iter().enumerate() {
            writer.context(id, wave, index, served);
        }
        if writer.rows > MAX_ROWS {
            return Err(format!(
                "spelled out for Unreal, the dialogue is over the limit of {MAX_ROWS} contexts"
            ));
        }
    }
    let Writer { waves, lookup, mut losses, .. } = writer;
    let others = dialogue.languages.iter().filter(|other| *other != language);
    losses.add("a DialogueWave holds one language; localise the others in Unreal", others);
    let voices = dialogue.voices.values().map(|voice| {
        json!({"asset": format!("DV_{}", voice.export_name), "gender": voice.gender.to_string(), "plurality": voice.plurality.to_string()})
    });
    let rows =
        |rows: Vec<Value>| rows.iter().map(|row| format!("\n{row}")).collect::<Vec<_>>().join(",");
    // The script has it between raw triple apostrophes, so no apostrophe may stand as itself.
    let data =
        format!("{{\"voices\": [{}\n], \"waves\": [{}\n]}}", rows(voices.collect()), rows(waves))
            .replace('\'', "\\u0027");
    Ok(Assets { script: SCRIPT.replacen(PLACEHOLDER, &data, 1), lookup, losses })
}

struct Writer<'a> {
    dialogue: &'a Dialogue,
    language: &'a str,
    folder: &'a Path,
    waves: Vec<Value>,
    lookup: String,
    rows: usize,
    losses: Losses,
}

impl Writer<'_> {
    fn context(&mut self, id: Id<Wave>, wave: &Wave, index: usize, served: &BTreeSet<Vec<&str>>) {
        let (dialogue, context) = (self.dialogue, &wave.contexts[index]);
        let live = || context.lines.iter().filter(|line| !line.cut);
        if served.is_empty() {
            return self.losses.add(
                "no listener or group hears these lines, so they are left out",
                live().map(|line| &line.id),
            );
        }
        let speaker = dialogue.voice_export_name(context.speaker);
        let asset = |line: &Line| format!("DW_{}", wave.asset_name([line.export_name().as_str()]));
        for line in live() {
            let words = self.line(wave, line);
            self.waves.push(
                json!({"asset": asset(line), "line": words, "speaker": speaker, "targets": served}),
            );
            self.rows += served.len();
        }

        let shuffled = context.order == Order::Shuffle && live().count() > 2;
        let turns = 0..live().count() * if shuffled { SHUFFLED_ROUNDS } else { 1 };
        let mut order: Vec<_> = turns
            .filter_map(|turn| dialogue.line_for_turn(id, index, turn))
            .map(|at| at.line)
            .collect();
        if shuffled {
            if let [first, .., before, last] = &mut order[..]
                && first == last
            {
                std::mem::swap(before, last);
            }
            self.losses
                .add(format!("a shuffle repeats after {SHUFFLED_ROUNDS} rounds"), [&wave.name]);
        }
        let assets =
            order.into_iter().map(|line| asset(&context.lines[line])).collect::<Vec<_>>().join("+");
        for listeners in served {
            let name = wave.asset_name([speaker].into_iter().chain(listeners.iter().copied()));
            let targets =
                listeners.iter().map(|name| format!("DV_{name}")).collect::<Vec<_>>().join("+");
            let (wave, listeners) = (&wave.export_name, listeners.join("+"));
            writeln!(self.lookup, "{name},{wave},{speaker},{listeners},{index},{targets},{assets}")
                .ok();
        }
    }

    fn line(&mut self, wave: &Wave, line: &Line) -> Value {
        let (words, take) = (
            self.dialogue.worded_version(line, self.language),
            self.dialogue.take_of(line, self.language),
        );
        if take.is_none() {
            self.losses.add(
                format!(
                    "no {} recording, so Unreal plays neither sound nor subtitle",
                    self.language
                ),
                [&line.id],
            );
        }
        let directions: Vec<_> = [wave.direction.as_str(), &line.direction]
            .into_iter()
            .filter(|it| !it.is_empty())
            .collect();
        json!({
            "text": words.text,
            "subtitle": words.subtitle,
            "direction": directions.join("\n"),
            "mature": wave.mature,
            "audio": take.map(|take| files::relative(self.folder, &take.file)),
        })
    }
}
