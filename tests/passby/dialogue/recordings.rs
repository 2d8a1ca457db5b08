//! Naming, linking and measuring recordings.

use passby::dialogue::Coverage;

use super::project_with;
use crate::support::meters::sine;
use crate::support::{assert_near, assert_says};

#[test]
fn only_an_exact_name_binds() {
    let sandbox = project_with("speaker,text,line\nG,Halt,gate_1\n");
    ["gate_10.wav", "gate_1_old.wav"]
        .into_iter()
        .for_each(|name| _ = sandbox.tone(&format!("in/{name}"), 440.0, 8000));
    let printed = sandbox.ok("dialogue link p.passby in").out;
    assert_says(
        &printed,
        &[
            "orphan: gate_10.wav (is it gate_1?)",
            "orphan: gate_1_old.wav",
            "0 matched",
            "2 orphans, 1 missing",
        ],
    );
    assert_eq!(sandbox.line("gate_1").version("en").takes, []);

    let bytes = ["gate_1.wav", "gate_1_take2.wav"]
        .map(|name| std::fs::read(sandbox.tone(&format!("in/{name}"), 440.0, 8000)).unwrap());
    let before = sandbox.read("p.passby");
    assert_says(
        &sandbox.ok("dialogue link p.passby in --dry-run").out,
        &["1 matched, 1 further take, 2 orphans, 0 missing"],
    );
    assert_eq!(sandbox.read("p.passby"), before);
    sandbox.ok("dialogue link p.passby in");
    let version = sandbox.line("gate_1").version("en").clone();
    assert_eq!(
        (version.takes.len(), &version.take().unwrap().file),
        (2, &sandbox.path("in/gate_1.wav"))
    );
    assert_eq!(std::fs::read(sandbox.path("in/gate_1.wav")).unwrap(), bytes[0]);

    std::fs::remove_file(sandbox.path("in/gate_1.wav")).unwrap();
    let ran = sandbox.run("check p.passby");
    assert_eq!(ran.status, 1);
    assert_says(&ran.out, &["line gate_1 in en", "gate_1.wav: there is no such file"]);
}

#[test]
fn a_changed_text_makes_takes_stale_and_flags_translations() {
    let sandbox = project_with("speaker,line,en,fr\nG,go,Go left,À gauche\nG,stay,Stay,Reste\n");
    ["go", "stay"]
        .into_iter()
        .for_each(|id| _ = sandbox.tone(&format!("en/{id}.wav"), 440.0, 8000));
    sandbox.ok("dialogue link p.passby en");
    let pick_ups = || {
        sandbox.ok("dialogue export p.passby --format script --changed-only -o pick.csv");
        sandbox
            .rows("pick.csv")
            .iter()
            .map(|row| ["text", "recorded as", "pick-up", "file"].map(|column| row[column].clone()))
            .collect::<Vec<_>>()
    };
    for text in ["Go up", "Go down", "Go right"] {
        sandbox.import(&format!("line,text\ngo,{text}\n"), "");
    }
    assert_eq!(pick_ups(), [["Go right", "Go left", "reworded", "go.wav"]]);
    sandbox.ok("dialogue export p.passby --format sheet -o all.csv");
    let french = &sandbox.rows("all.csv")[1];
    assert_eq!((&*french["text"], &*french["outdated"]), ("À gauche", "source changed"));

    sandbox.import("line,text\ngo,Go left\n", "");
    assert!(pick_ups().is_empty() && !sandbox.line("go").is_outdated("fr", "en"));
    assert_says(&sandbox.import("line,text\ngo,Go left!\n", ""), &["go: punctuation (en)"]);
    assert_eq!(pick_ups()[0][2], "punctuation changed");
}

#[test]
fn coverage_runs_both_ways_and_survives_renaming() {
    let sandbox = project_with("speaker,line,en,fr\nG,a,A,A\nG,b,B,B\nG,c,C,C\n");
    for file in ["en/a", "en/b", "en/c", "fr/a", "fr/b", "fr/stray"] {
        sandbox.tone(&format!("vo/{file}.wav"), 440.0, 8000);
    }
    // Each language leaves the other's subfolder alone.
    sandbox.ok("dialogue link p.passby vo");
    sandbox.ok("dialogue link p.passby vo --language fr");
    sandbox.change(|dialogue| {
        dialogue.rename_line(dialogue.find_line("a").unwrap().at, "renamed").unwrap();
        dialogue.voices.update_all(|voice| voice.name = "Guard".into());
    });
    sandbox.ok("dialogue export p.passby --format coverage -o c.csv");
    let states: Vec<_> = sandbox.rows("c.csv").iter().map(|row| row["state"].clone()).collect();
    assert_eq!(
        states,
        ["recorded", "recorded", "recorded", "recorded", "recorded", "missing", "orphan"]
    );
}

#[test]
fn a_file_name_is_frozen_at_the_first_script_and_is_unique() {
    let sandbox = project_with(
        "scene,wave,speaker,text,line\nGate,halt,Old Guard,Halt,a\nGate,go,Old Guard,Go on then,b\n",
    );
    sandbox.change(|dialogue| dialogue.delivery.template = "VO_{speaker}_{language}".into());
    let script = || {
        assert_says(
            &sandbox.ok("dialogue export p.passby --format script -o scripts").out,
            &["Ms A: 2 lines, 4 words"],
        );
        sandbox.rows("scripts/Ms A.csv")
    };
    sandbox.import("voice,performer\nOld Guard,Ms A\n", "");
    let first = script();
    assert_eq!(
        [&*first[0]["file"], &*first[1]["file"], &*first[1]["cue"]],
        ["VO_Old_Guard_en.wav", "VO_Old_Guard_en_2.wav", "Old Guard: Halt"]
    );
    sandbox.change(|dialogue| dialogue.voices.update_all(|voice| voice.name = "Sentry".into()));
    assert_eq!(script()[0]["file"], "VO_Old_Guard_en.wav");
    sandbox.tone("in/VO_Old_Guard_en_2.wav", 440.0, 8000);
    sandbox.ok("dialogue link p.passby in");
    assert_eq!(sandbox.line("b").version("en").coverage(), Coverage::Recorded);
}

#[test]
fn a_delivery_is_flagged_for_its_format_level_and_length() {
    let ids = ["plain", "usual", "third", "bark", "silent", "quiet", "clipped", "rate"];
    let sandbox = project_with(&format!(
        "speaker,line,en,fr\n{}",
        ids.map(|id| format!("G,{id},Hey!,Hé !\n")).concat()
    ));
    let tone = |gain: f64, seconds: f64| {
        sine(1000.0, 48e3, (seconds * 48e3) as usize).into_iter().map(move |sample| sample * gain)
    };
    for (file, gain, seconds) in [
        ("plain", 0.2, 2.4),
        ("usual", 0.2, 1.0),
        ("third", 0.2, 1.0),
        ("bark", 0.2, 0.25),
        ("silent", 0.0, 1.0),
        ("quiet", 0.1, 1.0),
    ] {
        sandbox.samples(&format!("en/{file}.wav"), 48_000, tone(gain, seconds));
    }
    // At a quarter of the rate, the samples can all miss the peak by 3 dB.
    sandbox.samples(
        "en/clipped.wav",
        48_000,
        (0..48_000).map(|index| [0.8, 0.8, -0.8, -0.8][index % 4]),
    );
    sandbox.samples(
        "en/rate.wav",
        44_100,
        sine(1000.0, 44.1e3, 44_100).into_iter().map(|sample| sample * 0.2),
    );
    sandbox.samples("fr/plain.wav", 48_000, tone(0.2, 3.1));
    sandbox.ok("dialogue link p.passby en");
    sandbox.ok("dialogue link p.passby fr --language fr");
    sandbox.ok("dialogue export p.passby --format coverage -o c.csv");
    let rows = sandbox.rows("c.csv");
    let figure = |row: usize, column: &str| rows[row][column].parse::<f64>().unwrap();
    // BS.1770: a full-scale 1 kHz sine in one channel is -3.01 LUFS.
    assert_near(figure(0, "loudness (LUFS)"), -23.01, 0.05);
    assert_near(figure(3, "loudness (LUFS)"), -23.01, 0.05);
    assert_near(figure(6, "true peak (dBTP)"), 1.07, 0.3);
    let flags: Vec<_> = rows.iter().map(|row| row["flags"].as_str()).collect();
    assert_eq!(
        flags[..6],
        [
            "",
            "",
            "",
            "short, ungated",
            "silent",
            "6 LU quieter than its voice; +6.0 dB would match"
        ]
    );
    assert_says(flags[6], &["clips"]);
    assert_says(flags[7], &["44.1 kHz", "most are 48 kHz"]);
    assert_eq!(flags[8], "runs 3.1 s against 2.4 s (+29 %, limit 10 %)");
    assert_eq!(rows[4]["loudness (LUFS)"], "");
}

#[test]
fn a_link_leaves_out_damaged_files_and_other_languages() {
    let sandbox = project_with("speaker,line,en,fr\nG,a,A,A\nG,b,B,B\n");
    sandbox.write("vo/a.wav", "junk");
    sandbox.tone("vo/French/b.wav", 440.0, 8000);
    let ran = sandbox.ok("dialogue link p.passby vo");
    assert_says(&ran.err, &["not linked", "a.wav"]);
    assert_says(&ran.out, &["0 matched", "2 missing"]);
}

#[test]
fn stale_takes_are_accepted_from_the_command_line() {
    let sandbox = project_with("speaker,text,line\nGuard,Halt,a\nGuard,Go,b\n");
    for line in ["a", "b"] {
        sandbox.tone(&format!("vo/{line}.wav"), 440.0, 8000);
    }
    sandbox.ok("dialogue link p.passby vo");
    sandbox.import("line,text\na,Halt!\nb,Leave\n", "");
    let coverage = || ["a", "b"].map(|id| sandbox.line(id).version("en").coverage());

    assert_eq!(
        sandbox.ok("dialogue accept p.passby --dry-run").out,
        "a: accepted\nAccepted 1 take\n"
    );
    assert_eq!(coverage(), [Coverage::Stale; 2]);
    sandbox.ok("dialogue accept p.passby");
    assert_eq!(coverage(), [Coverage::Recorded, Coverage::Stale]);
    sandbox.refused("dialogue accept p.passby --line b --line c", &["no line with the id \"c\""]);
    assert_says(&sandbox.ok("dialogue accept p.passby --line a --line b").err, &["a has no stale"]);
    assert_eq!(coverage(), [Coverage::Recorded; 2]);
}
