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
        let Some(found) = found else { return format!("Nothing plays: {}.", self.why_none(wave)) };
        let listeners = self.listener_names();
        let name = wave.contexts[found.context].describe(self.voices);
        let reason = match found.rank {
            Rank::Exact => format!("\"{name}\" is written for exactly these listeners."),
            Rank::Covers => {
                format!("\"{name}\" includes {listeners}, and no line is written for just them.")
            }
            Rank::Tags => {
                format!("\"{name}\" fits the tags of {listeners}, and no line names them.")
            }
            Rank::Anyone if self.listeners.is_empty() => {
                format!("\"{name}\" plays, because it is said to {listeners}.")
            }
            Rank::Anyone => format!("\"{name}\" plays, because no other line suits {listeners}."),
        };
        match self.warning(wave, found) {
            Some(warning) => format!("{reason} Warning: {warning}."),
            None => reason,
        }
    }

    /// Says why a match may not be what the writer meant: it won a tie, or it hides a match by tags.
    pub(crate) fn warning(&self, wave: &Wave, found: Match) -> Option<String> {
        // Few matches have anything to say, so the names are not made for the rest.
        found.tied.or(found.hidden)?;
        let name = |index: usize| wave.contexts[index].describe(self.voices);
        let winner = name(found.context);
        let listeners = self.listener_names();
        match (found.tied, found.hidden) {
            (Some(tied), _) => Some(format!(
                "\"{winner}\" and \"{}\" suit {listeners} equally well, so only the first plays",
                name(tied)
            )),
            (_, Some(hidden)) => Some(format!(
                "\"{winner}\" plays for {listeners} in place of \"{}\"; if it should not, make it for the whole group only",
                name(hidden)
            )),
            _ => None,
        }
    }

    /// Names the listeners, as in "Hero + Scout".
    pub(crate) fn listener_names(&self) -> String {
        match Addressee::voices(self.listeners.clone(), false) {
            Addressee::Anyone => "no one in particular".to_owned(),
            named => named.describe(self.voices),
        }
    }

    /// Says why no context fits, and whom the speaker does have lines for.
    fn why_none(&self, wave: &Wave) -> String {
        let speaker = self.voices.name_of(self.speaker);
        let listeners = self.listener_names();
        let place = format!("in the wave \"{}\"", wave.name);
        if self.fits_cut_context(wave) {
            return format!("the line that {speaker} would say {place} is cut");
        }
        let own = wave.contexts.iter().filter(|context| context.speaker == self.speaker);
        let mut live = own.filter(|context| context.is_live());
        let listed = live.by_ref().take(MAX_LISTED_CONTEXTS);
        let mut audiences: Vec<_> = listed.map(|context| self.audience_of(context)).collect();
        if let unlisted @ 1.. = live.count() {
            audiences.push(counted(unlisted, "other"));
        }
        let audiences = audiences.join(" or for ");
        if audiences.is_empty() {
            format!("{speaker} has no line {place}")
        } else if self.listeners.is_empty() {
            format!(
                "{speaker} is speaking to {listeners}, and {place} has lines only for {audiences}"
            )
        } else {
            format!("{place}, {speaker} has no line for {listeners}, only for {audiences}")
        }
    }

    fn audience_of(&self, context: &Context) -> String {
        let names = context.addressee.describe(self.voices);
        match context.addressee {
            Addressee::Voices { whole_group_only: true, .. } => format!("{names} all together"),
            Addressee::Tags(_) => format!("listeners with {names}"),
            Addressee::Voices { .. } | Addressee::Anyone => names,
        }
    }
}
