//! `curve import`.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use crate::cli::output::{CommandResult, note, print_outcome, say_all, warn_unless};
use crate::cli::profile::{ProfileFlags, pick_profile};
use crate::cli::runner::{Saving, run_on};
use crate::cli::values::{ValueError, choice, number};
use crate::curve::{Curve, PITCH, RestCure};
use crate::entity::Id;
use crate::files::FileError;
use crate::ops::import::{Audit, Candidate, CurveFile, CurveImport, PitchUnit, Ranked, Remap};
use crate::project::Document;

/// The flags of `passby curve import`.
#[derive(Args)]
pub struct Import {
    #[command(flatten)]
    profile: ProfileFlags,
    /// The work unit, asset or table that has the curve
    file: PathBuf,
    /// Print the file's pitch curves with their ranges, and change nothing
    #[arg(long)]
    list: bool,
    /// Print how far each is out of tune at rest and from physics, worst first, and change nothing
    #[arg(long, conflicts_with = "list")]
    audit: bool,
    /// Which curve to import: OWNER, OWNER:PARAMETER, or #N for the Nth of --list
    #[arg(long, value_name = "NAME")]
    pick: Option<String>,
    /// Put the first point at ratio A and the last at B, such as 0.5:1.5. If A is greater, the curve is mirrored
    #[arg(long, value_name = "A:B", value_parser = remap)]
    remap: Option<Remap>,
    /// What the curve's values are, where the file does not say [default: cents]
    #[arg(long, value_name = "UNIT", value_parser = choice::<PitchUnit>())]
    values: Option<PitchUnit>,
    /// Bring a source at rest into tune
    #[arg(long, value_name = "CURE", value_parser = choice::<RestCure>())]
    at_rest: Option<RestCure>,
    /// Make Wwise the profile's target, and remember the curve's object for a push
    #[arg(long)]
    wwise: bool,
}

fn remap(text: &str) -> Result<Remap, ValueError> {
    let (first, last) = text.split_once(':').ok_or("write it as A:B, such as 0.5:1.5")?;
    Ok(Remap { first: number(PITCH.x)(first)?, last: number(PITCH.x)(last)? })
}

impl Import {
    pub fn run(self) -> CommandResult {
        let mut document = Document::open(&self.profile.project)?;
        let mut file = CurveFile::read(&self.file)?;
        file.guesses.iter().for_each(note);
        self.apply_unit(&mut file);
        let import_flags = [
            ("--pick", self.pick.is_some()),
            ("--remap", self.remap.is_some()),
            ("--at-rest", self.at_rest.is_some()),
            ("--wwise", self.wwise),
            ("--profile", self.profile.profile.is_some()),
        ];
        warn_unless(!self.list, "without --list", &import_flags);
        warn_unless(!self.audit, "without --audit", &import_flags);
        if self.list {
            say_all(file.candidates.iter().map(list_entry))?;
            return Ok(ExitCode::SUCCESS);
        }
        if self.audit {
            say_all(file.ranking().iter().map(|ranked| audit_entry(&file, ranked)))?;
            return Ok(ExitCode::SUCCESS);
        }

        let source = self.pick(&file)?.clone();
        warn_unless(source.is_from_wwise(), "to a work unit", &[("--wwise", self.wwise)]);
        let curve = self.curve(&source)?;
        let warnings = self.warnings(&source, &curve);
        let profile_name = match self.profile.profile {
            Some(name) => name,
            None => pick_profile(document.project(), None)?.1.name.clone(),
        };
        let import = CurveImport {
            source,
            curve,
            profile_name,
            new_id: Id::random(),
            aims_at_wwise: self.wwise,
        };
        let mut outcome = run_on(&mut document, import, Saving::Required)?;
        outcome.warnings.extend(warnings);
        print_outcome(&outcome)
    }

    /// Gives `--values` to each curve whose file does not say what its values are.
    fn apply_unit(&self, file: &mut CurveFile) {
        let applies = file.candidates.iter().any(Candidate::has_open_unit);
        let scope = "where the file does not say what its values are";
        warn_unless(applies, scope, &[("--values", self.values.is_some())]);
        for candidate in file.candidates.iter_mut().filter(|candidate| candidate.has_open_unit()) {
            candidate.unit = self.values.unwrap_or(candidate.unit);
        }
    }

    fn curve(&self, source: &Candidate) -> Result<Curve, FileError> {
        let mut curve = source.to_curve(self.remap).map_err(|cause| {
            let cause = match self.remap_advice(source) {
                Some(advice) => format!("{cause}; {advice}"),
                None => cause.to_string(),
            };
            FileError::new(&self.file, cause).at(source)
        })?;
        if let Some(cure) = self.at_rest {
            curve.tune_rest(cure);
        }
        Ok(curve)
    }

    fn remap_advice(&self, source: &Candidate) -> Option<String> {
        let warning = source.ratio_warning().filter(|_| self.remap.is_none())?;
        let remap = source.suggested_remap();
        let verb = if remap.mirrors() { "mirrors" } else { "stretches" };
        Some(format!("{warning}; --remap {remap} {verb} it over those ratios"))
    }

    fn warnings(&self, source: &Candidate, curve: &Curve) -> Vec<String> {
        let of_direction = Audit::of(curve).direction_warning().map(|warning| {
            let (low, high) = curve.span().into_inner();
            let remap = self.remap.unwrap_or(Remap { first: low, last: high });
            let mirror = Remap { first: remap.last, last: remap.first };
            format!("{warning}; --remap {mirror} turns it round")
        });
        let of_unit = source.unit_warning().filter(|_| self.values.is_none());
        let warnings = [
            self.remap_advice(source).or(of_direction),
            of_unit.map(|warning| format!("its {warning}; say which with --values")),
            source.repeat_warning().map(str::to_owned),
        ];
        warnings.into_iter().flatten().collect()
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

/// Starts with the number that `--pick` takes.
fn audit_entry(file: &CurveFile, ranked: &Ranked) -> String {
    let candidate = &file.candidates[ranked.index];
    let number = ranked.index + 1;
    let Some(audit) = ranked.audit else { return format!("#{number} {}", list_entry(candidate)) };
    let direction = if audit.is_backwards { "; lower on approach" } else { "" };
    format!(
        "#{number} {candidate}\t{}; up to {:.0} from physics at ratios 0.9 to 1.1{direction}",
        audit.brief_detune(),
        audit.everyday_error
    )
}
