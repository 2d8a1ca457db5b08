//! `new`, `list`, `check`, `relink` and `merge`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::output::{CommandResult, print_problems, say, warn};
use super::runner::with_progress;
use crate::entity::{Collection, Named};
use crate::files::{self, FileError};
use crate::ops::{self, Problem, Severity};
use crate::project::{Document, Project, format, merge};

#[derive(Args)]
pub struct New {
    project: PathBuf,
    /// Start from the demo, and write its recordings beside it
    #[arg(long)]
    demo: bool,
}

impl New {
    pub fn run(self) -> CommandResult {
        if self.project.symlink_metadata().is_ok() {
            return Err(FileError::new(&self.project, "it already exists").into());
        }
        if !files::absolute(&self.project).parent().is_some_and(|folder| folder.is_dir()) {
            return Err(FileError::new(&self.project, "its folder does not exist").into());
        }
        let project = if self.demo {
            ops::demo(&ops::demo_audio_folder(&self.project))?
        } else {
            Project::default()
        };
        format::write(&project, &self.project)?;
        say(format_args!("Created {}", self.project.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
pub struct List {
    project: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Profiles,
    Shots,
    Voices,
    Actors,
    Waves,
    Scenes,
}

impl List {
    pub fn run(self) -> CommandResult {
        fn names<T: Named>(all: &Collection<T>) -> CommandResult {
            all.values().try_for_each(|entity| say(entity.name()))?;
            Ok(ExitCode::SUCCESS)
        }
        let project = format::read(&self.project)?;
        match self.kind {
            Kind::Profiles => names(&project.profiles),
            Kind::Shots => names(&project.shots),
            Kind::Voices => names(&project.dialogue.voices),
            Kind::Actors => names(&project.dialogue.actors),
            Kind::Waves => names(&project.dialogue.waves),
            Kind::Scenes => names(&project.dialogue.scenes),
        }
    }
}

#[derive(Args)]
pub struct Check {
    project: PathBuf,
    /// Print [{"severity", "code", "place", "message"}]
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> CommandResult {
        let problems = match format::read(&self.project) {
            Ok(project) => ops::check_project(&project),
            // A script that asked for JSON gets JSON.
            Err(error) if self.json => {
                super::output::note(format_args!("error: {error}"));
                vec![Problem::unreadable_project(&error)]
            }
            Err(error) => return Err(error.into()),
        };
        print_problems(&problems, self.json)?;
        let failed = problems.iter().any(|problem| problem.severity == Severity::Error);
        Ok(ExitCode::from(u8::from(failed)))
    }
}

#[derive(Args)]
pub struct Relink {
    project: PathBuf,
    /// Searched with all that is in it
    folder: PathBuf,
    /// Print what is found and leave the project as it is
    #[arg(long)]
    dry_run: bool,
}

impl Relink {
    pub fn run(self) -> CommandResult {
        let mut document = Document::open(&self.project)?;
        let (mut project, searched) = (document.project().clone(), document.project().clone());
        let relink =
            with_progress(move |progress| ops::Relink::search(&searched, &self.folder, progress))?;
        if !self.dry_run {
            relink.apply(&mut project);
            document.commit(project)?;
        }
        relink.misses().for_each(warn);
        relink.found.iter().try_for_each(|(old, new)| {
            say(format_args!("{} -> {}", old.display(), new.display()))
        })?;
        say(relink.summary())?;
        Ok(ExitCode::from(u8::from(!relink.missing.is_empty())))
    }
}

#[derive(Args)]
pub struct Merge {
    /// The common ancestor
    base: PathBuf,
    /// Replaced by the result
    ours: PathBuf,
    theirs: PathBuf,
}

impl Merge {
    pub fn run(self) -> CommandResult {
        // Git hands over copies in another folder. From one this deep, every link comes back as it was.
        let anchor = files::absolute(&PathBuf::from("merged/".repeat(64)).join("project"));
        let parse = |text: &str, path: &std::path::Path| {
            format::parse(text, &anchor)
                .map_err(|error| FileError { path: path.to_owned(), ..error })
        };
        let read = |path| parse(&format::read_text(path)?, path);
        let ours = format::read_text(&self.ours)?;
        let merged = merge([&read(&self.base)?, &parse(&ours, &self.ours)?, &read(&self.theirs)?])?;
        let text = format::to_text(&merged, &anchor, ours.contains("\r\n"))?;
        parse(&text, &self.ours)
            .map_err(|error| format!("one side uses what the other has deleted: {error}"))?;
        files::write_bytes(&self.ours, text.as_bytes())?;
        Ok(ExitCode::SUCCESS)
    }
}
