//! The account of what an export had to leave out.

use std::collections::BTreeMap;

use crate::dialogue::Dialogue;
use crate::units::list_with_rest;

/// A warning names this many of the things that a target loses. The report names them all.
const MAX_NAMES_IN_WARNING: usize = 5;

/// What the target of an export cannot hold: each kind of loss, with the names that it affects.
#[derive(Default)]
pub struct Losses(BTreeMap<String, Vec<String>>);

impl Losses {
    /// Starts with what neither Wwise nor Unreal can hold: scenes, actors' states and tags.
    pub(super) fn for_middleware(dialogue: &Dialogue) -> Self {
        let mut losses = Self::default();
        losses.add(
            "scenes are not exported; the JSON export has them",
            dialogue.scenes.values().map(|scene| &scene.name),
        );
        let with_states = dialogue.actors.values().filter(|actor| actor.voices.len() > 1);
        losses.add(
            "actors' states are not exported; the game passes the current voice",
            with_states.map(|actor| &actor.name),
        );
        let with_tags = dialogue.voices.values().filter(|voice| !voice.tags.is_empty());
        losses.add(
            "tags are spelled out as listeners, and not kept on the voice",
            with_tags.map(|voice| &voice.name),
        );
        losses
    }

    /// Records that `names` suffer the loss that `description` tells of. With no names, does nothing.
    pub fn add(
        &mut self,
        description: impl Into<String>,
        names: impl IntoIterator<Item = impl Into<String>>,
    ) {
        let mut names = names.into_iter().map(Into::into).peekable();
        if names.peek().is_some() {
            self.0.entry(description.into()).or_default().extend(names);
        }
    }

    /// Takes over all that `other` has recorded.
    pub fn append(&mut self, other: Self) {
        for (description, names) in other.0 {
            self.add(description, names);
        }
    }

    /// Returns a short warning for each kind of loss.
    pub fn warnings(&self) -> Vec<String> {
        self.lines(MAX_NAMES_IN_WARNING)
    }

    /// Returns a page that lists every loss in full.
    pub fn report(&self) -> String {
        let mut report = "# What this target does not hold\n\n".to_owned();
        report.extend(self.lines(usize::MAX).iter().map(|line| format!("- {line}\n")));
        if self.0.is_empty() {
            report += "Nothing was left out.\n";
        }
        report
    }

    /// Returns a line of text for each kind of loss, which lists up to `max_names` names.
    fn lines(&self, max_names: usize) -> Vec<String> {
        let quote = |name: &String| format!("\"{}\"", name.replace(char::is_control, " "));
        let mut lines = Vec::new();
        for (description, names) in &self.0 {
            let listed: Vec<String> = names.iter().take(max_names).map(quote).collect();
            let list = list_with_rest(&listed, names.len() - listed.len());
            lines.push(format!("{description}: {list}"));
        }
        lines
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_loss_is_one_line_and_a_loss_without_names_is_none() {
        let mut losses = Losses::default();
        losses.add("no subtitle", ["a\nb"]);
        losses.add("no sound", None::<&str>);
        losses.add("no subtitle", ["c", "d"]);
        assert_eq!(losses.lines(2), ["no subtitle: \"a b\", \"c\" and 1 more"]);
    }
}
