//! Every key, and what the mouse does.

use egui::{Context, Ui};

use crate::ui::state::Command;
use crate::ui::theme;
use crate::ui::widgets::{self, Answer, Choice, buttons, modal};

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

pub fn show(ctx: &Context) -> Option<Answer> {
    modal(ctx, "Keys and gestures", |ui| {
        ui.set_width(800.0);
        ui.spacing_mut().item_spacing = egui::vec2(28.0, 1.0);
        ui.spacing_mut().interact_size.y = 18.0;
        ui.columns_const(|[first, second, third]| {
            for (title, groups) in Command::MENUS {
                let keyed = groups
                    .concat()
                    .into_iter()
                    .map(|it| (it.label(), it.shortcut_text(ctx)))
                    .filter(|it| !it.1.is_empty());
                section(
                    if ["Playback", "View"].contains(&title) { second } else { first },
                    title,
                    keyed,
                );
            }
            for (title, rows) in GESTURES {
                section(third, title, rows.iter().map(|&(what, how)| (what, how.to_owned())));
            }
        });
        widgets::caption(ui, concat!("Passby ", env!("CARGO_PKG_VERSION")));
        buttons(ui, Some("Close"), &[])
    })
}

fn section<'a>(ui: &mut Ui, title: &str, rows: impl Iterator<Item = (&'a str, String)>) {
    ui.label(egui::RichText::new(title).font(theme::bold(12.0)).strong());
    for (what, how) in rows {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(what.trim_end_matches('…'));
            widgets::from_right(ui, |ui| ui.weak(how));
        });
    }
    ui.add_space(10.0);
}
