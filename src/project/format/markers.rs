//! Writes two versions of a project as one file with Git's conflict markers.
//!
//! Markers enclose whole fields and whole items of lists, which are found by their indentation. So
//! the file parses whichever side is taken at each.

use std::collections::{HashMap, HashSet};

/// Joins two texts from [`to_text`](super::to_text), with markers wherever they differ.
pub fn mark_differences(ours: &str, theirs: &str, line_end: &str) -> Vec<u8> {
    let mut writer = Writer::new(line_end);
    writer.write_blocks(&blocks(ours), &blocks(theirs));
    writer.finish()
}

/// Joins two files of any content, with one pair of markers from the first line in which they
/// differ to the last.
pub fn mark_whole(ours: &[u8], theirs: &[u8], line_end: &str) -> Vec<u8> {
    fn lines(bytes: &[u8]) -> Vec<&[u8]> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        bytes.split_inclusive(|&byte| byte == b'\n').collect()
    }
    let ours = lines(ours);
    let theirs = lines(theirs);
    let CommonEnds { start, end } = common_ends(&ours, &theirs);
    let mut writer = Writer::new(line_end);
    writer.write_common(&ours[..start].concat());
    writer.ours = ours[start..ours.len() - end].concat();
    writer.theirs = theirs[start..theirs.len() - end].concat();
    writer.write_common(&ours[ours.len() - end..].concat());
    writer.finish()
}

/// How many items two lists share at their start, and how many more at their end.
struct CommonEnds {
    start: usize,
    end: usize,
}

fn common_ends<T: PartialEq>(ours: &[T], theirs: &[T]) -> CommonEnds {
    let start = ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
    let from_end = ours[start..].iter().rev().zip(theirs[start..].iter().rev());
    CommonEnds { start, end: from_end.take_while(|(a, b)| a == b).count() }
}

/// A field or an item of a list: one line, or the lines from an opening bracket to its closing one.
#[derive(Clone, Copy, PartialEq)]
struct Block<'a>(&'a str);

/// Splits text into the blocks at its outermost level.
fn blocks(text: &str) -> Vec<Block<'_>> {
    let indent = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let mut blocks = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        if indent(line) == indent(text) && !line.trim_end().ends_with(['(', '[', '{']) {
            blocks.push(Block(&text[start..end]));
            start = end;
        }
    }
    if start < end {
        blocks.push(Block(&text[start..]));
    }
    blocks
}

impl<'a> Block<'a> {
    fn first_line(self) -> &'a str {
        self.0.split_inclusive('\n').next().unwrap_or_default()
    }

    /// Returns the line with the closing bracket, which a block of one line does not have.
    fn closing_line(self) -> &'a str {
        self.0[self.first_line().len()..].split_inclusive('\n').next_back().unwrap_or_default()
    }

    fn inside(self) -> &'a str {
        &self.0[self.first_line().len()..self.0.len() - self.closing_line().len()]
    }

    /// Returns the name of a field, or else the first field of an item, such as its speaker.
    fn heading(self) -> &'a str {
        match self.first_line().split_once(": ") {
            Some((name, _)) => name,
            None => Block(self.inside()).first_line(),
        }
    }

    /// Returns the name of a field, the id of an item, or all the text of an item that has no id.
    fn identity(self) -> &'a str {
        let is_named = self.first_line().contains(": ");
        if is_named || self.heading().trim_start().starts_with("id: ") {
            self.heading()
        } else {
            self.0
        }
    }
}

/// Gathers the file. What differs is held back, so that neighbouring differences share markers.
struct Writer<'a> {
    line_end: &'a str,
    output: Vec<u8>,
    ours: Vec<u8>,
    theirs: Vec<u8>,
}

impl<'a> Writer<'a> {
    fn new(line_end: &'a str) -> Self {
        Self { line_end, output: Vec::new(), ours: Vec::new(), theirs: Vec::new() }
    }

    fn finish(mut self) -> Vec<u8> {
        self.write_markers();
        self.output
    }

    fn write_common(&mut self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.write_markers();
            self.output.extend(bytes);
        }
    }

    fn write_markers(&mut self) {
        if self.ours.is_empty() && self.theirs.is_empty() {
            return;
        }
        let ours = std::mem::take(&mut self.ours);
        let theirs = std::mem::take(&mut self.theirs);
        for part in [&b"<<<<<<< ours"[..], &ours, b"=======", &theirs, b">>>>>>> theirs"] {
            self.output.extend(part);
            if !self.output.ends_with(b"\n") {
                self.output.extend(self.line_end.as_bytes());
            }
        }
    }

    /// Writes two runs of blocks, pairing those that have the same identity.
    fn write_blocks(&mut self, ours: &[Block], theirs: &[Block]) {
        let CommonEnds { start, end } = common_ends(ours, theirs);
        for block in &ours[..start] {
            self.write_common(block.0.as_bytes());
        }
        let our_middle = &ours[start..ours.len() - end];
        let their_middle = &theirs[start..theirs.len() - end];
        let mut written = Pair { ours: 0, theirs: 0 };
        for pair in pairs(our_middle, their_middle) {
            self.write_gap(
                &our_middle[written.ours..pair.ours],
                &their_middle[written.theirs..pair.theirs],
            );
            self.write_pair(our_middle[pair.ours], their_middle[pair.theirs]);
            written = Pair { ours: pair.ours + 1, theirs: pair.theirs + 1 };
        }
        self.write_gap(&our_middle[written.ours..], &their_middle[written.theirs..]);
        for block in &ours[ours.len() - end..] {
            self.write_common(block.0.as_bytes());
        }
    }

    /// Writes blocks that have no partner. Items without ids, such as contexts, are looked into if
    /// they begin alike on both sides and have not just changed places.
    fn write_gap(&mut self, ours: &[Block], theirs: &[Block]) {
        let their_texts: HashSet<&str> = theirs.iter().map(|block| block.0).collect();
        let are_alike = |(ours, theirs): (&Block, &Block)| {
            !ours.heading().is_empty()
                && ours.heading() == theirs.heading()
                && !their_texts.contains(ours.0)
        };
        if ours.len() == theirs.len() && ours.iter().zip(theirs).all(are_alike) {
            for (&ours, &theirs) in ours.iter().zip(theirs) {
                self.write_pair(ours, theirs);
            }
        } else {
            self.ours.extend(ours.iter().flat_map(|block| block.0.bytes()));
            self.theirs.extend(theirs.iter().flat_map(|block| block.0.bytes()));
        }
    }

    fn write_pair(&mut self, ours: Block, theirs: Block) {
        if ours == theirs {
            self.write_common(ours.0.as_bytes());
        } else if ours.first_line() == theirs.first_line() && !ours.closing_line().is_empty() {
            self.write_common(ours.first_line().as_bytes());
            self.write_blocks(&blocks(ours.inside()), &blocks(theirs.inside()));
            self.write_common(ours.closing_line().as_bytes());
        } else {
            self.ours.extend(ours.0.bytes());
            self.theirs.extend(theirs.0.bytes());
        }
    }
}

/// The indices of one block on both sides.
#[derive(Clone, Copy)]
struct Pair {
    ours: usize,
    theirs: usize,
}

/// Pairs blocks by their identity. Those that have changed places are left out, so that one pair of
/// markers encloses a whole rearrangement, and no choice can lose an item or keep it twice.
fn pairs(ours: &[Block], theirs: &[Block]) -> Vec<Pair> {
    let mut their_indices: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, block) in theirs.iter().enumerate().rev() {
        their_indices.entry(block.identity()).or_default().push(index);
    }
    let partner = |(index, block): (usize, &Block)| {
        Some(Pair { ours: index, theirs: their_indices.get_mut(block.identity())?.pop()? })
    };
    let candidates: Vec<Pair> = ours.iter().enumerate().filter_map(partner).collect();
    let mut their_order: Vec<usize> = candidates.iter().map(|pair| pair.theirs).collect();
    their_order.sort_unstable();

    let mut pairs = Vec::new();
    let mut highest = 0;
    for (pair, in_order) in candidates.into_iter().zip(their_order) {
        highest = highest.max(pair.theirs);
        if pair.theirs == in_order && highest == in_order {
            pairs.push(pair);
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each line of the texts is ended by `|`, and the markers are shown as `<`, `=` and `>`.
    fn marked(ours: &str, theirs: &str) -> String {
        let bytes = mark_differences(&ours.replace('|', "\n"), &theirs.replace('|', "\n"), "\n");
        let text = String::from_utf8(bytes).unwrap().replace('\n', "|");
        text.replace("<<<<<<< ours|", "<").replace("=======|", "=").replace(">>>>>>> theirs|", ">")
    }

    #[test]
    fn markers_enclose_only_the_fields_that_differ() {
        assert_eq!(
            marked("(| format: 1,| a: 1,| b: 2,| c: 3,|)|", "(| format: 1,| a: 4,| b: 2,|)|"),
            "(| format: 1,|< a: 1,|= a: 4,|> b: 2,|< c: 3,|=>)|"
        );
    }

    #[test]
    fn an_item_that_one_side_lacks_is_enclosed_whole() {
        assert_eq!(
            marked("[| (|  id: 1,| ),| (|  id: 2,| ),|]|", "[| (|  id: 2,| ),|]|"),
            "[|< (|  id: 1,| ),|=> (|  id: 2,| ),|]|"
        );
    }

    #[test]
    fn a_rearrangement_is_one_conflict() {
        assert_eq!(marked("a|b|c|d|", "c|b|a|d|"), "<a|b|c|=c|b|a|>d|");
    }

    #[test]
    fn any_bytes_are_kept_and_each_marker_has_a_line_of_its_own() {
        assert_eq!(
            mark_whole(b"\xef\xbb\xbfa\r\nb", b"a\r\n\xff", "\r\n"),
            b"a\r\n<<<<<<< ours\r\nb\r\n=======\r\n\xff\r\n>>>>>>> theirs\r\n"
        );
    }
}
