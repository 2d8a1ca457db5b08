//! The files of one export, which are all made before any is written.

use std::path::{Path, PathBuf};

use strum::Display;

use super::placed_takes::{Copying, PlacedTake};
use super::speech::SpeechFiles;
use crate::files::{self, FileError};
use crate::ops::disk::{create_folder, holds};
use crate::ops::output_name::{check_extension, require_distinct};
use crate::ops::{Inputs, Outcome, Progress};
use crate::units::counted;

/// What it takes for a change to be heard in the game. A later variant takes more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Display)]
pub enum Needs {
    #[default]
    #[strum(to_string = "Nothing that the game plays has changed.")]
    Nothing,
    #[strum(
        to_string = "Only the middleware needs this change: apply it there and generate banks. No new game build."
    )]
    Middleware,
    #[strum(to_string = "This change needs a new game build.")]
    GameBuild,
}

/// All that one export writes and has to say.
#[derive(Default)]
pub struct Bundle {
    /// The folder that the user named, if it was not a file. It is made if it is not there.
    pub folder: Option<PathBuf>,
    pub files: Vec<OutputFile>,
    /// The synthetic speech that those files point to, if it was asked for.
    pub speech: Option<SpeechFiles>,
    /// The takes that go with the files, for the middleware.
    pub copies: Vec<PlacedTake>,
    /// The extensions that suit the file which the user named, the usual one first.
    pub extensions: &'static [&'static str],
    /// Text that follows the output's name in the result, such as ": 43 points".
    pub detail: String,
    pub warnings: Vec<String>,
    /// The digest of what reaches the game apart from these files, as the project remembers it.
    pub digest: u64,
}

/// One text file of an export.
pub struct OutputFile {
    pub path: PathBuf,
    pub text: String,
    /// What it takes for a change to this file to be heard.
    pub needs: Needs,
}

impl Bundle {
    /// Writes the files that would change, and returns what it takes for that to be heard.
    ///
    /// `output` is the file or folder that the user named.
    pub fn write(
        self,
        output: &Path,
        inputs: &Inputs,
        progress: &Progress,
        outcome: &mut Outcome,
    ) -> Result<Needs, FileError> {
        require_distinct(self.files.iter().map(|file| file.path.as_path()))?;
        for file in &self.files {
            inputs.protect_from(&file.path)?;
        }
        match &self.folder {
            Some(folder) => {
                let inner = self.files.iter().filter_map(|file| file.path.parent());
                for folder in std::iter::once(folder.as_path()).chain(inner) {
                    create_folder(folder)?;
                }
            }
            None => check_extension(output, self.extensions, outcome)?,
        }
        if let Some(speech) = &self.speech {
            speech.write(inputs, outcome)?;
        }
        // Some of the takes may be the speech that has only now been written.
        let copying = Copying::plan(&self.copies, inputs)?;
        let changed: Vec<_> = self.files.iter().filter(|file| !file.is_on_disk()).collect();
        for file in &changed {
            files::write_bytes(&file.path, file.text.as_bytes())?;
            outcome.files.push(file.path.clone());
        }
        let copied = copying.write(progress, outcome)?;
        outcome.results.push(self.describe(output, &changed, copied));
        outcome.warnings.extend_from_slice(&self.warnings);
        let of_copies = if copied > 0 { Needs::Middleware } else { Needs::Nothing };
        Ok(changed.iter().map(|file| file.needs).fold(of_copies, Needs::max))
    }

    fn describe(&self, output: &Path, changed: &[&OutputFile], copied: usize) -> String {
        let verb = if changed.is_empty() && copied == 0 { "Unchanged" } else { "Wrote" };
        let mut text = format!("{verb} {}{}", output.display(), self.detail);
        let name = |file: &&OutputFile| match file.path.strip_prefix(output) {
            Ok(within) => within.display().to_string(),
            Err(_) => files::file_name(&file.path),
        };
        let mut others: Vec<_> =
            changed.iter().filter(|file| file.path != output).map(name).collect();
        others.extend((copied > 0).then(|| counted(copied, "recording")));
        if !others.is_empty() {
            text += &format!(" (with {})", others.join(", "));
        }
        text
    }
}

impl OutputFile {
    pub fn new(path: PathBuf, text: impl Into<String>, needs: Needs) -> Self {
        Self { path, text: text.into(), needs }
    }

    /// A pipe or a device is never read back, and so is always written.
    fn is_on_disk(&self) -> bool {
        !files::is_stream(&self.path) && holds(&self.path, self.text.as_bytes())
    }
}
