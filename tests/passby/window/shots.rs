//! Drawn paths, falloff, logs and baking in the window.

use egui::{Key, Modifiers, PointerButton, Pos2, vec2};
use passby::motion::Spline;
use passby::project::{Emitter, Motion};

use super::Window;
use crate::support::shots::{inbound, still};
use crate::support::{Sandbox, assert_near, read_wav};

impl Window {
    pub fn emitter(&self) -> &Emitter {
        self.project().shots.values().next().unwrap().emitters.values().next().unwrap()
    }

    fn spline(&self) -> &Spline {
        let Motion::Drawn(spline) = &self.emitter().motion else { panic!("the path is not drawn") };
        spline
    }

    /// Returns where a position in metres is drawn, provided that the stage has its smallest radius, 30 m.
    pub fn on_stage(&self, x: f32, y: f32) -> Pos2 {
        let stage = self.rect("Stage");
        stage.center() + vec2(x, -y) * stage.size().min_elem() / 60.0
    }
}

#[test]
fn a_path_is_drawn_and_shaped_on_the_stage() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &sandbox.project(still(0.0, 15.0), still(0.0, 0.0), 4.0));
    window.click("Draw path");
    let stroke = [(-25.0, 10.0), (0.0, 20.0), (25.0, 10.0)].map(|(x, y)| window.on_stage(x, y));
    window.hold_along(&stroke, Modifiers::NONE);
    window.let_go(stroke[2], Modifiers::NONE);
    assert_eq!(window.spline().knots().len(), 3);
    assert_near(window.spline().arrival(2).unwrap().0, 4.0, 0.01);

    window.drag(stroke[1], window.on_stage(0.0, 10.0), Modifiers::NONE);
    assert_eq!(window.spline().knots()[1].position.to_array(), [0.0, 10.0, 0.0]);
    window.type_number("Speed", "10");
    window.type_number("Acceleration", "6");
    assert_near(window.spline().knots()[2].speed, 20.0, 1e-6);
    window.type_number("Position z", "12");
    assert_eq!(window.spline().knots()[1].position.z, 12.0);

    let place = window.on_stage(12.0, 10.0);
    window.click_at(place, PointerButton::Primary, Modifiers::NONE, 2);
    assert_eq!(window.spline().knots()[2].position.to_array(), [12.0, 10.0, 6.0]);
    window.click_at(place, PointerButton::Secondary, Modifiers::NONE, 1);
    assert_eq!(window.spline().knots().len(), 3);
    window.command(Key::Z);
    assert_eq!(window.spline().knots().len(), 4);
}

#[test]
fn falloff_is_drawn_in_the_curve_editor_and_emitters_mute() {
    let sandbox = Sandbox::new();
    let mut window =
        Window::on(&sandbox, &sandbox.project(inbound(300.0, 50.0), still(0.0, 0.0), 5.0));
    window.click("Low-pass");
    window.click("Draw the game's low-pass curve");
    window.click_at(window.rect("Curve").center(), PointerButton::Primary, Modifiers::NONE, 2);
    window.type_number("Cut-off", "1.5 kHz");
    let low_pass = |window: &Window| {
        window.project().attenuations.get(window.emitter().attenuation).unwrap().low_pass.clone()
    };
    assert_eq!(low_pass(&window).unwrap().points()[1].y, 1500.0);
    window.click("Remove");
    window.click("Mute Emitter");
    assert!(window.emitter().muted && low_pass(&window).is_none());
}

#[test]
fn the_timeline_shows_how_far_the_game_is_from_physics() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &passby::project::Project::default());
    // At the pass the game reads 0, while the sound from 29.5 ms before is still arriving.
    window.assert_shows("Game minus physical: up to -13.5 ct");
    window.press(Key::T);
    assert!(window.shows("Game minus physical") && !window.shows("-13.5 ct"));
}

#[test]
fn a_respawn_chirps_raw_and_is_cured() {
    let sandbox = Sandbox::new();
    let row = |row: u32| {
        let t = f64::from(row) / 60.0;
        [t, 0.0, 900.0 - 0.5 * (t * 50.0 + 1e-9).floor() - if t > 7.29 { 100.0 } else { 0.0 }]
    };
    let log = sandbox.log("rocket.csv", (0..=600).chain(600..1199).map(row));
    let mut window = Window::on(&sandbox, &passby::project::Project::default()).made_tall();
    window.drop_file(&log);
    for mark in ["Jump at 7.3 s", "Warble at 0.1 s", "Repeated time at 10 s"] {
        window.assert_shows(mark);
    }
    assert!(
        window.shows("Jump at 7.3 s, cured: 0 ct left") && window.shows("Warble at 0.1 s, cured")
    );
    assert!(!window.shows("a teleport"), "exact velocity cures it");
    window.click("Replay raw");
    assert!(window.shows("a teleport") && !window.shows("cured"));
    window.assert_shows("Pitch +2400 ct to 0 ct");
    assert!(!window.shows("Supersonic"), "a teleport needs the guard, and no baking");
    window.click("Jump guard");
    window.assert_shows("Pitch +160 ct to 0 ct");
    assert!(window.shows("Jump at 7.3 s, cured") && !window.shows("Warble at 0.1 s, cured"));
    window.choose("Smoothing", "Filter");
    // The filter closes 30 % of the gap at each update: five of 30 m/s, then one of none.
    window.assert_shows("Pitch +151 ct");
    window.type_number("Speed scale", "0.1");
    window.assert_shows("Pitch +14 ct");
}

#[test]
fn a_supersonic_shot_bakes_three_whooshes() {
    let sandbox = Sandbox::new();
    let mut window =
        Window::on(&sandbox, &sandbox.project(inbound(680.0, 680.0), still(4.0, 0.0), 2.0));
    window.assert_shows("Supersonic: bake this");
    window.press(Key::Num5);
    window.command(Key::R);
    window.assert_shows("can be baked at Mach 0.7");
    window.click("Set peak at");
    window.type_number("Peak at", "400 ms");
    window.click("Set length");
    window.click("Trace");
    window.type_number("Variations", "3");
    window.click("Render…");
    window.give_path(&sandbox.path("rail.wav"));
    window.assert_shows("rail_03.wav");
    let wav = read_wav(&sandbox.path("rail_02.wav"));
    let loudest = wav.channels[0].iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).unwrap().0;
    assert_eq!((wav.seconds(), sandbox.rows("rail.trace_02.csv").len()), (1.4, 85));
    assert_near(loudest as f64 / wav.rate, 0.4, 0.01);
}
