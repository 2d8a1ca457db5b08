//! Which context plays for a speaker and some listeners, and why.

use std::cmp::Reverse;

use strum::Display;

use super::{Addressee, Context, Tags, Voice, Wave};
use crate::entity::{Collection, Id};
use crate::units::counted;

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Rank {
    /// It names exactly these listeners.
    Exact,
    /// It names all of them and others too. Fewer others wins.
    Covers,
    /// The listeners carry all its tags. More tags wins.
    Tags,
    Anyone,
}

/// Lower is better.
type Score = (Rank, usize, Reverse<usize>);

pub struct Request<'a> {
    voices: &'a Collection<Voice>,
    speaker: Id<Voice>,
    /// Sorted: their order does not count, and repeats do.
    listeners: Vec<Id<Voice>>,
    tags: Tags,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub rank: Rank,
    /// Indices into the wave's contexts.
    pub context: usize,
    /// A later one that fits as well.
    pub tied: Option<usize>,
    /// A match by tags that this cover hides.
    pub hidden: Option<usize>,
}

impl<'a> Request<'a> {
    pub fn new(
        voices: &'a Collection<Voice>,
        speaker: Id<Voice>,
        mut listeners: Vec<Id<Voice>>,
    ) -> Self {
        listeners.sort();
        let known: Vec<&Voice> =
            listeners.iter().filter_map(|&id| Some(&**voices.get(id)?)).collect();
        Self { voices, speaker, tags: Voice::shared_tags(&known), listeners }
    }

    pub fn best_in(&self, wave: &Wave) -> Option<Match> {
        let scored = || {
            wave.contexts
                .iter()
                .enumerate()
                .filter_map(|(index, it)| Some((self.score(it)?, index)))
        };
        let (best, context) = scored().min()?;
        let other = |wanted: &dyn Fn(Score) -> bool| {
            scored().find(|it| it.1 != context && wanted(it.0)).map(|it| it.1)
        };
        Some(Match {
            rank: best.0,
            context,
            tied: other(&|score| score == best),
            hidden: other(&|score| best.0 == Rank::Covers && score.0 == Rank::Tags),
        })
    }

    fn score(&self, context: &Context) -> Option<Score> {
        if context.speaker != self.speaker || !context.is_live() {
            return None;
        }
        match &context.addressee {
            Addressee::Voices { voices, .. } if *voices == self.listeners => {
                Some((Rank::Exact, 0, Reverse(0)))
            }
            Addressee::Voices { voices, whole_group_only } => {
                let covers =
                    !whole_group_only && !self.listeners.is_empty() && self.is_part_of(voices);
                covers.then(|| (Rank::Covers, voices.len() - self.listeners.len(), Reverse(0)))
            }
            Addressee::Tags(tags) => {
                let carried = tags.iter().all(|(name, value)| self.tags.get(name) == Some(value));
                carried.then_some((Rank::Tags, 0, Reverse(tags.len())))
            }
            Addressee::Anyone => Some((Rank::Anyone, 0, Reverse(0))),
        }
    }

    fn is_part_of(&self, sorted: &[Id<Voice>]) -> bool {
        let mut named = sorted.iter();
        self.listeners.iter().all(|listener| named.any(|voice| voice == listener))
    }

    fn listener_names(&self) -> String {
        match Addressee::voices(self.listeners.clone(), false) {
            Addressee::Anyone => "nobody".to_owned(),
            named => named.describe(self.voices),
        }
    }

    /// The outcome in words, with any warning.
    pub fn explain(&self, wave: &Wave, found: Option<Match>) -> String {
        let Some(found) = found else { return self.explain_miss(wave) };
        let (context, listeners) = (&wave.contexts[found.context], self.listener_names());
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
        self.warning(wave, found)
            .map_or_else(|| reason.clone(), |warning| format!("{reason} Warning: {warning}."))
    }

    pub fn warning(&self, wave: &Wave, found: Match) -> Option<String> {
        let name = |index: usize| wave.contexts[index].describe(self.voices);
        let (winner, listeners) = (name(found.context), self.listener_names());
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
        const MAX_LISTED: usize = 6;
        let own = wave.contexts.iter().filter(|context| context.speaker == self.speaker);
        let misses: Vec<_> = own.take(MAX_LISTED).map(|context| self.why_not(context)).collect();
        let (speaker, listeners) = (self.voices.name_of(self.speaker), self.listener_names());
        let why =
            if misses.is_empty() { format!("{speaker} speaks in none") } else { misses.join("; ") };
        format!(
            "Nothing plays: \"{}\" has no context for {speaker} to {listeners} ({why}).",
            wave.name
        )
    }

    fn why_not(&self, context: &Context) -> String {
        let cause = match &context.addressee {
            _ if !context.is_live() => "has no line that is not cut".to_owned(),
            Addressee::Voices { voices, whole_group_only: true } if self.is_part_of(voices) => {
                "is for the whole group only".to_owned()
            }
            Addressee::Tags(tags) => {
                let lacking =
                    tags.iter().filter(|(name, value)| self.tags.get(*name) != Some(value));
                let lacking = lacking.map(|(name, value)| (name.clone(), value.clone())).collect();
                format!("needs {}", Addressee::Tags(lacking).describe(self.voices))
            }
            _ => "names other listeners".to_owned(),
        };
        format!("the one to {} {cause}", context.addressee.describe(self.voices))
    }
}
