//! Searching, filtering and sorting the lines.

use strum::{EnumMessage, VariantArray};

use super::columns::LineColumn;
use crate::dialogue::{Coverage, Dialogue, Line, ScriptLine, Voice};
use crate::entity::Id;
use crate::ui::widgets::Sort;

/// The state that a line must be in to be listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumMessage, VariantArray)]
pub enum Filter {
    /// List every line.
    #[default]
    #[strum(message = "All lines")]
    All,
    /// List the lines that have no recording in this language.
    #[strum(message = "Missing")]
    Missing,
    /// List the lines whose text has changed since they were recorded.
    #[strum(message = "Stale")]
    Stale,
    /// List the lines that the studio has yet to record, or to record again.
    #[strum(message = "Pick-ups")]
    PickUps,
    /// List the lines that have no text in this language, or whose source has changed.
    #[strum(message = "To translate")]
    Untranslated,
    /// List the lines that are kept out of the game and of exports.
    #[strum(message = "Cut")]
    Cut,
}

impl Filter {
    fn admits(self, line: &Line, language: &str, source_language: &str) -> bool {
        let version = line.version(language);
        match self {
            Self::All => true,
            Self::Cut => line.cut,
            _ if line.cut => false,
            Self::Missing => version.coverage() == Coverage::Missing,
            Self::Stale => version.coverage() == Coverage::Stale,
            Self::PickUps => version.pick_up_reason().is_some(),
            Self::Untranslated => {
                version.text.is_empty() || line.is_outdated(language, source_language)
            }
        }
    }
}

/// Which lines the user wants to see, and in what order.
#[derive(Clone, Default, PartialEq)]
pub struct Query {
    pub search: String,
    pub filter: Filter,
    pub speaker: Option<Id<Voice>>,
    /// `None` is the order of the script.
    pub sort: Option<Sort<LineColumn>>,
    pub language: String,
}

impl Query {
    /// Returns the lines that fit, in order.
    pub fn run<'a>(&self, dialogue: &'a Dialogue) -> Vec<ScriptLine<'a>> {
        let mut lines: Vec<_> = dialogue.script().filter(self.fits(dialogue)).collect();
        if let Some(Sort { column, descending }) = self.sort {
            lines.sort_by_cached_key(|&entry| {
                column.text(dialogue, entry, &self.language).to_lowercase()
            });
            if descending {
                lines.reverse();
            }
        }
        lines
    }

    /// Returns the test that a line must pass to be listed.
    pub fn fits(&self, dialogue: &Dialogue) -> impl Fn(&ScriptLine) -> bool {
        let search = self.search.trim().to_lowercase();
        move |entry| {
            self.filter.admits(entry.line, &self.language, dialogue.source_language())
                && self.speaker.is_none_or(|speaker| speaker == entry.context.speaker)
                && (search.is_empty() || self.mentions(dialogue, entry, &search))
        }
    }

    /// Follows a click on a header, which sorts upward, then downward, and then not at all.
    pub fn cycle_sort(&mut self, column: LineColumn) {
        self.sort = match self.sort {
            Some(sort) if sort.column == column && sort.descending => None,
            Some(sort) if sort.column == column => Some(Sort { column, descending: true }),
            _ => Some(Sort { column, descending: false }),
        };
    }

    fn mentions(&self, dialogue: &Dialogue, entry: &ScriptLine, search: &str) -> bool {
        let texts = [
            entry.line.version(&self.language).text.as_str(),
            &entry.line.version(dialogue.source_language()).text,
            &entry.line.id,
            &entry.wave.name,
            &entry.line.direction,
            dialogue.voices.name_of(entry.context.speaker),
            entry.scene.map_or("", |scene| dialogue.scenes.name_of(scene)),
        ];
        texts.into_iter().any(|text| contains_ignoring_case(text, search))
    }
}

/// Whether `text` contains `search`, which must be in lower case and not empty.
fn contains_ignoring_case(text: &str, search: &str) -> bool {
    // Most text is ASCII, and can be searched without a copy in lower case.
    if text.is_ascii() {
        let mut parts = text.as_bytes().windows(search.len());
        parts.any(|part| part.eq_ignore_ascii_case(search.as_bytes()))
    } else {
        text.to_lowercase().contains(search)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::{Addressee, Context, Wave};

    /// Returns one wave, in which a guard says lines a and b, and a thief says c, which is cut.
    fn dialogue() -> Dialogue {
        let mut dialogue = Dialogue::default();
        let line = |id: &str, text: &str, cut| {
            let mut line = Line::with_random_id();
            line.id = id.to_owned();
            line.cut = cut;
            line.set_text("en", "en", text.to_owned());
            line
        };
        let guard = dialogue.voices.add(Voice::new("Guard"));
        let thief = dialogue.voices.add(Voice::new("Thief"));
        let contexts = vec![
            Context::new(
                guard,
                Addressee::Anyone,
                vec![line("a", "Halt!", false), line("b", "ÉCOUTE", false)],
            ),
            Context::new(thief, Addressee::Anyone, vec![line("c", "after you", true)]),
        ];
        dialogue.waves.add(Wave { name: "gate".to_owned(), contexts, ..Wave::default() });
        dialogue
    }

    fn english() -> Query {
        Query { language: "en".to_owned(), ..Query::default() }
    }

    fn ids(query: &Query, dialogue: &Dialogue) -> String {
        query.run(dialogue).iter().map(|entry| entry.line.id.as_str()).collect()
    }

    #[test]
    fn a_search_ignores_case_and_looks_beyond_the_text() {
        let found =
            |search: &str| ids(&Query { search: search.to_owned(), ..english() }, &dialogue());
        assert_eq!(found("  "), "abc");
        assert_eq!(found(" hALT "), "a");
        assert_eq!(found("écoute"), "b");
        assert_eq!(found("thief"), "c");
        assert_eq!(found("gate"), "abc");
        assert_eq!(found("castle"), "");
    }

    #[test]
    fn a_cut_line_is_neither_missing_nor_to_be_translated() {
        let found = |filter, language: &str| {
            ids(&Query { filter, language: language.to_owned(), ..english() }, &dialogue())
        };
        assert_eq!(found(Filter::Cut, "en"), "c");
        assert_eq!(found(Filter::Missing, "en"), "ab");
        assert_eq!(found(Filter::Untranslated, "en"), "");
        assert_eq!(found(Filter::Untranslated, "fr"), "ab");
    }

    #[test]
    fn only_the_chosen_speaker_is_listed() {
        let dialogue = dialogue();
        let speaker = dialogue.voices.named("Guard").map(|(id, _)| id);
        assert_eq!(ids(&Query { speaker, ..english() }, &dialogue), "ab");
    }

    #[test]
    fn a_header_sorts_upward_then_downward_then_as_the_script() {
        let mut query = english();
        for expected in ["cab", "bac", "abc"] {
            query.cycle_sort(LineColumn::Text);
            assert_eq!(ids(&query, &dialogue()), expected);
        }
    }
}
