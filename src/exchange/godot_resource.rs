//! The curves in a text resource or scene of Godot 3 or 4.

use std::collections::HashMap;
use std::path::Path;

use glam::DVec2;

use super::found_curve::{FoundCurve, ReadCurveError, parse_coordinate};
use super::keyframes::{self, Keyframe, Tangent};
use crate::files::{self, FileError};

/// A point is x, y, a slope on either side, and a mode for each, which only Godot's editor heeds.
const NUMBERS_PER_POINT: usize = 6;

/// A heading in square brackets, and the properties below it.
struct Section<'a> {
    /// The text between the brackets.
    heading: &'a str,
    properties: Vec<Property<'a>>,
}

struct Property<'a> {
    name: &'a str,
    value: &'a str,
    line: usize,
}

/// A property whose value is a sub-resource.
#[derive(Clone, Copy)]
struct Holder<'a> {
    section: &'a Section<'a>,
    property: &'a str,
}

/// Reads the file's own `Curve`, and each one that it holds as a sub-resource.
pub(super) fn read(text: &str, path: &Path) -> Result<Vec<FoundCurve>, FileError> {
    let sections = sections(text).map_err(|line| {
        FileError::new(path, "a bracket or a quotation mark here is never closed").at_line(line)
    })?;
    let holders = holders(&sections);
    let file_type = sections.first().and_then(|section| section.attribute("type"));
    let stem = files::file_stem(path);

    let mut curves = Vec::new();
    for section in &sections {
        let is_curve = match section.tag() {
            "resource" => file_type == Some("Curve"),
            "sub_resource" => section.attribute("type") == Some("Curve"),
            _ => false,
        };
        let Some(data) = section.property("_data").filter(|_| is_curve) else { continue };
        let placed = |error| FileError::new(path, error).at_line(data.line);
        let keyframes = read_keyframes(data.value, section).map_err(placed)?;
        if !keyframes.is_empty() {
            let name = name_of(section, &holders, &stem);
            curves.push(keyframes::to_curve(&name, keyframes).map_err(placed)?);
        }
    }
    Ok(curves)
}

/// Reads a list such as `[Vector2(0, 1), 0.0, 2.5, 0, 0, …]`.
fn read_keyframes(data: &str, section: &Section) -> Result<Vec<Keyframe>, ReadCurveError> {
    let words = data.split(|c: char| c.is_whitespace() || "[](),".contains(c));
    let numbers: Vec<&str> = words.filter(|word| !["", "Vector2"].contains(word)).collect();
    let (points, rest) = numbers.as_chunks::<NUMBERS_PER_POINT>();
    if !rest.is_empty() || points.len() != data.matches("Vector2").count() {
        return Err(ReadCurveError::BadGodotPoints);
    }
    // Godot would add or drop points to make up this count.
    if let Some(stated) = section.property("point_count")
        && stated.value.parse() != Ok(points.len())
    {
        let stated = stated.value.to_owned();
        return Err(ReadCurveError::WrongCount { stated, found: points.len() });
    }
    let tangent = |text: &str| match text {
        "inf" | "-inf" | "inf_neg" | "nan" => Ok(Tangent::unweighted(f64::INFINITY)),
        _ => parse_coordinate("slope", text).map(Tangent::unweighted),
    };
    let keyframe = |&[x, y, left, right, ..]: &[&str; NUMBERS_PER_POINT]| {
        Ok(Keyframe {
            position: DVec2::new(parse_coordinate("x", x)?, parse_coordinate("y", y)?),
            arriving: tangent(left)?,
            leaving: tangent(right)?,
        })
    };
    points.iter().map(keyframe).collect()
}

/// Returns the first holder of each sub-resource, by its id.
fn holders<'a>(sections: &'a [Section]) -> HashMap<&'a str, Holder<'a>> {
    let mut holders = HashMap::new();
    for section in sections {
        for property in &section.properties {
            let references = property.value.split("SubResource(").skip(1);
            for (id, _) in references.filter_map(|reference| reference.split_once(')')) {
                let holder = Holder { section, property: property.name };
                holders.entry(id.trim().trim_matches('"')).or_insert(holder);
            }
        }
    }
    holders
}

/// Names a curve as its maker did, or else after what holds it, as in `Engine.pitch_curve`.
fn name_of(curve: &Section, holders: &HashMap<&str, Holder>, file_stem: &str) -> String {
    if let Some(name) = curve.property("resource_name") {
        return name.value.trim_matches('"').to_owned();
    }
    let holder_of = |section: &Section| holders.get(section.attribute("id")?).copied();
    let Some(mut holder) = holder_of(curve) else {
        return curve.attribute("id").unwrap_or(file_stem).to_owned();
    };
    // A texture only wraps the curve, so what holds the texture says more.
    if holder.section.attribute("type") == Some("CurveTexture") {
        holder = holder_of(holder.section).unwrap_or(holder);
    }
    let owner = holder.section.attribute("name").or_else(|| holder.section.attribute("type"));
    format!("{}.{}", owner.unwrap_or(file_stem), holder.property)
}

impl<'a> Section<'a> {
    fn tag(&self) -> &'a str {
        self.heading.split_whitespace().next().unwrap_or_default()
    }

    /// Returns a value of the heading. Godot 3 writes its ids without quotation marks.
    fn attribute(&self, name: &str) -> Option<&'a str> {
        let (_, value) = self.heading.split_once(&format!(" {name}="))?;
        match value.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => value.split_whitespace().next(),
        }
    }

    fn property(&self, name: &str) -> Option<&Property<'a>> {
        self.properties.iter().find(|property| property.name == name)
    }
}

/// Splits the text into its sections. The error is the line of a statement that does not end.
fn sections(text: &str) -> Result<Vec<Section<'_>>, usize> {
    let mut sections: Vec<Section> = Vec::new();
    let mut rest = text;
    let mut line = 1;
    while !rest.is_empty() {
        let (statement, after) = rest.split_at(statement_length(rest).ok_or(line)?);
        let trimmed = statement.trim();
        if let Some(heading) = trimmed.strip_prefix('[') {
            let heading = heading.trim_end_matches(']');
            sections.push(Section { heading, properties: Vec::new() });
        } else if let Some((section, (name, value))) =
            sections.last_mut().zip(trimmed.split_once('='))
        {
            section.properties.push(Property { name: name.trim(), value: value.trim(), line });
        }
        line += statement.matches('\n').count();
        rest = after;
    }
    Ok(sections)
}

/// A statement runs to the first end of a line outside strings and brackets. A string may hold a
/// whole script.
fn statement_length(text: &str) -> Option<usize> {
    if text.starts_with(';') {
        return Some(text.find('\n').map_or(text.len(), |end| end + 1));
    }
    let mut depth = 0usize;
    let mut is_quoted = false;
    let mut bytes = text.bytes().enumerate();
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'"' => is_quoted = !is_quoted,
            b'\\' if is_quoted => _ = bytes.next(),
            _ if is_quoted => {}
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' => depth = depth.saturating_sub(1),
            b'\n' if depth == 0 => return Some(index + 1),
            _ => {}
        }
    }
    (depth == 0 && !is_quoted).then_some(text.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_script_inside_a_scene_is_not_read_as_part_of_it() {
        let text = "[gd_scene format=3]\n; Don't \"read\n[sub_resource type=\"GDScript\" id=1]\n\
                    script/source = \"\\\"\n[sub_resource]\n\"\nlist = [\n[1]]\n[node name=\"A b\"]";
        let sections = sections(text).unwrap();
        let tags: Vec<_> = sections.iter().map(Section::tag).collect();
        assert_eq!(tags, ["gd_scene", "sub_resource", "node"]);
        assert_eq!(sections[1].property("list").unwrap().line, 7);
        assert_eq!(sections[2].attribute("name"), Some("A b"));
    }
}
