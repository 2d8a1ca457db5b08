//! What Cut, Copy, Paste, Duplicate, Delete and Select all in the Edit menu act on.
//!
//! A row of the tree takes Duplicate and Delete from when it is clicked until the user turns to
//! something else. All the rest goes to the editor in the middle of the window.

use egui::{Context, Event, Id, InputState, Key, Modifiers, Response, Ui, ViewportCommand};

/// Something that the Edit menu can do to a part of the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditAction {
    Cut,
    Copy,
    Paste,
    Duplicate,
    Delete,
    SelectAll,
}

/// A part of the window, and what can be done to it.
#[derive(Clone)]
pub struct EditTarget {
    id: Id,
    /// What the menu calls it, as in "Copy points".
    pub name: String,
    actions: &'static [EditAction],
}

#[derive(Clone, Default)]
struct Memory {
    clicked_row: Option<Id>,
    /// The targets that have offered themselves in this frame so far. The first has the first pick.
    offered: Vec<EditTarget>,
    /// Those of the last frame. The menus are drawn before any target is.
    current: Vec<EditTarget>,
    asked: Option<(Id, EditAction)>,
}

fn with_memory<R>(ctx: &Context, access: impl FnOnce(&mut Memory) -> R) -> R {
    ctx.data_mut(|data| access(data.get_temp_mut_or_default(Id::unique("edit target"))))
}

impl EditTarget {
    /// Call this once in a frame, after all the panels.
    pub fn end_frame(ctx: &Context) {
        with_memory(ctx, |memory| {
            memory.current = std::mem::take(&mut memory.offered);
            memory.asked = None;
            // A row that is hidden or deleted cannot see the user turn to something else.
            memory.clicked_row.take_if(|row| memory.current.iter().all(|target| target.id != *row));
        });
    }

    /// Returns what `action` would act on.
    pub fn of(ctx: &Context, action: EditAction) -> Option<Self> {
        with_memory(ctx, |memory| {
            memory.current.iter().find(|target| target.actions.contains(&action)).cloned()
        })
    }

    /// Hands `action` to its target in the next frame. Returns false if it has none.
    pub fn ask(ctx: &Context, action: EditAction) -> bool {
        let asked = Self::of(ctx, action).map(|target| (target.id, action));
        with_memory(ctx, |memory| {
            memory.asked = asked;
            // The selection moves on to a row's copy or to the editor, so Delete must not take the row.
            memory.clicked_row = None;
        });
        asked.is_some()
    }

    /// Offers an editor. Returns what the menu asks of it, as the event that its key would send.
    pub fn offer_editor(
        ui: &Ui,
        noun: &'static str,
        actions: &'static [EditAction],
    ) -> Option<Event> {
        let target = Self { id: Id::unique(noun), name: noun.to_owned(), actions };
        let action = take_action(ui, target.id);
        with_memory(ui, |memory| memory.offered.push(target));
        let press = |key, modifiers| Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers,
        };
        Some(match action? {
            EditAction::Cut => Event::Cut,
            EditAction::Copy => Event::Copy,
            EditAction::Duplicate => press(Key::D, Modifiers::COMMAND),
            EditAction::Delete => press(Key::Delete, Modifiers::NONE),
            EditAction::SelectAll => press(Key::A, Modifiers::COMMAND),
            EditAction::Paste => {
                // The clipboard's text arrives in the next frame. Until then, any key takes the focus.
                ui.send_viewport_cmd(ViewportCommand::RequestPaste);
                press(Key::Paste, Modifiers::NONE)
            }
        })
    }

    /// Offers a row of the tree, which must be drawn before the editor. Returns what the menu or the
    /// Delete key asks of it.
    pub(super) fn offer_row(row: &Response, id: Id, name: &str) -> Option<EditAction> {
        let ctx = &row.ctx;
        if row.clicked() {
            with_memory(ctx, |memory| memory.clicked_row = Some(id));
        }
        let mut action = take_action(ctx, id);
        if with_memory(ctx, |memory| memory.clicked_row) != Some(id) {
            return action;
        }
        let actions = &[EditAction::Duplicate, EditAction::Delete];
        let target = Self { id, name: format!("\"{name}\""), actions };
        with_memory(ctx, |memory| memory.offered.push(target));
        if are_keys_free(ctx) && !row.clicked() {
            if ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Delete)) {
                action = Some(EditAction::Delete);
            }
            if ctx.input(has_turned_away) {
                with_memory(ctx, |memory| memory.clicked_row = None);
            }
        }
        action
    }

    /// Tells whether a row of the tree is a target in this frame.
    pub fn is_a_row(ctx: &Context) -> bool {
        with_memory(ctx, |memory| {
            memory.offered.iter().any(|target| Some(target.id) == memory.clicked_row)
        })
    }
}

fn take_action(ctx: &Context, target: Id) -> Option<EditAction> {
    let asked = with_memory(ctx, |memory| memory.asked.take_if(|(id, _)| *id == target));
    asked.map(|(_, action)| action)
}

/// Tells whether no field, menu or dialog has the keyboard.
pub fn are_keys_free(ctx: &Context) -> bool {
    let has_dialog = ctx.memory(|memory| memory.top_modal_layer().is_some());
    !(has_dialog || ctx.text_edit_focused() || ctx.any_popup_open())
}

/// Tells whether the user has turned from a row to something else, with a click, a drag or a key.
/// A press of the pointer is not enough, because it may be about to open the Edit menu.
fn has_turned_away(input: &InputState) -> bool {
    let is_click_or_key = |event: &Event| {
        matches!(
            event,
            Event::PointerButton { pressed: false, .. } | Event::Key { pressed: true, .. }
        )
    };
    input.pointer.is_decidedly_dragging() || input.events.iter().any(is_click_or_key)
}

#[cfg(test)]
mod tests {
    use egui::{PointerButton, RawInput, pos2};

    use super::*;

    fn after_a_click_on_a_row() -> Context {
        let ctx = Context::default();
        with_memory(&ctx, |memory| memory.clicked_row = Some(Id::unique("row")));
        assert!(is_row_the_target(&ctx, Vec::new()));
        ctx
    }

    /// Runs a frame that shows the row.
    fn is_row_the_target(ctx: &Context, events: Vec<Event>) -> bool {
        let mut is_target = false;
        let mut output = ctx.run_ui(RawInput { events, ..RawInput::default() }, |ui| {
            EditTarget::offer_row(&ui.response(), Id::unique("row"), "Overtake");
            is_target = EditTarget::is_a_row(ui);
            EditTarget::end_frame(ui);
        });
        output.textures_delta.clear();
        is_target
    }

    #[test]
    fn a_row_is_not_the_target_once_it_has_been_duplicated() {
        let ctx = after_a_click_on_a_row();
        assert!(EditTarget::ask(&ctx, EditAction::Duplicate));
        assert!(!is_row_the_target(&ctx, Vec::new()));
    }

    #[test]
    fn a_row_is_not_the_target_when_it_comes_back_into_view() {
        let ctx = after_a_click_on_a_row();
        EditTarget::end_frame(&ctx);
        assert!(!is_row_the_target(&ctx, Vec::new()));
    }

    #[test]
    fn a_row_is_the_target_through_a_press_but_not_through_a_drag() {
        let ctx = after_a_click_on_a_row();
        let pos = pos2(100.0, 100.0);
        let press = Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        };
        assert!(is_row_the_target(&ctx, vec![Event::PointerMoved(pos), press]));
        assert!(!is_row_the_target(&ctx, vec![Event::PointerMoved(pos2(100.0, 150.0))]));
    }
}
