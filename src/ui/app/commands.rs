//! What each command does.

use super::App;
use crate::doppler::Model;
use crate::ui::dialogs::{self, CloseAction};
use crate::ui::dialogue;
use crate::ui::state::{Command, Editor, Preferences, Space};
use crate::ui::widgets::{Choice, EditTarget, Form, notice};
use crate::units::SpeedUnit;

const ZOOM_STEP: f32 = 0.1;

impl App {
    pub(super) fn run(&mut self, command: Command) {
        let Self { project, audio, window, preferences, .. } = self;
        let ctx = &window.ctx;
        let editor = &mut project.editor;
        let listening = &mut editor.listening;
        match command {
            Command::New => self.close_project(CloseAction::New),
            Command::Open => self.with_view(dialogs::close::choose_project),
            Command::OpenDemo => self.close_project(CloseAction::Demo),
            Command::Save => self.with_view(|view| dialogs::save::save(view, None)),
            Command::SaveAs => self.with_view(|view| dialogs::save::save_as(view, None)),
            Command::Quit => self.close_project(CloseAction::Quit),

            Command::LoadSound => self.with_view(dialogs::import::choose_sound),
            Command::ImportLog => self.with_view(|view| dialogs::import::choose_log(view, None)),
            Command::MatchRecording => self.with_view(dialogs::matching::choose_file),
            Command::ImportCurve => self.with_view(dialogs::import_curve::choose_file),
            Command::ImportSheet => self.with_view(dialogs::review::choose_sheet),
            Command::LinkFolder => self.with_view(dialogs::review::choose_folder),
            Command::Relink => self.with_view(dialogs::relink::choose_folder),

            Command::SendToGame => self.with_view(dialogs::send_to_game::open),
            Command::ExportCurve => self.with_view(dialogs::export_curve::open),
            Command::ExportAttenuation => self.with_view(dialogs::export_attenuation::open),
            Command::PushToWwise => self.push_to_wwise(),
            Command::ExportCode => self.with_view(dialogs::export_code::open),
            Command::ExportDialogue => self.with_view(dialogs::export_dialogue::open),
            Command::ExportAgain => self.with_view(dialogs::export_again::open),
            Command::Render => self.with_view(dialogs::render::open),

            // A drag in progress would put its own version of the project back.
            Command::Undo | Command::Redo if ctx.dragged_id().is_some() => {}
            Command::Undo => undo(editor, ctx),
            Command::Redo => redo(editor, ctx),

            Command::Cut
            | Command::Copy
            | Command::Paste
            | Command::Duplicate
            | Command::Delete
            | Command::SelectAll => edit_selection(ctx, command),
            Command::NewScene => self.with_view(dialogue::add_scene),
            Command::WriteInScene => self.with_view(dialogue::write_in_scene),
            Command::MergeVoices => self.with_view(dialogs::merge_voices::open),

            Command::PlayOrStop => {
                let is_sounding = audio.status().is_playing || listening.holding;
                project.set_playing(!is_sounding, audio);
            }
            Command::Rewind => audio.connection.seek(listening.start()),
            Command::Loop => listening.looping = !listening.looping,
            Command::Hold => listening.holding = !listening.holding,
            Command::Align => listening.aligned = !listening.aligned,
            Command::GodotMixer => listening.toggle_mixer(),
            Command::Bypass => listening.toggle_bypass(),
            Command::Compare => listening.toggle_comparing(),
            Command::HearReference => toggle_reference(editor, ctx),
            Command::HearOff => listening.hear(Model::Off),
            Command::HearGame => listening.hear(Model::Game),
            Command::HearUnreal => listening.hear(Model::Unreal),
            Command::HearGodot => listening.hear(Model::Godot),
            Command::HearPhysical => listening.hear(Model::Physical),
            Command::OwnVoices => self.with_view(dialogs::own_voices::open),

            Command::Live if project.live.is_on() => project.live.switch_off(),
            Command::Live => self.go_live(),
            Command::WatchGame => project.live.is_watching ^= project.live.is_on(),
            Command::KeepPass => self.keep_pass(),
            Command::LivePort => self.with_view(dialogs::live_port::open),

            Command::ShowDoppler => editor.selection.space = Space::Doppler,
            Command::ShowDialogue => editor.selection.space = Space::Dialogue,
            Command::ZoomIn => preferences.zoom = ctx.zoom_factor() + ZOOM_STEP,
            Command::ZoomOut => preferences.zoom = ctx.zoom_factor() - ZOOM_STEP,
            Command::ZoomReset => preferences.zoom = 1.0,
            Command::SpeedsInKilometres => preferences.speed_unit = SpeedUnit::KilometresPerHour,
            Command::SpeedsInMiles => preferences.speed_unit = SpeedUnit::MilesPerHour,
            Command::SpeedsInMetres => preferences.speed_unit = SpeedUnit::MetresPerSecond,
            Command::SpeedsInGameUnits => preferences.speed_unit = SpeedUnit::GameUnits,
            Command::EverySetting => Form::toggle_everything(ctx),
            Command::LightTheme => toggle_theme(preferences, ctx),

            Command::Palette => self.with_view(dialogs::command_palette::open),
            Command::Shortcuts => self.with_view(dialogs::shortcuts::open),
            Command::OpenLog => self.with_view(dialogs::show_log::open),
        }
    }

    /// Starts listening for a game, on the port that the preferences name.
    pub(super) fn go_live(&mut self) {
        let project = self.project.editor.document.project();
        self.project.live.switch_on(self.preferences.live_port, project, &self.window.waker);
    }

    fn keep_pass(&mut self) {
        let recording = self.project.live.recording();
        self.with_view(|view| dialogs::keep_pass::keep(view, recording));
    }

    fn push_to_wwise(&mut self) {
        let selected = self.project.editor.selection.profile;
        self.project.live.wwise_offer.take_if(|&mut offered| Some(offered) == selected);
        self.with_view(dialogs::push::open);
    }
}

fn undo(editor: &mut Editor, ctx: &egui::Context) {
    announce(ctx, "Undid", editor.document.undo_name());
    editor.document.undo();
}

fn redo(editor: &mut Editor, ctx: &egui::Context) {
    announce(ctx, "Redid", editor.document.redo_name());
    editor.document.redo();
}

fn edit_selection(ctx: &egui::Context, command: Command) {
    if !command.edit_action().is_some_and(|action| EditTarget::ask(ctx, action)) {
        notice::refuse(ctx, format!("First click what {} should act on", command.label()));
    }
}

fn toggle_theme(preferences: &mut Preferences, ctx: &egui::Context) {
    preferences.light = !preferences.light;
    ctx.set_theme(preferences.theme());
}

fn toggle_reference(editor: &mut Editor, ctx: &egui::Context) {
    if editor.has_reference() {
        editor.listening.hears_reference ^= true;
    } else {
        notice::refuse(ctx, "Only a shot that is made by Match a recording has a reference");
    }
}

/// Says which step is being undone or redone, if there is one.
fn announce(ctx: &egui::Context, verb: &str, step: Option<&str>) {
    if let Some(step) = step {
        notice::confirm(ctx, format!("{verb}: {}", step.to_lowercase()));
    }
}
