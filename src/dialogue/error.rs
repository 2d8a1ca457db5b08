//! Why the dialogue refuses an edit or cannot answer.

use super::template::Placeholder;
use crate::entity::EntityError;

/// Why the dialogue refuses an edit or cannot answer.
#[derive(Debug, thiserror::Error)]
pub enum DialogueError {
    #[error(transparent)]
    Entity(#[from] EntityError),
    #[error("an actor needs at least one voice")]
    ActorWithoutVoice,
    #[error("a voice cannot be merged into itself")]
    MergeWithItself,
    #[error("a line's id must be one line of text")]
    InvalidLineId,
    #[error("another line has the id {id}")]
    LineIdTaken { id: String },
    #[error("a tag's name must be text without +, = or quotation marks")]
    InvalidTagName,
    #[error("there is already a tag named \"{name}\"")]
    TagNameTaken { name: String },
    #[error("a language needs a name, such as fr or pt-BR")]
    InvalidLanguageName,
    #[error("the project already has the language \"{name}\"")]
    LanguageTaken { name: String },
    #[error("there is no language \"{name}\"; the project has {}", known.join(", "))]
    UnknownLanguage { name: String, known: Vec<String> },
    #[error("the source language can be renamed, but not removed")]
    SourceLanguageRequired,
    #[error(
        "a file name template may have only letters, digits, - and _, and any of {}",
        Placeholder::list()
    )]
    InvalidTemplate,
    #[error(
        "scene \"{scene}\", step {step}: its listeners' states make over {limit} groups, which is \
         too many to export; give the step fewer listeners"
    )]
    TooManyGroups {
        scene: String,
        /// The number of the step, counted from 1.
        step: usize,
        limit: usize,
    },
}
