//! A project's assets as Godot's text resources, and the add-on that plays them.

use base64::prelude::{BASE64_STANDARD, Engine};
use include_dir::{Dir, include_dir};

use super::game_assets::{Asset, BakedPass, Clip, GameAssets, Sample};
use crate::entity::digest;

/// The add-on, laid out as it is written into a game.
pub static CODE: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/packages/godot");
/// The folder of the game that the data goes in.
pub const DATA_FOLDER: &str = "passby";
/// The file that makes a folder a Godot project.
pub const PROJECT_FILE: &str = "project.godot";

const NOTICE: &str =
    "; Written by Passby, which replaces this file when it sends to the game again.";
/// Godot writes a resource's id in these digits.
const UID_DIGITS: &[u8] = b"abcdefghijklmnopqrstuvwxy012345678";

/// Returns each data file's path in [`DATA_FOLDER`], and its text if its asset could be made.
///
/// `dialogue` is the runtime's data, and `first_scene` names the scene that its sample plays.
pub fn data_files(
    assets: &GameAssets,
    dialogue: &str,
    first_scene: Option<&str>,
) -> Vec<(String, Option<String>)> {
    let profile = |asset: &Asset<_>, text: &String, uid: &str| {
        scripted_header("PassbyProfile", "profile.gd", uid) + &settings(&asset.title, text)
    };
    let attenuation = |asset: &Asset<_>, text: &String, uid: &str| {
        scripted_header("PassbyAttenuation", "attenuation.gd", uid) + &settings(&asset.title, text)
    };
    let baked = |_: &_, pass: &BakedPass, uid: &str| bake(pass, assets.units_per_metre, uid);
    let mut files = resources("profiles", &assets.profiles, profile);
    files.extend(resources("attenuations", &assets.attenuations, attenuation));
    files.extend(resources("sounds", &assets.sounds, |_, clip, uid| sound(clip, uid)));
    files.extend(resources("bakes", &assets.bakes, baked));
    files.push(("dialogue.tres".to_owned(), Some(dialogue_resource(dialogue, assets))));
    files.push(("sample.tscn".to_owned(), Some(sample_scene(assets))));
    files.extend(whoosh_sample(assets).map(|scene| ("sample_whoosh.tscn".to_owned(), Some(scene))));
    files.extend(
        first_scene.map(|scene| ("sample_dialogue.tscn".to_owned(), Some(dialogue_sample(scene)))),
    );
    files
}

fn resources<T>(
    folder: &str,
    assets: &[Asset<T>],
    write: impl Fn(&Asset<T>, &T, &str) -> String,
) -> Vec<(String, Option<String>)> {
    let file = |asset: &Asset<T>| {
        let text =
            asset.content.as_ref().map(|content| write(asset, content, &uid(folder, asset.key)));
        (format!("{folder}/{}.tres", asset.name), text)
    };
    assets.iter().map(file).collect()
}

/// Returns the id by which scenes find a resource, so that they still do after it is renamed.
fn uid(folder: &str, key: u64) -> String {
    let base = UID_DIGITS.len() as u64;
    let mut rest = digest(format!("passby {folder} {key}")) >> 1;
    let mut digits = Vec::new();
    while rest > 0 {
        digits.push(char::from(UID_DIGITS[(rest % base) as usize]));
        rest /= base;
    }
    format!("uid://{}", String::from_iter(digits.iter().rev()))
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// Starts a resource whose class is a script of the add-on.
fn scripted_header(class: &str, script: &str, uid: &str) -> String {
    format!(
        r#"[gd_resource type="Resource" script_class="{class}" format=4 uid="{uid}"]
{NOTICE}

[ext_resource type="Script" path="res://addons/passby/{script}" id="script"]
"#
    )
}

fn settings(title: &str, text: &str) -> String {
    let [title, text] = [title, text].map(quoted);
    format!("\n[resource]\nscript = ExtResource(\"script\")\ntext = {text}\ntitle = {title}\n")
}

/// Links every profile and attenuation under its name in the project, by which a scene asks for it.
fn dialogue_resource(data: &str, assets: &GameAssets) -> String {
    let mut text = scripted_header("PassbyDialogueData", "dialogue_data.gd", &uid("dialogue", 0));
    let mut properties = String::new();
    for (folder, all) in [("profiles", &assets.profiles), ("attenuations", &assets.attenuations)] {
        let mut entries = Vec::new();
        for (index, asset) in all.iter().enumerate() {
            let id = format!("{folder}_{index}");
            text += &link("Resource", &id, folder, &asset.name);
            entries.push(format!("{}: ExtResource(\"{id}\")", quoted(&asset.title)));
        }
        properties += &format!("{folder} = {{\n{}\n}}\n", entries.join(",\n"));
    }
    let data = quoted(data);
    text + &format!("\n[resource]\nscript = ExtResource(\"script\")\n{properties}text = {data}\n")
}

/// Returns the line by which a scene or a resource refers to an asset as `id`.
fn link(class: &str, id: &str, folder: &str, name: &str) -> String {
    let path = quoted(&format!("res://{DATA_FOLDER}/{folder}/{name}.tres"));
    format!("[ext_resource type=\"{class}\" path={path} id=\"{id}\"]\n")
}

/// A resource, unlike a WAV file, is not imported, so Godot neither compresses it nor moves its loop.
fn sound(clip: &Clip, uid: &str) -> String {
    format!(
        "[gd_resource type=\"AudioStreamWAV\" format=4 uid=\"{uid}\"]\n{NOTICE}\n\n[resource]\n{}",
        stream_properties(clip)
    )
}

fn stream_properties(clip: &Clip) -> String {
    let mut text = format!("format = 1\nmix_rate = {}\n", clip.rate);
    text += &format!("stereo = {}\n", clip.channel_count == 2);
    let mut past_end: &[i16] = &[];
    if let Some(start) = clip.loop_start {
        let end = clip.frame_count();
        text += &format!("loop_mode = 1\nloop_begin = {start}\nloop_end = {end}\n");
        // Godot plays the frame at `loop_end` in place of the one at `loop_begin`.
        past_end = &clip.samples[start * clip.channel_count..][..clip.channel_count];
    }
    let samples = clip.samples.iter().chain(past_end);
    let bytes: Vec<u8> = samples.flat_map(|sample| sample.to_le_bytes()).collect();
    text + &format!("data = PackedByteArray(\"{}\")\n", BASE64_STANDARD.encode(bytes))
}

fn bake(pass: &BakedPass, units_per_metre: f64, uid: &str) -> String {
    let mut text = scripted_header("PassbyBake", "bake.gd", uid);
    let mut streams = Vec::new();
    let mut peaks = Vec::new();
    for ((clip, peak), number) in pass.variations.iter().zip(1..) {
        text += &format!("\n[sub_resource type=\"AudioStreamWAV\" id=\"variation_{number}\"]\n");
        text += &stream_properties(clip);
        streams.push(format!("SubResource(\"variation_{number}\")"));
        peaks.push(peak.0.to_string());
    }
    text + &format!(
        r#"
[resource]
script = ExtResource("script")
version = 1
units_per_metre = {units_per_metre:?}
streams = Array[AudioStream]([{}])
peak_seconds = PackedFloat64Array({})
dry = {}
"#,
        streams.join(", "),
        peaks.join(", "),
        pass.is_dry
    )
}

/// Writes a scene in which a box drives past the camera, with a player for each of its sounds.
fn sample_scene(assets: &GameAssets) -> String {
    let Sample { lead, layers, speed, distance } = &assets.sample;
    let mut links = String::new();
    let mut players = String::new();
    for (emitter, number) in [lead].into_iter().chain(layers).zip(1..) {
        links += &link("AudioStream", &format!("sound_{number}"), "sounds", &emitter.sound);
        links += &link("Resource", &format!("profile_{number}"), "profiles", &emitter.profile);
        let id = format!("attenuation_{number}");
        links += &link("Resource", &id, "attenuations", &emitter.attenuation);
        players += &format!(
            include_str!("../../assets/templates/godot_sample_player.tscn.in"),
            name = if number == 1 { "Sound".to_owned() } else { format!("Sound{number}") },
            number = number,
            volume_db = emitter.gain.0,
            pitch_scale = emitter.base_pitch.ratio().0,
        );
    }
    format!(
        include_str!("../../assets/templates/godot_sample.tscn.in"),
        notice = NOTICE,
        links = links,
        metre = assets.units_per_metre,
        z = -distance,
        speed = speed,
        players = players
    )
}

/// Writes a scene in which a bullet flies past the camera and fires the first bake, if there is one.
fn whoosh_sample(assets: &GameAssets) -> Option<String> {
    let bake = assets.bakes.iter().find(|bake| bake.content.is_some())?;
    let links = link("Resource", "bake", "bakes", &bake.name)
        + &link("Resource", "attenuation", "attenuations", &assets.sample.lead.attenuation);
    Some(format!(
        include_str!("../../assets/templates/godot_sample_whoosh.tscn.in"),
        notice = NOTICE,
        links = links,
        z = -3.0 * assets.units_per_metre,
        speed = 200.0 * assets.units_per_metre
    ))
}

/// Writes a scene that plays one of the project's, with its subtitles.
fn dialogue_sample(scene: &str) -> String {
    format!(
        include_str!("../../assets/templates/godot_sample_dialogue.tscn.in"),
        notice = NOTICE,
        scene = quoted(scene)
    )
}
