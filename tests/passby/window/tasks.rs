//! Work in the background: what the window does meanwhile, and what closing and cancelling do to it.
//!
//! A named pipe stands in for a slow disk. Whoever opens it waits until the test opens its other end.

use std::path::PathBuf;
use std::sync::mpsc::channel;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use passby::doppler::{Smoothing, Target};
use passby::project::Project;
use passby::units::Seconds;

use super::Window;
use crate::dialogue::project_with;
use crate::support::shots::{Single, inbound, still};
use crate::support::wwise::{ENGINE, Wwise};
use crate::support::{Sandbox, assert_says};

impl Sandbox {
    fn pipe(&self, name: &str) -> PathBuf {
        self.tool(&format!("mkfifo {name}"));
        self.path(name)
    }
}

impl Window {
    fn wait_for_text(&mut self, text: &str) {
        self.wait_until(|window| window.shows(text));
        self.harness.run_steps(3);
    }

    fn press_close_button(&mut self) {
        let viewport =
            self.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        viewport.events.push(egui::ViewportEvent::Close);
        self.settle();
    }

    fn has_asked_to_close(&self) -> bool {
        let commands = &self.harness.output().viewport_output[&egui::ViewportId::ROOT].commands;
        commands.contains(&egui::ViewportCommand::Close)
    }

    /// Gets as far as the button that pushes a smoothed profile with no target.
    fn about_to_push(sandbox: &Sandbox, wwise: &Wwise) -> Self {
        let project = Project::default()
            .with_profile(|profile| profile.smoothing = Smoothing::Filter(Seconds(0.2)));
        let mut window = Self::on(sandbox, &project);
        window.menu("File", "Push to Wwise…");
        window.type_text("Address", &wwise.url);
        window.type_text("Wwise object", ENGINE);
        window.click("Show changes");
        window.waits_for_work = false;
        window
    }

    fn target(&self) -> Target {
        self.project().profiles.values().next().unwrap().target
    }
}

#[test]
fn an_export_that_is_running_never_reaches_the_next_project() {
    let sandbox = project_with("speaker,text,line\nGuard,Halt,a\n");
    let take = sandbox.tone("vo/a.wav", 440.0, 8000);
    sandbox.ok("dialogue link p.passby vo");
    let mut window = Window::open(Some(sandbox.path("p.passby")));
    std::fs::remove_file(&take).unwrap();
    sandbox.pipe("vo/a.wav");

    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    window.choose("Format", "JSON for a game");
    window.click("Export…");
    window.waits_for_work = false;
    window.give_path(&sandbox.path("game.json"));
    window.command(Key::N);
    window.click("Wait for it");
    std::fs::write(&take, "").unwrap();
    window.wait_for_text("Exported");
    window.waits_for_work = true;
    window.click("OK");
    window.click("Save");

    assert_eq!(window.harness.state().title(), "Untitled – Passby");
    assert_eq!(window.project().exports, []);
    assert_eq!(sandbox.open("p.passby").exports[0].output, sandbox.path("game.json"));
}

#[test]
fn quitting_asks_about_a_render_and_leaves_no_partial_file() {
    let sandbox = Sandbox::new();
    let project = sandbox
        .project(inbound(100.0, 0.01), still(0.0, 0.0), 3000.0)
        .with_profile(|profile| profile.update_rate.0 = 10.0);
    let mut window = Window::on(&sandbox, &project);
    let files = || sandbox.path("").read_dir().unwrap().count();
    let files_before = files();
    window.waits_for_work = false;
    window.command(Key::R);
    window.choose("Sample rate", "192000 Hz");
    window.click("Render…");
    window.give_path(&sandbox.path("long.wav"));
    window.wait_until(|_| files() > files_before);

    window.press_close_button();
    window.assert_shows("Rendering long.wav has not finished");
    window.harness.get_by_label("Stop it").click();
    // The shot has kept the sample rate that was chosen.
    window.wait_for_text("Save your changes?");
    window.harness.get_by_label("Don't save").click();
    window.wait_until(Window::has_asked_to_close);
    assert_eq!(files(), files_before);
}

#[test]
fn a_cancelled_push_changes_nothing() {
    let sandbox = Sandbox::new();
    let wwise = Wwise::start();
    let mut window = Window::about_to_push(&sandbox, &wwise);
    let held_up = wwise.state();
    window.click("Push");
    window.click("Cancel");
    assert!(!window.shows("to Wwise"));
    drop(held_up);

    // The stand-in answers in turn, so a push that had gone on would be done long before these are.
    for _ in 0..5 {
        sandbox.ok(&format!("curve push p.passby --url {} --to '{ENGINE}' --dry-run", wwise.url));
    }
    assert_eq!(wwise.state().changes, 0);
    assert_eq!(window.target(), Target::None);
}

#[test]
fn a_push_that_has_begun_cannot_be_cancelled_and_hands_over_the_smoothing() {
    let sandbox = Sandbox::new();
    let wwise = Wwise::start();
    let mut window = Window::about_to_push(&sandbox, &wwise);
    let (go_on, gate) = channel::<()>();
    wwise.state().gate = Some(gate);
    window.click("Push");
    window.wait_for_text("can no longer be stopped");
    assert!(!window.shows("Cancel"));
    window.press(Key::Escape);
    window.press_close_button();

    drop(go_on);
    window.wait_for_text("and read back");
    window.assert_shows("is now Wwise");
    assert_eq!(window.target(), Target::Wwise);
}

#[test]
fn a_slow_project_opens_behind_a_progress_bar_and_can_be_given_up() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.waits_for_work = false;
    window.drop_file(&sandbox.pipe("stuck.passby"));
    window.wait_for_text("Opening stuck.passby");
    window.click("Cancel");
    assert_eq!(window.harness.state().title(), "p – Passby");

    window.drop_file(&sandbox.pipe("slow.passby"));
    window.wait_for_text("Opening slow.passby");
    window.assert_shows("Progress");
    sandbox.write("slow.passby", sandbox.read("p.passby"));
    window.wait_until(|window| window.harness.state().title() == "slow – Passby");
}

#[test]
fn an_edit_that_is_made_during_a_save_stays_unsaved() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.type_number("Intensity", "2");
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.give_path(&sandbox.pipe("slow.passby"));
    window.waits_for_work = false;
    window.click("Replace");
    window.wait_for_text("Saving slow.passby");
    assert!(!window.shows("Cancel"), "a save cannot be stopped");
    window.type_number("Intensity", "3");

    assert_says(&sandbox.read("slow.passby"), &["intensity: 2.0"]);
    window.wait_until(|window| window.harness.state().title() == "slow* – Passby");
    window.command(Key::Z);
    assert_eq!(window.harness.state().title(), "slow – Passby");
}
