//! The window, driven by the events that a mouse and a keyboard send.

mod bakes;
mod commands;
mod curve_editor;
mod dialogue;
mod edit_menu;
mod files;
mod holes;
mod live;
mod logs;
mod matching;
mod middleware;
mod painting;
mod panels;
mod presets_and_copies;
mod profiles;
mod recordings;
mod safekeeping;
mod scenes;
mod sheets;
mod shots;
#[cfg(target_os = "linux")]
mod snapshots;
mod sounds;
#[cfg(target_os = "linux")]
mod speech;
#[cfg(unix)]
mod tasks;
mod units;
mod vehicles;
#[cfg(target_os = "linux")]
mod walk_throughs;
mod writing;

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use passby::project::Project;
use passby::ui::{App, Host};

use crate::support::Sandbox;

pub struct Window {
    pub harness: Harness<'static, App>,
    /// For the window's own files.
    home: Rc<Sandbox>,
    /// Whether each gesture waits for the work that it starts.
    waits_for_work: bool,
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        std::fs::read(&self.0).map_err(|error| error.to_string())
    }
}

impl Window {
    pub fn open(project: Option<PathBuf>) -> Self {
        Self::at_home(Rc::new(Sandbox::new()), project)
    }

    pub fn at_home(home: Rc<Sandbox>, project: Option<PathBuf>) -> Self {
        Self::remembering(None, home, project)
    }

    /// With what an earlier run has stored.
    pub fn remembering(
        storage: Option<&'static dyn eframe::Storage>,
        home: Rc<Sandbox>,
        project: Option<PathBuf>,
    ) -> Self {
        let host = Host { desktop: false, folder: home.path("") };
        let builder = Harness::builder()
            .with_size([1440.0, 1000.0])
            .with_step_dt(1.0 / 60.0)
            .allow_missing_glyphs();
        let harness = builder.build_eframe(|cc| {
            cc.storage = storage;
            App::new(cc, project, host)
        });
        let mut window = Self { harness, home, waits_for_work: true };
        window.settle();
        window
    }

    /// Opens every folded group of settings, or folds them again.
    pub fn toggle_every_setting(&mut self) {
        self.menu("View", "Show every setting");
    }

    /// Opens the folds if nothing in sight has this name, as a user who looks for a setting does.
    fn unfold_for(&mut self, name: &str) {
        if self.harness.query_all_by_label(name).next().is_none() {
            self.toggle_every_setting();
        }
    }

    /// On `project`, saved as `p.passby`.
    pub fn on(sandbox: &Sandbox, project: &Project) -> Self {
        sandbox.save("p.passby", project);
        Self::open(Some(sandbox.path("p.passby")))
    }

    pub fn project(&self) -> &Project {
        self.harness.state().document().project()
    }

    /// Runs frames until the other threads have caught up.
    pub fn settle(&mut self) {
        self.harness.run_steps(2);
        self.wait_until(|window| !(window.waits_for_work && window.harness.state().is_busy()));
        self.harness.run_steps(3);
    }

    #[track_caller]
    pub fn wait_until(&mut self, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + Duration::from_secs(60);
        while !done(self) {
            assert!(Instant::now() < deadline, "the window is stuck at {:?}", self.labels());
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
    }

    pub fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    pub fn assert_shows(&self, text: &str) {
        assert!(self.shows(text), "the window does not show {text:?}, only {:?}", self.labels());
    }

    fn labels(&self) -> Vec<String> {
        self.harness.query_all_by_role(Role::Label).filter_map(|node| node.value()).collect()
    }

    #[track_caller]
    pub fn assert_value(&self, field: &str, value: &str) {
        assert_eq!(
            self.harness.get_by_role_and_label(Role::TextInput, field).value().as_deref(),
            Some(value)
        );
    }

    /// The last widget with this name: a popup comes after what opened it.
    #[track_caller]
    pub fn click(&mut self, label: &str) {
        self.unfold_for(label);
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.settle();
    }

    /// Whether the last widget with this label is enabled.
    pub fn can_click(&self, label: &str) -> bool {
        !self.harness.get_all_by_label(label).last().unwrap().accesskit_node().is_disabled()
    }

    #[track_caller]
    pub fn rect(&self, label: &str) -> egui::Rect {
        self.harness.get_all_by_label(label).last().unwrap().rect()
    }

    #[track_caller]
    pub fn choose(&mut self, field: &str, option: &str) {
        self.unfold_for(field);
        let list = self.harness.get_all_by_role_and_label(Role::ComboBox, field).next().unwrap();
        let left = list.rect().left();
        list.click();
        self.settle();
        let buttons = self.harness.get_all_by_role_and_label(Role::Button, option);
        buttons.min_by_key(|button| (button.rect().left() - left).abs() as u32).unwrap().click();
        self.settle();
    }

    #[track_caller]
    pub fn type_number(&mut self, field: &str, text: &str) {
        self.unfold_for(field);
        self.harness.get_all_by_role_and_label(Role::SpinButton, field).next().unwrap().click();
        self.replace_text(text);
    }

    #[track_caller]
    pub fn type_text(&mut self, field: &str, text: &str) {
        self.unfold_for(field);
        let is_text = |node: &egui_kittest::Node| {
            matches!(node.accesskit_node().role(), Role::TextInput | Role::MultilineTextInput)
        };
        self.harness.get_all_by_label(field).find(is_text).unwrap().click();
        self.replace_text(text);
    }

    fn replace_text(&mut self, text: &str) {
        self.harness.run_steps(3);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.press(Key::Enter);
    }

    /// Answers the question for a file.
    pub fn give_path(&mut self, path: &Path) {
        self.type_text("File path", path.to_str().unwrap());
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    pub fn menu(&mut self, menu: &str, item: &str) {
        // The menus come before any other button of the same name.
        self.harness.get_all_by_label(menu).next().unwrap().click();
        self.settle();
        self.harness.get_all_by_label_contains(item).last().unwrap().click();
        self.settle();
    }

    pub fn command(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
    }

    pub fn button(
        &mut self,
        pos: Pos2,
        button: PointerButton,
        pressed: bool,
        modifiers: Modifiers,
    ) {
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.harness.event(Event::PointerMoved(pos));
        self.harness.event(Event::PointerButton { pos, button, pressed, modifiers });
    }

    /// `count` clicks in quick succession, long enough after any before.
    pub fn click_at(
        &mut self,
        place: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
        count: usize,
    ) {
        self.harness.run_steps(40);
        for pressed in [true, false].repeat(count) {
            self.button(place, button, pressed, modifiers);
        }
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    /// Presses at the first place and moves through the rest, without letting go.
    pub fn hold_along(&mut self, places: &[Pos2], modifiers: Modifiers) {
        self.button(places[0], PointerButton::Primary, true, modifiers);
        for pair in places.windows(2) {
            (1..=4)
                .for_each(|step| self.harness.hover_at(pair[0].lerp(pair[1], step as f32 / 4.0)));
        }
        self.harness.step();
    }

    pub fn let_go(&mut self, place: Pos2, modifiers: Modifiers) {
        self.button(place, PointerButton::Primary, false, modifiers);
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        self.hold_along(&[from, to], modifiers);
        self.let_go(to, modifiers);
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.settle();
    }
}
