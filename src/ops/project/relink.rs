//! The operation that finds a project's files after they have been moved.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::dialogue::{FolderLanguage, FolderLanguages, LinkedFolder, same_language};
use crate::entity::folded;
use crate::files::{self, FileError};
use crate::ops::{Error, Inputs, Operation, Outcome, Progress};
use crate::project::Project;
use crate::units::counted;

/// Links each missing file to the one of its name in `folder` whose path is most like its own.
///
/// A tie links nothing, and no file stands in for two. Each file that stays missing is a warning.
pub struct Relink {
    pub folder: PathBuf,
}

/// Why a file stays missing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
enum Miss {
    #[error("it is not in that folder")]
    Absent,
    #[error("its name was found only in another language's folder")]
    OtherLanguage,
    #[error("several files have its name; choose a folder with only one")]
    Ambiguous,
    #[error("the file of its name suits another missing file at least as well; link it by hand")]
    Contested,
}

/// The files that were found, by their [`folded_name`].
type Namesakes = HashMap<String, Vec<PathBuf>>;

impl Operation for Relink {
    fn perform(
        self,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<(), Error> {
        if !self.folder.is_dir() {
            return Err(FileError::new(&self.folder, "there is no such folder").into());
        }
        let project = &inputs.project;
        let (present, lost): (BTreeSet<&Path>, BTreeSet<&Path>) =
            project.linked_files().partition(|file| file.is_file());
        let namesakes = self.find_namesakes(&lost, &present, progress)?;

        let mut moves = BTreeMap::new();
        for (old, found) in assign(project, &files::real_path(&self.folder), &lost, &namesakes) {
            match found {
                Ok(new) => {
                    moves.insert(old.to_owned(), new.to_owned());
                }
                Err(miss) => outcome.warnings.push(format!("{}: {miss}", old.display())),
            }
        }
        let found = counted(moves.len(), "file");
        outcome.summary =
            Some(format!("Found {found}; {} still missing", lost.len() - moves.len()));
        follow_delivery_folders(project, &mut moves);
        let describe =
            |(old, new): (&PathBuf, &PathBuf)| format!("{} -> {}", old.display(), new.display());
        outcome.results.extend(moves.iter().map(describe));
        outcome
            .set_edit("Relink files", move |project| project.relink(|old| moves.get(old).cloned()));
        Ok(())
    }
}

impl Relink {
    /// Finds the files that have the name of a lost one, and are not linked already.
    fn find_namesakes(
        &self,
        lost: &BTreeSet<&Path>,
        present: &BTreeSet<&Path>,
        progress: &Progress,
    ) -> Result<Namesakes, Error> {
        let mut namesakes: Namesakes =
            lost.iter().map(|file| (folded_name(file), Vec::new())).collect();
        let walk = WalkDir::new(files::real_path(&self.folder)).follow_links(true);
        for entry in walk.into_iter().flatten() {
            // How much there is to search is not known until the end.
            progress.check()?;
            if entry.file_type().is_file()
                && !present.contains(entry.path())
                && let Some(files) = namesakes.get_mut(&folded_name(entry.path()))
            {
                files.push(entry.into_path());
            }
        }
        Ok(namesakes)
    }
}

/// Decides where each lost file is now. `root` is the folder that was searched.
fn assign<'a>(
    project: &Project,
    root: &Path,
    lost: &BTreeSet<&'a Path>,
    namesakes: &'a Namesakes,
) -> BTreeMap<&'a Path, Result<&'a Path, Miss>> {
    let take_languages = take_languages(project);
    let dialogue = &project.dialogue;
    let folder_languages: HashMap<&str, FolderLanguages> = (dialogue.languages.iter())
        .map(|language| (language.as_str(), FolderLanguages::new(dialogue, language)))
        .collect();
    let mut assigned = BTreeMap::new();
    let mut claimants: HashMap<&Path, Vec<&Path>> = HashMap::new();
    for &old in lost {
        let all = &namesakes[&folded_name(old)];
        let is_foreign = |new: &Path| {
            let Some(own) = take_languages.get(old) else { return false };
            let below_root = new.strip_prefix(root).unwrap_or(new);
            is_in_other_language(project, own, old, new)
                || folder_languages
                    .get(own)
                    .is_some_and(|languages| enters_other_language(languages, old, below_root))
        };
        let candidates: Vec<_> =
            all.iter().map(PathBuf::as_path).filter(|new| !is_foreign(new)).collect();
        let found = match best_match(old, &candidates) {
            Some(new) => Ok(new),
            None if all.is_empty() => Err(Miss::Absent),
            None if candidates.is_empty() => Err(Miss::OtherLanguage),
            None => Err(Miss::Ambiguous),
        };
        if let Ok(new) = found {
            claimants.entry(new).or_default().push(old);
        }
        assigned.insert(old, found);
    }
    for (new, rivals) in claimants {
        let winner = best_match(new, &rivals);
        for loser in rivals.into_iter().filter(|&rival| Some(rival) != winner) {
            assigned.insert(loser, Err(Miss::Contested));
        }
    }
    assigned
}

/// Adds each delivery folder that is gone to `moves`, if a file that was in it has been found.
fn follow_delivery_folders(project: &Project, moves: &mut BTreeMap<PathBuf, PathBuf>) {
    for LinkedFolder { path: folder, .. } in &project.dialogue.delivery.folders {
        if folder.is_dir() {
            continue;
        }
        let new_folder = moves.iter().find_map(|(old, new)| {
            let depth = old.strip_prefix(folder).ok()?.iter().count();
            Some(new.ancestors().nth(depth)?.to_owned())
        });
        if let Some(new_folder) = new_folder {
            moves.insert(folder.clone(), new_folder);
        }
    }
}

fn folded_name(path: &Path) -> String {
    folded(&files::file_name(path))
}

/// Returns the language of each recording.
fn take_languages(project: &Project) -> HashMap<&Path, &str> {
    let versions = project.dialogue.lines().flat_map(|entry| entry.line.versions());
    let takes = versions.flat_map(|(language, version)| {
        version.takes.iter().map(move |take| (take.file.as_path(), language))
    });
    takes.collect()
}

/// Whether the folders of `new` name a language other than `own` that those of `old` do not.
fn is_in_other_language(project: &Project, own: &str, old: &Path, new: &Path) -> bool {
    let is_under = |file: &Path, language: &str| {
        file.ancestors().skip(1).map(files::file_name).any(|folder| {
            let words = folder.split(|c: char| !c.is_alphanumeric());
            words.chain([folder.as_str()]).any(|word| same_language(language, word))
        })
    };
    let stays_in_own = is_under(new, own) && is_under(old, own);
    let mut others = project.dialogue.languages.iter().filter(|language| *language != own);
    !stays_in_own && others.any(|language| is_under(new, language) && !is_under(old, language))
}

/// Whether `new` has a folder that `old` lacks, and that is named after any other language, even one
/// that the project does not have.
fn enters_other_language(languages: &FolderLanguages, old: &Path, new: &Path) -> bool {
    let mut folders = new.iter().rev().skip(1);
    folders.any(|folder| {
        !old.iter().any(|part| is_same_part(part, folder))
            && languages.of(&folder.to_string_lossy()) == FolderLanguage::Other
    })
}

/// Compares two parts of paths in any case and Unicode spelling.
fn is_same_part(a: &OsStr, b: &OsStr) -> bool {
    if a.is_ascii() && b.is_ascii() {
        a.eq_ignore_ascii_case(b)
    } else {
        folded(&a.to_string_lossy()) == folded(&b.to_string_lossy())
    }
}

/// Returns the candidate whose path ends most like `path`, unless two are equally like it.
fn best_match<'a>(path: &Path, candidates: &[&'a Path]) -> Option<&'a Path> {
    let shared_tail = |candidate: &Path| {
        let pairs = path.iter().rev().zip(candidate.iter().rev());
        pairs.take_while(|(a, b)| is_same_part(a, b)).count()
    };
    let mut ranked = candidates.to_vec();
    ranked.sort_by_cached_key(|candidate| Reverse(shared_tail(candidate)));
    match ranked[..] {
        [best, second, ..] if shared_tail(best) == shared_tail(second) => None,
        _ => ranked.first().copied(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_shared_tail_wins_and_a_tie_links_nothing() {
        let [cars, boats, planes] =
            ["/new/Cars/loop.wav", "/new/boats/loop.wav", "/new/planes/loop.wav"].map(Path::new);
        let old = Path::new("/old/cars/loop.wav");
        assert_eq!(best_match(old, &[boats, cars, planes]), Some(cars));
        assert_eq!(best_match(old, &[boats, planes]), None);
        assert_eq!(best_match(old, &[boats]), Some(boats));
    }

    #[test]
    fn a_search_of_unknown_length_claims_no_share() {
        let folder = tempfile::tempdir().unwrap();
        let progress = Progress::default();
        let outcome =
            Relink { folder: folder.path().to_owned() }.run(&Inputs::default(), &progress);
        assert_eq!(outcome.summary.as_deref(), Some("Found 0 files; 0 still missing"));
        assert_eq!(progress.share(), None);
    }
}
