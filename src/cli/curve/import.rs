//! `curve import`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use crate::cli::output::{CommandResult, note, print_outcome, say_all, warn_unless};
use crate::cli::profile::{ProfileFlags, pick_profile};
use crate::cli::runner::{Saving, run_on};
use crate::cli::values::{ValueError, number};
use crate::curve::PITCH;
use crate::entity::Id;
use crate::files::FileError;
use crate::ops::import::{Candidate, CurveFile, CurveImport};
use crate::project::Document;

/// The flags of `passby curve import`.
#[derive(Args)]
pub struct Import {
    #[command(flatten)]
    profile: ProfileFlags,
    file: PathBuf,
    /// Print the file's pitch curves with their ranges, and change nothing
    #[arg(long)]
    list: bool,
    /// OWNER, OWNER:PARAMETER, or #N for the Nth of the list
    #[arg(long, value_name = "NAME")]
    pick: Option<String>,
    /// Stretch an x that is not a ratio over these ratios, such as 0.5:1.5
    #[arg(long, value_name = "LOW:HIGH", value_parser = ratios)]
    remap: Option<RangeInclusive<f64>>,
}

fn ratios(text: &str) -> Result<RangeInclusive<f64>, ValueError> {
    let (low, high) = text.split_once(':').ok_or("write it as LOW:HIGH")?;
    Ok(number(PITCH.x)(low)?..=number(PITCH.x)(high)?)
}

impl Import {
    pub fn run(self) -> CommandResult {
        let mut document = Document::open(&self.profile.project)?;
        let file = CurveFile::read(&self.file)?;
        file.guesses.iter().for_each(note);
        let import_flags = [
            ("--pick", self.pick.is_some()),
            ("--remap", self.remap.is_some()),
            ("--profile", self.profile.profile.is_some()),
        ];
        warn_unless(!self.list, "without --list", &import_flags);
        if self.list {
            say_all(file.candidates.iter().map(list_entry))?;
            return Ok(ExitCode::SUCCESS);
        }
        let source = self.pick(&file)?.clone();
        let remap_advice = source.ratio_warning().filter(|_| self.remap.is_none()).map(|warning| {
            let (low, high) = Candidate::DEFAULT_REMAP.into_inner();
            format!("{warning}; --remap {low}:{high} stretches it over those ratios")
        });
        let curve = source.to_curve(self.remap.as_ref()).map_err(|cause| {
            let cause = match &remap_advice {
                Some(advice) => format!("{cause}; {advice}"),
                None => cause.to_string(),
            };
            FileError::new(&file.path, cause).at(&source)
        })?;
        let profile_name = match self.profile.profile {
            Some(name) => name,
            None => pick_profile(document.project(), None)?.1.name.clone(),
        };

        let import = CurveImport { source, curve, profile_name, new_id: Id::random() };
        let mut outcome = run_on(&mut document, import, Saving::Required)?;
        outcome.warnings.extend(remap_advice);
        print_outcome(&outcome)
    }

    /// Returns the one curve that `--pick` names. Any other number is an error that lists the choices.
    fn pick<'a>(&self, file: &'a CurveFile) -> Result<&'a Candidate, FileError> {
        let numbered = || (1..).map(|number| format!("#{number}")).zip(&file.candidates);
        let is_picked = |(number, candidate): &(String, &Candidate)| match &self.pick {
            Some(pick) => {
                pick == number || pick == candidate.owner() || *pick == candidate.to_string()
            }
            None => true,
        };
        let mut choices: Vec<_> = numbered().filter(is_picked).collect();
        let mut cause = match choices[..] {
            [(_, only)] => return Ok(only),
            [] => {
                choices.extend(numbered());
                format!("it has no pitch curve \"{}\"", self.pick.as_deref().unwrap_or_default())
            }
            _ => format!("{} pitch curves fit", choices.len()),
        };
        cause += "; choose one with --pick:";
        for (number, candidate) in choices {
            cause += &format!("\n  {number} {}", list_entry(candidate));
        }
        Err(FileError::new(&file.path, cause))
    }
}

fn list_entry(candidate: &Candidate) -> String {
    let remark = if candidate.ratio_warning().is_some() { "; x is not a ratio" } else { "" };
    format!("{candidate}\t{}{remark}", candidate.describe())
}
