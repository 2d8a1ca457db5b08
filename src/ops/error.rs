//! Why an operation failed.

use std::path::PathBuf;

use crate::dialogue::DialogueError;
use crate::doppler::SupersonicError;
use crate::entity::EntityError;
use crate::exchange::ExportDialogueError;
use crate::exchange::wwise::waapi::WaapiError;
use crate::files::FileError;
use crate::project::{EditError, SaveError};
use crate::units::{OutOfRange, Seconds, counted};

/// The failure of an operation. Its text is written for the user, to follow "error: ".
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Save(#[from] SaveError),
    #[error(transparent)]
    Edit(#[from] EditError),
    #[error(transparent)]
    Entity(#[from] EntityError),
    #[error(transparent)]
    Dialogue(#[from] DialogueError),
    #[error(transparent)]
    Supersonic(#[from] SupersonicError),
    #[error(transparent)]
    ExportDialogue(#[from] ExportDialogueError),

    #[error("there is nothing to render")]
    NothingToRender,
    #[error(
        "the shot \"{0}\" keeps no bake settings; set them in Render to WAV, or with --remember"
    )]
    NoKeptBake(String),
    #[error("the peak at {peak} would not be in a file of {length}; move it, or lengthen the file")]
    PeakOutsideFile { peak: Seconds, length: Seconds },
    #[error("loudness cannot be measured at this sample rate; normalise the peak instead")]
    LoudnessUnmeasurable,
    #[error("the scene's {0}")]
    SceneLength(OutOfRange),
    #[error("the log's {0}; are its times in seconds?")]
    LogLength(OutOfRange),

    #[error("its profile is no longer in the project")]
    ProfileGone,
    #[error(
        "no shot plays the profile \"{0}\", so there are no ratios to limit the curve to; export \
         the whole curve, or give an emitter this profile"
    )]
    ProfileUnplayed(String),
    #[error("its attenuation is no longer in the project")]
    AttenuationGone,
    #[error("the project remembers no export to {}", .0.display())]
    NoSuchExport(PathBuf),
    /// One of the remembered exports failed. `export` describes which.
    #[error("{export}: {cause}")]
    ExportFailed { export: String, cause: Box<Error> },
    #[error(transparent)]
    Waapi(#[from] WaapiError),
    #[error(transparent)]
    Push(#[from] PushError),
    #[error(
        "the dialogue has changed since these changes were worked out, so none was made; try again"
    )]
    StaleProposal,
    #[error(
        "{}: {question}; say which language it is in: --language {} for a translation, or \
         --language {} to replace the texts",
        sheet.display(), question.likely_code, question.source_language
    )]
    LanguageNeeded { sheet: PathBuf, question: Box<LanguageQuestion> },
    #[error("there is no line with the id \"{0}\"")]
    NoSuchLine(String),
    #[error("the line {line} has no recording of its own in {language}")]
    NoOwnTake { line: String, language: String },
    #[error(
        "\"{name}\" is neither a sound file nor exactly one take of the line {line}, which has {}",
        if known.is_empty() { "none".to_owned() } else { known.join(", ") }
    )]
    NoSuchTake { line: String, name: String, known: Vec<String> },

    #[error(
        "port {0} is taken by another program, or by another Passby; close that, or choose another port"
    )]
    PortTaken(u16),
    #[error("cannot listen on port {port}: {cause}")]
    CannotListen { port: u16, cause: std::io::Error },
    #[error("the game has not played an emitter yet, so there is no pass to keep")]
    NothingHeard,
    #[error("the log goes beside the project's file, so save the project first")]
    NoProjectFile,

    #[error("cancelled")]
    Cancelled,
    #[error("{task} was stopped by a fault in Passby: {message}")]
    Panicked { task: String, message: String },
    #[error("cannot start a thread: {0}")]
    NoThread(std::io::Error),
}

/// The reason to doubt that a sheet is in the source language.
#[derive(Debug, thiserror::Error)]
#[error(
    "it would replace {} in {source_language} with what looks like {likely_name}",
    counted(*replaced_count, "source text")
)]
pub struct LanguageQuestion {
    pub(crate) replaced_count: usize,
    pub(crate) source_language: String,
    /// The language that the sheet seems to be in, as a person would call it.
    pub(crate) likely_name: String,
    /// The same language, as a project would spell it.
    pub(crate) likely_code: String,
}

/// Why a curve was not pushed to a Wwise that did answer.
#[derive(Debug, thiserror::Error)]
pub enum PushError {
    #[error("the object has changed in Wwise since you looked, so nothing was pushed; look again")]
    ChangedSinceReview,
    #[error("Wwise did not create the game parameter; create it there, and push again")]
    ParameterNotCreated,
    #[error("{object} is not an attenuation; give the path or the GUID of a ShareSet")]
    NotAnAttenuation { object: String },
    #[error("{name} has no range in Wwise; set it to run from {low} to {high}")]
    ParameterWithoutRange { name: String, low: f64, high: f64 },
    #[error(
        "the curve that Wwise reads back is not the one that was sent; undo in Wwise, and look at the curve there"
    )]
    ReadBackDiffers,
}
