//! A recording script as REAPER regions.

use std::collections::BTreeMap;
use std::path::Path;

use super::rows::performer_to_record;
use crate::dialogue::{Dialogue, ScriptLine, Spoken, reading_time};
use crate::exchange::reaper::{self, Region};
use crate::files::{self, FileError};
use crate::ops::disk::create_folder;
use crate::ops::{Inputs, Outcome};
use crate::units::counted;

/// A region has room for a reading that takes this many times as long as an unhurried one.
const SLOW_READING: f64 = 1.5;
/// It has this many seconds more, for a breath before and the room's tail after.
const HANDLE_SECONDS: u64 = 2;

/// The regions of each performer, in the order of their recording script.
pub struct Sessions<'a>(BTreeMap<&'a str, Vec<Region>>);

impl<'a> Sessions<'a> {
    /// With `changed_only`, they have only the lines that need a pick-up.
    pub fn plan(dialogue: &'a Dialogue, language: &str, changed_only: bool) -> Self {
        let mut sessions = BTreeMap::<_, Vec<_>>::new();
        for line in dialogue.uncut_script() {
            if let Some(performer) = performer_to_record(dialogue, line, language, changed_only) {
                sessions.entry(performer).or_default().push(region(dialogue, line, language));
            }
        }
        Self(sessions)
    }

    /// Writes a list for each performer into the folder `output`, or else one list of them all.
    pub fn write(
        self,
        output: &Path,
        is_folder: bool,
        inputs: &Inputs,
        outcome: &mut Outcome,
    ) -> Result<(), FileError> {
        let count = counted(self.0.values().map(Vec::len).sum(), "region");
        let mut write_list = |path: &Path, regions: &[Region]| {
            inputs.protect_from(path)?;
            files::write_atomically(path, |out| {
                reaper::write(out, regions).map_err(|error| FileError::io(path, &error))
            })?;
            outcome.files.push(path.to_owned());
            Ok::<_, FileError>(())
        };
        if is_folder {
            create_folder(output)?;
            let mut taken_names = files::DistinctNames::default();
            for (performer, regions) in &self.0 {
                let name = taken_names.claim(&files::legal_name(performer));
                // The performer's recording script may be in the same folder, as NAME.csv.
                write_list(&output.join(format!("{name}.regions.csv")), regions)?;
            }
        } else {
            write_list(output, &Vec::from_iter(self.0.into_values().flatten()))?;
        }
        outcome.results.push(format!("Wrote {}: {count}", output.display()));
        Ok(())
    }
}

fn region(dialogue: &Dialogue, script_line: ScriptLine, language: &str) -> Region {
    let words = Spoken::of(&script_line.line.version(language).text).words;
    let speaker = dialogue.voices.name_of(script_line.context.speaker);
    Region {
        name: dialogue.file_name(script_line, language),
        marker: format!("{speaker}: {words}"),
        seconds: (reading_time(&words).0 * SLOW_READING).ceil() as u64 + HANDLE_SECONDS,
    }
}
