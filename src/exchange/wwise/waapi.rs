//! Calls to a running Wwise, over HTTP.

use std::io;
use std::time::Duration;

use serde_json::{Value, json};

/// The address at which Wwise listens unless its user has changed the port.
pub const DEFAULT_URL: &str = "http://127.0.0.1:8090/waapi";
/// `object.set` and the editing of RTPCs came with the Wwise of this year.
const MIN_YEAR: u64 = 2022;
const MAX_REPLY_BYTES: u64 = 200_000_000;
/// An error quotes up to this many characters of a reply that is not WAAPI's.
const MAX_QUOTED_CHARACTERS: usize = 200;

/// A failure to talk to Wwise. Each message says what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum WaapiError {
    #[error("\"{url}\" is not WAAPI's HTTP address, which is like {DEFAULT_URL}")]
    BadUrl { url: String },
    #[error(
        "nothing answers at {url}; start Wwise, open the project, \
         and enable the Wwise Authoring API in its User Preferences"
    )]
    NotListening { url: String },
    #[error(
        "Wwise at {url} did not answer within {} s; \
         close any dialog that it shows, let it finish its work, and push again",
        timeout.as_secs_f64()
    )]
    TimedOut { url: String, timeout: Duration },
    #[error(
        "cannot talk to Wwise at {url} ({error}); \
         check the address, and that Wwise is still running"
    )]
    Transport { url: String, error: Box<ureq::Error> },
    #[error(
        "{url} answered {status} ({excerpt}); \
         check that it is WAAPI's HTTP address, like {DEFAULT_URL}"
    )]
    HttpStatus { url: String, status: ureq::http::StatusCode, excerpt: String },
    #[error("{url} does not answer as Wwise does; WAAPI's HTTP address is like {DEFAULT_URL}")]
    NotWwise { url: String },
    #[error(
        "Wwise {year} cannot take a curve over WAAPI; \
         use {MIN_YEAR}.1 or later, or export the Wwise format and type in its points"
    )]
    TooOld { year: u64 },
    #[error(
        "Wwise is locked; \
         close the dialog that it shows, or let the project finish loading, and push again"
    )]
    Locked,
    #[error("Wwise has no project open; open one and push again")]
    NoProject,
    /// Wwise reported some other error, for which `uri` is its own name.
    #[error("Wwise refused a request: {message} ({uri})")]
    Refused { uri: String, message: String },
    #[error("{query:?} is not the path or the GUID of a Wwise object")]
    BadObjectQuery { query: String },
    #[error("Wwise has no object {query}; Shift-right-click it there, and copy its path or GUID")]
    NoSuchObject { query: String },
}

/// A way to send JSON requests to a Wwise that has answered, and is new enough.
pub(super) struct Connection {
    agent: ureq::Agent,
    url: String,
    /// The longest that each call may take.
    timeout: Duration,
}

impl Connection {
    pub fn open(url: &str, timeout: Duration) -> Result<Self, WaapiError> {
        if !url.starts_with("http://") {
            return Err(WaapiError::BadUrl { url: url.to_owned() });
        }
        let config = ureq::Agent::config_builder()
            .proxy(None)
            .max_redirects(0)
            .http_status_as_error(false)
            .timeout_global(Some(timeout))
            .build();
        let connection = Self { agent: config.into(), url: url.to_owned(), timeout };
        let request = json!({"uri": "ak.wwise.core.getInfo", "args": {}, "options": {}});
        match connection.call(&request)?["version"]["year"].as_u64() {
            Some(MIN_YEAR..) => Ok(connection),
            Some(year) => Err(WaapiError::TooOld { year }),
            None => Err(connection.not_wwise()),
        }
    }

    /// Returns a JSON object of `fields` for each Wwise object that `args` finds.
    pub fn get(&self, args: &Value, fields: &[&str]) -> Result<Vec<Value>, WaapiError> {
        let request =
            json!({"uri": "ak.wwise.core.object.get", "args": args, "options": {"return": fields}});
        match self.call(&request)?.get_mut("return").map(Value::take) {
            Some(Value::Array(rows)) => Ok(rows),
            _ => Err(self.not_wwise()),
        }
    }

    /// Sends one request, and returns the reply, which is a JSON object.
    pub fn call(&self, request: &Value) -> Result<Value, WaapiError> {
        let post = self.agent.post(&self.url).header("Content-Type", "application/json");
        let mut reply =
            post.send(request.to_string()).map_err(|error| self.transport_error(error))?;
        let text = reply
            .body_mut()
            .with_config()
            .limit(MAX_REPLY_BYTES)
            .lossy_utf8(true)
            .read_to_string()
            .map_err(|error| self.transport_error(error))?;
        let body: Value = serde_json::from_str(&text).unwrap_or_default();
        // An error can come with any status, 200 too.
        if let Some(uri) = body["uri"].as_str() {
            return Err(refusal(uri, body["message"].as_str().unwrap_or_default()));
        }
        if reply.status() != 200 {
            return Err(WaapiError::HttpStatus {
                url: self.url.clone(),
                status: reply.status(),
                excerpt: text.trim().chars().take(MAX_QUOTED_CHARACTERS).collect(),
            });
        }
        if body.is_object() { Ok(body) } else { Err(self.not_wwise()) }
    }

    fn not_wwise(&self) -> WaapiError {
        WaapiError::NotWwise { url: self.url.clone() }
    }

    fn transport_error(&self, error: ureq::Error) -> WaapiError {
        let url = self.url.clone();
        match error {
            ureq::Error::Timeout(_) => WaapiError::TimedOut { url, timeout: self.timeout },
            ureq::Error::Io(error) if error.kind() == io::ErrorKind::ConnectionRefused => {
                WaapiError::NotListening { url }
            }
            error => WaapiError::Transport { url, error: Box::new(error) },
        }
    }
}

fn refusal(uri: &str, message: &str) -> WaapiError {
    match uri {
        "ak.wwise.locked" => WaapiError::Locked,
        "ak.wwise.no_project_loaded" => WaapiError::NoProject,
        _ => WaapiError::Refused { uri: uri.to_owned(), message: message.to_owned() },
    }
}
