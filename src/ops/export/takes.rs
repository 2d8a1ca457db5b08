//! The recordings that a dialogue export points to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use crate::dialogue::{Audio, Coverage, Dialogue, Line, Verdict};
use crate::entity::digest;
use crate::exchange::Losses;
use crate::ops::{Error, Progress};

const SAMPLE_BYTES: u64 = 4096;

/// Returns each line that reaches the game with the file that it plays. Those that want a take and
/// have none go into `losses`.
pub fn chosen_takes<'a>(
    dialogue: &'a Dialogue,
    language: &str,
    losses: &mut Losses,
) -> Vec<(&'a Line, &'a Path)> {
    let mut takes = Vec::new();
    for line in dialogue.uncut_lines().map(|entry| entry.line) {
        match dialogue.take_of(line, language) {
            Some(take) => takes.push((line, take.file.as_path())),
            None if line.version(language).audio == Audio::NotNeeded => {}
            None => {
                losses.add(format!("{language}: no recording, so the line is silent"), [&line.id])
            }
        }
    }
    takes
}

/// Returns a digest that changes with any chosen take. Those that are stale or cannot be read
/// go into `losses`.
pub fn digest_takes(
    dialogue: &Dialogue,
    languages: &[&str],
    losses: &mut Losses,
    progress: &Progress,
) -> Result<u64, Error> {
    let lines: Vec<_> = dialogue.uncut_lines().map(|entry| entry.line).collect();
    let mut sum = 0u64;
    for (index, line) in lines.iter().enumerate() {
        progress.report(index as f64 / lines.len() as f64)?;
        for &language in languages {
            let Some(version) = dialogue.recorded_version(line, language) else { continue };
            let Some(take) = version.take() else { continue };
            if version.coverage() == Coverage::Stale {
                let loss = "the take is stale, so new text goes out with old audio";
                losses.add(format!("{language}: {loss}"), [&line.id]);
            }
            if matches!(take.verdict, Verdict::Retake(_)) {
                let loss = "the take was sent back for a retake, and goes out until that arrives";
                losses.add(format!("{language}: {loss}"), [&line.id]);
            }
            match fingerprint(&take.file) {
                Ok(bytes) => sum = sum.wrapping_add(digest(bytes)),
                Err(_) => {
                    losses.add(format!("{language}: the recording's file is missing"), [&line.id])
                }
            }
        }
    }
    Ok(sum)
}

/// Returns a file's length and three samples of its bytes.
///
/// Reading all of a game's speech would take minutes, and a file's date differs between checkouts.
pub fn fingerprint(path: &Path) -> io::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let length = file.metadata()?.len();
    let mut bytes = length.to_le_bytes().to_vec();
    for quarter in 1..4 {
        file.seek(SeekFrom::Start(length * quarter / 4))?;
        file.by_ref().take(SAMPLE_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
