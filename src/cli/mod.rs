//! The command line. Results go to standard output; warnings and progress to standard error.

mod curve;
mod diagnose;
mod dialogue;
mod export;
mod project;
mod render;
mod values;

use std::fmt::Display;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};
use indicatif::ProgressBar;

use crate::ops::{Error, Job, Progress};

/// Draw a Doppler pitch curve, hear it as the game will play it, and export it.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    /// Opens in the window [default: the last project, or the demo]
    project: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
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

#[derive(Subcommand)]
enum Command {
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
    Merge(project::Merge),
    /// Render a shot, a scene, or one sound in motion, to a WAV file
    #[command(
        after_help = "Examples:\n  passby render race.passby --shot \"Race pass\" --model physical -o pass.wav\n  passby render --sound engine --speed 216km/h --distance 8 -o pass.wav\n  passby render --sound bullet.wav --speed 680 --distance 3 --subsonic --peak-at 0.4 --duration 1 -o whoosh.wav"
    )]
    Render(Box<render::Render>),
    /// Find teleports, warble, bad timestamps and wrong units in a position log. Exits with 1 on findings
    #[command(after_help = "Example:\n  passby diagnose rocket.csv --units-per-metre 100")]
    Diagnose(diagnose::Diagnose),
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
    /// Redo every export that the project remembers, and say whether the game needs a new build
    Export(export::Export),
}

/// Runs Passby with the arguments of this process.
pub fn run() -> ExitCode {
    #[cfg(windows)]
    borrow_console();
    crate::files::hush_contained_panics();
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        None => open_window(arguments.project),
        Some(Command::New(command)) => command.run(),
        Some(Command::List(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Relink(command)) => command.run(),
        Some(Command::Merge(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Diagnose(command)) => command.run(),
        Some(Command::Curve(command)) => command.run(),
        Some(Command::Dialogue(command)) => command.run(),
        Some(Command::Code(command)) => command.run(),
        Some(Command::Export(command)) => command.run(),
    };
    outcome.unwrap_or_else(|error| {
        note(format_args!("error: {error}"));
        ExitCode::FAILURE
    })
}

/// That of the terminal which started it, if one did, so that commands print. Redirections stay.
#[cfg(windows)]
#[expect(unsafe_code, reason = "a call into Windows")]
fn borrow_console() {
    const PARENT_PROCESS: u32 = u32::MAX;
    #[link(name = "kernel32")]
    // SAFETY: this is its signature, and it takes any number.
    unsafe extern "system" {
        safe fn AttachConsole(process: u32) -> i32;
    }
    AttachConsole(PARENT_PROCESS);
}

type Outcome = Result<ExitCode, Error>;

const DONE: Outcome = Ok(ExitCode::SUCCESS);

fn open_window(project: Option<PathBuf>) -> Outcome {
    // A bare word that names no file is a mistyped command.
    if let Some(word) = project.as_ref().filter(|path| path.extension().is_none() && !path.exists())
    {
        let message = format!("'{}' is neither a command nor a project file", word.display());
        <Arguments as clap::CommandFactory>::command()
            .error(clap::error::ErrorKind::InvalidSubcommand, message)
            .exit();
    }
    crate::ui::run(project)?;
    DONE
}

/// A line of the result. A reader that has stopped listening, such as `head`, is no error.
fn say(line: impl Display) -> Result<(), Error> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write to standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

fn note(line: impl Display) {
    writeln!(std::io::stderr(), "{line}").ok();
}

fn warn(warning: impl Display) {
    note(format_args!("warning: {warning}"));
}

/// Runs `work`, with a progress bar if it is slow and standard error is a terminal.
fn with_progress<T: Send + 'static>(
    work: impl FnOnce(&Progress) -> Result<T, Error> + Send + 'static,
) -> Result<T, Error> {
    let job = Job::spawn("Working", std::task::Waker::noop(), work);
    // An interrupted render then removes what it has written. Work that does not stop is ended by a second.
    let progress = job.progress().clone();
    ctrlc::set_handler(move || {
        if progress.is_cancelled() {
            std::process::exit(1)
        }
        progress.cancel();
    })
    .ok();
    let bar = ProgressBar::new(100);
    loop {
        if let Some(result) = job.poll() {
            bar.finish_and_clear();
            return result;
        }
        if bar.elapsed() > Duration::from_millis(300) {
            bar.set_position((job.progress().share().unwrap_or(0.0) * 100.0) as u64);
        }
        std::thread::sleep(Duration::from_millis(2));
    }
}
