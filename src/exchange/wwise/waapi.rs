//! Calls to a running Wwise, over HTTP. Every failure says what to do about it.

use std::time::Duration;

use serde_json::{Value, json};

pub const DEFAULT_URL: &str = "http://127.0.0.1:8090/waapi";
const GET: &str = "ak.wwise.core.object.get";
/// `object.set` and the editing of RTPCs came with it.
const OLDEST_YEAR: u64 = 2022;
const MAX_REPLY_BYTES: u64 = 200_000_000;

pub struct Waapi {
    agent: ureq::Agent,
    url: String,
    timeout: Duration,
}

/// Wwise's name for what went wrong, if it gave one, and a message for the user.
#[derive(Debug)]
pub struct Failure {
    pub uri: String,
    pub message: String,
}

impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self { uri: String::new(), message }
    }
}

impl Waapi {
    /// Fails unless a Wwise that is new enough answers.
    pub fn connect(url: &str, timeout: Duration) -> Result<Self, Failure> {
        if !url.starts_with("http://") {
            return Err(format!(
                "\"{url}\" is not WAAPI's HTTP address, which is like {DEFAULT_URL}"
            )
            .into());
        }
        let config =
            ureq::Agent::config_builder().proxy(None).max_redirects(0).http_status_as_error(false);
        let waapi = Self {
            agent: config.timeout_global(Some(timeout)).build().into(),
            url: url.to_owned(),
            timeout,
        };
        match waapi.call(&json!({"uri": "ak.wwise.core.getInfo", "args": {}, "options": {}}))?["version"]["year"].as_u64() {
            Some(OLDEST_YEAR..) => Ok(waapi),
            Some(year) => Err(format!(
                "Wwise {year} cannot take a curve over WAAPI; use {OLDEST_YEAR}.1 or later, or export the Wwise format and type in its points"
            ).into()),
            None => Err(waapi.not_wwise().into()),
        }
    }

    /// A row of `fields` for each object that `args` finds.
    pub fn get(&self, args: &Value, fields: &[&str]) -> Result<Vec<Value>, Failure> {
        match self
            .call(&json!({"uri": GET, "args": args, "options": {"return": fields}}))?
            .get_mut("return")
            .map(Value::take)
        {
            Some(Value::Array(rows)) => Ok(rows),
            _ => Err(self.not_wwise().into()),
        }
    }

    pub fn call(&self, request: &Value) -> Result<Value, Failure> {
        let post = self.agent.post(&self.url).header("Content-Type", "application/json");
        let mut reply = post.send(request.to_string()).map_err(|error| self.explain(&error))?;
        let text = reply
            .body_mut()
            .with_config()
            .limit(MAX_REPLY_BYTES)
            .lossy_utf8(true)
            .read_to_string()
            .map_err(|error| self.explain(&error))?;
        let body: Value = serde_json::from_str(&text).unwrap_or_default();
        // An error can come with any status, 200 too.
        match (body["uri"].as_str(), body["message"].as_str()) {
            (Some(uri), message) => Err(Failure {
                uri: uri.to_owned(),
                message: refusal(uri, message.unwrap_or_default()),
            }),
            _ if reply.status() != 200 => {
                let said: String = text.trim().chars().take(200).collect();
                Err(format!("{} answered {} ({said}); check that it is WAAPI's HTTP address, like {DEFAULT_URL}", self.url, reply.status()).into())
            }
            _ if body.is_object() => Ok(body),
            _ => Err(self.not_wwise().into()),
        }
    }

    fn not_wwise(&self) -> String {
        format!(
            "{} does not answer as Wwise does; WAAPI's HTTP address is like {DEFAULT_URL}",
            self.url
        )
    }

    fn explain(&self, error: &ureq::Error) -> String {
        let url = &self.url;
        match error {
            ureq::Error::Timeout(_) => format!(
                "Wwise at {url} did not answer within {} s; close any dialog that it shows, let it finish its work, and push again",
                self.timeout.as_secs_f64()
            ),
            ureq::Error::Io(error) if error.kind() == std::io::ErrorKind::ConnectionRefused => {
                format!(
                    "nothing answers at {url}; start Wwise, open the project, and enable the Wwise Authoring API in its User Preferences"
                )
            }
            _ => format!(
                "cannot talk to Wwise at {url} ({error}); check the address, and that Wwise is still running"
            ),
        }
    }
}

fn refusal(uri: &str, message: &str) -> String {
    match uri {
        "ak.wwise.locked" => "Wwise is locked; close the dialog that it shows, or let the project finish loading, and push again".to_owned(),
        "ak.wwise.no_project_loaded" => "Wwise has no project open; open one and push again".to_owned(),
        _ => format!("Wwise refused a request: {message} ({uri})"),
    }
}
