//! The commands, as `--help` lists them.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::output::CommandResult;
use super::{curve, diagnose, dialogue, export, fit, listen, project, render};

/// Draw a Doppler pitch curve, hear it as the game will play it, and export it.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Arguments {
    /// A project to open in the window [default: the last project, or the demo]
    pub project: Option<PathBuf>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

const EXAMPLES: &str = "\
Examples:
  passby new race.passby --demo
  passby render race.passby --shot \"Race pass\" -o pass.wav
  passby render --sound engine --speed 216km/h --distance 8 -o pass.wav
  passby curve export race.passby --profile vehicle --format csv -o vehicle.csv
  passby code race.passby --profile vehicle --language cpp -o Doppler
  passby export race.passby
  passby dialogue import race.passby script.xlsx --dry-run
  passby render race.passby --scene Checkpoint --language fr -o scene.wav

Exit status: 0 done, 1 refused or problems found, 2 wrong usage.";

/// Every command of the program.
#[derive(Subcommand)]
pub enum Command {
    /// Create a project. Never overwrites
    #[command(after_help = "Example:\n  passby new race.passby --demo")]
    New(project::New),
    /// Print the names of one kind of thing, one per line
    List(project::List),
    /// Report problems. Exits with 1 on errors, but not on warnings
    Check(project::Check),
    /// Find the missing sounds, logs and takes in a folder. Exits with 1 if any stays missing
    #[command(after_help = "Example:\n  passby relink race.passby ../Audio")]
    Relink(project::Relink),
    /// Join two branches of a project, as a Git merge driver. Exits with 1 on a conflict
    #[command(
        after_help = "Example:\n  git config merge.passby.driver 'passby merge --markers %O %A %B'"
    )]
    Merge(project::Merge),
    /// Render a shot, a scene, or one sound in motion, to a WAV file
    #[command(
        after_help = "Examples:\n  passby render race.passby --shot \"Race pass\" --model physical -o pass.wav\n  passby render --sound engine --speed 216km/h --distance 8 -o pass.wav\n  passby render --sound bullet.wav --speed 680 --distance 3 --subsonic --peak-at 0.4 --duration 1 -o whoosh.wav"
    )]
    Render(Box<render::Render>),
    /// Find teleports, warble, bad timestamps and wrong units in a position log. Exits with 1 on findings
    #[command(after_help = "Example:\n  passby diagnose rocket.csv --units-per-metre 100")]
    Diagnose(diagnose::Diagnose),
    /// Find the speed, distance and time of a recorded pass, and take its Doppler out. Exits with 1 if no pass fits
    #[command(
        after_help = "Examples:\n  passby fit horn.wav\n  passby fit horn.wav --steady horn-loop.wav --into race.passby\n  passby fit traffic.wav --from 60 --to 70 --speed 50km/h --into race.passby"
    )]
    Fit(Box<fit::Fit>),
    /// Evaluate, import, export or push a profile's pitch curve
    #[command(subcommand)]
    Curve(curve::Command),
    /// Import, link, resolve or export dialogue
    #[command(subcommand)]
    Dialogue(dialogue::Command),
    /// Write the code that computes the ratio in the game, with the profile's settings and a self-check
    #[command(
        after_help = "Example:\n  passby code race.passby --profile vehicle --language csharp -o Assets/Doppler"
    )]
    Code(export::Code),
    /// Put the project's profiles, attenuations, sounds, bakes and dialogue into a game, with the nodes that play them
    #[command(after_help = "Example:\n  passby package race.passby --engine godot -o ../game")]
    Package(export::Package),
    /// Link with a running game: send it each change of the project, and check and log what it plays
    #[command(after_help = "Example:\n  passby listen race.passby --seconds 60 -o lap.csv")]
    Listen(listen::Listen),
    /// Redo every export that the project remembers, and say whether the game needs a new build
    Export(export::Export),
}

impl Command {
    pub fn run(self) -> CommandResult {
        match self {
            Self::New(command) => command.run(),
            Self::List(command) => command.run(),
            Self::Check(command) => command.run(),
            Self::Relink(command) => command.run(),
            Self::Merge(command) => command.run(),
            Self::Render(command) => command.run(),
            Self::Diagnose(command) => command.run(),
            Self::Fit(command) => command.run(),
            Self::Curve(command) => command.run(),
            Self::Dialogue(command) => command.run(),
            Self::Code(command) => command.run(),
            Self::Package(command) => command.run(),
            Self::Listen(command) => command.run(),
            Self::Export(command) => command.run(),
        }
    }
}
