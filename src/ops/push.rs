//! A curve into a running Wwise: look, say what would change, change it, and read it back.

use std::time::Duration;

use serde_json::{Value, json};

use super::Error;
use crate::curve::{Fit, Precision};
use crate::doppler::Profile;
use crate::exchange::wwise::requests;
use crate::exchange::wwise::waapi::{Failure, Waapi};
use crate::project::CurveFormat;
use crate::units::{Cents, Seconds, Setting, Unit, counted};

const PARAMETER_FIELDS: [&str; 10] = [
    "id",
    "name",
    "@Min",
    "@Max",
    "@InitialValue",
    "@RTPCRamping",
    "@SlewRateUp",
    "@SlewRateDown",
    "@FilterTimeUp",
    "@FilterTimeDown",
];
const OBJECT_FIELDS: [&str; 3] = ["id", "path", "@RTPC"];

#[derive(Clone, Debug, PartialEq)]
pub struct Push {
    pub url: String,
    /// A path, a GUID, or `Type:Name`.
    pub object: String,
    pub tolerance: Cents,
    pub timeout: Seconds,
}

/// What a push would do.
#[derive(Clone, Debug)]
pub struct Changes {
    pub steps: Vec<String>,
    pub warnings: Vec<String>,
    fit: Fit,
    object: Value,
    parameter: Option<Value>,
    /// The object's pitch RTPCs on that parameter.
    rtpcs: Vec<Value>,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        failure.message.into()
    }
}

impl Push {
    pub const TIMEOUT: Setting = Setting::new("Timeout", Unit::SECONDS, 0.05, 600.0);
    pub const DEFAULT_TIMEOUT: Seconds = Seconds(10.0);

    /// Changes nothing.
    pub fn look(&self, profile: &Profile) -> Result<Changes, Error> {
        self.look_through(&self.connect()?, profile)
    }

    /// Does what was shown, or if Wwise has changed since, nothing.
    pub fn apply(&self, profile: &Profile, shown: &Changes) -> Result<String, Error> {
        let waapi = self.connect()?;
        let now = self.look_through(&waapi, profile)?;
        if (&now.object, &now.parameter, &now.rtpcs)
            != (&shown.object, &shown.parameter, &shown.rtpcs)
        {
            return Err("the object has changed in Wwise since you looked, so nothing was pushed; look again".to_owned().into());
        }
        if now.parameter.is_none() {
            waapi.call(&requests::create_parameter(&now.fit, profile))?;
        }
        let parameter = find_parameter(&waapi, profile)?
            .ok_or_else(|| "Wwise did not create the game parameter".to_owned())?;
        match now.rtpcs.first() {
            Some(rtpc) if holds(rtpc, &now.fit) => {}
            Some(rtpc) => _ = waapi.call(&requests::replace_points(&now.fit, id(rtpc)))?,
            None => {
                _ = waapi.call(&requests::add_rtpc(&now.fit, id(&now.object), id(&parameter)))?
            }
        }
        let after = pitch_rtpcs(&waapi, &[self.find_object(&waapi)?], &parameter)?;
        if after.len() != now.rtpcs.len().max(1) || !after.iter().any(|rtpc| holds(rtpc, &now.fit))
        {
            return Err("the curve that Wwise reads back is not the one that was sent; undo in Wwise, and check the object's RTPC tab".to_owned().into());
        }
        let points = counted(now.fit.points.len(), "point");
        Ok(format!(
            "Pushed to {} and read back: {points}, largest error {:.3}",
            path(&now.object),
            now.fit.error
        ))
    }

    fn connect(&self) -> Result<Waapi, Error> {
        // A query has it between quotation marks, and no name in Wwise has one.
        if self.object.is_empty() || self.object.contains(|c: char| c == '"' || c.is_control()) {
            return Err(
                format!("{:?} is not the path or the GUID of a Wwise object", self.object).into()
            );
        }
        Ok(Waapi::connect(&self.url, Duration::from_secs_f64(self.timeout.0))?)
    }

    fn find_object(&self, waapi: &Waapi) -> Result<Value, Error> {
        let missing = || {
            format!(
                "Wwise has no object {}; Shift-right-click it there, and copy its path or GUID",
                self.object
            )
        };
        match waapi.get(&json!({"waql": format!("\"{}\"", self.object)}), &OBJECT_FIELDS) {
            Ok(rows) => Ok(rows.into_iter().next().ok_or_else(missing)?),
            Err(failure)
                if ["invalid_query", "invalid_object", "unknown_object"]
                    .iter()
                    .any(|it| failure.uri.ends_with(it)) =>
            {
                Err(missing().into())
            }
            Err(failure) => Err(failure.into()),
        }
    }

    fn look_through(&self, waapi: &Waapi, profile: &Profile) -> Result<Changes, Error> {
        let (object, parameter, name) =
            (self.find_object(waapi)?, find_parameter(waapi, profile)?, profile.parameter_name());
        let mut fit = super::export::fit(profile, CurveFormat::Wwise, self.tolerance);
        let (mut steps, mut warnings, mut rtpcs) = (Vec::new(), Vec::new(), Vec::new());
        let (low, high) = fit.span().into_inner();
        let smoothing = requests::describe(requests::smoothing(profile));
        if let Some(parameter) = &parameter {
            steps.push(format!("Keep the game parameter {name} as it is"));
            let [min, max, initial] = [("@Min", 0.0), ("@Max", 100.0), ("@InitialValue", 50.0)]
                .map(|(key, usual)| parameter[key].as_f64().unwrap_or(usual));
            if max <= min {
                return Err(format!(
                    "{name} has no range in Wwise; set it to run from {low} to {high}"
                )
                .into());
            } else if !is_near(min, low) || !is_near(max, high) {
                warnings.push(format!("the range of {name} is {min} to {max}, and the curve's is {low} to {high}; the curve is fitted to the parameter"));
                fit = Fit::over(min..=max, &profile.curve, self.tolerance, Precision::WWISE);
            }
            warnings.extend((initial != 1.0).then(|| {
                format!(
                    "the default of {name} is {initial}; set it to 1, or a still source is detuned"
                )
            }));
            warnings.extend((!smooths_alike(parameter, profile)).then(|| {
                format!("the smoothing of {name} differs from what you hear; give it {smoothing}")
            }));
            rtpcs = pitch_rtpcs(waapi, std::slice::from_ref(&object), parameter)?;
            warnings.extend((rtpcs.len() > 1).then(|| {
                format!(
                    "it has {} pitch curves on {name}, which add up; remove all but the first",
                    rtpcs.len()
                )
            }));
            warnings.extend(shifted_relatives(waapi, &object, parameter)?);
        } else {
            steps.push(format!(
                "Create the game parameter {name}: {low} to {high}, default 1, {smoothing}"
            ));
        }
        let (points, on) = (counted(fit.points.len(), "point"), path(&object));
        steps.push(match rtpcs.first() {
            Some(rtpc) if holds(rtpc, &fit) => {
                format!("Keep the pitch RTPC on {on}, which has these {points} already")
            }
            Some(rtpc) => format!(
                "Replace the {} of the pitch RTPC on {on} with {points}",
                counted(points_of(rtpc).len(), "point")
            ),
            None => format!("Add a pitch RTPC of {points} to {on}"),
        });
        warnings.extend(super::export::warnings(profile, CurveFormat::Wwise, &fit));
        Ok(Changes { steps, warnings, fit, object, parameter, rtpcs })
    }
}

fn id(row: &Value) -> &str {
    row["id"].as_str().unwrap_or_default()
}

fn path(row: &Value) -> &str {
    row["path"].as_str().unwrap_or(id(row))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn points_of(rtpc: &Value) -> &[Value] {
    list(&rtpc["@Curve"]["points"])
}

/// Wwise may keep a number as a 32-bit float.
fn is_near(a: f64, b: f64) -> bool {
    (a - b).abs() <= 2e-7 * a.abs().max(1.0)
}

fn holds(rtpc: &Value, fit: &Fit) -> bool {
    let (points, last) = (points_of(rtpc), fit.points.len() - 1);
    points.len() == fit.points.len()
        && points.iter().zip(&fit.points).enumerate().all(|(index, (theirs, ours))| {
            let same = |key: &str, ours: f64| {
                theirs[key].as_f64().is_some_and(|theirs| is_near(theirs, ours))
            };
            same("x", ours.x) && same("y", ours.y) && (theirs["shape"] == "Linear" || index == last)
        })
}

/// Wwise takes names in any case for the same.
fn find_parameter(waapi: &Waapi, profile: &Profile) -> Result<Option<Value>, Error> {
    let (all, name) = (
        waapi.get(&json!({"waql": "from type GameParameter"}), &PARAMETER_FIELDS)?,
        profile.parameter_name(),
    );
    Ok(all
        .into_iter()
        .find(|row| row["name"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(&name))))
}

fn smooths_alike(parameter: &Value, profile: &Profile) -> bool {
    let value = |value: &Value| value.as_f64().unwrap_or(0.0);
    match &requests::smoothing_properties(requests::smoothing(profile))[..] {
        [] => value(&parameter["@RTPCRamping"]) == 0.0,
        wanted => wanted.iter().all(|(key, wanted)| is_near(value(&parameter[key]), value(wanted))),
    }
}

fn pitch_rtpcs(waapi: &Waapi, objects: &[Value], parameter: &Value) -> Result<Vec<Value>, Error> {
    let ids: Vec<_> = objects.iter().flat_map(|object| list(&object["@RTPC"])).map(id).collect();
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let mut rtpcs = waapi
        .get(&json!({"from": {"id": ids}}), &["id", "@PropertyName", "@ControlInput", "@Curve"])?;
    rtpcs.retain(|rtpc| {
        rtpc["@PropertyName"] == "Pitch" && id(&rtpc["@ControlInput"]) == id(parameter)
    });
    Ok(rtpcs)
}

/// Pitch sums down the hierarchy.
fn shifted_relatives(
    waapi: &Waapi,
    object: &Value,
    parameter: &Value,
) -> Result<Vec<String>, Error> {
    let mut warnings = Vec::new();
    for (relatives, kind) in [("ancestors", "parent"), ("descendants", "child")] {
        let found = waapi.get(
            &json!({"waql": format!("\"{}\" select {relatives}", id(object))}),
            &OBJECT_FIELDS,
        )?;
        let rtpcs = pitch_rtpcs(waapi, &found, parameter)?;
        let shifted = found.iter().filter(|it| {
            list(&it["@RTPC"]).iter().any(|own| rtpcs.iter().any(|rtpc| id(rtpc) == id(own)))
        });
        warnings.extend(shifted.map(|it| {
            format!(
                "its {kind} {} has the same parameter on its pitch, so the shift applies twice",
                path(it)
            )
        }));
    }
    Ok(warnings)
}
