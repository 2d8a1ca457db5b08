//! The YAML in which Unity saves assets and scenes.

use super::layout::CODE;
use super::meta::{self, Guid};

/// Starts every asset and scene.
pub const HEADER: &str = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
/// The id that the one object in an asset has within its file.
pub const ASSET_ID: u32 = 11_400_000;
const SCRIPTS_FOLDER: &str = "Packages/com.passby.runtime/Runtime";

/// A class of Unity's. A file gives both its number and its name.
#[derive(Clone, Copy)]
pub struct Class {
    number: u32,
    name: &'static str,
}

impl Class {
    pub const GAME_OBJECT: Self = Self { number: 1, name: "GameObject" };
    pub const TRANSFORM: Self = Self { number: 4, name: "Transform" };
    pub const CAMERA: Self = Self { number: 20, name: "Camera" };
    pub const MESH_RENDERER: Self = Self { number: 23, name: "MeshRenderer" };
    pub const MESH_FILTER: Self = Self { number: 33, name: "MeshFilter" };
    pub const AUDIO_LISTENER: Self = Self { number: 81, name: "AudioListener" };
    pub const AUDIO_SOURCE: Self = Self { number: 82, name: "AudioSource" };
    /// Every object that has a script is of this class.
    pub const SCRIPTED: Self = Self { number: 114, name: "MonoBehaviour" };
}

/// Writes a string on one line and in ASCII, with the escapes of YAML 1.1.
pub fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|letter| match (letter, u32::from(letter)) {
        ('"' | '\\', _) => format!("\\{letter}"),
        ('\n', _) => "\\n".to_owned(),
        (' '..='~', _) => letter.to_string(),
        (_, code @ ..=0xFF) => format!("\\x{code:02X}"),
        (_, code @ ..=0xFFFF) => format!("\\u{code:04X}"),
        (_, code) => format!("\\U{code:08X}"),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

pub fn asset_reference(guid: Guid) -> String {
    format!("{{fileID: {ASSET_ID}, guid: {guid}, type: 2}}")
}

pub fn clip_reference(guid: Guid) -> String {
    format!("{{fileID: 8300000, guid: {guid}, type: 3}}")
}

pub fn text_reference(guid: Guid) -> String {
    format!("{{fileID: 4900000, guid: {guid}, type: 3}}")
}

/// Writes the field that gives an object its class. `script` is a path in the package, without `.cs`.
pub fn script_field(script: &str) -> String {
    let file = CODE.get_file(format!("{SCRIPTS_FOLDER}/{script}.cs{}", meta::SUFFIX));
    let guid = file.and_then(|file| meta::guid_in(file.contents_utf8()?)).unwrap_or_default();
    format!("m_Script: {{fileID: 11500000, guid: {guid}, type: 3}}")
}

/// Writes one object. `fields` is not indented.
pub fn object(Class { number, name }: Class, id: u32, fields: &str) -> String {
    let fields: String = fields.lines().map(|line| format!("  {line}\n")).collect();
    format!("--- !u!{number} &{id}\n{name}:\n  m_ObjectHideFlags: 0\n{fields}")
}

/// Writes a field that holds a list, each of whose items may have several lines.
pub fn list(name: &str, items: impl IntoIterator<Item = String>) -> String {
    let item = |item: String| format!("\n- {}", item.replace('\n', "\n  "));
    let items: String = items.into_iter().map(item).collect();
    if items.is_empty() { format!("{name}: []") } else { format!("{name}:{items}") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_string_has_no_line_break_of_any_kind() {
        let text = "a\"\\\n\r\u{85}\u{2028}é🚗";
        assert_eq!(quoted(text), r#""a\"\\\n\x0D\x85\u2028\xE9\U0001F697""#);
    }
}
