//! Picking the elements of one name out of a large XML document as it streams by.

use std::borrow::Cow;

use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

/// Real work units nest about 30 deep. The limit keeps a walk of the tree within the stack.
const MAX_DEPTH: usize = 300;
const MAX_TAGS: usize = 3_000_000;

/// The reason why a document cannot be read.
#[derive(Debug, thiserror::Error)]
pub(super) enum XmlError {
    #[error("its elements nest deeper than the limit of {MAX_DEPTH}")]
    TooDeep,
    #[error("it is over the limit of {MAX_TAGS} tags")]
    TooManyTags,
    #[error("{source}, in line {line}")]
    Malformed { line: usize, source: SyntaxError },
}

/// A way in which a document is not the plain, well-formed XML that is expected.
#[derive(Debug, thiserror::Error)]
pub(super) enum SyntaxError {
    #[error(transparent)]
    Parser(#[from] quick_xml::Error),
    #[error("it has a DTD (<!DOCTYPE>), which Wwise never writes")]
    Dtd,
    #[error("the entity &{name}; is unknown")]
    UnknownEntity { name: String },
    #[error("there is something outside the root element")]
    OutsideRoot,
    #[error("the text ends before the root element does")]
    Truncated,
}

/// An element, with those of its children that were kept.
#[derive(Debug)]
pub(super) struct Element<'a> {
    start_tag: BytesStart<'a>,
    /// The offset in bytes of the start tag in the document.
    pub offset: usize,
    /// The text between the start tag and the next tag or comment.
    pub text: String,
    pub children: Vec<Element<'a>>,
}

impl Element<'_> {
    /// Returns the element's name without any namespace prefix.
    pub fn tag(&self) -> &str {
        self.start_tag.local_name().into_inner()
    }

    pub fn attribute(&self, name: &str) -> Option<Cow<'_, str>> {
        // The attributes were checked when the element was read, so no error is lost here.
        let attribute = self.start_tag.try_get_attribute(name).ok()??;
        attribute.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    /// Returns the first child with this tag.
    pub fn child(&self, tag: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.tag() == tag)
    }
}

/// Reads a document, and returns its root element.
///
/// Only the elements whose tag is `wanted` are kept, with their ancestors and their descendants.
/// The rest are checked and dropped, so the memory that is needed follows what is kept.
pub(super) fn parse_keeping<'a>(text: &'a str, wanted: &str) -> Result<Element<'a>, XmlError> {
    let malformed =
        |offset: u64, source| XmlError::Malformed { line: line_at(text, offset as usize), source };
    let mut reader = Reader::from_str(text);
    let mut tree =
        TreeBuilder { wanted, open: Vec::new(), open_wanted: 0, takes_text: false, root: None };
    let mut tag_count = 0;
    loop {
        let offset = reader.buffer_position();
        let event = reader.read_event();
        let event = event.map_err(|error| malformed(reader.error_position(), error.into()))?;
        match event {
            Event::Eof => {
                return tree.root.ok_or_else(|| malformed(offset, SyntaxError::Truncated));
            }
            Event::Text(_) | Event::GeneralRef(_) => {}
            _ => tag_count += 1,
        }
        tree.add(event, offset as usize).map_err(|error| malformed(offset, error))?;
        if tree.open.len() > MAX_DEPTH {
            return Err(XmlError::TooDeep);
        }
        if tag_count > MAX_TAGS {
            return Err(XmlError::TooManyTags);
        }
    }
}

/// Returns the number, counted from 1, of the line that holds the byte at `offset`.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

struct TreeBuilder<'a, 'w> {
    wanted: &'w str,
    /// The elements that have started and not ended, the outermost first.
    open: Vec<Element<'a>>,
    /// The number of open elements whose tag is `wanted`.
    open_wanted: usize,
    /// True from a start tag until the next tag or comment.
    takes_text: bool,
    /// The root element, once it has ended.
    root: Option<Element<'a>>,
}

impl<'a> TreeBuilder<'a, '_> {
    fn add(&mut self, event: Event<'a>, offset: usize) -> Result<(), SyntaxError> {
        match event {
            Event::Start(tag) => self.start_element(tag, offset)?,
            Event::Empty(tag) => {
                self.start_element(tag, offset)?;
                self.end_element();
            }
            Event::End(_) => self.end_element(),
            Event::Text(text) => self.add_text(&text.xml10_content())?,
            Event::CData(text) => self.add_text(&text.xml10_content())?,
            Event::GeneralRef(reference) => self.add_text(&resolve(&reference)?)?,
            Event::DocType(_) => return Err(SyntaxError::Dtd),
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::Eof => {
                self.takes_text = false;
            }
        }
        Ok(())
    }

    fn start_element(
        &mut self,
        start_tag: BytesStart<'a>,
        offset: usize,
    ) -> Result<(), SyntaxError> {
        if self.root.is_some() {
            return Err(SyntaxError::OutsideRoot);
        }
        // The parser looks at attributes only when it is asked for them.
        for attribute in start_tag.attributes() {
            attribute.map_err(quick_xml::Error::from)?.normalized_value(XmlVersion::Implicit1_0)?;
        }
        let element = Element { start_tag, offset, text: String::new(), children: Vec::new() };
        if element.tag() == self.wanted {
            self.open_wanted += 1;
        }
        self.open.push(element);
        self.takes_text = true;
        Ok(())
    }

    fn end_element(&mut self) {
        // The parser has matched each end tag with a start tag.
        let Some(element) = self.open.pop() else { return };
        let is_kept = self.open_wanted > 0 || !element.children.is_empty();
        if element.tag() == self.wanted {
            self.open_wanted -= 1;
        }
        self.takes_text = false;
        match self.open.last_mut() {
            Some(parent) if is_kept => parent.children.push(element),
            Some(_) => {}
            None => self.root = Some(element),
        }
    }

    fn add_text(&mut self, text: &str) -> Result<(), SyntaxError> {
        match self.open.last_mut() {
            Some(element) if self.takes_text => element.text.push_str(text),
            None if !text.trim().is_empty() => return Err(SyntaxError::OutsideRoot),
            _ => {}
        }
        Ok(())
    }
}

/// Returns the text that a reference such as `&amp;` or `&#45;` stands for.
fn resolve(reference: &BytesRef) -> Result<String, SyntaxError> {
    if let Some(character) = reference.resolve_char_ref()? {
        return Ok(character.to_string());
    }
    match escape::resolve_xml_entity(reference) {
        Some(text) => Ok(text.to_owned()),
        None => Err(SyntaxError::UnknownEntity { name: reference.to_string() }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_wanted_elements_are_kept_with_their_ancestors_and_descendants() {
        let text = "<r>\n<a><b/></a>\n<c><d/>text\n<W><e/></W></c></r>";
        let root = parse_keeping(text, "W").unwrap();
        let [parent] = &root.children[..] else { panic!("{root:?}") };
        let [wanted] = &parent.children[..] else { panic!("{root:?}") };
        assert_eq!([parent.tag(), wanted.tag(), wanted.children[0].tag()], ["c", "W", "e"]);
        assert!(text[wanted.offset..].starts_with("<W>"));
        assert_eq!(line_at(text, wanted.offset), 4);
    }

    #[test]
    fn references_and_character_data_are_resolved() {
        let text = "<n:W xmlns:n='u' a='&lt;&#233;\n'>&#45;1<![CDATA[<]]>&amp;<!-- -->x</n:W>";
        let root = parse_keeping(text, "W").unwrap();
        assert_eq!(root.tag(), "W");
        assert_eq!(root.attribute("a").unwrap(), "<é ");
        assert_eq!(root.text, "-1<&");
    }

    #[test]
    fn a_document_that_is_not_well_formed_is_refused() {
        for text in [
            "",
            "<a>",
            "<a></b>",
            "<a/></a>",
            "<a/><a/>",
            "<a/>text",
            "<a>&b;</a>",
            "<a b='&c;'/>",
            "<a b='1' b='2'/>",
            "<!DOCTYPE a><a/>",
        ] {
            assert!(matches!(parse_keeping(text, "a"), Err(XmlError::Malformed { .. })), "{text}");
        }
    }

    #[test]
    fn elements_may_nest_300_deep_and_no_deeper() {
        let nested = |depth| "<a>".repeat(depth) + "<b/>" + &"</a>".repeat(depth);
        assert!(parse_keeping(&nested(300), "a").is_ok());
        assert!(matches!(parse_keeping(&nested(301), "a"), Err(XmlError::TooDeep)));
    }
}
