//! The excerpts of the takes that have been compared, so that they are not decoded again and again.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use crate::audio::{Excerpt, SpeechTiming, decode};
use crate::units::Seconds;

/// The excerpts of this much speech are kept, which take about 64 MB.
const MAX_KEPT: Seconds = Seconds(1000.0);

/// Makes each file's excerpt when it is first asked for. Once it is full, it starts afresh.
#[derive(Default)]
pub(super) struct Excerpts<'a> {
    /// A file that cannot be decoded has `None`.
    by_file: HashMap<&'a Path, Option<Rc<Excerpt>>>,
    kept: Seconds,
}

impl<'a> Excerpts<'a> {
    /// Returns the excerpt of the speech that `timing` finds in `file`, unless it cannot be decoded.
    pub fn get(&mut self, file: &'a Path, timing: &SpeechTiming) -> Option<Rc<Excerpt>> {
        if let Some(known) = self.by_file.get(file) {
            return known.clone();
        }
        if self.kept >= MAX_KEPT {
            *self = Self::default();
        }
        let excerpt = decode(file).ok().map(|sound| Rc::new(Excerpt::of(&sound, timing)));
        // An excerpt lasts a whole number of seconds.
        self.kept = self.kept + Seconds((timing.end - timing.start).0.ceil());
        self.by_file.insert(file, excerpt.clone());
        excerpt
    }
}
