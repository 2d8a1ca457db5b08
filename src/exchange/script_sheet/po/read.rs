//! Reading a PO file into a table with a row for each line.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use ferrocat_po::{PoFile, PoItem};

use super::message::{
    self, ARROW, DIALOGUE_NAMESPACE, FUZZY, Fact, Identity, LANGUAGE_HEADER,
    SOURCE_LANGUAGE_HEADER, SUBTITLE_SUFFIX,
};
use crate::dialogue::{Dialogue, same_language};
use crate::exchange::script_sheet::engines::without_region;
use crate::exchange::script_sheet::entry::{Entry, Original};
use crate::exchange::script_sheet::escapes::string_literals;
use crate::exchange::script_sheet::quoting::quote;
use crate::exchange::script_sheet::samples::is_like_id;
use crate::files::{self, FileError, Table};
use crate::units::counted;

/// The titles of the table. The first ten mean what they do in any sheet.
pub const COLUMNS: [&str; 13] = [
    "line",
    "scene",
    "wave",
    "speaker",
    "listeners",
    "direction",
    "file",
    "language",
    "text",
    "subtitle",
    "msgid",
    "msgidofsubtitle",
    "msgidlanguage",
];
const SOURCE_TEXT_COLUMN: usize = 10;
const SOURCE_SUBTITLE_COLUMN: usize = 11;
const SOURCE_LANGUAGE_COLUMN: usize = 12;

/// Unreal sets this header when each `msgid` is a namespace and a key, and no source text.
const CROWDIN_HEADER: &str = "X-Crowdin-SourceKey";

/// One message, with what its file's conventions make of it.
struct Message<'a> {
    item: &'a PoItem,
    /// The number of the line that has its `msgid`.
    line_number: usize,
    identity: Identity,
    source: &'a str,
}

pub fn parse(path: &Path, text: &str) -> Result<Table, FileError> {
    let file = parse_strictly(path, text)?;
    let mut table = Table::of_records(path);
    let mut messages = messages(&file, text);
    let total = messages.len();
    // A game's file has its menus too, and Unreal sets the spoken texts apart.
    if messages.iter().any(Message::is_dialogue) {
        messages.retain(Message::is_dialogue);
    }
    if let others @ 1.. = total - messages.len() {
        let others = counted(others, "message");
        table.guesses.push(format!("skipped {others} outside the {DIALOGUE_NAMESPACE} namespace"));
    }
    if let fuzzy @ 1.. = messages.iter().filter(|message| message.is_fuzzy()).count() {
        table.guesses.push(format!("skipped {} marked fuzzy", counted(fuzzy, "translation")));
    }
    if let plural @ 1.. =
        messages.iter().filter(|message| message.item.msgid_plural.is_some()).count()
    {
        table.guesses.push(format!("read only the singular of {}", counted(plural, "message")));
    }
    tell_namespaces_apart(&mut messages);

    let keys: HashSet<&str> = messages.iter().map(|message| &*message.identity.key).collect();
    let (subtitles, lines): (Vec<&Message>, Vec<&Message>) = messages
        .iter()
        .partition(|message| message.subtitled_key().is_some_and(|key| keys.contains(key)));
    let subtitles: HashMap<_, _> =
        subtitles.into_iter().map(|message| (message.subtitled_key(), message)).collect();
    table.push_row(0, COLUMNS.into_iter())?;
    for message in lines {
        let subtitle = subtitles.get(&Some(&*message.identity.key)).copied();
        let cells = message.cells(subtitle, &file);
        table.push_row(message.line_number, cells.iter().map(String::as_str))?;
    }
    Ok(table)
}

/// Gives an entry from [`parse`]'s table the parts that no other sheet has.
pub fn complete<'a>(entry: &mut Entry<'a>, dialogue: &'a Dialogue) {
    // An engine says "en-US" where a project with one English says "en".
    let in_project = |language: &'a str| {
        let source = dialogue.source_language();
        let is_source = language.is_empty() || same_language(without_region(language), source);
        dialogue.language(Some(language)).unwrap_or(if is_source { source } else { language })
    };
    entry.language = in_project(entry.language);
    entry.texts[0].language = entry.language;
    entry.original = Some(Original {
        language: in_project(entry.row.text(SOURCE_LANGUAGE_COLUMN)),
        text: entry.row.raw(SOURCE_TEXT_COLUMN),
        subtitle: entry.row.raw(SOURCE_SUBTITLE_COLUMN),
    });
    // Unreal names the file that a line will have, whether or not it has been recorded.
    entry.file_name = entry.audio.take().as_deref().map(files::file_stem);
}

/// Returns the lines that are neither blank nor comments, with their numbers.
fn statements(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
}

/// The parser takes a string with no end for an empty one, and makes room for any number of plural forms.
fn parse_strictly(path: &Path, text: &str) -> Result<PoFile, FileError> {
    let error = |cause: &str| FileError::new(path, format!("this PO file is damaged: {cause}"));
    let has_long_number_after = |line: &str, mark| {
        let digits = line.split(mark).skip(1).map(|rest| rest.trim_start_matches([' ', '=']));
        digits
            .map(|rest| rest.bytes().take_while(u8::is_ascii_digit).count())
            .any(|count| count > 1)
    };
    for (number, line) in statements(text) {
        if string_literals(line).count() != 1 || !line.ends_with('"') {
            return Err(error("this line needs one text in quotation marks").at_line(number));
        }
        if has_long_number_after(line, "msgstr[") || has_long_number_after(line, "nplurals") {
            return Err(error("no language has so many plural forms").at_line(number));
        }
    }
    files::contained(path, || {
        ferrocat_po::parse_po(text).map_err(|cause| match cause.position() {
            Some(position) => error(cause.message()).at_line(position.line()),
            None => error(cause.message()),
        })
    })
}

fn header<'a>(file: &'a PoFile, name: &str) -> &'a str {
    let found = file.headers.iter().find(|header| header.key.eq_ignore_ascii_case(name));
    found.map_or("", |header| header.value.trim())
}

/// Returns the messages that are in use, each with its key if the file has keys.
fn messages<'a>(file: &'a PoFile, text: &str) -> Vec<Message<'a>> {
    let items: Vec<&PoItem> =
        file.items.iter().filter(|item| !item.obsolete && !item.msgid.is_empty()).collect();
    let id_lines: Vec<usize> = statements(text)
        .filter(|(_, line)| line.starts_with("msgid "))
        .map(|(number, _)| number)
        .collect();
    let header_count = id_lines.len().saturating_sub(items.len());

    let is_crowdin = !header(file, CROWDIN_HEADER).is_empty();
    // Godot's games look their texts up by a `msgid` such as MILL_01.
    let has_keys_as_ids = items
        .iter()
        .all(|item| item.msgctxt.is_none() && item.msgid.is_ascii() && is_like_id(&item.msgid));
    // To gettext, a context only tells two equal texts apart. Where none repeats, it is a key.
    let mut contexts = HashSet::new();
    let has_keys_as_contexts = items
        .iter()
        .filter_map(|item| item.msgctxt.as_deref())
        .all(|context| contexts.insert(context));

    let read = |(item, line_number): (&'a PoItem, usize)| {
        let context = item.msgctxt.as_deref().unwrap_or_default();
        let keyed = |key: &str| Identity { namespace: String::new(), key: key.to_owned() };
        let (identity, source) = if is_crowdin || has_keys_as_ids {
            (Identity::parse(&item.msgid).unwrap_or_else(|| keyed(&item.msgid)), "")
        } else if let Some(key) = message::commented_key(item) {
            let in_namespace = || Identity { namespace: context.to_owned(), key: key.to_owned() };
            (Identity::parse(context).unwrap_or_else(in_namespace), &*item.msgid)
        } else if has_keys_as_contexts {
            (Identity::parse(context).unwrap_or_else(|| keyed(context)), &*item.msgid)
        } else {
            (Identity::default(), &*item.msgid)
        };
        Message { item, line_number, identity, source }
    };
    items.into_iter().zip(id_lines.into_iter().skip(header_count)).map(read).collect()
}

/// Puts its namespace in front of each key that another namespace has too.
fn tell_namespaces_apart(messages: &mut [Message]) {
    let mut namespaces = HashMap::<String, HashSet<String>>::new();
    for Message { identity, .. } in &*messages {
        namespaces.entry(identity.key.clone()).or_default().insert(identity.namespace.clone());
    }
    for Message { identity, .. } in messages {
        if !identity.key.is_empty() && namespaces[&identity.key].len() > 1 {
            identity.key = format!("{}.{}", identity.namespace, identity.key);
        }
    }
}

impl Message<'_> {
    fn is_dialogue(&self) -> bool {
        self.identity.namespace == DIALOGUE_NAMESPACE
    }

    fn is_fuzzy(&self) -> bool {
        self.item.flags.iter().any(|flag| flag == FUZZY)
            && self.item.msgstr.iter().any(|text| !text.is_empty())
    }

    fn translation(&self) -> &str {
        self.item.msgstr.first().filter(|_| !self.is_fuzzy()).unwrap_or_default()
    }

    /// Returns the key of the line whose subtitle this may be. Passby gives only its lines a wave.
    fn subtitled_key(&self) -> Option<&str> {
        self.identity
            .key
            .strip_suffix(SUBTITLE_SUFFIX)
            .filter(|_| Fact::Wave.of(self.item).is_none())
    }

    /// Returns the message's row, in the order of [`COLUMNS`].
    fn cells(&self, subtitle: Option<&Self>, file: &PoFile) -> [String; COLUMNS.len()] {
        let fact = |fact: Fact| fact.of(self.item);
        let context = fact(Fact::Context).unwrap_or_default();
        let (speaker, targets) = context.split_once(ARROW).unwrap_or_default();
        let targets = targets.split(',').map(str::trim).filter(|name| !name.is_empty());
        let listeners = || targets.map(quote).collect::<Vec<_>>().join(" + ");
        let asset =
            message::location(self.item).filter(|_| self.is_dialogue() && !speaker.is_empty());
        // A line with a subtitle in this language alone has its text as that message's source.
        let source_subtitle =
            subtitle.map(|subtitle| subtitle.source).filter(|text| *text != self.source);
        [
            self.identity.key.clone(),
            fact(Fact::Scene).unwrap_or_default(),
            fact(Fact::Wave).unwrap_or_else(|| asset.unwrap_or_default().to_owned()),
            fact(Fact::Speaker).unwrap_or_else(|| speaker.to_owned()),
            fact(Fact::Listeners).unwrap_or_else(listeners),
            fact(Fact::VoiceActorDirection).unwrap_or_default(),
            fact(Fact::AudioFile).unwrap_or_default(),
            header(file, LANGUAGE_HEADER).to_owned(),
            self.translation().to_owned(),
            subtitle.map_or("", Self::translation).to_owned(),
            self.source.to_owned(),
            source_subtitle.unwrap_or_default().to_owned(),
            header(file, SOURCE_LANGUAGE_HEADER).to_owned(),
        ]
    }
}
