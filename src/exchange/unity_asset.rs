//! The `AnimationCurve`s in a Unity asset that is saved as text.
//!
//! Unity's YAML is not all valid: it has words after its anchors, and ends long strings at the left
//! margin. Its layout never varies, though, so the file is read by its indentation.

use std::collections::HashMap;
use std::path::Path;

use glam::DVec2;

use super::found_curve::{FoundCurve, ReadCurveError, parse_coordinate};
use super::keyframes::{self, Keyframe, Tangent};
use crate::files::FileError;

/// The bits of a keyframe's `weightedMode` that switch on its two weights.
const WEIGHTED_IN: u8 = 1;
const WEIGHTED_OUT: u8 = 2;
/// The values of `m_PreInfinity` and `m_PostInfinity` with which a curve repeats beyond its ends.
const REPEATING_MODES: [&str; 2] = ["0", "1"];
/// A curve is named after at most this many of the fields that it is in.
const MAX_FIELDS_IN_NAME: usize = 4;

/// A line that has a key, and perhaps a value.
#[derive(Clone, Copy)]
struct Entry<'a> {
    line: usize,
    /// The column of the key.
    indent: usize,
    /// Whether a dash before the key starts a new item of a list.
    starts_item: bool,
    key: &'a str,
    value: &'a str,
}

/// One document of the file: a game object, a component or an asset.
struct Object<'a> {
    id: &'a str,
    /// The first entry's key is the object's class.
    entries: Vec<Entry<'a>>,
}

/// A field that the entry being read is inside.
struct Parent<'a> {
    entry: Entry<'a>,
    /// The name of the present item, if the field is a list of named things such as presets.
    item_name: Option<&'a str>,
}

/// Reads every curve of single numbers. `path` names the file in errors.
pub(super) fn read(text: &str, path: &Path) -> Result<Vec<FoundCurve>, FileError> {
    let mut names = HashMap::new();
    let mut with_curves = Vec::new();
    for_each_object(text, |object| {
        names.extend(object.field("m_Name").map(|name| (object.id, name)));
        if object.entries.iter().any(|entry| entry.key == "inSlope") {
            with_curves.push(object);
        }
    });
    let mut curves = Vec::new();
    for object in &with_curves {
        let game_object = object.field("m_GameObject").and_then(|link| {
            names.get(link.strip_prefix("{fileID: ")?.strip_suffix('}')?).copied()
        });
        let name = object.field("m_Name").or(game_object).unwrap_or(object.entries[0].key);
        curves.extend(object.curves(&unquoted(name), path)?);
    }
    Ok(curves)
}

fn for_each_object<'a>(text: &'a str, mut visit: impl FnMut(Object<'a>)) {
    let mut object = Object { id: "", entries: Vec::new() };
    for (text, line) in text.lines().zip(1..) {
        if text.starts_with("--- ") {
            let id = text.split_whitespace().find_map(|word| word.strip_prefix('&'));
            let next = Object { id: id.unwrap_or_default(), entries: Vec::new() };
            visit(std::mem::replace(&mut object, next));
        } else {
            object.entries.extend(Entry::parse(text, line));
        }
    }
    visit(object);
}

impl<'a> Entry<'a> {
    fn parse(text: &'a str, line: usize) -> Option<Self> {
        let rest = text.trim_start_matches([' ', '-']);
        let indent = text.len() - rest.len();
        let (key, value) = rest.split_once(':')?;
        Some(Self {
            line,
            indent,
            starts_item: text[..indent].contains('-'),
            key,
            value: value.trim(),
        })
    }
}

impl<'a> Object<'a> {
    /// Returns the value of one of the object's own fields, unless it is empty.
    fn field(&self, key: &str) -> Option<&'a str> {
        let indent = self.entries.get(1)?.indent;
        let entry = self.entries.iter().find(|entry| entry.indent == indent && entry.key == key)?;
        Some(entry.value).filter(|value| !value.is_empty())
    }

    fn curves(&self, object_name: &str, path: &Path) -> Result<Vec<FoundCurve>, FileError> {
        let mut curves = Vec::new();
        let mut parents: Vec<Parent> = Vec::new();
        let mut rest = &self.entries[1..];
        while let [entry, below @ ..] = rest {
            rest = below;
            while parents.pop_if(|parent| parent.entry.indent >= entry.indent).is_some() {}
            if let Some(parent) = parents.last_mut() {
                parent.note(entry);
            }
            if entry.key != "m_Curve" || !below.first().is_some_and(|next| next.starts_item) {
                parents.push(Parent { entry: *entry, item_name: None });
                continue;
            }
            let length = below.iter().take_while(|next| next.indent > entry.indent).count();
            let keys = &below[..length];
            rest = &below[length..];
            // An animation's positions and rotations have a vector for each value.
            let has_numbers = |key: &Entry| key.key == "inSlope" && !key.value.starts_with('{');
            if keys.iter().any(has_numbers) {
                let name = curve_name(object_name, &parents);
                curves.push(read_curve(&name, keys, rest, path)?);
            }
        }
        Ok(curves)
    }
}

impl<'a> Parent<'a> {
    fn note(&mut self, child: &Entry<'a>) {
        if child.starts_item {
            self.item_name = None;
        }
        if ["m_Name", "name", "Name"].contains(&child.key) && !child.value.is_empty() {
            self.item_name = Some(child.value);
        }
    }
}

/// Names a curve after its item in a list, or else after its field, as in `Engine.pitchCurve`.
fn curve_name(object_name: &str, parents: &[Parent]) -> String {
    let mut names = Vec::new();
    for parent in parents.iter().rev().take(MAX_FIELDS_IN_NAME) {
        if let Some(item_name) = parent.item_name {
            names.insert(0, unquoted(item_name));
            return names.join(".");
        }
        if parent.entry.key != "m_Curve" {
            names.insert(0, parent.entry.key.to_owned());
        }
    }
    names.insert(0, object_name.to_owned());
    names.join(".")
}

/// `after` holds the entries that follow the list of `keys`.
fn read_curve(
    name: &str,
    keys: &[Entry],
    after: &[Entry],
    path: &Path,
) -> Result<FoundCurve, FileError> {
    let at = |entry: &Entry, error| FileError::new(path, error).at_line(entry.line);
    if after.is_empty() {
        return Err(at(&keys[0], ReadCurveError::CutOff));
    }
    let keyframes = keys
        .chunk_by(|_, next| !next.starts_item)
        .map(|fields| read_keyframe(fields).map_err(|error| at(&fields[0], error)))
        .collect::<Result<_, _>>()?;

    // The curve's last fields are followed, in an animation, by the property that it animates.
    let trailer = || after.iter().take(4).take_while(|entry| !entry.starts_item);
    let attribute = trailer().find(|entry| entry.key == "attribute");
    let name = attribute.map_or_else(|| name.to_owned(), |entry| unquoted(entry.value));
    let mut curve = keyframes::to_curve(&name, keyframes).map_err(|error| at(&keys[0], error))?;
    if attribute.is_some() {
        curve.x_is_ratio = Some(false);
    }
    curve.repeats = trailer()
        .any(|entry| entry.key.ends_with("Infinity") && REPEATING_MODES.contains(&entry.value));
    Ok(curve)
}

/// Files from before Unity 2018 have no weights.
fn read_keyframe(fields: &[Entry]) -> Result<Keyframe, ReadCurveError> {
    let text_of = |key| fields.iter().find(|field| field.key == key).map(|field| field.value);
    let number = |key| parse_coordinate(key, text_of(key).unwrap_or_default());
    let weighted_mode = text_of("weightedMode").map(|_| number("weightedMode")).transpose()?;
    let tangent = |slope_key, weight_key, bit: u8| {
        let slope = match text_of(slope_key) {
            Some("Infinity" | "-Infinity") => f64::INFINITY,
            _ => number(slope_key)?,
        };
        let is_weighted = weighted_mode.is_some_and(|mode| mode as u8 & bit != 0);
        let weight = if is_weighted { number(weight_key)? } else { Tangent::DEFAULT_WEIGHT };
        Ok::<_, ReadCurveError>(Tangent { slope, weight })
    };
    Ok(Keyframe {
        position: DVec2::new(number("time")?, number("value")?),
        arriving: tangent("inSlope", "inWeight", WEIGHTED_IN)?,
        leaving: tangent("outSlope", "outWeight", WEIGHTED_OUT)?,
    })
}

/// Reads a name that may be quoted. Unity escapes as JSON does, but for `\xE9` and its like.
fn unquoted(name: &str) -> String {
    match name.strip_prefix('\'').and_then(|name| name.strip_suffix('\'')) {
        Some(inner) => inner.replace("''", "'"),
        None => {
            serde_json::from_str(&name.replace("\\x", "\\u00")).unwrap_or_else(|_| name.to_owned())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_in_each_of_its_spellings() {
        assert_eq!(unquoted("Jet 2"), "Jet 2");
        assert_eq!(unquoted("'Tom''s: car'"), "Tom's: car");
        assert_eq!(unquoted(r#""V\xE9lo \u8ECA""#), "Vélo 車");
    }
}
