//! Merges two branches of a project's file, as a Git merge driver.

use std::path::{Path, PathBuf};

use crate::files::{self, FileError};
use crate::ops::Error;
use crate::project::{Project, format, merge};

/// A link may climb this many folders and still be written back as it was read.
const MAX_LINK_CLIMB: usize = 64;

/// The three versions of a project that Git hands to a merge driver.
pub struct MergeFiles {
    /// The common ancestor.
    pub base: PathBuf,
    /// Our version, which the result replaces.
    pub ours: PathBuf,
    pub theirs: PathBuf,
}

impl MergeFiles {
    /// Replaces our version with the merge. On a conflict it is left as it is.
    pub fn run(&self) -> Result<(), Error> {
        let our_text = format::read_text(&self.ours)?;
        let base = parse(&format::read_text(&self.base)?, &self.base)?;
        let ours = parse(&our_text, &self.ours)?;
        let theirs = parse(&format::read_text(&self.theirs)?, &self.theirs)?;

        let merged = merge([&base, &ours, &theirs])?;
        let text = format::to_text(&merged, &link_anchor(), our_text.contains("\r\n"))?;
        parse(&text, &self.ours).map_err(Error::DanglingMerge)?;
        Ok(files::write_bytes(&self.ours, text.as_bytes())?)
    }
}

/// Returns the place that every version is taken to be at.
///
/// Git hands over copies in some other folder, so their own paths say nothing about their links.
fn link_anchor() -> PathBuf {
    files::absolute(&PathBuf::from("merged/".repeat(MAX_LINK_CLIMB)).join("project"))
}

/// `path` only names the file in an error.
fn parse(text: &str, path: &Path) -> Result<Project, FileError> {
    format::parse(text, &link_anchor())
        .map_err(|error| FileError { path: path.to_owned(), ..error })
}
