//! Which context plays for a speaker and some listeners.

use std::cmp::Reverse;

use strum::Display;

use super::addressee::Addressee;
use super::cast::{Tags, Voice};
use super::wave::{Context, Wave};
use crate::entity::{Collection, Id};

/// The ways in which a context can fit the listeners, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Rank {
    /// The context names exactly these listeners.
    Exact,
    /// The context names all of them and others too. The one with the fewest others wins.
    Covers,
    /// The listeners carry all the context's tags. The one with the most tags wins.
    Tags,
    /// The context is for anyone.
    Anyone,
}

/// How well a context fits. The lowest score wins, and the fields count in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    rank: Rank,
    /// How many voices the context names besides the listeners.
    other_voices: usize,
    tag_count: Reverse<usize>,
}

impl Score {
    fn of(rank: Rank) -> Self {
        Self { rank, other_voices: 0, tag_count: Reverse(0) }
    }
}

/// A speaker and some listeners, for whom a game asks a wave to play.
pub struct Request<'a> {
    pub(super) voices: &'a Collection<Voice>,
    pub(super) speaker: Id<Voice>,
    /// The listeners are sorted: their order does not count, but repeats do.
    pub(super) listeners: Vec<Id<Voice>>,
    /// The tags that the listeners carry together.
    tags: Tags,
}

/// The context that plays for a [`Request`]. Contexts are given by their index in the wave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub rank: Rank,
    pub context: usize,
    /// A later context that fits as well.
    pub tied: Option<usize>,
    /// A context that fits by tags, but loses because the winner covers the listeners by name.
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
            listeners.iter().filter_map(|&id| voices.get(id)).map(AsRef::as_ref).collect();
        Self { voices, speaker, tags: Voice::shared_tags(&known), listeners }
    }

    /// Returns the context that fits best, or the earliest of several that fit as well.
    pub fn best_in(&self, wave: &Wave) -> Option<Match> {
        let scores = || {
            let contexts = wave.contexts.iter().enumerate();
            contexts.filter_map(|(index, context)| Some((self.score(context)?, index)))
        };
        let (best, winner) = scores().min()?;
        let first_loser = |accepts: &dyn Fn(Score) -> bool| {
            scores().find_map(|(score, index)| (index != winner && accepts(score)).then_some(index))
        };
        Some(Match {
            rank: best.rank,
            context: winner,
            tied: first_loser(&|score| score == best),
            hidden: first_loser(&|score| best.rank == Rank::Covers && score.rank == Rank::Tags),
        })
    }

    /// Returns `None` for a context that does not fit at all.
    fn score(&self, context: &Context) -> Option<Score> {
        if context.speaker != self.speaker || !context.is_live() {
            return None;
        }
        match &context.addressee {
            Addressee::Voices { voices, .. } if *voices == self.listeners => {
                Some(Score::of(Rank::Exact))
            }
            Addressee::Voices { voices, whole_group_only } => {
                let covers =
                    !whole_group_only && !self.listeners.is_empty() && self.is_part_of(voices);
                covers.then(|| Score {
                    other_voices: voices.len() - self.listeners.len(),
                    ..Score::of(Rank::Covers)
                })
            }
            Addressee::Tags(tags) => {
                let fits = tags.iter().all(|(name, value)| self.carries(name, value));
                fits.then_some(Score { tag_count: Reverse(tags.len()), ..Score::of(Rank::Tags) })
            }
            Addressee::Anyone => Some(Score::of(Rank::Anyone)),
        }
    }

    /// Returns whether the listeners together have this value of a tag.
    pub(super) fn carries(&self, name: &str, value: &str) -> bool {
        self.tags.get(name).is_some_and(|carried| carried == value)
    }

    /// Returns whether each listener has a place of their own in a sorted group.
    pub(super) fn is_part_of(&self, group: &[Id<Voice>]) -> bool {
        let mut unclaimed = group.iter();
        self.listeners.iter().all(|listener| unclaimed.any(|voice| voice == listener))
    }
}
