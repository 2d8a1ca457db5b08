//! `passby listen`, against games that behave and games that do not.

#![cfg(unix)]

use std::net::{Ipv4Addr, TcpListener};

use passby::doppler::Smoothing;
use passby::project::Project;
use passby::units::Seconds;

use crate::support::link::{HELLO, Listening, MockGame, passing_car};
use crate::support::shots::Single;
use crate::support::{Sandbox, assert_near, assert_says, cents};

fn listening(project: &Project, flags: &str) -> (Sandbox, Listening) {
    let sandbox = Sandbox::new();
    sandbox.save("p.passby", project);
    let listening = Listening::start(&sandbox, flags);
    (sandbox, listening)
}

fn linked(project: &Project, flags: &str) -> (Sandbox, Listening, MockGame) {
    let (sandbox, listening) = listening(project, flags);
    let game = MockGame::link(listening.port, HELLO, 2);
    (sandbox, listening, game)
}

/// Ends the game, and then Passby once it has read all of the game's lines.
fn finish(game: MockGame, mut listening: Listening) -> String {
    drop(game);
    listening.wait_for("the game has gone");
    listening.stop()
}

#[test]
fn a_game_gets_the_settings_that_are_exported_and_then_only_what_changes() {
    let project = Project::default().with_profile(|profile| profile.name = "race car".into());
    let (sandbox, mut listening) = listening(&project, "");
    let mut game = MockGame::link(listening.port, HELLO, 0);
    let [profile, attenuation] = [game.apply_next(), game.apply_next()];
    assert_eq!([&profile.what, &attenuation.what], ["profile race%20car", "attenuation default"]);
    sandbox.ok("code p.passby --language cpp -o code --no-remember");
    let exported =
        std::fs::read_dir(sandbox.path("code")).unwrap().map(|file| file.unwrap().path());
    let mut texts = exported.map(|file| std::fs::read_to_string(file).unwrap());
    assert!(texts.any(|text| text == profile.text));

    sandbox.write("p.passby", "half a proj");
    listening.wait_for("warning: the game keeps its settings");
    sandbox.save("p.passby", &project.with_profile(|profile| profile.intensity = 2.5));
    let edit = game.apply_next();
    assert_eq!(edit.what, "profile race%20car");
    assert_says(&edit.text, &["\nintensity 2.5\n"]);
    assert_ne!(edit.revision, profile.revision);
    assert_says(&finish(game, listening), &["linked to \"Race day\" in mock"]);
}

#[test]
fn the_log_plays_the_pitches_that_the_game_played() {
    let (sandbox, listening, mut game) = linked(&Project::default(), "-o lap.csv");
    game.drive(0..121);
    let said = finish(game, listening);
    assert!(!said.contains("warning"), "{said}");
    assert_says(&said, &["lap.csv: 121 rows"]);
    let row = &sandbox.rows("lap.csv")[60];
    let cells = ["t", "object", "emitter_y", "emitter_vx", "listener_vx"].map(|title| &row[title]);
    assert_eq!(cells, ["1", "Car", "8", "60", "0"]);

    let diagnosis = sandbox.ok("diagnose lap.csv");
    assert_eq!((diagnosis.out.trim(), diagnosis.err.trim()), ("No problems", ""));
    sandbox.tone("tone.wav", 1000.0, 48_000);
    let heard = sandbox.render("--sound tone.wav --emitter-path lap.csv --dry");
    let pitches = heard.held_pitches(60.0);
    assert!(pitches.len() > 100);
    for (time, pitch) in pitches {
        assert_near(pitch, cents(passing_car(time).1), 0.1);
    }
}

#[test]
fn a_teleport_in_a_kept_log_needs_no_jump_guard() {
    let (sandbox, listening, mut game) = linked(&Project::default(), "-o lap.csv");
    for frame in 0..60 {
        let time = f64::from(frame) / 60.0;
        let x = 60.0 * time + if frame < 30 { 0.0 } else { 500.0 };
        game.send(&format!(
            "frame {time} {}\nemitter 1 Car default {x} 8 0 60 0 0 1 0",
            1.0 / 60.0
        ));
    }
    finish(game, listening);
    let diagnosis = sandbox.run("diagnose lap.csv").out;
    assert_says(&diagnosis, &["a teleport", "the game's own velocities"]);
    assert!(!diagnosis.contains("jump guard"), "{diagnosis}");
}

#[test]
fn every_engines_axes_become_passbys_and_each_use_of_a_name_is_an_object() {
    let (sandbox, mut listening) = listening(&Project::default(), "-o lap.csv");
    for (axes, place) in [("godot", "1 3 -2"), ("unity", "1 3 2"), ("unreal", "2 1 3")] {
        let mut game = MockGame::link(listening.port, &format!("passby-link 1 e g 1 {axes}"), 2);
        game.send(&format!("frame 0 0.1\nemitter 7 %3D1%2B1 default {place} 0 0 0 1 0 1 0 more"));
        game.send("news from a later version");
        drop(game);
        listening.wait_for("the game has gone");
        assert!(!std::mem::take(&mut listening.said).contains("warning"));
    }
    listening.stop();
    let rows = sandbox.rows("lap.csv");
    for (row, (time, object)) in
        rows.iter().zip([("0", "'=1+1"), ("1", "'=1+1 2"), ("2", "'=1+1 3")])
    {
        let cells = ["t", "object", "emitter_x", "emitter_y", "emitter_z"].map(|title| &row[title]);
        assert_eq!(cells, [time, object, "1", "2", "3"]);
    }
    assert_eq!(rows.len(), 3);
    sandbox.ok("diagnose lap.csv --object '=1+1 2'");
}

#[test]
fn a_game_that_differs_is_a_warning() {
    let project = Project::default().with_profile(|profile| profile.intensity = 0.5);
    let (_sandbox, listening) = listening(&project, "");
    let mut game = MockGame::link(listening.port, "passby-link 1 unreal g 100 z-up", 2);
    game.drive(0..1);
    game.send("emitter 2 Jet fighter 0 0 0 0 0 0 1 0");
    game.send("say Halt Guard halt_01 Hero Scout\nsay Halt Guard - Dog");
    assert_says(
        &finish(game, listening),
        &[
            "warning: the game's ratio differs: \"Car\" had 1.2120 where the profile \"default\" gives 1.0958",
            "warning: the units differ: a metre is 100 units in the game, and 1 in the project",
            "warning: \"Jet\" plays a profile \"fighter\", which the project does not have",
            "\"Halt\" from Guard to Hero + Scout: halt_01",
            "warning: the game has no line for \"Halt\" from Guard to Dog",
        ],
    );
}

#[test]
fn smoothing_scale_and_medium_are_part_of_the_check() {
    let smoothing = Smoothing::Filter(Seconds(0.5));
    let project = Project::default().with_profile(|profile| profile.smoothing = smoothing);
    for (filter_time, differs) in [(0.5, false), (0.25, true)] {
        let (_sandbox, listening, mut game) = linked(&project, "");
        let mut ratio = 1.5;
        for frame in 0..10 {
            let unsmoothed = 1481.0 / (1481.0 - 2.0 * 50.0);
            ratio = unsmoothed + (ratio - unsmoothed) * 0.005f64.powf(0.02 / filter_time);
            game.send(&format!("frame {} 0.02", f64::from(frame) * 0.02));
            game.send(&format!("emitter 1 Sub default 0 90 0 0 -50 0 {ratio} 0 2 1481"));
        }
        assert_eq!(finish(game, listening).contains("ratio differs"), differs);
    }
}

#[test]
fn a_taken_port_and_an_output_that_is_an_input_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.save("p.passby", &Project::default());
    let other = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = other.local_addr().unwrap().port();
    sandbox.refused(&format!("listen p.passby --port {port}"), &[&format!("port {port} is taken")]);
    sandbox.refused("listen p.passby --port 0 -o p.passby", &["this file is an input"]);
    sandbox.refused("listen p.passby --port 0 -o no/lap.csv", &["lap.csv"]);

    sandbox.write("lap.csv", "an older lap");
    let ran = sandbox.ok("listen p.passby --port 0 --seconds 0 -o lap.csv");
    assert_says(&ran.err, &["no game played an emitter"]);
    assert_eq!(sandbox.read("lap.csv"), "an older lap");
}

#[cfg(target_os = "linux")]
#[test]
fn it_listens_on_the_loopback_address_alone() {
    let (_sandbox, listening) = listening(&Project::default(), "");
    let port = format!(":{:04X}", listening.port);
    let tables = ["tcp", "tcp6"].map(|name| std::fs::read_to_string(format!("/proc/net/{name}")));
    let sockets = tables.iter().flatten().flat_map(|table| table.lines());
    let fields = sockets.map(|line| Vec::from_iter(line.split_whitespace()));
    let bound = fields.filter(|fields| fields[1].ends_with(&port) && fields[3] == "0A");
    assert_eq!(Vec::from_iter(bound.map(|fields| fields[1])), [format!("0100007F{port}")]);
}

#[test]
fn what_is_not_this_links_game_is_turned_away_with_its_reason() {
    for (first_line, answer, warning) in [
        ("GET / HTTP/1.1\r\n", "", "its first line is not that of Passby's link"),
        (&"x".repeat(20_000), "", "its first line is not that of Passby's link"),
        ("passby-link 2 godot g 1 godot\n", "refuse it uses version 2", "knows only version 1"),
        (
            "passby-link 1 godot g nan godot\n",
            "refuse its first line",
            "\"nan\" is not a number of units",
        ),
        ("passby-link 1 godot g 1 y-up\n", "refuse its first line", "\"y-up\" is not z-up"),
    ] {
        let (_sandbox, mut listening) = listening(&Project::default(), "");
        let mut caller = MockGame::connect(listening.port);
        caller.send_bytes(first_line.as_bytes());
        let line = caller.line();
        assert!(line.starts_with(answer) && line.is_empty() == answer.is_empty(), "{line}");
        assert_eq!(caller.line(), "");
        listening.wait_for(warning);
        MockGame::link(listening.port, HELLO, 2);
    }
}

#[test]
fn a_second_game_waits_for_the_first_and_silent_callers_keep_neither_out() {
    let (_sandbox, mut listening) = listening(&Project::default(), "");
    let _silent: Vec<_> = (0..20).map(|_| MockGame::connect(listening.port)).collect();
    let first = MockGame::link(listening.port, HELLO, 2);
    let mut second = MockGame::connect(listening.port);
    second.send("passby-link 1 mock Second 1 z-up");
    assert_eq!(second.line(), "refuse another game is linked");
    listening.wait_for("warning: \"Second\" was turned away");
    drop(first);
    listening.wait_for("the game has gone");
    MockGame::link(listening.port, "passby-link 1 mock Second 1 z-up", 2);
}

#[test]
fn bad_lines_are_skipped_and_an_endless_one_ends_the_link() {
    let (sandbox, mut listening, mut game) = linked(&Project::default(), "-o lap.csv");
    let before = sandbox.read("p.passby");
    game.send("emitter 1 Car default nan 0 0 0 0 0 1 0\nemitter 1 Car default 0 0 0 inf 0 0 1 0");
    game.send("frame 1e999 0\nlistener 1 2\nemitter\nsay %FF x -\napplied default soon\n\n");
    let mut random = fastrand::Rng::with_seed(340);
    game.send_bytes(&Vec::from_iter((0..100_000).map(|_| random.u8(..))));
    game.send("");
    game.drive(0..3);
    game.send_bytes(&vec![b'7'; 1 << 20]);
    assert_eq!(game.line(), "");
    listening.wait_for("the link to the game was closed, as it sent a line of over 16384 bytes");
    let said = listening.stop();
    assert_says(
        &said,
        &["warning: a line from the game was skipped, as \"nan\" is not a finite number"],
    );
    assert_eq!(said.matches("skipped").count(), 1);
    assert_eq!(sandbox.rows("lap.csv").len(), 3);
    assert_eq!(sandbox.read("p.passby"), before);
}

#[test]
fn a_game_that_rejects_settings_or_never_reads_them_is_named() {
    let (_sandbox, mut listening) = listening(&Project::default(), "");
    let mut game = MockGame::link(listening.port, HELLO, 0);
    let profile = game.next_settings();
    game.answer("rejected", &profile);
    listening.wait_for("warning: the game rejected the profile \"default\"");
    drop(game);
    listening.wait_for("the game has gone");
    let mut deaf = MockGame::connect(listening.port);
    deaf.send(HELLO);
    listening.wait_for("warning: the game is not taking the settings");
}

#[cfg(target_os = "linux")]
#[test]
fn a_flood_of_emitters_and_requests_takes_bounded_memory() {
    let (_sandbox, mut listening, mut game) = linked(&Project::default(), "");
    let long_name = "n".repeat(400);
    let mut flood = |ids: std::ops::Range<u32>| {
        for id in ids.clone() {
            game.send(&format!("emitter {id} {id}{long_name} {id} 0 0 0 0 0 0 1 0"));
        }
        game.send(&format!("say wave speaker last{}", ids.end));
        listening.wait_for(&format!("last{}", ids.end));
        listening.peak_megabytes()
    };
    let settled = flood(0..10_000);
    assert_near(flood(10_000..50_000), settled, 6.0);
    listening.wait_for("the game plays over 1024 emitters");
}
