//! Curves in and out, pushing, and redoing exports, in the window.

use egui::{Key, Modifiers, PointerButton};
use passby::project::Project;

use super::Window;
use crate::middleware::curves_in::small_work_unit;
use crate::support::wwise::{ENGINE, Wwise};
use crate::support::{Sandbox, assert_says};

#[test]
fn a_dropped_work_unit_or_table_is_audited_and_imported() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.drop_file(&sandbox.write("u.wwu", small_work_unit()));
    window.assert_shows("detunes a source by +392.6 ct");
    window.click("Bike · Way   -1 to 1");
    window.assert_shows("not a Doppler ratio");
    window.choose("Into profile", "New: Bike");
    window.click("Import");
    assert_eq!(window.project().profiles.named("Bike").unwrap().1.curve.at(1.25), 150.0);
    window.drop_file(&sandbox.write("t.csv", "ratio,cents\n0.5,-70\n1.5,70\n"));
    window.click("Import");
    assert_eq!(window.project().profiles.named("Bike").unwrap().1.curve.at(1.25), 35.0);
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
