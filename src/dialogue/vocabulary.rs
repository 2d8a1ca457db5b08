//! Adding, renaming and deleting the tags and the languages that a project defines.

use super::addressee::Addressee;
use super::cast::{GENDER, PLURALITY, Tags};
use super::error::DialogueError;
use super::language::same_language;
use super::model::Dialogue;
use super::wave::{Line, Version, Wave};
use crate::entity::{folded, refuse_if_used};

impl Dialogue {
    /// Adds a tag, or renames the tag `old` wherever it is used.
    pub fn add_or_rename_tag(
        &mut self,
        old: Option<&str>,
        name: &str,
    ) -> Result<(), DialogueError> {
        if name.is_empty() || name.contains(['+', '=', '"', '\n']) {
            return Err(DialogueError::InvalidTagName);
        }
        let is_taken = self
            .tags
            .iter()
            .map(String::as_str)
            .chain([GENDER, PLURALITY])
            .any(|tag| Some(tag) != old && folded(tag) == folded(name));
        if is_taken {
            return Err(DialogueError::TagNameTaken { name: name.to_owned() });
        }
        if let Some(old) = old
            && let Some(tag) = self.tags.iter_mut().find(|tag| *tag == old)
        {
            name.clone_into(tag);
            self.rename_tag_in_use(old, name);
        } else {
            self.tags.push(name.to_owned());
        }
        Ok(())
    }

    fn rename_tag_in_use(&mut self, old: &str, new: &str) {
        let rename = |tags: &mut Tags| {
            if let Some(value) = tags.remove(old) {
                tags.insert(new.to_owned(), value);
            }
        };
        self.voices.update_all(|voice| rename(&mut voice.tags));
        let waves = self.waves.iter().filter(|(_, wave)| addresses_tag(wave, old));
        let wave_ids: Vec<_> = waves.map(|(id, _)| id).collect();
        for id in wave_ids {
            self.waves.update(id, |wave| {
                for context in &mut wave.contexts {
                    if let Addressee::Tags(tags) = &mut context.addressee {
                        rename(tags);
                    }
                }
            });
        }
    }

    /// Deletes a tag that no voice has and no context addresses.
    pub fn remove_tag(&mut self, name: &str) -> Result<(), DialogueError> {
        let voices = self.voices.referrers(|voice| voice.tags.contains_key(name));
        let waves = self.waves.referrers(|wave| addresses_tag(wave, name));
        refuse_if_used(name, voices.chain(waves))?;
        self.tags.retain(|tag| tag != name);
        Ok(())
    }

    /// Adds a language, or renames the language `old` in every line and linked folder.
    pub fn add_or_rename_language(
        &mut self,
        old: Option<&str>,
        name: &str,
    ) -> Result<(), DialogueError> {
        if name.is_empty() || name.contains(char::is_control) {
            return Err(DialogueError::InvalidLanguageName);
        }
        let mut known = self.languages.iter().map(String::as_str);
        if known.any(|language| Some(language) != old && same_language(language, name)) {
            return Err(DialogueError::LanguageTaken { name: name.to_owned() });
        }
        match old {
            Some(old) => self.rename_language(old, name),
            None => self.languages.push(name.to_owned()),
        }
        Ok(())
    }

    fn rename_language(&mut self, old: &str, new: &str) {
        let of_folders = self.delivery.folders.iter_mut().map(|folder| &mut folder.language);
        for language in self.languages.iter_mut().chain(of_folders) {
            if language == old {
                new.clone_into(language);
            }
        }
        self.update_lines(
            |line| has_language(line, old),
            |line| {
                let mut moved = Version::default();
                line.update(old, |version| moved = std::mem::take(version));
                line.update(new, |version| *version = moved);
            },
        );
    }

    /// Deletes a language in which no line has anything, and unlinks its folders.
    pub fn remove_language(&mut self, name: &str) -> Result<(), DialogueError> {
        if name == self.source_language() {
            return Err(DialogueError::SourceLanguageRequired);
        }
        refuse_if_used(name, self.referring_lines(|line| has_language(line, name)))?;
        self.languages.retain(|language| language != name);
        self.delivery.folders.retain(|folder| folder.language != name);
        Ok(())
    }
}

fn addresses_tag(wave: &Wave, name: &str) -> bool {
    wave.contexts.iter().any(
        |context| matches!(&context.addressee, Addressee::Tags(tags) if tags.contains_key(name)),
    )
}

fn has_language(line: &Line, name: &str) -> bool {
    line.versions().any(|(language, _)| language == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_may_change_its_case_but_not_take_a_name_that_exists() {
        let mut dialogue = Dialogue::default();
        assert!(dialogue.add_or_rename_tag(None, "rank").is_ok());
        for name in ["Rank", "Gender", "a=b", ""] {
            assert!(dialogue.add_or_rename_tag(None, name).is_err(), "{name}");
        }
        assert!(dialogue.add_or_rename_tag(Some("rank"), "Rank").is_ok());
        assert_eq!(dialogue.tags, ["Rank"]);
    }

    #[test]
    fn a_language_is_there_once_and_the_source_stays() {
        let mut dialogue = Dialogue::default();
        assert!(dialogue.add_or_rename_language(None, "English").is_err());
        assert!(dialogue.add_or_rename_language(Some("en"), "English").is_ok());
        assert!(dialogue.remove_language("English").is_err());
        assert_eq!(dialogue.languages, ["English"]);
    }
}
