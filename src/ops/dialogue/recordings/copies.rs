//! Which lines have been given the same audio.

use std::collections::HashMap;

use super::measurements::{AudioId, Measurements};
use crate::dialogue::{Audio, Dialogue, ScriptLine, is_minor_change};

/// A line is held against this many of those that share its audio, so that the cost stays linear.
const MAX_COMPARED: usize = 16;

/// For each piece of audio, the lines whose chosen take it is, in every language.
pub(super) struct Copies<'a> {
    measurements: &'a Measurements,
    users: HashMap<AudioId, Vec<User<'a>>>,
}

#[derive(Clone, Copy)]
struct User<'a> {
    entry: ScriptLine<'a>,
    language: &'a str,
}

impl<'a> Copies<'a> {
    pub fn new(dialogue: &'a Dialogue, measurements: &'a Measurements) -> Self {
        let mut users = HashMap::<_, Vec<_>>::new();
        for entry in dialogue.uncut_script() {
            for (language, _) in entry.line.versions() {
                let user = User { entry, language };
                if let Some(audio) = user.audio(measurements) {
                    users.entry(audio).or_default().push(user);
                }
            }
        }
        Self { measurements, users }
    }

    /// Names a line that has the same audio as `entry` and should not, if there is one.
    pub fn flag(&self, entry: ScriptLine, language: &str) -> Option<String> {
        let own = User { entry, language };
        let users = self.users.get(&own.audio(self.measurements)?)?;
        let other = users.iter().take(MAX_COMPARED).find(|other| !own.may_share_with(other))?;
        let mut flag = format!("the same audio as {}", other.entry.line.id);
        if other.language != language {
            flag += &format!(" in {}", other.language);
        }
        if users.len() > 2 {
            flag += &format!(", and {} more", users.len() - 2);
        }
        Some(flag)
    }
}

impl User<'_> {
    fn audio(&self, measurements: &Measurements) -> Option<AudioId> {
        let version = self.entry.line.version(self.language);
        measurements.audio_in(&version.take().filter(|_| version.audio == Audio::Own)?.file)
    }

    /// One voice may say the same words twice with one recording, but not as two variations, which
    /// are there to differ.
    fn may_share_with(&self, other: &User) -> bool {
        let own_at = self.entry.at;
        let other_at = other.entry.at;
        let are_variations = own_at.wave == other_at.wave
            && own_at.context == other_at.context
            && own_at.line != other_at.line;
        let text = &self.entry.line.version(self.language).text;
        self.entry.context.speaker == other.entry.context.speaker
            && !are_variations
            && is_minor_change(text, &other.entry.line.version(other.language).text)
    }
}
