//! The window's state, and its frame: read the input, lay out the panels, act on their requests.

mod actions;
mod arrivals;
mod autosave;
mod catch_up;
mod deriver;
mod dialogs;
mod exports;
mod file_actions;
mod file_picker;
mod jobs;
mod layout;
mod preferences;
mod safekeeping;
mod waker;

use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, Key, ViewportCommand};

use super::dialogs::export_curve::CurveExport;
use super::dialogs::export_dialogue::DialogueExport;
use super::dialogs::render::RenderChoices;
use super::state::{Command, PlaybackTarget, Request, Selection, Space, Transport};
use super::{dialogue, doppler, theme};
use crate::curve::Curve;
use crate::dialogue::Direction;
use crate::files;
use crate::ops::preview::{Audition, DialoguePreview, ShotPreview};
use crate::ops::{Job, LibraryWatcher, Link, Problem};
use crate::project::{CodeLanguage, Document, Project};
use crate::units::Seconds;
use arrivals::Arrival;
use autosave::Autosave;
use deriver::Deriver;
use dialogs::Dialog;
use file_actions::Leaving;
use file_picker::FilePicker;
use jobs::Finished;
use preferences::Preferences;
use waker::waker;

/// Without a graphics card, drawing flat out would keep edits and the sound waiting for the processor.
const SOFTWARE_PAUSE: Duration = Duration::from_millis(120);

/// What the window may use outside itself.
#[derive(Clone)]
pub struct Host {
    /// The sound device and the system's file dialogs, which a test does without.
    pub desktop: bool,
    /// For its own files.
    pub folder: PathBuf,
}

impl Host {
    fn recovery_folder(&self) -> PathBuf {
        self.folder.join("recovery")
    }

    /// Where the demo's recordings are until it is saved.
    fn demo_audio(&self) -> PathBuf {
        self.folder.join("demo-audio")
    }
}

pub struct App {
    ctx: Context,
    document: Document,
    /// For a project that has no file yet.
    untitled_name: String,
    host: Host,
    autosave: Autosave,
    /// The version of the project's file that the user has been told about.
    noticed_change: Option<crate::project::FileVersion>,
    selection: Selection,
    programme: PlaybackTarget,
    direction: Direction,
    play_when_ready: bool,
    ghost: Option<Curve>,
    transport: Transport,
    loader: LibraryWatcher,
    /// The files that are heard or checked, and what that was worked out from.
    links: Option<(Project, Audition, Vec<Link>)>,
    /// Dropped or chosen files that are being read. They enter the project only if they can be.
    arrivals: Vec<Arrival>,
    deriver: Deriver,
    preview: ShotPreview,
    spoken: DialoguePreview,
    problems: Vec<Problem>,
    doppler: doppler::Workspace,
    dialogue: dialogue::Workspace,
    dialog: Option<Dialog>,
    picker: FilePicker,
    curve_export: CurveExport,
    code_language: CodeLanguage,
    dialogue_export: DialogueExport,
    render: RenderChoices,
    /// What it is doing, and the work.
    job: Option<(String, Job<Finished>)>,
    preferences: Preferences,
    stored_preferences: Preferences,
    title: String,
    closing: bool,
    /// Between the frames that only move the playhead.
    animation_pause: Duration,
}

impl App {
    /// Opens `project`, or else the last one, or else the demo.
    pub fn new(cc: &eframe::CreationContext, project: Option<PathBuf>, host: Host) -> Self {
        let ctx = cc.egui_ctx.clone();
        theme::install(&ctx);
        let preferences = Preferences::load(cc.storage);
        ctx.set_theme(preferences.theme());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let mut app = Self {
            document: Document::untitled(Project::default()),
            untitled_name: "Untitled".to_owned(),
            autosave: Autosave::new(&host.recovery_folder(), &ctx),
            noticed_change: None,
            selection: Selection::default(),
            programme: PlaybackTarget::default(),
            direction: Direction::default(),
            play_when_ready: false,
            links: None,
            spoken: DialoguePreview::default(),
            dialogue: dialogue::Workspace::default(),
            dialogue_export: DialogueExport::default(),
            ghost: None,
            transport: Transport::new(
                host.desktop,
                preferences.device.clone(),
                preferences.volume(),
            ),
            loader: LibraryWatcher::new(&waker(&ctx)),
            arrivals: Vec::new(),
            deriver: Deriver::new(ctx.clone()),
            preview: ShotPreview::default(),
            problems: Vec::new(),
            doppler: doppler::Workspace::default(),
            dialog: None,
            picker: FilePicker::new(host.desktop),
            curve_export: CurveExport::default(),
            code_language: CodeLanguage::default(),
            render: RenderChoices::default(),
            job: None,
            stored_preferences: preferences.clone(),
            preferences,
            title: String::new(),
            closing: false,
            animation_pause: if draws_in_software(cc) { SOFTWARE_PAUSE } else { Duration::ZERO },
            ctx,
            host,
        };
        let last = app.preferences.recent.first().filter(|path| path.exists()).cloned();
        app.leave(project.or(last).map_or(Leaving::Demo, Leaving::Open));
        if app.preferences.in_dialogue {
            app.selection.space = Space::Dialogue;
        }
        app.offer_recovery();
        app.catch_up();
        app
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn time(&self) -> Seconds {
        self.transport.time()
    }

    /// Where the curve editor last drew this ratio and pitch.
    pub fn curve_position(&self, ratio: f64, cents: f64) -> Option<egui::Pos2> {
        self.doppler.editor.screen_position(ratio, cents)
    }

    /// Whether another thread has yet to report on the project as it is now.
    pub fn is_busy(&self) -> bool {
        self.loader.is_busy()
            || !self.arrivals.is_empty()
            || self.deriver.is_busy()
            || self.job.is_some()
            || self.dialogue.is_busy()
            || self.dialog.as_ref().is_some_and(Dialog::is_busy)
    }

    fn name(&self) -> String {
        self.document.path().map_or_else(|| self.untitled_name.clone(), files::file_stem)
    }

    fn report(&mut self, title: &'static str, error: impl ToString) {
        self.dialog = Some(Dialog::Message { title, text: error.to_string() });
        self.ctx.request_repaint();
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested())
            && !self.closing
            && self.document.is_unsaved()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.ask_to_leave(Leaving::Quit);
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.poll_job();
        self.poll_picker();
        if ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.deriver.visit += 1;
            self.loader.refresh();
            if self.dialog.is_none() && !self.picker.is_open() {
                self.notice_change_on_disk();
            }
        }
        let blocked = self.dialog.is_some() || self.picker.is_open();
        let commands = if blocked { Vec::new() } else { Command::take_pressed(ui) };
        if !commands.is_empty() && ui.text_edit_focused() {
            // What is half typed belongs in what is saved.
            ui.memory_mut(|memory| memory.stop_text_input());
        }

        let requests = self.lay_out(ui);
        self.transport.scrubbing = false;
        for request in requests.into_iter().chain(commands.into_iter().map(Request::Command)) {
            self.act(request);
            ui.request_repaint();
        }
        self.show_dialog(ui);
        if !blocked {
            let dropped = ui.input(|input| input.raw.dropped_files.clone());
            dropped.iter().for_each(|file| self.take_dropped(file.path()));
        }
        let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
        if !ui.input(|input| {
            input.pointer.any_down() || arrows.iter().any(|&key| input.key_down(key))
        }) {
            self.document.end_gesture();
        }

        self.catch_up();
        self.fit_zoom();
        self.preferences.in_dialogue = self.selection.space == Space::Dialogue;
        self.transport.update(ui.input(|input| input.unstable_dt).into());
        if self.transport.is_moving() {
            ui.request_repaint_after(self.animation_pause);
        }
        if let Some(storage) =
            frame.storage_mut().filter(|_| self.preferences != self.stored_preferences)
        {
            self.preferences.store(storage);
            self.stored_preferences = self.preferences.clone();
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}

fn draws_in_software(cc: &eframe::CreationContext) -> bool {
    cc.wgpu_render_state
        .as_ref()
        .is_some_and(|state| state.adapter.get_info().device_type == eframe::wgpu::DeviceType::Cpu)
}
