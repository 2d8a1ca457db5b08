//! Merges the lists of languages and tags, and rewrites all three projects with the merged names.

use std::collections::HashMap;

use super::conflict::Cause;
use super::lists::{Entry, List, merge_entries};
use super::merger::Merger;
use super::renames::{Names, Usage, origins};
use super::sides::{Branches, Sides};
use super::usages::{NewNames, language_usages, rename_languages, rename_tags, tag_usages};
use crate::dialogue::{Dialogue, same_language};
use crate::project::model::Project;

/// The merged languages and tags.
pub struct Vocabulary {
    pub languages: Vec<String>,
    pub tags: Vec<String>,
}

/// The ways in which languages differ from tags.
struct Kind {
    word: &'static str,
    /// Whether the first of the list is the source language.
    has_source: bool,
    is_same: fn(&str, &str) -> bool,
    list: fn(&Dialogue) -> &[String],
    usages: fn(&Dialogue) -> Vec<Usage<'_>>,
    rename: fn(&mut Project, &NewNames),
}

const LANGUAGES: Kind = Kind {
    word: "language",
    has_source: true,
    is_same: same_language,
    list: |dialogue| &dialogue.languages,
    usages: language_usages,
    rename: rename_languages,
};

const TAGS: Kind = Kind {
    word: "tag",
    has_source: false,
    is_same: str::eq_ignore_ascii_case,
    list: |dialogue| &dialogue.tags,
    usages: tag_usages,
    rename: rename_tags,
};

/// What makes a language or a tag the same one on both sides.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    /// It was at this index in the ancestor.
    Old(usize),
    /// It is new, and has this name. If both sides have added it, the spelling is ours.
    New(String),
}

pub fn merge_vocabulary(merger: &mut Merger, branches: &mut Branches) -> Vocabulary {
    Vocabulary {
        languages: merge_names(merger, branches, &LANGUAGES),
        tags: merge_names(merger, branches, &TAGS),
    }
}

fn merge_names(merger: &mut Merger, branches: &mut Branches, kind: &Kind) -> Vec<String> {
    let lists = branches.sides().map(|project| (kind.list)(&project.dialogue).to_vec());
    let keys = keys_of(branches, kind);
    let entries = Sides {
        base: keys.base.as_ref().zip(lists.base.as_ref()).map(|(keys, list)| entries(keys, list)),
        ours: entries(&keys.ours, &lists.ours),
        theirs: entries(&keys.theirs, &lists.theirs),
    };
    let sides = entries.as_ref().map(Vec::as_slice);
    let mut merged = merge_entries(
        merger,
        sides,
        List::Shown(&format!("the {}s", kind.word)),
        |name| format!("{} \"{name}\"", kind.word),
        |merger, names| merger.value(names, "its name"),
    );
    if kind.has_source {
        put_source_first(merger, sides, &mut merged);
    }
    let merged_count = merged.len();

    // One that was deleted needs a name of its own too, in case the other side still uses it.
    for Entry { key, item } in sides.base.into_iter().flatten() {
        if !merged.iter().any(|entry| entry.key == *key) {
            merged.push(Entry { key: key.clone(), item: String::clone(item) });
        }
    }
    number_twins(merger, kind, sides.of(merger.winner), &mut merged, merged_count);

    rename_everywhere(branches, kind, keys, &merged);
    merged.into_iter().take(merged_count).map(|entry| entry.item).collect()
}

/// Numbers each name that has come to mean two things, except where it means what the winner
/// means by it. The entries after the first `kept_count` are those that a side has deleted.
fn number_twins(
    merger: &mut Merger,
    kind: &Kind,
    winners: &[Entry<Key, &String>],
    entries: &mut [Entry<Key, String>],
    kept_count: usize,
) {
    for index in 0..entries.len() {
        let Entry { key, item: name } = &entries[index];
        let is_kept = index < kept_count;
        let is_in = |others: &[Entry<Key, String>], name: &str| {
            others.iter().any(|other| other.key != *key && (kind.is_same)(&other.item, name))
        };
        let is_winners = winners.iter().any(|entry| entry.key == *key && entry.item == name);
        if is_kept && is_winners || !is_in(&entries[..kept_count], name) {
            continue;
        }
        if is_kept {
            merger.conflict(Cause::NameTaken { kind: kind.word, name: name.clone() });
        }
        let mut numbered = (2..).map(|number| format!("{name} {number}"));
        entries[index].item = numbered.find(|name| !is_in(entries, name)).unwrap_or_default();
    }
}

fn keys_of(branches: &Branches, kind: &Kind) -> Sides<Vec<Key>> {
    let base = &branches.base.dialogue;
    let base_list = (kind.list)(base);
    let mut keys = branches.sides().map(|project| {
        let list = (kind.list)(&project.dialogue);
        let origins = if list.starts_with(base_list) {
            (0..list.len()).map(|index| (index < base_list.len()).then_some(index)).collect()
        } else {
            let old = Names { list: base_list, usages: (kind.usages)(base) };
            let new = Names { list, usages: (kind.usages)(&project.dialogue) };
            origins(&old, &new, kind.is_same, kind.has_source)
        };
        let key = |(name, origin): (&String, Option<usize>)| {
            origin.map_or_else(|| Key::New(name.clone()), Key::Old)
        };
        list.iter().zip(origins).map(key).collect::<Vec<_>>()
    });
    for our_key in &keys.ours {
        let is_twin = |key: &&mut Key| match (our_key, &**key) {
            (Key::New(ours), Key::New(theirs)) => (kind.is_same)(ours, theirs),
            _ => false,
        };
        if !keys.theirs.contains(our_key)
            && let Some(twin) = keys.theirs.iter_mut().find(is_twin)
        {
            twin.clone_from(our_key);
        }
    }
    keys
}

fn entries<'a>(keys: &'a [Key], list: &'a [String]) -> Vec<Entry<Key, &'a String>> {
    let entry = |(key, name): (&'a Key, &'a String)| Entry {
        key: key.clone(),
        item: if let Key::New(spelling) = key { spelling } else { name },
    };
    keys.iter().zip(list).map(entry).collect()
}

fn put_source_first(
    merger: &mut Merger,
    sides: Sides<&[Entry<Key, &String>]>,
    merged: &mut Vec<Entry<Key, String>>,
) {
    let sources = sides.map(|languages| &languages[0]);
    let position = |key: &Key| merged.iter().position(|entry| entry.key == *key);
    let agreed = sources.map(|source| &source.key).up_to_date();
    let side = agreed.filter(|&side| position(&sources.of(side).key).is_some());
    let source = sources.of(side.unwrap_or_else(|| {
        merger.conflict(Cause::BothChanged { what: "the source language".to_owned() });
        merger.winner
    }));
    match position(&source.key) {
        Some(index) => merged[..=index].rotate_right(1),
        None => merged.insert(0, Entry { key: source.key.clone(), item: source.item.clone() }),
    }
}

fn rename_everywhere(
    branches: &mut Branches,
    kind: &Kind,
    keys: Sides<Vec<Key>>,
    merged: &[Entry<Key, String>],
) {
    let merged: HashMap<&Key, &String> =
        merged.iter().map(|entry| (&entry.key, &entry.item)).collect();
    let base_list = (kind.list)(&branches.base.dialogue).to_vec();
    let base_keys = keys.base.unwrap_or_default();
    let all_keys = [&base_keys, &keys.ours, &keys.theirs];
    for (project, keys) in branches.each_mut().into_iter().zip(all_keys) {
        // An export can still have the ancestor's name for a language that its side has renamed.
        let own = (kind.list)(&project.dialogue).iter().zip(keys);
        let mut new_names: NewNames = (base_list.iter().zip(&base_keys).chain(own))
            .filter_map(|(name, key)| Some((name.clone(), String::clone(merged.get(key)?))))
            .collect();
        new_names.retain(|old, new| old != new);
        if !new_names.is_empty() {
            (kind.rename)(project, &new_names);
        }
    }
}
