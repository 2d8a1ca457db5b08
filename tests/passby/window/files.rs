//! Opening, saving, dropping and exporting in the window.

use egui::Key;
use egui_kittest::kittest::Queryable;
use passby::doppler::Smoothing;
use passby::project::{Motion, Project, SoundSource};

use super::Window;
use crate::curves::csv_rows;
use crate::support::shots::{Single, inbound, still};
use crate::support::{Sandbox, assert_near, read_wav};

#[test]
fn the_first_start_opens_the_demo() {
    let window = Window::open(None);
    assert_eq!(window.harness.state().title(), "Demo – Passby");
    assert!(window.project().shots.len() >= 5);
}

#[test]
fn unsaved_work_is_never_lost_without_a_question() {
    let sandbox = Sandbox::new();
    let mut window = Window::open(None);
    window.type_number("Intensity", "2");
    window.command(Key::N);
    window.click("Cancel");
    assert_eq!(window.harness.state().title(), "Demo* – Passby");

    let viewport = window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    viewport.events.push(egui::ViewportEvent::Close);
    window.settle();
    window.assert_shows("Save your changes?");
    window.press(Key::Escape);

    window.command(Key::N);
    window.click("Save");
    window.give_path(&sandbox.path("nowhere/kept"));
    window.assert_shows("folder does not exist");
    window.click("OK");
    assert_eq!(window.harness.state().title(), "Demo* – Passby");

    window.command(Key::N);
    window.click("Save");
    window.give_path(&sandbox.path("kept"));
    assert_eq!(window.harness.state().title(), "Untitled – Passby");
    assert_eq!(sandbox.open("kept.passby").profiles.named("vehicle").unwrap().1.intensity, 2.0);

    window.type_number("Intensity", "3");
    window.click("File");
    window.click("Open recent");
    window.click("kept.passby");
    window.click("Don't save");
    assert_eq!(window.harness.state().title(), "kept – Passby");
}

#[test]
fn a_dropped_sound_log_or_project_is_taken_for_what_it_is() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    let sound = sandbox.tone("mine.wav", 440.0, 44_100);
    window.drop_file(&sound);
    let emitter = |window: &Window| {
        window.project().shots.values().last().unwrap().emitters.values().next().unwrap().clone()
    };
    assert_eq!(emitter(&window).sound, SoundSource::File(sound));

    window.drop_file(&sandbox.log("rocket.csv", [[0.0, 0.0, 500.0], [2.0, 0.0, 432.0]]));
    assert!(matches!(emitter(&window).motion, Motion::Log(_)));
    window.assert_shows("Pitch: +182.4 ct");

    sandbox.ok("new other.passby");
    window.drop_file(&sandbox.path("other.passby"));
    window.click("Don't save");
    assert_eq!(window.harness.state().title(), "other – Passby");
}

#[test]
fn a_damaged_file_gets_a_message_and_changes_nothing() {
    let sandbox = Sandbox::new();
    let project = Project::default();
    let mut window = Window::on(&sandbox, &project);
    for (name, cause) in
        [("bad.wav", "bad.wav: not a WAV"), ("bad.passby", "bad.passby: not a Passby project")]
    {
        window.drop_file(&sandbox.write(name, "Nothing of the kind."));
        window.assert_shows(cause);
        window.click("OK");
        assert_eq!(window.project(), &project);
    }
}

#[test]
fn a_missing_sound_is_a_problem_until_it_comes_back() {
    let sandbox = Sandbox::new();
    let project = sandbox.project(still(0.0, 1.0), still(0.0, 0.0), 1.0);
    std::fs::remove_file(sandbox.path("tone.wav")).unwrap();
    let mut window = Window::on(&sandbox, &project);
    window.assert_shows("tone.wav: there is no such file");
    sandbox.tone("tone.wav", 440.0, 8000);
    window.wait_until(|window| !window.shows("tone.wav:"));
}

#[test]
fn the_window_exports_a_table_and_renders_what_is_heard() {
    let sandbox = Sandbox::new();
    let mut window =
        Window::on(&sandbox, &sandbox.project(inbound(100.0, 30.0), still(0.0, 0.0), 0.5));
    window.command(Key::E);
    window.type_number("Tolerance", "2");
    window.assert_shows("31 points, within 2 ct");
    window.click("Export…");
    window.give_path(&sandbox.path("table"));
    assert_eq!(csv_rows(&sandbox.read("table.csv")).len(), 31);

    window.press(Key::Num3);
    window.command(Key::R);
    window.click("Render…");
    window.give_path(&sandbox.path("review.wav"));
    assert_near(read_wav(&sandbox.path("review.wav")).cents(1000.0, 0.1, 0.11), 165.0, 0.2);
}

#[test]
fn a_log_that_is_too_long_for_a_shot_is_refused_and_not_cut_short() {
    let sandbox = Sandbox::new();
    let project = Project::default();
    let mut window = Window::on(&sandbox, &project);
    window.drop_file(&sandbox.log("ticks.csv", [[0.0, 0.0, 500.0], [20_000.0, 0.0, 432.0]]));
    window.assert_shows("are its times in seconds?");
    assert_eq!(window.project(), &project);
}

#[test]
fn a_render_gives_every_warning_that_the_command_line_does() {
    let sandbox = Sandbox::new();
    let project = sandbox.project(still(0.0, 1.0), still(0.0, 0.0), 0.5).with_emitter(|emitter| {
        emitter.muted = true;
        emitter.start.0 = 9.0;
    });
    let mut window = Window::on(&sandbox, &project);
    window.command(Key::R);
    window.click("Render…");
    window.give_path(&sandbox.path("silent.wav"));
    window.assert_shows("No emitter is heard");
    let listed = window.harness.query_all_by_label_contains("after the shot has ended").count();
    assert_eq!(listed, 2, "it is among the problems, and in the render's report");
}

#[test]
fn an_export_that_fails_leaves_the_project_as_it_was() {
    let sandbox = Sandbox::new();
    let project =
        Project::default().with_profile(|profile| profile.smoothing = Smoothing::Slew(2.0));
    let mut window = Window::on(&sandbox, &project);
    window.command(Key::E);
    window.choose("Format", "Wwise");
    window.click("Export…");
    window.give_path(&sandbox.path("nowhere/curve.json"));
    window.assert_shows("its folder does not exist");
    assert_eq!(window.project(), &project);
}
