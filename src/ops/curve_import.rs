//! Curves in: finding them, making ratios of their x, and saying what is wrong with them.

use std::ops::RangeInclusive;
use std::path::Path;

use crate::curve::{Curve, PITCH, Point};
use crate::doppler::Profile;
use crate::entity::Id;
use crate::exchange::wwise::work_unit;
use crate::exchange::{FoundCurve, curve_table};
use crate::files::{self, FileError, Table};
use crate::project::Project;
use crate::units::{Cents, Ratio, counted, number, round_to};

pub const EXTENSIONS: &[&str] = &["wwu", "json", "csv", "tsv", "txt", "xlsx"];
/// It puts the middle of the old range at rest.
pub const DEFAULT_REMAP: RangeInclusive<f64> = 0.5..=1.5;

/// A work unit holds a whole hierarchy, and a table only its curves.
const MAX_WORK_UNIT_MEGABYTES: u64 = 100;
const MAX_TABLE_MEGABYTES: u64 = 10;
/// Four octaves. A range that goes higher is a speed, a distance or a percentage.
const MAX_LIKELY_RATIO: f64 = 16.0;

/// At least one, whatever the file is named, and anything that had to be guessed.
pub fn find(path: &Path) -> Result<(Vec<FoundCurve>, Vec<String>), FileError> {
    let is_work_unit = files::has_extension(path, &["wwu", "xml"]);
    let bytes = files::read(
        path,
        if is_work_unit { MAX_WORK_UNIT_MEGABYTES } else { MAX_TABLE_MEGABYTES },
    )?;
    let text = files::decode_text(&bytes).map(|decoded| decoded.text).unwrap_or_default();
    let (found, guesses) = match text.trim_start().chars().next() {
        Some('<') => (work_unit::read(&text, path)?, Vec::new()),
        Some('[' | '{') => (curve_table::read_json(&text, path)?, Vec::new()),
        _ => {
            let table = Table::from_bytes(path, bytes)?;
            (curve_table::read(&table)?, table.guesses)
        }
    };
    if found.is_empty() {
        return Err(FileError::new(path, "it has no pitch curves"));
    }
    Ok((found, guesses))
}

/// `OWNER`, or `OWNER:PARAMETER`.
pub fn name(found: &FoundCurve) -> String {
    if found.parameter.is_empty() {
        found.owner.clone()
    } else {
        format!("{}:{}", found.owner, found.parameter)
    }
}

fn x_range(found: &FoundCurve) -> (f64, f64) {
    (found.points[0].x, found.points[found.points.len() - 1].x)
}

/// Its ranges and its number of points.
pub fn describe(found: &FoundCurve) -> String {
    let ((low, high), cents) = (x_range(found), || found.points.iter().map(|point| point.y));
    let [lowest, highest] =
        [cents().fold(f64::INFINITY, f64::min), cents().fold(f64::NEG_INFINITY, f64::max)]
            .map(Cents);
    format!(
        "x {} to {}, {lowest:+} to {highest:+}, {}",
        number(low, 4),
        number(high, 4),
        counted(found.points.len(), "point")
    )
}

/// Why its x does not look like a Doppler ratio, if it does not.
pub fn doubt(found: &FoundCurve) -> Option<String> {
    let (low, high) = x_range(found);
    let likely = (0.0..1.0).contains(&low) && high > 1.0 && high <= MAX_LIKELY_RATIO;
    let reason = || {
        format!(
            "x runs from {} to {}, which is not a Doppler ratio, where 1 is at rest",
            number(low, 4),
            number(high, 4)
        )
    };
    (low < 0.0 || !found.x_is_ratio.unwrap_or(likely)).then(reason)
}

/// With `remap`, its x is stretched over those ratios, which keeps every shape.
pub fn to_curve(found: &FoundCurve, remap: Option<&RangeInclusive<f64>>) -> Result<Curve, String> {
    let (low, high) = x_range(found);
    let moved = |point: &Point| match remap {
        Some(to) if high > low => Point {
            x: round_to(to.start() + (to.end() - to.start()) * (point.x - low) / (high - low), 12),
            ..*point
        },
        _ => *point,
    };
    if remap.is_some_and(|to| to.start() >= to.end()) {
        return Err("the ratios to remap to must rise".to_owned());
    }
    Curve::new(&PITCH, found.points.iter().map(moved).collect()).map_err(|error| error.to_string())
}

/// Into the profile of that name, which is made as `id` if there is none.
pub fn take(
    project: &mut Project,
    profile: &str,
    id: Id<Profile>,
    curve: Curve,
    parameter: &str,
) -> Result<(), String> {
    let (id, old) = project
        .profiles
        .named(profile)
        .map_or_else(|| (id, Profile::new(profile)), |(id, it)| (id, Profile::clone(it)));
    let parameter =
        if old.parameter.is_empty() { parameter.to_owned() } else { old.parameter.clone() };
    project.profiles.put_named(id, Profile { curve, parameter, ..old })
}

/// The detune at rest, and the distance from physics. Each line says whether it is a fault.
pub fn audit(curve: &Curve) -> [(String, bool); 2] {
    let furthest = |low: f64, high: f64| {
        let ratios = (0..=2000).map(|step| Ratio(low + (high - low) * f64::from(step) / 2000.0));
        Cents(ratios.map(|ratio| (curve.cents(ratio) - ratio.cents()).0.abs()).fold(0.0, f64::max))
    };
    let at_rest = match curve.detune() {
        Some(cents) => (format!("At rest it detunes a source by {cents:+}"), true),
        None => ("At rest it is in tune: 0 ct".to_owned(), false),
    };
    let physics = format!(
        "It is up to {:.0} from physics at ratios 0.9 to 1.1, and {:.0} at 0.5 to 2",
        furthest(0.9, 1.1),
        furthest(0.5, 2.0)
    );
    [at_rest, (physics, false)]
}
