//! What is wrong with a position log, when, and which setting cures it.

use std::fmt::Display;

use super::{Place, Problem, ProblemCode};
use crate::doppler::{HeardFault, Remedy, World};
use crate::exchange::position_log::PositionLog;
use crate::motion::{LogFault, LoggedPath};
use crate::units::{Cents, Ratio, Seconds, counted, format_number};

/// No bullet is this fast, so the cause is more likely centimetres that are read as metres.
const SUSPECT_MACH: f64 = 5.0;
/// A walk shifts by 7 cents. Less than this is more likely metres that are read as centimetres.
const MIN_AUDIBLE_SHIFT: Cents = Cents(6.0);
/// This takes the place of a cure, where the fault is not heard as the game played it.
const KEPT_VELOCITIES: &str = "the log has the game's own velocities, so this matters only to a \
                               profile whose velocity is not exact";

/// A fault of a log, before it is known which shot or party it belongs to.
pub struct Finding {
    pub code: ProblemCode,
    /// When it first happens, unless it is a fault of the whole log.
    pub time: Option<Seconds>,
    pub message: String,
}

/// Returns every fault of a log that is in no shot, each placed at its time.
pub fn diagnose(log: &PositionLog, world: &World) -> Vec<Problem> {
    let units = wrong_speed(log, world);
    let problem = |Finding { code, time, message }| {
        let place = match time {
            Some(Seconds(time)) => format!("{time:.2} s"),
            None => "the whole log".to_owned(),
        };
        Problem::new(code, Place::Project, place, message)
    };
    units.into_iter().chain(findings(log, world)).map(problem).collect()
}

/// Says why the log does not seem to be in the world's units, if it does not.
pub fn doubt_units(log: &PositionLog, world: &World) -> Option<String> {
    header_finding(log, world).or_else(|| wrong_speed(log, world)).map(|finding| finding.message)
}

fn wrong_speed(log: &PositionLog, world: &World) -> Option<Finding> {
    log.paths().find_map(|(_, path)| wrong_units(path.median_speed(), 1.0, world))
}

/// Suspects the project's units if `speed`, in game units per second, is absurdly high or low.
pub fn wrong_units(speed: f64, scale: f64, world: &World) -> Option<Finding> {
    let mach = speed * scale / world.sound_speed_in_units();
    let speeds = format!(
        "{} units/s against a speed of sound of {}",
        format_number(speed, 2),
        format_number(world.sound_speed_in_units(), 1)
    );
    let finding = |code, fault: String| {
        Some(Finding { code, time: None, message: format!("{fault}; check the units per metre") })
    };
    if mach >= SUSPECT_MACH {
        let fault = format!("Mach {}: centimetres? It moves at {speeds}", format_number(mach, 1));
        finding(ProblemCode::UnitsTooFast, fault)
    } else if mach > 0.0 && Ratio(1.0 + mach).cents() < MIN_AUDIBLE_SHIFT {
        let shift = Ratio(1.0 / (1.0 - mach)).cents();
        let fault = format!("inaudible: moving at {speeds} shifts the pitch by at most {shift:.2}");
        finding(ProblemCode::UnitsInaudible, fault)
    } else {
        None
    }
}

/// Returns the faults of the log's header, clock and motion, in order of time.
pub fn findings(log: &PositionLog, world: &World) -> Vec<Finding> {
    let mut findings = Vec::new();
    findings.extend(header_finding(log, world));
    findings.extend(timestamp_finding(log, true));
    findings.extend(timestamp_finding(log, false));
    for (party, path) in log.paths() {
        findings.extend(motion_findings(party, path, log.kept.is_some(), world));
    }
    findings.sort_by(|a, b| a.time.unwrap_or_default().0.total_cmp(&b.time.unwrap_or_default().0));
    findings
}

fn header_finding(log: &PositionLog, world: &World) -> Option<Finding> {
    let stated = log.units_per_metre?;
    let differs = (stated / world.units_per_metre - 1.0).abs() > 1e-3;
    differs.then(|| Finding {
        code: ProblemCode::LogUnits,
        time: None,
        message: format!(
            "its header means {} units per metre, and it is read with {}; make the two agree",
            format_number(stated, 4),
            format_number(world.units_per_metre, 4)
        ),
    })
}

/// Sums up the rows whose timestamp is `repeated`, or else those whose timestamp goes backward.
fn timestamp_finding(log: &PositionLog, repeated: bool) -> Option<Finding> {
    let mut rows = log.bad_timestamps.iter().filter(|row| row.repeated == repeated);
    let first = rows.next()?;
    let count = 1 + rows.count();
    let verb = if count == 1 { "was" } else { "were" };
    let count = counted(count, "row");
    let finding = |code, fault, treatment, cure| Finding {
        code,
        time: Some(first.time),
        message: format!(
            "{count} with {fault} {verb} {treatment}, first row {} at {}; in the game, {cure}",
            first.row, first.time
        ),
    };
    Some(if repeated {
        let cure = "skip an update in which no time has passed";
        finding(ProblemCode::LogRepeatedTime, "a repeated timestamp", "dropped", cure)
    } else {
        let cure = "use a clock that only goes forward";
        finding(ProblemCode::LogBackwardTime, "a backward timestamp", "put in order", cure)
    })
}

/// A log that the live link has kept `has_velocities`, which no jump or step in its positions disturbs.
fn motion_findings(
    party: &str,
    path: &LoggedPath,
    has_velocities: bool,
    world: &World,
) -> impl Iterator<Item = Finding> {
    path.faults(world.sound_speed_in_units()).into_iter().map(move |(time, fault)| {
        let cure = match fault {
            LogFault::Teleport { .. } | LogFault::Stepped { .. } if has_velocities => {
                KEPT_VELOCITIES.to_owned()
            }
            LogFault::Teleport { .. } => Remedy::JumpGuard.to_string(),
            LogFault::Stepped { .. } => Remedy::SmoothingOrExactVelocity.to_string(),
            LogFault::Supersonic { .. } => "bake the sound".to_owned(),
        };
        motion_finding(party, time, fault, world, format_args!("; {cure}"))
    })
}

/// Returns the finding of a fault in the motion of `party`, unless the settings have cured it.
pub fn heard_finding(party: &str, heard: &HeardFault, world: &World) -> Option<Finding> {
    let advice = format_args!(" that bends the pitch by {:.0}; {}", heard.left, heard.remedy?);
    Some(motion_finding(party, heard.time, heard.fault, world, advice))
}

fn motion_finding(
    party: &str,
    time: Seconds,
    fault: LogFault,
    world: &World,
    advice: impl Display,
) -> Finding {
    let (code, fault) = match fault {
        LogFault::Teleport { distance } => {
            let distance = world.metres(distance);
            (ProblemCode::LogTeleport, format!("jumps {distance} at {time:.2}, a teleport"))
        }
        LogFault::Stepped { rate, .. } => {
            let rate = format_number(rate, 0);
            (ProblemCode::LogStepped, format!("moves in steps from {time:.2}, a {rate} Hz warble"))
        }
        LogFault::Supersonic { until, top_speed } => {
            let mach = format_number(top_speed / world.sound_speed_in_units(), 1);
            let fault = format!("is supersonic from {time:.2} to {until:.2}, up to Mach {mach}");
            (ProblemCode::LogSupersonic, fault)
        }
    };
    Finding { code, time: Some(time), message: format!("{party} {fault}{advice}") }
}
