//! `diagnose`.

use std::path::PathBuf;

use clap::Args;

use super::log_flags::LogFlags;
use super::output::{CommandResult, note, print_problems, status, warn};
use super::values::number;
use crate::doppler::World;
use crate::exchange::position_log::LogFile;
use crate::ops::diagnose;
use crate::units::MetresPerSecond;

/// The flags of `passby diagnose`.
#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Diagnose {
    /// A table of times and positions, such as t,x,y,z
    log: PathBuf,
    /// How many of the log's units make a metre: 100 for centimetres
    #[arg(long, value_name = "N", default_value = "1", value_parser = number::<f64>(World::UNITS_PER_METRE))]
    units_per_metre: f64,
    /// The speed of sound in the game
    #[arg(long, value_name = "M/S", default_value = "340", value_parser = number::<MetresPerSecond>(World::SOUND_SPEED))]
    sound_speed: MetresPerSecond,
    /// Print [{"severity", "code", "place", "message"}]
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    columns: LogFlags,
    /// Which object to follow, in a log that holds several
    #[arg(long, value_name = "NAME")]
    object: Option<String>,
}

impl Diagnose {
    pub fn run(self) -> CommandResult {
        let file = LogFile::read(&self.log, &self.columns.mapping())?;
        let log = file.object(self.object.as_deref())?;
        file.guesses.iter().for_each(note);
        file.omissions.iter().for_each(warn);
        let world = World {
            sound_speed: self.sound_speed,
            units_per_metre: self.units_per_metre,
            ..World::default()
        };
        let findings = diagnose(log, &world);
        print_problems(&findings, self.json)?;
        Ok(status(!findings.is_empty()))
    }
}
