//! Files for a game and its middleware: written, remembered and redone.

mod attenuation;
mod audio_table;
mod bake;
mod bundle;
mod code;
mod curve;
mod destination;
mod dialogue;
mod dialogue_code;
mod game;
mod game_takes;
mod package;
mod placed_takes;
mod preparation;
mod push;
mod push_attenuation;
mod replacement;
mod reviewed_push;
mod speech;
mod takes;
mod used_ratios;
mod warnings;
mod wwise_voices;

pub(crate) use attenuation::AttenuationTable;
pub(crate) use bake::BakeExport;
pub use curve::fit;
pub(crate) use curve::{extensions, fit_within};
pub use game::GameExport;
pub(crate) use game::{ExportAgain, forget};
pub(crate) use package::folder_warning;
pub(crate) use push::{PitchTarget, WwiseAddress};
pub(crate) use push_attenuation::{AttenuationTarget, PushedCurve};
pub(super) use replacement::sheet_replacement_warning;
pub(crate) use reviewed_push::{PushTarget, ReviewedPush};
pub(crate) use used_ratios::ratio_limits;
pub use warnings::warnings;
