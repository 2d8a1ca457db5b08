//! What a panel may read, and what it may ask for.

use std::ops::Range;
use std::path::PathBuf;

use super::{Command, Selection, Space, Tab, Transport};
use crate::curve::Curve;
use crate::dialogue::{Dialogue, Direction, LineAt, Scene};
use crate::doppler::{Profile, World};
use crate::entity::Id;
use crate::exchange::position_log::Party;
use crate::files::Table;
use crate::ops::preview::{DialoguePreview, ShotPreview};
use crate::ops::{Library, Place, Problem};
use crate::project::{Document, Edit, Emitter, Project, Shot};
use crate::units::{Decibels, Seconds};

pub enum Request {
    Edit(Edit),
    /// Takes back the drag in progress.
    CancelGesture,
    Command(Command),
    GoTo(Place),
    Space(Space),
    Tab(Tab),
    /// Selects an actor of a scene, by its place in the cast.
    Placement(Id<Scene>, usize),
    /// Selects a point of a drawn path.
    Knot(usize),
    /// Selects a line, and plays it as soon as its recording has been read.
    Play(LineAt),
    Direct(Direction),
    ImportTable(Box<Table>),
    Open(PathBuf),
    ChooseLog(Party),
    /// Asks whether to convert the paths.
    ChangeUnits(f64),
    PinGhost(Option<Curve>),
    Seek(Seconds),
    /// Seeks, and sounds that moment for as long as it is asked every frame.
    Scrub(Seconds),
    LoopRegion(Option<Range<Seconds>>),
    Volume(Decibels),
    /// `None` is the system's default.
    Device(Option<String>),
}

pub struct View<'a> {
    pub document: &'a Document,
    pub project: &'a Project,
    pub library: &'a Library,
    pub selection: Selection,
    pub transport: &'a Transport,
    /// May be a frame behind the project.
    pub shot_preview: &'a ShotPreview,
    pub is_preview_current: bool,
    pub dialogue_preview: &'a DialoguePreview,
    pub direction: &'a Direction,
    pub problems: &'a [Problem],
    pub ghost: Option<&'a Curve>,
    pub requests: Vec<Request>,
}

impl<'a> View<'a> {
    pub fn shot(&self) -> Option<&'a Shot> {
        self.selection.shot(self.project)
    }

    pub fn emitter(&self) -> Option<&'a Emitter> {
        self.selection.emitter(self.project)
    }

    pub fn profile(&self) -> Option<&'a Profile> {
        self.selection.profile(self.project)
    }

    pub fn dialogue(&self) -> &'a Dialogue {
        &self.project.dialogue
    }

    /// Whether a command's button or menu item is lit.
    pub fn is_on(&self, ui: &egui::Ui, command: Command) -> bool {
        match command {
            Command::Loop => self.transport.looping,
            Command::Hold => self.transport.holding,
            Command::Align => self.transport.aligned,
            Command::Compare => self.transport.comparing,
            Command::LightTheme => !ui.visuals().dark_mode,
            _ => command == Command::hear(self.transport.model),
        }
    }

    pub fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub fn run(&mut self, command: Command) {
        self.request(Request::Command(command));
    }

    pub fn edit(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Project) + Send + 'static,
    ) {
        self.request(Request::Edit(Edit::new(name, change)));
    }

    /// An edit that may refuse, with a reason for the user.
    pub fn try_edit(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Project) -> Result<(), String> + Send + 'static,
    ) {
        self.request(Request::Edit(Edit::checked(name, change)));
    }

    /// Edits the selected profile.
    pub fn edit_profile(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Profile) + Send + 'static,
    ) {
        if let Some(id) = self.selection.profile {
            self.edit(name, move |project| project.profiles.update(id, change));
        }
    }

    /// An edit that may refuse, with a reason for the user.
    pub fn edit_dialogue(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Dialogue) -> Result<(), String> + Send + 'static,
    ) {
        self.try_edit(name, |project| change(&mut project.dialogue));
    }

    /// Edits the selected scene.
    pub fn edit_scene(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Scene, &World) + Send + 'static,
    ) {
        if let Some(id) = self.selection.scene {
            self.edit(name, move |project| {
                project.dialogue.scenes.update(id, |scene| change(scene, &project.world))
            });
        }
    }

    /// Edits the selected emitter.
    pub fn edit_emitter(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Emitter) + Send + 'static,
    ) {
        if let Some(id) = self.selection.emitter {
            self.edit_shot(name, move |shot| shot.emitters.update(id, change));
        }
    }

    /// Edits the selected shot.
    pub fn edit_shot(
        &mut self,
        name: impl Into<String>,
        change: impl FnOnce(&mut Shot) + Send + 'static,
    ) {
        if let Some(id) = self.selection.shot {
            self.edit(name, move |project| project.shots.update(id, change));
        }
    }
}
