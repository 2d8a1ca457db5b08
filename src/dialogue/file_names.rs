//! The file name that each line is recorded under.

use std::collections::{HashMap, HashSet};

use strum::VariantArray;

use super::model::{Dialogue, ScriptLine};
use super::template::Placeholder;

impl Dialogue {
    /// Returns the name of a line's recording in `language`, without an extension.
    pub fn file_name(&self, entry: ScriptLine, language: &str) -> String {
        let name = entry.line.file_name.clone().unwrap_or_else(|| self.proposed_name(entry));
        Placeholder::Language.fill(&name, language)
    }

    /// Gives each line that lacks a file name one that no other has, and that it then keeps through
    /// any edit. Returns how many lines were named.
    pub(crate) fn freeze_file_names(&mut self) -> usize {
        // Names are compared in lower case, as Windows and macOS compare them.
        let frozen = self.lines().filter_map(|entry| entry.line.file_name.as_ref());
        let mut taken: HashSet<String> = frozen.map(|name| name.to_lowercase()).collect();
        let mut last_suffixes: HashMap<String, usize> = HashMap::new();
        let mut names = Vec::new();
        for entry in self.script().filter(|entry| entry.line.file_name.is_none() && !entry.line.cut)
        {
            let proposed = self.proposed_name(entry);
            let mut name = proposed.clone();
            while !taken.insert(name.to_lowercase()) {
                let suffix = last_suffixes.entry(proposed.clone()).or_insert(1);
                *suffix += 1;
                name = format!("{proposed}_{suffix}");
            }
            names.push((entry.at, name));
        }
        let count = names.len();
        for (at, name) in names {
            self.update_line(at, |line| line.file_name = Some(name));
        }
        count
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
    fn frozen_names_differ_in_more_than_case_and_outlast_the_template() {
        let mut dialogue = dialogue("{line}", &["a b", "A/B", "a_b", "?"]);
        assert_eq!(dialogue.freeze_file_names(), 4);
        dialogue.delivery.template = "{wave}".to_owned();
        assert_eq!(dialogue.freeze_file_names(), 0);
        assert_eq!(file_names(&dialogue), ["a_b", "A_B_2", "a_b_3", "line"]);
    }
}
