//! The typed WAAPI calls with which a curve is pushed to a running Wwise.

use std::slice;
use std::time::Duration;

use serde_json::json;

use super::objects::{GameParameter, Object, Rtpc};
use super::requests;
use super::waapi::{Connection, WaapiError};
use crate::curve::Fit;
use crate::doppler::Profile;

/// The name of Wwise's error ends in one of these when a query finds no object.
const NO_OBJECT_ERRORS: [&str; 3] = ["invalid_query", "invalid_object", "unknown_object"];

/// The user's name for an object: a path, a GUID, or `Type:Name`.
#[derive(Clone, Copy, Debug)]
pub struct ObjectQuery<'a>(&'a str);

impl<'a> ObjectQuery<'a> {
    /// Refuses what cannot stand between the quotation marks of a query. No name in Wwise has a
    /// quotation mark in it.
    pub fn new(query: &'a str) -> Result<Self, WaapiError> {
        if query.is_empty() || query.contains(|c: char| c == '"' || c.is_control()) {
            return Err(WaapiError::BadObjectQuery { query: query.to_owned() });
        }
        Ok(Self(query))
    }
}

/// A direction in Wwise's hierarchy of objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Ancestors,
    Descendants,
}

/// A running Wwise. Every method blocks until Wwise has answered, or the time is out.
pub struct Client {
    connection: Connection,
}

impl Client {
    /// Fails unless a Wwise that is new enough answers at `url`. `timeout` is for each request.
    pub fn connect(url: &str, timeout: Duration) -> Result<Self, WaapiError> {
        Ok(Self { connection: Connection::open(url, timeout)? })
    }

    pub fn find_object(&self, ObjectQuery(query): ObjectQuery) -> Result<Object, WaapiError> {
        let no_such_object = || WaapiError::NoSuchObject { query: query.to_owned() };
        match self.select_objects(&format!("\"{query}\"")) {
            Ok(objects) => objects.into_iter().next().ok_or_else(no_such_object),
            Err(WaapiError::Refused { uri, .. })
                if NO_OBJECT_ERRORS.iter().any(|ending| uri.ends_with(ending)) =>
            {
                Err(no_such_object())
            }
            Err(error) => Err(error),
        }
    }

    /// Finds the game parameter with this name, in upper or lower case, as Wwise compares names.
    pub fn find_game_parameter(&self, name: &str) -> Result<Option<GameParameter>, WaapiError> {
        let args = json!({"waql": "from type GameParameter"});
        let rows = self.connection.get(&args, &GameParameter::FIELDS)?;
        let mut parameters = rows.iter().map(GameParameter::from_json);
        Ok(parameters.find(|parameter| parameter.name.eq_ignore_ascii_case(name)))
    }

    /// Reads the RTPCs by which `parameter` drives the pitch of `object`.
    ///
    /// Only those that `object` had when it was found are read, so find it again after adding one.
    pub fn pitch_rtpcs(
        &self,
        object: &Object,
        parameter: &GameParameter,
    ) -> Result<Vec<Rtpc>, WaapiError> {
        self.pitch_rtpcs_of_all(slice::from_ref(object), parameter)
    }

    /// Finds the ancestors or the descendants of `object` whose pitch `parameter` drives.
    pub fn relatives_with_pitch_rtpc(
        &self,
        object: &Object,
        relation: Relation,
        parameter: &GameParameter,
    ) -> Result<Vec<Object>, WaapiError> {
        let selector = match relation {
            Relation::Ancestors => "ancestors",
            Relation::Descendants => "descendants",
        };
        let mut relatives = self.select_objects(&format!("\"{}\" select {selector}", object.id))?;
        let rtpcs = self.pitch_rtpcs_of_all(&relatives, parameter)?;
        relatives.retain(|relative| rtpcs.iter().any(|rtpc| relative.rtpc_ids.contains(&rtpc.id)));
        Ok(relatives)
    }

    /// Creates the profile's game parameter, with the range of `fit`. Fails if the name is taken.
    pub fn create_game_parameter(&self, fit: &Fit, profile: &Profile) -> Result<(), WaapiError> {
        self.connection.call(&requests::create_parameter(fit, profile))?;
        Ok(())
    }

    /// Gives `object` one more RTPC, by which `parameter` drives its pitch along `fit`.
    pub fn add_pitch_rtpc(
        &self,
        object: &Object,
        parameter: &GameParameter,
        fit: &Fit,
    ) -> Result<(), WaapiError> {
        self.connection.call(&requests::add_rtpc(fit, &object.id, &parameter.id))?;
        Ok(())
    }

    pub fn replace_points(&self, rtpc: &Rtpc, fit: &Fit) -> Result<(), WaapiError> {
        self.connection.call(&requests::replace_points(fit, &rtpc.id))?;
        Ok(())
    }

    /// Runs a query in WAQL, Wwise's query language.
    fn select_objects(&self, waql: &str) -> Result<Vec<Object>, WaapiError> {
        let rows = self.connection.get(&json!({"waql": waql}), &Object::FIELDS)?;
        Ok(rows.iter().map(Object::from_json).collect())
    }

    fn pitch_rtpcs_of_all(
        &self,
        objects: &[Object],
        parameter: &GameParameter,
    ) -> Result<Vec<Rtpc>, WaapiError> {
        let ids: Vec<&String> = objects.iter().flat_map(|object| &object.rtpc_ids).collect();
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let rows = self.connection.get(&json!({"from": {"id": ids}}), &Rtpc::FIELDS)?;
        let rtpcs = rows.iter().map(Rtpc::from_json);
        Ok(rtpcs.filter(|rtpc| rtpc.property == "Pitch" && rtpc.input_id == parameter.id).collect())
    }
}
