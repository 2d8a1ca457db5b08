//! The curve editor's gestures.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use passby::curve::{Curve, Shape};
use passby::project::Project;

use super::Window;
use crate::support::shots::{Single, natural_curve};
use crate::support::{Sandbox, assert_near};

const POINTS: [(f64, f64); 5] =
    [(0.25, -2400.0), (0.95, -100.0), (1.0, 0.0), (1.05, 100.0), (4.0, 2400.0)];
const NONE: Modifiers = Modifiers::NONE;

fn editor(sandbox: &Sandbox) -> Window {
    let mut curve = natural_curve(&POINTS);
    curve.set_rest_locked(true);
    Window::on(sandbox, &Project::default().with_profile(|profile| profile.curve = curve.clone()))
}

impl Window {
    fn curve(&self) -> &Curve {
        &self.project().profiles.values().next().unwrap().curve
    }

    fn points(&self) -> Vec<(f64, f64)> {
        self.curve().points().iter().map(|point| (point.x, point.y)).collect()
    }

    pub fn at(&self, ratio: f64, cents: f64) -> Pos2 {
        self.harness.state().curve_position(ratio, cents).unwrap()
    }

    fn select(&mut self, index: usize, modifiers: Modifiers) {
        let (x, y) = self.points()[index];
        self.click_at(self.at(x, y), PointerButton::Primary, modifiers, 1);
    }
}

#[test]
fn drag_a_point_undo_redo_save_and_reopen() {
    let sandbox = Sandbox::new();
    let mut window = editor(&sandbox);
    window.drag(window.at(1.05, 100.0), window.at(1.08, 40.0), NONE);
    assert_eq!(window.points()[3], (1.08, 40.0));
    assert_eq!(window.harness.state().title(), "p* – Passby");
    window.command(Key::Z);
    assert_eq!((window.points(), window.harness.state().title()), (POINTS.to_vec(), "p – Passby"));
    window.command(Key::Y);
    window.command(Key::S);
    assert_eq!(window.harness.state().title(), "p – Passby");
    assert_eq!(Window::open(Some(sandbox.path("p.passby"))).points()[3], (1.08, 40.0));
    assert_eq!(sandbox.ok("curve eval p.passby 1.08").out, "40.0000\n");
}

#[test]
fn a_drag_is_heard_before_it_ends_and_escape_takes_it_back() {
    let mut window = editor(&Sandbox::new());
    window.assert_shows("Pitch: +174.");
    let to = window.at(1.1, 30.0);
    window.hold_along(&[window.at(1.05, 100.0), to], NONE);
    window.wait_until(|window| window.shows("Pitch: +29 ct"));
    window.press(Key::Escape);
    window.let_go(to, NONE);
    assert_eq!(
        (window.points(), window.harness.state().document().undo_name()),
        (POINTS.to_vec(), None)
    );
}

#[test]
fn shift_is_fine_alt_locks_an_axis_and_snap_rounds() {
    let mut window = editor(&Sandbox::new());
    window.drag(window.at(1.05, 100.0), window.at(1.05, 0.0), Modifiers::SHIFT);
    assert_eq!(window.points()[3], (1.05, 90.0));
    window.drag(window.at(1.05, 90.0), window.at(1.06, 200.0), Modifiers::ALT);
    assert_eq!(window.points()[3], (1.05, 200.0));
    window.choose("Snap", "Snap 100");
    window.drag(window.at(1.05, 200.0), window.at(1.05, 123.0), NONE);
    assert_eq!(window.points()[3], (1.05, 100.0));
    window.drag(window.at(1.05, 100.0), window.at(1.05, 123.0), Modifiers::COMMAND);
    assert_near(window.points()[3].1, 123.0, 0.05);
}

#[test]
fn points_never_cross_and_the_rest_point_stays_until_unlocked() {
    let mut window = editor(&Sandbox::new());
    window.drag(window.at(1.0, 0.0), window.at(1.0, 50.0), NONE);
    window.press(Key::Delete);
    assert_eq!(window.points(), POINTS);
    window.click("Lock rest point");
    window.drag(window.at(1.0, 0.0), window.at(1.0, 50.0), NONE);
    window.assert_shows("detunes a source at rest by +50 ct");
    window.drag(window.at(1.05, 100.0), window.at(0.9, 100.0), NONE);
    assert_eq!(window.points()[3], (1.0001, 100.0));
}

#[test]
fn double_click_adds_and_delete_removes() {
    let mut window = editor(&Sandbox::new());
    window.click_at(window.at(1.1, -50.0), PointerButton::Primary, NONE, 2);
    assert_eq!(window.points()[4], (1.1, -50.0));
    window.press(Key::Delete);
    assert_eq!(window.points(), POINTS);
}

#[test]
fn a_box_selects_and_the_arrows_nudge() {
    let mut window = editor(&Sandbox::new());
    window.drag(window.at(0.93, 150.0), window.at(1.07, -150.0), NONE);
    window.press(Key::ArrowUp);
    window.press_with(Modifiers::SHIFT, Key::ArrowUp);
    window.press(Key::ArrowRight);
    assert_eq!(window.points()[1..4], [(0.9505, -89.0), (1.0, 0.0), (1.0505, 111.0)]);
}

#[test]
fn control_click_tab_and_select_all_choose_points() {
    let mut window = editor(&Sandbox::new());
    window.select(1, NONE);
    window.select(3, Modifiers::COMMAND);
    window.assert_shows("2 points");
    window.press(Key::Tab);
    window.press(Key::ArrowDown);
    window.press_with(Modifiers::SHIFT, Key::Tab);
    window.press(Key::ArrowDown);
    assert_eq!(window.points()[3..], [(1.05, 99.0), (4.0, 2399.0)]);
    window.command(Key::A);
    window.press(Key::Delete);
    assert_eq!(window.points(), [(1.0, 0.0)]);
}

#[test]
fn typed_values_take_units() {
    let mut window = editor(&Sandbox::new());
    window.select(3, NONE);
    window.type_number("Pitch", "7 st");
    window.type_number("Ratio", "1,5");
    assert_eq!(window.points()[3], (1.5, 700.0));
    window.type_number("Ratio", "216 km/h");
    assert_near(window.points()[3].0, 340.0 / 280.0, 1e-6);
    window.type_number("Pitch", "loud");
    window.assert_shows("\"loud\" is not a number");
    assert_eq!(window.points()[3].1, 700.0);
}

#[test]
fn a_right_click_or_the_bend_handle_shapes_a_segment() {
    let mut window = editor(&Sandbox::new());
    window.click_at(window.at(0.97, 100.0), PointerButton::Secondary, NONE, 1);
    window.click("S-curve");
    assert_eq!(window.curve().points()[1].shape, Shape::SCurve);
    window.drag(window.at(1.05f64.sqrt(), 50.0), window.at(1.025, 95.0), NONE);
    assert_eq!(window.curve().points()[2].shape, Shape::Log3);
}

#[test]
fn points_copy_and_paste_as_text() {
    let mut window = editor(&Sandbox::new());
    window.select(3, NONE);
    window.harness.event(Event::Copy);
    window.harness.step();
    let copied = egui::OutputCommand::CopyText("1.05\t100\tNatural\n".to_owned());
    assert_eq!(window.harness.output().platform_output.commands, [copied]);
    window.harness.event(Event::Paste("ratio;cents\r\n1,02;10\r\n1,5;701,96\r\n".to_owned()));
    window.settle();
    assert_eq!(window.points()[3..5], [(1.02, 10.0), (1.5, 701.96)]);
    window.harness.event(Event::Paste("1.1\t5\n1.2\tlots".to_owned()));
    window.settle();
    window.assert_shows("row 2: \"lots\" is not a number");
}

#[test]
fn the_pencil_reduces_a_stroke_to_a_few_points() {
    let mut window = editor(&Sandbox::new());
    window.click("Pencil");
    let drawn = |ratio: f64| 200.0 * ((ratio - 1.0) * 25.0).tanh();
    let ratios = || (0..=60).map(|step| 0.9 + f64::from(step) / 300.0);
    let stroke: Vec<_> = ratios()
        .enumerate()
        .map(|(index, x)| window.at(x, drawn(x)) + vec2(0.0, index as f32 % 2.0))
        .collect();
    window.hold_along(&stroke, NONE);
    window.let_go(stroke[60], NONE);
    assert!((6..=14).contains(&window.points().len()), "{:?}", window.points());
    for ratio in ratios() {
        assert_near(window.curve().at(ratio), drawn(ratio), 6.0);
    }
    window.command(Key::Z);
    assert_eq!(window.points(), POINTS);
}

#[test]
fn the_whole_curve_scales() {
    let mut window = editor(&Sandbox::new());
    window.type_number("Scale curve", "25");
    assert_eq!(window.points(), POINTS.map(|(x, y)| (x, y / 4.0)));
}

#[test]
fn the_wheel_zooms_at_the_pointer_and_f_frames() {
    let mut window = editor(&Sandbox::new());
    let pointer = window.at(1.02, 50.0);
    let span = |window: &Window| window.at(1.1, 0.0) - window.at(1.0, 100.0);
    for (modifiers, wanted) in [
        (Modifiers::COMMAND, vec2(1.0, 1.2)),
        (Modifiers::COMMAND | Modifiers::SHIFT, vec2(1.2, 1.0)),
    ] {
        let before = span(&window);
        window.harness.hover_at(pointer);
        window.harness.event(Event::MouseWheel {
            unit: egui::MouseWheelUnit::Line,
            delta: vec2(0.0, 1.0),
            phase: egui::TouchPhase::Move,
            modifiers,
            source: egui::MouseWheelSource::Wheel,
        });
        window.settle();
        assert!(
            (span(&window) / before - wanted).length() < 0.01
                && window.at(1.02, 50.0).distance(pointer) < 1.0
        );
    }
    let plot = window.rect("Curve");
    assert!(!plot.contains(window.at(4.0, 2400.0)));
    window.press(Key::F);
    assert!(plot.contains(window.at(4.0, 2400.0)) && plot.contains(window.at(0.25, -2400.0)));
}

#[test]
fn a_pinned_ghost_can_be_heard_against_the_curve() {
    let mut window = editor(&Sandbox::new());
    window.press(Key::A);
    window.assert_shows("Pitch: +159.5 ct");
    window.press(Key::A);
    window.click("Pin");
    window.type_number("Scale curve", "0");
    window.assert_shows("Pitch: 0 ct");
    window.press(Key::A);
    window.assert_shows("Pitch: +174.");
}
