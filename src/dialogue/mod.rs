//! Who says what to whom. The model and its names are Unreal's, extended.
//!
//! A [`Wave`] is one beat of dialogue. Each of its [`Context`]s holds the [`Line`]s that one
//! [`Voice`] says to some listeners, and a line has a [`Version`] in each language. A [`Scene`]
//! puts [`Actor`]s on a stage and plays waves between them.

mod addressee;
mod audiences;
mod axes;
mod cast;
mod context_index;
mod coverage;
mod delivery;
mod error;
mod explanation;
mod export_names;
mod file_names;
mod folder_language;
mod hearing;
mod language;
mod language_guess;
mod line;
mod markup;
mod matching;
mod model;
mod performance;
mod reason;
mod recording;
mod scene;
mod screenplay;
mod step_ids;
mod subtitles;
mod tag;
mod template;
mod turns;
mod upkeep;
mod utterance;
mod vocabulary;
mod voice_merge;
mod wave;
mod writing;

pub use addressee::Addressee;
pub(crate) use axes::{Axes, RelatedStates, StagedRequest};
pub use cast::{Actor, GENDER, Gender, PLURALITY, Plurality, Tags, Voice};
pub(crate) use context_index::ContextIndex;
pub(crate) use coverage::MAX_CHAIN_LENGTH;
pub use coverage::{Coverage, is_minor_change};
pub use delivery::{Delivery, LinkedFolder, Specification, check_template};
pub use error::DialogueError;
pub use export_names::unique_identifier;
pub(crate) use folder_language::{FolderLanguage, FolderLanguages, language_tag};
pub(crate) use hearing::reading_time;
pub use hearing::{Audible, Caveat, Direction, LinePlayback, StandIn, Unplayable};
pub use language::{language_code, same_language};
pub(crate) use language_guess::GuessedLanguage;
pub(crate) use line::UNSAYABLE_VARIABLE;
pub(crate) use markup::without_markup;
pub use matching::{Match, MatchRequest, Rank};
pub use model::{Dialogue, LineAt, ScriptLine, lines_of};
pub(crate) use performance::nearest_line;
pub use performance::{Cue, MatchedLine, Performance};
pub use reason::Reason;
pub use recording::{Status, Take, Verdict};
pub use scene::{Placement, Scene, StateChange, Step};
pub(crate) use screenplay::{Spoken, without_extensions};
pub(crate) use step_ids::StepIds;
pub use subtitles::SubtitleLimits;
pub(crate) use turns::shuffle_seed;
pub use utterance::Utterance;
pub(crate) use utterance::{Register, Timbre, Timbres};
pub(crate) use voice_merge::DroppedSetting;
pub use wave::{Audio, Context, Line, Order, Version, Wave};
pub(crate) use writing::WrittenStep;
