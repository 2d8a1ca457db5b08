//! Real Godot plays the package, and is compared with `render --mixer godot`.

#![expect(clippy::print_stdout, reason = "the manual quotes these measurements")]

use std::ops::Range;

use glam::DVec3;
use passby::curve::{Curve, LOW_PASS, Point, VOLUME};
use passby::doppler::{Smoothing, VelocitySource};
use passby::motion::ParametricPath;
use passby::project::{Bake, Emitter, Following, LoopPoints, Motion, Project, SoundSource};
use passby::units::{Cents, Decibels, Hertz, Metres, Seconds};

use super::game::{Game, MOVER, camera, emitter, node};
use super::mixer::octaves;
use super::{fly_by, playing_noise};
use crate::support::meters::{decibels, frequency, lines, peak, rms, sine};
use crate::support::shots::{Single, inbound, still};
use crate::support::{Sandbox, Wav, assert_near, assert_says, cents};

/// Godot's mixer holds a pitch for this many frames, starting [`LOOK_AHEAD`] late.
const BLOCK: usize = 512;
const LOOK_AHEAD: usize = 64;
/// The blocks of two seconds, after the first, in which a sound fades in.
const WHOLE_SHOT: Range<usize> = 1..185;
/// Godot's axes are x right, y up and z behind.
const FLY_BY: [&str; 3] = [MOVER, "position = Vector3(-60, 0, -8)", "speed = Vector3(60, 0, 0)"];

fn block(wav: &Wav, channel: usize, number: usize) -> &[f64] {
    &wav.channels[channel][number * BLOCK + LOOK_AHEAD..][..BLOCK]
}

fn pitch(wav: &Wav, number: usize) -> f64 {
    let both = block(wav, 0, number).iter().zip(block(wav, 1, number));
    frequency(&Vec::from_iter(both.map(|(left, right)| left + right)), wav.rate)
}

/// Compares pitch, level and pan in each block, and prints the worst of each.
#[track_caller]
fn assert_sounds_like(name: &str, game: &Wav, preview: &Wav, blocks: Range<usize>) {
    let mut worst = [0.0f64; 3];
    for number in blocks {
        let [left, right] = [0, 1].map(|side| {
            decibels(rms(block(game, side, number)) / rms(block(preview, side, number)))
        });
        let errors = [
            cents(pitch(game, number) / pitch(preview, number)),
            left.abs().max(right.abs()),
            right - left,
        ];
        for ((worst, error), limit) in worst.iter_mut().zip(errors).zip([0.1, 0.5, 0.5]) {
            assert!(error.abs() <= limit, "{name}, block {number}: cents, level, pan {errors:?}");
            *worst = worst.max(error.abs());
        }
    }
    println!("{name}: cents, level and pan within {worst:.4?}");
}

fn preview(sandbox: &Sandbox, project: &Project) -> Wav {
    sandbox.hear(project, "--mixer godot")
}

fn estimating(project: Project) -> Project {
    project.with_profile(|profile| profile.velocity = VelocitySource::Position)
}

fn car(properties: &[&str]) -> String {
    node("Car", "Node3D", ".", properties) + &emitter("Car", &[], &[])
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn a_pass_sounds_as_previewed_also_from_an_exported_pack() {
    let sandbox = Sandbox::new();
    let project = estimating(fly_by(&sandbox));
    let game = Game::new(&sandbox, &project, "tone");
    let recording = game.stage(&(camera(&[]) + &car(&FLY_BY))).record(2.0);
    assert_sounds_like("a pass", &recording, &preview(&sandbox, &project), WHOLE_SHOT);
    assert_near(pitch(&recording, 10), 1000.0 * 340.0 / (340.0 - 59.4), 1.0);

    let moves_itself = game.stage(&(camera(&[]) + &emitter(".", &FLY_BY, &[])));
    let from_pack = moves_itself.record_pack(2.0);
    assert_sounds_like("a pack", &from_pack, &preview(&sandbox, &project), WHOLE_SHOT);
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn a_rigid_body_sounds_as_previewed_with_every_setting_changed() {
    let sandbox = Sandbox::new();
    let volume = vec![Point::natural(2.0, 0.0), Point::natural(80.0, -30.0)];
    let mut project = fly_by(&sandbox)
        .with_profile(|profile| {
            profile.update_rate = Hertz(20.0);
            profile.smoothing = Smoothing::Filter(Seconds(0.2));
            profile.near_radius = Metres(6.0);
        })
        .with_attenuation(|attenuation| {
            attenuation.volume = Some(Curve::new(&VOLUME, volume.clone()).unwrap());
            attenuation.pan_width = 60.0;
        })
        .with_emitter(|emitter| {
            emitter.gain = Decibels(-4.0);
            emitter.base_pitch = Cents(1200.0);
        })
        .with_shot(|shot| shot.scale = 3.0);
    project.world.units_per_metre = 2.0;
    let body = [
        "position = Vector3(-60, 0, -8)",
        "linear_velocity = Vector3(60, 0, 0)",
        "gravity_scale = 0.0",
        "linear_damp_mode = 1",
    ];
    let player = ["volume_db = -4.0", "pitch_scale = 2.0"];
    let scene = camera(&[])
        + &node("Car", "RigidBody3D", ".", &body)
        + &emitter("Car", &player, &["speed_scale = 3.0", "sound_speed = 500.0"]);
    let recording = Game::new(&sandbox, &project, "tone").stage(&scene).record(2.0);
    let in_other_medium = sandbox.hear(&project, "--mixer godot --sound-speed 500");
    assert_sounds_like("a rigid body", &recording, &in_other_medium, WHOLE_SHOT);
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn parties_that_move_on_different_clocks_do_not_warble() {
    let sandbox = Sandbox::new();
    let project = fly_by(&sandbox).with_attenuation(|it| it.min_distance = Metres(1000.0));
    let mut game = Game::new(&sandbox, &project, "tone");
    game.stage(
        &(camera(&[MOVER, "in_frames = true", "speed = Vector3(0, 0, -20)"])
            + &car(&[MOVER, "position = Vector3(0, 0, -100)", "speed = Vector3(0, 0, 40)"])),
    );
    for frame_rate in [40, 100] {
        game.frame_rate = frame_rate;
        let recording = game.record(1.0);
        for number in 15..90 {
            assert_near(cents(pitch(&recording, number) / 1000.0), cents(360.0 / 300.0), 0.1);
        }
    }
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn a_pitch_that_the_game_sets_in_every_frame_is_shifted_too() {
    let sandbox = Sandbox::new();
    let project = estimating(fly_by(&sandbox)).with_emitter(|it| it.base_pitch = Cents(cents(1.5)));
    let player = ["script = ExtResource(\"revs\")", "pitch_scale = 1.5"];
    let scene = camera(&[]) + &node("Car", "Node3D", ".", &FLY_BY) + &emitter("Car", &player, &[]);
    let recording = Game::new(&sandbox, &project, "tone").stage(&scene).record(2.0);
    assert_sounds_like("revs", &recording, &preview(&sandbox, &project), WHOLE_SHOT);
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn the_low_pass_is_as_previewed_in_each_octave() {
    let sandbox = Sandbox::new();
    let points = vec![Point::natural(8.0, 12_000.0), Point::natural(60.0, 1000.0)];
    let project = playing_noise(estimating(fly_by(&sandbox)), &sandbox).with_attenuation(|it| {
        it.min_distance = Metres(20.0);
        it.low_pass = Some(Curve::new(&LOW_PASS, points.clone()).unwrap());
    });
    let game = Game::new(&sandbox, &project, "noise");
    let recording = game.stage(&(camera(&[]) + &car(&FLY_BY))).record(2.0);
    let preview = preview(&sandbox, &project);
    let mut worst = 0.0f64;
    for start in [0.1, 0.5, 0.9, 1.3, 1.7] {
        let [heard, previewed] =
            [&recording, &preview].map(|it| octaves(it.cut(0, start, start + 0.2)));
        for (heard, previewed) in heard.into_iter().zip(previewed) {
            assert_near(heard, previewed, 2.0);
            worst = worst.max((heard - previewed).abs());
        }
    }
    println!("the low-pass: within {worst:.4} dB");
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn the_strongest_alias_is_as_previewed() {
    let sandbox = Sandbox::new();
    let high = SoundSource::File(sandbox.tone("high.wav", 10_000.0, 44_100));
    let project = estimating(sandbox.project(inbound(200.0, 60.0), still(0.0, 0.0), 1.0))
        .with_emitter(|emitter| emitter.sound = high.clone())
        .with_attenuation(|attenuation| attenuation.min_distance = Metres(1000.0));
    let scene =
        camera(&[]) + &car(&[MOVER, "position = Vector3(0, 0, -200)", "speed = Vector3(0, 0, 60)"]);
    let recording = Game::new(&sandbox, &project, "high").stage(&scene).record(1.0);
    let [heard, previewed] = [recording, preview(&sandbox, &project)]
        .map(|wav| lines(&wav.channels[0], wav.rate, 10_000.0 * 340.0 / 280.0).spur);
    println!("the strongest alias: {heard:.2} dB, and {previewed:.2} dB in the preview");
    assert!(heard > -40.0);
    assert_near(heard, previewed, 3.0);
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn an_intro_plays_once_and_its_loop_has_no_seam() {
    let sandbox = Sandbox::new();
    let parts = [500.0, 1013.0, 3000.0].map(|hertz| sine(hertz, 48e3, 4800));
    let file = SoundSource::File(sandbox.samples("start.wav", 48_000, parts.concat()));
    let project = sandbox.project(still(0.0, 2.0), still(0.0, 0.0), 1.0).with_emitter(|emitter| {
        emitter.sound = file.clone();
        emitter.loop_points = LoopPoints::Own { start: Seconds(0.1), end: Some(Seconds(0.2)) };
    });
    let scene = camera(&[]) + &car(&["position = Vector3(0, 0, -2)"]);
    let recording = Game::new(&sandbox, &project, "start").stage(&scene).record(1.0);
    assert_near(recording.cents(500.0, 0.02, 0.09), 0.0, 0.1);
    assert_near(recording.cents(1013.0, 0.82, 0.89), 0.0, 0.1);
    let preview = preview(&sandbox, &project);
    let pairs = recording.channels[0].iter().zip(&preview.channels[0]);
    let error = peak(&Vec::from_iter(pairs.map(|(heard, previewed)| heard - previewed)));
    assert!(error < 1e-4, "{error}");
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn a_teleport_of_the_listener_does_not_bend_the_pitch() {
    let sandbox = Sandbox::new();
    let jump = ParametricPath::Teleport {
        from: DVec3::NEG_Y * 100.0,
        to: DVec3::ZERO,
        time: Seconds(0.49),
    };
    let project =
        estimating(fly_by(&sandbox)).with_shot(|shot| shot.listener.motion = Motion::Path(jump));
    let scene = camera(&[MOVER, "position = Vector3(0, 0, 100)", "jump_at = 30"]) + &car(&FLY_BY);
    let recording = Game::new(&sandbox, &project, "tone").stage(&scene).record(2.0);
    assert_sounds_like("a teleport", &recording, &preview(&sandbox, &project), WHOLE_SHOT);
    assert!(WHOLE_SHOT.into_iter().all(|number| pitch(&recording, number) < 1250.0));
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn a_reused_emitter_sounds_like_a_new_one() {
    let sandbox = Sandbox::new();
    let project = estimating(fly_by(&sandbox))
        .with_profile(|profile| profile.smoothing = Smoothing::Slew(0.5));
    // It recedes for 32 steps, which are exactly 50 blocks, and then makes the shot's pass.
    let scene = camera(&[])
        + &car(&[
            MOVER,
            "position = Vector3(0, 0, -10)",
            "speed = Vector3(0, 0, -90)",
            "jump_at = 32",
            "jump_to = Vector3(-60, 0, -8)",
            "speed_after_jump = Vector3(60, 0, 0)",
            "restarted = NodePath(\"Sound\")",
        ]);
    let mut recording = Game::new(&sandbox, &project, "tone").stage(&scene).record(2.6);
    for channel in &mut recording.channels {
        channel.drain(..50 * BLOCK);
    }
    assert_sounds_like("a reused emitter", &recording, &preview(&sandbox, &project), WHOLE_SHOT);
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn the_peak_of_a_whoosh_lands_within_a_frame_of_the_closest_point() {
    let sandbox = Sandbox::new();
    let bake = Bake { peak_at: Some(Seconds(0.3)), length: Some(Seconds(0.5)), ..Bake::default() };
    let project =
        playing_noise(fly_by(&sandbox), &sandbox).with_shot(|shot| shot.bake = Some(bake));
    let baked = sandbox.hear(&project, "--peak-at 0.3 --duration 0.5");
    let at_peak = baked.cut(0, 0.3, 0.305);
    let game = Game::new(&sandbox, &project, "noise");
    let bullet = |name: &str, x: f64, z: f64, in_frames: bool| {
        let place = format!("position = Vector3({x}, 0, {z})");
        let clock = format!("in_frames = {in_frames}");
        let whoosh = ["script = ExtResource(\"whoosh\")", "bake = ExtResource(\"bake\")"];
        node(name, "Node3D", ".", &[MOVER, &place, &clock, "speed = Vector3(700, 0, 0)"])
            + &node("Sound", "AudioStreamPlayer3D", name, &[])
            + &node("Whoosh", "Node", &format!("{name}/Sound"), &whoosh)
    };
    // The first is fired from too near for all of its sound. The last is outside the radius.
    let passes =
        [(0.11, -3.0, false), (0.907, -3.0, false), (1.713, -3.0, true), (2.5, -11.0, false)];
    let bullets = passes.iter().zip(1..).map(|(&(time, z, in_frames), number)| {
        bullet(&format!("Bullet{number}"), -700.0 * time, z, in_frames)
    });
    let recording = game.stage(&(camera(&[]) + &String::from_iter(bullets))).record_pack(2.8);
    for &(closest, ..) in &passes[..3] {
        let search = recording.cut(0, closest - 0.05, closest + 0.05).windows(at_peak.len());
        let difference = |window: &[f64]| {
            rms(&Vec::from_iter(window.iter().zip(at_peak).map(|(heard, baked)| heard - baked)))
        };
        let best = search.map(difference).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        let (frame, difference) = best.unwrap();
        let lateness = frame as f64 / recording.rate - 0.05;
        println!("a whoosh: {:.1} ms late", 1000.0 * lateness);
        assert!(difference < 0.01 * rms(at_peak), "the bake is not heard as it is");
        assert_near(lateness, 0.0, 1.0 / 60.0);
    }
    assert_eq!(peak(recording.cut(0, 2.1, 2.8)), 0.0);
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn damaged_or_newer_data_gives_one_error_and_no_shift() {
    let sandbox = Sandbox::new();
    let game = Game::new(&sandbox, &fly_by(&sandbox), "tone");
    let second = node("Van", "Node3D", ".", &FLY_BY) + &emitter("Van", &[], &[]);
    game.stage(&(camera(&[]) + &car(&FLY_BY) + &second));
    let [profile, attenuation] =
        ["profiles", "attenuations"].map(|kind| format!("game/passby/{kind}/default.tres"));
    let whole = sandbox.read(&profile);
    for (good, bad) in [("passby 1", "passby 2"), ("point 4 2400", "point 4 24OO"), ("end\n", "")] {
        assert!(whole.contains(good));
        sandbox.write(&profile, whole.replace(good, bad));
        let (recording, errors) = game.record_with(&["--path", "game"], 0.2);
        assert_eq!(errors.len(), 1, "{errors:#?}");
        assert_says(&errors[0], &["profiles/default.tres", "damaged, or from a newer Passby"]);
        assert_near(recording.cents(1000.0, 0.05, 0.2), 0.0, 0.1);
    }
    sandbox.write(&profile, whole);
    sandbox.write(&attenuation, sandbox.read(&attenuation).replace("tion 1", "tion 2"));
    let (recording, errors) = game.record_with(&["--path", "game"], 0.2);
    assert_eq!(errors.len(), 1, "{errors:#?}");
    assert_says(&errors[0], &["attenuations/default.tres", "damaged, or from a newer Passby"]);
    assert!(peak(&recording.channels[0]) > 0.01);
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn the_sample_scene_plays_whatever_things_are_called() {
    let sandbox = Sandbox::new();
    let name = format!("%{}", crate::middleware::AWKWARD);
    let project =
        fly_by(&sandbox).with_profile(|profile| profile.name.clone_from(&name)).with_shot(|shot| {
            shot.name.clone_from(&name);
            shot.bake = Some(Bake::default());
        });
    let game = Game::new(&sandbox, &project, "tone");
    let (recording, errors) = game.record_with(&["--path", "game", "passby/sample.tscn"], 0.5);
    assert!(errors.is_empty(), "{errors:#?}");
    // The test's own pass is at 60 m/s, and is still 165 m away.
    assert_near(pitch(&recording, 20), 1000.0 * 340.0 / (340.0 - 59.93), 0.5);

    let (whoosh, errors) = game.record_with(&["--path", "game", "passby/sample_whoosh.tscn"], 6.5);
    assert!(errors.is_empty(), "{errors:#?}");
    assert!(whoosh.channels[0].iter().any(|sample| sample.abs() > 0.01));
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn the_sample_scene_plays_every_layer_of_the_first_vehicle() {
    let sandbox = Sandbox::new();
    let alone = fly_by(&sandbox);
    let layered = alone.clone().with_shot(|shot| {
        let (leader, lead) = shot.emitters.iter().next().unwrap();
        let motion = Motion::Follow(Following { leader, offset: DVec3::ZERO });
        let layer = Emitter { name: "Layer".to_owned(), motion, ..Emitter::clone(lead) };
        shot.emitters.add(layer);
    });
    let [alone, layered] = [alone, layered].map(|project| {
        let game = Game::new(&sandbox, &project, "tone");
        let (recording, _) = game.record_with(&["--path", "game", "passby/sample.tscn"], 0.5);
        rms(recording.cut(0, 0.1, 0.4))
    });
    assert_near(decibels(layered / alone), 6.02, 0.05);
}
