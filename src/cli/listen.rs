//! `listen`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;

use super::output::{CommandResult, note, say, warn};
use super::runner::with_progress;
use super::values::number;
use crate::exchange::link::{Hello, Say};
use crate::files;
use crate::ops::live::{self, DEFAULT_PORT, ListenEvent};
use crate::units::{Seconds, Setting, Unit, counted};

const SECONDS: Setting = Setting::new("Time", Unit::SECONDS, 0.0, 1e7);

/// The flags of `passby listen`.
#[derive(Args)]
pub struct Listen {
    /// The project's .passby file
    project: PathBuf,
    /// The port that the game connects to on 127.0.0.1. With 0, a free one is picked
    #[arg(long, value_name = "N", default_value_t = DEFAULT_PORT)]
    port: u16,
    /// Stop after this long [default: at Ctrl+C]
    #[arg(long, value_name = "S", value_parser = number::<Seconds>(SECONDS))]
    seconds: Option<Seconds>,
    /// Write all that the game plays as a position log
    #[arg(short, long, value_name = "LOG.csv")]
    output: Option<PathBuf>,
}

impl Listen {
    pub fn run(self) -> CommandResult {
        let logs_to_stdout = self.output.as_deref().is_some_and(files::is_standard_output);
        let print = move |line: String| {
            // On standard output, a line would become part of the log.
            if logs_to_stdout {
                note(line);
            } else if let Err(error) = say(line) {
                warn(error);
            }
        };
        let listen = live::Listen {
            project: self.project,
            port: self.port,
            duration: self.seconds.map(|seconds| Duration::from_secs_f64(seconds.0)),
            log: self.output,
        };
        with_progress(move |progress| listen.run(progress, |event| tell(event, print)))?;
        Ok(ExitCode::SUCCESS)
    }
}

fn tell(event: ListenEvent, print: impl Fn(String)) {
    match event {
        ListenEvent::Listening(address) => print(format!("listening on {address}")),
        ListenEvent::Linked(Hello { name, engine, .. }) => {
            print(format!("linked to \"{name}\" in {engine}"));
        }
        ListenEvent::Unlinked => print("the game has gone".to_owned()),
        ListenEvent::Reloaded => print("read the changed project".to_owned()),
        ListenEvent::Said(Say { wave, speaker, line, listeners }) => {
            let audience =
                if listeners.is_empty() { "nobody".to_owned() } else { listeners.join(" + ") };
            let request = format!("\"{wave}\" from {speaker} to {audience}");
            match line {
                Some(line) => print(format!("{request}: {line}")),
                None => warn(format_args!("the game has no line for {request}")),
            }
        }
        ListenEvent::Warning(warning) => warn(warning),
        ListenEvent::Logged { file, rows } => {
            print(format!("Wrote {}: {}", file.display(), counted(rows, "row")));
        }
    }
}
