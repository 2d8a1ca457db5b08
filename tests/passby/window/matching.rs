//! Matching a recording: its curve, its shot, its loop, and the key that plays it.

use std::path::Path;

use egui::{Key, Modifiers, Role, vec2};
use egui_kittest::kittest::Queryable;
use passby::motion::ParametricPath;
use passby::project::{Motion, Project, Shot, SoundSource};

use super::Window;
use crate::matching::passes::{Pass, Voice};
use crate::matching::results::assert_steady_loop;
use crate::support::{Sandbox, assert_near};

impl Window {
    /// Opens the dialog, in a project that has the air of the recordings.
    pub fn matching(sandbox: &Sandbox, file: &Path) -> Self {
        let mut project = Project::default();
        project.world.sound_speed.0 = 343.0;
        let mut window = Self::on(sandbox, &project);
        window.harness.set_size(vec2(1280.0, 720.0));
        window.menu("File", "Match a recording");
        window.give_path(file);
        window.settle();
        window
    }

    fn matched_shot(&self) -> &Shot {
        self.project().shots.named("pass").unwrap().1
    }

    /// Returns the speed and the distance of the matched shot.
    fn matched_motion(&self) -> [f64; 2] {
        let motion = &self.matched_shot().emitters.values().next().unwrap().motion;
        let Motion::Path(ParametricPath::Line { through, speed, .. }) = motion else { panic!() };
        [*speed, through.length()]
    }

    fn drag_by(&mut self, label: &str, x: f32, y: f32) {
        let from = self.rect(label).center();
        self.drag(from, from + vec2(x, y), Modifiers::NONE);
    }
}

#[test]
fn a_fitted_pass_becomes_a_shot_with_its_reference_and_then_gets_its_loop() {
    let sandbox = Sandbox::new();
    let pass = Pass { noise_below: 70.0, ..Pass::new(Voice::Tone, 30.0, 9.0) };
    let mut window = Window::matching(&sandbox, &sandbox.record("pass.wav", &pass));
    window.drag_by("Approach", 0.0, -20.0);
    window.assert_shows("By hand");
    window.click("Reset");
    window.click("Make a shot");
    let [speed, distance] = window.matched_motion();
    assert_near(speed, 30.0, 0.45);
    assert_near(distance, 9.0, 0.5);

    window.press(Key::R);
    window.assert_shows("Hearing the reference");
    window.press(Key::R);
    assert!(!window.shows("Hearing the reference"));

    window.harness.set_size(vec2(1440.0, 2000.0));
    window.settle();
    window.click("Remove the Doppler…");
    window.settle();
    window.type_number("Region start", "1.5");
    window.drag_by("Region end marker", -60.0, 0.0);
    window.press(Key::Space);
    window
        .wait_until(|window| window.harness.state().aside_time().is_some_and(|time| time.0 > 1.6));
    window.click("Save the loop…");
    window.give_path(&sandbox.path("pass.wav"));
    window.click("Replace");
    window.assert_shows("this is the recording itself");
    window.click("OK");
    window.click("Save the loop…");
    window.press(Key::Escape);
    window.click("Save the loop…");
    window.give_path(&sandbox.path("loop.wav"));
    assert!((0.9..1.3).contains(&assert_steady_loop(&sandbox, "loop.wav")));
    let sound = &window.matched_shot().emitters.values().next().unwrap().sound;
    assert_eq!(*sound, SoundSource::File(sandbox.path("loop.wav")));

    window.command(Key::Z);
    window.command(Key::Z);
    assert_eq!(window.project().shots.len(), 1);
    window.press(Key::R);
    window.assert_shows("has a reference");
}

#[test]
fn tyre_noise_has_no_speed_until_one_is_typed_or_dragged() {
    let sandbox = Sandbox::new();
    let file = sandbox.record("pass.wav", &Pass::new(Voice::Tyres, 20.0, 8.0));
    let mut window = Window::matching(&sandbox, &file);
    window.assert_shows("The speed cannot be told: there is no steady pitch");
    assert!(!window.can_click("Make a shot"));
    window.drag_by("Departure", 0.0, 10.0);
    assert!(window.can_click("Make a shot"));
    window.click("Reset");
    assert!(!window.can_click("Make a shot"));

    // The inspector, behind the dialog, has a field of the same name.
    window.harness.get_all_by_role_and_label(Role::SpinButton, "Speed").last().unwrap().click();
    window.replace_text("72 km/h");
    window.click("Remove the Doppler");
    window.click("Save the loop and make a shot…");
    window.give_path(&sandbox.path("loop.wav"));
    let [speed, distance] = window.matched_motion();
    assert_near(speed, 20.0, 1e-6);
    assert_near(distance, 8.0, 2.0);
    let sound = &window.matched_shot().emitters.values().next().unwrap().sound;
    assert_eq!(*sound, SoundSource::File(sandbox.path("loop.wav")));

    // The typed speed is still there when the recording is opened again.
    window.harness.set_size(vec2(1440.0, 2000.0));
    window.settle();
    window.click("Remove the Doppler…");
    window.settle();
    window.assert_shows("By hand");
    assert!(window.can_click("Save the loop…"));
}

#[test]
fn a_stretch_is_marked_on_the_waveform_and_a_climbing_engine_shows_a_range() {
    let sandbox = Sandbox::new();
    let quiet = Pass::new(Voice::Engine(50.0), 30.0, 10.0).samples().into_iter();
    let loud = Pass::new(Voice::Horn, 40.0, 8.0).samples();
    let file = sandbox.samples("pass.wav", 12_000, quiet.map(|sample| 0.05 * sample).chain(loud));
    let mut window = Window::matching(&sandbox, &file);
    let waveform = window.rect("Recorded waveform");
    let at = |share: f32| waveform.shrink(4.0).lerp_inside(vec2(share, 0.5));
    window.drag(at(0.3), at(0.33), Modifiers::NONE);
    window.assert_shows("too short for a pass");
    window.drag(at(0.49), at(0.0), Modifiers::NONE);
    window.assert_shows("m/s: the source's own pitch climbs by");
    window.click("Make a shot");
    assert_near(window.matched_motion()[0], 30.0, 3.0);
    assert_near(window.matched_shot().reference.as_ref().unwrap().time.0, 2.0, 0.1);
}
