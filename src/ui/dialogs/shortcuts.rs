//! The sheet of every key, and of what the mouse does.

use egui::{RichText, Ui, vec2};

use crate::ui::state::{Choices, Command, Dialog, Menu, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Answer, Buttons, Choice, modal};

/// Each section has a title, and rows of what is done and how.
const GESTURES: [(&str, &[(&str, &str)]); 3] = [
    (
        "Curve",
        &[
            ("Add a point", "Double-click"),
            ("Fine; along one axis", "Shift-drag; Alt-drag"),
            ("Nudge; next point", "Arrows; Tab"),
            ("Shape a segment", "Right-click"),
            ("Pencil; frame", "P; F"),
            ("Zoom; pan", "Wheel; middle-drag"),
        ],
    ),
    (
        "Stage and timeline",
        &[
            ("Move a party or a point", "Drag"),
            ("Add a point to a path", "Double-click"),
            ("Seek; scrub", "Click; drag"),
            ("Set a loop region", "Shift-drag"),
        ],
    ),
    (
        "Lines",
        &[("Play the next or last", "Down; Up"), ("Edit the text", "F2"), ("Delete", "Delete")],
    ),
];

pub fn open(view: &mut View) {
    view.show(Shortcuts);
}

struct Shortcuts;

impl Dialog for Shortcuts {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = modal(view.ctx, "Keys and gestures", |ui| {
            ui.set_width(800.0);
            ui.spacing_mut().item_spacing = vec2(28.0, 1.0);
            ui.spacing_mut().interact_size.y = 18.0;
            ui.columns_const(|[first, second, third]| {
                // This split gives the two columns of keys about the same length.
                let [file, edit, playback, view, help] = &Command::MENUS;
                for menu in [file, edit, help] {
                    menu_section(first, menu);
                }
                for menu in [playback, view] {
                    menu_section(second, menu);
                }
                for (title, rows) in GESTURES {
                    section(third, title, rows.iter().map(|&(what, how)| (what, how.to_owned())));
                }
            });
            widgets::caption(ui, concat!("Passby ", env!("CARGO_PKG_VERSION")));
            Buttons::dismiss("Close").show(ui)
        });
        if answer == Answer::Pending { Some(self) } else { None }
    }
}

fn menu_section(ui: &mut Ui, menu: &Menu) {
    let commands =
        menu.groups.concat().into_iter().filter(|command| !command.shortcuts().is_empty());
    let rows: Vec<_> =
        commands.map(|command| (command.label(), command.shortcut_text(ui))).collect();
    section(ui, menu.title, rows);
}

fn section<'a>(ui: &mut Ui, title: &str, rows: impl IntoIterator<Item = (&'a str, String)>) {
    ui.label(RichText::new(title).font(theme::bold(12.0)).strong());
    for (what, how) in rows {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(what.trim_end_matches('…'));
            widgets::from_right(ui, |ui| ui.weak(how));
        });
    }
    ui.add_space(10.0);
}
