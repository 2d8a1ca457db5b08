//! A project's assets as Unreal takes them, and the code that plays them.
//!
//! Only Unreal's editor can write its assets. So the data is a list and some WAV files, which a
//! script in the package imports.

mod names;

use std::io;

use include_dir::{Dir, include_dir};
use serde_json::{Value, json};

use super::game_assets::{Asset, BakedPass, Clip, GameAssets};
use names::AssetNames;

/// The plug-in and its import script, laid out as they are written into a game.
pub static CODE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/packages/unreal");
/// The headers that the plug-in shares with `passby code`, each with its path in the game.
pub const CORES: [(&str, &str); 2] = [
    (
        "Plugins/Passby/Source/Passby/Public/PassbyCore/passby_doppler.h",
        include_str!("../../../assets/templates/passby_doppler.h"),
    ),
    (
        "Plugins/Passby/Source/Passby/Public/PassbyCore/passby_dialogue_runtime.h",
        include_str!("../../../assets/templates/passby_dialogue_runtime.h"),
    ),
];
/// The folder of the game that the data goes in.
pub const DATA_FOLDER: &str = "Passby";
/// The extension of the file that makes a folder an Unreal project.
pub const PROJECT_EXTENSION: &str = "uproject";

/// The layout of the list, which the import script checks.
const FORMAT: u32 = 1;
/// The layout of a bake's asset, which the plug-in checks.
const BAKE_VERSION: u32 = 1;
/// Unreal's unit of length is the centimetre.
const UNITS_PER_METRE: f64 = 100.0;

/// A path in [`DATA_FOLDER`], and the file's bytes if its asset could be made.
pub type DataFile = (String, Option<Vec<u8>>);

/// Returns all the data but the takes.
///
/// `dialogue` is the runtime's data, and `takes` are the paths by which that knows them.
pub fn data_files(
    assets: &GameAssets,
    dialogue: &str,
    takes: &[&str],
) -> io::Result<Vec<DataFile>> {
    let mut files = Vec::new();
    let mut take_names = AssetNames::new("Take");
    let take = |path: &&str| json!({ "asset": take_names.for_file(path), "file": path });
    let list = json!({
        "format": FORMAT,
        "units_per_metre": assets.units_per_metre,
        "profiles": settings("Profile", &assets.profiles),
        "attenuations": settings("Attenuation", &assets.attenuations),
        "sounds": sounds(&assets.sounds, &mut files)?,
        "bakes": bakes(&assets.bakes, &mut files)?,
        "takes": Vec::from_iter(takes.iter().map(take)),
        "dialogue": dialogue,
    });
    files.push(("assets.json".to_owned(), Some(format!("{list:#}\n").into_bytes())));
    Ok(files)
}

/// Names what Unreal will not play as the preview does.
pub fn warnings(assets: &GameAssets) -> Vec<String> {
    let mut warnings = Vec::new();
    if assets.units_per_metre != UNITS_PER_METRE {
        warnings.push(format!(
            "Unreal has {UNITS_PER_METRE} units to the metre and this project has {}, so the game's \
             speeds and distances will be misread; set the game units to centimetres",
            assets.units_per_metre
        ));
    }
    for sound in &assets.sounds {
        if sound.content.as_ref().and_then(|clip| clip.loop_start).is_some_and(|start| start > 0) {
            warnings.push(format!(
                "the sound \"{}\" has an intro before its loop, and Unreal's Sound Wave repeats \
                 both; play it from a MetaSound's Wave Player, with a loop start",
                sound.title
            ));
        }
    }
    warnings
}

/// Starts the row of a data asset. The script finds the asset by its key, even after a renaming.
fn row<T>(asset: &Asset<T>, names: &mut AssetNames) -> Value {
    let key = format!("{:016x}", asset.key);
    json!({ "asset": names.give(&asset.name), "key": key, "title": asset.title })
}

fn settings(kind: &'static str, all: &[Asset<String>]) -> Vec<Value> {
    let mut names = AssetNames::new(kind);
    let with_text = |asset: &Asset<String>| {
        let mut row = row(asset, &mut names);
        row["text"] = json!(asset.content);
        row
    };
    all.iter().map(with_text).collect()
}

fn sounds(all: &[Asset<Clip>], files: &mut Vec<DataFile>) -> io::Result<Vec<Value>> {
    let mut names = AssetNames::new("Sound");
    let mut rows = Vec::new();
    for Asset { name, content, .. } in all {
        let asset = names.give(name);
        let file = format!("sounds/{asset}.wav");
        if let Some(clip) = content {
            rows.push(json!({ "asset": asset, "file": file, "loops": clip.loop_start.is_some() }));
        }
        files.push((file, content.as_ref().map(Clip::wav).transpose()?));
    }
    Ok(rows)
}

/// A bake that could not be made has no variations, and the script leaves its asset as it is.
fn bakes(all: &[Asset<BakedPass>], files: &mut Vec<DataFile>) -> io::Result<Vec<Value>> {
    let mut names = AssetNames::new("Bake");
    let mut rows = Vec::new();
    for bake in all {
        let mut row = row(bake, &mut names);
        let stem = row["asset"].as_str().unwrap_or_default().to_owned();
        let mut variations = Vec::new();
        for ((clip, peak), number) in bake.content.iter().flat_map(|pass| &pass.variations).zip(1..)
        {
            let asset = format!("{stem}_{number}");
            let file = format!("bakes/{asset}.wav");
            variations.push(json!({ "asset": asset, "file": file, "peak_seconds": peak.0 }));
            files.push((file, Some(clip.wav()?)));
        }
        row["version"] = json!(BAKE_VERSION);
        row["dry"] = json!(bake.content.as_ref().is_some_and(|pass| pass.is_dry));
        row["variations"] = json!(variations);
        rows.push(row);
    }
    Ok(rows)
}
