//! The axes of checking, linking and hearing dialogue.

use passby::units::Seconds;

use crate::Axis;
use crate::workspace::{Workspace, one_wave, script, table};

pub const AXES: &[Axis] = &[
    Axis::new("`check`, lines", 5000, checked_lines),
    Axis::new("`check`, three-listener contexts in one wave", 2000, trios),
    Axis::new("`holes`, lines", 5000, holes_in_lines),
    Axis::new("`holes`, speakers in one wave", 2000, holes_in_one_wave),
    Axis::new("`link`, names that nearly match", 500, near_names),
    Axis::new("Delivery check, takes", 100, takes),
    Axis::new("Delivery check, takes with the same audio", 50, copied_takes),
    Axis::new("`render --scene`, steps", 500, steps),
    Axis::new("`render --scene`, steps in the physical model", 500, physical_steps),
];

/// These make 34,220 different groups of three, which overlap in many ways.
const LISTENERS: usize = 60;
const COVERAGE: &str = "dialogue export p.passby --format coverage -o out/coverage.csv";

fn checked_lines(workspace: &Workspace, count: usize) -> &'static str {
    workspace.import(&script(count, 500));
    "check p.passby"
}

fn trios(workspace: &Workspace, count: usize) -> &'static str {
    let mut groups = Vec::new();
    for first in 0..LISTENERS {
        for second in 0..first {
            groups.extend((0..second).map(|third| format!("V{first} + V{second} + V{third}")));
        }
    }
    fastrand::Rng::with_seed(1).shuffle(&mut groups);
    let row = |line: usize| format!("greet,Guard,{},Hello.,vo_{line}", groups[line]);
    workspace.import(&table("wave,speaker,listeners,text,line", count, row));
    "check p.passby"
}

fn holes_in_lines(workspace: &Workspace, count: usize) -> &'static str {
    workspace.import(&script(count, 100));
    "dialogue holes p.passby"
}

fn holes_in_one_wave(workspace: &Workspace, count: usize) -> &'static str {
    workspace.import(&one_wave(count));
    "dialogue holes p.passby"
}

/// Every line is missing, and has a file with one or two slips in its name.
fn near_names(workspace: &Workspace, count: usize) -> &'static str {
    let row = |line| format!("Guard,Halt.,castle_guard_{line:05}_calm");
    workspace.import(&table("speaker,text,line", count, row));
    for line in 0..count {
        let mood = ["calm", "clam"][line % 2];
        workspace.write_take(&format!("takes/castle_gaurd_{line:05}_{mood}.wav"), 0.01, line);
    }
    "dialogue link p.passby takes"
}

fn takes(workspace: &Workspace, count: usize) -> &'static str {
    workspace.import(&script(count, 10));
    workspace.record(count, 0.9, |line| line);
    COVERAGE
}

/// Each recording has been delivered for two lines.
fn copied_takes(workspace: &Workspace, count: usize) -> &'static str {
    workspace.import(&script(count, 10));
    workspace.record(count, 0.9, |line| line / 2);
    COVERAGE
}

/// The lines and the gaps are short, so that the file stays small.
fn steps(workspace: &Workspace, count: usize) -> &'static str {
    let row = |line| format!("Talk,Voice {},Hello.,vo_{line}", line % 4);
    workspace.import(&table("scene,speaker,text,line", count, row));
    workspace.record(count, 0.05, |line| line);
    workspace.edit(|project| {
        let profile = project.profiles.first_id();
        project.dialogue.scenes.update_all(|scene| {
            scene.profile = profile;
            scene.steps.iter_mut().for_each(|step| step.gap = Seconds(0.05));
        });
    });
    "render p.passby --scene Talk -o out/scene.wav"
}

fn physical_steps(workspace: &Workspace, count: usize) -> &'static str {
    steps(workspace, count);
    "render p.passby --scene Talk --model physical -o out/scene.wav"
}
