//! An output is what its name says, goes where the user meant, and replaces nothing else.

use crate::support::shots::{Single, still};
use crate::support::{Sandbox, assert_says};

fn demo() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby --demo");
    sandbox
}

#[test]
fn a_folder_remembers_each_export_that_has_files_of_its_own_there() {
    let sandbox = demo();
    let remembered = || sandbox.ok("export p.passby --list").out.lines().count();
    for (flags, count) in [
        ("wwise --language en", 1),
        ("wwise --language fr", 2),
        ("unreal", 3),
        ("unreal --language fr", 3),
        ("wwise --language fr --play-events", 3),
    ] {
        sandbox.ok(&format!("dialogue export p.passby -o game --format {flags}"));
        assert_eq!(remembered(), count, "{flags}");
    }
    let again = sandbox.ok("export p.passby").out;
    assert_eq!(again.matches("Unchanged").count(), 3, "none writes over another: {again}");

    sandbox.ok("dialogue export p.passby -o game --format wwise");
    assert_eq!(remembered(), 2, "all languages take the place of each");
}

#[test]
fn a_file_remembers_only_what_was_last_written_to_it() {
    let sandbox = demo();
    sandbox.ok("curve export p.passby --format json -o game.json");
    sandbox.ok("dialogue export p.passby --format json -o game.json");
    let written = sandbox.read("game.json");
    assert_eq!(sandbox.ok("export p.passby --list").out.lines().count(), 1);
    sandbox.ok("export p.passby");
    assert_eq!(sandbox.read("game.json"), written);
}

#[test]
fn a_name_that_ends_in_a_slash_is_a_folder() {
    let sandbox = demo();
    for (format, folder, file) in [
        ("wwise", "v1.2", "en.txt"),
        ("unreal", "Game.Content", "import_dialogue.py"),
        ("script", "pick.ups", ""),
    ] {
        sandbox.ok(&format!("dialogue export p.passby --format {format} -o {folder}/"));
        assert!(
            sandbox.path(folder).is_dir() && sandbox.path(folder).join(file).exists(),
            "{format}"
        );
    }
    std::fs::remove_dir_all(sandbox.path("v1.2")).unwrap();
    sandbox.ok("export p.passby");
    assert!(sandbox.path("v1.2/en.txt").is_file(), "a remembered folder is made again");

    for command in [
        "curve export p.passby --format csv",
        "dialogue export p.passby --format json",
        "dialogue export p.passby --format sheet",
        "render --sound tone --speed 9 --distance 9 --duration 0.1",
    ] {
        sandbox.refused(&format!("{command} -o v2.0/"), &["v2.0", "a folder, not a file"]);
    }
    assert!(!sandbox.path("v2.0").exists());
}

#[test]
fn a_name_of_another_format_is_refused_or_warned_of() {
    let sandbox = demo();
    let shot = "render --sound tone --speed 9 --distance 9 --duration 0.1";
    for (command, name, advice) in [
        ("curve export p.passby --format csv -o", "c.xlsx", ".csv"),
        ("dialogue export p.passby --format json -o", "d.xlsx", ".json"),
        ("dialogue export p.passby --format wwise -o", "w.XLSX", ".txt"),
        ("dialogue export p.passby --format script -o", "s.ods", ".xlsx"),
        (&format!("{shot} -o a.wav --trace"), "t.xlsx", ".csv"),
        (&format!("{shot} -o"), "a.opus", ".wav"),
        ("render p.passby --scene Checkpoint -o", "x.srt", ".wav"),
        ("dialogue export p.passby --format unreal -o", "passby_dialogue.h", "choose another"),
    ] {
        let before = sandbox.read("p.passby");
        sandbox.refused(&format!("{command} {name}"), &[name, advice]);
        assert!(!sandbox.path(name).exists() && sandbox.read("p.passby") == before, "{name}");
    }
    let ran = sandbox.ok("curve export p.passby --format json -o c.csv");
    assert_says(&ran.err, &["c.csv is not really a .csv file", ".json"]);
    assert!(!sandbox.ok("curve export p.passby --format json -o c.data").err.contains("really"));
}

#[test]
#[cfg(unix)]
fn standard_output_gets_the_data_and_nothing_else() {
    use crate::support::BINARY;
    let sandbox = demo();
    for (command, file) in [
        ("curve export p.passby --format wwise --no-remember", "a.json"),
        ("dialogue export p.passby --format cast", "a.csv"),
        ("dialogue export p.passby --format script", "b.csv"),
        ("render --sound tone --speed 9 --distance 9 --duration 0.1", "a.wav"),
        ("render p.passby --scene Checkpoint --dry --rate 44100", "b.wav"),
    ] {
        sandbox.ok(&format!("{command} -o {file}"));
        let run = format!("'{BINARY}' {command} -o /dev/stdout");
        sandbox.write(
            "run.sh",
            format!("{run} | cat > piped; printf old > appended; {run} >> appended"),
        );
        assert_says(&sandbox.try_tool("sh run.sh").err, &["Wrote /dev/stdout"]);
        let [expected, piped, appended] =
            [file, "piped", "appended"].map(|name| std::fs::read(sandbox.path(name)).unwrap());
        assert!(piped == expected && appended == [b"old", &expected[..]].concat(), "{command}");
    }
    sandbox.write(
        "run.sh",
        format!("'{BINARY}' curve export p.passby --format csv -o /dev/stdout > c.csv"),
    );
    sandbox.tool("sh run.sh");
    assert_eq!(sandbox.open("p.passby").exports, [], "a stream is nothing to write to again");
}

#[test]
fn a_flag_that_does_not_apply_gets_one_warning_and_one_that_does_gets_none() {
    let sandbox = demo();
    sandbox.log("log.csv", [[0.0, 0.0, 50.0], [0.1, 0.0, 47.0]]);
    sandbox.ok("dialogue export p.passby --format cast -o cast.csv");
    sandbox.ok("curve export p.passby --format csv -o curve.csv");
    let fly_by = "render -o a.wav --sound tone --speed 9 --distance 9 --duration 0.1";
    let logged = "render -o a.wav --sound tone --emitter-path log.csv";
    let dialogue = "dialogue export p.passby -o out.txt --format";
    for (unused, used, flag) in [
        (fly_by, &format!("{fly_by} --model physical")[..], "--align"),
        (fly_by, &format!("{fly_by} --model physical"), "--humidity 20"),
        (
            &format!("{fly_by} --model physical --dry"),
            &format!("{fly_by} --model physical"),
            "--temperature 5",
        ),
        (&format!("{fly_by} --model godot"), &format!("{fly_by} --model unreal"), "--intensity 2"),
        (&format!("{fly_by} --model unreal"), fly_by, "--smoothing 0.1"),
        (
            &format!("{fly_by} --model physical"),
            &format!("{fly_by} --model godot"),
            "--update-rate 30",
        ),
        (&format!("{fly_by} --model unreal"), fly_by, "--sound-speed 1480"),
        (&format!("{fly_by} --model off"), fly_by, "--scale 2"),
        (
            &format!("{fly_by} --velocity exact"),
            &format!("{fly_by} --velocity position"),
            "--no-jump-guard",
        ),
        (&format!("{fly_by} --variations 1"), &format!("{fly_by} --variations 2"), "--seed 7"),
        (fly_by, logged, "--units-per-metre 2"),
        (&format!("{logged} --raw"), logged, "--physics-rate 50"),
        ("render -o a.wav p.passby --shot 'Race pass' --duration 0.1", logged, "--raw"),
        (
            "curve export p.passby -o c.txt --format csv",
            "curve export p.passby -o c.txt --format wwise",
            "--to Cars",
        ),
        (
            "curve import p.passby curve.csv --list",
            "curve import p.passby curve.csv",
            "--profile copy",
        ),
        (&format!("{dialogue} sheet"), &format!("{dialogue} script"), "--changed-only"),
        (&format!("{dialogue} unreal"), &format!("{dialogue} wwise"), "--play-events"),
        (&format!("{dialogue} json"), &format!("{dialogue} sheet"), "--language fr"),
        (
            "dialogue import p.passby cast.csv --dry-run",
            "dialogue import p.passby out.txt --dry-run",
            "--fill-down",
        ),
    ] {
        let name = flag.split(' ').next().unwrap();
        let warnings = |command: &str| {
            sandbox
                .ok(&format!("{command} {flag}"))
                .err
                .matches(&format!("{name} has no effect"))
                .count()
        };
        assert_eq!([warnings(unused), warnings(used)], [1, 0], "{unused} {flag}");
    }
}

#[test]
fn playback_past_its_speed_limit_says_where_the_pitch_is_held() {
    let sandbox = Sandbox::new();
    let project = sandbox.project(still(0.0, 1.0), still(0.0, 0.0), 0.2);
    // This file is read at 16 samples a frame, so the limit of 128 is three octaves up.
    sandbox.tone("tone.wav", 500.0, 768_000);
    for (base_pitch, is_warned) in [(3590.0, false), (4800.0, true)] {
        sandbox.save(
            "p.passby",
            &project.clone().with_emitter(|emitter| emitter.base_pitch.0 = base_pitch),
        );
        let ran = sandbox.ok("render p.passby --shot Fly-by --bits 32 -o out.wav");
        assert_eq!(
            ran.err.matches("held at +3600 ct").count(),
            usize::from(is_warned),
            "{}",
            ran.err
        );
        let checked = sandbox.ok("check p.passby --json").out;
        assert_eq!(checked.contains("playback-limit"), is_warned, "{checked}");
        let heard = crate::support::read_wav(&sandbox.path("out.wav")).cents(500.0, 0.05, 0.15);
        crate::support::assert_near(heard, base_pitch.min(3600.0), 0.1);
    }
}

#[test]
fn an_unreal_export_over_its_limit_names_the_line_that_makes_the_most() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby");
    let voices: String = (0..2000).map(|number| format!("Extra {number},neuter\n")).collect();
    sandbox.write("cast.csv", format!("voice,gender\n{voices}"));
    let lines: String =
        (0..1001).map(|number| format!("bark_{number},bark,Extra 0,Hey {number}\n")).collect();
    sandbox.write("lines.csv", format!("line,wave,speaker,text\n{lines}"));
    sandbox.ok("dialogue import p.passby cast.csv");
    sandbox.ok("dialogue import p.passby lines.csv");

    // Each line is spelled out for each of the 2000 voices, and for nobody.
    let reasons = ["2000000 contexts", "bark_0", "2001 audiences"];
    sandbox.refused("dialogue export p.passby --format unreal -o game", &reasons);
    assert!(!sandbox.path("game").exists());
}

#[test]
fn writing_something_else_over_a_remembered_export_draws_a_warning() {
    let sandbox = demo();
    for (command, is_warned) in [
        ("curve export p.passby --format csv -o k.csv", false),
        ("curve export p.passby --format csv --tolerance 3 -o k.csv", false),
        ("curve export p.passby --format csv --profile vehicle -o k.csv", true),
        ("dialogue export p.passby --format sheet -o k.csv", true),
        ("dialogue export p.passby --format unreal -o game", false),
        ("dialogue export p.passby --format unreal --language fr -o game", true),
        ("dialogue export p.passby --format wwise --language en -o game", false),
        ("dialogue export p.passby --format wwise -o game", false),
    ] {
        let warnings = sandbox.ok(command).err;
        assert_eq!(
            warnings.contains("has replaced the export"),
            is_warned,
            "{command}: {warnings}"
        );
    }
    assert_says(&sandbox.ok("export p.passby --list").out, &[", in fr"]);
}
