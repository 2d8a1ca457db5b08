//! The manual's three walk-throughs, step by step, with their pictures.

use std::path::Path;

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::SnapshotResults;

use super::Window;
use crate::support::wwise::{ENGINE, Wwise};
use crate::support::{Sandbox, assert_says};

impl Window {
    fn for_pictures() -> Self {
        let mut window = Self::open(None);
        window.harness.set_size(vec2(1280.0, 720.0));
        window.settle();
        window
    }

    fn save_as(&mut self, path: &Path) {
        self.command(Key::S);
        self.give_path(path);
    }

    /// Answers the open Send to game dialog with a new Godot game.
    fn send_to_godot(&mut self, sandbox: &Sandbox) {
        sandbox.write("game/project.godot", "");
        self.click("Choose folder…");
        self.give_path(&sandbox.path("game"));
        self.wait_until(|window| !window.project().exports.is_empty());
    }
}

#[test]
fn a_pass_by_goes_into_godot() {
    let sandbox = Sandbox::new();
    let mut results = SnapshotResults::new();
    let mut window = Window::for_pictures();
    window.command(Key::N);
    window.type_number("Speed", "150 km/h");
    window.type_number("Miss distance", "6");
    let on_curve = |window: &Window, cents| window.harness.state().curve_position(0.93, cents);
    let point = on_curve(&window, 1200.0 * 0.93f64.log2()).unwrap();
    window.click_at(point, PointerButton::Primary, Modifiers::NONE, 2);
    window.drag(point, on_curve(&window, -220.0).unwrap(), Modifiers::NONE);
    window.picture("first-pass", &mut results);
    window.click("Send to game…");
    window.picture("send", &mut results);
    window.send_to_godot(&sandbox);

    let curve = &window.project().profiles.named("default").unwrap().1.curve;
    assert!((curve.at(0.93) + 220.0).abs() < 5.0);
    assert_says(&sandbox.read("game/passby/sample.tscn"), &["passby/profiles/default.tres"]);
}

#[test]
fn a_curve_goes_into_wwise() {
    let sandbox = Sandbox::new();
    let wwise = Wwise::start();
    let mut results = SnapshotResults::new();
    let mut window = Window::for_pictures();
    window.choose("Target", "Wwise");
    window.assert_value("Parameter", "Doppler_Vehicle");
    window.menu("File", "Push to Wwise…");
    window.type_text("Wwise object", ENGINE);
    window.picture("push", &mut results);
    window.type_text("Address", &wwise.url);
    window.click("Show changes");
    window.click("Push");
    assert_eq!(wwise.state().of_type("RTPC").len(), 1);

    window.press(Key::Escape);
    window.menu("File", "Export code…");
    window.click("Choose folder…");
    window.give_path(&sandbox.path("code"));
    assert_says(&sandbox.read("code/vehicle.doppler.txt"), &["Doppler_Vehicle"]);
}

/// Returns the table that the walk-through has its reader type, as CSV.
fn script_in_the_manual() -> String {
    let lines = include_str!("../../../docs/first-scene.md").lines().map(str::trim);
    let rows = lines.filter_map(|line| line.strip_prefix("| ")?.strip_suffix(" |"));
    rows.map(|row| row.replace(" | ", ",") + "\n").collect()
}

#[test]
fn a_scene_goes_from_script_to_game() {
    let sandbox = Sandbox::new();
    let mut results = SnapshotResults::new();
    let mut window = Window::for_pictures();
    window.command(Key::N);
    window.click("Dialogue");
    window.drop_file(&sandbox.write("gate.csv", script_in_the_manual()));
    window.picture("import", &mut results);
    window.click("Apply");
    window.save_as(&sandbox.path("gate.passby"));
    window.tab("Scene");

    let speech = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/demo/en");
    let mut takes: Vec<_> = speech.read_dir().unwrap().map(|file| file.unwrap().path()).collect();
    takes.sort();
    for (line, take) in ["gate_010", "gate_020", "gate_030"].into_iter().zip(takes) {
        sandbox.write(&format!("takes/{line}.ogg"), std::fs::read(take).unwrap());
    }
    window.drop_file(&sandbox.path("takes"));
    window.click("Apply");
    window.tab("Scene");
    // How much of the link's notice is left would depend on how long the takes took to load.
    window.wait_until(|window| !window.shows("3 matched"));
    window.picture("first-scene", &mut results);
    window.click("Recordings");
    window.assert_shows("3/3 recorded");

    window.click("Send to game…");
    window.send_to_godot(&sandbox);
    assert_says(&sandbox.read("game/passby/sample_dialogue.tscn"), &["\"Gate\""]);
    assert_says(&sandbox.read("game/passby/dialogue.tres"), &["gate_020"]);
}
