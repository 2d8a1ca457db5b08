//! Why a log was not read: a fault in the file, or a question that only the user can answer.

use crate::files::FileError;

/// A message names at most this many columns or objects.
const MAX_LISTED: usize = 40;

/// The reason why a table gives no paths.
#[derive(Clone, Debug, PartialEq)]
pub struct LogError {
    pub error: FileError,
    /// What the user has to say, if the file itself is sound.
    pub question: Option<Question>,
}

/// Something that a log does not say about itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    Time,
    FrameRate,
    Position,
}

impl Question {
    /// Returns the error that asks it. `error` says what was found.
    pub(super) fn because(self, error: FileError) -> LogError {
        LogError { error, question: Some(self) }
    }

    fn remedy(self) -> &'static str {
        match self {
            Self::Time => {
                "name the column of times (--column t=HEADER), \
                 or give a rate if each row is one frame (--frame-rate HZ)"
            }
            Self::FrameRate => "give the frame rate (--frame-rate HZ)",
            Self::Position => {
                "say what each column holds (--column ROLE=HEADER, for t, frame, x, y, z, position or object)"
            }
        }
    }
}

impl From<FileError> for LogError {
    fn from(error: FileError) -> Self {
        Self { error, question: None }
    }
}

impl From<LogError> for FileError {
    fn from(LogError { error, question }: LogError) -> Self {
        match question {
            Some(question) => {
                Self { cause: format!("{}; {}", error.cause, question.remedy()), ..error }
            }
            None => error,
        }
    }
}

/// Lists names in quotation marks, as in `"a", "b" and "c"`.
pub(super) fn quoted_list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names = names.into_iter();
    let mut items: Vec<_> =
        names.by_ref().take(MAX_LISTED).map(|name| format!("\"{name}\"")).collect();
    if let unlisted @ 1.. = names.count() {
        items.push(format!("{unlisted} more"));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => "none".to_owned(),
    }
}
