//! Bringing position logs in, and curing their faults.

use egui::Key;
use passby::project::{Motion, Project, Shot};

use super::Window;
use crate::logs::layouts::{fixture, pass};
use crate::support::{Sandbox, assert_near};

/// What the timeline says of the pass that all the logs here hold.
const PASS: &str = "Pitch +151 ct to -139 ct";

fn drop_log(sandbox: &Sandbox, log: &str) -> Window {
    let mut window = Window::on(sandbox, &Project::default());
    window.drop_file(&sandbox.write("log.csv", log));
    window
}

fn new_shot(window: &Window) -> &Shot {
    window.project().shots.named("log").unwrap().1
}

#[test]
fn a_log_that_needs_no_answer_goes_straight_in_and_its_guess_can_be_accepted() {
    let sandbox = Sandbox::new();
    let mut window = drop_log(&sandbox, &fixture("epoch-ms.csv"));
    window.assert_shows(PASS);
    window.assert_shows("Unix milliseconds");
    window.click("Change mapping…");
    window.click("Use this path");
    window.assert_shows(PASS);
    assert!(!window.shows("Unix milliseconds"));
}

#[test]
fn a_frame_rate_is_asked_for_kept_and_changed_from_the_inspector() {
    let sandbox = Sandbox::new();
    let mut window = drop_log(&sandbox, &fixture("frames.csv"));
    window.assert_shows("The log counts frames");
    assert!(!window.can_click("Make a shot"));
    window.click("Set frame rate");
    window.assert_shows("Logged path");
    window.click("Make a shot");
    assert_near(new_shot(&window).duration.0, 1.0, 1e-9);

    window.click("Change mapping…");
    window.type_number("Frame rate", "30");
    window.click("Use this path");
    window.assert_shows(PASS);
    assert_near(new_shot(&window).duration.0, 2.0, 1e-9);
    window.command(Key::S);
    sandbox.ok("render p.passby --shot log --dry -o out.wav --trace trace.csv");
    assert_near(sandbox.rows("trace.csv")[0]["cents"].parse().unwrap(), 151.3, 0.05);
}

#[test]
fn unknown_columns_are_chosen_from_lists() {
    let sandbox = Sandbox::new();
    let log = pass("when,east,north", |t, x| format!("{},{x},10", t * 1e3));
    let mut window = drop_log(&sandbox, &log);
    window.assert_shows("Choose the columns that hold the position");
    window.choose("X", "east · -30");
    window.choose("Y", "north · 10");
    window.assert_shows("Choose the column of times");
    window.choose("Time", "when · 0");
    window.choose("Counted in", "Milliseconds");
    window.click("Make a shot");
    window.assert_shows(PASS);
}

#[test]
fn objects_become_one_emitter_or_all_and_one_can_be_the_listener() {
    let sandbox = Sandbox::new();
    let log = pass("t,name,x,y", |t, x| format!("{t},ears,0,5\n{t},car,{x},15\n{t},post,0,9"));
    let names = |window: &Window| -> Vec<_> {
        new_shot(window).emitters.values().map(|emitter| emitter.name.clone()).collect()
    };
    let mut window = drop_log(&sandbox, &log);
    window.click("Make a shot");
    assert_eq!(names(&window), ["car"]);
    window.choose("Object", "post");
    window.assert_shows("Pitch 0 ct to 0 ct");

    let mut window = drop_log(&sandbox, &log);
    window.choose("Object", "All 3 objects, as emitters");
    window.choose("Heard by", "ears");
    window.click("Make a shot");
    assert_eq!(names(&window), ["car", "post"]);
    window.assert_shows(PASS);
}

#[test]
fn unreals_centimetres_become_the_projects_units_in_the_same_undo_step() {
    let sandbox = Sandbox::new();
    let log = pass("Time,Location", |t, x| format!("{t},X={:.3} Y=1000.000 Z=0.000", x * 100.0));
    let mut window = drop_log(&sandbox, &log);
    window.assert_shows("The project changes to these units");
    window.click("Make a shot");
    window.assert_shows(PASS);
    assert_eq!(window.project().world.units_per_metre, 100.0);
    window.command(Key::Z);
    assert_eq!(window.project(), &sandbox.open("p.passby"));
}

#[test]
fn y_is_offered_as_the_height_of_a_path_that_stands_on_edge() {
    let sandbox = Sandbox::new();
    let mut window = drop_log(&sandbox, &pass("t,x,y,z", |t, x| format!("{t},8,6,{x}")));
    window.assert_shows("Took y for the height");
    window.click("Make a shot");
    window.assert_shows(PASS);
    let motion = &new_shot(&window).emitters.values().next().unwrap().motion;
    assert!(matches!(motion, Motion::Log(link) if link.mapping.y_up == Some(true)));
}
