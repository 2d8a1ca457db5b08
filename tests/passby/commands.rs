//! The command line's contract.

use crate::support::meters::rms;
use crate::support::{Sandbox, assert_near, assert_says, read_wav};

#[test]
fn new_never_overwrites() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby");
    assert_eq!(sandbox.ok("list p.passby profiles").out, "default\n");
    let before = sandbox.read("p.passby");
    sandbox.refused("new p.passby --demo", &["p.passby", "already exists"]);
    assert_eq!(sandbox.read("p.passby"), before);
}

#[test]
fn every_shot_of_the_demo_sounds_without_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby --demo");
    assert_eq!(sandbox.run("check p.passby").status, 0);
    let shots = sandbox.ok("list p.passby shots").out;
    assert!(shots.lines().count() >= 5);
    for shot in shots.lines() {
        assert_eq!(
            sandbox.ok(&format!("render p.passby --shot '{shot}' -o out.wav")).err,
            "",
            "{shot}"
        );
        assert!(rms(&read_wav(&sandbox.path("out.wav")).channels[1]) > 0.01, "{shot}");
    }
}

#[test]
fn wrong_usage_exits_with_2() {
    let sandbox = Sandbox::new();
    let fly_by = "render --sound tone --distance 5 -o out.wav";
    for (line, reason) in [
        ("rendr".to_owned(), "neither a command"),
        ("render -o out.wav".to_owned(), "required"),
        ("render --sound tone -o out.wav".to_owned(), "required"),
        ("render --shot Fly-by -o out.wav".to_owned(), "required"),
        (format!("{fly_by} --speed NaN"), "not a number"),
        (format!("{fly_by} --speed -3"), "speed must be from 0"),
        (format!("{fly_by} --speed 3 --duration 0"), "duration must be"),
        (format!("{fly_by} --speed 3 --sound-speed 34,000"), "decimals or thousands"),
        (format!("{fly_by} --speed 3 --bits 12"), "possible values"),
        (
            "curve export p.passby --format csv --tolerance 0 -o c.csv".to_owned(),
            "tolerance must be",
        ),
    ] {
        let ran = sandbox.run(&line);
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{line}");
        assert_says(&ran.err, &[reason]);
    }
}

#[test]
fn an_unknown_name_is_refused_with_the_known_ones() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby");
    sandbox.refused(
        "render p.passby --shot Flyby -o out.wav",
        &["no shot named \"Flyby\"", "\"Fly-by\""],
    );
    sandbox.refused(
        "curve eval p.passby --profile car 1",
        &["no profile named \"car\"", "\"default\""],
    );
}

#[test]
fn an_output_never_replaces_an_input() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby");
    let before = std::fs::read(sandbox.tone("tone.wav", 440.0, 8000)).unwrap();
    sandbox.refused(
        "render --sound tone.wav --speed 3 --distance 5 -o ./tone.wav",
        &["tone.wav", "input"],
    );
    sandbox.refused("curve export p.passby --format csv -o p.passby", &["p.passby", "input"]);
    sandbox.refused(
        "curve export p.passby --format csv -o nowhere/c.csv",
        &["c.csv", "folder does not exist"],
    );
    assert_eq!(std::fs::read(sandbox.path("tone.wav")).unwrap(), before);
}

#[test]
fn a_render_has_the_format_that_was_asked_for() {
    let sandbox = Sandbox::new();
    for (flags, bits, rate, channels) in [
        ("", 24, 48_000, 2),
        ("--bits 16 --rate 44.1kHz", 16, 44_100, 2),
        ("--dry --rate 22050", 24, 22_050, 1),
    ] {
        sandbox.ok(&format!(
            "render --sound tone --speed 0 --distance 1 --duration 0.5 {flags} -o out.wav"
        ));
        let spec = hound::WavReader::open(sandbox.path("out.wav")).unwrap().spec();
        assert_eq!((spec.bits_per_sample, spec.sample_rate, spec.channels), (bits, rate, channels));
        let wav = read_wav(&sandbox.path("out.wav"));
        assert_eq!(wav.seconds(), 0.5);
        assert_near(wav.cents(440.0, 0.1, 0.4), 0.0, 0.1);
    }
}

#[test]
fn a_render_that_clips_says_so() {
    let sandbox = Sandbox::new();
    sandbox.log("e.csv", [[0.0, 0.0, 1.0], [1.0, 0.0, 1.0]]);
    let four = "--emitter-path e.csv ".repeat(4);
    assert_says(
        &sandbox.ok(&format!("render --sound tone {four} -o out.wav")).err,
        &["warning", "clips by 3 dB"],
    );
}

#[test]
fn a_name_stays_text_in_the_trace() {
    use crate::support::shots::Single;
    let sandbox = Sandbox::new();
    let project = passby::project::Project::default()
        .with_emitter(|emitter| emitter.name = "=1+1, \"car\"".into());
    sandbox.hear(&project, "--duration 0.1 --trace trace.csv");
    assert!(
        sandbox
            .read("trace.csv")
            .starts_with("t,emitter,distance,ratio,cents\n0,\"'=1+1, \"\"car\"\"\",150.333,")
    );
}

#[test]
fn every_command_in_the_manual_runs() {
    let sandbox = Sandbox::new();
    let wwise = crate::support::wwise::Wwise::start();
    let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let mut pages: Vec<_> = docs
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
        .collect();
    // The first makes the project that the others use.
    pages.sort_by_key(|page| (!page.ends_with("command-line.md"), page.clone()));
    let text: String = pages.iter().map(|page| std::fs::read_to_string(page).unwrap()).collect();
    let commands = text.lines().filter_map(|line| line.strip_prefix("passby "));
    assert!(commands.clone().count() > 20);
    for command in commands {
        let url = if command.starts_with("curve push") {
            format!(" --url {}", wwise.url)
        } else {
            String::new()
        };
        sandbox.ok(&format!("{command}{url}"));
    }
}
