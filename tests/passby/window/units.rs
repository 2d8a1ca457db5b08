//! The units that speeds and lengths are shown and typed in.

use std::rc::Rc;

use egui::{Key, Modifiers, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;
use passby::motion::ParametricPath;
use passby::project::{Motion, Project};

use super::Window;
use crate::support::shots::{inbound, still};
use crate::support::{Sandbox, assert_near};

/// Opens a shot in which an emitter comes head-on from 1 km at 34 m/s, in a window that shows every row.
fn approach(sandbox: &Sandbox, units_per_metre: f64) -> Window {
    let emitter = inbound(1000.0 * units_per_metre, 34.0 * units_per_metre);
    let mut project = sandbox.project(emitter, still(0.0, 0.0), 10.0);
    project.world.units_per_metre = units_per_metre;
    Window::on(sandbox, &project).made_tall()
}

fn line_speed(window: &Window) -> f64 {
    match window.emitter_motion() {
        Motion::Path(ParametricPath::Line { speed, .. }) => speed,
        other => panic!("{other:?} is not a line"),
    }
}

#[track_caller]
fn assert_paints(window: &Window, texts: &[&str]) {
    let painted: Vec<_> = window.painted_texts().into_iter().map(|text| text.text).collect();
    for text in texts {
        assert!(painted.iter().any(|painted| painted == text), "no {text:?} in {painted:?}");
    }
}

#[track_caller]
fn assert_paints_nothing_with(window: &Window, ending: &str) {
    let mut painted = window.painted_texts().into_iter().map(|text| text.text);
    assert_eq!(painted.find(|text| text.ends_with(ending)), None);
}

#[test]
fn the_chosen_unit_holds_in_fields_readouts_and_axes_and_leaves_the_project_alone() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox, 100.0);
    window.choose("Velocity", "From position");
    let project = window.project().clone();
    assert_paints(&window, &["3400 cm/s", "34000 cm/s"]);

    window.menu("View", "Speeds in km/h");
    assert_paints(&window, &["122.4 km/h", "1224 km/h", "0 km/h"]);
    window.assert_shows("Closing: 0 km/h");
    assert_paints_nothing_with(&window, " m/s");
    window.menu("View", "Speeds in m/s");
    assert_paints(&window, &["34 m/s", "340 m/s", "0 m/s"]);
    window.menu("View", "Speeds in mph");
    window.click("By speed");
    assert_paints(&window, &["76.06 mph", "The emitter's speed toward a still listener, mph"]);
    assert_paints_nothing_with(&window, " m/s");
    assert!(*window.project() == project);
}

#[test]
fn a_bare_number_is_typed_and_dragged_in_the_chosen_unit() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox, 100.0);
    window.menu("View", "Speeds in km/h");
    window.type_number("Speed", "216");
    assert_eq!(line_speed(&window), 6000.0);
    window.assert_shows("Closing: +216 km/h");

    let field = window.harness.get_by_role_and_label(Role::SpinButton, "Speed").rect().center();
    window.drag(field, field + vec2(50.0, 0.0), Modifiers::NONE);
    assert_near(line_speed(&window), 7000.0, 100.0);
    window.type_number("Speed of sound", "1080");
    assert_eq!(window.project().world.sound_speed.0, 300.0);
}

#[test]
fn an_arrow_key_steps_a_field_that_is_being_typed_in() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox, 1.0);
    window.harness.get_by_role_and_label(Role::SpinButton, "Speed").click();
    window.settle();
    window.press(Key::ArrowUp);
    window.press(Key::Enter);
    assert_near(line_speed(&window), 34.2, 1e-9);
}

#[test]
fn a_points_ratio_is_typed_as_a_mach_number() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox, 100.0);
    window.menu("View", "Speeds in mph");
    let place = window.harness.state().curve_position(1.05, 50.0).unwrap();
    window.click_at(place, PointerButton::Primary, Modifiers::NONE, 2);
    window.type_number("Ratio", "Mach 0.2");
    let curve = &window.project().profiles.values().next().unwrap().curve;
    assert_near(curve.points()[2].x, 1.0 / (1.0 - 0.2), 1e-9);
}

struct SpeedsInMiles;

impl eframe::Storage for SpeedsInMiles {
    fn get_string(&self, key: &str) -> Option<String> {
        (key == "preferences").then(|| "(speed_unit: MilesPerHour)".to_owned())
    }

    fn set_string(&mut self, _: &str, _: String) {}

    fn remove_string(&mut self, _: &str) {}

    fn flush(&mut self) {}
}

#[test]
fn the_remembered_unit_holds_in_a_scene_where_mach_is_in_the_projects_medium() {
    let sandbox = Sandbox::new();
    sandbox.save("p.passby", &Project::default());
    let path = Some(sandbox.path("p.passby"));
    let mut window = Window::remembering(Some(&SpeedsInMiles), Rc::new(sandbox), path).made_tall();
    window.choose("Shot's medium", "Water");
    for button in ["Dialogue", "Add actor", "Add scene"] {
        window.click(button);
    }
    window.choose("Actor", "Actor");
    window.choose("Path", "Straight line");
    assert_paints(&window, &["3.13 mph"]);
    window.type_number("Speed", "Mach 0.5");
    let scene = window.project().dialogue.scenes.values().next().unwrap();
    assert!(matches!(scene.cast[0].path, ParametricPath::Line { speed: 170.0, .. }));
}

#[test]
fn a_mach_number_is_measured_in_the_shots_own_medium() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox, 100.0);
    window.type_number("Speed", "Mach 2");
    assert_eq!(line_speed(&window), 68_000.0);
    window.choose("Shot's medium", "Water");
    window.type_number("Speed", "mach 0.5");
    assert_eq!(line_speed(&window), 74_050.0);

    window.choose("Velocity", "From position");
    window.type_number("Guard speed", "Mach 2");
    let profile = window.project().profiles.values().next().unwrap();
    assert_eq!(profile.guard_speed.unwrap().0, 2962.0);
    window.type_number("Speed of sound", "Mach 2");
    window.assert_shows("cannot set that speed");
    assert_eq!(window.project().world.sound_speed.0, 340.0);
}

#[test]
fn a_sum_of_speeds_shares_its_unit_and_a_doubtful_sum_is_refused() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox, 1.0);
    window.type_number("Speed", "100 + 8 km/h");
    assert_near(line_speed(&window), 30.0, 1e-9);
    window.type_number("Near radius", "100 + 20 cm");
    window.assert_shows("can be read in two ways");
    assert_eq!(window.project().profiles.values().next().unwrap().near_radius.0, 0.0);
}

#[test]
fn every_length_of_a_project_in_centimetres_is_in_centimetres() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox, 100.0);
    window.assert_shows("Distance: 100000 cm");
    window.toggle_every_setting();
    assert_paints(&window, &["Through, in cm", "X  ", "Y  ", "Z  ", "100000"]);
    window.type_number("Near radius", "250");
    assert_eq!(window.project().profiles.values().next().unwrap().near_radius.0, 2.5);
    window.choose("Path", "Drawn");
    assert_paints(&window, &["250 cm", "0 cm/s²"]);
    assert_paints_nothing_with(&window, " m");
    window.click("Volume");
    assert_paints(&window, &["500 cm"]);
    assert_paints_nothing_with(&window, " m");
}

#[test]
fn one_speed_is_given_to_a_whole_drawn_path() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox, 1.0);
    let speeds = |window: &Window| match window.emitter_motion() {
        Motion::Drawn(spline) => spline.knots().iter().map(|knot| knot.speed).collect(),
        _ => Vec::new(),
    };
    window.choose("Path", "Drawn");
    window.type_number("Path speed", "108 km/h");
    assert_eq!(speeds(&window), [30.0; 3]);
    window.type_number("Speed", "10");
    assert_paints(&window, &["10 to 30 m/s"]);

    window.harness.get_by_role_and_label(Role::SpinButton, "Path speed").click();
    window.settle();
    window.press(Key::Enter);
    assert_eq!(speeds(&window), [10.0, 30.0, 30.0]);
    // This is the middle of the range, which the field holds already.
    window.type_number("Path speed", "20");
    assert_eq!(speeds(&window), [20.0; 3]);
    window.command(Key::Z);
    assert_eq!(speeds(&window), [10.0, 30.0, 30.0]);
}
