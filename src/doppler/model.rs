//! The models of Doppler that can be heard.

use strum::{Display, EnumMessage, EnumString, VariantArray};

/// Chooses whose Doppler is heard: that of the game, of an engine, or of real air.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumMessage, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Model {
    /// No pitch shift.
    #[strum(message = "Off")]
    Off,
    /// The profile, as the game and its middleware will play it.
    #[default]
    #[strum(message = "Game")]
    Game,
    /// Unreal's own Doppler node at the profile's intensity. It ignores the curve.
    #[strum(message = "Unreal")]
    Unreal,
    /// Godot's own Doppler. It ignores the curve and the intensity.
    #[strum(message = "Godot")]
    Godot,
    /// What air would do, with travel time and absorption. It ignores the profile.
    #[strum(message = "Physical")]
    Physical,
}
