//! Follows contexts that have a new speaker or new listeners, and lines that have a new id or a new
//! place. Without this, each would look like a deletion and an addition.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::conflict::Cause;
use super::dialogue::{ContextKey, describe_line, merge_line};
use super::merger::{Merger, describe};
use super::sides::{Branches, Sides, field};
use crate::dialogue::{Context, Dialogue, LineAt, ScriptLine, Wave};
use crate::entity::Id;

pub fn follow_moves(merger: &mut Merger, branches: &mut Branches) {
    for (id, base) in branches.base.dialogue.waves.clone().iter() {
        if let Some(ours) = branches.ours.dialogue.waves.get(id).cloned()
            && let Some(theirs) = branches.theirs.dialogue.waves.get(id).cloned()
            && ours != *base
            && theirs != *base
        {
            merger.within(describe(&*ours), |merger| {
                follow_contexts(merger, branches, id, [base, &ours, &theirs]);
            });
        }
    }
    follow_lines(merger, branches);
}

/// Gives each context of a wave the same speaker and listeners on all sides.
fn follow_contexts(merger: &mut Merger, branches: &mut Branches, id: Id<Wave>, waves: [&Wave; 3]) {
    let indexes = waves.map(ContextIndex::new);
    let [base, ours, theirs] = waves;
    let mut claimed = HashSet::new();
    for (base_index, context) in base.contexts.iter().enumerate() {
        let find = |index: &ContextIndex, wave: &Wave| {
            index.by_key.get(&ContextKey::of(context)).copied().or_else(|| {
                let mut homes =
                    context.lines.iter().filter_map(|line| index.by_line.get(&*line.id));
                let home = *homes.next()?;
                let is_new = !indexes[0].by_key.contains_key(&ContextKey::of(&wave.contexts[home]));
                (is_new && homes.all(|&other| other == home)).then_some(home)
            })
        };
        let Some(our_index) = find(&indexes[1], ours) else { continue };
        let Some(their_index) = find(&indexes[2], theirs) else { continue };
        let sides = Sides {
            base: Some(context),
            ours: &ours.contexts[our_index],
            theirs: &theirs.contexts[their_index],
        };
        let place = context.describe(&merger.names.voices);
        let Context { speaker, addressee, .. } = merger.within(place, |merger| {
            let speaker = merger.value(field!(sides, speaker), "its speaker");
            let addressee = merger.value(field!(sides, addressee), "its listeners");
            Context::new(speaker, addressee, Vec::new())
        });

        // If another context already has this speaker and these listeners, the lines have moved.
        let key = ContextKey::new(speaker, &addressee);
        let positions = [base_index, our_index, their_index];
        let is_free = |(index, position): (&ContextIndex, usize)| {
            index.by_key.get(&key).is_none_or(|&found| found == position)
        };
        if key != ContextKey::of(context)
            && indexes.iter().zip(positions).all(is_free)
            && claimed.insert(key)
        {
            for (project, position) in branches.each_mut().into_iter().zip(positions) {
                project.dialogue.waves.update(id, |wave| {
                    wave.contexts[position].speaker = speaker;
                    wave.contexts[position].addressee = addressee.clone();
                });
            }
        }
    }
}

/// The positions of a wave's contexts.
struct ContextIndex<'a> {
    by_key: HashMap<ContextKey, usize>,
    by_line: HashMap<&'a str, usize>,
}

impl<'a> ContextIndex<'a> {
    fn new(wave: &'a Wave) -> Self {
        let mut index = Self { by_key: HashMap::new(), by_line: HashMap::new() };
        for (position, context) in wave.contexts.iter().enumerate() {
            index.by_key.insert(ContextKey::of(context), position);
            index.by_line.extend(context.lines.iter().map(|line| (&*line.id, position)));
        }
        index
    }
}

/// The wave and the context that a line is in.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Home {
    wave: Id<Wave>,
    context: ContextKey,
}

fn home_of(entry: &ScriptLine) -> Home {
    Home { wave: entry.at.wave, context: ContextKey::of(entry.context) }
}

/// Merges each line that a side has moved or renamed, and writes the result to all three sides.
/// What is then left to merge is only where the line stands.
fn follow_lines(merger: &mut Merger, branches: &mut Branches) {
    let originals = branches.sides().map(|project| project.dialogue.clone());
    let Some(base) = &originals.base else { return };
    let successors = originals.as_ref().map(|side| successors(base, side));
    let repeated = repeated_ids(originals.as_ref());
    let loser = merger.winner.other();
    let mut overruled = BTreeSet::new();
    let mut new_addresses = HashMap::new();
    for old in base.lines() {
        let found = successors.as_ref().map(|lines| lines.get(&*old.line.id).copied());
        let is_moved =
            |entry: ScriptLine| entry.line.id != old.line.id || home_of(&entry) != home_of(&old);
        if repeated.contains(&*old.line.id)
            || !found.ours.into_iter().chain(found.theirs).any(is_moved)
        {
            continue;
        }
        merger.within(describe_line(old.line), |merger| {
            let (Some(ours), Some(theirs)) = (found.ours, found.theirs) else {
                merger.conflict(Cause::ChangedAndDeleted);
                if let Some(entry) = found.of(loser) {
                    overruled.insert(entry.at);
                }
                return;
            };
            let sides = Sides { base: Some(old), ours, theirs };
            let line = merge_line(merger, sides.map(|entry| entry.line));
            let homes = sides.as_ref().map(home_of);
            let home = merger.value(homes.as_ref(), "its wave, speaker or listeners");
            if homes.up_to_date().is_none() {
                overruled.insert(sides.of(loser).at);
            }
            for (project, entry) in branches.each_mut().into_iter().zip([old, ours, theirs]) {
                project.dialogue.update_line(entry.at, |own| own.clone_from(&line));
                new_addresses
                    .insert((entry.at.wave, &*entry.line.id), (home.wave, line.id.clone()));
            }
        });
    }
    overruled.extend(misplaced_twins(merger, originals.as_ref()));
    remove_lines(&mut branches.side_mut(loser).dialogue, &overruled);
    if !new_addresses.is_empty() {
        for project in branches.each_mut() {
            project.dialogue.redirect_shares(|wave, id| new_addresses.get(&(wave, id)).cloned());
        }
    }
}

/// Finds the lines that both sides have added, as by a cherry-pick, and that one has then moved.
/// Each is a conflict. Returns where the loser has them.
fn misplaced_twins(merger: &mut Merger, sides: Sides<&Dialogue>) -> Vec<LineAt> {
    let winner = sides.of(merger.winner);
    let loser = sides.of(merger.winner.other());
    let mut added: HashMap<&str, _> =
        winner.lines().map(|entry| (&*entry.line.id, entry)).collect();
    for old in sides.base.into_iter().flat_map(Dialogue::lines) {
        added.remove(&*old.line.id);
    }
    let mut places = Vec::new();
    for entry in loser.lines() {
        // If each side has its line in a wave of its own, the two only happen to share an id.
        if let Some(twin) = added.get(&*entry.line.id)
            && home_of(twin) != home_of(&entry)
            && (winner.waves.contains(entry.at.wave) || loser.waves.contains(twin.at.wave))
        {
            let what = "its wave, speaker or listeners".to_owned();
            merger.within(describe_line(entry.line), |merger| {
                merger.conflict(Cause::BothChanged { what })
            });
            places.push(entry.at);
        }
    }
    places
}

/// Finds what each of the ancestor's lines has become on one side, by its id in the ancestor. A line
/// is taken to be renamed if its id is gone, and just one new line in its context has its text.
fn successors<'a>(base: &'a Dialogue, side: &'a Dialogue) -> HashMap<&'a str, ScriptLine<'a>> {
    let mut successors: HashMap<&str, _> =
        side.lines().map(|entry| (&*entry.line.id, entry)).collect();
    let base_ids: HashSet<&str> = base.lines().map(|entry| &*entry.line.id).collect();
    let likeness = |entry: &ScriptLine| {
        let text = &entry.line.version(base.source_language()).text;
        (home_of(entry), text.clone())
    };
    let mut added: HashMap<_, Vec<ScriptLine>> = HashMap::new();
    for entry in side.lines().filter(|entry| !base_ids.contains(&*entry.line.id)) {
        added.entry(likeness(&entry)).or_default().push(entry);
    }
    for old in base.lines() {
        if !successors.contains_key(&*old.line.id)
            && let Some(alike) = added.get_mut(&likeness(&old))
            && let [renamed] = alike[..]
        {
            successors.insert(&old.line.id, renamed);
            alike.clear();
        }
    }
    successors
}

/// Returns the ids that two lines of one side share. Nothing tells which is which, so neither is
/// followed.
fn repeated_ids(sides: Sides<&Dialogue>) -> HashSet<&str> {
    let mut repeated = HashSet::new();
    for dialogue in sides.base.into_iter().chain([sides.ours, sides.theirs]) {
        let mut seen = HashSet::new();
        let ids = dialogue.lines().map(|entry| &*entry.line.id);
        repeated.extend(ids.filter(|&id| !seen.insert(id)));
    }
    repeated
}

/// Removes lines, and the contexts that are left with none.
fn remove_lines(dialogue: &mut Dialogue, places: &BTreeSet<LineAt>) {
    for at in places.iter().rev() {
        dialogue.waves.update(at.wave, |wave| {
            let lines = &mut wave.contexts[at.context].lines;
            lines.remove(at.line);
            if lines.is_empty() {
                wave.contexts.remove(at.context);
            }
        });
    }
}
