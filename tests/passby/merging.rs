//! Joining two branches of a project.

use crate::dialogue::project_with;
use crate::support::{BINARY, Sandbox};

/// Two branches of `base`, each with one sheet imported. Returns the status of their merge.
fn merge_in_git(sandbox: &Sandbox, ours: &str, theirs: &str) -> i32 {
    let git = |line: &str| {
        sandbox
            .try_tool(&format!(
                "git -c user.name=T -c user.email=t@example.com -c commit.gpgsign=false {line}"
            ))
            .status
    };
    sandbox.write(".gitattributes", "*.passby merge=passby\n");
    assert_eq!(git("init -q -b ours"), 0);
    sandbox.write(
        ".git/config",
        sandbox.read(".git/config")
            + &format!(
                "[merge \"passby\"]\ndriver = '{}' merge %O %A %B || git merge-file %A %O %B\n",
                BINARY.replace('\\', "/")
            ),
    );
    for line in ["add p.passby .gitattributes", "commit -qm base", "checkout -qb theirs"] {
        assert_eq!(git(line), 0, "{line}");
    }
    sandbox.import(theirs, "");
    assert_eq!([git("commit -qam theirs"), git("checkout -q ours")], [0, 0]);
    sandbox.import(ours, "");
    assert_eq!(git("commit -qam ours"), 0);
    git("merge -q --no-edit theirs")
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs git")]
fn two_branches_that_each_add_lines_merge_in_git() {
    const HEADER: &str = "scene,wave,speaker,listeners,text,line\n";
    let base = format!("{HEADER}Gate,halt,Guard,Hero,Halt,halt\n");
    let sandbox = project_with(&base);
    let branch = |who: &str| {
        format!(
            "{base},halt,Guard,Hero,Stop {who},\n,halt,Guard,{who},You {who},\nGate,,{who},Guard,One,\nGate,,{who},Guard,Two,\n"
        )
    };
    assert_eq!(merge_in_git(&sandbox, &branch("Scout"), &branch("Smith")), 0);
    let dialogue = sandbox.open("p.passby").dialogue;
    let ids: std::collections::HashSet<_> =
        dialogue.lines().map(|it| it.line.id.to_lowercase()).collect();
    assert_eq!(
        (ids.len(), dialogue.voices.len(), dialogue.scenes.values().next().unwrap().steps.len()),
        (9, 4, 5)
    );
    assert_eq!(sandbox.ok("check p.passby").out, "No problems\n");

    let sandbox = project_with(&base);
    assert_eq!(merge_in_git(&sandbox, "line,text\nhalt,Stay\n", "line,text\nhalt,Wait\n"), 1);
    sandbox.refused("check p.passby", &["line ", "merge conflict"]);
}
