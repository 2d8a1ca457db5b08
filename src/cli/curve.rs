//! `curve eval`, `import`, `export` and `push`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Subcommand};

use super::export::RememberFlag;
use super::output::{CommandResult, note, say, warn};
use super::profile::{OpenProfile, ProfileFlags, pick_profile};
use super::values::{choice, number};
use crate::curve::{PITCH, TOLERANCE};
use crate::entity::Id;
use crate::exchange::FoundCurve;
use crate::exchange::wwise::waapi::DEFAULT_URL;
use crate::files::FileError;
use crate::ops::export::GameExport;
use crate::ops::{self, curve_import};
use crate::project::{Content, CurveFormat, Document};
use crate::units::{Cents, Ratio, Seconds, Setting, Unit, counted, round_to};

const RATIO: Setting = Setting::new("Ratio", Unit::NONE, 0.0, 1e9);

#[derive(Subcommand)]
pub enum Command {
    /// Print the curve's pitch in cents at each ratio, one per line
    #[command(allow_negative_numbers = true)]
    Eval {
        #[command(flatten)]
        source: ProfileFlags,
        #[arg(required = true, value_name = "RATIO", value_parser = number::<Ratio>(RATIO))]
        ratios: Vec<Ratio>,
    },
    /// Read a pitch curve from a Wwise work unit, or a CSV or JSON table, and audit it
    #[command(
        after_help = "Examples:\n  passby curve import race.passby Cars.wwu --list\n  passby curve import race.passby Cars.wwu --pick Engine --profile vehicle"
    )]
    Import(Import),
    /// Write the curve as straight segments, and print the error reached
    #[command(
        after_help = "Example:\n  passby curve export race.passby --profile vehicle --format wwise --tolerance 2 -o vehicle.json"
    )]
    Export(Export),
    /// Put the curve on an object's pitch in a running Wwise 2022.1 or later
    #[command(
        after_help = "Example:\n  passby curve push race.passby --to \"\\Containers\\Default Work Unit\\Cars\" --dry-run"
    )]
    Push(Push),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Self::Eval { source, ratios } => {
                let OpenProfile { profile, .. } = source.open()?;
                for ratio in ratios {
                    say(format_args!("{:.4}", round_to(profile.curve.cents(ratio).0, 4)))?;
                }
                Ok(ExitCode::SUCCESS)
            }
            Self::Import(command) => command.run(),
            Self::Export(command) => command.run(),
            Self::Push(command) => command.run(),
        }
    }
}

#[derive(Args)]
pub struct Import {
    #[command(flatten)]
    source: ProfileFlags,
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

fn ratios(text: &str) -> Result<RangeInclusive<f64>, String> {
    let (low, high) = text.split_once(':').ok_or("write it as LOW:HIGH")?;
    Ok(number(PITCH.x)(low)?..=number(PITCH.x)(high)?)
}

impl Import {
    fn run(self) -> CommandResult {
        let (mut document, (all, guesses)) =
            (Document::open(&self.source.project)?, curve_import::find(&self.file)?);
        let mut project = document.project().clone();
        guesses.iter().for_each(note);
        if self.list {
            all.iter().try_for_each(|found| say(listed(found)))?;
            return Ok(ExitCode::SUCCESS);
        }
        let found = self.pick(&all).map_err(|cause| FileError::new(&self.file, cause))?;
        let (low, high) = curve_import::DEFAULT_REMAP.into_inner();
        let doubt = curve_import::doubt(found).filter(|_| self.remap.is_none());
        let offer = doubt
            .map(|doubt| format!("{doubt}; --remap {low}:{high} stretches it over those ratios"));
        let curve = curve_import::to_curve(found, self.remap.as_ref()).map_err(|cause| {
            let cause =
                offer.as_ref().map_or_else(|| cause.clone(), |offer| format!("{cause}; {offer}"));
            FileError::new(&self.file, cause).at(curve_import::name(found))
        })?;
        let name = self
            .source
            .profile
            .map_or_else(|| pick_profile(&project, None).map(|it| it.1.name.clone()), Ok)?;
        let audit = curve_import::audit(&curve);
        let old = project.profiles.named(&name).map(|(_, profile)| profile.curve.points().len());
        curve_import::take(&mut project, &name, Id::random(), curve, &found.parameter)?;
        document.commit(project)?;
        offer.into_iter().for_each(warn);
        if let Some(count) = old {
            note(format_args!("Replaced the {} that \"{name}\" had", counted(count, "point")));
        }
        say(format_args!(
            "Imported {} into \"{name}\": {}",
            curve_import::name(found),
            curve_import::describe(found)
        ))?;
        audit.iter().try_for_each(|(line, _)| say(line))?;
        Ok(ExitCode::SUCCESS)
    }

    fn pick<'a>(&self, all: &'a [FoundCurve]) -> Result<&'a FoundCurve, String> {
        let numbered = || (1..).map(|number| format!("#{number}")).zip(all);
        let fits = |(number, found): &(String, &FoundCurve)| {
            self.pick.as_ref().is_none_or(|pick| {
                [number, &found.owner, &curve_import::name(found)].contains(&pick)
            })
        };
        let fitting: Vec<_> = numbered().filter(fits).collect();
        let (problem, choices) = match &fitting[..] {
            [(_, only)] => return Ok(only),
            [] => (
                format!("it has no pitch curve \"{}\"", self.pick.as_deref().unwrap_or_default()),
                numbered().collect(),
            ),
            _ => (format!("{} pitch curves fit", fitting.len()), fitting),
        };
        let choices: String = choices
            .iter()
            .map(|(number, found)| format!("\n  {number} {}", listed(found)))
            .collect();
        Err(format!("{problem}; choose one with --pick:{choices}"))
    }
}

fn listed(found: &FoundCurve) -> String {
    let doubt = if curve_import::doubt(found).is_some() { "; x is not a ratio" } else { "" };
    format!("{}\t{}{doubt}", curve_import::name(found), curve_import::describe(found))
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Fitting {
    /// How far the segments may stray from the drawn curve
    #[arg(long, value_name = "CENTS", default_value = "1", value_parser = number::<Cents>(TOLERANCE))]
    tolerance: Cents,
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    source: ProfileFlags,
    #[arg(long, value_parser = choice::<CurveFormat>())]
    format: CurveFormat,
    #[command(flatten)]
    fitting: Fitting,
    /// For wwise: the path or GUID that the requests are aimed at [default: a placeholder]
    #[arg(long, value_name = "WWISE_OBJECT")]
    to: Option<String>,
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    remember: RememberFlag,
}

impl Export {
    fn run(self) -> CommandResult {
        let OpenProfile { document, id: profile, .. } = self.source.open()?;
        let content = Content::Curve {
            profile,
            format: self.format,
            tolerance: self.fitting.tolerance,
            object: self.to.unwrap_or_default(),
        };
        self.remember.run(document, GameExport { content, output: self.output })
    }
}

#[derive(Args)]
pub struct Push {
    #[command(flatten)]
    source: ProfileFlags,
    /// Its path in the Wwise project, or its GUID
    #[arg(long, value_name = "WWISE_OBJECT")]
    to: String,
    #[arg(long, default_value = DEFAULT_URL)]
    url: String,
    #[command(flatten)]
    fitting: Fitting,
    /// How long to wait for each answer
    #[arg(long, value_name = "S", default_value_t = ops::Push::DEFAULT_TIMEOUT, value_parser = number::<Seconds>(ops::Push::TIMEOUT))]
    timeout: Seconds,
    /// Print what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Push {
    fn run(self) -> CommandResult {
        let OpenProfile { document, id, profile } = self.source.open()?;
        let push = ops::Push {
            url: self.url,
            object: self.to,
            tolerance: self.fitting.tolerance,
            timeout: self.timeout,
        };
        let changes = push.look(&profile)?;
        changes.steps.iter().try_for_each(say)?;
        changes.warnings.iter().for_each(warn);
        if self.dry_run {
            say("Dry run: nothing was changed")?;
            return Ok(ExitCode::SUCCESS);
        }
        say(push.apply(&profile, &changes)?)?;
        let mut project = document.project().clone();
        let handed = ops::export::hand_smoothing_to_wwise(&mut project, id);
        match { document }.commit(project) {
            Ok(_) => handed.into_iter().for_each(note),
            Err(error) => warn(format_args!("the project does not remember this: {error}")),
        }
        Ok(ExitCode::SUCCESS)
    }
}
