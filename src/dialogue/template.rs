//! What a template for file names is made of.

use strum::VariantArray;
use unicode_normalization::char::is_combining_mark;

/// A part of a template that is filled in for each line.
#[derive(Clone, Copy, VariantArray)]
pub(super) enum Placeholder {
    Line,
    Scene,
    Wave,
    Speaker,
    Listeners,
    /// The line's place among the variations of its context, counted from 01.
    Number,
    /// This one is left in a frozen name, which serves every language.
    Language,
}

impl Placeholder {
    /// Returns the placeholder as it is typed.
    pub fn text(self) -> &'static str {
        match self {
            Self::Line => "{line}",
            Self::Scene => "{scene}",
            Self::Wave => "{wave}",
            Self::Speaker => "{speaker}",
            Self::Listeners => "{listeners}",
            Self::Number => "{number}",
            Self::Language => "{language}",
        }
    }

    /// Lists every placeholder, for a message.
    pub fn list() -> String {
        Self::VARIANTS.iter().map(|placeholder| placeholder.text()).collect::<Vec<_>>().join(" ")
    }

    /// Replaces the placeholder in `template` with the words of `value`, joined by underscores.
    /// A word keeps its combining marks.
    pub fn fill(self, template: &str, value: &str) -> String {
        let mut is_in_word = false;
        self.fill_words(
            template,
            value.split(|c| {
                is_in_word = is_allowed(c) || (is_in_word && is_combining_mark(c));
                !is_in_word
            }),
        )
    }

    /// Does what [`Self::fill`] does, but breaks a word at each mark that is not a letter.
    pub fn fill_without_marks(self, template: &str, value: &str) -> String {
        self.fill_words(template, value.split(|c| !is_allowed(c)))
    }

    fn fill_words<'a>(self, template: &str, words: impl Iterator<Item = &'a str>) -> String {
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        template.replace(self.text(), &words.join("_"))
    }
}

/// Returns whether a template holds only placeholders and characters that any file name may have.
pub(super) fn is_valid(template: &str) -> bool {
    let mut literal = template.to_owned();
    for placeholder in Placeholder::VARIANTS {
        literal = placeholder.fill(&literal, "");
    }
    !template.is_empty() && literal.chars().all(is_allowed)
}

fn is_allowed(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_' | '.')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_is_kept_only_on_a_letter_that_is() {
        assert_eq!(Placeholder::Line.fill("{line}", "हिन्दी e\u{301} ❤\u{fe0f}"), "हिन्दी_e\u{301}");
    }

    #[test]
    fn a_template_has_no_folders_spaces_or_unknown_placeholders() {
        assert!(is_valid("vo-{speaker}_{number}.{language}"));
        for template in ["", "{language}/{line}", "{line} 2", "{take}"] {
            assert!(!is_valid(template), "{template}");
        }
    }
}
