//! Passby's own sheets when they come back, and the recordings that any sheet lists.

use super::project_with;
use crate::support::{Sandbox, assert_says};

/// Exports every kind of sheet, and imports each from where it is and from two other folders.
fn assert_no_sheet_changes(sandbox: &Sandbox) {
    let exports = ["sheet", "cast", "coverage", "script", "script --language fr"];
    for (export, extension) in exports.iter().flat_map(|export| [(export, "csv"), (export, "xlsx")])
    {
        let name = format!("out.{extension}");
        sandbox.ok(&format!("dialogue export p.passby --format {export} -o {name}"));
        let before = sandbox.read("p.passby");
        let bytes = std::fs::read(sandbox.path(&name)).unwrap();
        for folder in [".", "mail/inbox", "copy"] {
            sandbox.write(&format!("{folder}/{name}"), &bytes);
            let ran = sandbox.ok(&format!("dialogue import p.passby {folder}/{name}"));
            assert_eq!(ran.out.lines().last(), Some("0 changes"), "{export} {name}: {}", ran.out);
            assert_eq!(sandbox.read("p.passby"), before, "{export} {folder}/{name}");
        }
    }
}

#[test]
fn no_sheet_of_the_demo_changes_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby --demo");
    assert_no_sheet_changes(&sandbox);
}

#[test]
fn no_sheet_changes_a_project_with_awkward_cells_and_lost_files() {
    let sandbox = project_with(
        "speaker,listeners,line,en,fr,direction\n\
         =G,\"\"\"R2+D2\"\"\",a,- Halt,- Halte,+loud\n=G,rank=x,b,Go,,\nH,,c,No,No,\n",
    );
    sandbox.deliver(&["vo/a.wav", "vo/b.wav", "vo/fr/a.wav", "copy/vo/a.wav", "copy/a.wav"]);
    sandbox.ok("dialogue link p.passby vo");
    sandbox.ok("dialogue link p.passby vo/fr --language fr");
    std::fs::remove_file(sandbox.path("vo/b.wav")).unwrap();
    sandbox.change_line("b", |line| line.set_text("en", "en", " Go\r\nnow ".to_owned()));
    sandbox.change(|dialogue| {
        dialogue.waves.update_all(|wave| wave.direction = "At night".to_owned());
        dialogue.add_or_rename_tag(None, "Performer").unwrap();
        dialogue.voices.update_all(|voice| {
            voice.performer = "Ms A ".to_owned();
            voice.tags.insert("Performer".to_owned(), "street".to_owned());
        });
    });
    assert_no_sheet_changes(&sandbox);
}

#[test]
fn no_sheet_moves_lines_between_two_voices_of_one_name() {
    let sandbox = project_with("speaker,listeners,text,line\nA,B,One,a\nB,A,Two,b\n");
    sandbox.change(|dialogue| dialogue.voices.update_all(|voice| voice.name = "A".to_owned()));
    sandbox.ok("dialogue export p.passby --format sheet -o out.csv");
    assert_eq!(sandbox.ok("dialogue import p.passby out.csv").out, "0 changes\n");
    sandbox.ok("dialogue export p.passby --format cast -o out.csv");
    sandbox.refused("dialogue import p.passby out.csv", &["row 2", "two of the project's voices"]);
}

#[test]
fn a_working_take_gives_way_only_to_a_sound() {
    let sandbox = project_with("speaker,text,line\nG,Halt,a\n");
    sandbox.deliver(&["vo/a.wav", "new/a.wav"]);
    sandbox.write("empty.wav", "");
    sandbox.ok("dialogue link p.passby vo");
    for file in ["gone.wav", "empty.wav"] {
        sandbox.write("s.csv", format!("line,audio\na,{file}\n"));
        let ran = sandbox.ok("dialogue import p.passby s.csv");
        assert_says(&ran.err, &["will not replace", &format!("{file} in row 2")]);
        assert_eq!(sandbox.chosen("a"), "vo/a.wav");
    }
    sandbox.ok("dialogue export p.passby --format sheet -o out.csv");
    sandbox.import(&sandbox.read("out.csv").replace("vo/a.wav", "new/a.wav"), "");
    assert_eq!(sandbox.chosen("a"), "new/a.wav");
}

#[test]
fn an_edit_to_a_recording_script_reaches_its_line_in_its_language() {
    let sandbox = project_with("speaker,line,en,fr\nG,a,One,Un\nG,b,Two,Deux\nG,c,Three,Trois\n");
    sandbox.ok("dialogue export p.passby --format script --language fr -o out.csv");
    let edited = sandbox.read("out.csv").replace("Deux", "Douze");
    assert_eq!(
        sandbox.import(&edited, ""),
        "b: text (fr) \"Deux\" -> \"Douze\"\n1 change: text (fr) 1\n"
    );

    let rewritten = edited.replace("Un", "Onze").replace("Trois", "Treize");
    sandbox.write("s.csv", &rewritten);
    sandbox.refused("dialogue import p.passby s.csv", &["s.csv", "its language; choose one"]);
    assert_says(&sandbox.import(&rewritten, "--language fr"), &["2 changes: text (fr) 2"]);
}
