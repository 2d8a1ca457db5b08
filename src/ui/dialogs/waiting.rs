//! Holds the window until a task has ended.

use std::time::Instant;

use egui::Context;

use crate::ops::Progress;
use crate::ui::state::{Choices, Continuation, Dialog, TaskKind, View};
use crate::ui::widgets::{self, Answer, Buttons, modal};

struct Waiting {
    kind: TaskKind,
    since: Instant,
    then: Continuation,
}

/// Calls `then` once no task of this kind is running. The user may give up waiting.
pub fn wait_for(view: &mut View, kind: TaskKind, then: impl FnOnce(&mut View) + Send + 'static) {
    view.show(Waiting { kind, since: Instant::now(), then: Box::new(then) });
}

impl Dialog for Waiting {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let Some(activity) = view.activity(self.kind) else {
            // Whatever the task has to report is read first.
            view.show(Resume(self.then));
            return None;
        };
        let buttons = Buttons::<()>::cancel().or("Go back", ()).without_cancel();
        match show_progress(view.ctx, &activity.name, &activity.progress, self.since, buttons) {
            Answer::Pending => Some(self),
            _ => None,
        }
    }
}

/// A place in the queue of dialogs. It shows nothing, and goes on with a flow when its turn comes.
struct Resume(Continuation);

impl Dialog for Resume {
    fn show(self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        self.0(view);
        None
    }

    fn is_busy(&self) -> bool {
        true
    }
}

/// Blocks the window for work that began at `since`, and shows a dialog once that has proved slow.
pub fn show_progress(
    ctx: &Context,
    title: &str,
    progress: &Progress,
    since: Instant,
    buttons: Buttons,
) -> Answer {
    if !widgets::is_slow(ctx, since) {
        widgets::block_input(ctx);
        return Answer::Pending;
    }
    modal(ctx, title, |ui| {
        widgets::progress_bar(ui, ui.available_width(), progress.share());
        buttons.show(ui)
    })
}
