//! `dialogue limits`, which sets and shows what recordings and subtitles are held to.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Args;

use crate::cli::output::{CommandResult, say_all};
use crate::cli::runner;
use crate::cli::values::{number, read_number};
use crate::dialogue::{Delivery, Dialogue, Specification, SubtitleLimits};
use crate::project::{Document, Edit};
use crate::units::{Decibels, NumberError, Quantity, Seconds, Setting};

const OFF: &str = "off";

/// The flags of `passby dialogue limits`.
#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Limits {
    /// The project's .passby file
    project: PathBuf,
    /// The sample rate that recordings must have
    #[arg(long, value_name = "HZ|off", value_parser = limit::<u32>(Specification::RATE))]
    rate: Option<Limit<u32>>,
    /// The bit depth that recordings must have
    #[arg(long, value_name = "N|off", value_parser = limit::<u32>(Specification::BITS))]
    bits: Option<Limit<u32>>,
    /// The number of channels that recordings must have
    #[arg(long, value_name = "N|off", value_parser = limit::<u32>(Specification::CHANNELS))]
    channels: Option<Limit<u32>>,
    /// The loudness that recordings must have. Without one, each is held to the median of its voice
    #[arg(long, value_name = "LUFS|off", allow_hyphen_values = true)]
    #[arg(value_parser = limit::<f64>(Specification::LOUDNESS))]
    loudness: Option<Limit<f64>>,
    /// How far a take may lie from that loudness
    #[arg(long, value_name = "LU", value_parser = number::<f64>(Delivery::LOUDNESS_LIMIT))]
    loudness_limit: Option<f64>,
    /// The highest true peak
    #[arg(long, value_name = "DBTP|off", allow_hyphen_values = true)]
    #[arg(value_parser = limit::<Decibels>(Specification::PEAK))]
    peak: Option<Limit<Decibels>>,
    /// The longest silence at either end of a take
    #[arg(long, value_name = "S", value_parser = number::<Seconds>(Specification::SILENCE))]
    silence: Option<Seconds>,
    /// How much longer than the source a translation may run
    #[arg(long, value_name = "PERCENT", value_parser = number::<f64>(Delivery::LENGTH_LIMIT))]
    length_limit: Option<f64>,
    /// The most characters of a subtitle for each second of its recording
    #[arg(long, value_name = "N|off", value_parser = limit::<f64>(SubtitleLimits::READING_SPEED))]
    reading_speed: Option<Limit<f64>>,
    /// The most characters in one row of a subtitle
    #[arg(long, value_name = "N|off", value_parser = limit::<u32>(SubtitleLimits::LINE_LENGTH))]
    line_length: Option<Limit<u32>>,
    /// The most rows that the game wraps a subtitle into. Without it, rows end where they were typed to
    #[arg(long, value_name = "N|off", value_parser = limit::<u32>(SubtitleLimits::ROWS))]
    rows: Option<Limit<u32>>,
}

/// The value of a limit that can be switched off.
#[derive(Clone, Copy)]
struct Limit<Q>(Option<Q>);

fn limit<Q: Quantity>(setting: Setting) -> impl Fn(&str) -> Result<Limit<Q>, NumberError> + Clone {
    move |text| match text {
        OFF => Ok(Limit(None)),
        _ => Ok(Limit(Some(read_number(setting, text)?))),
    }
}

impl Limits {
    pub fn run(self) -> CommandResult {
        let mut document = Document::open(&self.project)?;
        document
            .apply(Edit::new("Change limits", move |project| self.set(&mut project.dialogue)))?;
        runner::save(&mut document)?;
        say_all(describe_all(&document.project().dialogue))?;
        Ok(ExitCode::SUCCESS)
    }

    fn set(&self, Dialogue { delivery, subtitles, .. }: &mut Dialogue) {
        fn set<Q>(value: &mut Option<Q>, flag: Option<Limit<Q>>) {
            if let Some(Limit(given)) = flag {
                *value = given;
            }
        }
        let specification = &mut delivery.specification;
        set(&mut specification.rate, self.rate);
        set(&mut specification.bits, self.bits);
        set(&mut specification.channels, self.channels);
        set(&mut specification.loudness, self.loudness);
        set(&mut specification.peak, self.peak);
        specification.silence = self.silence.unwrap_or(specification.silence);
        delivery.loudness_limit = self.loudness_limit.unwrap_or(delivery.loudness_limit);
        delivery.length_limit = self.length_limit.unwrap_or(delivery.length_limit);
        set(&mut subtitles.reading_speed, self.reading_speed);
        set(&mut subtitles.line_length, self.line_length);
        set(&mut subtitles.rows, self.rows);
    }
}

fn describe_all(Dialogue { delivery, subtitles, .. }: &Dialogue) -> Vec<String> {
    let specification = &delivery.specification;
    vec![
        describe(Specification::RATE, specification.rate),
        describe(Specification::BITS, specification.bits),
        describe(Specification::CHANNELS, specification.channels),
        describe(Specification::LOUDNESS, specification.loudness),
        describe(Delivery::LOUDNESS_LIMIT, Some(delivery.loudness_limit)),
        describe(Specification::PEAK, specification.peak),
        describe(Specification::SILENCE, Some(specification.silence)),
        describe(Delivery::LENGTH_LIMIT, Some(delivery.length_limit)),
        describe(SubtitleLimits::READING_SPEED, subtitles.reading_speed),
        describe(SubtitleLimits::LINE_LENGTH, subtitles.line_length),
        describe(SubtitleLimits::ROWS, subtitles.rows),
    ]
}

fn describe(setting: Setting, value: Option<impl Quantity>) -> String {
    let value = value.map_or(OFF.to_owned(), |value| setting.unit.format(value.value(), 3));
    format!("{}: {value}", setting.name)
}
