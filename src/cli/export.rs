//! `code`, `package` and `export`, and the flag that every export for a game has.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use super::output::{CommandResult, print_outcome, say};
use super::profile::{ProfileFlags, pick_profile};
use super::runner::{self, Saving, run_on};
use super::values::choice;
use crate::ops::Operation;
use crate::ops::export::{ExportAgain, GameExport, forget};
use crate::project::{CodeLanguage, Document, Engine, ExportContent};

/// The flag that every export for a game has.
#[derive(Args)]
pub struct RememberFlag {
    /// Leave the project as it is, so that `passby export` does not redo this
    #[arg(long)]
    pub no_remember: bool,
}

impl RememberFlag {
    /// Runs an export, and saves the project that remembers it unless the flag says not to.
    pub fn run(&self, mut document: Document, export: impl Operation) -> CommandResult {
        let saving = if self.no_remember { Saving::Never } else { Saving::IfPossible };
        print_outcome(&run_on(&mut document, export, saving)?)
    }
}

/// The flags of `passby code`.
#[derive(Args)]
pub struct Code {
    #[command(flatten)]
    profile: ProfileFlags,
    /// The game's programming language
    #[arg(long, value_parser = choice::<CodeLanguage>())]
    language: CodeLanguage,
    /// The code that chooses lines and times scenes, with the dialogue as its data, in place of a profile's
    #[arg(long, conflicts_with = "profile")]
    dialogue: bool,
    /// The folder to write to, which is made if need be. Many profiles can share one
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    remember: RememberFlag,
}

impl Code {
    pub fn run(self) -> CommandResult {
        let document = Document::open(&self.profile.project)?;
        let content = if self.dialogue {
            ExportContent::DialogueCode(self.language)
        } else {
            let (profile, _) = pick_profile(document.project(), self.profile.profile.as_deref())?;
            ExportContent::Code { profile, language: self.language }
        };
        self.remember.run(document, GameExport { content, output: self.output })
    }
}

/// The flags of `passby package`.
#[derive(Args)]
pub struct Package {
    /// The project's .passby file
    project: PathBuf,
    /// The game's engine
    #[arg(long, value_parser = choice::<Engine>())]
    engine: Engine,
    /// The game's top folder: the one with project.godot, with Assets, or with the .uproject file
    #[arg(short, long, value_name = "GAME_FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    remember: RememberFlag,
}

impl Package {
    pub fn run(self) -> CommandResult {
        let content = ExportContent::Package(self.engine);
        let export = GameExport { content, output: self.output };
        self.remember.run(Document::open(&self.project)?, export)
    }
}

/// The flags of `passby export`.
#[derive(Args)]
pub struct Export {
    /// The project's .passby file
    project: PathBuf,
    /// Print each output and what it is, and write nothing
    #[arg(long)]
    list: bool,
    /// No longer redo this output. Its files stay
    #[arg(long, value_name = "OUTPUT", conflicts_with = "list")]
    forget: Option<PathBuf>,
}

impl Export {
    pub fn run(self) -> CommandResult {
        let mut document = Document::open(&self.project)?;
        let project = document.project();
        if self.list {
            for export in &project.exports {
                let description = export.describe(project);
                say(format_args!("{}\t{description}", export.output.display()))?;
            }
        } else if let Some(output) = &self.forget {
            document.apply(forget(output))?;
            runner::save(&mut document)?;
        } else if project.exports.is_empty() {
            say("The project remembers no exports yet. \
                 `package`, `curve export`, `code`, `dialogue export` and `render --remember` add them.")?;
        } else {
            return print_outcome(&run_on(&mut document, ExportAgain, Saving::IfPossible)?);
        }
        Ok(ExitCode::SUCCESS)
    }
}
