//! `curve eval`, `import`, `export` and `push`.

mod export;
mod fitting;
mod import;
mod push;

use std::process::ExitCode;

use clap::Subcommand;

use self::export::Export;
use self::import::Import;
use self::push::Push;
use super::output::{CommandResult, say};
use super::profile::ProfileFlags;
use super::values::number;
use crate::units::{Ratio, Setting, Unit, round_to};

const RATIO: Setting = Setting::new("Ratio", Unit::NONE, 0.0, 1e9);

/// The commands under `passby curve`.
#[derive(Subcommand)]
pub enum Command {
    /// Print the curve's pitch in cents at each ratio, one per line
    #[command(allow_negative_numbers = true)]
    Eval {
        #[command(flatten)]
        profile: ProfileFlags,
        /// Doppler ratios: 1 is at rest, and more is an approach
        #[arg(required = true, value_name = "RATIO", value_parser = number::<Ratio>(RATIO))]
        ratios: Vec<Ratio>,
    },
    /// Read a pitch curve from a Wwise work unit, a Godot or Unity asset, a table or an export, and audit it
    #[command(
        after_help = "Examples:\n  passby curve import race.passby Cars.wwu --audit\n  passby curve import race.passby Cars.wwu --pick Engine --profile vehicle"
    )]
    Import(Import),
    /// Write a profile's or an attenuation's curve as straight segments, and print the error reached
    #[command(
        after_help = "Example:\n  passby curve export race.passby --profile vehicle --format wwise --tolerance 2 -o vehicle.json"
    )]
    Export(Export),
    /// Put the curve on an object's pitch, or an attenuation in a ShareSet, in a running Wwise 2022.1 or later
    #[command(
        after_help = "Example:\n  passby curve push race.passby --to \"\\Containers\\Default Work Unit\\Cars\" --dry-run"
    )]
    Push(Push),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Self::Eval { profile, ratios } => {
                let profile = profile.read()?;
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
