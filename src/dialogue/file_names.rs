//! The file name that each line is recorded under.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use strum::VariantArray;

use super::model::{Dialogue, ScriptLine};
use super::template::Placeholder;
use super::wave::Line;
use crate::entity::{MAX_STEM_BYTES, collision_key, is_device_name, shortened};

impl Line {
    /// Returns the other name that a studio may have been given for the recording in `language`.
    /// Scripts from Passby 0.1 broke the name of a language at its combining marks.
    pub(crate) fn former_file_name(&self, language: &str) -> Option<String> {
        let frozen = self.file_name.as_ref().filter(|_| !language.is_ascii())?;
        Some(Placeholder::Language.fill_without_marks(frozen, language))
    }
}

impl Dialogue {
    /// Returns the name of a line's recording in `language`, without an extension.
    pub fn file_name(&self, entry: ScriptLine, language: &str) -> String {
        let name = entry.line.file_name.clone();
        let name = name.unwrap_or_else(|| self.made_legal(self.proposed_name(entry)));
        Placeholder::Language.fill(&name, language)
    }

    /// Returns what a frozen name comes to in each language, or just once if that is always the same.
    pub(crate) fn in_each_language<'a>(
        &'a self,
        name: &'a str,
    ) -> impl Iterator<Item = Cow<'a, str>> {
        let varies = name.contains(Placeholder::Language.text());
        let count = if varies { self.languages.len() } else { 1 };
        self.languages.iter().take(count).map(move |language| {
            if varies { Placeholder::Language.fill(name, language).into() } else { name.into() }
        })
    }

    /// Gives each line that lacks a file name one that no other has, and that it then keeps through
    /// any edit. Returns how many lines were named.
    pub(crate) fn freeze_file_names(&mut self) -> usize {
        let is_unnamed = |entry: &ScriptLine| entry.line.file_name.is_none() && !entry.line.cut;
        if !self.lines().any(|entry| is_unnamed(&entry)) {
            return 0;
        }
        let keys = |name: &str| -> Vec<String> {
            self.in_each_language(name).map(|name| collision_key(&name).to_folded_case()).collect()
        };
        let frozen = self.lines().filter_map(|entry| entry.line.file_name.as_deref());
        let mut taken: HashSet<String> = frozen.flat_map(keys).collect();
        let mut last_suffixes: HashMap<String, usize> = HashMap::new();
        let mut names = Vec::new();
        for entry in self.script().filter(is_unnamed) {
            let proposed = self.proposed_name(entry);
            let mut name = self.made_legal(proposed.clone());
            while keys(&name).iter().any(|key| taken.contains(key)) {
                let suffix = last_suffixes.entry(proposed.clone()).or_insert(1);
                *suffix += 1;
                name = self.made_legal(format!("{proposed}_{suffix}"));
            }
            taken.extend(keys(&name));
            names.push((entry.at, name));
        }
        let count = names.len();
        for (at, name) in names {
            self.update_line(at, |line| line.file_name = Some(name));
        }
        count
    }

    /// Returns a proposed name as every system allows it, in each of the project's languages.
    fn made_legal(&self, mut name: String) -> String {
        if self.in_each_language(&name).any(|name| is_device_name(&name)) {
            name.insert(0, '_');
        }
        if self.in_each_language(&name).all(|name| name.len() <= MAX_STEM_BYTES) {
            return name;
        }
        let language = Placeholder::Language.text();
        if !name.contains(language) {
            return shortened(&name, MAX_STEM_BYTES);
        }
        // The language moves to the end, where the cut cannot reach it, and is given half the room
        // because longer ones may be added.
        let start = shortened(&name.replace(language, "lang"), MAX_STEM_BYTES / 2);
        format!("{start}_{language}")
    }

    /// Fills in the template, but for the language. Another line may get the same name.
    fn proposed_name(&self, entry: ScriptLine) -> String {
        let template = &self.delivery.template;
        let mut name = template.clone();
        for &placeholder in Placeholder::VARIANTS {
            if template.contains(placeholder.text())
                && let Some(value) = self.placeholder_value(placeholder, entry)
            {
                name = placeholder.fill(&name, &value);
            }
        }
        let trimmed = name.trim_matches(['_', '.']);
        if trimmed.is_empty() { "line" } else { trimmed }.to_owned()
    }

    fn placeholder_value(&self, placeholder: Placeholder, entry: ScriptLine) -> Option<String> {
        let ScriptLine { at, scene, wave, context, line } = entry;
        Some(match placeholder {
            // Yarn Spinner's recordings leave its prefix out.
            Placeholder::Line => line.id.strip_prefix("line:").unwrap_or(&line.id).to_owned(),
            Placeholder::Scene => scene.map_or("", |scene| self.scenes.name_of(scene)).to_owned(),
            Placeholder::Wave => wave.name.clone(),
            Placeholder::Speaker => self.voices.name_of(context.speaker).to_owned(),
            Placeholder::Listeners => context.addressee.describe(&self.voices),
            Placeholder::Number => format!("{:02}", at.line + 1),
            Placeholder::Language => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dialogue::{Addressee, Context, Line, Voice, Wave};

    fn dialogue(template: &str, line_ids: &[&str]) -> Dialogue {
        let mut dialogue = Dialogue::default();
        template.clone_into(&mut dialogue.delivery.template);
        let speaker = dialogue.voices.add(Voice::new("Guard (tired)"));
        let lines = line_ids.iter().copied().map(Line::new).collect();
        let contexts = vec![Context::new(speaker, Addressee::Anyone, lines)];
        dialogue.waves.add(Wave { name: "halt".to_owned(), contexts, ..Wave::default() });
        dialogue
    }

    fn file_names(dialogue: &Dialogue) -> Vec<String> {
        dialogue.script().map(|entry| dialogue.file_name(entry, "pt BR")).collect()
    }

    #[test]
    fn every_placeholder_is_filled_with_plain_words() {
        let template = "{scene}_{wave}-{speaker}-{listeners}-{number}-{line}-{language}";
        let names = file_names(&dialogue(template, &["line:a/b"]));
        assert_eq!(names, ["halt-Guard_tired-anyone-01-a_b-pt_BR"]);
    }

    #[test]
    fn a_name_is_legal_and_distinct_once_the_language_is_filled_in() {
        let mut devices = dialogue("{language}.{line}", &["a"]);
        devices.languages.push("aux".to_owned());
        assert_eq!(file_names(&devices), ["_pt_BR.a"]);

        let long = file_names(&dialogue("{line}{language}", &[&"x".repeat(239)])).remove(0);
        assert!(long.len() <= 240 && long.ends_with("_pt_BR"), "{long}");

        let mut mixed = dialogue("{wave}_{language}", &["a", "b"]);
        mixed.update_lines(|line| line.id == "a", |line| line.file_name = Some("HALT_en".into()));
        mixed.freeze_file_names();
        assert_eq!(file_names(&mixed), ["HALT_en", "halt_pt_BR_2"]);
    }

    #[test]
    fn frozen_names_differ_in_more_than_case_and_outlast_the_template() {
        let mut dialogue = dialogue("{line}", &["a b", "A/B", "a_b", "?"]);
        assert_eq!(dialogue.freeze_file_names(), 4);
        dialogue.delivery.template = "{wave}".to_owned();
        assert_eq!(dialogue.freeze_file_names(), 0);
        assert_eq!(file_names(&dialogue), ["a_b", "A_B_2", "a_b_3", "line"]);
    }
}
