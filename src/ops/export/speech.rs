//! Synthetic speech in a game's export, for the lines that have no take yet.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use crate::audio::{DEFAULT_RATE, Mix, RenderPlan, Renderer, Sound, Source, WavFormat, WavWriter};
use crate::dialogue::{Coverage, Dialogue, Timbres, unique_identifier};
use crate::doppler::Pass;
use crate::entity::digest;
use crate::exchange::Losses;
use crate::files::{self, FileError};
use crate::ops::disk::{create_folder, holds};
use crate::ops::speech::Synthesiser;
use crate::ops::{Error, Inputs, Outcome, Progress};
use crate::project::BitDepth;
use crate::units::counted;

/// This is beside the export's other files, and has a folder for each language.
const FOLDER: &str = "synthetic";
/// Every file ends so. It is then known wherever it ends up, and a link never takes it for a take.
const ENDING: &str = "_synthetic.wav";
const FORMAT: WavFormat = WavFormat { rate: DEFAULT_RATE, bits: BitDepth::Int16, channels: 1 };

/// The speech of one export. It waits in a temporary folder until the export is written.
pub struct SpeechFiles {
    /// The paths that the files will have.
    files: BTreeSet<PathBuf>,
    digest: u64,
    folder: PathBuf,
    language_folders: Vec<PathBuf>,
    waiting_room: TempDir,
}

impl SpeechFiles {
    /// Speaks each line that has words but no take, for an export that goes into `export_folder`.
    ///
    /// Each file becomes its line's take in `dialogue`, which must be a copy that only the export
    /// reads. Every line that is spoken goes into `losses`, and so does every one that cannot be.
    pub fn make(
        dialogue: &mut Dialogue,
        languages: &[&str],
        export_folder: &Path,
        synthesiser: &Synthesiser,
        losses: &mut Losses,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let folder = export_folder.join(FOLDER);
        let folder_of = |language| folder.join(unique_identifier(language));
        let mut speech = Self {
            files: BTreeSet::new(),
            digest: 0,
            folder: folder.clone(),
            language_folders: languages.iter().copied().map(folder_of).collect(),
            waiting_room: tempfile::tempdir()
                .map_err(|error| FileError::io(&std::env::temp_dir(), &error))?,
        };
        let original = dialogue.clone();
        let timbres = Timbres::of(&original);
        let missing: Vec<_> = original
            .uncut_lines()
            .flat_map(|entry| languages.iter().map(move |&language| (entry, language)))
            .filter(|(entry, language)| {
                entry.line.version(language).coverage() == Coverage::Missing
            })
            .collect();
        for (index, &(entry, language)) in missing.iter().enumerate() {
            progress.report(index as f64 / missing.len() as f64)?;
            let Some(utterance) = original.utterance(entry, language, &timbres) else { continue };
            let loss = match synthesiser.speak(&utterance, progress) {
                Ok(sound) => {
                    let file = folder_of(language).join(entry.line.export_name() + ENDING);
                    speech.add(&file, sound)?;
                    dialogue.update_line(entry.at, |line| {
                        line.update(language, |version| version.add_take(file, true));
                    });
                    "synthetic speech stands in for the recording".to_owned()
                }
                Err(cause) => format!("no synthetic speech, because {cause}"),
            };
            losses.add(format!("{language}: {loss}"), [&entry.line.id]);
        }
        progress.check()?;
        Ok(speech)
    }

    /// Returns a number that changes with any of the files, and is 0 without them.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    pub fn contains(&self, file: &Path) -> bool {
        self.files.contains(file)
    }

    /// Writes the files that would change. It removes the speech of an earlier export for lines that
    /// no longer need it, so that none ships by mistake.
    pub fn write(&self, inputs: &Inputs, outcome: &mut Outcome) -> Result<(), FileError> {
        let mut written_count = 0;
        for file in &self.files {
            let waiting = self.waiting_room.path().join(waiting_name(file));
            let bytes = fs::read(&waiting).map_err(|error| FileError::io(&waiting, &error))?;
            if holds(file, &bytes) {
                continue;
            }
            inputs.protect_from(file)?;
            let folder = files::folder_of(file);
            create_folder(&folder)?;
            files::write_bytes(file, &bytes)?;
            outcome.files.push(file.clone());
            written_count += 1;
        }
        if written_count > 0 {
            let lines = counted(written_count, "line");
            outcome.results.push(format!("Wrote {}: {lines} of speech", self.folder.display()));
        }
        self.remove_leftovers(inputs)
    }

    fn add(&mut self, file: &Path, sound: Sound) -> Result<(), FileError> {
        let waiting = self.waiting_room.path().join(waiting_name(file));
        let failed = |error| FileError::io(&waiting, &error);
        let bytes = encode(sound).map_err(failed)?;
        fs::write(&waiting, &bytes).map_err(failed)?;
        self.digest = self.digest.wrapping_add(digest(bytes));
        self.files.insert(file.to_owned());
        Ok(())
    }

    fn remove_leftovers(&self, inputs: &Inputs) -> Result<(), FileError> {
        // Where the file system ignores case, a line whose id has changed case keeps its old file.
        let folded = |path: &Path| path.to_string_lossy().to_lowercase();
        let wanted: HashSet<_> = self.files.iter().map(|file| folded(file)).collect();
        let listings = self.language_folders.iter().filter_map(|folder| folder.read_dir().ok());
        for path in listings.flatten().flatten().map(|entry| entry.path()) {
            let is_leftover =
                files::file_name(&path).ends_with(ENDING) && !wanted.contains(&folded(&path));
            // The user may have chosen one as a take.
            if is_leftover && inputs.protect_from(&path).is_ok() {
                fs::remove_file(&path).map_err(|error| FileError::io(&path, &error))?;
            }
        }
        Ok(())
    }
}

/// Returns the name that a file has in the temporary folder.
fn waiting_name(file: &Path) -> String {
    format!("{:016x}", digest(file.as_os_str().as_encoded_bytes()))
}

/// Speech has any sample rate, and is played into a file at the one that games use.
fn encode(sound: Sound) -> io::Result<Vec<u8>> {
    let duration = sound.duration();
    let source = Source { looped: false, ..Source::new(Arc::new(sound), Pass::at_rest()) };
    let plan = RenderPlan { duration, sources: vec![source], mix: Mix::Dry };
    let mut renderer = Renderer::new(plan, FORMAT.rate);
    let frame_count = (duration.0 * f64::from(FORMAT.rate)).ceil() as usize;
    let block_frames = renderer.block_frames();
    let mut frames = vec![[0.0; 2]; frame_count.next_multiple_of(block_frames)];
    for block in frames.chunks_mut(block_frames) {
        renderer.render(block);
    }

    let mut bytes = Vec::new();
    let mut wav = WavWriter::new(&mut bytes, FORMAT, frame_count as u64, None)?;
    wav.write(&frames[..frame_count])?;
    wav.finish()?;
    Ok(bytes)
}
