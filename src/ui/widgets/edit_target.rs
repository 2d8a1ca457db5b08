//! What Cut, Copy, Paste, Duplicate, Delete and Select all in the Edit menu act on.
//!
//! That is a row of the tree from when it is clicked until the user turns to something else, and
//! otherwise the editor in the middle of the window.

use egui::{Context, Event, Id, Key, Modifiers, Response, Ui, ViewportCommand};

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
    pub actions: &'static [EditAction],
}

#[derive(Clone, Default)]
struct Memory {
    clicked_row: Option<Id>,
    /// The target that has offered itself in this frame so far.
    offered: Option<EditTarget>,
    /// The target of the last frame. The menus are drawn before any target is.
    current: Option<EditTarget>,
    asked: Option<(Id, EditAction)>,
}

fn with_memory<R>(ctx: &Context, access: impl FnOnce(&mut Memory) -> R) -> R {
    ctx.data_mut(|data| access(data.get_temp_mut_or_default(Id::unique("edit target"))))
}

impl EditTarget {
    /// Call this once in a frame, after all the panels.
    pub fn end_frame(ctx: &Context) {
        with_memory(ctx, |memory| {
            memory.current = memory.offered.take();
            memory.asked = None;
        });
    }

    pub fn current(ctx: &Context) -> Option<Self> {
        with_memory(ctx, |memory| memory.current.clone())
    }

    /// Hands `action` to the current target in the next frame. Returns false if it has no such action.
    pub fn ask(ctx: &Context, action: EditAction) -> bool {
        with_memory(ctx, |memory| {
            let target = memory.current.as_ref().filter(|target| target.actions.contains(&action));
            memory.asked = target.map(|target| (target.id, action));
            memory.asked.is_some()
        })
    }

    /// Offers an editor. Returns what the menu asks of it, as the event that its key would send.
    pub fn offer_editor(
        ui: &Ui,
        noun: &'static str,
        actions: &'static [EditAction],
    ) -> Option<Event> {
        let target = Self { id: Id::unique(noun), name: noun.to_owned(), actions };
        let action = take_action(ui, target.id);
        with_memory(ui, |memory| memory.offered = memory.offered.take().or(Some(target)));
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
        with_memory(ctx, |memory| memory.offered = Some(target));
        if are_keys_free(ctx) && !row.clicked() {
            if ctx.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Delete)) {
                action = Some(EditAction::Delete);
            }
            if ctx.input(|input| input.events.iter().any(ends_attention)) {
                with_memory(ctx, |memory| memory.clicked_row = None);
            }
        }
        action
    }

    /// Tells whether a row of the tree is the target in this frame.
    pub fn is_a_row(ctx: &Context) -> bool {
        with_memory(ctx, |memory| {
            memory.offered.as_ref().is_some_and(|target| Some(target.id) == memory.clicked_row)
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

/// Tells whether an event shows that the user has turned from a row to something else.
fn ends_attention(event: &Event) -> bool {
    match event {
        Event::PointerButton { pressed, .. } => !pressed,
        Event::Key { pressed, .. } => *pressed,
        _ => false,
    }
}
