//! The sheet of every key, and of what the mouse does.

use egui::{RichText, Ui, vec2};

use crate::ui::state::{Choices, Command, Dialog, Menu, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Answer, Buttons, Choice, modal};

/// Something that the user can do, and the keys or the gesture that do it.
struct Binding<'a> {
    action: &'a str,
    input: &'a str,
}

const CURVE_GESTURES: &[Binding] = &[
    Binding { action: "Add a point", input: "Double-click" },
    Binding { action: "Move finely", input: "Shift-drag" },
    Binding { action: "Move along one axis", input: "Alt-drag" },
    Binding { action: "Nudge", input: "Arrow keys" },
    Binding { action: "Select the next point", input: "Tab" },
    Binding { action: "Shape a segment", input: "Right-click" },
    Binding { action: "Draw freehand", input: "P" },
    Binding { action: "Zoom to the selection", input: "F" },
    Binding { action: "Zoom", input: "Wheel" },
    Binding { action: "Pan", input: "Middle-drag" },
];
const STAGE_GESTURES: &[Binding] = &[
    Binding { action: "Move anything", input: "Drag" },
    Binding { action: "Add a point to a path", input: "Double-click" },
    Binding { action: "Move the playhead", input: "Click or drag" },
    Binding { action: "Set a loop region", input: "Shift-drag" },
];
const LINE_GESTURES: &[Binding] = &[
    Binding { action: "Play a neighbour", input: "Up or Down" },
    Binding { action: "Edit the text", input: "F2" },
    Binding { action: "Move a step", input: "Alt+Up or Down" },
    Binding { action: "Set a step's gap", input: "Drag its clip" },
];
const RECORDING_GESTURES: &[Binding] = &[
    Binding { action: "Compare takes", input: "Left or Right" },
    Binding { action: "Approve, or bind an orphan", input: "Y" },
    Binding { action: "Ask for a retake", input: "F2" },
];

pub fn open(view: &mut View) {
    view.show(Shortcuts);
}

struct Shortcuts;

impl Dialog for Shortcuts {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = modal(view.ctx, "Keys and gestures", |ui| {
            ui.set_width(1020.0);
            ui.spacing_mut().item_spacing = vec2(28.0, 1.0);
            ui.spacing_mut().interact_size.y = 18.0;
            ui.columns_const(|[first, second, third, fourth]| {
                // This split gives the columns about the same length.
                let [file, edit, playback, game, view, help] = &Command::MENUS;
                for menu in [file, view] {
                    menu_section(first, menu);
                }
                for menu in [playback, game, help] {
                    menu_section(second, menu);
                }
                menu_section(third, edit);
                gesture_section(third, "Lines and steps", LINE_GESTURES);
                gesture_section(third, "Recordings", RECORDING_GESTURES);
                gesture_section(fourth, "Curve", CURVE_GESTURES);
                gesture_section(fourth, "Stage and timeline", STAGE_GESTURES);
            });
            widgets::caption(ui, concat!("Passby ", env!("CARGO_PKG_VERSION")));
            Buttons::dismiss("Close").show(ui)
        });
        if answer == Answer::Pending { Some(self) } else { None }
    }
}

fn menu_section(ui: &mut Ui, menu: &Menu) {
    section(ui, menu.title, |ui| {
        for command in menu.groups.concat() {
            if !command.shortcuts().is_empty() {
                let keys = command.shortcut_text(ui);
                row(ui, &Binding { action: command.label().trim_end_matches('…'), input: &keys });
            }
        }
    });
}

fn gesture_section(ui: &mut Ui, title: &str, bindings: &[Binding]) {
    section(ui, title, |ui| {
        for binding in bindings {
            row(ui, binding);
        }
    });
}

fn section(ui: &mut Ui, title: &str, rows: impl FnOnce(&mut Ui)) {
    ui.label(RichText::new(title).font(theme::bold(12.0)).strong());
    rows(ui);
    ui.add_space(10.0);
}

fn row(ui: &mut Ui, binding: &Binding) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(binding.action);
        widgets::from_right(ui, |ui| ui.weak(binding.input));
    });
}
