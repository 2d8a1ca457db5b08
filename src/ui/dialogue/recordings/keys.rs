//! The keys of the Recordings tab.

use egui::{FocusDirection, Key, Modifiers, Ui};

use crate::ui::widgets;

/// Returns whether `key` was pressed by itself, and no field, menu or dialog has the keyboard.
pub fn is_pressed(ui: &Ui, key: Key) -> bool {
    widgets::are_keys_free(ui) && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

/// Returns -1 if the key `back` was pressed, and 1 if `forth` was.
pub fn step(ui: &Ui, back: Key, forth: Key) -> Option<isize> {
    let (_, offset) = [(back, -1), (forth, 1)].into_iter().find(|&(key, _)| is_pressed(ui, key))?;
    // The arrows walk the table, and not the buttons around it.
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
    Some(offset)
}
