//! The key that plays and stops, in the dialogs that have a sound of their own.

use egui::{Key, Modifiers, Ui};

/// Takes a press of Space out of this frame's input, unless a field or a button has the keyboard.
pub fn take_press(ui: &Ui) -> bool {
    let has_keyboard = ui.memory(|memory| memory.focused().is_none());
    has_keyboard && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Space))
}
