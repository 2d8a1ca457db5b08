//! The profiles, attenuations, sounds, bakes and dialogue that a designer picks in the editor.

use super::layout::DataFile;
use super::meta::{Guid, Importer};
use super::yaml::{self, ASSET_ID, Class, HEADER, asset_reference, quoted};
use crate::exchange::game_assets::{Asset, BakedPass, Clip, GameAssets};

pub const PROFILES: &str = "Profiles";
pub const ATTENUATIONS: &str = "Attenuations";
pub const SOUNDS: &str = "Sounds";
pub const BAKES: &str = "Bakes";
const DIALOGUE: &str = "Dialogue";

/// Returns the GUID of an asset in `folder`, which stays the same when the asset is renamed.
pub fn guid_of<T>(folder: &str, asset: &Asset<T>) -> Guid {
    Guid::of(folder, asset.key)
}

pub fn dialogue_guid() -> Guid {
    Guid::of(DIALOGUE, "asset")
}

/// Returns the profiles and the attenuations.
pub fn settings(assets: &GameAssets) -> Vec<DataFile> {
    let file = |folder: &str, script: &str, asset: &Asset<String>| {
        let fields =
            |text: &String| format!("title: {}\ntext: {}", quoted(&asset.title), quoted(text));
        scripted_file(folder, script, asset, fields)
    };
    let profiles = assets.profiles.iter().map(|asset| file(PROFILES, "PassbyProfile", asset));
    let attenuations = assets.attenuations.iter();
    profiles
        .chain(attenuations.map(|asset| file(ATTENUATIONS, "PassbyAttenuation", asset)))
        .collect()
}

pub fn sound(sound: &Asset<Clip>) -> DataFile {
    let path = format!("{SOUNDS}/{}.wav", sound.name);
    clip_file(path, sound.content.as_ref(), guid_of(SOUNDS, sound))
}

/// Returns a bake's asset, and the folder of its variations.
pub fn bake(bake: &Asset<BakedPass>, units_per_metre: f64) -> Vec<DataFile> {
    // The second word keeps a bake from making a folder that is special to Unity, such as Editor.
    let folder = format!("{BAKES}/{} variations/", bake.name);
    let mut files = Vec::new();
    let mut variations = Vec::new();
    for ((clip, peak), number) in bake.content.iter().flat_map(|pass| &pass.variations).zip(1..) {
        let guid = Guid::of(BAKES, format!("{} {number}", bake.key));
        files.push(clip_file(format!("{folder}{} {number}.wav", bake.name), Some(clip), guid));
        variations.push(format!("clip: {}\npeakSeconds: {}", yaml::clip_reference(guid), peak.0));
    }
    if bake.content.is_none() {
        files.push(clip_file(folder, None, guid_of(BAKES, bake)));
    }
    files.push(scripted_file(BAKES, "PassbyBake", bake, |pass| {
        let variations = yaml::list("variations", variations);
        let dry = u8::from(pass.is_dry);
        format!("version: 1\nunitsPerMetre: {units_per_metre}\n{variations}\ndry: {dry}")
    }));
    files
}

/// Returns the runtime's data, and the asset that joins it to the profiles and attenuations.
pub fn dialogue(data: &str, assets: &GameAssets) -> [DataFile; 2] {
    let script = DataFile {
        path: format!("{DIALOGUE}.txt"),
        bytes: Some(data.into()),
        guid: Guid::of(DIALOGUE, "text"),
        importer: Importer::Text,
    };
    let list = |name: &str, folder: &str, all: &[Asset<String>]| {
        yaml::list(name, all.iter().map(|asset| asset_reference(guid_of(folder, asset))))
    };
    let fields = [
        format!("script: {}", yaml::text_reference(script.guid)),
        list("profiles", PROFILES, &assets.profiles),
        list("attenuations", ATTENUATIONS, &assets.attenuations),
    ];
    let asset = DataFile {
        path: format!("{DIALOGUE}.asset"),
        bytes: Some(scripted("PassbyDialogueData", DIALOGUE, &fields.join("\n"))),
        guid: dialogue_guid(),
        importer: Importer::Asset,
    };
    [script, asset]
}

fn clip_file(path: String, clip: Option<&Clip>, guid: Guid) -> DataFile {
    // Only a clip that is too long for a WAV file could fail, and none so long is gathered.
    let bytes = clip.and_then(|clip| clip.wav().ok());
    DataFile { path, bytes, guid, importer: Importer::Sound }
}

fn scripted_file<T>(
    folder: &str,
    class: &str,
    asset: &Asset<T>,
    fields: impl FnOnce(&T) -> String,
) -> DataFile {
    DataFile {
        path: format!("{folder}/{}.asset", asset.name),
        bytes: asset.content.as_ref().map(|content| scripted(class, &asset.name, &fields(content))),
        guid: guid_of(folder, asset),
        importer: Importer::Asset,
    }
}

/// Writes an asset of one of the package's classes. Unity wants `name` to be that of its file.
fn scripted(class: &str, name: &str, fields: &str) -> Vec<u8> {
    let script = yaml::script_field(&format!("Data/{class}"));
    let name = quoted(name);
    let fields =
        format!("m_GameObject: {{fileID: 0}}\nm_Enabled: 1\n{script}\nm_Name: {name}\n{fields}");
    (HEADER.to_owned() + &yaml::object(Class::SCRIPTED, ASSET_ID, &fields)).into()
}
