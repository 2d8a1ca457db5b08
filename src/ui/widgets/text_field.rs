//! A field for text, which changes its value only when the user has finished typing.

use egui::{Id, Key, Response, TextEdit, Ui, vec2};

/// Shows a field that changes `text` when the typing ends, so that an edit is one undo step.
///
/// `editor` makes the editor for the text that is being typed. Escape discards that text.
pub fn text_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    editor: impl for<'t> FnOnce(&'t mut String) -> TextEdit<'t>,
) -> Response {
    let id = ui.make_persistent_id(name);
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let was_typing = typed.is_some();
    let mut draft = typed.unwrap_or_else(|| text.clone());
    let editor =
        editor(&mut draft).id(id).desired_width(ui.available_width()).margin(vec2(8.0, 3.0));
    let mut response = ui.add(editor).accessible_name(name);
    response.flags.remove(egui::response::Flags::CHANGED);

    let focus_request = ui.data(|data| data.get_temp::<u64>(focus_request_id(name)));
    if focus_request.is_some_and(|frame| frame + 1 == ui.cumulative_frame_nr()) {
        response.request_focus();
    }
    // In a field of several lines, Enter would otherwise do nothing.
    let pressed_enter = ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift);
    if response.has_focus() && was_typing && pressed_enter {
        response.surrender_focus();
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(id, draft));
    } else if was_typing && draft != *text && !ui.input(|input| input.key_pressed(Key::Escape)) {
        *text = draft;
        response.mark_changed();
    }
    response
}

/// Puts the caret in the text field with this name. It waits a frame, as the field may not exist yet.
pub fn focus_field(ui: &Ui, name: &str) {
    let frame = ui.cumulative_frame_nr();
    ui.data_mut(|data| data.insert_temp(focus_request_id(name), frame));
    ui.request_repaint();
}

/// Returns the key under which egui keeps the frame in which a field was asked to take the focus.
fn focus_request_id(name: &str) -> Id {
    Id::unique(("focus", name))
}
