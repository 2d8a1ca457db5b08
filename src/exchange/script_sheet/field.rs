//! The things that a column of a script can hold.

use strum::{Display, EnumMessage, EnumString, VariantArray};

/// The meaning of a column. The variants' doc comments are shown to the user as their help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Field {
    /// The column is not read.
    #[strum(message = "Ignore")]
    Ignore,
    /// Each new wave becomes this scene's next step.
    #[strum(message = "Scene")]
    Scene,
    /// Rows of one wave are one beat. Without it, each row is a wave.
    #[strum(message = "Wave")]
    Wave,
    /// A voice. An unknown one is created.
    #[strum(message = "Speaker")]
    Speaker,
    /// Hero + Scout, gender=feminine, or empty for anyone.
    #[strum(message = "Listeners")]
    Listeners,
    /// What is said.
    #[strum(message = "Text")]
    Text,
    /// Shown in place of the text.
    #[strum(message = "Subtitle")]
    Subtitle,
    /// For the performer.
    #[strum(message = "Direction")]
    Direction,
    /// A recording, relative to the sheet.
    #[strum(message = "Audio")]
    Audio,
    /// The language of the row.
    #[strum(message = "Language")]
    Language,
    /// The line's id.
    #[strum(message = "Line id")]
    Line,
    /// Unrecorded, scratch, final or re-record.
    #[strum(message = "Status")]
    Status,
}
