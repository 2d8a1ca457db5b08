//! What the columns of a script hold, which a project remembers for the next revision.

use strum::{Display, EnumMessage, EnumString, VariantArray};

/// The meaning of a column. The variants' doc comments are shown to the user as their help.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Field {
    /// The column is not read.
    #[strum(message = "Ignore")]
    Ignore,
    /// The row's scene. Each new wave becomes that scene's next step.
    #[strum(message = "Scene")]
    Scene,
    /// Rows that name the same wave belong to it. Without this column, each row is a wave.
    #[strum(message = "Wave")]
    Wave,
    /// The voice that says the line. One that the project lacks is added.
    #[strum(message = "Speaker")]
    Speaker,
    /// Who is spoken to: names as in Hero + Scout, a tag as in gender=feminine, or empty for anyone.
    #[strum(message = "Listeners")]
    Listeners,
    /// What is said.
    #[strum(message = "Text")]
    Text,
    /// The subtitle, where it differs from what is said.
    #[strum(message = "Subtitle")]
    Subtitle,
    /// A note that tells the performer how to say the line.
    #[strum(message = "Direction")]
    Direction,
    /// The path of the line's recording, from the sheet's folder.
    #[strum(message = "Audio")]
    Audio,
    /// The language of the row.
    #[strum(message = "Language")]
    Language,
    /// The line's id.
    #[strum(message = "Line id")]
    Line,
    /// How far the recording has come: unrecorded, scratch, final or re-record.
    #[strum(message = "Status")]
    Status,
}

/// One column of a sheet, and what it is read as.
#[derive(Clone, Debug, PartialEq)]
pub struct MappedColumn {
    pub title: String,
    pub field: Field,
    /// The language of a column of text, if it has one of its own.
    pub language: Option<String>,
}

/// The choices for reading a script's rows, whatever their language.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RowOptions {
    /// If true, a blank scene, wave or speaker repeats the one above.
    pub fill_down: bool,
    /// The speaker of rows that name none.
    pub default_speaker: String,
    /// If true, a text such as "Ann: Hello" gives the speaker.
    pub split_names: bool,
    /// If true, a row with no text is skipped, unless its line is known.
    pub skip_empty: bool,
    /// The extension that is added to recordings that are listed without one.
    pub audio_extension: String,
}

/// How the user has had a script read. It is known by its titles, since files are renamed and
/// columns moved.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetMapping {
    pub columns: Vec<MappedColumn>,
    pub options: RowOptions,
}

impl SheetMapping {
    /// Returns the titles in lower case and sorted, which tells this mapping from the project's others.
    pub(crate) fn key(&self) -> Vec<String> {
        let mut titles: Vec<_> =
            self.columns.iter().map(|column| column.title.to_lowercase()).collect();
        titles.sort();
        titles
    }
}
