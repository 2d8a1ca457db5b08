//! Redoing a project's exports.

use passby::doppler::{Profile, Smoothing, Target};
use passby::project::Project;

use crate::dialogue::project_with;
use crate::support::shots::Single;
use crate::support::{Sandbox, assert_says};

fn after(sandbox: &Sandbox, change: impl FnMut(&mut Profile)) -> String {
    sandbox.save("p.passby", &sandbox.open("p.passby").with_profile(change));
    sandbox.ok("export p.passby").out.lines().last().unwrap().to_owned()
}

#[test]
fn one_command_redoes_them_and_says_what_the_change_needs() {
    let sandbox = Sandbox::new();
    sandbox.save(
        "p.passby",
        &Project::default().with_profile(|profile| profile.target = Target::Wwise),
    );
    sandbox.ok("curve export p.passby --format wwise --tolerance 2 -o c.json");
    assert_says(&after(&sandbox, |profile| profile.intensity = 0.5), &["needs a new game build"]);
    sandbox.ok("code p.passby --language cpp -o code");
    assert_says(&after(&sandbox, |_| {}), &["Nothing"]);
    assert_says(&after(&sandbox, |profile| profile.curve.scale(0.5)), &["Only the middleware"]);
    assert_says(&sandbox.read("c.points.txt"), &["\n4\t1200\n"]);
    assert_says(
        &after(&sandbox, |profile| profile.smoothing = Smoothing::Slew(1.0)),
        &["Only the middleware"],
    );
    assert_says(
        &after(&sandbox, |profile| profile.near_radius.0 = 3.0),
        &["needs a new game build"],
    );
    assert_says(&sandbox.read("code/default.doppler.txt"), &["near_radius 3\n"]);
    after(&sandbox, |profile| profile.target = Target::Unity);
    assert_says(&after(&sandbox, |profile| profile.curve.scale(0.5)), &["needs a new game build"]);
}

#[test]
fn each_output_is_remembered_once_and_one_failure_stops_no_other() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby");
    sandbox.write("sub/keep", "");
    for flags in
        ["csv -o sub/a.csv", "csv -o b.csv", "unreal-float -o b.csv", "csv -o c.csv --no-remember"]
    {
        sandbox.ok(&format!("curve export p.passby --format {flags}"));
    }
    sandbox.ok("dialogue export p.passby --format sheet -o people.csv");
    assert_says(&sandbox.read("p.passby"), &["output: \"sub/a.csv\""]);
    assert_eq!(sandbox.ok("export p.passby --list").out.lines().count(), 2);
    std::fs::remove_dir_all(sandbox.path("sub")).unwrap();
    std::fs::remove_file(sandbox.path("b.csv")).unwrap();
    sandbox.refused("export p.passby", &["a.csv", "folder does not exist"]);
    assert!(sandbox.read("b.csv").starts_with("0.25,-2400\n"));
    sandbox.ok("export p.passby --forget sub/a.csv");
    sandbox.ok("export p.passby");
}

#[test]
fn it_says_which_files_changed_and_what_a_rename_leaves_behind() {
    let sandbox = Sandbox::new();
    sandbox.save(
        "p.passby",
        &Project::default().with_profile(|profile| profile.smoothing = Smoothing::Slew(1.0)),
    );
    sandbox.ok("code p.passby --language cpp -o code");
    assert!(sandbox.ok("export p.passby").out.starts_with("Unchanged "));
    let wwise = sandbox.ok("curve export p.passby --format wwise --no-remember -o c.json");
    assert_says(&wwise.err, &["so does any game code"]);
    sandbox.save(
        "p.passby",
        &sandbox.open("p.passby").with_profile(|profile| profile.name = "car".into()),
    );
    let ran = sandbox.ok("export p.passby");
    assert_says(&ran.out, &["(with car.doppler.txt, car.test.txt)"]);
    assert_says(&ran.err, &["default.doppler.txt", "old settings"]);
}

#[test]
fn a_retake_or_a_missing_take_is_noticed() {
    for (format, needs) in
        [("wwise", "Only the middleware"), ("unreal", "new game build"), ("json", "new game build")]
    {
        let sandbox = project_with("speaker,text,line\nGuard,Halt,halt\n");
        sandbox.tone("vo/halt.wav", 440.0, 8000);
        sandbox.ok("dialogue link p.passby vo");
        sandbox.ok(&format!("dialogue export p.passby --format {format} -o out"));
        sandbox.tone("vo/halt.wav", 440.0, 8000);
        assert_says(&sandbox.ok("export p.passby").out, &["Nothing"]);
        let take = sandbox.tone("vo/halt.wav", 441.0, 8000);
        assert_says(&sandbox.ok("export p.passby").out, &[needs]);
        std::fs::remove_file(take).unwrap();
        assert_says(&sandbox.ok("export p.passby").err, &["file is missing: \"halt\""]);
    }
}
