//! Real Godot plays a scene of the demo, and is compared with `render --scene`.

use super::game::Game;
use crate::support::meters::{decibels, rms};
use crate::support::{Sandbox, Wav, assert_near, assert_says};

const FRAME_SECONDS: f64 = 1.0 / 60.0;
/// The Guard stands to the camera's right. Nobody else has a node, so they are heard from everywhere.
const MAIN_SCENE: &str = r#"[gd_scene format=3]
[ext_resource type="PackedScene" path="res://passby/sample_dialogue.tscn" id="sample"]
[ext_resource type="Script" path="res://subtitle_log.gd" id="log"]
[node name="Main" instance=ExtResource("sample")]
[node name="Subtitles" parent="." index="0"]
script = ExtResource("log")
[node name="PassbyDialogue" parent="." index="1"]
language = "fr"
[node name="Camera" type="Camera3D" parent="."]
[node name="GUARD" type="Node3D" parent="."]
position = Vector3(3, 0, -3)
[connection signal="line_started" from="PassbyDialogue" to="Subtitles" method="on_line_started"]
"#;

/// Returns the start and the text of each subtitle.
fn read_srt(srt: &str) -> Vec<(f64, &str)> {
    fn cue(cue: &str) -> (f64, &str) {
        let [_, times, text] = cue.splitn(3, '\n').collect::<Vec<_>>()[..] else { panic!("{cue}") };
        let parts = times[..12].split(':').map(|part| part.replace(',', "."));
        (parts.fold(0.0, |seconds, part| seconds * 60.0 + part.parse::<f64>().unwrap()), text)
    }
    srt.split_terminator("\n\n").map(cue).collect()
}

/// Returns the time at which a channel first passes -40 dBFS.
fn onset(wav: &Wav) -> f64 {
    wav.channels[1].iter().position(|sample| sample.abs() > 0.01).unwrap() as f64 / wav.rate
}

#[test]
#[ignore = "needs Godot 4: scripts/check-godot"]
fn an_exported_game_plays_a_scenes_lines_and_subtitles_at_the_previews_times() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby --demo");
    let mut project = sandbox.open("p.passby");
    let shots: Vec<_> = project.shots.iter().map(|(id, _)| id).collect();
    shots[1..].iter().for_each(|&shot| project.shots.remove(shot));
    let game = Game::new(&sandbox, &project, "");
    sandbox.stand_in("subtitle_log.gd", "game/subtitle_log.gd");
    sandbox.write("game/main.tscn", MAIN_SCENE);
    let preview = sandbox.render("p.passby --scene Checkpoint --language fr");
    let recording = game.record_pack(preview.seconds());

    let (srt, log) = (sandbox.read("out.srt"), sandbox.read("home/lines.txt"));
    let cues = read_srt(&srt);
    assert_eq!([cues.len(), log.lines().count()], [14, 14]);
    for (&(start, text), row) in cues.iter().zip(log.lines()) {
        let [frame, _, is_shown, subtitle] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        assert_near(frame.parse::<f64>().unwrap() * FRAME_SECONDS, start, 2.0 * FRAME_SECONDS);
        assert_says(&text.replace('\n', " "), &[subtitle]);
        assert_eq!(is_shown, "true");
        assert!(rms(recording.cut(1, start, start + 0.7)) > 0.01, "{row}");
    }
    assert_near(onset(&recording), onset(&preview), 2.0 * FRAME_SECONDS);

    let balance = |cue: usize| {
        let level = |side| rms(recording.cut(side, cues[cue].0, cues[cue + 1].0));
        decibels(level(1) / level(0))
    };
    assert!(balance(0) > 6.0, "the Guard is {} dB to the right", balance(0));
    assert_near(balance(1), 0.0, 0.1);
}
