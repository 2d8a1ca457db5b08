//! The reasons for a match or a miss, in words for the user.

use super::addressee::Addressee;
use super::matching::{Match, MatchRequest, Rank};
use super::wave::{Context, Wave};
use crate::units::counted;

/// The most contexts that the explanation of a miss goes through.
const MAX_LISTED_CONTEXTS: usize = 6;

impl MatchRequest<'_> {
    /// Says what [`Self::best_in`] found and why, with any warning.
    pub(crate) fn explain(&self, wave: &Wave, found: Option<Match>) -> String {
        let Some(found) = found else { return self.explain_miss(wave) };
        let context = &wave.contexts[found.context];
        let listeners = self.listener_names();
        let name = context.describe(self.voices);
        let reason = match found.rank {
            Rank::Exact => format!("\"{name}\" names exactly these listeners."),
            Rank::Covers => {
                let others =
                    counted(context.addressee.named_voices().len() - self.listeners.len(), "other");
                format!(
                    "\"{name}\" names {listeners} and {others}; no context names exactly {listeners}."
                )
            }
            Rank::Tags => {
                format!("\"{name}\" fits the tags of {listeners}; no context fits them by name.")
            }
            Rank::Anyone if self.listeners.is_empty() => {
                format!("\"{name}\" plays, as nobody in particular is addressed.")
            }
            Rank::Anyone => format!(
                "\"{name}\" is the fallback; no context fits {listeners} by name or by tags."
            ),
        };
        match self.warning(wave, found) {
            Some(warning) => format!("{reason} Warning: {warning}."),
            None => reason,
        }
    }

    /// Says why a match may not be what the writer meant: it won a tie, or it hides a match by tags.
    pub(crate) fn warning(&self, wave: &Wave, found: Match) -> Option<String> {
        let name = |index: usize| wave.contexts[index].describe(self.voices);
        let winner = name(found.context);
        let listeners = self.listener_names();
        match (found.tied, found.hidden) {
            (Some(tied), _) => Some(format!(
                "for {listeners}, \"{winner}\" ties with \"{}\", and plays because it is earlier",
                name(tied)
            )),
            (_, Some(hidden)) => Some(format!(
                "for {listeners}, \"{winner}\" hides \"{}\"; mark it whole group only if it should not",
                name(hidden)
            )),
            _ => None,
        }
    }

    fn explain_miss(&self, wave: &Wave) -> String {
        let own = wave.contexts.iter().filter(|context| context.speaker == self.speaker);
        let misses: Vec<_> =
            own.take(MAX_LISTED_CONTEXTS).map(|context| self.why_not(context)).collect();
        let speaker = self.voices.name_of(self.speaker);
        let listeners = self.listener_names();
        let why =
            if misses.is_empty() { format!("{speaker} speaks in none") } else { misses.join("; ") };
        format!(
            "Nothing plays: \"{}\" has no context for {speaker} to {listeners} ({why}).",
            wave.name
        )
    }

    /// Says why one of the speaker's contexts does not fit.
    fn why_not(&self, context: &Context) -> String {
        let cause = match &context.addressee {
            _ if !context.is_live() => "has no line that is not cut".to_owned(),
            Addressee::Voices { voices, whole_group_only: true } if self.is_part_of(voices) => {
                "is for the whole group only".to_owned()
            }
            Addressee::Tags(tags) => {
                let mut lacking = tags.clone();
                lacking.retain(|name, value| !self.carries(name, value));
                format!("needs {}", Addressee::Tags(lacking).describe(self.voices))
            }
            _ => "names other listeners".to_owned(),
        };
        format!("the one to {} {cause}", context.addressee.describe(self.voices))
    }

    fn listener_names(&self) -> String {
        match Addressee::voices(self.listeners.clone(), false) {
            Addressee::Anyone => "nobody".to_owned(),
            named => named.describe(self.voices),
        }
    }
}
