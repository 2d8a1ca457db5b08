//! `code` and `export`, and what every export for a game shares.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Args;
use strum::EnumMessage;

use super::output::{CommandResult, Failure, note, say, warn};
use super::profile::{OpenProfile, ProfileFlags};
use super::runner::with_progress;
use super::values::choice;
use crate::ops::export::{self, Exported};
use crate::project::{CodeLanguage, Content, Document, Project};

#[derive(Args)]
pub struct Remember {
    /// Leave the project as it is, so that `passby export` does not redo this
    #[arg(long)]
    no_remember: bool,
}

impl Remember {
    pub fn export(&self, document: Document, content: &Content, output: &Path) -> CommandResult {
        let mut project = document.project().clone();
        export::caveat(&project, content).into_iter().for_each(warn);
        let prepared = export::prepare(&mut project, content);
        let done = export::write(&project, document.path(), content, output)?;
        report(&done)?;
        if !self.no_remember {
            done.exports.into_iter().for_each(|export| project.remember(export));
            keep(document, project, prepared);
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn report(done: &Exported) -> Result<(), Failure> {
    done.warnings.iter().for_each(warn);
    done.errors.iter().for_each(|error| note(format_args!("error: {error}")));
    done.summaries.iter().try_for_each(say)
}

/// The work is done by now, so a project that is not checked out is only a warning.
pub fn keep(mut document: Document, project: Project, changes: impl IntoIterator<Item = String>) {
    match document.commit(project) {
        Ok(_) => changes.into_iter().for_each(note),
        Err(error) => warn(format_args!("the project does not remember this: {error}")),
    }
}

#[derive(Args)]
pub struct Code {
    #[command(flatten)]
    source: ProfileFlags,
    #[arg(long, value_parser = choice::<CodeLanguage>())]
    language: CodeLanguage,
    /// Made if it is not there. Many profiles can share one
    #[arg(short, long, value_name = "FOLDER")]
    output: PathBuf,
    #[command(flatten)]
    remember: Remember,
}

impl Code {
    pub fn run(self) -> CommandResult {
        let OpenProfile { document, id: profile, .. } = self.source.open()?;
        self.remember.export(
            document,
            &Content::Code { profile, language: self.language },
            &self.output,
        )
    }
}

#[derive(Args)]
pub struct Export {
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
        let read = document.project().clone();
        let mut project = read.clone();
        if self.list {
            read.exports.iter().try_for_each(|it| {
                say(format_args!("{}\t{}", it.output.display(), it.content.describe(&read)))
            })?;
            return Ok(ExitCode::SUCCESS);
        }
        if let Some(output) = &self.forget {
            project.exports.retain(|it| !crate::files::is_same_file(&it.output, output));
            if !document.commit(project)? {
                return Err(
                    format!("the project remembers no export to {}", output.display()).into()
                );
            }
            return Ok(ExitCode::SUCCESS);
        }
        if read.exports.is_empty() {
            say(
                "The project remembers no exports yet. `curve export`, `code` and `dialogue export` add them.",
            )?;
            return Ok(ExitCode::SUCCESS);
        }
        let prepared: Vec<_> = read
            .exports
            .iter()
            .filter_map(|it| export::prepare(&mut project, &it.content))
            .collect();
        let (copy, path) = (project.clone(), self.project.clone());
        let done = with_progress(move |progress| export::redo(&copy, Some(&path), progress))?;
        report(&done)?;
        if done.errors.is_empty() || done.needs != export::Needs::Nothing {
            say(done.needs.get_message().unwrap_or_default())?;
        }
        done.exports.into_iter().for_each(|export| project.remember(export));
        keep(document, project, prepared);
        Ok(ExitCode::from(u8::from(!done.errors.is_empty())))
    }
}
