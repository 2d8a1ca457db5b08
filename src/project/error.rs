//! Why a project refuses an edit.

use crate::entity::EntityError;

/// Why a project refuses an edit to its profiles, attenuations or shots.
#[derive(Debug, thiserror::Error)]
pub enum ProjectError {
    #[error(transparent)]
    Entity(#[from] EntityError),
    #[error("a project needs at least one profile")]
    NoProfile,
    #[error("the attenuation \"default\" cannot be deleted, because every project needs it")]
    DefaultAttenuation,
    #[error("a shot has at most {limit} emitters")]
    TooManyEmitters { limit: usize },
    #[error(
        "the emitter \"{name}\" would follow itself, in a circle; choose another emitter to follow"
    )]
    CircleOfLayers { name: String },
    #[error("the emitter \"{name}\" follows one that is not in its shot")]
    NoLeader { name: String },
    #[error("the emitter \"{name}\" follows a circle of layers, or a chain of more than {limit}")]
    LayersTooDeep { name: String, limit: usize },
    #[error("the listener cannot follow an emitter")]
    ListenerFollows,
}
