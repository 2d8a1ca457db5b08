//! The one list of commands, the palette, context menus, and the window as a whole.

use egui::accesskit::Toggled;
use egui::{Event, Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use passby::dialogue::Dialogue;
use passby::project::Project;

use super::Window;
use crate::support::Sandbox;
use crate::support::shots::{inbound, still};

#[test]
fn the_palette_finds_a_command_by_its_name_or_by_what_it_does() {
    let mut window = Window::open(None);
    for (typed, down, opens) in [
        ("code", 0, "Code for \"vehicle\""),
        ("baked", 0, "Render \"Race pass\""),
        ("export", 2, "Code for \"vehicle\""),
    ] {
        window.command(Key::K);
        window.harness.event(Event::Text(typed.to_owned()));
        window.settle();
        (0..down).for_each(|_| window.press(Key::ArrowDown));
        window.press(Key::Enter);
        window.assert_shows(opens);
        window.press(Key::Escape);
    }
    window.press(Key::F1);
    window.assert_shows("Ctrl+Shift+A");
}

#[test]
fn a_lines_context_menu_cuts_it() {
    let mut window = Window::open(None);
    window.command(Key::Num2);
    let line = window.project().dialogue.script().nth(1).unwrap().line.clone();
    window.click_at(
        window.rect(&line.version("en").text).center(),
        PointerButton::Secondary,
        Modifiers::NONE,
        1,
    );
    window.click("Mark as cut, or restore");
    let cut: Vec<_> = window
        .project()
        .dialogue
        .lines()
        .filter(|entry| entry.line.cut)
        .map(|entry| &entry.line.id)
        .collect();
    assert_eq!(cut, [&line.id]);
}

#[test]
fn an_idle_window_does_not_repaint() {
    let mut window = Window::open(None);
    for key in [Key::Num1, Key::Num2] {
        window.command(key);
        window.harness.run_steps(60);
        assert_eq!(
            window.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay,
            std::time::Duration::MAX
        );
    }
}

#[test]
fn zoom_goes_no_further_than_the_window_has_room() {
    let sandbox = Sandbox::new();
    let mut window = Window::on(&sandbox, &Project::default());
    window.command(Key::Minus);
    assert_eq!(window.harness.ctx.zoom_factor(), 0.9);
    window.command(Key::Num0);
    window.harness.set_size(egui::vec2(1260.0, 660.0));
    window.settle();
    window.command(Key::Plus);
    assert_eq!(window.harness.ctx.zoom_factor(), 1.0);
}

#[test]
fn a_supersonic_shot_has_figures_in_the_physical_model_too() {
    let sandbox = Sandbox::new();
    let mut window =
        Window::on(&sandbox, &sandbox.project(inbound(3400.0, 680.0), still(0.0, 0.0), 10.0));
    window.press(Key::Num5);
    // Slowed to Mach 0.7, what is heard left the emitter at 3400 m / (1 - 0.7).
    window.assert_shows("Distance: 11333.3 m");
    assert!(!window.shows("NaN"));
}

#[test]
fn enter_ends_the_typing_in_a_dialog_and_then_presses_its_main_button() {
    let mut window = Window::open(None);
    window.command(Key::E);
    window.type_number("Tolerance", "5");
    window.assert_shows("Export \"vehicle\"");
    window.press(Key::Enter);
    window.assert_shows("Export the curve");
}

#[test]
fn with_a_voice_selected_delete_spares_the_line_and_a_rename_reaches_its_actor() {
    let mut window = Window::open(None);
    window.command(Key::Num2);
    window.press(Key::ArrowDown);
    let before = window.project().clone();
    window.harness.get_all_by_role_and_label(Role::Button, "Smith").last().unwrap().click();
    window.settle();
    window.press(Key::Delete);
    assert_eq!(*window.project(), before);
    window.type_text("Name", "Armourer");
    let Dialogue { voices, actors, .. } = &window.project().dialogue;
    assert!(voices.named("Armourer").is_some() && actors.named("Armourer").is_some());
}

struct LeftInDialogue;

impl eframe::Storage for LeftInDialogue {
    fn get_string(&self, key: &str) -> Option<String> {
        (key == "preferences").then(|| "(in_dialogue: true)".to_owned())
    }

    fn set_string(&mut self, _: &str, _: String) {}

    fn remove_string(&mut self, _: &str) {}

    fn flush(&mut self) {}
}

#[test]
fn a_shot_loops_and_speech_does_not_whichever_workspace_opens_first() {
    let loops = |window: &Window| {
        window.harness.get_by_label("Loop").accesskit_node().toggled() == Some(Toggled::True)
    };
    assert!(loops(&Window::open(None)));

    let mut window = Window::remembering(Some(&LeftInDialogue), Sandbox::new().into(), None);
    window.assert_shows("Select a line to see and hear it");
    assert!(!loops(&window));
    window.command(Key::Num1);
    assert!(loops(&window));
    window.click("Loop");
    window.command(Key::N);
    assert!(loops(&window), "another project starts afresh");
}

#[test]
fn help_leads_to_the_log() {
    let mut window = Window::open(None);
    window.menu("Help", "Open the log");
    window.assert_shows(window.home.path("passby.log").to_str().unwrap());
}

#[test]
fn a_field_refuses_a_comma_that_could_mark_thousands() {
    let sandbox = Sandbox::new();
    let project = Project::default();
    let mut window = Window::on(&sandbox, &project);
    window.type_number("Intensity", "3,400");
    window.assert_shows("could mark decimals or thousands");
    assert_eq!(window.project(), &project);
}

#[test]
fn a_quick_click_opens_a_list_in_front_of_its_dialog_after_a_restart() {
    let export =
        |window: &mut Window| window.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    let mut first = Window::open(None);
    export(&mut first);
    first.choose("Format", "Cast");
    let stored = first.harness.ctx.memory(|memory| ron::to_string(memory).unwrap());

    let mut window = Window::open(None);
    window.harness.ctx.memory_mut(|memory| *memory = ron::from_str(&stored).unwrap());
    window.settle();
    export(&mut window);
    // A tap on a touchpad presses and releases within one frame.
    let mut tap = |label: &str| {
        let pos = window.rect(label).center();
        window.harness.hover_at(pos);
        window.harness.step();
        window.harness.input_mut().events.extend([true, false].map(|pressed| {
            Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            }
        }));
        window.settle();
    };
    tap("Format");
    tap("Cast");
    window.assert_shows("Voices, actors, performers and tags");
}
