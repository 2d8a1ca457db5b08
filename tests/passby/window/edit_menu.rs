//! The Edit menu's commands for the selection, and the settings that start folded.

use egui::{Key, OutputCommand, ViewportCommand, ViewportId};
use egui_kittest::kittest::Queryable;

use super::Window;

fn point_count(window: &Window, profile: &str) -> usize {
    let mut profiles = window.project().profiles.iter();
    profiles.find(|(_, found)| found.name == profile).unwrap().1.curve.points().len()
}

fn shot_names(window: &Window) -> Vec<String> {
    window.project().shots.iter().map(|(_, shot)| shot.name.clone()).collect()
}

impl Window {
    /// Clicks an item of the Edit menu, and stops at the first frame whose output is `wanted`.
    fn edit_until(&mut self, item: &str, wanted: impl Fn(&egui::FullOutput) -> bool) {
        self.click("Edit");
        self.harness.get_by_label_contains(item).click();
        self.wait_until(|window| wanted(window.harness.output()));
    }
}

#[test]
fn the_edit_menu_selects_copies_pastes_and_deletes_the_points_of_the_curve() {
    let mut window = Window::open(None);
    let count = point_count(&window, "vehicle");
    window.menu("Edit", "Select all points");
    window.assert_shows(&format!("{count} points"));
    window.edit_until("Copy points", |output| {
        let commands = &output.platform_output.commands;
        matches!(&commands[..], [OutputCommand::CopyText(text)] if text.lines().count() >= count)
    });
    window.menu("Edit", "Delete points");
    assert!(point_count(&window, "vehicle") < count);

    window.click("voice");
    window.edit_until("Paste points", |output| {
        let commands = &output.viewport_output[&ViewportId::ROOT].commands;
        commands.contains(&ViewportCommand::RequestPaste)
    });
    window.harness.event(egui::Event::Paste("1.5\t77".to_owned()));
    window.settle();
    assert_eq!(window.harness.state().document().undo_name(), Some("Paste points"));
}

#[test]
fn a_clicked_row_is_duplicated_and_deleted_until_the_user_turns_to_something_else() {
    let mut window = Window::open(None);
    let before = shot_names(&window);
    window.click("Ambulance");
    window.menu("Edit", "Duplicate \"Ambulance\"");
    assert_eq!(shot_names(&window).len(), before.len() + 1);
    window.command(Key::Z);

    window.click("Overtake");
    window.command(Key::D);
    assert_eq!(shot_names(&window).len(), before.len() + 1);
    window.command(Key::Z);

    window.click("Crossroads");
    window.press(Key::Delete);
    window.press(Key::Delete);
    let rest: Vec<_> = before.iter().filter(|name| *name != "Crossroads").cloned().collect();
    assert_eq!(shot_names(&window), rest);

    window.click("Ambulance");
    window.click("Timeline");
    window.press(Key::Delete);
    assert_eq!(shot_names(&window), rest);
}

#[test]
fn the_edit_menu_deletes_the_selected_lines() {
    let mut window = Window::open(None);
    window.command(Key::Num2);
    let count = window.project().dialogue.script().count();
    let line = window.project().dialogue.script().nth(1).unwrap().line.clone();
    window.click(&line.version("en").text);
    window.menu("Edit", "Delete lines");
    assert_eq!(window.project().dialogue.script().count(), count - 1);
}

#[test]
fn the_first_screen_folds_the_settings_that_few_need() {
    let mut window = Window::open(None);
    for setting in ["Speed of sound", "Intensity", "Speed", "Miss distance"] {
        window.assert_shows(setting);
    }
    let folded = ["Humidity", "Update rate", "Heading", "Base pitch", "Facing", "Duration"];
    assert!(!folded.iter().any(|setting| window.shows(setting)));
    window.click("More settings");
    assert!(window.shows("Update rate") && !window.shows("Humidity"));
    window.toggle_every_setting();
    assert!(folded.iter().all(|setting| window.shows(setting)));
    window.toggle_every_setting();
    assert!(!folded.iter().any(|setting| window.shows(setting)));
}

#[test]
fn lines_that_are_selected_in_a_hidden_table_are_not_edited() {
    let mut window = Window::open(None);
    window.command(Key::Num2);
    window.menu("Edit", "Select all lines");
    window.assert_shows("lines selected");
    window.click("Holes");
    window.click("Cut");
    assert_eq!(window.project().dialogue.script().filter(|entry| entry.line.cut).count(), 1);
}
