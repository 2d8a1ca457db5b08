//! Which files a link takes from a delivered folder, and what it says of the rest.

use super::project_with;
use crate::support::{Sandbox, assert_says};

const TWO_LINES: &str = "speaker,text,line\nGuard,Halt,halt\nGuard,Go,go\n";
const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/v1\n\
    oid sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef\nsize 32044\n";

#[test]
fn the_shallowest_file_wins_and_twins_are_reported() {
    let sandbox = project_with(TWO_LINES);
    sandbox.deliver(&["vo/_old/halt.wav", "vo/halt.wav", "vo/a/b/go.wav", "vo/z/go.wav"]);
    let ran = sandbox.ok("dialogue link p.passby vo");
    assert_eq!(sandbox.chosen("halt"), "vo/halt.wav");
    assert_eq!(sandbox.chosen("go"), "vo/z/go.wav");
    assert_says(
        &ran.err,
        &["halt has several files of its name: halt.wav, _old/halt.wav; halt.wav plays"],
    );
    assert_says(&ran.out, &["2 matched, 2 further takes", "2 lines with twins"]);

    sandbox.change_line("go", |line| line.update("en", |version| version.chosen = 1));
    assert_says(&sandbox.ok("dialogue link p.passby vo").err, &["a/b/go.wav plays"]);
    assert_eq!(sandbox.chosen("go"), "vo/a/b/go.wav");
}

#[test]
fn a_good_take_is_kept_or_its_loss_is_reported() {
    let sandbox = project_with(TWO_LINES);
    sandbox.deliver(&["one/halt.wav", "one/go_take2.wav"]);
    sandbox.ok("dialogue link p.passby one");

    sandbox.deliver(&["one/_old/halt.wav", "one/_old/go.wav"]);
    assert_says(&sandbox.ok("dialogue link p.passby one").err, &["go_take2.wav stays"]);
    assert_eq!(sandbox.chosen("halt"), "one/halt.wav");
    assert_eq!(sandbox.chosen("go"), "one/go_take2.wav");

    sandbox.write("two/halt.wav", "damaged");
    sandbox.deliver(&["two/_old/halt.wav"]);
    assert_says(&sandbox.ok("dialogue link p.passby two").err, &["not linked", "stays the chosen"]);
    assert_eq!(sandbox.chosen("halt"), "one/halt.wav");

    sandbox.deliver(&["three/halt.wav"]);
    let ran = sandbox.ok("dialogue link p.passby three");
    assert_says(&ran.err, &["halt: halt.wav replaces ../one/halt.wav"]);
    assert_says(&ran.out, &["1 final take replaced"]);
    assert_eq!(sandbox.chosen("halt"), "three/halt.wav");
}

#[test]
fn other_languages_are_left_out_and_reported_whether_or_not_the_project_has_them() {
    let sandbox = project_with("speaker,text,line\nGuard,Halt,halt\nDutch,Go,go\nGuard,Hm,hm\n");
    for folder in ["French", "de-DE", "it", "VO_Spanish", "Japanese(Japan)"] {
        sandbox.deliver(&[&format!("vo/{folder}/halt.wav")]);
    }
    sandbox.deliver(&["vo/Dutch/go.wav", "vo/English(US)/hm.wav"]);
    let ran = sandbox.ok("dialogue link p.passby vo");
    assert_eq!(sandbox.line("halt").version("en").takes, []);
    assert_says(&ran.out, &["2 matched", "0 orphans, 1 missing, 5 folders left out"]);
    assert_says(
        &ran.err,
        &["French, Japanese(Japan), VO_Spanish, de-DE, it;", "not for another language: Dutch"],
    );

    assert_says(&sandbox.ok("dialogue link p.passby vo/it").err, &["it is named after another"]);
    assert_eq!(sandbox.chosen("halt"), "vo/it/halt.wav");
}

#[test]
fn a_relink_takes_nothing_from_a_language_that_the_project_lacks() {
    let sandbox = project_with(TWO_LINES);
    sandbox.deliver(&["vo/halt.wav", "new/French/halt.wav"]);
    sandbox.ok("dialogue link p.passby vo");
    std::fs::remove_dir_all(sandbox.path("vo")).unwrap();
    sandbox.refused("relink p.passby new", &["another language's"]);
}

#[cfg(unix)]
#[test]
fn linked_folders_are_followed_once_each() {
    let sandbox = project_with(TWO_LINES);
    sandbox.deliver(&["share/halt.wav", "vo/real/go.wav", "vo/fr/day/go.wav", "beside/go.wav"]);
    for (link, target) in [
        ("vo/studio", "share"),
        ("share/back", "vo"),
        ("share/again", "share"),
        ("vo/up", ""),
        ("vo/alias", "vo/real"),
        ("vo/latest", "vo/fr/day"),
    ] {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
    }
    let ran = sandbox.ok("dialogue link p.passby vo");
    assert_says(&ran.out, &["2 matched, 0 further takes, 0 orphans"]);
    assert_eq!(sandbox.chosen("halt"), "vo/studio/halt.wav");
    assert_eq!(sandbox.chosen("go"), "vo/real/go.wav");

    // The same recording under its other path is no pick-up.
    sandbox.import("line,text\nhalt,Stop\n", "");
    let ran = sandbox.ok("dialogue link p.passby share");
    assert_says(&ran.err, &["still stale"]);
    assert_says(&ran.out, &["0 orphans"]);
}

#[cfg(unix)]
#[test]
fn a_folder_that_cannot_be_read_is_named_and_passed_over() {
    let sandbox = project_with(TWO_LINES);
    sandbox.deliver(&["vo/z/halt.wav", "nest/go.wav"]);
    // No user, not even root, can open a path of over 4096 bytes. It is built from the inside out.
    for _ in 0..20 {
        std::fs::create_dir(sandbox.path("outer")).unwrap();
        std::fs::rename(sandbox.path("nest"), sandbox.path("outer").join("d".repeat(250))).unwrap();
        std::fs::rename(sandbox.path("outer"), sandbox.path("nest")).unwrap();
    }
    std::fs::rename(sandbox.path("nest"), sandbox.path("vo/deep")).unwrap();
    std::os::unix::fs::symlink(sandbox.path("unmounted"), sandbox.path("vo/share")).unwrap();

    let ran = sandbox.ok("dialogue link p.passby vo");
    assert_says(&ran.err, &["not searched", "vo/deep/ddd", "vo/share: there is no such"]);
    assert_says(&ran.out, &["1 matched", "2 folders left out"]);
}

#[test]
fn a_take_that_is_no_sound_is_an_error_with_its_cause() {
    let sandbox = project_with(TWO_LINES);
    sandbox.deliver(&["vo/halt.wav"]);
    sandbox.ok("dialogue link p.passby vo");
    for (content, cause) in [
        ("", "the file is empty"),
        ("<html>Sign in to download</html>", "not a WAV"),
        (LFS_POINTER, "Git LFS pointer, not the sound; fetch it with \"git lfs pull\""),
    ] {
        sandbox.write("vo/halt.wav", content);
        sandbox.write("vo/go.wav", content);
        let ran = sandbox.run("check p.passby");
        assert_eq!(ran.status, 1);
        assert_says(&ran.out, &["error: line halt in en", "halt.wav", cause]);
        assert_says(&sandbox.run("check p.passby --json").out, &["unreadable-file"]);

        let ran = sandbox.ok("dialogue link p.passby vo");
        assert_eq!(ran.err.matches(cause).count(), 2, "{}", ran.err);
        assert_says(&ran.out, &["0 matched"]);
    }
}

#[test]
fn an_emitters_sound_that_is_an_lfs_pointer_says_so() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby --demo");
    let sound = passby::project::SoundSource::File(sandbox.write("car.wav", LFS_POINTER));
    let mut project = sandbox.open("p.passby");
    project.shots.update_all(|shot| shot.emitters.update_all(|car| car.sound = sound.clone()));
    sandbox.save("p.passby", &project);
    assert_says(&sandbox.run("check p.passby").out, &["error: shot", "car.wav", "git lfs pull"]);
    sandbox.refused("render --sound car.wav --speed 30 --distance 5 -o out.wav", &["git lfs pull"]);
}
