//! `dialogue holes`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use clap::Args;

use crate::cli::output::{CommandResult, say, say_all};
use crate::ops::dialogue::HoleFinder;
use crate::project::format;

/// The flags of `passby dialogue holes`.
#[derive(Args)]
pub struct Holes {
    /// The project's .passby file
    project: PathBuf,
    /// Print [{"wave", "speaker", "listeners", "kind"}], with "scene" and "step" or "line" if it has them
    #[arg(long)]
    json: bool,
}

impl Holes {
    pub fn run(self) -> CommandResult {
        let holes = HoleFinder::default().find(&format::read(&self.project)?.dialogue);
        if self.json {
            let holes: Vec<_> = holes.iter().map(Arc::as_ref).collect();
            say(serde_json::to_string_pretty(&holes)?)?;
        } else if holes.is_empty() {
            say("No holes")?;
        } else {
            say_all(holes)?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
