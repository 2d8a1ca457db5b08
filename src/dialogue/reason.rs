//! Why a step of a scene plays what it does.

use std::fmt::{self, Display};
use std::sync::Arc;

use super::cast::Voice;
use super::matching::{Match, MatchRequest};
use super::wave::Wave;
use crate::entity::{Collection, Id};

/// The reason for what one step plays. It is put into words only when it is displayed, because a
/// scene is performed several times after each edit, and the user reads one reason at a time.
#[derive(Clone, Debug)]
pub struct Reason {
    /// A step whose line is cut has no request to explain.
    request: Option<AnsweredRequest>,
}

/// A request with its answer. It shares the voices and the wave with the dialogue.
#[derive(Clone, Debug)]
struct AnsweredRequest {
    voices: Collection<Voice>,
    speaker: Id<Voice>,
    listeners: Vec<Id<Voice>>,
    wave: Arc<Wave>,
    found: Option<Match>,
}

impl Reason {
    pub(super) fn cut() -> Self {
        Self { request: None }
    }

    /// `found` is what `request` has matched in `wave`.
    pub(super) fn of_request(
        request: MatchRequest,
        wave: &Arc<Wave>,
        found: Option<Match>,
    ) -> Self {
        let request = AnsweredRequest {
            voices: request.voices.clone(),
            speaker: request.speaker,
            listeners: request.listeners,
            wave: wave.clone(),
            found,
        };
        Self { request: Some(request) }
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(AnsweredRequest { voices, speaker, listeners, wave, found }) = &self.request
        else {
            return f.write_str("Its line is cut, so the scene goes straight on.");
        };
        let request = MatchRequest::new(voices, *speaker, listeners.clone());
        f.write_str(&request.explain(wave, *found))
    }
}
