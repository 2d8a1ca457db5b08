//! `dialogue resolve`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::output::{CommandResult, say, status, warn};
use crate::ops::dialogue as ops;
use crate::project::format;

/// The flags of `passby dialogue resolve`.
#[derive(Args)]
pub struct Resolve {
    /// The project's .passby file
    project: PathBuf,
    /// The wave that the game asks for
    #[arg(long, value_name = "W")]
    wave: String,
    /// The voice that speaks
    #[arg(long, value_name = "V")]
    speaker: String,
    /// The voices that listen, in any order. A voice that is named twice is two listeners
    #[arg(long, value_name = "V", num_args = 1..)]
    listener: Vec<String>,
    /// The language of the line [default: the source language]
    #[arg(long, value_name = "L")]
    language: Option<String>,
    /// Which time the line is asked for, from 1. It picks among variations
    #[arg(long, value_name = "N", default_value = "1")]
    turn: std::num::NonZeroUsize,
    /// Print {"match", "text", "audio", "reason", "line", "subtitle"}
    #[arg(long)]
    json: bool,
}

impl Resolve {
    pub fn run(self) -> CommandResult {
        let request = ops::Resolve {
            wave: self.wave,
            speaker: self.speaker,
            listeners: self.listener,
            language: self.language,
            turn: self.turn,
        };
        let resolution = request.run(&format::read(&self.project)?.dialogue)?;
        if let Some(warning) = &resolution.warning {
            warn(warning);
        }
        if self.json {
            say(format_args!("{:#}", serde_json::json!(resolution)))?;
        } else {
            say(format_args!("match: {}", resolution.rank.as_deref().unwrap_or("none")))?;
            if let Some(text) = &resolution.text {
                say(format_args!("text: {text}"))?;
            }
            if let Some(audio) = &resolution.audio {
                say(format_args!("audio: {audio}"))?;
            }
            say(format_args!("reason: {}", resolution.reason))?;
        }
        Ok(status(resolution.rank.is_none()))
    }
}
