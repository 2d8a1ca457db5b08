//! Choosing among a line's takes, and passing verdicts on them.

use std::collections::HashMap;
use std::path::Path;

use crate::audio::verify;
use crate::dialogue::{Coverage, Dialogue, Verdict, Version};
use crate::entity::{collision_key, same_name};
use crate::files;
use crate::ops::{Error, Inputs, Operation, Outcome, Progress};

/// Chooses a take of each of some lines, or passes a verdict on it, or both. Either all the lines
/// change or none does.
pub struct ReviewTakes {
    /// `None` is the source language.
    pub language: Option<String>,
    pub line_ids: Vec<String>,
    /// The take to choose: its number from 1, its file's name, or the path of any sound.
    pub take: Option<String>,
    pub verdict: Option<Verdict>,
}

impl Operation for ReviewTakes {
    fn perform(self, inputs: &Inputs, _: &Progress, outcome: &mut Outcome) -> Result<(), Error> {
        let dialogue = &inputs.project.dialogue;
        let language = dialogue.language(self.language.as_deref())?.to_owned();
        let lines: HashMap<_, _> =
            dialogue.lines().map(|entry| (collision_key(&entry.line.id), entry)).collect();
        let mut versions = Vec::new();
        let mut results = Vec::new();
        for id in &self.line_ids {
            let entry =
                lines.get(&collision_key(id)).ok_or_else(|| Error::NoSuchLine(id.clone()))?;
            let mut version = entry.line.version(&language).clone();
            if let Some(take) = &self.take {
                choose(&mut version, take, id)?;
            }
            if let Some(verdict) = &self.verdict {
                version.judge_take(verdict.clone());
            }
            let no_take = || Error::NoOwnTake { line: id.clone(), language: language.clone() };
            let chosen = describe_take(&version, version.chosen).ok_or_else(no_take)?;
            results.push(format!("{}: {chosen}", entry.line.id));
            if version.coverage() == Coverage::Stale
                && version.verdict() == Some(&Verdict::Approved)
            {
                outcome.warnings.push(format!(
                    "{id} was recorded against another text, and is stale until it is accepted"
                ));
            }
            versions.push((entry.at, version));
        }
        outcome.results = results;
        outcome.set_edit("Review takes", move |project| {
            for (at, version) in versions {
                project
                    .dialogue
                    .update_line(at, |line| line.update(&language, |old| *old = version));
            }
        });
        Ok(())
    }
}

/// Makes the take that `name` stands for the chosen one. A sound that is no take yet becomes one.
fn choose(version: &mut Version, name: &str, line_id: &str) -> Result<(), Error> {
    let path = files::absolute(Path::new(name));
    let takes = &version.takes;
    let numbered = name.parse().ok().filter(|number| (1..=takes.len()).contains(number));
    let by_path = || takes.iter().position(|take| files::is_same_file(&take.file, &path));
    let namesakes: Vec<usize> = (0..takes.len())
        .filter(|&index| same_name(&files::file_name(&takes[index].file), name))
        .collect();
    match (numbered.map(|number| number - 1).or_else(by_path), &namesakes[..]) {
        (Some(index), _) | (None, &[index]) => version.chosen = index,
        (None, []) if path.exists() => {
            verify(&path)?;
            version.add_take(path, true);
        }
        _ => {
            let names = takes.iter().map(|take| files::file_name(&take.file));
            let known = names.zip(1..).map(|(name, number)| format!("{number} ({name})")).collect();
            return Err(Error::NoSuchTake {
                line: line_id.to_owned(),
                name: name.to_owned(),
                known,
            });
        }
    }
    Ok(())
}

/// Describes every take in a language, a line for each, in script order. With `unreviewed_only`, it
/// leaves out the lines whose chosen take has a verdict.
pub fn list_takes(dialogue: &Dialogue, language: &str, unreviewed_only: bool) -> Vec<String> {
    let mut rows = Vec::new();
    for entry in dialogue.uncut_script() {
        let version = entry.line.version(language);
        if !unreviewed_only || version.verdict() == Some(&Verdict::Unreviewed) {
            let takes = (0..version.takes.len()).filter_map(|index| describe_take(version, index));
            rows.extend(takes.map(|take| format!("{}: {take}", entry.line.id)));
        }
    }
    rows
}

/// Returns `None` if the version does not play a recording of its own.
fn describe_take(version: &Version, index: usize) -> Option<String> {
    let chosen_verdict = version.verdict()?;
    let take = &version.takes[index];
    let (mark, verdict) =
        if index == version.chosen { ("chosen, ", chosen_verdict) } else { ("", &take.verdict) };
    let mut text = format!("take {}, {}, {mark}{verdict}", index + 1, files::file_name(&take.file));
    if let Verdict::Retake(note) = verdict
        && !note.is_empty()
    {
        text += &format!(": {}", note.replace(char::is_control, " "));
    }
    Some(text)
}
