//! `new`, `list`, `check`, `relink` and `merge`.

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueEnum};

use super::output::{
    CommandResult, error, note, print_outcome, print_problems, say, say_all, status,
};
use super::runner::{Saving, run_on};
use crate::entity::{Collection, Named};
use crate::ops::project::{self, MergeFiles};
use crate::ops::{Problem, Severity, check_project};
use crate::project::{Document, format};

/// The arguments of `passby new`.
#[derive(Args)]
pub struct New {
    /// The file to create, such as race.passby
    project: PathBuf,
    /// Start from the demo, and write its recordings beside it
    #[arg(long)]
    demo: bool,
}

impl New {
    pub fn run(self) -> CommandResult {
        project::create(&self.project, self.demo)?;
        say(format_args!("Created {}", self.project.display()))?;
        Ok(ExitCode::SUCCESS)
    }
}

/// The arguments of `passby list`.
#[derive(Args)]
pub struct List {
    /// The project's .passby file
    project: PathBuf,
    /// What to list
    kind: Kind,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Profiles,
    Attenuations,
    Shots,
    Voices,
    Actors,
    Waves,
    Scenes,
}

impl List {
    pub fn run(self) -> CommandResult {
        fn names<T: Named>(entities: &Collection<T>) -> CommandResult {
            say_all(entities.values().map(|entity| entity.name()))?;
            Ok(ExitCode::SUCCESS)
        }
        let project = format::read(&self.project)?;
        match self.kind {
            Kind::Profiles => names(&project.profiles),
            Kind::Attenuations => names(&project.attenuations),
            Kind::Shots => names(&project.shots),
            Kind::Voices => names(&project.dialogue.voices),
            Kind::Actors => names(&project.dialogue.actors),
            Kind::Waves => names(&project.dialogue.waves),
            Kind::Scenes => names(&project.dialogue.scenes),
        }
    }
}

/// The arguments of `passby check`.
#[derive(Args)]
pub struct Check {
    /// The project's .passby file
    project: PathBuf,
    /// Print [{"severity", "code", "place", "message"}]
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> CommandResult {
        let problems = match format::read(&self.project) {
            // The program ends here, and freeing a large project would take a tenth of its time.
            Ok(project) => check_project(&ManuallyDrop::new(project)),
            // A script that asked for JSON gets JSON.
            Err(unreadable) if self.json => {
                error(&unreadable);
                vec![Problem::unreadable_project(&unreadable)]
            }
            Err(unreadable) => return Err(unreadable.into()),
        };
        print_problems(&problems, self.json)?;
        Ok(status(problems.iter().any(|problem| problem.severity == Severity::Error)))
    }
}

/// The arguments of `passby relink`.
#[derive(Args)]
pub struct Relink {
    /// The project's .passby file
    project: PathBuf,
    /// The folder to search, with its subfolders
    folder: PathBuf,
    /// Print what is found and leave the project as it is
    #[arg(long)]
    dry_run: bool,
}

impl Relink {
    pub fn run(self) -> CommandResult {
        let mut document = Document::open(&self.project)?;
        let saving = if self.dry_run { Saving::Never } else { Saving::Required };
        let outcome = run_on(&mut document, project::Relink { folder: self.folder }, saving)?;
        print_outcome(&outcome)?;
        // Each warning is a file that stays missing.
        Ok(status(!outcome.errors.is_empty() || !outcome.warnings.is_empty()))
    }
}

/// The arguments of `passby merge`.
#[derive(Args)]
pub struct Merge {
    /// The common ancestor
    base: PathBuf,
    /// Our version, which the result replaces
    ours: PathBuf,
    /// Their version
    theirs: PathBuf,
    /// On a conflict, write both sides into OURS between conflict markers, and merge all the rest
    #[arg(long)]
    markers: bool,
}

impl Merge {
    pub fn run(self) -> CommandResult {
        let Self { base, ours, theirs, markers } = self;
        match (MergeFiles { base, ours, theirs, writes_markers: markers }).run() {
            Ok(remark) => {
                if let Some(remark) = remark {
                    note(remark);
                }
                Ok(ExitCode::SUCCESS)
            }
            Err(failure) => {
                for obstacle in failure.obstacles() {
                    note(format_args!("conflict: {obstacle}"));
                }
                Err(failure.into())
            }
        }
    }
}
