//! The error of the exports that spell dialogue out for middleware.

use crate::dialogue::DialogueError;

/// The reason why a dialogue cannot be exported to Wwise or Unreal.
#[derive(Debug, thiserror::Error)]
pub enum ExportDialogueError {
    /// The listeners of one step can be in too many combinations of states.
    #[error(transparent)]
    TooManyGroups(DialogueError),
    /// `line` is the one that is spelled out for the most audiences, and so the one to look at first.
    #[error(
        "spelled out for Unreal, the dialogue is over the limit of {limit} contexts; \
         the line {line} makes the most, one for each of its {audiences} audiences, \
         so name its listeners"
    )]
    TooManyContexts { limit: usize, line: String, audiences: usize },
    /// Two contexts of a wave would be one object in Wwise.
    #[error("wave \"{wave}\" has the context \"{context}\" twice; merge them")]
    RepeatedContext { wave: String, context: String },
}
