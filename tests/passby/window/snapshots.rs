//! The main screens, pixel by pixel. `UPDATE_SNAPSHOTS=1` takes new pictures, which the manual shows too.

use egui::{Color32, Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;
use egui_kittest::{SnapshotOptions, SnapshotResults, try_image_snapshot_options};
use passby::project::Project;
use passby::units::Seconds;

use super::Window;
use crate::matching::passes::{Pass, Voice};
use crate::support::Sandbox;

impl Window {
    pub(super) fn picture(&mut self, name: &str, results: &mut SnapshotResults) {
        self.harness.remove_cursor();
        self.harness.run_steps(30);
        // Graphics drivers round a few edges differently.
        let options = SnapshotOptions::new().output_path("docs/images").max_failed_pixels(200);
        // The window clears to the panels' colour, and the harness to nothing.
        let mut image = self.harness.render().unwrap();
        let ground = self.harness.ctx.global_style().visuals.panel_fill;
        for pixel in image.pixels_mut() {
            let [red, green, blue, alpha] = pixel.0;
            pixel.0 =
                ground.blend(Color32::from_rgba_premultiplied(red, green, blue, alpha)).to_array();
        }
        results.add(try_image_snapshot_options(&image, name, &options));
    }

    pub(super) fn tab(&mut self, name: &str) {
        self.harness.get_by_role_and_label(Role::Button, name).click();
        self.settle();
    }

    fn seek(&mut self, share: f32) {
        self.click_at(
            self.rect("Timeline").lerp_inside(vec2(share, 0.5)),
            PointerButton::Primary,
            Modifiers::NONE,
            1,
        );
    }
}

#[test]
fn the_main_screens_look_as_they_did() {
    let mut window = Window::open(None);
    let mut results = SnapshotResults::new();
    window.harness.set_size(vec2(1380.0, 860.0));
    window.command(Key::Num1);
    window.seek(0.48);
    window.picture("doppler", &mut results);
    window.choose("Target", "Wwise");
    window.command(Key::E);
    window.picture("export", &mut results);
    window.press(Key::Escape);
    window.press(Key::F1);
    window.picture("keys", &mut results);
    window.press(Key::Escape);

    window.command(Key::Num2);
    window.tab("Scene");
    window.seek(0.55);
    window.picture("scene", &mut results);
    window.tab("Lines");
    let line = window.project().dialogue.script().nth(1).unwrap().line.clone();
    window.click(&line.version("en").text);
    window.menu("View", "Light theme");
    window.picture("lines", &mut results);
    window.menu("View", "Light theme");
    window.tab("Matrix");
    window.choose("Wave", "papers: Your papers, sir.");
    window.picture("matrix", &mut results);
}

#[test]
fn a_linked_game_looks_as_it_did() {
    let mut window = Window::on(&Sandbox::new(), &Project::default());
    let mut results = SnapshotResults::new();
    window.harness.set_size(vec2(1380.0, 860.0));
    let mut game = window.link();
    game.drive(0..80);
    window.wait_until(|window| window.harness.state().game_time() > Seconds(1.31));
    window.picture("live", &mut results);
}

#[test]
fn a_matched_recording_looks_as_it_did() {
    let sandbox = Sandbox::new();
    let file = sandbox.record("horn.wav", &Pass::new(Voice::Horn, 30.0, 9.0));
    let mut window = Window::matching(&sandbox, &file);
    let mut results = SnapshotResults::new();
    window.click("Remove the Doppler");
    window.picture("matching", &mut results);
}
