//! The commands under `passby dialogue`.

mod export;
mod holes;
mod intake;
mod limits;
mod merge_voices;
mod resolve;
mod takes;

use clap::Subcommand;

use self::export::Export;
use self::holes::Holes;
use self::intake::{Import, Link};
use self::limits::Limits;
use self::merge_voices::MergeVoices;
use self::resolve::Resolve;
use self::takes::{Accept, Takes};
use super::output::CommandResult;

/// The commands under `passby dialogue`.
#[derive(Subcommand)]
pub enum Command {
    /// Read a script or cast sheet (CSV, TSV, XLSX), and print what changes
    #[command(after_help = "Example:\n  passby dialogue import race.passby script.xlsx --dry-run")]
    Import(Import),
    /// Link a folder of recordings by their exact file names
    #[command(
        after_help = "Example:\n  passby dialogue link race.passby delivery/fr --language fr"
    )]
    Link(Link),
    /// List each line's takes, with the verdicts on them
    #[command(after_help = "Example:\n  passby dialogue takes race.passby --unreviewed")]
    Takes(Takes),
    /// Keep stale recordings as they are; or choose a take, approve it or ask for a retake
    #[command(
        after_help = "Examples:\n  passby dialogue accept race.passby --language fr --dry-run\n  passby dialogue accept race.passby --line halt_alerted --take 1 --approve"
    )]
    Accept(Accept),
    /// Set the limits that recordings and subtitles are checked against, and print them
    #[command(
        after_help = "Example:\n  passby dialogue limits race.passby --rate 48000 --loudness -23 --reading-speed 17"
    )]
    Limits(Limits),
    /// Make two voices one. Lines, takes, listeners and scenes follow
    #[command(
        after_help = "Example:\n  passby dialogue merge-voices race.passby Smith --into Merchant --dry-run"
    )]
    MergeVoices(MergeVoices),
    /// Say which line plays, and why. Exits with 1 if none does
    #[command(
        after_help = "Example:\n  passby dialogue resolve race.passby --wave welcome --speaker Merchant --listener Smith"
    )]
    Resolve(Resolve),
    /// List every place where the game could ask for a line and get nothing to say
    #[command(after_help = "Example:\n  passby dialogue holes race.passby --json")]
    Holes(Holes),
    /// Write a sheet (XLSX if the path ends in .xlsx, else CSV), or files for a game, Wwise or Unreal
    #[command(
        after_help = "Examples:\n  passby dialogue export race.passby --format script --changed-only -o pickups.xlsx\n  passby dialogue export race.passby --format wwise -o voices"
    )]
    Export(Export),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Self::Import(command) => command.run(),
            Self::Link(command) => command.run(),
            Self::Takes(command) => command.run(),
            Self::Accept(command) => command.run(),
            Self::Limits(command) => command.run(),
            Self::MergeVoices(command) => command.run(),
            Self::Resolve(command) => command.run(),
            Self::Holes(command) => command.run(),
            Self::Export(command) => command.run(),
        }
    }
}
