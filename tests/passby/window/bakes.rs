//! Hearing a bake before it is written, keeping its settings, and doing it again.

use egui::{Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::Queryable;
use passby::doppler::Model;
use passby::project::Bake;
use passby::units::Seconds;

use super::Window;
use crate::support::shots::{inbound, still};
use crate::support::{Sandbox, cents, read_wav};

impl Window {
    /// Opens a pass at Mach 2, which comes closest after 0.25 s.
    fn on_bullet(sandbox: &Sandbox) -> Self {
        Self::on(sandbox, &sandbox.project(inbound(170.0, 680.0), still(4.0, 0.0), 0.5))
    }

    fn kept_bake(&self) -> Option<Bake> {
        self.project().shots.values().next().unwrap().bake
    }

    fn bake_time(&self) -> Option<f64> {
        self.harness.state().aside_time().map(|time| time.0)
    }
}

#[test]
fn each_variation_is_heard_and_measured_as_its_file_then_is() {
    let sandbox = Sandbox::new();
    let mut window = Window::on_bullet(&sandbox);
    window.command(Key::R);
    window.choose("Model", "Physical");
    window.click("Set trim below");
    window.type_number("Trim below", "-12");
    window.click("Subsonic");
    window.assert_shows("The physical model needs subsonic motion");
    window.click("Subsonic");
    window.type_number("Variations", "2");

    let flags = "--model physical --subsonic --trim -12 --variations 2";
    let ran = sandbox.ok(&format!("render p.passby --shot Fly-by {flags} -o flags.wav"));
    let figures: Vec<_> = ran.out.lines().map(|line| line.split_once(": ").unwrap().1).collect();
    assert_ne!(figures[0], figures[1]);
    window.assert_shows(figures[0]);
    window.click("02");
    window.assert_shows(figures[1]);
    assert!(window.kept_bake().is_none(), "listening changes nothing");

    window.click("Render…");
    window.give_path(&sandbox.path("window.wav"));
    let bytes = |name| std::fs::read(sandbox.path(name)).unwrap();
    assert!(bytes("window_02.wav") == bytes("flags_02.wav"));
}

#[test]
fn the_bake_plays_to_its_end_or_again_and_follows_a_change() {
    let sandbox = Sandbox::new();
    let mut window = Window::on_bullet(&sandbox);
    window.command(Key::R);
    window.press(Key::Space);
    window.wait_until(|window| window.bake_time() > Some(0.4));
    window.wait_until(|window| window.shows("Play the bake"));

    let waveform = window.rect("Baked waveform");
    window.click_at(waveform.center(), PointerButton::Primary, Modifiers::NONE, 1);
    assert!(window.bake_time() >= Some(0.24), "{:?}", window.bake_time());
    window.wait_until(|window| window.shows("Play the bake"));
    window.click("Repeat the bake");
    window.click("Play the bake");
    window.click("Set length");
    window.type_number("Length", "1");
    window.wait_until(|window| window.bake_time() > Some(0.9));
    window.wait_until(|window| window.bake_time().is_some_and(|time| time < 0.5));

    window.press(Key::Escape);
    assert_eq!((window.bake_time(), window.kept_bake()), (None, None));
    assert_eq!(window.harness.state().time(), Seconds(0.0));
}

#[test]
fn the_shot_keeps_its_settings_as_one_step_to_undo() {
    let sandbox = Sandbox::new();
    let mut window = Window::on_bullet(&sandbox);
    window.command(Key::R);
    window.choose("Model", "Physical");
    window.type_number("Fade out", "0.2");
    window.click("Apply without rendering");
    let kept = window.kept_bake().unwrap();
    assert_eq!((kept.model, kept.subsonic), (Model::Physical, true));
    assert_eq!(kept.finish.fade_out, Seconds(0.2));

    window.command(Key::R);
    window.click("Apply without rendering");
    assert_eq!(window.kept_bake(), Some(kept));
    window.command(Key::Z);
    assert_eq!(window.kept_bake(), None);
}

#[test]
fn export_all_again_follows_the_kept_settings_until_the_shot_is_deleted() {
    let sandbox = Sandbox::new();
    let mut window = Window::on_bullet(&sandbox);
    window.command(Key::R);
    window.click("Render…");
    window.give_path(&sandbox.path("whoosh.wav"));

    window.command(Key::R);
    window.click("Set length");
    window.type_number("Length", "0.3");
    window.click("Apply without rendering");
    window.menu("File", "Export all again");
    window.assert_shows("Fly-by: Bake");
    window.click("Export all");
    window.assert_shows("needs a new game build");
    window.click("OK");
    assert_eq!(read_wav(&sandbox.path("whoosh.wav")).seconds(), 0.3);

    let row = window.harness.get_by_role_and_label(Role::Button, "Fly-by").rect();
    window.click_at(row.center(), PointerButton::Secondary, Modifiers::NONE, 1);
    window.click("Delete");
    assert!(window.project().shots.is_empty() && window.project().exports.is_empty());
}

#[test]
fn a_supersonic_shot_is_traced_at_mach_0_7_in_physical_and_marked() {
    let sandbox = Sandbox::new();
    let mut window = Window::on_bullet(&sandbox);
    assert!(!window.shows("heard at Mach"));
    window.press(Key::Num5);
    window.assert_shows("Mach 2, heard at Mach 0.7");
    assert!(!window.shows("Silent"));
    let head_on = cents(1.0 / (1.0 - 0.7));
    window.assert_shows(&format!("Pitch: {head_on:+.0}"));
}
