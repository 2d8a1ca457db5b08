//! The physical model, against closed forms and the published absorption of air.

use glam::DVec3;
use passby::audio::{Mix, Renderer};
use passby::doppler::Model;
use passby::motion::{ParametricPath, Preset};
use passby::ops::Library;
use passby::project::Motion;
use passby::units::Seconds;

use crate::support::meters::{SPUR_LIMIT, decibels, lines, peak, rms, roughness, sine};
use crate::support::shots::{inbound, plan, still};
use crate::support::{Sandbox, assert_near};

/// The speed of sound in metres per second.
const C: f64 = 340.0;

/// Returns the time at which the sound that is heard at `t` left the emitter. Both parties move
/// along x at the given speeds, 10 m apart, and are level at time 2.
fn emission_time(t: f64, emitter: f64, listener: f64) -> f64 {
    let t = t - 2.0;
    let x = listener * t;
    let a = C * C - emitter * emitter;
    let b = C * C * t - emitter * x;
    2.0 + (b - (b * b - a * (C * C * t * t - x * x - 100.0)).sqrt()) / a
}

/// Measures the pitch in every window of 2 ms, by how far the phase drifts from that of the closed form.
#[test]
fn pitch_is_within_a_twentieth_of_a_cent_of_the_closed_form() {
    let sandbox = Sandbox::new();
    for speed in [30.0, 150.0, 300.0] {
        for (emitter, listener) in [(speed, 0.0), (0.0, speed), (speed, -speed / 2.0)] {
            let line = |speed: f64, y| {
                let heading = passby::units::Degrees(90f64.copysign(speed));
                Motion::Path(ParametricPath::Line {
                    through: DVec3::Y * y,
                    time: Seconds(2.0),
                    heading,
                    speed: speed.abs(),
                })
            };
            let wav = sandbox.hear(
                &sandbox.project(line(emitter, 10.0), line(listener, 0.0), 4.0),
                "--model physical --dry",
            );
            let phase = |frame: usize| {
                std::f64::consts::TAU
                    * 1000.0
                    * emission_time(frame as f64 / 48e3, emitter, listener)
            };
            for (index, window) in wav.channels[0].chunks_exact(96).enumerate() {
                // Least squares give the phase error at the window's start, and its drift.
                let mut normal = glam::DMat3::ZERO;
                let mut moment = DVec3::ZERO;
                for (offset, sample) in window.iter().enumerate() {
                    let (sin, cos) = phase(index * 96 + offset).sin_cos();
                    let basis = DVec3::new(sin, cos, cos * offset as f64 / 96.0) * 0.5;
                    normal +=
                        glam::DMat3::from_cols(basis * basis.x, basis * basis.y, basis * basis.z);
                    moment += basis * (sample - 0.5 * sin);
                }
                let error = normal.inverse() * moment;
                let cents = crate::support::cents(
                    1.0 + error.z / (phase(index * 96 + 96) - phase(index * 96)),
                );
                assert!(
                    cents.abs() < 0.05 && error.y.abs() < 1e-3,
                    "{cents} ct at {} s, {emitter} and {listener} m/s",
                    index as f64 / 500.0
                );
            }
        }
    }
}

#[test]
fn an_orbit_has_no_shift() {
    let sandbox = Sandbox::new();
    let project = sandbox.project(
        Motion::Path(Preset::Orbit.paths(Seconds(1.0)).emitter),
        still(0.0, 0.0),
        2.0,
    );
    for (_, pitch) in sandbox.hear(&project, "--model physical --dry").held_pitches(60.0) {
        assert_near(pitch, 0.0, 0.01);
    }
}

#[test]
fn only_the_physical_model_has_travel_time_and_it_shifts_once() {
    let sandbox = Sandbox::new();
    let approach = sandbox.project(inbound(900.0, 34.0), still(0.0, 0.0), 0.5);
    assert_near(
        sandbox.hear(&approach, "--model physical --dry --intensity 3").cents(1000.0, 0.0, 0.5),
        182.40,
        0.01,
    );
    let project = sandbox.project(still(0.0, 340.0), still(0.0, 0.0), 1.5);
    sandbox.samples("tone.wav", 48_000, [0.9, 0.0, 0.0]);
    for (flags, frame) in
        [("--model game", 0), ("--model physical", 48_000), ("--model physical --dry", 48_000)]
    {
        let heard = &sandbox.hear(&project, &format!("--once {flags}")).channels[0];
        assert_eq!(heard.iter().position(|sample| *sample == peak(heard)), Some(frame), "{flags}");
    }
}

#[test]
fn no_spur_is_above_the_limit() {
    let sandbox = Sandbox::new();
    for (speed, tone, flags) in [
        (-300.0, 18e3, "--dry"),
        (31.0, 15e3, "--dry"),
        (150.0, 18e3, "--dry"),
        (250.0, 4e3, "--dry"),
        (0.0, 15e3, ""),
    ] {
        let project = sandbox.project(
            inbound(if speed == 0.0 { 5.0 } else { 900.0 }, speed),
            still(0.0, 0.0),
            1.0,
        );
        sandbox.tone("tone.wav", tone, 44_100);
        let wav = sandbox.hear(&project, &format!("--model physical {flags}"));
        let spur = lines(&wav.channels[0], 48e3, tone * C / (C - speed)).spur;
        assert!(spur < SPUR_LIMIT, "{spur} dB for {tone} Hz at {speed} m/s");
    }
}

/// Each row has a temperature, a humidity, and the decibels lost per kilometre in the octave bands
/// from 63 Hz, as ISO 9613-1 and ISO 9613-2 give them.
const ABSORPTION: [(f64, f64, [f64; 8]); 5] = [
    (-20.0, 10.0, [0.756, 1.20, 1.43, 1.52, 1.65, 2.10, 3.86, 10.9]),
    (-15.0, 30.0, [0.305, 0.979, 2.97, 6.52, 9.44, 11.0, 13.1, 20.3]),
    (25.0, 80.0, [0.0673, 0.262, 0.963, 2.95, 6.35, 10.7, 21.1, 59.8]),
    (20.0, 70.0, [0.1, 0.3, 1.1, 2.8, 5.0, 9.0, 22.9, 76.6]),
    (15.0, 20.0, [0.3, 0.6, 1.2, 2.7, 8.2, 28.2, 88.8, 202.0]),
];

#[test]
fn air_absorbs_as_the_standard_says() {
    let sandbox = Sandbox::new();
    let bands: [f64; 8] =
        std::array::from_fn(|band| (1000.0 * 10f64.powf(0.3 * (band as f64 - 4.0))).round());
    for (temperature, humidity, table) in ABSORPTION {
        for metres in [100.0, 700.0, 4000.0] {
            let project = sandbox.project(still(-metres, 0.0), still(0.0, 0.0), 1.0);
            let tones = bands.map(|hertz| sine(hertz, 48e3, 48_000));
            sandbox.samples(
                "tone.wav",
                48_000,
                (0..48_000).map(|index| tones.iter().map(|tone| tone[index]).sum()),
            );
            let wav = sandbox.hear(
                &project,
                &format!("--model physical --temperature {temperature} --humidity {humidity}"),
            );
            let losses = table.map(|per_kilometre| per_kilometre * metres / 1000.0);
            for (hertz, loss) in bands.into_iter().zip(losses).filter(|&(_, loss)| loss < 60.0) {
                let measured = decibels(5.0 / metres) - lines(&wav.channels[0], 48e3, hertz).wanted;
                assert_near(measured, loss, (0.1 * loss).max(1.0));
            }
        }
    }
}

#[test]
fn a_supersonic_stretch_is_refused_with_its_time_and_mach_number() {
    let sandbox = Sandbox::new();
    sandbox.refused(
        "render --sound tone --speed 680 --distance 5 --model physical -o out.wav",
        &["at 0 s", "Mach 2"],
    );
}

#[test]
fn a_teleport_crossfades() {
    let sandbox = Sandbox::new();
    let jump = Motion::Path(ParametricPath::Teleport {
        from: DVec3::Y * 100.1,
        to: DVec3::Y * 3.0,
        time: Seconds(0.503),
    });
    for project in [
        sandbox.project(jump.clone(), still(0.0, 0.0), 1.0),
        sandbox.project(still(0.0, 0.0), jump, 1.0),
    ] {
        let wav = sandbox.hear(&project, "--model physical --dry");
        assert!(roughness(&wav.channels[0]) < 1.5 * roughness(wav.cut(0, 0.0, 0.4)));
        assert_near(wav.cents(1000.0, 0.51, 1.0), 0.0, 0.01);
    }
}

#[test]
fn a_seek_gives_a_fresh_renders_samples_without_allocating() {
    let sandbox = Sandbox::new();
    let project = sandbox.project(
        Motion::Path(ParametricPath::fly_by(90.0, 6.0, Seconds(0.5))),
        still(0.0, 0.0),
        1.0,
    );
    let mut plan = plan(&project, &mut Library::default(), Mix::Stereo);
    plan.sources[0].pass.model = Model::Physical;
    let mut renderer = Renderer::new(plan, 48_000).seekable();
    let mut fresh = vec![[0.0; 2]; 256 * 100];
    for block in fresh.chunks_mut(256) {
        renderer.render(block);
    }
    let checkpoint = renderer.checkpoint_at(Seconds(90.0 * 256.0 / 48e3));
    let mut again = [[0.0; 2]; 256];
    let before = assert_no_alloc::violation_count();
    assert_no_alloc::assert_no_alloc(|| {
        renderer.hold(&mut again);
        renderer.jump_to(&checkpoint);
        renderer.render(&mut again);
    });
    assert_eq!(assert_no_alloc::violation_count(), before);
    assert_eq!(again, fresh[90 * 256..91 * 256]);
    assert!(rms(&again.map(|frame| frame[0].into())) > 0.01);
}
