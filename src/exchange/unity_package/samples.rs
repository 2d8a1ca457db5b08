//! The sample scenes. Unity gives each field that they leave out its default.

use super::assets::{ATTENUATIONS, BAKES, PROFILES, SOUNDS, dialogue_guid, guid_of};
use super::layout::DataFile;
use super::meta::{Guid, Importer};
use super::yaml::{self, Class, HEADER, asset_reference, quoted};
use crate::exchange::game_assets::{Asset, GameAssets, SampleEmitter};

const CUBE: &str = "{fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}";
/// The default material of sprites needs no light, and shows in every render pipeline.
const PLAIN_MATERIAL: &str = "{fileID: 10754, guid: 0000000000000000f000000000000000, type: 0}";
const NOTHING: &str = "{fileID: 0}";
/// Each object has this many ids, for itself and its components.
const IDS_PER_OBJECT: u32 = 100;

struct Component {
    class: Class,
    /// These are lines of YAML, which are not indented.
    fields: String,
}

struct GameObject {
    name: &'static str,
    tag: &'static str,
    components: Vec<Component>,
}

/// Returns a scene in which a box drives past the camera, and a bullet too if there is a bake.
pub fn pass(assets: &GameAssets) -> DataFile {
    let attenuation = named(ATTENUATIONS, &assets.attenuations, &assets.sample.lead.attenuation);
    let attenuation = attenuation.map_or(NOTHING.to_owned(), asset_reference);
    let mut objects = vec![camera(assets.units_per_metre), car(assets, &attenuation)];
    if let Some(bake) = assets.bakes.iter().find(|bake| bake.content.is_some()) {
        let metre = assets.units_per_metre;
        let bake = asset_reference(guid_of(BAKES, bake));
        let components = vec![
            transform(3.0 * metre, [1.0; 3]),
            fly_by(200.0 * metre, 12.0),
            audio_source("m_PlayOnAwake: 0"),
            script("PassbyWhoosh", &format!("attenuation: {attenuation}\nbake: {bake}")),
        ];
        objects.push(GameObject { name: "Bullet", tag: "Untagged", components });
    }
    scene("Sample", &objects)
}

/// Returns a scene that plays one of the project's, with its subtitles.
pub fn dialogue(first_scene: &str) -> DataFile {
    let data = asset_reference(dialogue_guid());
    let components = vec![
        transform(0.0, [1.0; 3]),
        script("PassbyDialogue", &format!("data: {data}\nautoplayScene: {}", quoted(first_scene))),
        script("Samples/PassbySubtitles", ""),
    ];
    let player = GameObject { name: "Passby Dialogue", tag: "Untagged", components };
    scene("Sample Dialogue", &[camera(1.0), player])
}

fn named<T>(folder: &str, all: &[Asset<T>], name: &str) -> Option<Guid> {
    all.iter().find(|asset| asset.name == name).map(|asset| guid_of(folder, asset))
}

fn camera(metre: f64) -> GameObject {
    let lens = format!("m_Enabled: 1\nserializedVersion: 2\nfar clip plane: {}", 1000.0 * metre);
    let components = vec![
        transform(0.0, [1.0; 3]),
        Component { class: Class::CAMERA, fields: lens },
        Component { class: Class::AUDIO_LISTENER, fields: "m_Enabled: 1".to_owned() },
    ];
    GameObject { name: "Main Camera", tag: "MainCamera", components }
}

fn car(assets: &GameAssets, attenuation: &str) -> GameObject {
    let SampleEmitter { sound, profile, gain, base_pitch, .. } = &assets.sample.lead;
    let metre = assets.units_per_metre;
    let clip =
        named(SOUNDS, &assets.sounds, sound).map_or(NOTHING.to_owned(), yaml::clip_reference);
    let profile = named(PROFILES, &assets.profiles, profile);
    let profile = profile.map_or(NOTHING.to_owned(), asset_reference);
    let pitch = base_pitch.ratio().0;
    let gain = gain.amplitude();
    // A source's volume ends at 1, so a greater gain is kept in the emitter.
    let volume = gain.min(1.0);
    let components = vec![
        transform(8.0 * metre, [4.0, 1.5, 2.0].map(|side| side * metre)),
        Component { class: Class::MESH_FILTER, fields: format!("m_Mesh: {CUBE}") },
        Component {
            class: Class::MESH_RENDERER,
            fields: format!("m_Enabled: 1\nm_Materials:\n- {PLAIN_MATERIAL}"),
        },
        fly_by(30.0 * metre, 6.0),
        // Unity 6 reads the clip from the second of its two fields, and earlier versions from the first.
        audio_source(&format!(
            "m_audioClip: {clip}\nm_Resource: {clip}\nm_PlayOnAwake: 1\n\
             m_Volume: {volume}\nm_Pitch: {pitch}\nLoop: 1"
        )),
        script(
            "PassbyEmitter",
            &format!(
                "attenuation: {attenuation}\ngain: {gain}\nwrittenVolume: {volume}\nprofile: {profile}"
            ),
        ),
    ];
    GameObject { name: "Car", tag: "Untagged", components }
}

/// Places an object straight ahead of the camera.
fn transform(distance: f64, [x, y, z]: [f64; 3]) -> Component {
    let fields = format!(
        "m_LocalRotation: {{x: 0, y: 0, z: 0, w: 1}}\nm_LocalPosition: {{x: 0, y: 0, z: {distance}}}\n\
         m_LocalScale: {{x: {x}, y: {y}, z: {z}}}\nm_Children: []\nm_Father: {NOTHING}"
    );
    Component { class: Class::TRANSFORM, fields }
}

fn audio_source(fields: &str) -> Component {
    let fields = format!("m_Enabled: 1\nserializedVersion: 4\n{fields}");
    Component { class: Class::AUDIO_SOURCE, fields }
}

fn fly_by(speed: f64, seconds: f64) -> Component {
    let fields = format!("velocity: {{x: {speed}, y: 0, z: 0}}\nseconds: {seconds}");
    script("Samples/PassbyFlyBy", &fields)
}

fn script(path: &str, fields: &str) -> Component {
    let fields = format!("m_Enabled: 1\n{}\n{fields}", yaml::script_field(path));
    Component { class: Class::SCRIPTED, fields }
}

fn scene(name: &str, objects: &[GameObject]) -> DataFile {
    let objects = objects.iter().zip(1..).map(|(object, at)| object.yaml(at * IDS_PER_OBJECT));
    DataFile {
        path: format!("{name}.unity"),
        bytes: Some((HEADER.to_owned() + &String::from_iter(objects)).into()),
        guid: Guid::of("scene", name),
        importer: Importer::Scene,
    }
}

impl GameObject {
    /// Writes the object as `id`, and its components with the ids that follow.
    fn yaml(&self, id: u32) -> String {
        let Self { name, tag, components } = self;
        let components = components.iter().zip(id + 1..);
        let links = components.clone().map(|(_, own)| format!("component: {{fileID: {own}}}"));
        let links = yaml::list("m_Component", links);
        let fields = format!(
            "serializedVersion: 6\n{links}\nm_Layer: 0\nm_Name: {name}\nm_TagString: {tag}\nm_IsActive: 1"
        );
        let mut text = yaml::object(Class::GAME_OBJECT, id, &fields);
        for (Component { class, fields }, own) in components {
            text +=
                &yaml::object(*class, own, &format!("m_GameObject: {{fileID: {id}}}\n{fields}"));
        }
        text
    }
}
