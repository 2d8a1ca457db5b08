//! Merges of three files by the real program.

use passby::dialogue::{Line, Status, Version, Voice};
use passby::motion::ParametricPath;
use passby::project::{Motion, Project};

use super::resolve;
use crate::dialogue::project_with;
use crate::support::{Sandbox, assert_says};

const SCRIPT: &str = "scene,wave,speaker,listeners,text,line\n\
    Gate,halt,Guard,Hero,Halt,a\n,halt,Guard,Hero,Stop,b\n,halt,Guard,Hero,Wait,c\n";

type Change = fn(&mut Project);

/// Writes the files `base`, `ours` and `theirs`.
fn branches(ours: Change, theirs: Change) -> Sandbox {
    let sandbox = project_with(SCRIPT);
    let mut base = sandbox.open("p.passby");
    base.dialogue.languages.extend(["fr".to_owned(), "de".to_owned()]);
    base.dialogue.tags.push("rank".to_owned());
    base.dialogue.voices.add(Voice::new("Spare"));
    set_rank(&mut base, "Guard", "officer");
    lines(&mut base, |lines| lines[0].set_text("fr", "en", "Halte".to_owned()));
    sandbox.save("base", &base);
    for (name, change) in [("ours", ours), ("theirs", theirs)] {
        let mut project = base.clone();
        change(&mut project);
        sandbox.save(name, &project);
    }
    sandbox
}

/// Returns the merge of two changes, with each as ours in turn.
fn merged(first: Change, second: Change) -> [Project; 2] {
    [branches(first, second), branches(second, first)].map(|sandbox| {
        sandbox.ok("merge base ours theirs");
        sandbox.open("ours")
    })
}

/// Asserts a conflict that says `words`. Returns the projects that each side of the markers gives.
fn conflicted(sandbox: &Sandbox, words: &[&str]) -> [Project; 2] {
    let before = sandbox.read("ours");
    sandbox.refused(
        "merge base ours theirs",
        &[words, &["'passby merge --markers %O %A %B'"]].concat(),
    );
    assert_eq!(sandbox.read("ours"), before);

    sandbox.refused("merge --markers base ours theirs", words);
    let text = sandbox.read("ours");
    let line = text.lines().position(|line| line.starts_with("<<<<<<<")).unwrap() + 1;
    sandbox.refused("list ours shots", &[&format!("line {line}:"), "merge conflict"]);
    [true, false].map(|is_ours| {
        sandbox.write("resolved", resolve(&text, || is_ours));
        sandbox.open("resolved")
    })
}

fn lines(project: &mut Project, change: impl FnOnce(&mut Vec<Line>)) {
    let waves = &mut project.dialogue.waves;
    waves.update(waves.first_id().unwrap(), |wave| change(&mut wave.contexts[0].lines));
}

fn line_ids(project: &Project) -> String {
    project.dialogue.lines().map(|entry| entry.line.id.as_str()).collect()
}

fn text_of<'a>(project: &'a Project, id: &str, language: &str) -> &'a str {
    &project.dialogue.find_line(id).unwrap().line.version(language).text
}

fn reword(project: &mut Project, index: usize, language: &str, text: &str) {
    lines(project, |lines| lines[index].set_text(language, "en", text.to_owned()));
}

fn set_rank(project: &mut Project, voice: &str, rank: &str) {
    let (id, _) = project.dialogue.voices.named(voice).unwrap();
    project.dialogue.voices.update(id, |voice| voice.tags = [("rank".into(), rank.into())].into());
}

fn add_steps(project: &mut Project, gaps: &[f64]) {
    project.dialogue.scenes.update_all(|scene| {
        for &gap in gaps {
            let mut step = scene.steps[0].clone();
            step.gap.0 = gap;
            scene.steps.push(step);
        }
    });
}

fn add_shot(project: &mut Project) {
    let mut shot = (**project.shots.values().next().unwrap()).clone();
    shot.name = "New".to_owned();
    shot.listener.motion = Motion::Path(ParametricPath::fly_by(7.0, 1.0, shot.duration));
    project.shots.add(shot);
}

fn new_shots_speed(project: &Project) -> f64 {
    match project.shots.named("New").unwrap().1.listener.motion {
        Motion::Path(ParametricPath::Line { speed, .. }) => speed,
        _ => panic!("the path is not a line"),
    }
}

#[test]
fn variations_keep_the_order_that_either_side_gave_them() {
    let append: Change = |project| lines(project, |lines| lines.push(Line::new("z")));
    for project in merged(append, |project| lines(project, |lines| lines.reverse())) {
        assert_eq!(line_ids(&project), "cbaz");
    }
    for project in merged(append, |project| lines(project, |lines| lines.insert(0, Line::new("x"))))
    {
        assert_eq!(line_ids(&project), "xabcz");
    }
}

#[test]
fn a_new_source_language_stays_the_source() {
    let add: Change = |project| project.dialogue.languages.push("es".to_owned());
    for project in merged(add, |project| project.dialogue.languages.swap(0, 1)) {
        assert_eq!(project.dialogue.languages, ["fr", "en", "de", "es"]);
    }
    let rename: Change =
        |project| project.dialogue.add_or_rename_language(Some("en"), "en-GB").unwrap();
    for project in merged(add, rename) {
        assert_eq!(project.dialogue.languages, ["en-GB", "fr", "de", "es"]);
    }
}

#[test]
fn a_step_that_both_sides_added_plays_once() {
    for project in
        merged(|project| add_steps(project, &[1.0]), |project| add_steps(project, &[1.0, 2.0]))
    {
        let steps = &project.dialogue.scenes.values().next().unwrap().steps;
        assert_eq!(steps[1..].iter().map(|step| step.gap.0).collect::<Vec<_>>(), [1.0, 2.0]);
    }
}

#[test]
fn new_values_follow_a_renamed_tag_language_or_line() {
    let rename: Change = |project| {
        project.dialogue.add_or_rename_tag(Some("rank"), "grade").unwrap();
        project.dialogue.add_or_rename_language(Some("fr"), "fr-CA").unwrap();
        lines(project, |lines| lines[2].id = "d".to_owned());
    };
    let fill: Change = |project| {
        set_rank(project, "Hero", "private");
        reword(project, 2, "fr", "Attends");
    };
    for project in merged(rename, fill) {
        let (_, hero) = project.dialogue.voices.named("Hero").unwrap();
        assert_eq!(hero.tags, [("grade".to_owned(), "private".to_owned())].into());
        assert_eq!(text_of(&project, "d", "fr-CA"), "Attends");
    }
}

#[test]
fn a_new_shot_is_converted_only_if_the_other_side_converted() {
    for project in merged(|project| project.convert_units(100.0), add_shot) {
        assert_eq!(project.world.units_per_metre, 100.0);
        assert_eq!(new_shots_speed(&project), 700.0);
    }
    for project in merged(|project| project.world.units_per_metre = 100.0, add_shot) {
        assert_eq!(project.world.units_per_metre, 100.0);
        assert_eq!(new_shots_speed(&project), 7.0);
    }
    let convert_only_shots: Change = |project| {
        let scenes = project.dialogue.scenes.clone();
        project.convert_units(100.0);
        project.dialogue.scenes = scenes;
    };
    let settled = conflicted(&branches(convert_only_shots, add_shot), &["unit of length"]);
    assert_eq!(settled.each_ref().map(new_shots_speed), [700.0, 7.0]);
}

#[test]
fn markers_enclose_only_what_conflicts() {
    let sandbox = branches(
        |project| reword(project, 0, "en", "Freeze"),
        |project| {
            reword(project, 0, "en", "Hold");
            reword(project, 1, "en", "Cease");
        },
    );
    let words = "wave \"halt\", Guard to Hero, line a, in en: both sides have changed its text";
    let [ours, theirs] = conflicted(&sandbox, &[words]);
    assert_eq!([text_of(&ours, "a", "en"), text_of(&ours, "b", "en")], ["Freeze", "Cease"]);
    assert_eq!([text_of(&theirs, "a", "en"), text_of(&theirs, "b", "en")], ["Hold", "Cease"]);
    assert_eq!(sandbox.read("ours").lines().count(), sandbox.read("base").lines().count() + 4);
}

#[test]
fn using_what_the_other_side_deleted_is_a_conflict() {
    let delete: Change = |project| {
        let (spare, _) = project.dialogue.voices.named("Spare").unwrap();
        project.dialogue.remove_voice(spare).unwrap();
        project.dialogue.remove_language("de").unwrap();
    };
    let adopt: Change = |project| {
        let (spare, _) = project.dialogue.voices.named("Spare").unwrap();
        project.dialogue.waves.update_all(|wave| wave.contexts[0].speaker = spare);
        reword(project, 1, "de", "Stopp");
    };
    let words = ["one side uses the voice \"Spare\"", "one side uses the language \"de\""];
    let [ours, theirs] = conflicted(&branches(delete, adopt), &words);
    assert!(ours.dialogue.voices.named("Spare").is_none());
    assert_eq!(line_ids(&ours), "abc");
    assert_eq!(text_of(&theirs, "b", "de"), "Stopp");
}

#[test]
fn an_unused_last_language_that_was_replaced_is_not_taken_for_renamed() {
    let replace: Change = |project| project.dialogue.languages[2] = "es".to_owned();
    let sandbox = branches(replace, |project| reword(project, 1, "de", "Stopp"));
    let [_, theirs] = conflicted(&sandbox, &["the language \"de\""]);
    assert_eq!([text_of(&theirs, "b", "de"), text_of(&theirs, "b", "es")], ["Stopp", ""]);
}

#[test]
fn without_an_ancestor_that_opens_every_difference_is_marked() {
    for (base, words) in
        [("", "both sides have added"), ("(format: 1, oops", "the common ancestor, line 1")]
    {
        let sandbox = branches(add_shot, |project| reword(project, 0, "en", "Hold"));
        let sides = [sandbox.open("ours"), sandbox.open("theirs")];
        sandbox.write("base", base);
        assert_eq!(conflicted(&sandbox, &[words]), sides);
    }
}

#[test]
fn a_side_that_does_not_open_is_kept_between_markers() {
    for theirs in ["", "(\n  format: 99,\n)\n", "nonsense\n"] {
        let sandbox = branches(add_shot, |_| {});
        let ours = sandbox.read("ours");
        sandbox.write("theirs", theirs);
        sandbox.refused("merge --markers base ours theirs", &["their version"]);
        assert_eq!(resolve(&sandbox.read("ours"), || true), ours);
        assert_eq!(resolve(&sandbox.read("ours"), || false), theirs);
    }
}

#[test]
fn our_line_ends_are_kept_and_a_byte_order_mark_is_read() {
    let sandbox = branches(
        |project| reword(project, 0, "en", "Freeze"),
        |project| reword(project, 0, "en", "Hold"),
    );
    sandbox.write("ours", format!("\u{feff}{}", sandbox.read("ours").replace('\n', "\r\n")));
    sandbox.write("theirs", format!("\u{feff}{}", sandbox.read("theirs")));
    conflicted(&sandbox, &["its text"]);
    let text = sandbox.read("ours");
    assert_says(&text, &["\r\n=======\r\n"]);
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}

#[test]
fn a_translation_never_lands_on_the_text_that_has_taken_its_lines_id() {
    let swap_ids: Change = |project| {
        lines(project, |lines| {
            lines[0].id = "b".to_owned();
            lines[1].id = "a".to_owned();
        });
    };
    let translate: Change = |project| reword(project, 1, "de", "Stopp");
    let words = ["line b", "its text under the id a"];
    let [renumbered, translated] = conflicted(&branches(swap_ids, translate), &words);
    assert_eq!([text_of(&renumbered, "b", "en"), text_of(&renumbered, "b", "de")], ["Halt", ""]);
    assert_eq!(
        [text_of(&translated, "b", "en"), text_of(&translated, "b", "de")],
        ["Stop", "Stopp"]
    );
    conflicted(&branches(translate, swap_ids), &words);

    for project in merged(swap_ids, |project| reword(project, 2, "de", "Warte")) {
        assert_eq!([text_of(&project, "a", "en"), text_of(&project, "c", "de")], ["Stop", "Warte"]);
    }
}

#[test]
fn a_status_stays_with_the_take_that_it_was_given_to() {
    let sandbox = project_with(SCRIPT);
    let mut base = sandbox.open("p.passby");
    let save = |name: &str, project: &mut Project, change: &dyn Fn(&mut Version)| {
        lines(project, |lines| lines[0].update("en", change));
        sandbox.save(name, project);
    };
    let new_file = sandbox.path("new/a.wav");
    save("base", &mut base, &|version| version.add_take(sandbox.path("old/a.wav"), true));
    save("theirs", &mut base.clone(), &|version| version.status = Status::Scratch);
    let status =
        |project: &Project| project.dialogue.find_line("a").unwrap().line.version("en").status;

    save("ours", &mut base.clone(), &|version| version.add_take(new_file.clone(), true));
    let sides = conflicted(&sandbox, &["line a", "another take"]);
    assert_eq!(sides.each_ref().map(status), [Status::Final, Status::Scratch]);

    save("ours", &mut base.clone(), &|version| version.takes[0].file = new_file.clone());
    sandbox.ok("merge base ours theirs");
    assert_eq!(status(&sandbox.open("ours")), Status::Scratch, "a relinked take is the same take");
}
