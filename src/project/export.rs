//! The exports that a project remembers, so that one action can redo them all.

use std::path::PathBuf;

use strum::{Display, EnumMessage, EnumString, VariantArray};

use super::bake::Bake;
use super::shot::Shot;
use crate::doppler::{Attenuation, AttenuationCurve, Profile};
use crate::entity::Id;
use crate::units::Cents;

/// An export that has been made once, and can be made again.
#[derive(Clone, Debug, PartialEq)]
pub struct RememberedExport {
    /// The file or folder that is written. A folder whose name looks like a file's, such as `v1.2`,
    /// ends in a slash, so that it is still a folder in a clone where it does not exist yet.
    pub output: PathBuf,
    pub content: ExportContent,
    /// A digest, taken at the last export, of what reaches the game apart from these files: the
    /// settings that the game's code has, or the recordings.
    pub digest: u64,
}

/// What an export writes.
#[derive(Clone, Debug, PartialEq)]
pub enum ExportContent {
    Curve {
        profile: Id<Profile>,
        format: CurveFormat,
        tolerance: Cents,
        range: RatioRange,
        /// The object that a Wwise request is aimed at. If this is empty, a placeholder is written.
        object: String,
    },
    Attenuation(AttenuationExport),
    Code {
        profile: Id<Profile>,
        language: CodeLanguage,
    },
    Dialogue {
        format: DialogueFormat,
        /// `None` means every language, or for Unreal the source language.
        language: Option<String>,
        /// Whether synthetic speech stands in for the lines that have no take.
        speech: bool,
    },
    /// The dialogue runtime, with its data.
    DialogueCode(CodeLanguage),
    Bake {
        shot: Id<Shot>,
        /// The settings of this output alone. With `None` it follows those that the shot keeps.
        own: Option<Bake>,
    },
    /// An engine's code and all of the project's data, in the game's own folder.
    Package(Engine),
}

/// One curve of an attenuation, and how it is exported.
#[derive(Clone, Debug, PartialEq)]
pub struct AttenuationExport {
    pub attenuation: Id<Attenuation>,
    pub curve: AttenuationCurve,
    pub format: CurveFormat,
    /// This is in decibels for the volume, and in percent of the cut-off for the low-pass.
    pub tolerance: f64,
    /// The ShareSet that a Wwise request is aimed at. If this is empty, the request makes one.
    pub object: String,
}

impl AttenuationExport {
    pub fn new(attenuation: Id<Attenuation>, curve: AttenuationCurve, format: CurveFormat) -> Self {
        let tolerance = curve.domain().default_tolerance;
        Self { attenuation, curve, format, tolerance, object: String::new() }
    }
}

/// The ratios that a pitch curve's export covers. The comment on each variant is its tooltip.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum RatioRange {
    /// From the curve's first point to its last.
    #[default]
    #[strum(message = "The whole curve")]
    Whole,
    /// Only the ratios that the shots reach with this profile. Beyond them the game holds the pitch.
    #[strum(message = "What the shots use")]
    Shots,
}

/// The formats that a curve is exported in. The comment on each variant is its tooltip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumMessage, EnumString, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum CurveFormat {
    /// Rows of ratio and cents, to be joined by straight lines.
    #[strum(message = "CSV table")]
    Csv,
    /// The same rows, with the parameter's range and every setting of the profile.
    #[strum(message = "JSON with settings")]
    Json,
    /// WAAPI requests, and beside them a table of points to type in.
    #[strum(message = "Wwise")]
    Wwise,
    /// A CurveTable as CSV. Import it with linear interpolation.
    #[strum(message = "Unreal CurveTable CSV")]
    UnrealTable,
    /// A CurveTable as JSON. Import it with linear interpolation.
    #[strum(message = "Unreal CurveTable JSON")]
    UnrealJson,
    /// A CurveFloat as CSV.
    #[strum(message = "Unreal CurveFloat CSV")]
    UnrealFloat,
    /// A library of curve presets, for a folder named Editor.
    #[strum(message = "Unity curve preset")]
    Unity,
    /// A Curve resource, for Godot 4.4 and later.
    #[strum(message = "Godot Curve")]
    Godot,
    /// A script for Studio's Scripts folder, which puts the curve on the selected event.
    #[strum(message = "FMOD Studio script")]
    Fmod,
}

/// The languages that the game's code is written in. The comment on each variant is its tooltip.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumMessage, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum CodeLanguage {
    /// One header, for Unreal or your own engine.
    #[default]
    #[strum(message = "C++")]
    Cpp,
    /// One file, for Unity or Godot .NET.
    #[strum(message = "C#")]
    Csharp,
    /// One script, for Godot 4.
    #[strum(message = "GDScript")]
    Gdscript,
}

/// The engines that there is a package for. The comment on each variant is its tooltip.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Display, EnumMessage, EnumString, VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Engine {
    /// An add-on and its resources, for Godot 4.4 and later.
    #[default]
    #[strum(message = "Godot")]
    Godot,
    /// A package and its assets, for Unity 2022.3 and later.
    #[strum(message = "Unity")]
    Unity,
    /// A plug-in and a script that imports its assets, for Unreal 5.5 and later.
    #[strum(message = "Unreal")]
    Unreal,
}

/// The formats of dialogue that a game reads. Sheets for people are not among them: those are never
/// redone, as someone may have written in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage)]
pub enum DialogueFormat {
    #[strum(message = "JSON")]
    Json,
    #[strum(message = "Wwise, with dialogue events")]
    WwiseDialogueEvents,
    #[strum(message = "Wwise, with play events")]
    WwisePlayEvents,
    #[strum(message = "Wwise, with an event for each line")]
    WwiseLineEvents,
    #[strum(message = "Unreal")]
    Unreal,
    #[strum(message = "FMOD audio table")]
    Fmod,
}

/// The place that an export takes in its file or folder. Two that take one write over each other.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum ExportSlot {
    WholeFile,
    Code(Id<Profile>, CodeLanguage),
    DialogueCode(CodeLanguage),
    Package(Engine),
    Json {
        language: Option<String>,
    },
    Wwise {
        language: Option<String>,
    },
    Fmod {
        language: Option<String>,
    },
    /// Unreal's files have the same names in any language.
    Unreal,
}

impl ExportContent {
    pub(crate) fn slot(&self) -> ExportSlot {
        match self.clone() {
            Self::Curve { .. } | Self::Attenuation(_) | Self::Bake { .. } => ExportSlot::WholeFile,
            Self::Code { profile, language } => ExportSlot::Code(profile, language),
            Self::DialogueCode(language) => ExportSlot::DialogueCode(language),
            Self::Package(engine) => ExportSlot::Package(engine),
            Self::Dialogue { format, language, .. } => match format {
                DialogueFormat::Json => ExportSlot::Json { language },
                DialogueFormat::WwiseDialogueEvents
                | DialogueFormat::WwisePlayEvents
                | DialogueFormat::WwiseLineEvents => ExportSlot::Wwise { language },
                DialogueFormat::Fmod => ExportSlot::Fmod { language },
                DialogueFormat::Unreal => ExportSlot::Unreal,
            },
        }
    }

    /// Whether it writes every file that `other` does, when both go into one folder.
    pub(crate) fn covers(&self, other: &Self) -> bool {
        match (self.slot(), other.slot()) {
            (ExportSlot::Wwise { language: None }, ExportSlot::Wwise { .. })
            | (ExportSlot::Fmod { language: None }, ExportSlot::Fmod { .. }) => true,
            (own, others) => own == others,
        }
    }

    /// Whether the game loses nothing when this is written over `old`. Another tolerance or another
    /// Wwise object still gives the same curve.
    pub(crate) fn renews(&self, old: &Self) -> bool {
        match (self, old) {
            (
                Self::Curve { profile, format, .. },
                Self::Curve { profile: old_profile, format: old_format, .. },
            ) => profile == old_profile && format == old_format,
            (Self::Bake { shot, .. }, _) => old.shot() == Some(*shot),
            (Self::Attenuation(new), Self::Attenuation(old)) => {
                new.attenuation == old.attenuation
                    && new.curve == old.curve
                    && new.format == old.format
            }
            (Self::Dialogue { format: DialogueFormat::Unreal, language, .. }, _) => matches!(
                old,
                Self::Dialogue { format: DialogueFormat::Unreal, language: old_language, .. }
                    if language == old_language
            ),
            _ => self.slot() != ExportSlot::WholeFile && self.covers(old),
        }
    }

    /// Returns the attenuation that is exported, if one is.
    pub fn attenuation(&self) -> Option<Id<Attenuation>> {
        if let Self::Attenuation(export) = self { Some(export.attenuation) } else { None }
    }

    /// Returns the profile that is exported, if this is its curve or its code.
    pub fn profile(&self) -> Option<Id<Profile>> {
        match *self {
            Self::Curve { profile, .. } | Self::Code { profile, .. } => Some(profile),
            Self::Attenuation(_)
            | Self::Dialogue { .. }
            | Self::DialogueCode(_)
            | Self::Bake { .. }
            | Self::Package(_) => None,
        }
    }

    /// Returns the shot that is baked, if this is a bake.
    pub(crate) fn shot(&self) -> Option<Id<Shot>> {
        if let Self::Bake { shot, .. } = *self { Some(shot) } else { None }
    }
}
