//! What a panel or a dialog may read, and what it may ask for.

use std::ops::Range;
use std::path::PathBuf;
use std::task::Waker;

use super::{
    Activity, Choices, Command, CurveTab, Editor, Host, Listening, LiveView, PlaybackStatus,
    Preferences, RecordingsStatus, Selection, Space, Tab, TaskKind,
};
use crate::dialogue::{Dialogue, Direction, LineAt, Scene};
use crate::doppler::{Attenuation, Mixer, Profile, World};
use crate::entity::Id;
use crate::exchange::position_log::Party;
use crate::files::Table;
use crate::ops::live::LiveStatus;
use crate::ops::preview::SideB;
use crate::ops::preview::{Audition, DialoguePreview, ShotPreview};
use crate::ops::{Error, Inputs, Library, Place, Problem, Progress};
use crate::project::{Document, Edit, Emitter, FileVersion, Project, Recovery, Saved, Shot};
use crate::ui::widgets::Form;
use crate::units::{Decibels, Seconds};

/// The window's state, to be read, and the list of what has been asked of it.
pub struct View<'a> {
    pub ctx: &'a egui::Context,
    /// Waking it draws another frame.
    pub waker: &'a Waker,
    pub host: &'a Host,
    pub preferences: &'a Preferences,

    pub editor: &'a Editor,
    // The next four are parts of the editor that nearly every panel reads.
    pub project: &'a Project,
    pub selection: Selection,
    pub listening: &'a Listening,
    pub direction: &'a Direction,

    pub playback: PlaybackStatus<'a>,
    pub activities: Vec<Activity>,
    /// It is `None` while the Live switch is off.
    pub live: Option<LiveView<'a>>,

    // The rest is worked out in the background, so it may be behind the project.
    pub library: &'a Library,
    pub shot_preview: &'a ShotPreview,
    pub dialogue_preview: &'a DialoguePreview,
    /// Whether the previews have caught up with the project and the selection.
    pub is_preview_current: bool,
    pub problems: &'a [Problem],
    pub recordings: RecordingsStatus<'a>,

    /// What has been asked for. The app acts on it, in order, once the view is no longer in use.
    pub requests: Vec<Request>,
}

/// Something that the app is asked to do.
pub enum Request {
    Command(Command),
    Edit(Edit),
    /// Takes back the drag in progress.
    CancelGesture,

    // Selecting.
    GoTo(Place),
    Space(Space),
    Tab(Tab),
    CurveTab(CurveTab),
    /// Selects an actor of a scene, by its index in the cast.
    Placement(Id<Scene>, usize),
    /// Selects a point of a drawn path.
    Knot(usize),
    Direct(Direction),
    CompareWith(SideB),

    // Listening.
    /// Selects a line, and plays it as soon as its recording has been read.
    Play(LineAt),
    Seek(Seconds),
    /// Plays something other than the selection, from a time in it, while the playhead waits.
    /// It ends when it is over or stopped, and when the playhead or the selection moves.
    PlayAside(Audition, Seconds),
    EndAside,
    /// Seeks, and sounds that moment for as long as it is asked every frame.
    Scrub(Seconds),
    LoopRegion(Option<Range<Seconds>>),
    Volume(Decibels),
    /// Chooses the sound device by its id. `None` is the system's default.
    Device(Option<String>),

    // Starting a flow of dialogs, from a panel.
    Open(PathBuf),
    ImportTable(Box<Table>),
    ChooseLog(Party),
    /// Asks again how the log that this party follows is to be read.
    ReviewLog(Party),
    /// Makes a steady loop of the selected shot's reference, for the selected emitter.
    SteadyReference,
    /// Sets the units per metre, after asking whether to convert the paths.
    ChangeUnits(f64),
    RefreshRecordings,

    // The steps of such a flow.
    /// Shows a dialog, after any that are open already.
    Show(Box<dyn Dialog>),
    Start(Task),
    /// Goes on with a flow once the requests before this one have taken effect.
    Continue(Continuation),
    /// Hands over files that a task has read, so that they are not read again.
    AddToLibrary(Library),
    WwiseUrl(String),
    /// Sets the port of the live link, which moves there if it is on.
    LivePort(u16),
    /// The user's synthetic voices have changed, so all speech is made again.
    ReloadVoices,
    FinishSave(Box<Saved>),
    /// Notes someone else's version of the project's file, so that it is asked about only once.
    NoticeVersion(FileVersion),
    ReplaceProject(Box<NextProject>),
    /// Closes the window without any further question.
    Exit,
}

/// A question, a form or a message, which blocks the window until it is answered.
pub trait Dialog {
    /// Draws one frame of it. It returns itself to stay open, or `None` to close.
    fn show(self: Box<Self>, view: &mut View, choices: &mut Choices) -> Option<Box<dyn Dialog>>;

    /// Whether it is waiting for a job of its own.
    fn is_busy(&self) -> bool {
        false
    }

    /// Cancels any job of its own, so that it can be closed. Returns false if it is too late for that.
    fn try_cancel(&self) -> bool {
        true
    }
}

/// What happens on the window's thread once a task has ended well.
pub type Continuation = Box<dyn FnOnce(&mut View) + Send>;

type Work = Box<dyn FnOnce(&Progress) -> Result<Continuation, Error> + Send>;

/// Slow work for the open project, during which the window can still be used.
pub struct Task {
    /// What it is doing, such as "Rendering pass.wav".
    pub name: String,
    pub kind: TaskKind,
    pub work: Work,
}

/// A project that is to take the place of the open one.
pub struct NextProject {
    pub document: Document,
    /// What it is called if it has no file.
    pub untitled_name: String,
    /// The copy that it was recovered from, which goes on keeping it safe.
    pub recovery: Option<Recovery>,
}

impl NextProject {
    pub fn new(document: Document, untitled_name: &str) -> Self {
        let untitled_name = untitled_name.to_owned();
        Self { document, untitled_name, recovery: None }
    }
}

impl<'a> View<'a> {
    pub fn document(&self) -> &'a Document {
        &self.editor.document
    }

    pub fn shot(&self) -> Option<&'a Shot> {
        self.selection.shot(self.project)
    }

    /// Returns the project's world, in the selected shot's own medium if it has one.
    pub fn shot_world(&self) -> World {
        self.shot().map_or(self.project.world, |shot| shot.world(&self.project.world))
    }

    pub fn emitter(&self) -> Option<&'a Emitter> {
        self.selection.emitter(self.project)
    }

    pub fn profile(&self) -> Option<&'a Profile> {
        self.selection.profile(self.project)
    }

    pub fn attenuation(&self) -> Option<&'a Attenuation> {
        Some(self.project.attenuations.get(self.selection.attenuation?)?)
    }

    pub fn dialogue(&self) -> &'a Dialogue {
        &self.project.dialogue
    }

    /// Returns a snapshot of the project for an operation to read.
    pub fn inputs(&self) -> Inputs {
        Inputs { library: self.library.clone(), ..Inputs::of(self.document()) }
    }

    /// Returns the task of this kind that is running, if one is.
    pub fn activity(&self, kind: TaskKind) -> Option<&Activity> {
        self.activities.iter().find(|activity| activity.kind == kind)
    }

    /// Returns the game, if the stage and the timeline show that in place of the selection.
    pub fn watched_game(&self) -> Option<&'a LiveStatus> {
        self.live.filter(|live| live.is_watching).map(|live| live.status)
    }

    /// Whether a command's button or menu item is lit.
    pub fn is_on(&self, command: Command) -> bool {
        match command {
            Command::Loop => self.listening.looping,
            Command::Hold => self.listening.holding,
            Command::Align => self.listening.aligned,
            Command::GodotMixer => self.listening.mixer == Mixer::Godot,
            Command::Compare => self.listening.comparing,
            Command::Live => self.live.is_some(),
            Command::WatchGame => self.watched_game().is_some(),
            Command::HearReference => self.listening.hears_reference,
            Command::EverySetting => Form::shows_everything(self.ctx),
            Command::LightTheme => self.preferences.light,
            _ => {
                command == Command::hear(self.listening.model)
                    || command == Command::show_speeds_in(self.preferences.speed_unit)
            }
        }
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn run(&mut self, command: Command) {
        self.request(Request::Command(command));
    }

    pub fn show(&mut self, dialog: impl Dialog + 'static) {
        self.request(Request::Show(Box::new(dialog)));
    }

    /// Does `work` on another thread, and then hands its result to `then`. An error gets a message.
    ///
    /// If the project is closed first, `then` is never called.
    pub fn start<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        name: String,
        work: impl FnOnce(&Progress) -> Result<T, Error> + Send + 'static,
        then: impl FnOnce(T, &mut View) + Send + 'static,
    ) {
        let work: Work = Box::new(|progress| {
            let result = work(progress)?;
            Ok(Box::new(|view| then(result, view)))
        });
        self.request(Request::Start(Task { name, kind, work }));
    }
}
