//! A curve in each target's format.

use std::path::Path;

use super::bundle::{Bundle, Needs, OutputFile};
use super::code::settings_digest;
use super::warnings::{target_of, warnings};
use crate::curve::{Fit, Precision};
use crate::doppler::{Profile, World};
use crate::exchange::unreal::curves as unreal;
use crate::exchange::wwise::requests;
use crate::exchange::{curve_table, fmod, godot, unity};
use crate::files::is_stream;
use crate::project::CurveFormat;
use crate::units::{Cents, counted};

/// Returns the extensions that a file of this format may have, the usual one first.
pub fn extensions(format: CurveFormat) -> &'static [&'static str] {
    match format {
        CurveFormat::Csv | CurveFormat::UnrealTable | CurveFormat::UnrealFloat => &["csv"],
        CurveFormat::Json | CurveFormat::Wwise | CurveFormat::UnrealJson => &["json"],
        CurveFormat::Unity => &["curves"],
        CurveFormat::Godot => &["tres"],
        CurveFormat::Fmod => &["js"],
    }
}

/// Returns the profile's curve as straight segments, in numbers that `format` can hold exactly.
pub fn fit(profile: &Profile, format: CurveFormat, tolerance: Cents) -> Fit {
    let precision = match format {
        CurveFormat::Csv | CurveFormat::Json => Precision::TEXT,
        CurveFormat::Wwise => Precision::WWISE,
        CurveFormat::Fmod => Precision::FMOD,
        _ => Precision::FLOAT,
    };
    Fit::new(&profile.curve, tolerance, precision)
}

/// `object` is what Wwise's requests are aimed at.
pub(super) fn bundle(
    profile: &Profile,
    world: &World,
    format: CurveFormat,
    tolerance: Cents,
    object: &str,
    path: &Path,
) -> Bundle {
    let fit = fit(profile, format, tolerance);
    let name = profile.parameter_name();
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
    let is_for_middleware = target_of(format, profile).is_middleware();
    let needs = if is_for_middleware { Needs::Middleware } else { Needs::GameBuild };
    let mut files = vec![OutputFile::new(path.to_owned(), text, needs)];
    // A pipe or a device has no folder for a second file.
    if format == CurveFormat::Wwise && !is_stream(path) {
        let table = requests::point_table(&fit, profile);
        files.push(OutputFile::new(path.with_extension("points.txt"), table, needs));
    }
    Bundle {
        folder: None,
        files,
        extensions: extensions(format),
        detail: format!(": {}, largest error {:.3}", counted(fit.points.len(), "point"), fit.error),
        warnings: warnings(profile, format, &fit),
        digest: settings_digest(profile, world),
    }
}
