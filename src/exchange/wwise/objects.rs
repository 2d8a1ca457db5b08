//! The things in a Wwise project that a push looks at, as WAAPI reports them.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::requests::{RAMPING_FILTER, RAMPING_SLEW};
use crate::curve::Point;
use crate::doppler::Smoothing;

/// A sound, a container or anything else that can have an RTPC.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    pub(super) id: String,
    /// The object's path in the project, or its GUID if Wwise gave none.
    pub path: String,
    /// The GUIDs of all its RTPCs, on any property.
    pub(super) rtpc_ids: Vec<String>,
}

impl Object {
    pub(super) const FIELDS: [&str; 3] = ["id", "path", "@RTPC"];

    pub(super) fn from_json(json: &Value) -> Self {
        Self {
            id: id_of(json).to_owned(),
            path: json["path"].as_str().unwrap_or(id_of(json)).to_owned(),
            rtpc_ids: items(&json["@RTPC"]).iter().map(|rtpc| id_of(rtpc).to_owned()).collect(),
        }
    }
}

/// A value that the game sets, and that drives RTPCs.
#[derive(Clone, Debug, PartialEq)]
pub struct GameParameter {
    pub(super) id: String,
    pub(super) name: String,
    pub min: f64,
    pub max: f64,
    /// The value that it has until the game sets it.
    pub default: f64,
    /// The kind of smoothing, where 0 is none. Wwise keeps the settings of every kind.
    ramping: f64,
    /// The slew rates up and down.
    slew_rates: [f64; 2],
    /// The filter's times up and down, in seconds.
    filter_times: [f64; 2],
}

impl GameParameter {
    pub(super) const FIELDS: [&str; 10] = [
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

    /// A property that the reply leaves out has Wwise's default.
    pub(super) fn from_json(json: &Value) -> Self {
        let number = |property: &str, default: f64| json[property].as_f64().unwrap_or(default);
        Self {
            id: id_of(json).to_owned(),
            name: json["name"].as_str().unwrap_or_default().to_owned(),
            min: number("@Min", 0.0),
            max: number("@Max", 100.0),
            default: number("@InitialValue", 50.0),
            ramping: number("@RTPCRamping", 0.0),
            slew_rates: [number("@SlewRateUp", 0.0), number("@SlewRateDown", 0.0)],
            filter_times: [number("@FilterTimeUp", 0.0), number("@FilterTimeDown", 0.0)],
        }
    }

    /// Returns whether its range is `range`, as nearly as Wwise can store that.
    pub fn has_range(&self, range: &RangeInclusive<f64>) -> bool {
        is_near(self.min, *range.start()) && is_near(self.max, *range.end())
    }

    /// Returns whether it smooths as `smoothing` does, both up and down.
    pub fn has_smoothing(&self, smoothing: Smoothing) -> bool {
        let is_set = |ramping: u8, settings: [f64; 2], wanted: f64| {
            is_near(self.ramping, ramping.into())
                && settings.iter().all(|&setting| is_near(setting, wanted))
        };
        match smoothing {
            Smoothing::None => self.ramping == 0.0,
            Smoothing::Slew(rate) => is_set(RAMPING_SLEW, self.slew_rates, rate),
            Smoothing::Filter(time) => is_set(RAMPING_FILTER, self.filter_times, time.0),
        }
    }
}

/// A curve by which a game parameter drives a property of an object.
#[derive(Clone, Debug, PartialEq)]
pub struct Rtpc {
    pub(super) id: String,
    pub(super) property: String,
    /// The GUID of the game parameter, or whatever else, that drives it.
    pub(super) input_id: String,
    points: Vec<RtpcPoint>,
}

/// A point as Wwise reports it. A coordinate that is not a number is `None`, and matches nothing.
#[derive(Clone, Debug, PartialEq)]
struct RtpcPoint {
    x: Option<f64>,
    y: Option<f64>,
    /// Wwise's name for the shape of the segment that follows.
    shape: String,
}

impl Rtpc {
    pub(super) const FIELDS: [&str; 4] = ["id", "@PropertyName", "@ControlInput", "@Curve"];

    pub(super) fn from_json(json: &Value) -> Self {
        let points = items(&json["@Curve"]["points"]).iter().map(|point| RtpcPoint {
            x: point["x"].as_f64(),
            y: point["y"].as_f64(),
            shape: point["shape"].as_str().unwrap_or_default().to_owned(),
        });
        Self {
            id: id_of(json).to_owned(),
            property: json["@PropertyName"].as_str().unwrap_or_default().to_owned(),
            input_id: id_of(&json["@ControlInput"]).to_owned(),
            points: points.collect(),
        }
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    /// Returns whether its curve is straight lines through `points`, as nearly as Wwise can store
    /// them.
    pub fn has_points(&self, points: &[Point]) -> bool {
        let is_same_place = |(stored, wanted): (&RtpcPoint, &Point)| {
            stored.x.is_some_and(|x| is_near(x, wanted.x))
                && stored.y.is_some_and(|y| is_near(y, wanted.y))
        };
        // No segment follows the last point, so its shape does not matter.
        let is_linear = self.points.iter().rev().skip(1).all(|point| point.shape == "Linear");
        self.points.len() == points.len()
            && is_linear
            && self.points.iter().zip(points).all(is_same_place)
    }
}

fn id_of(json: &Value) -> &str {
    json["id"].as_str().unwrap_or_default()
}

fn items(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

/// Compares two numbers, allowing for Wwise to have kept one as a 32-bit float.
fn is_near(stored: f64, wanted: f64) -> bool {
    (stored - wanted).abs() <= 2e-7 * stored.abs().max(1.0)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::units::Seconds;

    #[test]
    fn a_curve_matches_through_32_bit_rounding_whatever_its_last_shape() {
        let rtpc = |first_shape: &str| {
            Rtpc::from_json(&json!({"@Curve": {"points": [
                {"x": f64::from(0.7_f32), "y": -617, "shape": first_shape},
                {"x": 2, "y": 1200, "shape": "Constant"},
            ]}}))
        };
        let points = [Point::linear(0.7, -617.0), Point::linear(2.0, 1200.0)];
        assert!(rtpc("Linear").has_points(&points));
        assert!(!rtpc("SCurve").has_points(&points));
        assert!(!rtpc("Linear").has_points(&points[..1]));
        assert!(!rtpc("Linear").has_points(&[Point::linear(0.700_001, -617.0), points[1]]));
    }

    #[test]
    fn smoothing_matches_only_in_the_selected_kind_and_in_both_directions() {
        let parameter = |ramping: u8| {
            GameParameter::from_json(&json!({
                "@RTPCRamping": ramping,
                "@SlewRateUp": 2,
                "@SlewRateDown": 3,
                "@FilterTimeUp": 0.2,
                "@FilterTimeDown": 0.2,
            }))
        };
        let filter = Smoothing::Filter(Seconds(0.2));
        assert!(parameter(0).has_smoothing(Smoothing::None));
        assert!(parameter(2).has_smoothing(filter));
        assert!(!parameter(1).has_smoothing(filter));
        assert!(!parameter(1).has_smoothing(Smoothing::Slew(2.0)));
    }
}
