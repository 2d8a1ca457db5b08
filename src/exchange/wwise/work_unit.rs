//! The pitch curves in a work unit, in the layouts of 2017 to 2021, 2022 to 2024, and 2025.

use std::borrow::Cow;
use std::path::Path;

use crate::curve::Point;
use crate::exchange::found_curve::{FoundCurve, ReadCurveError, parse_coordinate, parse_shape};
use crate::exchange::xml::{self, Element, XmlError};
use crate::files::FileError;

/// The tags that stand between an RTPC and its owner, in one layout or another.
const WRAPPER_TAGS: [&str; 7] =
    ["RTPCList", "Property", "PropertyList", "Local", "Reference", "ObjectList", "ObjectLists"];

/// An RTPC on the pitch of some object.
struct PitchRtpc<'a> {
    element: &'a Element<'a>,
    owner: &'a Element<'a>,
}

/// Reads every pitch curve in the text of a work unit. `path` names the file in errors.
pub fn read(text: &str, path: &Path) -> Result<Vec<FoundCurve>, FileError> {
    let root = xml::parse_keeping(text, "RTPC").map_err(|error| match error {
        XmlError::TooDeep | XmlError::TooManyTags => FileError::over_limit(path, error),
        XmlError::Malformed { .. } => {
            FileError::new(path, format!("it cannot be read as a work unit: {error}"))
        }
    })?;
    if root.tag() != "WwiseDocument" {
        return Err(FileError::new(path, "this XML is not a Wwise work unit"));
    }
    let mut rtpcs = Vec::new();
    find_pitch_rtpcs(&root, &root, None, &mut rtpcs);

    let mut curves = Vec::new();
    for rtpc in rtpcs {
        let Some(curve) = curve_of(rtpc.element) else { continue };
        curves.push(read_curve(&rtpc, curve).map_err(|error| {
            FileError::new(path, error).at_line(xml::line_at(text, curve.offset))
        })?);
    }
    Ok(curves)
}

/// Adds the pitch RTPCs below `parent` to `found`, in the order of the document.
///
/// `owner` is the nearest element from `parent` upwards that is not a wrapper. `listed_under` is
/// the element above `parent`, if `parent` is an `RTPCList`.
fn find_pitch_rtpcs<'a>(
    parent: &'a Element<'a>,
    owner: &'a Element<'a>,
    listed_under: Option<&'a Element<'a>>,
    found: &mut Vec<PitchRtpc<'a>>,
) {
    for element in &parent.children {
        if element.tag() == "RTPC"
            && property_of(element, listed_under).is_some_and(|name| name == "Pitch")
        {
            found.push(PitchRtpc { element, owner });
        }
        let owner = if WRAPPER_TAGS.contains(&element.tag()) { owner } else { element };
        let listed_under = (element.tag() == "RTPCList").then_some(parent);
        find_pitch_rtpcs(element, owner, listed_under, found);
    }
}

/// Returns the name of the property that an RTPC drives. Since 2022 the RTPC states it, and before
/// that it was listed under the property.
fn property_of<'a>(rtpc: &'a Element, listed_under: Option<&'a Element>) -> Option<Cow<'a, str>> {
    let stated = list_entry(rtpc, "PropertyList", "PropertyName");
    stated.and_then(|entry| entry.attribute("Value")).or_else(|| listed_under?.attribute("Name"))
}

/// Returns the entry called `name` in one of an element's lists.
fn list_entry<'a>(element: &'a Element, list: &str, name: &str) -> Option<&'a Element<'a>> {
    let entries = &element.child(list)?.children;
    entries.iter().find(|entry| entry.attribute("Name").as_deref() == Some(name))
}

/// Returns an RTPC's own curve. The first `Curve` below it may belong to a modulator's RTPC.
fn curve_of<'a>(rtpc: &'a Element) -> Option<&'a Element<'a>> {
    rtpc.child("Curve")
        .or_else(|| list_entry(rtpc, "ReferenceList", "Curve")?.child("Custom")?.child("Curve"))
}

/// Returns the first name below `element`, in the order of the document.
fn first_name_below<'a>(element: &'a Element) -> Option<Cow<'a, str>> {
    let mut children = element.children.iter();
    children.find_map(|child| child.attribute("Name").or_else(|| first_name_below(child)))
}

fn read_curve(rtpc: &PitchRtpc, curve: &Element) -> Result<FoundCurve, ReadCurveError> {
    let point_elements = curve.child("PointList").map_or(&[][..], |list| &list.children);
    let points = point_elements.iter().map(read_point).collect::<Result<_, _>>()?;
    let owner_name = rtpc.owner.attribute("Name").filter(|name| !name.is_empty());
    let found = FoundCurve::new(owner_name.as_deref().unwrap_or(rtpc.owner.tag()), points)?;
    let input = list_entry(rtpc.element, "ReferenceList", "ControlInput");
    let parameter = input.and_then(first_name_below).unwrap_or_default().into_owned();
    let found = found.judged_by_name(&parameter);
    let wwise_object = Some(rtpc.owner.attribute("ID").unwrap_or_default().into_owned());
    Ok(FoundCurve { parameter, wwise_object, y_is_cents: true, ..found })
}

fn read_point(point: &Element) -> Result<Point, ReadCurveError> {
    let text_of = |tag| point.child(tag).map(|child| child.text.trim());
    let coordinate = |tag| parse_coordinate(tag, text_of(tag).unwrap_or_default());
    Ok(Point {
        x: coordinate("XPos")?,
        y: coordinate("YPos")?,
        shape: parse_shape(text_of("SegmentShape"))?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Writes a pitch RTPC of one point in the oldest layout, with `input` as its control input.
    fn pitch_rtpc(cents: i32, input: &str) -> String {
        format!(
            "<Property Name='Pitch'><RTPCList><RTPC>
             <ReferenceList><Reference Name='ControlInput'>{input}</Reference></ReferenceList>
             <Curve><PointList><Point><XPos> 1 </XPos><YPos>{cents}</YPos></Point></PointList></Curve>
             </RTPC></RTPCList></Property>"
        )
    }

    #[test]
    fn an_rtpc_inside_another_keeps_its_own_owner_and_points() {
        let inner = pitch_rtpc(20, "<ObjectRef Name='Speed'/>");
        let outer = pitch_rtpc(10, &format!("<Custom><Lfo Name='Wobble'>{inner}</Lfo></Custom>"));
        let text = format!("<WwiseDocument><Sound Name=''>{outer}</Sound></WwiseDocument>");
        let curves = read(&text, Path::new("u.wwu")).unwrap();
        let summary: Vec<_> = curves
            .iter()
            .map(|curve| (&*curve.owner, &*curve.parameter, curve.points[0].y))
            .collect();
        assert_eq!(summary, [("Sound", "Wobble", 10.0), ("Wobble", "Speed", 20.0)]);
    }
}
