//! Adding lines for one cell of the matrix, or for its whole row or column.

use egui::{Button, Ui};

use super::axes::Layout;
use super::cell::Pairing;
use crate::dialogue::{Context, Dialogue, Wave};
use crate::ui::dialogue::actions;
use crate::ui::state::View;
use crate::units::counted;

/// Shows the buttons for the selected cell, from right to left.
pub fn buttons(ui: &mut Ui, view: &mut View, wave: &Wave, layout: &Layout, selected: &Pairing) {
    let menu = ui.menu_button("Fill…", |ui| menu(ui, view.dialogue(), wave, layout, selected));
    menu.response.on_hover_text("Add lines for this cell's whole row or column.");
    let mut cells = menu.inner.flatten();

    let button = ui.add_enabled(lacks_own_line(selected, wave), Button::new("Add a line for this"));
    let button = button
        .on_hover_text("Add a line that is meant for exactly this speaker and these listeners.")
        .on_disabled_hover_text("This cell already has a line of its own.");
    if button.clicked() {
        cells = Some(vec![selected.context()]);
    }
    if let Some(contexts) = cells {
        actions::add_contexts(ui, view, selected.wave, contexts);
    }
}

/// Returns the contexts of the item that was clicked.
fn menu(
    ui: &mut Ui,
    dialogue: &Dialogue,
    wave: &Wave,
    layout: &Layout,
    selected: &Pairing,
) -> Option<Vec<Context>> {
    let in_row = |&speaker| Pairing { speaker, ..selected.clone() };
    let in_column = |listeners: &Vec<_>| Pairing { listeners: listeners.clone(), ..*selected };
    let row = || layout.speakers.iter().map(in_row);
    let column = || layout.audiences.iter().map(in_column);
    let to_anyone = std::iter::once(in_column(&Vec::new()));
    let is_hole = |cell: &Pairing| cell.request(dialogue).is_hole_in(wave);
    let is_borrowed = |cell: &Pairing| lacks_own_line(cell, wave);

    let mut picked = Vec::new();
    ui.set_min_width(280.0);
    picked.extend(item(ui, "The holes in this row", row().filter(is_hole)));
    picked.extend(item(ui, "The whole row", row().filter(is_borrowed)));
    ui.separator();
    picked.extend(item(ui, "The holes in this column", column().filter(is_hole)));
    picked.extend(item(ui, "The whole column", column().filter(is_borrowed)));
    picked.extend(item(ui, "The column, with one line to anyone", to_anyone.filter(is_borrowed)));
    picked.pop()
}

/// Shows an item that adds a line for each of `cells`. Returns their contexts if it was clicked.
fn item(ui: &mut Ui, label: &str, cells: impl Iterator<Item = Pairing>) -> Option<Vec<Context>> {
    let contexts: Vec<_> = cells.map(|cell| cell.context()).collect();
    let lines = counted(contexts.len(), "line");
    let help = format!("Add {lines}, ready for you to type.");
    let button = ui.add_enabled(!contexts.is_empty(), Button::new(label).shortcut_text(lines));
    let button = button.on_hover_text(help).on_disabled_hover_text("There is nothing to add here.");
    button.clicked().then_some(contexts)
}

/// Whether no line that plays is meant for exactly this cell.
fn lacks_own_line(cell: &Pairing, wave: &Wave) -> bool {
    let own = cell.context();
    !wave.contexts.iter().any(|context| context.is_twin_of(&own) && context.is_live())
}
