//! A PO file's messages, which translate known lines and describe new ones.
//!
//! A translator's file is often older than the script, so it never changes a source text or moves a line.

use super::importer::Importer;
use crate::dialogue::{Line, same_language};
use crate::exchange::script_sheet::{Entry, Original, Text};
use crate::units::counted;

impl<'a> Importer<'a> {
    /// Turns each message into entries like those of a sheet.
    pub(super) fn expand_messages(&self, entries: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
        if entries.iter().all(|entry| entry.original.is_none()) {
            return entries;
        }
        let mut expanded = Vec::with_capacity(entries.len());
        for mut entry in entries {
            let Some(original) = entry.original else {
                expanded.push(entry);
                continue;
            };
            if let Some(id) = self.row_of_data_table(&entry.id, original) {
                entry.id = id;
            }
            let known = self.line(&entry.id);
            if known.is_some() {
                forget_description(&mut entry);
            }
            let is_translated = entry.given_texts().next().is_some();
            let lacks_source = known.is_none_or(|line| self.source_text(line, original).is_empty());
            let is_native = same_language(entry.language, original.language);
            if is_native && !is_translated {
                expanded.push(as_source(&entry, original));
                continue;
            }
            if is_native || !lacks_source || original.text.is_empty() {
                expanded.extend((is_translated || known.is_some()).then_some(entry));
                continue;
            }
            let mut bilingual = as_source(&entry, original);
            bilingual.texts.extend(entry.given_texts());
            expanded.push(bilingual);
            // An entry has room for the subtitle of one language.
            expanded.extend((!entry.subtitle.is_empty()).then_some(entry));
        }
        expanded
    }

    /// Has each translation remember the text that its translator saw, and notes those that are behind.
    pub(super) fn date_translations<'e>(&mut self, entries: impl Iterator<Item = &'e Entry<'e>>) {
        let source_language = self.proposal.dialogue.source_language().to_owned();
        let mut behind = Vec::new();
        for entry in entries {
            let Some(original) = entry.original.filter(|original| !original.text.is_empty()) else {
                continue;
            };
            if entry.language == source_language || original.language != source_language {
                continue;
            }
            let Some(at) = self.locate(&entry.id) else { continue };
            let Some(line) = self.proposal.dialogue.line(at).map(|known| known.line) else {
                continue;
            };
            let is_behind = line.version(&source_language).text != original.text;
            let language = self
                .proposal
                .dialogue
                .language(Some(entry.language))
                .unwrap_or_default()
                .to_owned();
            let is_translated = entry.given_texts().next().is_some();
            if is_translated && is_behind != line.is_outdated(&language, &source_language) {
                self.proposal.dialogue.update_line(at, |line| {
                    line.update(&language, |version| {
                        original.text.clone_into(&mut version.translated_from)
                    });
                });
                let what = if is_behind { "outdated" } else { "up to date" };
                self.proposal.note_change(&entry.id, format!("{what} ({language})"), "", "");
            }
            behind.extend(is_behind.then_some(&entry.id));
        }
        if let Some(first) = behind.first() {
            self.proposal.notes.push(format!(
                "the file has another source text for {}, first {first}; the project keeps its own, \
                 and only a file in {source_language} changes that",
                counted(behind.len(), "line")
            ));
        }
    }

    /// Unreal keys a DataTable's text by its row and its column, as in "Forge_Hello_DialogueText".
    /// Returns the id of that row's line, if the project has it with this text.
    fn row_of_data_table(&self, key: &str, original: Original) -> Option<String> {
        if self.lines.get(key).is_some() || original.text.is_empty() {
            return None;
        }
        let mut lines = key.rmatch_indices('_').filter_map(|(end, _)| self.line(&key[..end]));
        lines
            .find(|line| self.source_text(line, original) == original.text)
            .map(|line| line.id.clone())
    }

    fn source_text<'l>(&self, line: &'l Line, original: Original) -> &'l str {
        let language = self.proposal.dialogue.language(Some(original.language));
        language.map_or("", |language| &line.version(language).text)
    }
}

fn as_source<'a>(entry: &Entry<'a>, original: Original<'a>) -> Entry<'a> {
    let Original { language, text, subtitle } = original;
    Entry {
        texts: vec![Text { language, words: text }],
        unsplit_text: text,
        language,
        subtitle,
        original: None,
        ..entry.clone()
    }
}

fn forget_description(entry: &mut Entry) {
    entry.scene = "";
    entry.wave = "";
    entry.speaker = "";
    entry.listeners = None;
    entry.direction = "";
}
