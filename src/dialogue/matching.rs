//! Which context plays for a speaker and some listeners.

use std::cell::OnceCell;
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
pub struct MatchRequest<'a> {
    pub(super) voices: &'a Collection<Voice>,
    pub(super) speaker: Id<Voice>,
    /// The listeners are sorted: their order does not count, but repeats do.
    pub(super) listeners: Vec<Id<Voice>>,
    /// The tags that the listeners carry together. Only a context for tags asks for them.
    tags: OnceCell<Tags>,
}

/// The context that plays for a [`MatchRequest`]. Contexts are given by their index in the wave.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Match {
    pub rank: Rank,
    pub context: usize,
    /// A later context that fits as well.
    pub tied: Option<usize>,
    /// A context that fits by tags, but loses because the winner covers the listeners by name.
    pub hidden: Option<usize>,
}

impl<'a> MatchRequest<'a> {
    pub fn new(
        voices: &'a Collection<Voice>,
        speaker: Id<Voice>,
        mut listeners: Vec<Id<Voice>>,
    ) -> Self {
        listeners.sort();
        Self { voices, speaker, listeners, tags: OnceCell::new() }
    }

    /// Returns the context that fits best, or the earliest of several that fit as well.
    pub fn best_in(&self, wave: &Wave) -> Option<Match> {
        self.best_among(wave.contexts.iter().enumerate())
    }

    /// Does as [`Self::best_in`] does for some of a wave's contexts, each with its index there.
    pub(super) fn best_among<'c>(
        &self,
        contexts: impl Iterator<Item = (usize, &'c Context)>,
    ) -> Option<Match> {
        let scores: Vec<(Score, usize)> =
            contexts.filter_map(|(index, context)| Some((self.score(context)?, index))).collect();
        let (best, winner) = *scores.iter().min()?;
        let first_loser = |accepts: &dyn Fn(Score) -> bool| {
            let losers = scores.iter().filter(|&&(score, index)| index != winner && accepts(score));
            losers.map(|&(_, index)| index).min()
        };
        Some(Match {
            rank: best.rank,
            context: winner,
            tied: first_loser(&|score| score == best),
            hidden: first_loser(&|score| best.rank == Rank::Covers && score.rank == Rank::Tags),
        })
    }

    /// Returns whether nothing plays, unless that is because the line that would has been cut.
    pub(crate) fn is_hole_in(&self, wave: &Wave) -> bool {
        !wave.is_cut() && !wave.contexts.iter().any(|context| self.fits(context))
    }

    /// Returns whether a context suits the speaker and the listeners, even if its lines are all cut.
    pub(super) fn fits(&self, context: &Context) -> bool {
        self.fit(context).is_some()
    }

    pub(crate) fn listeners(&self) -> &[Id<Voice>] {
        &self.listeners
    }

    /// Makes it another speaker's request to the same listeners.
    pub(crate) fn set_speaker(&mut self, speaker: Id<Voice>) {
        self.speaker = speaker;
    }

    /// Returns whether a context would fit, were its lines not all cut.
    pub(super) fn fits_cut_context(&self, wave: &Wave) -> bool {
        wave.contexts.iter().any(|context| !context.is_live() && self.fits(context))
    }

    /// Returns `None` for a context that cannot play.
    fn score(&self, context: &Context) -> Option<Score> {
        self.fit(context).filter(|_| context.is_live())
    }

    /// Returns `None` for a context that does not fit at all.
    fn fit(&self, context: &Context) -> Option<Score> {
        if context.speaker != self.speaker {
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
    fn carries(&self, name: &str, value: &str) -> bool {
        let tags = self.tags.get_or_init(|| {
            let known = self.listeners.iter().filter_map(|&id| self.voices.get(id));
            let known: Vec<&Voice> = known.map(AsRef::as_ref).collect();
            Voice::shared_tags(&known)
        });
        tags.get(name).is_some_and(|carried| carried == value)
    }

    /// Returns whether each listener has a place of their own in a sorted group.
    fn is_part_of(&self, group: &[Id<Voice>]) -> bool {
        let mut unclaimed = group.iter();
        self.listeners.iter().all(|listener| unclaimed.any(|voice| voice == listener))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};
    use strum::VariantArray;

    use super::*;
    use crate::dialogue::{ContextIndex, Gender, Line, Plurality};

    const VOICE_COUNT: usize = 4;
    const MIXED: usize = 3;
    const PLURAL: usize = 1;

    /// A voice as plain numbers. Its gender and plurality are indices of variants.
    #[derive(Clone, Copy, Debug)]
    struct PlainVoice {
        gender: usize,
        plurality: usize,
        rank: Option<usize>,
    }

    /// A context as plain numbers. With no names and no tags it is for anyone.
    #[derive(Clone, Debug)]
    struct PlainContext {
        speaker: usize,
        named: Vec<usize>,
        whole_group_only: bool,
        /// The gender, the plurality and the rank that it asks for.
        tags: [Option<usize>; 3],
    }

    fn any_voice() -> impl Strategy<Value = PlainVoice> {
        (0..4usize, 0..2usize, prop::option::of(0..2usize))
            .prop_map(|(gender, plurality, rank)| PlainVoice { gender, plurality, rank })
    }

    fn any_context() -> impl Strategy<Value = PlainContext> {
        let named = prop_oneof![Just(Vec::new()), prop::collection::vec(0..VOICE_COUNT, 1..5)];
        let tags = [4usize, 2, 2].map(|values| prop::option::of(0..values));
        (0..2usize, named, any::<bool>(), tags).prop_map(
            |(speaker, named, whole_group_only, tags)| PlainContext {
                speaker,
                named,
                whole_group_only,
                tags,
            },
        )
    }

    impl PlainVoice {
        fn build(self) -> Voice {
            Voice {
                gender: Gender::VARIANTS[self.gender],
                plurality: Plurality::VARIANTS[self.plurality],
                tags: self.rank.iter().map(|rank| ("rank".to_owned(), rank.to_string())).collect(),
                ..Voice::default()
            }
        }
    }

    impl PlainContext {
        fn build(&self, ids: &[Id<Voice>]) -> Context {
            let [gender, plurality, rank] = self.tags;
            let tags = [
                gender.map(|index| ("gender".to_owned(), Gender::VARIANTS[index].to_string())),
                plurality
                    .map(|index| ("plurality".to_owned(), Plurality::VARIANTS[index].to_string())),
                rank.map(|rank| ("rank".to_owned(), rank.to_string())),
            ];
            let addressee = if self.named.is_empty() {
                Addressee::tags(tags.into_iter().flatten().collect())
            } else {
                let named = self.named.iter().map(|&voice| ids[voice]).collect();
                Addressee::voices(named, self.whole_group_only)
            };
            Context::new(ids[self.speaker], addressee, vec![Line::new("x")])
        }
    }

    /// Applies the rule as the manual words it, for speaker 0, and returns the rank and the context.
    fn rule_of_the_manual(
        voices: &[PlainVoice],
        contexts: &[PlainContext],
        listeners: &[usize],
    ) -> Option<(Rank, usize)> {
        let count = |among: &[usize], voice| among.iter().filter(|&&other| other == voice).count();
        let names_all = |context: &PlainContext| {
            (0..VOICE_COUNT).all(|voice| count(&context.named, voice) >= count(listeners, voice))
        };
        let first = voices[listeners[0]];
        let same_gender = listeners.iter().all(|&voice| voices[voice].gender == first.gender);
        let same_rank = listeners.iter().all(|&voice| voices[voice].rank == first.rank);
        let carried = [
            Some(if same_gender { first.gender } else { MIXED }),
            Some(if listeners.len() > 1 { PLURAL } else { first.plurality }),
            first.rank.filter(|_| same_rank),
        ];
        let tag_count = |context: &PlainContext| context.tags.iter().flatten().count();
        let fits_tags = |context: &PlainContext| {
            context.named.is_empty()
                && tag_count(context) > 0
                && (0..3)
                    .all(|tag| context.tags[tag].is_none() || context.tags[tag] == carried[tag])
        };
        let own = || contexts.iter().enumerate().filter(|(_, context)| context.speaker == 0);
        let exact =
            own().find(|(_, context)| names_all(context) && context.named.len() == listeners.len());
        let covers = own()
            .filter(|(_, context)| names_all(context) && !context.whole_group_only)
            .min_by_key(|(_, context)| context.named.len());
        let by_tags = own()
            .filter(|(_, context)| fits_tags(context))
            .min_by_key(|(_, context)| 3 - tag_count(context));
        let anyone = own().find(|(_, context)| context.named.is_empty() && tag_count(context) == 0);
        [
            (Rank::Exact, exact),
            (Rank::Covers, covers),
            (Rank::Tags, by_tags),
            (Rank::Anyone, anyone),
        ]
        .into_iter()
        .find_map(|(rank, winner)| winner.map(|(index, _)| (rank, index)))
    }

    #[test]
    fn ranks_are_reported_by_these_names() {
        let names =
            [Rank::Exact, Rank::Covers, Rank::Tags, Rank::Anyone].map(|rank| rank.to_string());
        assert_eq!(names, ["exact", "covers", "tags", "anyone"]);
    }

    proptest! {
        #![proptest_config(Config {
            cases: 2000,
            rng_seed: RngSeed::Fixed(340),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn matching_follows_the_rule_whatever_the_order_of_listeners(
            plain_voices in prop::collection::vec(any_voice(), VOICE_COUNT),
            plain_contexts in prop::collection::vec(any_context(), 0..10),
            mut listeners in prop::collection::vec(0..VOICE_COUNT, 1..4),
        ) {
            let mut voices = Collection::default();
            let ids: Vec<_> = plain_voices.iter().map(|voice| voices.add(voice.build())).collect();
            let contexts = plain_contexts.iter().map(|context| context.build(&ids)).collect();
            let wave = Wave { contexts, ..Wave::default() };
            let expected = rule_of_the_manual(&plain_voices, &plain_contexts, &listeners);
            for turn in 0..6 {
                if turn == 3 { listeners.reverse() } else { listeners.rotate_left(1) }
                let listener_ids = listeners.iter().map(|&voice| ids[voice]).collect();
                let found = MatchRequest::new(&voices, ids[0], listener_ids).best_in(&wave);
                prop_assert_eq!(found.map(|found| (found.rank, found.context)), expected);
            }
        }

        #[test]
        fn an_index_finds_what_a_search_of_the_whole_wave_does(
            plain_voices in prop::collection::vec(any_voice(), VOICE_COUNT),
            plain_contexts in prop::collection::vec((any_context(), prop::bool::weighted(0.2)), 0..16),
            listeners in prop::collection::vec(0..VOICE_COUNT, 0..4),
        ) {
            let mut voices = Collection::default();
            let ids: Vec<_> = plain_voices.iter().map(|voice| voices.add(voice.build())).collect();
            let mut wave = Wave::default();
            for (plain, is_cut) in plain_contexts {
                let mut context = plain.build(&ids);
                context.lines[0].cut = is_cut;
                wave.contexts.push(context);
            }
            let listener_ids = listeners.iter().map(|&voice| ids[voice]).collect();
            let request = MatchRequest::new(&voices, ids[0], listener_ids);
            let index = ContextIndex::new(&wave);
            prop_assert_eq!(index.best_for(&request), request.best_in(&wave));
            prop_assert_eq!(index.has_hole_for(&request), request.is_hole_in(&wave));
        }
    }
}
