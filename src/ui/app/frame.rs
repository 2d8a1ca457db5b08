//! The frame loop: take in results, draw the panels, act on their requests, and start new work.

use std::path::PathBuf;

use egui::{Context, Key, Ui, ViewportCommand};

use super::audio::Audio;
use super::autosave::Autosave;
use super::connection::Connection;
use super::layout;
use super::open_project::{OpenProject, Panels};
use super::type_ahead::TypeAhead;
use super::window::Window;
use crate::ops::Error;
use crate::project::{Document, Project, Recovery};
use crate::ui::dialogs;
use crate::ui::state::{Command, Editor, Host, Preferences, Request, Space, View};
use crate::ui::theme;
use crate::ui::widgets::notice;
use crate::units::Seconds;

/// While one of these or a mouse button is down, edits add to one undo step.
const NUDGE_KEYS: [Key; 4] = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];

/// Whatever reads the view. It is boxed so that the code that builds the view is compiled once.
type Reader<'a> = Box<dyn FnOnce(&mut View, &mut Panels) + 'a>;

/// The whole program, as eframe runs it.
pub struct App {
    pub(super) host: Host,
    pub(super) window: Window,
    pub(super) preferences: Preferences,
    pub(super) audio: Audio,
    pub(super) autosave: Autosave,
    pub(super) project: OpenProject,
    /// The preferences as they are on disk.
    stored_preferences: Preferences,
}

impl App {
    /// Starts opening `project`, or else the last one, or else the demo.
    pub fn new(cc: &eframe::CreationContext, project: Option<PathBuf>, host: Host) -> Self {
        let window = Window::new(cc);
        let preferences = Preferences::load(cc.storage);
        theme::install(&window.ctx);
        window.ctx.set_theme(preferences.theme());
        window.ctx.options_mut(|options| options.zoom_with_keyboard = false);
        window.ctx.add_plugin(TypeAhead::default());

        let autosave = match Recovery::new(&host.recovery_folder()) {
            Ok(recovery) => Autosave::new(recovery, &window.waker),
            Err(error) => {
                warn_of_autosave(&window.ctx, &error.into());
                Autosave::default()
            }
        };
        let connection = Connection::new(host.desktop, preferences.device.clone());
        let mut editor = Editor::new(Document::untitled(Project::default()), "Untitled".to_owned());
        if preferences.in_dialogue {
            editor.selection.space = Space::Dialogue;
        }
        let mut app = Self {
            audio: Audio::new(connection, &window.waker),
            autosave,
            project: OpenProject::new(editor, &host, &window.waker),
            stored_preferences: preferences.clone(),
            preferences,
            window,
            host,
        };
        app.with_view(|view| dialogs::open::at_startup(view, project));
        app.start_new_work();
        app
    }

    pub fn document(&self) -> &Document {
        &self.project.editor.document
    }

    pub fn title(&self) -> &str {
        self.window.title()
    }

    /// Returns the time of the playhead.
    pub fn time(&self) -> Seconds {
        self.audio.status().time
    }

    /// Returns how long a linked game has played, on its own clock.
    pub fn game_time(&self) -> Seconds {
        self.project.live.view().map(|live| live.status.time).unwrap_or_default()
    }

    /// Returns the time in the sound that is being played by itself, if one is.
    pub fn aside_time(&self) -> Option<Seconds> {
        self.audio.status().aside_time
    }

    /// Returns where the curve editor last drew this ratio and pitch, for a test to point at.
    pub fn curve_position(&self, ratio: f64, cents: f64) -> Option<egui::Pos2> {
        self.project.panels.doppler.editor.screen_position(ratio, cents)
    }

    /// Whether another thread has yet to report on the project as it is now.
    pub fn is_busy(&self) -> bool {
        self.project.is_busy() || self.audio.is_busy()
    }

    /// Lets `read` look at the state, and then acts on what it has asked for.
    pub(super) fn with_view(&mut self, read: impl FnOnce(&mut View)) {
        for request in self.collect_requests(Box::new(|view, _| read(view))) {
            self.act(request);
        }
    }

    fn collect_requests(&mut self, read: Reader) -> Vec<Request> {
        let OpenProject { editor, derived, recordings, tasks, live, panels, .. } =
            &mut self.project;
        let mut view = View {
            ctx: &self.window.ctx,
            waker: &self.window.waker,
            host: &self.host,
            preferences: &self.preferences,
            editor,
            project: editor.document.project(),
            selection: editor.selection,
            listening: &editor.listening,
            direction: &editor.direction,
            playback: self.audio.status(),
            activities: tasks.activities(),
            live: live.view(),
            library: derived.files.library(),
            shot_preview: &derived.shot_preview,
            dialogue_preview: &derived.dialogue_preview,
            is_preview_current: derived.is_preview_current(),
            problems: &derived.problems,
            recordings: recordings.status(),
            requests: Vec::new(),
        };
        read(&mut view, panels);
        view.requests
    }

    /// Takes in whatever other threads have finished since the last frame.
    fn take_results(&mut self) {
        self.project.live.poll();
        let results =
            [self.audio.poll(), self.project.derived.poll(), self.project.recordings.poll()];
        for error in results.into_iter().filter_map(Result::err) {
            // A dialog would come back at every step of a drag.
            notice::refuse(&self.window.ctx, error);
        }
        if let Err(error) = self.autosave.poll() {
            warn_of_autosave(&self.window.ctx, &error);
        }
        while let Some(ended) = self.project.tasks.poll(&self.window.waker) {
            self.with_view(|view| match ended.result {
                Ok(continuation) => continuation(view),
                Err(error) => dialogs::report::task_failed(view, ended.kind, &error),
            });
        }
    }

    /// Draws the panels and the first dialog, and acts on all that the user has done in them.
    fn interact(&mut self, ui: &mut Ui) {
        let is_blocked = self.project.panels.dialogs.is_open();
        if ui.input(|input| input.events.contains(&egui::Event::WindowFocused(true))) {
            self.project.derived.refresh_files();
            if !is_blocked {
                self.with_view(dialogs::reload::check_file);
            }
        }
        let commands = if is_blocked { Vec::new() } else { Command::take_pressed(ui) };
        if !commands.is_empty() && ui.text_edit_focused() {
            // What is half typed belongs in what is saved.
            ui.memory_mut(|memory| memory.stop_text_input());
        }

        let of_panels =
            self.collect_requests(Box::new(|view, panels| layout::show(ui, view, panels)));
        // Scrubbing lasts only as long as a panel asks for it.
        self.project.editor.listening.scrubbing = false;
        for request in of_panels.into_iter().chain(commands.into_iter().map(Request::Command)) {
            self.act(request);
        }
        for request in self.collect_requests(Box::new(|view, panels| panels.dialogs.show(view))) {
            self.act(request);
        }
        if !is_blocked {
            for file in ui.input(|input| input.raw.dropped_files.clone()) {
                self.with_view(|view| dialogs::import::dropped(view, file.path()));
            }
        }

        let is_in_gesture = ui.input(|input| {
            input.pointer.any_down() || NUDGE_KEYS.iter().any(|&key| input.key_down(key))
        });
        if !is_in_gesture {
            self.project.editor.document.end_gesture();
            self.project.live.end_gesture(self.project.editor.document.project());
        }
    }

    /// Brings all that follows from the editor up to date: the sound, the plots, the copy, the title.
    fn start_new_work(&mut self) {
        self.project.follow_editor(&mut self.audio, &self.window.waker);
        let editor = &self.project.editor;
        if self.window.is_closing() {
            self.autosave.discard();
        } else {
            self.autosave.follow(editor);
        }
        self.window.set_title(&editor.name(), editor.document.is_unsaved());
        self.preferences.in_dialogue = editor.selection.space == Space::Dialogue;
    }
}

impl eframe::App for App {
    /// This runs even while the window is hidden, so it is where its close button is answered.
    fn logic(&mut self, ctx: &Context, _: &mut eframe::Frame) {
        if !ctx.input(|input| input.viewport().close_requested()) || self.window.is_closing() {
            return;
        }
        if !self.project.panels.dialogs.try_close_all() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
        } else if self.document().is_unsaved() || self.project.tasks.is_writing() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.act(Request::Command(Command::Quit));
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.take_results();
        self.interact(ui);

        let elapsed = Seconds(ui.input(|input| input.unstable_dt).into());
        self.start_new_work();
        let listening = &self.project.editor.listening;
        self.audio.update(listening, self.preferences.volume(), elapsed);
        if self.audio.is_moving(listening) || self.project.live.is_moving() {
            self.window.animate();
        }
        self.window.fit_zoom(self.preferences.zoom);
        if self.preferences != self.stored_preferences
            && let Some(storage) = frame.storage_mut()
        {
            self.preferences.store(storage);
            self.stored_preferences = self.preferences.clone();
        }
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }
}

fn warn_of_autosave(ctx: &Context, error: &Error) {
    let warning = format!("Unsaved work cannot be kept safe from a crash: {error}");
    log::error!("{warning}");
    notice::refuse(ctx, warning);
}
