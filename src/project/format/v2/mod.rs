//! The schema of format 2. It is frozen: `tests/fixtures/format-2.passby` must open for good.
//!
//! It keeps the rules of [format 1](super::v1), and the structs that have not changed since.

mod attenuation;
mod bake;
mod dialogue;
mod export;
mod limits;
mod log;
mod medium;
mod migration;
mod profile;
mod project;
mod sheet_mapping;
mod shot;
mod sound;
mod wave;

pub use attenuation::Attenuation;
pub use bake::{Bake, BitDepth, Level, Model, Variations};
pub use dialogue::{Dialogue, Placement, Scene};
pub use export::{AttenuationCurve, Content, DialogueFormat, Engine, Export};
pub use limits::{Silence, Specification, SubtitleLimits};
pub use log::{LogMapping, LogRole, TimeUnit};
pub use medium::{Air, Medium, World};
pub use profile::Profile;
pub use project::File;
pub use sheet_mapping::{Field, SheetColumn, SheetMapping};
pub use shot::{Emitter, Listener, Motion, Reference, Shot};
pub use sound::{ChannelMode, LoopPoints};
pub use wave::{Context, Line, Take, Verdict, Version, Wave};

pub use super::v1::{
    Actor, Audio, BuiltIn, Camera, CodeLanguage, CurveFormat, Gender, IntensityRule, Plurality,
    Points, Position, Shape, Smoothing, Sound, Status, Step, Tags, Target, VelocitySource, Voice,
};
