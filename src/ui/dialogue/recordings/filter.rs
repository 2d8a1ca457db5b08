//! Which recordings are listed.

use strum::{EnumMessage, VariantArray};

use crate::dialogue::{Coverage, Verdict};
use crate::ops::dialogue::Recording;

/// The comment on each variant is its tooltip.
#[derive(Clone, Copy, Default, PartialEq, EnumMessage, VariantArray)]
pub enum Filter {
    /// List every line.
    #[default]
    #[strum(message = "All")]
    All,
    /// List the lines with no recording.
    #[strum(message = "Missing")]
    Missing,
    /// List the lines whose text has changed since they were recorded.
    #[strum(message = "Stale")]
    Stale,
    /// List the takes that have a fault, or that stand out in format, loudness or length.
    #[strum(message = "Flagged")]
    Flagged,
    /// List the lines whose chosen take nobody has approved or sent back.
    #[strum(message = "Unreviewed")]
    Unreviewed,
    /// List the lines with more than one take to choose from.
    #[strum(message = "Several takes")]
    SeveralTakes,
    /// List the lines that are to be recorded again.
    #[strum(message = "Retakes")]
    Retakes,
    /// List the sounds in a linked folder that no line uses.
    #[strum(message = "Orphans")]
    Orphans,
}

impl Filter {
    pub fn admits(self, recording: &Recording) -> bool {
        match self {
            Self::All => true,
            Self::Missing => recording.coverage == Coverage::Missing,
            Self::Stale => recording.coverage == Coverage::Stale,
            Self::Flagged => !recording.flags.is_empty(),
            Self::Unreviewed => recording.verdict == Some(Verdict::Unreviewed),
            Self::SeveralTakes => recording.take_count > 1,
            Self::Retakes => matches!(recording.verdict, Some(Verdict::Retake(_))),
            Self::Orphans => false,
        }
    }
}
