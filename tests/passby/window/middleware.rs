//! Curves in and out, pushing, and redoing exports, in the window.

use egui::{Key, Modifiers, PointerButton};
use passby::doppler::Target;
use passby::project::Project;

use super::Window;
use crate::middleware::curves_in::{inherited_work_unit, small_work_unit, with_fixtures};
use crate::support::wwise::{ENGINE, Wwise};
use crate::support::{Sandbox, assert_says};
use crate::wrong_kinds::LFS_POINTER;

#[test]
fn a_dropped_work_unit_or_table_is_audited_and_imported() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.drop_file(&sandbox.write("u.wwu", small_work_unit()));
    window.assert_shows("detunes a source by +392.6 ct");
    window.click("Bike · Way   -1 to 1");
    window.assert_shows("not a Doppler ratio");
    window.click("Import");
    assert_eq!(window.project().profiles.named("Bike").unwrap().1.curve.at(1.25), 150.0);
    window.drop_file(&sandbox.write("t.csv", "ratio,cents\n0.5,-70\n1.5,70\n"));
    window.choose("Into profile", "Bike");
    window.assert_shows("replaces the curve of \"Bike\"");
    window.click("Import");
    assert_eq!(window.project().profiles.named("Bike").unwrap().1.curve.at(1.25), 35.0);
}

#[test]
fn the_worst_curve_comes_first_into_a_new_profile_that_knows_its_object() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    let tuned = window.project().profiles.named("default").unwrap().1.clone();
    let unit = inherited_work_unit().replace("\"Flat\"", "\"Flat\" ID=\"{F1A7}\"");
    window.drop_file(&sandbox.write("u.wwu", unit));
    assert!(window.rect("-300 ct at rest").top() < window.rect("+100 ct at rest").top());
    window.choose("Tuning at rest", "Shift to zero at rest");
    window.assert_shows("At rest it is in tune");
    window.click("Import");
    let profile = window.project().profiles.named("Flat").unwrap().1;
    assert_eq!((profile.target, profile.curve.at(2.0)), (Target::Wwise, 1200.0));
    assert_eq!(window.project().profiles.named("default").unwrap().1, &tuned);
    window.menu("File", "Push to Wwise…");
    window.assert_value("Wwise object", "{F1A7}");
}

#[test]
fn a_falling_x_is_offered_mirrored_and_the_mirror_can_be_turned_off() {
    let sandbox = with_fixtures();
    let mut window = Window::on(&sandbox, &Project::default());
    window.drop_file(&sandbox.path("range-rate.wwu"));
    window.click("Mirror");
    window.assert_shows("lower on approach");
    window.click("Mirror");
    window.type_number("First ratio", "1.1");
    window.type_number("Last ratio", "0.9");
    window.click("Import");
    let curve = &window.project().profiles.named("Tram").unwrap().1.curve;
    assert_eq!([0.9, 1.0, 1.1].map(|ratio| curve.at(ratio)), [-180.0, 0.0, 200.0]);
}

#[test]
fn a_dropped_file_is_taken_for_what_it_holds() {
    let sandbox = with_fixtures();
    let mut window = Window::on(&sandbox, &Project::default());
    window.drop_file(&sandbox.write("notes.csv", "%PDF-1.4\n"));
    window.assert_shows("this is a PDF");
    window.click("OK");
    window.drop_file(&sandbox.write("cars.wwu", LFS_POINTER));
    window.assert_shows("git lfs pull");
    window.click("OK");
    window.drop_file(&sandbox.path("godot-3.tscn"));
    window.choose("Values are", "Playback rates");
    window.click("Import");
    let curve = &window.project().profiles.named("Race car.pitch_curve").unwrap().1.curve;
    assert_eq!([0.5, 1.0, 1.5].map(|ratio| curve.at(ratio)), [-1200.0, 0.0, 1200.0]);
}

#[test]
fn exports_are_remembered_and_redone() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.choose("Target", "Unreal");
    window.command(Key::E);
    window.assert_shows("Unreal holds the pitch within 0.4 to 2 times");
    window.assert_shows("43 points");
    window.click_at(
        window.rect("Tolerance slider").right_center() - egui::vec2(2.0, 0.0),
        PointerButton::Primary,
        Modifiers::NONE,
        1,
    );
    window.assert_shows("7 points");
    window.click("Export…");
    window.give_path(&sandbox.path("c"));
    window.click("OK");
    window.menu("File", "Export code…");
    window.choose("Language", "C#");
    window.click("Choose folder…");
    window.give_path(&sandbox.path("code"));
    window.type_number("Intensity", "2");
    window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::A);
    window.assert_shows("default: C#");
    window.click("Export all");
    window.assert_shows("needs a new game build");
    assert_says(&sandbox.read("code/default.doppler.txt"), &["intensity 2\n"]);
    assert_eq!(sandbox.read("c.csv").lines().count(), 7);
}

#[test]
fn a_push_shows_its_changes_first() {
    let sandbox = Sandbox::new();
    let wwise = Wwise::start();
    let mut window = Window::on(&sandbox, &Project::default());
    window.menu("File", "Push to Wwise…");
    window.type_text("Address", &wwise.url);
    window.assert_value("Address", &wwise.url);
    window.type_text("Wwise object", ENGINE);
    window.click("Show changes");
    window.assert_shows("Create the game parameter Doppler_Ratio");
    assert_eq!(wwise.state().changes, 0);
    window.click("Push");
    window.assert_shows("and read back");
    assert_eq!(wwise.state().of_type("RTPC").len(), 1);
}

#[test]
fn the_game_is_chosen_once_and_then_sent_to_with_one_click() {
    let sandbox = Sandbox::new();
    sandbox.write("racer/project.godot", "");
    let mut window = Window::on(&sandbox, &Project::default());
    window.menu("File", "Send to game…");
    window.assert_shows("1 profile, with all sounds and settings");
    window.click("Choose folder…");
    window.give_path(&sandbox.path(""));
    window.assert_shows("has no project.godot");
    assert!(!sandbox.path("addons").exists());
    window.click("Another folder…");
    window.give_path(&sandbox.path("racer"));
    window.wait_until(|window| !window.project().exports.is_empty());
    let profile = "racer/passby/profiles/default.tres";
    assert_says(&sandbox.read(profile), &["\nintensity 1\n"]);

    window.type_number("Intensity", "2");
    window.command(Key::G);
    window.assert_shows("racer");
    window.click("Send");
    window.wait_until(|_| sandbox.read(profile).contains("\nintensity 2\n"));
    assert_eq!(window.project().exports.len(), 1);
}
