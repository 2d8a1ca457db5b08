//! The inspector, the stage, the tree and the transport.

use egui::{Key, Modifiers, PointerButton, vec2};
use egui_kittest::kittest::Queryable;
use passby::motion::ParametricPath;
use passby::project::{Motion, Project};

use super::Window;
use crate::support::shots::{inbound, still};
use crate::support::{Sandbox, assert_near};

fn approach(sandbox: &Sandbox) -> Window {
    Window::on(sandbox, &sandbox.project(inbound(1000.0, 34.0), still(0.0, 0.0), 10.0))
}

#[test]
fn one_key_switches_to_each_model() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox);
    for (key, pitch) in [
        (Key::Num1, "0"),
        (Key::Num5, "+182.4"),
        (Key::Num2, "+182.4"),
        (Key::Num4, "+180.7"),
        (Key::Num3, "+188.2"),
        (Key::B, "0"),
        (Key::B, "+188.2"),
    ] {
        window.press(key);
        window.assert_shows(&format!("Pitch: {pitch} ct"));
    }
}

#[test]
fn intensity_and_the_medium_change_the_readouts() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox);
    for text in ["Distance: 1000 m", "Closing: +34 m/s", "Ratio: 1.1111"] {
        window.assert_shows(text);
    }
    window.type_number("Intensity", "5");
    window.assert_shows("Pitch: +1200 ct");
    window.choose("Medium", "Water");
    window.assert_shows("Ratio: 1.1297");
    window.click("By speed");
    window.assert_shows("Moving emitter");
    window.assert_shows("Moving listener");
}

#[test]
fn changing_the_unit_converts_the_paths_or_lets_the_mismatch_be_heard() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox);
    window.choose("Game units", "Centimetres");
    window.click("Convert");
    window.assert_shows("34000 cm/s");
    window.assert_shows("Pitch: +182.4 ct");
    window.choose("Game units", "Metres");
    window.click("Keep the numbers");
    window.assert_shows("Mach 10: centimetres?");
    window.command(Key::Z);
    window.type_number("Speed", "34");
    window.assert_shows("Inaudible");
}

#[test]
fn space_plays_except_while_typing() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox);
    let time = |window: &Window| window.harness.state().time().0;
    window.harness.get_all_by_role_and_label(egui::Role::TextInput, "Name").next().unwrap().click();
    window.settle();
    window.press(Key::Space);
    window.press(Key::Escape);
    assert_eq!(time(&window), 0.0);
    window.press(Key::Space);
    let start = time(&window);
    window.harness.run_steps(60);
    assert_near(time(&window) - start, 1.0, 0.02);
    window.press(Key::Space);
    window.press(Key::Home);
    assert_eq!(time(&window), 0.0);
}

#[test]
fn the_timeline_seeks_and_loops_a_region() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox);
    let timeline = window.rect("Timeline");
    let at = |seconds: f32| timeline.lerp_inside(vec2(seconds / 10.0, 0.5));
    window.click_at(at(7.0), PointerButton::Primary, Modifiers::NONE, 1);
    assert_near(window.harness.state().time().0, 7.0, 0.02);
    window.drag(at(2.0), at(2.3), Modifiers::SHIFT);
    window.press(Key::Space);
    for _ in 0..60 {
        window.harness.step();
        assert_near(window.harness.state().time().0, 2.15, 0.17);
    }
}

#[test]
fn the_timeline_zooms_about_the_pointer_pans_and_frames_the_shot_again() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox);
    let timeline = window.rect("Timeline");
    let at = |share: f32| timeline.lerp_inside(vec2(share, 0.6));
    let time_at = |window: &mut Window, share| {
        window.click_at(at(share), PointerButton::Primary, Modifiers::NONE, 1);
        window.harness.state().time().0
    };
    window.harness.hover_at(at(0.7));
    window.harness.event(egui::Event::Zoom(10.0));
    window.settle();
    assert_near(time_at(&mut window, 0.7), 7.0, 0.02);
    assert_near(time_at(&mut window, 0.2), 6.5, 0.02);

    window.button(at(0.8), PointerButton::Middle, true, Modifiers::NONE);
    [0.7, 0.5, 0.3].into_iter().for_each(|share| window.harness.hover_at(at(share)));
    window.button(at(0.3), PointerButton::Middle, false, Modifiers::NONE);
    window.settle();
    assert_near(time_at(&mut window, 0.2), 7.0, 0.02);

    window.click("Show the whole shot");
    assert_near(time_at(&mut window, 0.2), 2.0, 0.02);
}

#[test]
fn the_timeline_plots_other_models_only_when_asked() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox);
    let trace_count = |window: &Window| {
        let timeline = window.rect("Timeline");
        let is_trace = |shape: &&egui::epaint::ClippedShape| {
            matches!(&shape.shape, egui::Shape::Path(path)
                if path.points.len() > 100 && timeline.contains(path.points[50]))
        };
        window.harness.output().shapes.iter().filter(is_trace).count()
    };
    assert_eq!(trace_count(&window), 1);
    for (item, count) in [("Show Unreal", 2), ("Show the difference", 3), ("Show Unreal", 2)] {
        window.click("Plot more");
        window.click(item);
        assert_eq!(trace_count(&window), count);
    }
}

#[test]
fn the_emitter_and_the_listener_drag_on_the_stage() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &sandbox.project(still(0.0, 15.0), still(0.0, 0.0), 1.0));
    window.drag(window.on_stage(0.0, 15.0), window.on_stage(12.0, 5.0), Modifiers::NONE);
    window.assert_shows("Distance: 13 m");
    window.drag(window.on_stage(0.0, 0.0), window.on_stage(12.0, -5.0), Modifiers::NONE);
    let listener = &window.project().shots.values().next().unwrap().listener;
    assert_eq!(
        listener.motion,
        Motion::Path(ParametricPath::Still { position: [12.0, -5.0, 0.0].into() })
    );
    window.command(Key::Z);
    window.assert_shows("Distance: 13 m");
}

#[test]
fn the_tree_adds_and_deletes_and_says_what_is_in_use() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.click("Add profile");
    window.type_text("Name", "default");
    window.assert_shows("already named");
    window.type_text("Name", "voice");
    window.click("Add shot");
    window.click("Side by side");
    window.assert_shows("Pitch: 0 ct");
    window.click("Add emitter");
    assert_eq!(window.project().shots.named("Side by side").unwrap().1.emitters.len(), 2);
    window.harness.get_by_role_and_label(egui::Role::Button, "voice").click_secondary();
    window.settle();
    window.click("Delete");
    window.assert_shows("used by the shot \"Side by side\"");
}

/// Opens the Dialogue workspace with one line, "First", which is selected.
fn with_one_line(sandbox: &Sandbox) -> Window {
    let mut window = Window::on(sandbox, &Project::default());
    window.click("Dialogue");
    window.click("Add line");
    window.type_text("Text", "First");
    window
}

#[test]
fn a_variation_is_added_after_its_line_and_moves_up() {
    let mut window = with_one_line(&Sandbox::new());
    let texts = |window: &Window| -> Vec<String> {
        let wave = window.project().dialogue.waves.values().next().unwrap();
        wave.contexts[0].lines.iter().map(|line| line.version("en").text.clone()).collect()
    };
    assert!(!window.shows("Move up"));
    window.click("Add variation");
    window.type_text("Text", "Second");
    assert_eq!(texts(&window), ["First", "Second"]);
    window.click("Move up");
    assert_eq!(texts(&window), ["Second", "First"]);
    assert_eq!(window.harness.state().document().undo_name(), Some("Move up"));
}

#[test]
fn each_button_of_a_step_does_what_it_says() {
    let mut window = with_one_line(&Sandbox::new());
    let gaps = |window: &Window| -> Vec<f64> {
        let scene = window.project().dialogue.scenes.values().next().unwrap();
        scene.steps.iter().map(|step| step.gap.0).collect()
    };
    window.click("Add actor");
    window.click("Add scene");
    for gap in ["1", "2"] {
        window.click("Add step");
        window.type_number("Gap", gap);
    }
    window.click("Earlier");
    assert_eq!(gaps(&window), [2.0, 1.0]);
    window.click("Later");
    assert_eq!(gaps(&window), [1.0, 2.0]);
    window.click("Delete step");
    assert_eq!(gaps(&window), [1.0]);
}

#[test]
fn a_list_of_drop_downs_adds_replaces_and_removes() {
    let mut window = with_one_line(&Sandbox::new());
    let voices = |window: &Window| -> Vec<String> {
        let dialogue = &window.project().dialogue;
        let actor = dialogue.actors.values().next().unwrap();
        actor.voices.iter().map(|&voice| dialogue.voices.name_of(voice).to_owned()).collect()
    };
    for name in ["Ghost", "Wolf"] {
        window.click("Add voice");
        window.type_text("Name", name);
    }
    window.click("Add actor");
    window.choose("Add to voices", "Ghost");
    assert_eq!(voices(&window), ["Narrator", "Ghost"]);
    window.choose("Voices 2", "Wolf");
    assert_eq!(voices(&window), ["Narrator", "Wolf"]);
    window.choose("Voices 1", "Remove");
    assert_eq!(voices(&window), ["Wolf"]);
}

#[test]
fn a_take_is_accepted_and_unlinked_and_its_wave_is_duplicated_without_it() {
    let sandbox = Sandbox::new();
    sandbox.ok("new p.passby");
    sandbox.tone("halt.wav", 500.0, 48_000);
    sandbox.write("lines.csv", "line,wave,speaker,text,audio\nhalt,stop,Guard,Halt!,halt.wav\n");
    sandbox.ok("dialogue import p.passby lines.csv");
    let mut window = Window::open(Some(sandbox.path("p.passby")));
    // Without a scroll, the inspector's last rows are in view only in a tall window.
    window.harness.set_size(vec2(1280.0, 1600.0));
    let recorded_texts = |window: &Window| -> Vec<Option<String>> {
        let lines = window.project().dialogue.lines();
        lines.map(|entry| entry.line.version("en").take().map(|take| take.text.clone())).collect()
    };
    window.click("Dialogue");
    window.press(Key::ArrowDown);
    window.type_text("Text", "Stop!");
    window.assert_shows("Stale: recorded as \"Halt!\"");
    window.click("Accept take");
    assert_eq!(recorded_texts(&window), [Some("Stop!".to_owned())]);
    window.click("Unlink take");
    assert_eq!(recorded_texts(&window), [None]);
    window.command(Key::Z);
    window.click("Duplicate");
    assert_eq!(recorded_texts(&window), [Some("Stop!".to_owned()), None]);
}

#[test]
fn a_drawn_path_gains_and_loses_a_point_and_the_listener_gets_a_camera() {
    let sandbox = Sandbox::new();
    let mut window = approach(&sandbox);
    window.harness.set_size(vec2(1280.0, 2000.0));
    window.settle();
    let shot = |window: &Window| window.project().shots.values().next().unwrap().clone();
    window.toggle_every_setting();
    window.harness.get_by_role_and_label(egui::Role::CheckBox, "Camera boom").click();
    window.settle();
    assert_eq!(shot(&window).listener.camera.map(|camera| camera.length), Some(4.0));

    let point_count = |window: &Window| match &shot(window).emitters.values().next().unwrap().motion
    {
        Motion::Drawn(spline) => spline.knots().len(),
        _ => 0,
    };
    window.choose("Path", "Drawn");
    let drawn = point_count(&window);
    window.click("Add point");
    assert_eq!(point_count(&window), drawn + 1);
    window.click("Remove point");
    assert_eq!(point_count(&window), drawn);
}
