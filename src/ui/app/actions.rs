//! The one place where requests and commands take effect.

use super::App;
use super::dialogs::Dialog;
use super::file_actions::{Leaving, Purpose};
use crate::doppler::Model;
use crate::ops::Place;
use crate::project::Edit;
use crate::ui::state::{Command, Request, Space};
use crate::ui::widgets::notice;
use crate::units::Seconds;

impl App {
    pub(super) fn act(&mut self, request: Request) {
        match request {
            Request::Edit(edit) => self.apply(edit),
            Request::CancelGesture => self.document.cancel_gesture(),
            Request::Command(command) => self.run(command),
            Request::GoTo(place) => self.go_to(place),
            Request::Space(space) => self.selection.space = space,
            Request::Tab(tab) => self.selection.show_tab(tab),
            Request::Placement(scene, index) => {
                self.go_to(Place::Scene { scene, step: self.selection.step });
                self.selection.placement = index;
            }
            Request::Knot(index) => self.selection.knot = index,
            Request::Play(line) => {
                self.go_to(Place::Line(line));
                self.transport.set_playing(false);
                self.play_when_ready = true;
            }
            Request::Direct(direction) => self.direction = direction,
            Request::ImportTable(table) => self.review_sheet(*table),
            Request::Open(path) => self.ask_to_leave(Leaving::Open(path)),
            Request::ChooseLog(party) => self.choose_file(Purpose::Log(Some(party))),
            Request::ChangeUnits(units_per_metre) => {
                self.dialog = Some(Dialog::Units(units_per_metre))
            }
            Request::PinGhost(curve) => self.ghost = curve,
            Request::Seek(time) => self.transport.seek(time),
            Request::Scrub(time) => {
                self.transport.scrubbing = true;
                if (time - self.transport.time()).0.abs() > 0.006 {
                    self.transport.seek(time);
                }
            }
            Request::LoopRegion(region) => {
                self.transport.looping |= region.is_some();
                self.transport.region = region;
            }
            Request::Volume(volume) => {
                (self.transport.volume, self.preferences.volume) = (volume, volume.0)
            }
            Request::Device(id) => {
                self.preferences.device.clone_from(&id);
                self.transport.device = id;
                if let Some(cause) = self.transport.connect() {
                    notice::refuse(&self.ctx, format!("That device cannot be used: {cause}"));
                }
            }
        }
    }

    pub(super) fn apply(&mut self, edit: Edit) {
        if let Err(reason) = self.document.apply(edit) {
            notice::refuse(&self.ctx, reason);
        }
    }

    pub(super) fn go_to(&mut self, place: Place) {
        self.selection.go_to(place);
        self.follow_programme();
        if let Place::Shot { time: Some(time), .. } = place {
            self.transport.seek(time);
        }
    }

    /// Another shot, scene or line starts from its top. A shot loops, and speech does not.
    pub(super) fn follow_programme(&mut self) {
        let now = self.selection.playback_target();
        let before = std::mem::replace(&mut self.programme, now);
        if now == before {
            return;
        }
        self.transport.region = None;
        self.transport.seek(Seconds(0.0));
        if !(now.is_shot() && before.is_shot()) {
            self.transport.set_playing(false);
        }
        if now.is_shot() != before.is_shot() {
            self.transport.looping = now.is_shot();
        }
    }

    fn run(&mut self, command: Command) {
        let transport = &mut self.transport;
        match command {
            Command::New => self.ask_to_leave(Leaving::New),
            Command::Open => self.choose_file(Purpose::Open),
            Command::OpenDemo => self.ask_to_leave(Leaving::Demo),
            Command::Quit => self.ask_to_leave(Leaving::Quit),
            Command::Save => self.save(None),
            Command::SaveAs => self.choose_file(Purpose::SaveAs(None)),
            Command::LoadSound => self.choose_file(Purpose::Sound),
            Command::ExportCurve => self.dialog = Some(Dialog::ExportCurve),
            Command::Relink => self.choose_file(Purpose::Relink),
            Command::ImportLog => self.choose_file(Purpose::Log(None)),
            Command::ImportCurve => self.choose_file(Purpose::Curve),
            Command::PushToWwise => self.open_push_dialog(),
            Command::ExportCode => self.dialog = Some(Dialog::ExportCode),
            Command::ExportAgain => self.dialog = Some(Dialog::ExportAgain),
            Command::ImportSheet => self.choose_file(Purpose::Sheet),
            Command::LinkFolder => self.choose_file(Purpose::Folder),
            Command::ExportDialogue => self.dialog = Some(Dialog::ExportDialogue),
            Command::Render => self.open_render_dialog(),
            // A drag in progress would put its own version of the project back.
            Command::Undo | Command::Redo if self.ctx.dragged_id().is_some() => {}
            Command::Undo => {
                self.announce("Undid", self.document.undo_name());
                self.document.undo();
            }
            Command::Redo => {
                self.announce("Redid", self.document.redo_name());
                self.document.redo();
            }
            Command::PlayOrStop => {
                transport.set_playing(!transport.is_playing() && !transport.holding)
            }
            Command::Rewind => {
                let region = transport.region.as_ref().filter(|_| transport.looping);
                transport.seek(region.map_or(Seconds(0.0), |region| region.start));
            }
            Command::Loop => transport.looping ^= true,
            Command::Hold => transport.holding ^= true,
            Command::Align => transport.aligned ^= true,
            Command::Bypass if transport.model == Model::Off => {
                transport.hear(transport.bypassed_model)
            }
            Command::Bypass | Command::HearOff => transport.hear(Model::Off),
            Command::HearGame => transport.hear(Model::Game),
            Command::HearUnreal => transport.hear(Model::Unreal),
            Command::HearGodot => transport.hear(Model::Godot),
            Command::HearPhysical => transport.hear(Model::Physical),
            Command::Compare => {
                (transport.model, transport.comparing) = (Model::Game, !transport.comparing)
            }
            Command::ShowDoppler => self.selection.space = Space::Doppler,
            Command::ShowDialogue => self.selection.space = Space::Dialogue,
            Command::ZoomIn => self.preferences.zoom = self.ctx.zoom_factor() + 0.1,
            Command::ZoomOut => self.preferences.zoom = self.ctx.zoom_factor() - 0.1,
            Command::ZoomReset => self.preferences.zoom = 1.0,
            Command::Palette => self.dialog = Some(Dialog::Palette(Default::default())),
            Command::Shortcuts => self.dialog = Some(Dialog::Shortcuts),
            Command::LightTheme => {
                self.preferences.light ^= true;
                self.ctx.set_theme(self.preferences.theme());
            }
        }
    }

    fn announce(&self, verb: &str, step: Option<&str>) {
        if let Some(step) = step {
            notice::confirm(&self.ctx, format!("{verb}: {}", step.to_lowercase()));
        }
    }
}
