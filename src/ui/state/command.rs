//! Every command, declared once: its label, its tooltip and its key.

use egui::{Key, KeyboardShortcut, Modifiers};
use strum::{EnumMessage, VariantArray};

use crate::doppler::Model;
use crate::ui::widgets::{Choice, EditAction};
use crate::units::SpeedUnit;

/// Something that a menu, a key or the palette can ask for. Each doc comment is its tooltip.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumMessage, VariantArray)]
pub enum Command {
    /// Start an empty project.
    #[strum(message = "New")]
    New,
    /// Open a project file. You can also drop one on the window.
    #[strum(message = "Open…")]
    Open,
    /// Open a fresh copy of the demo.
    #[strum(message = "Open the demo")]
    OpenDemo,
    /// Save the project.
    #[strum(message = "Save")]
    Save,
    /// Save the project under another name. Its links keep working.
    #[strum(message = "Save as…")]
    SaveAs,
    /// Give the selected emitter or line a sound file. You can also drop one on the window.
    #[strum(message = "Load sound…")]
    LoadSound,
    /// Point at a folder, and every missing sound, log and take in it is linked again.
    #[strum(message = "Find missing files…")]
    Relink,
    /// Make a shot from a table of times and positions that the game has logged. You can also drop one on the window.
    #[strum(message = "Import position log…")]
    ImportLog,
    /// Find the speed and distance of a real pass, make a shot of it, and take its Doppler out.
    #[strum(message = "Match a recording…")]
    MatchRecording,
    /// Read a pitch curve from a Wwise work unit or from a CSV or JSON table, and check it for faults.
    #[strum(message = "Import curve…")]
    ImportCurve,
    /// Write the selected profile's curve for Wwise, Unreal, Unity, FMOD or Godot, or as a table.
    #[strum(message = "Export pitch curve…")]
    ExportCurve,
    /// Put the selected profile's curve on an object in a running Wwise. You see the changes first.
    #[strum(message = "Push to Wwise…")]
    PushToWwise,
    /// Write the selected attenuation's volume or low-pass curve, or push both to Wwise.
    #[strum(message = "Export attenuation…")]
    ExportAttenuation,
    /// Write source code for a programmer. It works out the Doppler ratio or, from the Dialogue workspace, which line to play.
    #[strum(message = "Export code…")]
    ExportCode,
    /// Put this project into a Godot, Unity or Unreal game, with components that play it. You need no code.
    #[strum(message = "Send to game…")]
    SendToGame,
    /// Repeat every export that the project remembers, and see whether the game needs a new build.
    #[strum(message = "Export all again…")]
    ExportAgain,
    /// Read a script or a cast from CSV, TSV or XLSX. You see the changes before they apply.
    #[strum(message = "Import sheet…")]
    ImportSheet,
    /// Link a folder of recordings by their file names. You can also drop one on the window.
    #[strum(message = "Link folder…")]
    LinkFolder,
    /// Write the script, the cast, recording scripts, a coverage report, or files for a game, Wwise, FMOD or Unreal.
    #[strum(message = "Export dialogue…")]
    ExportDialogue,
    /// Write the shot or the scene to a WAV file, as you hear it. A shot can be baked with its peak at a set time.
    #[strum(message = "Render to WAV…")]
    Render,
    /// Close Passby.
    #[strum(message = "Quit")]
    Quit,
    /// Take back the last change.
    #[strum(message = "Undo")]
    Undo,
    /// Make the change again.
    #[strum(message = "Redo")]
    Redo,
    /// Move the selected points of the curve to the clipboard.
    #[strum(message = "Cut")]
    Cut,
    /// Copy the selected points or lines, as text that a spreadsheet takes.
    #[strum(message = "Copy")]
    Copy,
    /// Paste points onto the curve, or text into the table of lines.
    #[strum(message = "Paste")]
    Paste,
    /// Make a copy of the row that you clicked last in the list on the left.
    #[strum(message = "Duplicate")]
    Duplicate,
    /// Delete the selected points, lines or step, or the row that you clicked last on the left.
    #[strum(message = "Delete")]
    Delete,
    /// Select every point of the curve, or every line in the table.
    #[strum(message = "Select all")]
    SelectAll,
    /// Add a scene, and name it.
    #[strum(message = "New scene")]
    NewScene,
    /// Type the scene's next lines: speaker, Tab, text, Enter.
    #[strum(message = "Write in the scene")]
    WriteInScene,
    /// Make two voices one, as when a script spells a name in two ways.
    #[strum(message = "Merge voices…")]
    MergeVoices,
    /// Play from the playhead, or stop.
    #[strum(message = "Play or stop")]
    PlayOrStop,
    /// Go to the start.
    #[strum(message = "Rewind")]
    Rewind,
    /// Repeat the shot, or the region set by Shift-dragging on the timeline.
    #[strum(message = "Loop")]
    Loop,
    /// Freeze the motion at the playhead, and keep hearing the pitch of that moment.
    #[strum(message = "Hold")]
    Hold,
    /// Switch between no Doppler and the model that you were hearing.
    #[strum(message = "Bypass")]
    Bypass,
    /// Switch between this profile and side B. That is real physics, unless you pin the curve or choose another under Compare with.
    #[strum(message = "A/B")]
    Compare,
    /// Hear the recording that the shot was matched to, in time with it and as loud.
    #[strum(message = "Reference")]
    HearReference,
    /// Real sound takes time to arrive. Skip that delay in the Physical model, so that its pass lines up with the game's.
    #[strum(message = "Skip delay")]
    Align,
    /// Hear your profile with the roughness, timing and panning that Godot's own mixer adds. Rendered files are not affected.
    #[strum(message = "Godot mixer")]
    GodotMixer,
    /// Hear the sound with no change of pitch.
    #[strum(message = "Hear no Doppler")]
    HearOff,
    /// Hear your profile, as the game and its middleware will play it.
    #[strum(message = "Hear the game")]
    HearGame,
    /// Hear Unreal's built-in Doppler at the profile's intensity. It ignores the curve.
    #[strum(message = "Hear Unreal")]
    HearUnreal,
    /// Hear Godot's built-in Doppler. It ignores the curve and the intensity.
    #[strum(message = "Hear Godot")]
    HearGodot,
    /// Hear what real air would do, with its delay and its loss of treble. It ignores the profile.
    #[strum(message = "Hear the physics")]
    HearPhysical,
    /// Choose another program to speak the lines that have no take. It is not saved in the project.
    #[strum(message = "Synthetic voices…")]
    OwnVoices,
    /// Let a game on this computer link with Passby. It then plays each edit as you make it.
    #[strum(message = "Live")]
    Live,
    /// Show what the game plays on the stage and the timeline, in place of what is selected.
    #[strum(message = "Watch the game")]
    WatchGame,
    /// Make a shot of the game's last minute, and loop its latest pass.
    #[strum(message = "Keep that pass")]
    KeepPass,
    /// Choose the port on which Passby waits for the game.
    #[strum(message = "Live port…")]
    LivePort,
    /// Open every folded group of settings, or fold them again.
    #[strum(message = "Show every setting")]
    EverySetting,
    /// Switch between the dark theme and the light one.
    #[strum(message = "Light theme")]
    LightTheme,
    /// Show and type every speed in kilometres per hour. The project does not change.
    #[strum(message = "Speeds in km/h")]
    SpeedsInKilometres,
    /// Show and type every speed in miles per hour. The project does not change.
    #[strum(message = "Speeds in mph")]
    SpeedsInMiles,
    /// Show and type every speed in metres per second. The project does not change.
    #[strum(message = "Speeds in m/s")]
    SpeedsInMetres,
    /// Show and type every speed as the game has it, such as in centimetres per second.
    #[strum(message = "Speeds in game units")]
    SpeedsInGameUnits,
    /// Draw pitch curves and hear them on moving sources.
    #[strum(message = "Doppler workspace")]
    ShowDoppler,
    /// Work on voices, lines, recordings and scenes.
    #[strum(message = "Dialogue workspace")]
    ShowDialogue,
    /// Make everything bigger, as far as the window has room.
    #[strum(message = "Zoom in")]
    ZoomIn,
    /// Make everything smaller.
    #[strum(message = "Zoom out")]
    ZoomOut,
    /// Go back to the usual size.
    #[strum(message = "Actual size")]
    ZoomReset,
    /// Find any command by typing.
    #[strum(message = "Command palette…")]
    Palette,
    /// See every key, and what the mouse does.
    #[strum(message = "Keys and gestures")]
    Shortcuts,
    /// See the faults and device errors that Passby has noted. Send it with a bug report.
    #[strum(message = "Open the log")]
    OpenLog,
}

/// One menu of the menu bar.
pub struct Menu {
    pub title: &'static str,
    /// Its commands, in groups that a line separates.
    pub groups: &'static [&'static [Command]],
}

impl Command {
    /// The menu bar and the sheet of keys both follow this layout.
    pub const MENUS: [Menu; 6] = {
        use Command::*;
        [
            Menu {
                title: "File",
                groups: &[
                    &[New, Open, OpenDemo],
                    &[Save, SaveAs],
                    &[
                        LoadSound,
                        ImportLog,
                        MatchRecording,
                        ImportCurve,
                        ImportSheet,
                        LinkFolder,
                        Relink,
                    ],
                    &[
                        SendToGame,
                        ExportCurve,
                        PushToWwise,
                        ExportAttenuation,
                        ExportCode,
                        ExportDialogue,
                        ExportAgain,
                        Render,
                    ],
                    &[Quit],
                ],
            },
            Menu {
                title: "Edit",
                groups: &[
                    &[Undo, Redo],
                    &[Cut, Copy, Paste, Duplicate, Delete, SelectAll],
                    &[NewScene, WriteInScene, MergeVoices],
                ],
            },
            Menu {
                title: "Playback",
                groups: &[
                    &[PlayOrStop, Rewind, Loop, Hold],
                    &[HearOff, HearGame, HearUnreal, HearGodot, HearPhysical],
                    &[Align, Bypass, Compare, HearReference, GodotMixer],
                    &[OwnVoices],
                ],
            },
            Menu { title: "Game", groups: &[&[Live, WatchGame, KeepPass], &[LivePort]] },
            Menu {
                title: "View",
                groups: &[
                    &[ShowDoppler, ShowDialogue],
                    &[ZoomIn, ZoomOut, ZoomReset],
                    &[SpeedsInKilometres, SpeedsInMiles, SpeedsInMetres, SpeedsInGameUnits],
                    &[EverySetting, LightTheme],
                ],
            },
            Menu { title: "Help", groups: &[&[Palette, Shortcuts], &[OpenLog]] },
        ]
    };

    /// Returns the command that switches to this model.
    pub fn hear(model: Model) -> Self {
        match model {
            Model::Off => Self::HearOff,
            Model::Game => Self::HearGame,
            Model::Unreal => Self::HearUnreal,
            Model::Godot => Self::HearGodot,
            Model::Physical => Self::HearPhysical,
        }
    }

    /// Returns the command that shows speeds in this unit.
    pub fn show_speeds_in(unit: SpeedUnit) -> Self {
        match unit {
            SpeedUnit::KilometresPerHour => Self::SpeedsInKilometres,
            SpeedUnit::MilesPerHour => Self::SpeedsInMiles,
            SpeedUnit::MetresPerSecond => Self::SpeedsInMetres,
            SpeedUnit::GameUnits => Self::SpeedsInGameUnits,
        }
    }

    /// Returns what it asks of the selection, if it is one of the commands that act on that.
    pub fn edit_action(self) -> Option<EditAction> {
        Some(match self {
            Self::Cut => EditAction::Cut,
            Self::Copy => EditAction::Copy,
            Self::Paste => EditAction::Paste,
            Self::Duplicate => EditAction::Duplicate,
            Self::Delete => EditAction::Delete,
            Self::SelectAll => EditAction::SelectAll,
            _ => return None,
        })
    }

    /// Returns its keys. The first is the one that menus show.
    pub fn shortcuts(self) -> Vec<KeyboardShortcut> {
        let plain = |key| vec![KeyboardShortcut::new(Modifiers::NONE, key)];
        let command = |key| vec![KeyboardShortcut::new(Modifiers::COMMAND, key)];
        let shifted = |key| vec![KeyboardShortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, key)];
        match self {
            Self::New => command(Key::N),
            Self::Open => command(Key::O),
            Self::Save => command(Key::S),
            Self::SaveAs => shifted(Key::S),
            Self::LoadSound => command(Key::L),
            Self::ExportCurve => command(Key::E),
            Self::ImportSheet => command(Key::I),
            Self::LinkFolder => shifted(Key::L),
            Self::ExportDialogue => shifted(Key::E),
            Self::Render => command(Key::R),
            Self::SendToGame => command(Key::G),
            Self::GodotMixer => plain(Key::G),
            Self::Quit => command(Key::Q),
            Self::Undo => command(Key::Z),
            Self::Redo => [shifted(Key::Z), command(Key::Y)].concat(),
            Self::Cut => command(Key::X),
            Self::Copy => command(Key::C),
            Self::Paste => command(Key::V),
            Self::Duplicate => command(Key::D),
            Self::Delete => plain(Key::Delete),
            Self::SelectAll => command(Key::A),
            Self::NewScene => shifted(Key::N),
            Self::WriteInScene => command(Key::T),
            Self::PlayOrStop => plain(Key::Space),
            Self::Rewind => plain(Key::Home),
            Self::Loop => plain(Key::L),
            Self::Hold => plain(Key::H),
            Self::Bypass => plain(Key::B),
            Self::Compare => plain(Key::A),
            Self::Live => shifted(Key::G),
            Self::WatchGame => plain(Key::W),
            Self::KeepPass => plain(Key::K),
            Self::HearReference => plain(Key::R),
            Self::Align => plain(Key::T),
            Self::HearOff => plain(Key::Num1),
            Self::HearGame => plain(Key::Num2),
            Self::HearUnreal => plain(Key::Num3),
            Self::HearGodot => plain(Key::Num4),
            Self::HearPhysical => plain(Key::Num5),
            Self::ShowDoppler => command(Key::Num1),
            Self::ShowDialogue => command(Key::Num2),
            Self::ZoomIn => [command(Key::Plus), command(Key::Equals), shifted(Key::Plus)].concat(),
            Self::ZoomOut => command(Key::Minus),
            Self::ZoomReset => command(Key::Num0),
            Self::Palette => [command(Key::K), shifted(Key::P)].concat(),
            Self::Shortcuts => plain(Key::F1),
            Self::ExportAgain => shifted(Key::A),
            Self::ExportAttenuation => shifted(Key::T),
            Self::PushToWwise => shifted(Key::W),
            Self::Relink
            | Self::MergeVoices
            | Self::OwnVoices
            | Self::LivePort
            | Self::OpenDemo
            | Self::OpenLog
            | Self::EverySetting
            | Self::LightTheme
            | Self::SpeedsInKilometres
            | Self::SpeedsInMiles
            | Self::SpeedsInMetres
            | Self::SpeedsInGameUnits
            | Self::ImportLog
            | Self::MatchRecording
            | Self::ImportCurve
            | Self::ExportCode => Vec::new(),
        }
    }

    pub fn shortcut_text(self, ctx: &egui::Context) -> String {
        self.shortcuts().first().map(|shortcut| ctx.format_shortcut(shortcut)).unwrap_or_default()
    }

    pub fn tooltip(self, ctx: &egui::Context) -> String {
        let help = self.help();
        match self.shortcut_text(ctx) {
            key if key.is_empty() => help,
            key => format!("{help}\n{key}"),
        }
    }

    /// Takes this frame's shortcuts out of the input. Plain keys and undo belong to a text field
    /// while it is being typed in.
    pub fn take_pressed(ctx: &egui::Context) -> Vec<Self> {
        let is_typing = ctx.text_edit_focused();
        let mut pressed = Vec::new();
        ctx.input_mut(|input| {
            input.events.retain(|event| {
                let &egui::Event::Key { key, modifiers, pressed: true, repeat, .. } = event else {
                    return true;
                };
                let Some(command) = Self::with_shortcut(key, modifiers) else { return true };
                let is_history = matches!(command, Self::Undo | Self::Redo);
                // Fields and editors read the keys of the clipboard and the selection themselves.
                let is_widgets = command.edit_action().is_some() && command != Self::Duplicate;
                if is_widgets || is_typing && (is_history || modifiers.is_none()) {
                    return true;
                }
                // Only undo and redo repeat while their keys are held.
                if is_history || !repeat {
                    pressed.push(command);
                }
                false
            });
        });
        pressed
    }

    fn with_shortcut(key: Key, modifiers: Modifiers) -> Option<Self> {
        let is_pressed = |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers)
        };
        Self::VARIANTS.iter().copied().find(|command| command.shortcuts().iter().any(is_pressed))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn each_command_is_in_one_menu_and_no_two_share_a_key() {
        let keys: Vec<_> =
            Command::VARIANTS.iter().flat_map(|command| command.shortcuts()).collect();
        assert_eq!(keys.iter().collect::<HashSet<_>>().len(), keys.len());
        assert!(keys.iter().all(|key| !key.modifiers.ctrl), "Ctrl has to be Cmd on macOS");
        let listed: Vec<_> = Command::MENUS.iter().flat_map(|menu| menu.groups.concat()).collect();
        assert_eq!(listed.len(), Command::VARIANTS.len());
        assert!(Command::VARIANTS.iter().all(|command| listed.contains(command)));
    }
}
