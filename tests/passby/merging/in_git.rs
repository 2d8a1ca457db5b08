//! The merge driver in real Git, with the manual's line and with the one that older clones have.

use super::resolve;
use crate::dialogue::project_with;
use crate::support::{BINARY, Ran, Sandbox, assert_says};

const HEADER: &str = "scene,wave,speaker,listeners,text,line\n";
const OLD_DRIVER: &str = "passby merge %O %A %B || git merge-file %A %O %B";
const COMMANDS: [&str; 3] = ["merge -q --no-edit theirs", "rebase -q theirs", "cherry-pick theirs"];

fn documented_driver() -> &'static str {
    let lines = include_str!("../../../docs/merging.md").lines();
    let mut drivers = lines.filter_map(|line| line.strip_prefix("git config merge.passby.driver "));
    drivers.next().unwrap().trim_matches('\'')
}

fn git(sandbox: &Sandbox, line: &str) -> Ran {
    sandbox.try_tool(&format!(
        "git -c user.name=T -c user.email=t@example.com -c commit.gpgsign=false {line}"
    ))
}

/// Commits `p.passby`, and two branches of it that are named `ours` and `theirs`.
fn branch(sandbox: &Sandbox, driver: &str, ours: impl Fn(&Sandbox), theirs: impl Fn(&Sandbox)) {
    let run = |line| assert_eq!(git(sandbox, line).status, 0, "{line}");
    sandbox.write(".gitattributes", "*.passby merge=passby\n");
    run("init -q -b ours");
    let driver = driver.replacen("passby", &format!("'{}'", BINARY.replace('\\', "/")), 1);
    let config = sandbox.read(".git/config");
    sandbox.write(".git/config", format!("{config}[merge \"passby\"]\ndriver = {driver}\n"));
    run("add p.passby .gitattributes");
    run("commit -qm base");
    run("checkout -qb theirs");
    theirs(sandbox);
    run("commit -qam theirs");
    run("checkout -q ours");
    ours(sandbox);
    run("commit -qam ours");
}

fn importing(sheet: String) -> impl Fn(&Sandbox) {
    move |sandbox| drop(sandbox.import(&sheet, ""))
}

fn script() -> String {
    format!("{HEADER}Gate,halt,Guard,Hero,Halt,halt\n")
}

/// Runs `test` with both driver lines, for a merge, a rebase and a cherry-pick.
fn in_every_way(test: impl Fn(&Sandbox, &str, &str)) {
    for driver in [documented_driver(), OLD_DRIVER] {
        for command in COMMANDS {
            test(&project_with(&script()), driver, command);
        }
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git")]
fn two_branches_that_each_add_lines_merge_in_git() {
    let adding = |who: &str| {
        importing(format!(
            "{},halt,Guard,Hero,Stop {who},\n,halt,Guard,{who},You {who},\nGate,,{who},Guard,One,\nGate,,{who},Guard,Two,\n",
            script()
        ))
    };
    in_every_way(|sandbox, driver, command| {
        branch(sandbox, driver, adding("Scout"), adding("Smith"));
        assert_eq!(git(sandbox, command).status, 0);
        let dialogue = sandbox.dialogue();
        let ids: std::collections::HashSet<_> =
            dialogue.lines().map(|entry| entry.line.id.to_lowercase()).collect();
        let steps = &dialogue.scenes.values().next().unwrap().steps;
        assert_eq!([ids.len(), dialogue.voices.len(), steps.len()], [9, 4, 5]);
        assert_eq!(sandbox.ok("check p.passby").out, "No problems\n");
    });
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git")]
fn two_wordings_of_a_line_stop_git_with_one_pair_of_markers() {
    let saying = |text: &str| importing(format!("line,text\nhalt,{text}\n"));
    in_every_way(|sandbox, driver, command| {
        branch(sandbox, driver, saying("Stay"), saying("Wait"));
        let ran = git(sandbox, command);
        assert_eq!(ran.status, 1);
        assert_says(&ran.err, &["line halt", "both sides have changed its text"]);
        assert_eq!(sandbox.read("p.passby").matches("<<<<<<<").count(), 1);
        sandbox.refused("check p.passby", &["line ", "merge conflict"]);
    });
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git")]
fn a_deleted_voice_in_use_stops_git_unless_the_driver_falls_back_on_text() {
    let delete = |sandbox: &Sandbox| {
        sandbox.change(|dialogue| {
            dialogue.remove_voice(dialogue.voices.named("Spare").unwrap().0).unwrap()
        });
    };
    let adopt = |sandbox: &Sandbox| {
        sandbox.change(|dialogue| {
            let (spare, _) = dialogue.voices.named("Spare").unwrap();
            dialogue.waves.update_all(|wave| wave.contexts[0].speaker = spare);
        });
    };
    in_every_way(|sandbox, driver, command| {
        sandbox.change(|dialogue| {
            dialogue.voices.add(passby::dialogue::Voice::new("Spare"));
        });
        branch(sandbox, driver, delete, adopt);
        let ran = git(sandbox, command);
        assert_says(&ran.err, &["one side uses the voice \"Spare\", which the other has deleted"]);
        let text = sandbox.read("p.passby");
        if driver == OLD_DRIVER {
            assert_says(&ran.err, &[documented_driver(), "passby check"]);
            assert_eq!(ran.status, 0);
            assert!(!text.contains("<<<<<<<"));
            sandbox.refused("check p.passby", &["no voice has the id"]);
        } else {
            assert_eq!(ran.status, 1);
            for is_ours in [true, false] {
                sandbox.write("p.passby", resolve(&text, || is_ours));
                sandbox.ok("list p.passby voices");
            }
        }
    });
}
