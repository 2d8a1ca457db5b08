//! Work survives kills, full disks, moves and other writers.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Duration;

use passby::project::{Document, Edit, Project, SaveError};

use crate::dialogue::project_with;
use crate::support::shots::Single;
use crate::support::{BINARY, Sandbox, assert_says};

fn names(sandbox: &Sandbox) -> Vec<String> {
    let mut names: Vec<_> = sandbox
        .path("")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
#[ignore = "the process that the next test kills"]
#[expect(clippy::print_stdout, reason = "it tells that test when it has begun")]
fn save_for_ever() {
    let Ok(folder) = std::env::var("PASSBY_SAVE_IN").map(std::path::PathBuf::from) else { return };
    let versions =
        ["old.passby", "new.passby"].map(|name| Document::open(&folder.join(name)).unwrap());
    println!("saving");
    for turn in 0..100_000 {
        versions[turn % 2].begin_save(&folder.join("p.passby")).run().unwrap();
    }
}

#[test]
fn killed_at_200_moments_of_a_save_the_file_is_the_old_or_the_new_one() {
    let sandbox = Sandbox::new();
    let mut rng = fastrand::Rng::with_seed(200);
    let project = |letter: &str, length| {
        Project::default().with_profile(|profile| profile.parameter = letter.repeat(length))
    };
    let old = project("o", 40_000);
    let new = project("n", 90_000);
    let start = std::time::Instant::now();
    [("p.passby", &old), ("old.passby", &old), ("new.passby", &new)]
        .into_iter()
        .for_each(|(name, it)| sandbox.save(name, it));
    // Long enough for a few saves, however slow the disk is.
    let span = start.elapsed().max(Duration::from_millis(40));
    let texts = ["old.passby", "new.passby"].map(|name| sandbox.read(name));
    let mut seen = [0, 0];
    for _ in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["save_for_ever", "--ignored", "--nocapture"])
            .env("PASSBY_SAVE_IN", sandbox.path(""));
        let mut saver = command.stdout(Stdio::piped()).spawn().unwrap();
        assert!(
            BufReader::new(saver.stdout.as_mut().unwrap())
                .lines()
                .any(|line| line.unwrap().ends_with("saving"))
        );
        std::thread::sleep(span.mul_f64(rng.f64()));
        saver.kill().unwrap();
        saver.wait().unwrap();
        let found = sandbox.read("p.passby");
        seen[texts.iter().position(|text| *text == found).expect("the file is neither version")] +=
            1;
    }
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
    sandbox.save("p.passby", &old);
    let leftovers = names(&sandbox)
        .into_iter()
        .filter(|name| name.starts_with('.') && !sandbox.read(name).is_empty());
    assert_eq!(leftovers.count(), 0);
}

#[test]
#[cfg(unix)]
fn with_no_room_nothing_is_replaced_and_nothing_is_left() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby");
    sandbox.write("t.csv", "0.5,-5\n2,5\n");
    sandbox.write("out.wav", "old");
    let before = sandbox.read("p.passby");
    let files = names(&sandbox);
    for command in [
        "curve import p.passby t.csv",
        "render p.passby --shot Fly-by -o out.wav",
        "curve export p.passby --format unity -o c.curves",
    ] {
        // No file may grow past 512 bytes.
        let script = format!("trap '' XFSZ; ulimit -f 1; exec '{BINARY}' {command}");
        let ran = Command::new("sh")
            .args(["-c", &script])
            .current_dir(sandbox.path(""))
            .output()
            .unwrap();
        assert_eq!(ran.status.code(), Some(1), "{command}");
        assert_eq!(
            (sandbox.read("p.passby"), sandbox.read("out.wav"), names(&sandbox)),
            (before.clone(), "old".to_owned(), files.clone())
        );
    }
}

#[test]
#[cfg(unix)]
fn an_interrupted_render_leaves_nothing() {
    let sandbox = Sandbox::new();
    let flags =
        "render --sound tone --speed 9 --distance 9 --duration 4000 --model physical -o out.wav";
    let mut render = Command::new(BINARY)
        .args(flags.split(' '))
        .current_dir(sandbox.path(""))
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let deadline = std::time::Instant::now() + Duration::from_secs(120);
    while !names(&sandbox).iter().any(|name| sandbox.path(name).metadata().unwrap().len() > 100_000)
    {
        assert!(render.try_wait().unwrap().is_none());
        assert!(std::time::Instant::now() < deadline, "the render never began");
        std::thread::sleep(Duration::from_millis(5));
    }
    sandbox.write("stop.sh", format!("kill -TERM {}", render.id()));
    sandbox.tool("sh stop.sh");
    assert_eq!(
        (render.wait().unwrap().code(), names(&sandbox)),
        (Some(1), vec!["stop.sh".to_owned()])
    );
}

#[test]
#[cfg(unix)]
fn a_save_keeps_permissions_and_symbolic_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new();
    sandbox.write("real/keep", "");
    symlink("real/p.passby", sandbox.path("p.passby")).unwrap();
    sandbox.save("p.passby", &Project::default());
    std::fs::set_permissions(sandbox.path("real/p.passby"), PermissionsExt::from_mode(0o640))
        .unwrap();
    sandbox.import("speaker,text\nGuard,Halt\n", "");
    assert!(
        sandbox.path("p.passby").is_symlink() && sandbox.read("real/p.passby").contains("Halt")
    );
    assert_eq!(
        sandbox.path("real/p.passby").metadata().unwrap().permissions().mode() & 0o777,
        0o640
    );

    symlink(sandbox.tone("take.wav", 440.0, 8000), sandbox.path("alias.wav")).unwrap();
    sandbox
        .refused("render --sound alias.wav --speed 9 --distance 9 -o take.wav", &["is an input"]);
    sandbox
        .refused("render --sound take.wav --speed 9 --distance 9 -o alias.wav", &["is an input"]);
    sandbox.refused("render --sound tone --speed 9 --distance 9 -o p.passby", &["is an input"]);
}

#[test]
fn a_read_only_or_changed_project_is_not_replaced() {
    let sandbox = project_with("speaker,text\nGuard,Halt\n");
    let mut document = Document::open(&sandbox.path("p.passby")).unwrap();
    sandbox.import("speaker,text\nHero,Never\n", "");
    let before = sandbox.read("p.passby");
    document.apply(Edit::new("Start again", |project| *project = Project::default())).unwrap();
    assert!(matches!(document.save(), Err(SaveError::ChangedOnDisk(_))));

    let _unlock = sandbox.lock("p.passby");
    sandbox.write("more.csv", "speaker,text\nScout,Run\n");
    sandbox.refused("dialogue import p.passby more.csv", &["p.passby", "read-only"]);
    assert_says(
        &sandbox.ok("curve export p.passby --format csv -o c.csv").err,
        &["does not remember", "read-only"],
    );
    assert_eq!(sandbox.read("p.passby"), before);
}

#[test]
fn one_relink_finds_a_moved_folder_and_never_another_languages_take() {
    let sandbox = project_with("speaker,text,line\nGuard,Halt,a\nGuard,Go,b\n");
    sandbox.import("line,language,text\na,fr,Halte\nb,fr,Va\n", "");
    for language in ["en", "fr"] {
        ["a", "b"].into_iter().for_each(|line| {
            _ = sandbox.tone(&format!("audio/{language}/{line}.wav"), 440.0, 8000)
        });
        sandbox.ok(&format!("dialogue link p.passby audio/{language} --language {language}"));
    }
    let engine = passby::project::SoundSource::File(sandbox.tone("audio/engine.wav", 440.0, 8000));
    sandbox.save(
        "p.passby",
        &sandbox.open("p.passby").with_emitter(|emitter| emitter.sound = engine.clone()),
    );
    let before = sandbox.read("p.passby");
    sandbox.write("elsewhere/keep", "");
    std::fs::rename(sandbox.path("audio"), sandbox.path("elsewhere/sound")).unwrap();
    std::fs::remove_file(sandbox.path("elsewhere/sound/fr/b.wav")).unwrap();
    assert_eq!(sandbox.run("check p.passby").out.matches("no such file").count(), 5);

    sandbox.refused("relink p.passby elsewhere --dry-run", &["b.wav", "another language's"]);
    assert_says(
        &sandbox.run("relink p.passby elsewhere/sound/en --dry-run").out,
        &["Found 2 files; 3 still missing"],
    );
    assert_eq!(sandbox.read("p.passby"), before);
    assert_says(&sandbox.run("relink p.passby elsewhere").out, &["Found 4 files; 1 still missing"]);
    assert_eq!(
        sandbox.read("p.passby"),
        before
            .replace("\"audio/", "\"elsewhere/sound/")
            .replace("elsewhere/sound/fr/b", "audio/fr/b")
    );
}

#[test]
fn of_writers_that_start_together_each_is_either_kept_or_told() {
    let rows: String = (0..300).map(|row| format!("Guard,Line {row},old_{row}\n")).collect();
    let sandbox = project_with(&format!("speaker,text,line\n{rows}"));
    let mut refusals = 0;
    for round in 0..6 {
        let ids = ["a", "b", "c", "d"].map(|writer| format!("{writer}_{round}"));
        let import = |id: &String| {
            sandbox.write(&format!("{id}.csv"), format!("speaker,text,line\nHero,{id},{id}\n"));
            sandbox.run(&format!("dialogue import p.passby {id}.csv"))
        };
        let runs = std::thread::scope(|scope| {
            ids.each_ref().map(|id| scope.spawn(move || import(id))).map(|run| run.join().unwrap())
        });
        let dialogue = sandbox.dialogue();
        for (id, ran) in ids.iter().zip(runs) {
            assert_eq!(dialogue.find_line(id).is_some(), ran.status == 0, "{id}: {}", ran.err);
            if ran.status != 0 {
                assert_says(&ran.err, &["p.passby", "changed on disk"]);
                refusals += 1;
            }
        }
    }
    assert!(refusals > 0, "the writers never met");
    assert!(names(&sandbox).iter().all(|name| !name.starts_with('.') && !name.contains("lock")));
}

#[test]
fn a_writer_that_had_to_wait_for_the_lock_sees_what_was_written_meanwhile() {
    let sandbox = project_with("speaker,text\nGuard,Halt\n");
    sandbox.write("more.csv", "speaker,text\nScout,Run\n");
    let theirs = sandbox.read("p.passby").replace("Halt", "Stop");
    sandbox.write("theirs", &theirs);
    let held = std::fs::File::open(sandbox.path("p.passby")).unwrap();
    held.lock_shared().unwrap();
    let ran = std::thread::scope(|scope| {
        let import = scope.spawn(|| sandbox.run("dialogue import p.passby more.csv"));
        // Its partial file shows that it has read the project, and is about to ask for the lock.
        while !import.is_finished() && !names(&sandbox).iter().any(|name| name.starts_with('.')) {
            std::thread::sleep(Duration::from_millis(2));
        }
        std::fs::rename(sandbox.path("theirs"), sandbox.path("p.passby")).unwrap();
        drop(held);
        import.join().unwrap()
    });
    assert_eq!((ran.status, sandbox.read("p.passby")), (1, theirs));
}

#[test]
#[cfg(target_os = "linux")]
fn a_save_keeps_the_group_and_the_extended_attributes() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
    let sandbox = project_with("speaker,text\nGuard,Halt\n");
    let path = sandbox.path("p.passby");
    let own_group = path.metadata().unwrap().gid();
    // Root may give a file to any group, and anyone else only to one of their own.
    let own_groups = sandbox.tool("id -G");
    let mut groups =
        own_groups.split_whitespace().map(|group| group.parse().unwrap()).chain([4321]);
    let team = groups.find(|&group| group != own_group && chown(&path, None, Some(group)).is_ok());
    let team = team.expect("this test needs root, or a user who is in two groups");
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o660)).unwrap();
    xattr::set(&path, "user.tag", b"red").unwrap();

    sandbox.import("speaker,text\nScout,Run\n", "");
    let metadata = path.metadata().unwrap();
    assert_eq!((metadata.gid(), metadata.mode() & 0o777), (team, 0o660));
    assert_eq!(xattr::get(&path, "user.tag").unwrap().unwrap(), b"red");
}

#[test]
fn a_project_is_saved_at_the_end_of_a_very_long_path() {
    let sandbox = Sandbox::new();
    let project = format!("{}p.passby", "a-folder-with-a-long-name/".repeat(14));
    std::fs::create_dir_all(sandbox.path(&project).parent().unwrap()).unwrap();
    sandbox.write("t.csv", "0.5,-5\n2,5\n");
    sandbox.ok(&format!("new {project}"));
    sandbox.ok(&format!("curve import {project} t.csv"));
    assert_eq!(sandbox.ok(&format!("curve eval {project} 2")).out, "5.0000\n");
}
