//! The ways in which an exported curve would not play what the designer hears.

use strum::EnumMessage;

use crate::curve::Fit;
use crate::doppler::{Profile, Smoothing, Target};
use crate::exchange::wwise::requests;
use crate::project::CurveFormat;
use crate::units::{Cents, format_number};

/// Returns every warning for `fit`, which is the profile's curve as `format` holds it.
pub fn warnings(profile: &Profile, format: CurveFormat, fit: &Fit) -> Vec<String> {
    let detune = profile.curve.detune();
    let names_parameter = !matches!(format, CurveFormat::Csv | CurveFormat::Json);
    let all = [
        fit.tolerance_warning(),
        range_warning(profile, target_of(format, profile), fit),
        detune.map(|cents| format!("the curve detunes a source at rest by {cents:+}")),
        smoothing_warning(profile, format),
        parameter_name_warning(profile).filter(|_| names_parameter),
    ];
    all.into_iter().flatten().collect()
}

/// Returns what will play a file of this format. A plain table goes wherever the profile says.
pub fn target_of(format: CurveFormat, profile: &Profile) -> Target {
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

/// With no target, both Wwise's game parameter and the game's code are exported with the smoothing.
pub fn would_smooth_twice(profile: &Profile) -> bool {
    profile.target == Target::None && profile.smoothing != Smoothing::None
}

pub fn double_smoothing_warning(profile: &Profile) -> Option<String> {
    let warning = "Wwise will smooth, and so does any game code that was exported \
        while the profile had no target; export that again with Wwise as the target";
    would_smooth_twice(profile).then(|| warning.to_owned())
}

pub fn parameter_name_warning(profile: &Profile) -> Option<String> {
    let typed = &profile.parameter;
    let legal = profile.parameter_name();
    let is_changed = !typed.is_empty() && legal != *typed;
    is_changed.then(|| {
        format!("the parameter {typed:?} is exported as {legal}, which every target accepts")
    })
}

fn range_warning(profile: &Profile, target: Target, fit: &Fit) -> Option<String> {
    let pitches = || fit.points.iter().map(|point| point.y);
    let lowest = Cents(pitches().fold(0.0, f64::min));
    let highest = Cents(pitches().fold(0.0, f64::max));
    let range = target.documented_range();
    if range.contains(&lowest) && range.contains(&highest) {
        return None;
    }
    let name = target.get_message().unwrap_or_default();
    let limits = match target {
        Target::Wwise => "documents pitch only from",
        _ => "holds the pitch within",
    };
    let mut warning = format!(
        "{name} {limits} {} to {} times, and the curve runs from {lowest:+} to {highest:+}",
        format_number(range.start().ratio().0, 3),
        format_number(range.end().ratio().0, 3),
    );
    if target != Target::Wwise && target != profile.target {
        warning += &format!("; make {name} the target to hear that");
    }
    Some(warning)
}

fn smoothing_warning(profile: &Profile, format: CurveFormat) -> Option<String> {
    let warning = match format {
        _ if profile.smoothing == Smoothing::None => return None,
        CurveFormat::Wwise if requests::parameter_smoothing(profile) == Smoothing::None => {
            "the profile's target is not Wwise, so the game's code smooths and the game parameter does not"
        }
        CurveFormat::Wwise => return double_smoothing_warning(profile),
        CurveFormat::Fmod if profile.target == Target::Wwise => {
            "the profile's target is Wwise, so the game's code does not smooth, and nor will FMOD"
        }
        _ => return None,
    };
    Some(warning.to_owned())
}
