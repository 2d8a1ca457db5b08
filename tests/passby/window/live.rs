//! The window with a game linked.

use std::net::{Ipv4Addr, TcpListener};

use egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use passby::doppler::{Smoothing, Target, VelocitySource};
use passby::project::{Motion, Project};
use passby::units::Seconds;

use super::Window;
use crate::support::link::{HELLO, MockGame, passing_car};
use crate::support::shots::{Single, still};
use crate::support::{Sandbox, assert_near, assert_says, cents};

impl Window {
    fn use_port(&mut self, port: u16) {
        self.menu("Game", "Live port…");
        self.type_number("Port", &port.to_string());
        self.click("Use this port");
    }

    /// Switches Live on, on a port that the system picks, and returns that.
    pub fn go_live(&mut self) -> u16 {
        self.use_port(0);
        self.click("Live link");
        let label = self.harness.get_by_label_contains("on port").accesskit_node().value().unwrap();
        label.split(['.', ' ']).find_map(|word| word.parse().ok()).unwrap()
    }

    pub fn link(&mut self) -> MockGame {
        let count = self.project().profiles.len() + self.project().attenuations.len();
        let game = MockGame::link(self.go_live(), HELLO, count);
        self.wait_to_show("Linked to Race day in Mock. It has the latest edit.");
        game
    }

    pub fn wait_to_show(&mut self, text: &str) {
        self.wait_until(|window| window.shows(text));
    }

    /// Ends the game, and waits until all its lines have been read.
    fn see_off(&mut self, game: MockGame) {
        drop(game);
        self.wait_to_show("Race day has gone");
        self.assert_shows("Live port…");
    }

    fn drag_the_curve(&mut self) {
        let point = self.harness.state().curve_position(1.1, cents(1.1)).unwrap();
        self.click_at(point, egui::PointerButton::Primary, Modifiers::NONE, 2);
        self.drag(point, point - vec2(0.0, 40.0), Modifiers::NONE);
    }
}

#[test]
fn live_is_off_until_asked_and_a_taken_port_is_said() {
    let mut window = Window::on(&Sandbox::new(), &Project::default());
    assert!(!window.shows("on port"));
    window.press(Key::K);
    window.assert_shows("Switch Live on");

    let other = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = other.local_addr().unwrap().port();
    window.use_port(port);
    window.click("Live link");
    window.assert_shows(&format!("Port {port} is taken"));
    drop(other);
    for _ in 0..4 {
        window.click("Live link");
    }
    window.assert_shows(&format!("Waiting for a game on port {port}"));
    window.press(Key::K);
    window.assert_shows("no pass to keep");
}

#[test]
fn a_drag_reaches_the_game_and_the_bar_says_when_it_has() {
    let sandbox = Sandbox::new();
    let project = Project::default().with_profile(|profile| profile.target = Target::Wwise);
    let mut window = Window::on(&sandbox, &project);
    let mut game = window.link();
    game.drive(0..30);
    window.wait_to_show("1 emitter");
    window.assert_shows("Game timeline");
    assert!(!window.shows("Push the curve"));

    window.drag_the_curve();
    window.wait_to_show("It lacks the latest edit");
    let curve = &window.project().profiles.values().next().unwrap().curve;
    let dragged = curve.points().iter().find(|point| (point.x - 1.1).abs() < 0.02).unwrap();
    assert!(dragged.y > cents(1.1) + 20.0);
    while !game.apply_next().text.contains(&format!("point {} {} ", dragged.x, dragged.y)) {}
    window.wait_to_show("It has the latest edit");

    window.click("Push the curve to Wwise…");
    window.assert_shows("Push \"default\" to Wwise");
    window.click("Cancel");
    assert!(!window.shows("Push the curve"));

    game.send("emitter 2 Bike default 0 90 0 0 -50 0 1 0");
    window.wait_to_show("The game's ratio differs: \"Bike\"");
}

#[test]
fn the_warning_of_a_renamed_profile_ends_when_it_has_its_name_back() {
    let mut window = Window::on(&Sandbox::new(), &Project::default());
    let mut game = window.link();
    window.type_text("Name", "renamed");
    while game.apply_next().what != "profile renamed" {}
    game.drive(0..2);
    window.wait_to_show("which the project does not have");
    window.command(Key::Z);
    window.wait_until(|window| !window.shows("which the project does not have"));
}

#[test]
fn a_kept_pass_is_one_undo_step_and_replays_the_games_smoothed_ratios() {
    let sandbox = Sandbox::new();
    let project = sandbox.project(still(0.0, 5.0), still(0.0, 0.0), 1.0).with_profile(|profile| {
        profile.velocity = VelocitySource::Position;
        profile.smoothing = Smoothing::Filter(Seconds(0.5));
    });
    let mut window = Window::on(&sandbox, &project);
    let before = window.project().clone();
    let mut game = window.link();
    // The game has been smoothing since long before, and its frames are uneven.
    let (mut time, mut ratio) = (0.0, 1.3);
    let mut played = Vec::new();
    for delta in [0.016, 0.025, 0.02].into_iter().cycle().take(100) {
        time += delta;
        let (x, unsmoothed) = passing_car(time);
        ratio = unsmoothed + (ratio - unsmoothed) * 0.005f64.powf(delta / 0.5);
        game.send(&format!("frame {time} {delta}\nlistener 0 0 0 0 0 0 1 0 0"));
        game.send(&format!("emitter 4 ..%2Fcar default {x} 8 0 60 0 0 {ratio} 0"));
        played.push((time - 0.016, cents(ratio)));
    }
    window.see_off(game);
    window.press(Key::K);
    window.assert_shows("p pass 1.csv");
    assert!(!window.shows("Game timeline"));

    let (_, shot) = window.project().shots.named("Kept pass 1").unwrap();
    let emitter = shot.emitters.values().next().unwrap();
    assert_eq!((emitter.name.as_str(), shot.listener.facing.0), ("../car", 90.0));
    assert!(
        matches!(&emitter.motion, Motion::Log(link) if link.file == sandbox.path("p pass 1.csv"))
    );
    window.command(Key::S);
    assert_eq!(sandbox.ok("check p.passby").out.trim(), "No problems");
    let heard = sandbox.render("p.passby --shot 'Kept pass 1' --dry");
    for pair in played.windows(2) {
        assert_near(heard.cents(1000.0, pair[0].0 + 0.006, pair[1].0), pair[0].1, 0.1);
    }
    window.command(Key::Z);
    assert!(*window.project() == before);
}

#[test]
fn only_the_last_minute_and_the_emitters_of_the_latest_pass_are_kept() {
    let sandbox = Sandbox::new();
    let mut window = Window::open(None);
    let mut game = window.link();
    for second in 0..100 {
        game.send(&format!("frame {second} 1"));
        let playing = [("Early", 0..50), ("Engine", 0..100), ("Late", 90..100)];
        for (name, _) in playing.iter().filter(|(_, seconds)| seconds.contains(&second)) {
            let x = 10 * (second - 95);
            let ratio = if x < 0 { 1.03 } else { 0.97 };
            game.send(&format!(
                "emitter {name} {name} vehicle {x} {} 0 10 0 0 {ratio} 0 1 1481",
                name.len()
            ));
        }
    }
    window.see_off(game);
    window.press(Key::K);
    window.give_path(&sandbox.path("race.passby"));
    window.wait_until(|window| window.project().shots.named("Kept pass 1").is_some());

    let (id, shot) = window.project().shots.named("Kept pass 1").unwrap();
    let emitters = shot.emitters.values().map(|emitter| (emitter.name.as_str(), emitter.start.0));
    assert_eq!(Vec::from_iter(emitters), [("Late", 51.0), ("Engine", 0.0)]);
    assert_eq!((shot.duration, shot.medium.unwrap().name()), (Seconds(60.0), "Water"));
    assert_eq!(sandbox.rows("race pass 1.csv").len(), 61 + 10);
    assert_near(window.harness.state().time().0, 53.0, 0.006);

    // A shot that ends before an emitter's first update is still a shot.
    let mut shortened = window.project().clone();
    shortened.shots.update(id, |shot| shot.duration = Seconds(0.5));
    Window::on(&sandbox, &shortened).click("Kept pass 1");
    sandbox.render("p.passby --shot 'Kept pass 1'");
    assert_says(&sandbox.run("check p.passby").out, &["Late"]);
}

#[test]
fn a_kept_pass_loops_from_after_its_emitter_was_put_back_at_the_start() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    let mut game = window.link();
    for frame in 0..200 {
        let (x, ratio) = passing_car(f64::from(frame % 100) / 50.0);
        game.send(&format!("frame {} 0.02", f64::from(frame) / 50.0));
        game.send(&format!("emitter 1 Car default {x} {} 0 60 0 0 {ratio} 0", 8 - frame / 100));
    }
    window.see_off(game);
    window.press(Key::K);
    assert_near(window.harness.state().time().0, 2.0, 0.006);
}

#[test]
fn a_request_that_matched_nothing_leads_to_its_hole() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby");
    sandbox.write("s.csv", "id,wave,speaker,listeners,text\nhalt_01,Halt,Guard,Hero,Stop there!\nwoof,Bark,Dog,,Woof\n");
    sandbox.ok("dialogue import p.passby s.csv");
    let mut window = Window::open(Some(sandbox.path("p.passby")));
    let mut game = window.link();
    window.click("Dialogue");
    game.send("say Halt Guard halt_01 Hero\nsay Halt Guard - Dog");
    window.wait_to_show("Nothing matched");
    window.assert_shows("halt_01   Stop there!");
    window.click("Nothing matched. Click to fill the hole.");
    window.assert_shows("Guard has no line for Dog");
    window.assert_shows("Add a line for this");
}

#[test]
fn new_requests_wait_while_the_pointer_is_on_the_list() {
    let mut window = Window::on(&Sandbox::new(), &Project::default());
    let mut game = window.link();
    window.click("Dialogue");
    game.send("say Halt Sentry halt_01");
    window.wait_to_show("Sentry");
    window.harness.get_by_label("Sentry").hover();
    window.settle();

    game.send("say Bark Terrier woof");
    window.see_off(game);
    assert!(!window.shows("Terrier"));
    window.click("Dialogue");
    window.wait_to_show("Terrier");
}
