//! Two branches of a project joined by ids, where a merge by text would trip over neighbours.

use super::model::Project;
use crate::dialogue::{Context, Delivery, Dialogue, Scene, Wave};
use crate::entity::{Collection, Named};

/// The common ancestor, ours and theirs.
type Sides<'a, T> = [&'a T; 3];

type Merged<T> = Result<T, MergeConflict>;

/// Something that both sides have changed, in different ways.
#[derive(Debug, thiserror::Error)]
pub enum MergeConflict {
    #[error("both sides have changed {what}")]
    BothChanged { what: String },
    #[error("both sides have changed a list that holds something twice")]
    RepeatedItem,
    #[error("{kind} \"{name}\": {conflict}")]
    InEntity { kind: &'static str, name: String, conflict: Box<Self> },
}

/// Picks the same field from each of the three sides.
macro_rules! field {
    ($sides:expr, $($name:ident).+) => { $sides.map(|side| &side.$($name).+) };
}

/// Joins our changes and theirs, given the common ancestor, ours and theirs in that order.
pub fn merge(projects: Sides<Project>) -> Result<Project, MergeConflict> {
    Ok(Project {
        world: either(field!(projects, world), "the world")?,
        profiles: merge_collection(field!(projects, profiles), merge_whole)?,
        shots: merge_collection(field!(projects, shots), merge_whole)?,
        dialogue: merge_dialogue(field!(projects, dialogue))?,
        exports: merge_list(
            field!(projects, exports),
            |export| (export.output.clone(), export.content.clone()),
            keep_ours,
        )?,
    })
}

fn merge_dialogue(sides: Sides<Dialogue>) -> Merged<Dialogue> {
    Ok(Dialogue {
        languages: merge_set(field!(sides, languages))?,
        tags: merge_set(field!(sides, tags))?,
        delivery: Delivery {
            template: either(field!(sides, delivery.template), "the file name template")?,
            length_limit: either(field!(sides, delivery.length_limit), "the length limit")?,
            loudness_limit: either(field!(sides, delivery.loudness_limit), "the loudness limit")?,
            folders: merge_set(field!(sides, delivery.folders))?,
        },
        voices: merge_collection(field!(sides, voices), merge_whole)?,
        actors: merge_collection(field!(sides, actors), merge_whole)?,
        waves: merge_collection(field!(sides, waves), merge_wave)?,
        scenes: merge_collection(field!(sides, scenes), merge_scene)?,
    })
}

fn merge_wave(sides: Sides<Wave>) -> Merged<Wave> {
    let merge_context = |sides: Sides<Context>| {
        let lines = merge_list(
            field!(sides, lines),
            |line| line.id.clone(),
            |lines| either(lines, &format!("the line {}", lines[0].id)),
        )?;
        Ok(Context {
            order: either(field!(sides, order), "an order of lines")?,
            lines,
            ..sides[0].clone()
        })
    };
    Ok(Wave {
        name: either(field!(sides, name), "its name")?,
        direction: either(field!(sides, direction), "its direction")?,
        mature: either(field!(sides, mature), "its mature flag")?,
        export_name: either(field!(sides, export_name), "its export name")?,
        contexts: merge_list(
            field!(sides, contexts),
            |context| (context.speaker, context.addressee.clone()),
            merge_context,
        )?,
    })
}

fn merge_scene(sides: Sides<Scene>) -> Merged<Scene> {
    let [base, ours, theirs] = field!(sides, steps);
    let steps = match theirs.strip_prefix(&base[..]) {
        Some(added) if ours != theirs => [ours, added].concat(),
        _ => either([base, ours, theirs], "its steps")?,
    };
    Ok(Scene {
        name: either(field!(sides, name), "its name")?,
        profile: either(field!(sides, profile), "its profile")?,
        cast: merge_list(
            field!(sides, cast),
            |placement| placement.actor,
            |placements| either(placements, "an actor's place"),
        )?,
        steps,
    })
}

/// Takes the value of whichever side has changed it. `what` names it if both have.
fn either<T: Clone + PartialEq>([base, ours, theirs]: Sides<T>, what: &str) -> Merged<T> {
    if ours == base {
        Ok(theirs.clone())
    } else if theirs == base || theirs == ours {
        Ok(ours.clone())
    } else {
        Err(MergeConflict::BothChanged { what: what.to_owned() })
    }
}

/// Merges an entity that only one side may change.
fn merge_whole<T: Clone + PartialEq>(sides: Sides<T>) -> Merged<T> {
    either(sides, "it")
}

fn keep_ours<T: Clone>([_, ours, _]: Sides<T>) -> Merged<T> {
    Ok(ours.clone())
}

/// Merges an item that may have been added or deleted. `merge_both` joins two changes to it.
fn merge_item<T: Clone + PartialEq>(
    sides: [Option<&T>; 3],
    merge_both: impl Fn(Sides<T>) -> Merged<T>,
) -> Merged<Option<T>> {
    match (either(sides.each_ref(), "it, or one has deleted it"), sides) {
        (Err(_), [Some(base), Some(ours), Some(theirs)]) => {
            merge_both([base, ours, theirs]).map(Some)
        }
        (picked, _) => Ok(picked?.cloned()),
    }
}

fn merge_collection<T: Clone + PartialEq + Named>(
    sides: Sides<Collection<T>>,
    merge_both: impl Fn(Sides<T>) -> Merged<T>,
) -> Merged<Collection<T>> {
    let [base, ours, theirs] = sides;
    let mut merged = ours.clone();
    let deleted_by_them = base.iter().filter(|(id, _)| theirs.get(*id).is_none());
    for (id, entity) in theirs.iter().chain(deleted_by_them) {
        let versions = sides.map(|side| side.get(id).map(AsRef::as_ref));
        let in_entity = |conflict| MergeConflict::InEntity {
            kind: T::KIND,
            name: entity.name().to_owned(),
            conflict: Box::new(conflict),
        };
        match merge_item(versions, &merge_both).map_err(in_entity)? {
            Some(entity) => merged.put(id, entity),
            None => merged.remove(id),
        }
    }
    Ok(merged)
}

fn merge_set<T: Clone + PartialEq>(sides: Sides<Vec<T>>) -> Merged<Vec<T>> {
    merge_list(sides, T::clone, keep_ours)
}

/// Merges lists whose items are told apart by `key`. Our order is kept, and their additions follow.
fn merge_list<T: Clone + PartialEq, K: PartialEq>(
    sides: Sides<Vec<T>>,
    key: impl Fn(&T) -> K,
    merge_both: impl Fn(Sides<T>) -> Merged<T>,
) -> Merged<Vec<T>> {
    if let Ok(whole) = merge_whole(sides) {
        return Ok(whole);
    }
    let holds = |items: &[T], wanted: &T| items.iter().any(|item| key(item) == key(wanted));
    let has_repeats =
        |side: &Vec<T>| (1..side.len()).any(|index| holds(&side[..index], &side[index]));
    if sides.into_iter().any(has_repeats) {
        return Err(MergeConflict::RepeatedItem);
    }
    let [_, ours, theirs] = sides;
    let mut merged = Vec::new();
    for item in ours.iter().chain(theirs.iter().filter(|item| !holds(ours, item))) {
        let versions = sides.map(|side| side.iter().find(|other| key(other) == key(item)));
        merged.extend(merge_item(versions, &merge_both)?);
    }
    Ok(merged)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merge_letters(sides: [&str; 3]) -> Option<String> {
        let lists = sides.map(|side| side.chars().collect::<Vec<_>>());
        merge_set(lists.each_ref()).ok().map(String::from_iter)
    }

    #[test]
    fn a_list_keeps_our_order_and_the_additions_and_deletions_of_both() {
        assert_eq!(merge_letters(["abc", "cbax", "yac"]).as_deref(), Some("caxy"));
    }

    #[test]
    fn a_list_with_a_repeat_merges_only_if_one_side_left_it_alone() {
        assert_eq!(merge_letters(["a", "a", "aa"]).as_deref(), Some("aa"));
        assert_eq!(merge_letters(["a", "ab", "aa"]), None);
    }
}
