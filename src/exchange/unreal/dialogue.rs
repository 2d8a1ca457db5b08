//! An editor script that makes DialogueVoice and DialogueWave assets, and a table to find them by.
//!
//! A DialogueWave has one text and no variations, so each line is an asset of its own.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use crate::dialogue::{Context, Dialogue, Line, Order, Wave};
use crate::entity::Id;
use crate::exchange::{ExportDialogueError, Losses};
use crate::files;

const SCRIPT: &str = include_str!("../../../assets/templates/unreal_dialogue.py");
/// The empty data in the script, which the real data replaces.
const PLACEHOLDER: &str = r#"{"voices": [], "waves": []}"#;
/// The C++ header with which a game looks lines up in [`Assets::lookup`].
pub const RESOLVER: &str = include_str!("../../../assets/templates/passby_dialogue.h");

const LOOKUP_HEADER: &str = "---,Wave,Speaker,Listeners,Context,Targets,Assets\n";
/// A shuffle goes on for ever and a table cannot, so the table holds this many rounds of it.
const SHUFFLED_ROUNDS: usize = 4;
/// The limit on Unreal's contexts, of which there is one for each line and each of its audiences.
const MAX_CONTEXTS: usize = 2_000_000;

/// The texts of an export to Unreal.
pub struct Assets {
    /// The Python script that makes the assets in the editor.
    pub script: String,
    /// The CSV table of which assets to play for whom. It also imports as a DataTable.
    pub lookup: String,
    pub losses: Losses,
}

/// Writes the dialogue in one language, with the paths of recordings relative to `folder`.
/// The export names must have been frozen.
pub fn write(
    dialogue: &Dialogue,
    language: &str,
    folder: &Path,
) -> Result<Assets, ExportDialogueError> {
    let mut writer = AssetWriter {
        dialogue,
        language,
        folder,
        wave_assets: Vec::new(),
        lookup: LOOKUP_HEADER.to_owned(),
        losses: Losses::for_middleware(dialogue),
    };
    let all_audiences = dialogue.audiences().map_err(ExportDialogueError::TooManyGroups)?;
    let mut count = ContextCount::default();
    for (id, wave) in dialogue.waves.iter() {
        for (index, audiences) in dialogue.spell_out(wave, &all_audiences).iter().enumerate() {
            count.add(&wave.contexts[index], audiences.len())?;
            writer.add_context(id, wave, index, audiences);
        }
    }
    Ok(writer.finish())
}

/// Holds the export to [`MAX_CONTEXTS`], and knows which line to blame.
#[derive(Default)]
struct ContextCount<'a> {
    total: usize,
    /// The id of the first line that has `most_audiences`.
    widest_line: &'a str,
    most_audiences: usize,
}

impl<'a> ContextCount<'a> {
    fn add(&mut self, context: &'a Context, audiences: usize) -> Result<(), ExportDialogueError> {
        for line in context.lines.iter().filter(|line| !line.cut) {
            self.total += audiences;
            if audiences > self.most_audiences {
                self.widest_line = &line.id;
                self.most_audiences = audiences;
            }
        }
        if self.total <= MAX_CONTEXTS {
            return Ok(());
        }
        Err(ExportDialogueError::TooManyContexts {
            limit: MAX_CONTEXTS,
            line: self.widest_line.to_owned(),
            audiences: self.most_audiences,
        })
    }
}

struct AssetWriter<'a> {
    dialogue: &'a Dialogue,
    language: &'a str,
    folder: &'a Path,
    /// The script's data for each DialogueWave so far.
    wave_assets: Vec<Value>,
    lookup: String,
    losses: Losses,
}

impl AssetWriter<'_> {
    /// Adds an asset for each line of the wave's context at `index`, and a row of the lookup table
    /// for each of its `audiences`, which are lists of voices' export names.
    fn add_context(
        &mut self,
        id: Id<Wave>,
        wave: &Wave,
        index: usize,
        audiences: &BTreeSet<Vec<&str>>,
    ) {
        let context = &wave.contexts[index];
        let lines = context.lines.iter().filter(|line| !line.cut);
        if audiences.is_empty() {
            let loss = "no listener or group hears these lines, so they are left out";
            self.losses.add(loss, lines.map(|line| &line.id));
            return;
        }
        let speaker = self.dialogue.voice_export_name(context.speaker);
        for line in lines {
            let line_json = self.line_json(wave, line);
            self.wave_assets.push(json!({
                "asset": wave_asset_name(wave, line),
                "line": line_json,
                "speaker": speaker,
                "targets": audiences,
            }));
        }

        let assets = self.playlist(id, wave, index).join("+");
        for audience in audiences {
            let row_name = wave.asset_name([speaker].into_iter().chain(audience.iter().copied()));
            let targets: Vec<String> = audience.iter().copied().map(voice_asset_name).collect();
            self.lookup += &format!(
                "{row_name},{},{speaker},{},{index},{},{assets}\n",
                wave.export_name,
                audience.join("+"),
                targets.join("+")
            );
        }
    }

    /// Lists the assets of the wave's context at `index` in the order that the game loops through.
    fn playlist(&mut self, id: Id<Wave>, wave: &Wave, index: usize) -> Vec<String> {
        let context = &wave.contexts[index];
        let line_count = context.lines.iter().filter(|line| !line.cut).count();
        let is_shuffled = context.order == Order::Shuffle && line_count > 2;
        let rounds = if is_shuffled { SHUFFLED_ROUNDS } else { 1 };
        let mut order: Vec<usize> = (0..line_count * rounds)
            .filter_map(|turn| self.dialogue.line_for_turn(id, index, turn))
            .map(|at| at.line)
            .collect();
        if is_shuffled {
            // No line may play twice running where the list wraps round.
            if let [first, .., second_last, last] = &mut order[..]
                && first == last
            {
                std::mem::swap(second_last, last);
            }
            let loss = format!("a shuffle repeats after {SHUFFLED_ROUNDS} rounds");
            self.losses.add(loss, [&wave.name]);
        }
        order.into_iter().map(|line| wave_asset_name(wave, &context.lines[line])).collect()
    }

    fn line_json(&mut self, wave: &Wave, line: &Line) -> Value {
        let language = self.language;
        let words = self.dialogue.version_with_text(line, language);
        let take = self.dialogue.take_of(line, language);
        if take.is_none() {
            let loss =
                format!("no {language} recording, so Unreal plays neither sound nor subtitle");
            self.losses.add(loss, [&line.id]);
        }
        let mut directions = vec![wave.direction.as_str(), &line.direction];
        directions.retain(|direction| !direction.is_empty());
        json!({
            "text": words.text,
            "subtitle": words.subtitle,
            "direction": directions.join("\n"),
            "mature": wave.mature,
            "audio": take.map(|take| files::relative(self.folder, &take.file)),
        })
    }

    fn finish(mut self) -> Assets {
        self.losses.add(
            "a DialogueWave holds one language; localise the others in Unreal",
            self.dialogue.languages.iter().filter(|language| *language != self.language),
        );
        let voice_assets = self.dialogue.voices.values().map(|voice| {
            json!({
                "asset": voice_asset_name(&voice.export_name),
                "gender": voice.gender.to_string(),
                "plurality": voice.plurality.to_string(),
            })
        });
        let voices = array_of_lines(voice_assets);
        let waves = array_of_lines(self.wave_assets);
        let data = format!(r#"{{"voices": {voices}, "waves": {waves}}}"#);
        // The script has the data between raw triple apostrophes, so none may stand as itself.
        let script = SCRIPT.replacen(PLACEHOLDER, &data.replace('\'', "\\u0027"), 1);
        Assets { script, lookup: self.lookup, losses: self.losses }
    }
}

fn wave_asset_name(wave: &Wave, line: &Line) -> String {
    format!("DW_{}", wave.asset_name([line.export_name().as_str()]))
}

fn voice_asset_name(export_name: &str) -> String {
    format!("DV_{export_name}")
}

/// Writes a JSON array with each item on a line of its own.
fn array_of_lines(items: impl IntoIterator<Item = Value>) -> String {
    let lines: Vec<String> = items.into_iter().map(|item| format!("\n{item}")).collect();
    format!("[{}\n]", lines.join(","))
}
