//! A curve in each target's format.

use std::path::Path;

use strum::EnumMessage;

use super::{Bundle, Needs, code};
use crate::curve::{Fit, Precision};
use crate::doppler::{Profile, Smoothing, Target, World};
use crate::exchange::unreal::curves as unreal;
use crate::exchange::wwise::requests;
use crate::exchange::{curve_table, fmod, godot, unity};
use crate::project::CurveFormat;
use crate::units::{Cents, counted, number};

pub fn extensions(format: CurveFormat) -> &'static [&'static str] {
    match format {
        CurveFormat::Csv | CurveFormat::UnrealTable | CurveFormat::UnrealFloat => &["csv"],
        CurveFormat::Json | CurveFormat::Wwise | CurveFormat::UnrealJson => &["json"],
        CurveFormat::Unity => &["curves"],
        CurveFormat::Godot => &["tres"],
        CurveFormat::Fmod => &["js"],
    }
}

/// A plain table goes wherever the profile says.
fn target(format: CurveFormat, profile: &Profile) -> Target {
    match format {
        CurveFormat::Csv | CurveFormat::Json => profile.target,
        CurveFormat::Wwise => Target::Wwise,
        CurveFormat::UnrealTable | CurveFormat::UnrealJson | CurveFormat::UnrealFloat => {
            Target::Unreal
        }
        CurveFormat::Unity => Target::Unity,
        CurveFormat::Godot => Target::Godot,
        CurveFormat::Fmod => Target::Fmod,
    }
}

pub fn fit(profile: &Profile, format: CurveFormat, tolerance: Cents) -> Fit {
    let precision = match format {
        CurveFormat::Csv | CurveFormat::Json => Precision::TEXT,
        CurveFormat::Wwise => Precision::WWISE,
        CurveFormat::Fmod => Precision::FMOD,
        _ => Precision::FLOAT,
    };
    Fit::new(&profile.curve, tolerance, precision)
}

/// Each way in which the game would not play what the designer hears.
pub fn warnings(profile: &Profile, format: CurveFormat, fit: &Fit) -> Vec<String> {
    let target = target(format, profile);
    let name = target.get_message().unwrap_or_default();
    let cents = || fit.points.iter().map(|point| point.y);
    let (lowest, highest) =
        (Cents(cents().fold(0.0, f64::min)), Cents(cents().fold(0.0, f64::max)));
    let (least, most) = target.documented_range().into_inner();
    let clamp = (lowest < least || highest > most).then(|| {
        let rates =
            format!("{} to {} times", number(least.ratio().0, 3), number(most.ratio().0, 3));
        let limit = if target == Target::Wwise {
            "documents pitch only from"
        } else {
            "holds the pitch within"
        };
        let heard = if [Target::Wwise, profile.target].contains(&target) {
            String::new()
        } else {
            format!("; make {name} the target to hear that")
        };
        format!("{name} {limit} {rates}, and the curve runs from {lowest:+} to {highest:+}{heard}")
    });
    let smoothing = match format {
        _ if profile.smoothing == Smoothing::None => None,
        CurveFormat::Wwise if requests::smoothing(profile) == Smoothing::None => {
            Some("the profile's target is not Wwise, so the game's code smooths and the game parameter does not".to_owned())
        }
        CurveFormat::Wwise => smooths_twice(profile),
        CurveFormat::Fmod if profile.target == Target::Wwise => {
            Some("the profile's target is Wwise, so the game's code does not smooth, and nor will FMOD".to_owned())
        }
        _ => None,
    };
    let detuned = profile
        .curve
        .detune()
        .map(|cents| format!("the curve detunes a source at rest by {cents:+}"));
    let renamed = renamed_parameter(profile)
        .filter(|_| !matches!(format, CurveFormat::Csv | CurveFormat::Json));
    [fit.shortfall(), clamp, detuned, smoothing, renamed].into_iter().flatten().collect()
}

/// With no target, both Wwise's game parameter and the game's code are exported with its smoothing.
pub(super) fn smooths_anywhere(profile: &Profile) -> bool {
    profile.target == Target::None && profile.smoothing != Smoothing::None
}

/// A warning for an export to Wwise.
pub(super) fn smooths_twice(profile: &Profile) -> Option<String> {
    let warning = "Wwise will smooth, and so does any game code that was exported \
        while the profile had no target; export that again with Wwise as the target";
    smooths_anywhere(profile).then(|| warning.to_owned())
}

pub(super) fn renamed_parameter(profile: &Profile) -> Option<String> {
    let legal = Some(profile.parameter_name())
        .filter(|legal| !profile.parameter.is_empty() && *legal != profile.parameter)?;
    Some(format!(
        "the parameter {:?} is exported as {legal}, which every target accepts",
        profile.parameter
    ))
}

pub(super) fn bundle(
    profile: &Profile,
    world: &World,
    format: CurveFormat,
    tolerance: Cents,
    object: &str,
    path: &Path,
) -> Bundle {
    let (fit, name) = (fit(profile, format, tolerance), profile.parameter_name());
    let text = match format {
        CurveFormat::Csv => curve_table::csv(&fit),
        CurveFormat::Json => curve_table::json(&fit, profile, world),
        CurveFormat::Wwise => requests::file(&fit, profile, object),
        CurveFormat::UnrealTable => unreal::table_csv(&fit, &name),
        CurveFormat::UnrealJson => unreal::table_json(&fit, &name),
        CurveFormat::UnrealFloat => unreal::float_csv(&fit),
        CurveFormat::Unity => unity::curves(&fit, &name),
        CurveFormat::Godot => godot::curve(&fit),
        CurveFormat::Fmod => fmod::script(&fit, profile),
    };
    let needs =
        if target(format, profile).is_middleware() { Needs::Middleware } else { Needs::GameBuild };
    let mut files = vec![(path.to_owned(), text, needs)];
    if format == CurveFormat::Wwise && (path.is_file() || !path.exists()) {
        files.push((
            path.with_extension("points.txt"),
            requests::point_table(&fit, profile),
            needs,
        ));
    }
    let detail =
        format!(": {}, largest error {:.3}", counted(fit.points.len(), "point"), fit.error);
    let (warnings, digest) =
        (warnings(profile, format, &fit), code::settings_digest(profile, world));
    Bundle { folder: None, files, detail, warnings, digest }
}
