//! What stands between two brackets in a line's text, and what the engines make of it.
//!
//! Angle brackets are those of HTML, Unity and Unreal. Square ones are those of BBCode, Dialogic
//! and Yarn Spinner, and curly ones are Ren'Py's.

use std::ops::Range;

/// Anything longer between two brackets is prose. The limit keeps the search for tags linear.
const MAX_TAG_BYTES: usize = 400;

/// The commands of Yarn Spinner that can stand in a line, between doubled angle brackets.
const YARN_COMMANDS: [&str; 7] = ["wait", "set", "if", "else", "endif", "jump", "once"];
/// The game replaces these tags with words, so they are variables and not markup.
const REPLACED_TAGS: [&str; 5] = ["var", "lua", "plural", "ordinal", "select"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Bracket {
    Angle,
    Square,
    Curly,
}

/// How the inside of a pair of brackets is written.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// It is a name alone, as in `[b]` or `[laughs]`.
    Name,
    /// It is a name with a value or attributes, as in `{w=0.4}` or `[wave amp=50]`.
    Valued,
    /// It is whole in itself, as in `<br/>`, `<#ff0000>` or `<<wait 2>>`.
    Complete,
    /// It ends a span, as in `</i>` or `</>`.
    Closing,
    /// It is anything else, as in `[long pause]`.
    Words,
}

/// A pair of brackets, which may or may not turn out to be markup.
pub(super) struct Tag<'a> {
    /// Its bytes in the text, with the brackets.
    pub span: Range<usize>,
    pub bracket: Bracket,
    pub shape: Shape,
    pub name: &'a str,
    inside: &'a str,
}

impl Bracket {
    fn opened_by(byte: u8) -> Option<Self> {
        match byte {
            b'<' => Some(Self::Angle),
            b'[' => Some(Self::Square),
            b'{' => Some(Self::Curly),
            _ => None,
        }
    }

    /// Returns the length of the inside, given the text after the opening bracket.
    fn inside_length(self, rest: &str) -> Option<usize> {
        let [opening, closing] = match self {
            Self::Angle => *b"<>",
            Self::Square => *b"[]",
            Self::Curly => *b"{}",
        };
        let mut is_quoted = false;
        for (index, byte) in rest.bytes().take(MAX_TAG_BYTES).enumerate() {
            is_quoted ^= byte == b'"';
            if byte == b'\n' || (byte == opening && !is_quoted) {
                return None;
            }
            if byte == closing && !is_quoted {
                return Some(index);
            }
        }
        None
    }

    /// Returns the names that are markup even with no value and no end. None is a word that a
    /// writer would put in these brackets for a performer.
    fn defined_names(self) -> &'static [&'static str] {
        match self {
            Self::Angle => &[
                "b",
                "i",
                "u",
                "s",
                "p",
                "br",
                "hr",
                "strong",
                "sub",
                "sup",
                "nobr",
                "nbsp",
                "zwsp",
                "shy",
                "page",
                "allcaps",
                "smallcaps",
                "uppercase",
                "lowercase",
            ],
            Self::Square => {
                &["b", "i", "u", "s", "p", "br", "center", "n", "n+", "ns", "aa", "speed", "lspeed"]
            }
            Self::Curly => &["b", "i", "u", "s", "p", "w", "nw", "fast", "done", "clear", "plain"],
        }
    }
}

impl<'a> Tag<'a> {
    /// Returns each pair of brackets in `text` that is not behind a backslash. No two overlap.
    pub fn find_all(text: &'a str) -> Vec<Self> {
        let mut tags: Vec<Self> = Vec::new();
        for start in memchr::memchr3_iter(b'<', b'[', b'{', text.as_bytes()) {
            if let Some(bracket) = Bracket::opened_by(text.as_bytes()[start])
                && tags.last().is_none_or(|last| last.span.end <= start)
                && !text[..start].ends_with('\\')
                && let Some(tag) = Self::read(text, start, bracket)
            {
                // A remark in brackets may have tags inside it.
                if tag.shape != Shape::Words || !tag.inside.contains(['<', '[', '{']) {
                    tags.push(tag);
                }
            }
        }
        tags
    }

    fn read(text: &'a str, start: usize, bracket: Bracket) -> Option<Self> {
        let inside = &text[start + 1..][..bracket.inside_length(&text[start + 1..])?];
        let mut span = start..start + inside.len() + 2;
        let body = inside.strip_prefix('/').unwrap_or(inside);
        let is_in_name =
            |character: char| character.is_alphanumeric() || "_-.+".contains(character);
        let (name, rest) =
            body.split_at(body.find(|character| !is_in_name(character)).unwrap_or(body.len()));

        let is_doubled = text[..start].ends_with('<') && text[span.end..].starts_with('>');
        let shape = if bracket == Bracket::Angle && is_doubled && YARN_COMMANDS.contains(&name) {
            span = span.start - 1..span.end + 1;
            Shape::Complete
        } else if inside.starts_with('/') {
            if rest.is_empty() { Shape::Closing } else { Shape::Words }
        } else {
            shape_of(bracket, name, rest)
        };
        Some(Self { span, bracket, shape, name, inside })
    }

    pub fn can_open_span(&self) -> bool {
        self.shape != Shape::Complete && !self.name.is_empty() && !self.is_replaced()
    }

    /// Returns whether it is markup even if nothing closes it. A capital letter alone is a button.
    pub fn is_markup_by_itself(&self) -> bool {
        match self.shape {
            Shape::Valued | Shape::Complete | Shape::Closing => !self.is_replaced(),
            Shape::Name => {
                self.bracket.defined_names().contains(&self.name) || self.is_named(&["br"])
            }
            Shape::Words => false,
        }
    }

    /// Returns whether a game would put words in its place, given that it is no markup.
    pub fn is_variable(&self) -> bool {
        let is_one_word =
            !self.inside.trim().contains(' ') && self.inside.contains(char::is_alphanumeric);
        match self.bracket {
            Bracket::Curly => is_one_word,
            // Ren'Py's [name] looks just like [laughs], but its [player.name] and [my_name] do not.
            Bracket::Square => {
                self.is_replaced()
                    || (is_one_word && self.name.trim_matches('.').contains(['_', '.']))
            }
            Bracket::Angle => false,
        }
    }

    /// Returns whether what it encloses is unspoken too: a picture's path, a reading aid, or the
    /// head of an HTML text, which has its style sheet.
    pub fn hides_its_span(&self) -> bool {
        self.is_named(&["img", "rt"])
            || (self.bracket == Bracket::Angle && self.is_named(&["head"]))
    }

    pub fn breaks_line(&self) -> bool {
        self.is_named(&["br", "p", "page", "n", "n+"])
    }

    pub fn is_space(&self) -> bool {
        self.is_named(&["space", "nbsp"])
    }

    fn is_replaced(&self) -> bool {
        self.bracket == Bracket::Square
            && REPLACED_TAGS.contains(&self.name)
            && self.inside.contains(['=', '('])
    }

    fn is_named(&self, names: &[&str]) -> bool {
        names.iter().any(|name| name.eq_ignore_ascii_case(self.name))
    }
}

/// `rest` is what follows the name inside the brackets.
fn shape_of(bracket: Bracket, name: &str, rest: &str) -> Shape {
    if name.is_empty() {
        let is_colour = |digits: &str| {
            digits.len() >= 3 && digits.chars().all(|digit| digit.is_ascii_hexdigit())
        };
        let is_complete = match bracket {
            Bracket::Angle => rest.strip_prefix('#').is_some_and(is_colour),
            // These are Ren'Py's comment and its change of style.
            Bracket::Curly => rest.starts_with(['#', '=']),
            Bracket::Square => false,
        };
        return if is_complete { Shape::Complete } else { Shape::Words };
    }
    let first_attribute = rest.strip_prefix(' ').and_then(|rest| rest.split_once('='));
    let has_value = rest.starts_with('=')
        || first_attribute.is_some_and(|(key, _)| !key.is_empty() && !key.contains(' '));
    if !name.starts_with(char::is_alphabetic) {
        Shape::Words
    } else if rest.is_empty() {
        Shape::Name
    } else if rest.trim() == "/" || (has_value && rest.ends_with('/')) {
        Shape::Complete
    } else if has_value {
        Shape::Valued
    } else {
        Shape::Words
    }
}
