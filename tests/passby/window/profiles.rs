//! The profile's inspector: caps, the cures for a detune, and A/B. Also the range of its export.

use egui::Key;
use passby::project::{ExportContent, Project, RatioRange};

use super::Window;
use crate::profiles::{approach_cents, vehicle_and_bystander};
use crate::support::Sandbox;
use crate::support::shots::{Single, natural_curve};

impl Window {
    #[track_caller]
    fn assert_hears_intensity(&self, intensity: f64) {
        self.assert_shows(&format!("Pitch: {:+.1} ct", approach_cents(intensity)));
    }
}

#[test]
fn a_cap_is_heard_at_once_and_moves_no_point() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.click("Set highest pitch");
    window.type_number("Highest pitch", "80");
    window.assert_shows("Pitch: +80 ct");
    let curve = &window.project().profiles.named("default").unwrap().1.curve;
    assert_eq!(curve.points()[2].y, 2400.0);
    window.click("Set highest pitch");
    window.assert_shows("Pitch: +159.5 ct");
}

#[test]
fn a_detuned_curve_is_shifted_or_given_a_rest_point() {
    let sandbox = Sandbox::new();
    let sharp = natural_curve(&[(0.5, -500.0), (2.0, 700.0)]);
    let project = Project::default().with_profile(|profile| profile.curve = sharp.clone());
    let mut window = Window::on(&sandbox, &project);
    let values = |window: &Window| {
        let curve = &window.project().profiles.named("default").unwrap().1.curve;
        [0.5, 1.0, 2.0].map(|ratio| curve.at(ratio))
    };
    window.assert_shows("+100 ct out of tune");
    window.click("Insert a rest point");
    assert_eq!(values(&window), [-500.0, 0.0, 700.0]);
    window.command(Key::Z);
    window.click("Shift to zero at rest");
    assert_eq!(values(&window), [-600.0, 0.0, 600.0]);
    assert!(!window.shows("out of tune"));
}

#[test]
fn picking_a_profile_selects_its_player_or_says_that_it_is_not_heard() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &vehicle_and_bystander(&sandbox));
    window.click("tyres");
    window.assert_hears_intensity(0.5);
    assert!(!window.shows("Not heard"));
    window.click("big");
    window.assert_shows("Not heard: Tyres plays \"tyres\"");
    window.click("Show that profile");
    window.type_number("Intensity", "3");
    window.assert_hears_intensity(3.0);
}

#[test]
fn side_b_is_a_whole_profile_on_every_layer_or_all_of_them_pinned() {
    let sandbox = Sandbox::new();
    let project = vehicle_and_bystander(&sandbox);
    let mut window = Window::on(&sandbox, &project);
    window.choose("Compare with", "big");
    window.assert_hears_intensity(1.0);
    window.press(Key::A);
    window.assert_hears_intensity(2.0);
    window.click("tyres");
    window.assert_hears_intensity(2.0);
    window.press(Key::A);
    window.assert_hears_intensity(0.5);
    assert_eq!(window.harness.state().title(), "p – Passby");

    window.click("Pin");
    window.type_number("Intensity", "3");
    window.assert_hears_intensity(3.0);
    window.press(Key::A);
    window.assert_hears_intensity(0.5);
}

#[test]
fn the_export_dialog_limits_the_range_to_what_the_shots_use() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &vehicle_and_bystander(&sandbox));
    window.command(Key::E);
    window.assert_shows("0.25 to 4, default 1");
    window.choose("Ratios covered", "What the shots use");
    window.wait_until(|window| window.shows("0.99 to 1.12, default 1"));
    window.click("Export…");
    window.give_path(&sandbox.path("c"));
    assert!(sandbox.read("c.csv").starts_with("ratio,cents\n0.99,"));
    let content = &window.project().exports[0].content;
    assert!(matches!(content, ExportContent::Curve { range: RatioRange::Shots, .. }));
}
