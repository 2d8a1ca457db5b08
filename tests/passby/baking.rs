//! Shots as ready-made files.

use passby::audio::measure;
use passby::motion::ParametricPath;
use passby::project::Motion;
use passby::units::Seconds;

use crate::support::meters::{decibels, peak};
use crate::support::shots::still;
use crate::support::{Sandbox, Wav, assert_near, assert_says, cents, read_wav};

/// A steady level, so that a render's samples are its envelope.
fn flat(sandbox: &Sandbox) {
    sandbox.samples("flat.wav", 48_000, [0.5; 4800]);
}

fn loudest(wav: &Wav) -> f64 {
    let power =
        |frame: &usize| wav.channels.iter().map(|channel| channel[*frame].powi(2)).sum::<f64>();
    (0..wav.channels[0].len()).max_by(|a, b| power(a).total_cmp(&power(b))).unwrap() as f64
        / wav.rate
}

/// The frame of the file's one cue point, found by walking its chunks.
fn cue(sandbox: &Sandbox, name: &str) -> Option<u32> {
    let bytes = std::fs::read(sandbox.path(name)).unwrap();
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
    assert_eq!(word(4) as usize + 8, bytes.len());
    let chunks = std::iter::successors(Some(12), |&at| {
        Some(at + 8 + (word(at + 4) as usize).next_multiple_of(2)).filter(|&at| at < bytes.len())
    });
    chunks.into_iter().find(|&at| &bytes[at..at + 4] == b"cue ").map(|at| word(at + 32))
}

#[test]
fn the_closest_point_is_heard_at_the_chosen_time_and_marked() {
    let sandbox = Sandbox::new();
    flat(&sandbox);
    let project = sandbox.project(
        Motion::Path(ParametricPath::fly_by(150.0, 20.0, Seconds(7.3))),
        still(0.0, 0.0),
        10.0,
    );
    for model in ["game", "physical"] {
        let flags = format!("--model {model} --peak-at 0.4 --duration 1");
        let wav = sandbox.render(&format!("--sound flat.wav --speed 150 --distance 20 {flags}"));
        assert_near(loudest(&wav), 0.4, 0.003);
        assert_eq!((wav.seconds(), cue(&sandbox, "out.wav")), (1.0, Some(19_200)));
        let pitch = sandbox
            .hear(&project, &format!("{flags} --dry --update-rate 2000"))
            .cents(1000.0, 0.397, 0.405);
        assert_near(pitch, 0.0, 8.0);
    }
    sandbox.hear(&project, "--cue");
    assert_eq!(cue(&sandbox, "out.wav"), Some(350_400));
    sandbox.hear(&project, "--duration 1");
    assert_eq!(cue(&sandbox, "out.wav"), None);
    sandbox.refused(
        "render p.passby --shot Fly-by --peak-at 2 --duration 1 -o x.wav",
        &["peak at 2 s", "1 s"],
    );
}

#[test]
fn trimming_and_fades_shape_the_ends() {
    let sandbox = Sandbox::new();
    flat(&sandbox);
    let line = "--sound flat.wav --speed 100 --distance 5 --duration 4";
    let whole = sandbox.render(line);
    let level = peak(&whole.channels[0]) * 0.1;
    let loud = (0..192_000)
        .filter(|&at| whole.channels.iter().any(|channel| channel[at] >= level))
        .count();
    let trimmed = sandbox.render(&format!("{line} --trim -20 --cue"));
    assert_near(trimmed.channels[0].len() as f64, loud as f64, 2.0);
    assert_near(f64::from(cue(&sandbox, "out.wav").unwrap()), loud as f64 / 2.0, 100.0);
    let kept = sandbox.render(&format!("{line} --trim -20 --peak-at 2"));
    assert_near(kept.seconds(), 2.0 + trimmed.seconds() / 2.0, 0.01);

    let faded = &sandbox.render(&format!("{line} --dry --fade-in 0.5 --fade-out 1")).channels[0];
    for (frame, gain) in [(0, 0.0), (12_000, 0.5), (24_000, 1.0), (168_000, 0.5), (191_999, 0.0)] {
        assert_near(faded[frame], 0.5 * gain, 0.001);
    }
}

#[test]
fn normalising_reaches_its_level_and_says_when_that_clips() {
    let sandbox = Sandbox::new();
    let line = "--sound siren --speed 60 --distance 4000 --duration 2";
    assert_near(
        decibels(peak(&sandbox.render(&format!("{line} --peak -1")).channels.concat())),
        -1.0,
        0.001,
    );
    sandbox.render(&format!("{line} --loudness -23"));
    assert_near(measure(&sandbox.path("out.wav")).unwrap().loudness.unwrap(), -23.0, 0.05);
    // By the standard, a 997 Hz sine at full scale in one channel is -3.01 LUFS.
    sandbox.tone("tone.wav", 997.0, 48_000);
    let wav = sandbox
        .render("--sound tone.wav --speed 0 --distance 9 --duration 1 --dry --loudness -23.01");
    assert_near(decibels(peak(wav.cut(0, 0.1, 0.9))), -20.0, 0.05);
    assert_says(
        &sandbox
            .ok("render --sound engine --speed 60 --distance 5 --loudness 0 --duration 2 -o x.wav")
            .err,
        &["clips"],
    );
    sandbox.samples("silence.wav", 48_000, [0.0; 100]);
    assert_says(&sandbox.ok("render --sound silence.wav --speed 9 --distance 9 --duration 1 --loudness -9 --trim -9 -o x.wav").out, &["silent"]);
}

#[test]
fn variations_follow_their_seed_and_keep_the_peak() {
    let sandbox = Sandbox::new();
    flat(&sandbox);
    let bake = |flags: &str| {
        sandbox.ok(&format!("render --sound flat.wav --speed 100 --distance 20 --peak-at 0.4 --duration 1 --variations 3 --trace t.csv {flags} -o v.wav"));
        ["v_01.wav", "v_02.wav", "v_03.wav"].map(|name| std::fs::read(sandbox.path(name)).unwrap())
    };
    let files = bake("--seed 7");
    assert!(
        files[0] != files[1]
            && files[1] != files[2]
            && files != bake("--seed 8")
            && files == bake("--seed 7")
    );
    for number in 1..=3 {
        assert_near(loudest(&read_wav(&sandbox.path(&format!("v_0{number}.wav")))), 0.4, 0.003);
        let rows = sandbox.rows(&format!("t_0{number}.csv"));
        let [closest, last] =
            [24, 60].map(|update| rows[update]["distance"].parse::<f64>().unwrap());
        let speed = (last * last - closest * closest).sqrt() / 0.6;
        assert!(
            (15.0..=25.0).contains(&closest)
                && (90.0..=110.0).contains(&speed)
                && (speed - 100.0).abs() > 0.01
        );
    }
    sandbox.refused(
        "render --sound v_02.wav --speed 9 --distance 9 --variations 2 -o v.wav",
        &["v_02.wav", "input"],
    );
}

#[test]
fn a_supersonic_shot_is_offered_a_subsonic_bake_with_the_same_timing() {
    let sandbox = Sandbox::new();
    flat(&sandbox);
    sandbox.tone("tone.wav", 1000.0, 48_000);
    let line = "--speed 680 --distance 10 --peak-at 0.4 --duration 1";
    sandbox.refused(
        &format!("render --sound tone.wav {line} --model physical -o x.wav"),
        &["Mach 2", "same timing", "--subsonic"],
    );
    let [fast, slow] =
        ["", "--subsonic"].map(|flag| sandbox.render(&format!("--sound flat.wav {line} {flag}")));
    fast.channels[0]
        .iter()
        .zip(&slow.channels[0])
        .skip(100)
        .for_each(|(a, b)| assert_near(*a, *b, 1e-4));
    for model in ["game", "physical"] {
        let wav =
            sandbox.render(&format!("--sound tone.wav {line} --subsonic --dry --model {model}"));
        assert_near(wav.cents(1000.0, 0.01, 0.05), cents(1.0 / 0.3), 3.5);
        assert_near(wav.cents(1000.0, 0.9, 1.0), cents(1.0 / 1.7), 1.0);
    }
}

#[test]
fn a_bake_that_cannot_be_what_was_asked_for_says_so() {
    let sandbox = Sandbox::new();
    flat(&sandbox);
    sandbox.ok("new p.passby");
    let fly_by = "render --sound flat.wav --speed 680 --distance 3 --duration 1 --subsonic";
    assert_eq!(sandbox.ok(&format!("{fly_by} --peak-at 0.6 -o o.wav")).err, "");
    for (line, warning) in [
        (format!("{fly_by} --peak-at 0.6 --once"), "the closest point is silent"),
        (format!("{fly_by} --intensity 2"), "supersonic again"),
        ("render p.passby --shot Fly-by --duration 2 --cue".to_owned(), "no cue marker"),
    ] {
        assert_says(&sandbox.ok(&format!("{line} -o o.wav")).err, &[warning]);
    }
    sandbox.refused(&format!("{fly_by} -o o.ogg"), &["o.ogg", "a WAV file"]);
}
