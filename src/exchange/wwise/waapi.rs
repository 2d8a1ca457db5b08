//! Calls to a running Wwise, over HTTP.

use std::io;
use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// The address at which Wwise listens unless its user has changed the port.
pub const DEFAULT_URL: &str = "http://127.0.0.1:8090/waapi";
/// `object.set` and the editing of RTPCs came with the Wwise of this year.
const MIN_YEAR: u64 = 2022;
const MAX_REPLY_MEGABYTES: u64 = 100;
/// Each bracket that opens in a reply may cost a struct, however few bytes follow it. A Wwise object
/// has about three, so this is far more objects than a project has.
const MAX_REPLY_BRACKETS: usize = 2_000_000;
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
    #[error(
        "the reply from {url} is over the limit of {MAX_REPLY_MEGABYTES} MB or \
         {MAX_REPLY_BRACKETS} objects and lists; push to an object with fewer descendants"
    )]
    ReplyTooLarge { url: String },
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
    #[error(
        "{query:?} is not the path or the GUID of a Wwise object; \
         Shift-right-click the object there, and copy one of them"
    )]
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

// Replies are read straight into structs. A general JSON value takes 35 times its text's memory.

/// The fields that a reply has if it is an error.
#[derive(Default, Deserialize)]
struct Refusal {
    uri: Option<String>,
    message: Option<String>,
}

#[derive(Deserialize)]
struct Info {
    version: Version,
}

#[derive(Deserialize)]
struct Version {
    year: u64,
}

#[derive(Deserialize)]
struct Rows<T> {
    #[serde(rename = "return")]
    rows: Vec<T>,
}

/// Any JSON object.
#[derive(Deserialize)]
struct Done {}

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
        match connection.call::<Info>(&request)?.version.year {
            MIN_YEAR.. => Ok(connection),
            year => Err(WaapiError::TooOld { year }),
        }
    }

    /// Returns the `fields` of each Wwise object that `args` finds.
    pub fn get<T: DeserializeOwned>(
        &self,
        args: &Value,
        fields: &[&str],
    ) -> Result<Vec<T>, WaapiError> {
        let request =
            json!({"uri": "ak.wwise.core.object.get", "args": args, "options": {"return": fields}});
        Ok(self.call::<Rows<T>>(&request)?.rows)
    }

    /// Sends a request whose reply says nothing but that it was carried out.
    pub fn send(&self, request: &Value) -> Result<(), WaapiError> {
        self.call(request).map(|Done {}| ())
    }

    pub fn call<T: DeserializeOwned>(&self, request: &Value) -> Result<T, WaapiError> {
        let post = self.agent.post(&self.url).header("Content-Type", "application/json");
        let mut reply =
            post.send(request.to_string()).map_err(|error| self.transport_error(error))?;
        let body = reply.body_mut().with_config().limit(MAX_REPLY_MEGABYTES * 1_000_000);
        let text =
            body.lossy_utf8(true).read_to_string().map_err(|error| self.transport_error(error))?;
        if memchr::memchr2_iter(b'{', b'[', text.as_bytes()).count() > MAX_REPLY_BRACKETS {
            return Err(WaapiError::ReplyTooLarge { url: self.url.clone() });
        }
        // An error can come with any status, 200 too.
        if let Refusal { uri: Some(uri), message } = serde_json::from_str(&text).unwrap_or_default()
        {
            return Err(refusal(&uri, &message.unwrap_or_default()));
        }
        if reply.status() != 200 {
            return Err(WaapiError::HttpStatus {
                url: self.url.clone(),
                status: reply.status(),
                excerpt: text.trim().chars().take(MAX_QUOTED_CHARACTERS).collect(),
            });
        }
        serde_json::from_str(&text).map_err(|_| WaapiError::NotWwise { url: self.url.clone() })
    }

    fn transport_error(&self, error: ureq::Error) -> WaapiError {
        let url = self.url.clone();
        match error {
            ureq::Error::Timeout(_) => WaapiError::TimedOut { url, timeout: self.timeout },
            ureq::Error::BodyExceedsLimit(_) => WaapiError::ReplyTooLarge { url },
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
