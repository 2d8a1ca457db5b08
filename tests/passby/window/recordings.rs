//! The Recordings tab.

use egui::{Event, Key, Modifiers, PointerButton};
use passby::dialogue::{Verdict, Version};

use super::Window;
use crate::dialogue::reviews::delivery;
use crate::support::Sandbox;

impl Window {
    fn on_recordings(sandbox: &Sandbox) -> Self {
        let mut window = Self::open(Some(sandbox.path("p.passby")));
        window.click("Dialogue");
        window.click("Recordings");
        window
    }

    fn english(&self, id: &str) -> &Version {
        self.project().dialogue.find_line(id).unwrap().line.version("en")
    }
}

#[test]
fn takes_are_compared_approved_and_sent_back_with_the_keys() {
    let sandbox = delivery();
    let mut window = Window::on_recordings(&sandbox);
    window.click("Unreviewed");
    window.press(Key::ArrowDown);
    window.press(Key::ArrowRight);
    window.assert_shows("2/2 to review");
    window.wait_until(|window| window.harness.state().time().0 > 0.1);

    window.press(Key::Y);
    let verdicts: Vec<_> = window.english("halt").takes.iter().map(|take| &take.verdict).collect();
    assert_eq!(verdicts, [&Verdict::Unreviewed, &Verdict::Approved]);
    assert!(!window.shows("2/2"));

    // The note is typed before its field has appeared, and its Y must not approve anything.
    window.harness.key_press(Key::F2);
    window.harness.key_press(Key::Y);
    window.harness.event(Event::Text("Angry".to_owned()));
    window.press(Key::Enter);
    window.assert_shows("No line fits this filter");
    window.click("Retakes");
    window.assert_shows("retake: Angry");
    window.command(Key::S);
    assert_eq!(sandbox.pick_ups()[0], ["go.wav", "re-record", "Angry"]);
}

#[test]
fn an_orphan_plays_on_a_click_and_binds_to_the_line_that_it_was_meant_for() {
    let sandbox = delivery();
    let mut window = Window::on_recordings(&sandbox);
    window.click("Orphans");
    window.click_at(window.rect("stya.wav").center(), PointerButton::Primary, Modifiers::NONE, 1);
    window
        .wait_until(|window| window.harness.state().aside_time().is_some_and(|time| time.0 > 0.1));
    window.click("Bind to stay");
    assert_eq!(window.english("stay").take().unwrap().file, sandbox.path("vo/stya.wav"));
    window.assert_shows("3/3 recorded, 0 missing, 0 stale, 0 not needed, 0 orphans");
    window.command(Key::Z);
    window.assert_shows("1 orphan");
}

#[test]
fn the_flags_and_the_problems_follow_the_limits_as_they_are_set() {
    let sandbox = delivery();
    let mut window = Window::on_recordings(&sandbox);
    window.assert_shows("0 flagged");
    window.click("Languages, tags and files");
    window.click("Set sample rate");
    window.click("Set loudness");
    window.assert_shows("2 flagged");
    // Each is a cell of its own.
    window.rect("8 kHz 32-bit mono, not the specified 48 kHz 32-bit mono");
    window.assert_shows("louder than -23 LUFS");

    window.click("Set letters per row");
    assert!(!window.shows("its subtitle"));
    window.type_number("Letters per row", "8");
    window.assert_shows("subtitle has a row of 10 characters");
}
