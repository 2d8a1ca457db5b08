//! The pitch curves in a work unit, in the layouts of 2017 to 2021, 2022 to 2024, and 2025.

use std::path::Path;

use roxmltree::{Document, Node};

use crate::curve::{Point, Shape};
use crate::exchange::FoundCurve;
use crate::files::FileError;

/// Real ones nest about 30 deep, and the parser recurses.
const MAX_DEPTH: usize = 300;
const MAX_TAGS: usize = 3_000_000;

/// What stands between an RTPC and its owner, in one layout or another.
const WRAPPERS: [&str; 7] =
    ["RTPCList", "Property", "PropertyList", "Local", "Reference", "ObjectList", "ObjectLists"];

/// `path` names the file in errors.
pub fn read(text: &str, path: &Path) -> Result<Vec<FoundCurve>, FileError> {
    if is_too_deep(text) {
        return Err(FileError::new(
            path,
            format!("its elements nest deeper than the limit of {MAX_DEPTH}"),
        ));
    }
    if memchr::memchr_iter(b'<', text.as_bytes()).count() > MAX_TAGS {
        return Err(FileError::new(path, format!("it is over the limit of {MAX_TAGS} tags")));
    }
    let document = Document::parse(text).map_err(|error| {
        FileError::new(path, format!("it cannot be read as a work unit: {error}"))
    })?;
    if !document.root_element().has_tag_name("WwiseDocument") {
        return Err(FileError::new(path, "this XML is not a Wwise work unit"));
    }
    let rtpcs = document
        .descendants()
        .filter(|node| node.has_tag_name("RTPC") && property_of(*node) == Some("Pitch"));
    let found = |(rtpc, curve): (Node, Node)| {
        let place = || format!("line {}", document.text_pos_at(curve.range().start).row);
        read_curve(rtpc, curve).map_err(|cause| FileError::new(path, cause).at(place()))
    };
    rtpcs.filter_map(|rtpc| Some((rtpc, curve_of(rtpc)?))).map(found).collect()
}

fn is_too_deep(text: &str) -> bool {
    let mut depth = 0usize;
    text.split('<').skip(1).any(|rest| {
        let tag = rest.split('>').next().unwrap_or_default();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.ends_with('/') {
            depth += 1;
        }
        depth > MAX_DEPTH
    })
}

fn child<'a>(node: Node<'a, 'a>, tag: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|it| it.has_tag_name(tag))
}

/// The entry called `name` in one of a node's lists.
fn entry<'a>(node: Node<'a, 'a>, list: &str, name: &str) -> Option<Node<'a, 'a>> {
    child(node, list)?.children().find(|it| it.attribute("Name") == Some(name))
}

fn property_of<'a>(rtpc: Node<'a, 'a>) -> Option<&'a str> {
    let stated = entry(rtpc, "PropertyList", "PropertyName").and_then(|it| it.attribute("Value"));
    stated.or_else(|| {
        rtpc.parent().filter(|list| list.has_tag_name("RTPCList"))?.parent()?.attribute("Name")
    })
}

/// Not the first `Curve` below it, which may belong to a modulator's own RTPC.
fn curve_of<'a>(rtpc: Node<'a, 'a>) -> Option<Node<'a, 'a>> {
    child(rtpc, "Curve")
        .or_else(|| child(child(entry(rtpc, "ReferenceList", "Curve")?, "Custom")?, "Curve"))
}

fn read_curve(rtpc: Node, curve: Node) -> Result<FoundCurve, String> {
    let owner = rtpc.ancestors().skip(1).find(|it| !WRAPPERS.contains(&it.tag_name().name()));
    let input = entry(rtpc, "ReferenceList", "ControlInput")
        .and_then(|it| it.descendants().skip(1).find_map(|it| it.attribute("Name")));
    let points = child(curve, "PointList")
        .into_iter()
        .flat_map(|list| list.children())
        .filter(Node::is_element);
    let name = owner.map(|it| {
        it.attribute("Name").filter(|name| !name.is_empty()).unwrap_or(it.tag_name().name())
    });
    let found = FoundCurve::new(
        name.unwrap_or_default(),
        points.map(read_point).collect::<Result<_, _>>()?,
    )
    .map_err(|error| error.to_string())?;
    Ok(FoundCurve { parameter: input.unwrap_or_default().to_owned(), ..found })
}

fn read_point(point: Node) -> Result<Point, String> {
    let text = |tag| child(point, tag).map(|it| it.text().unwrap_or_default().trim());
    let number = |tag| {
        let digits = text(tag).unwrap_or_default();
        digits
            .parse::<f64>()
            .ok()
            .filter(|it| it.is_finite())
            .ok_or_else(|| format!("a point's {tag}, \"{digits}\", is not a number"))
    };
    Ok(Point {
        x: number("XPos")?,
        y: number("YPos")?,
        shape: text("SegmentShape").map_or(Ok(Shape::Linear), Shape::from_name)?,
    })
}
