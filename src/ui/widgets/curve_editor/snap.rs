//! The grid that a moved point's y snaps to.

use strum::{EnumMessage, VariantArray};

/// The user's choice of grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, EnumMessage, VariantArray)]
pub(super) enum Snap {
    /// Points go where you put them. Hold Ctrl to snap to 10.
    #[strum(message = "No snap")]
    Off,
    /// Hold Ctrl to move freely.
    #[default]
    #[strum(message = "Snap 1")]
    One,
    /// Hold Ctrl to move freely.
    #[strum(message = "Snap 10")]
    Ten,
    /// Hold Ctrl to move freely.
    #[strum(message = "Snap 100")]
    Hundred,
}

impl Snap {
    /// Returns the grid's spacing. Even a free point is rounded, to keep the project file readable.
    pub fn step(self) -> f64 {
        match self {
            Self::Off => 0.01,
            Self::One => 1.0,
            Self::Ten => 10.0,
            Self::Hundred => 100.0,
        }
    }

    /// Returns the grid that applies while these keys are held. Ctrl turns snapping off, or on.
    pub fn with_modifiers(self, modifiers: egui::Modifiers) -> Self {
        match self {
            _ if !modifiers.command => self,
            Self::Off => Self::Ten,
            _ => Self::Off,
        }
    }
}
