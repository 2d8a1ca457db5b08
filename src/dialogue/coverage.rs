//! Whether a line has the recording that it needs.

use strum::{Display, EnumMessage, VariantArray};

use super::{Audio, Dialogue, Line, Status, Take, Version};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumMessage, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Coverage {
    /// It has no recording.
    #[strum(message = "Missing")]
    Missing,
    /// Its text has changed since it was recorded.
    #[strum(message = "Stale")]
    Stale,
    /// Its recording says the present text.
    #[strum(message = "Recorded")]
    Recorded,
    /// It shares another line's recording, or needs none.
    #[strum(message = "Not needed", serialize = "not needed")]
    NotNeeded,
}

impl Version {
    pub fn coverage(&self) -> Coverage {
        match (&self.audio, self.take()) {
            (Audio::NotNeeded | Audio::SameAs { .. }, _) => Coverage::NotNeeded,
            (Audio::Own, None) => Coverage::Missing,
            (Audio::Own, Some(take)) if take.text != self.text => Coverage::Stale,
            (Audio::Own, Some(_)) => Coverage::Recorded,
        }
    }

    /// Stale only by punctuation, spacing or case.
    pub fn is_nearly_recorded(&self) -> bool {
        self.coverage() == Coverage::Stale
            && self.take().is_some_and(|take| is_minor_change(&take.text, &self.text))
    }

    /// Why it belongs on a pick-up script, if it does.
    pub fn pick_up_reason(&self) -> Option<&'static str> {
        match (self.coverage(), self.status) {
            (Coverage::NotNeeded, _) => None,
            (Coverage::Missing, _) => Some("not recorded"),
            (_, Status::Rerecord) => Some("re-record"),
            (_, Status::Scratch) => Some("scratch"),
            (Coverage::Stale, _) if self.is_nearly_recorded() => Some("punctuation changed"),
            (Coverage::Stale, _) => Some("reworded"),
            (Coverage::Recorded, _) => None,
        }
    }
}

/// Whether the letters and digits are the same.
pub fn is_minor_change(before: &str, after: &str) -> bool {
    fn spoken(text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase)
    }
    spoken(before).eq(spoken(after))
}

impl Dialogue {
    /// The version whose recording `line` plays. `None` if it needs none, or the chain of
    /// "same as" links is broken or goes round in a circle.
    pub fn recorded_version<'a>(
        &'a self,
        mut line: &'a Line,
        language: &str,
    ) -> Option<&'a Version> {
        const MAX_CHAIN_LENGTH: usize = 16;
        for _ in 0..MAX_CHAIN_LENGTH {
            match &line.version(language).audio {
                Audio::Own => return Some(line.version(language)),
                Audio::NotNeeded => return None,
                Audio::SameAs { wave, line: id } => line = self.waves.get(*wave)?.line(id)?,
            }
        }
        None
    }

    pub fn take_of<'a>(&'a self, line: &'a Line, language: &str) -> Option<&'a Take> {
        self.recorded_version(line, language)?.take()
    }

    /// The line's own words, or if it has none, those of the line whose recording it shares.
    pub fn worded_version<'a>(&'a self, line: &'a Line, language: &str) -> &'a Version {
        let own = line.version(language);
        self.recorded_version(line, language).filter(|_| own.text.is_empty()).unwrap_or(own)
    }
}
