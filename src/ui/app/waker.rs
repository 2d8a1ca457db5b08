//! Lets work on other threads ask for a frame.

use std::sync::Arc;
use std::task::{Wake, Waker};

struct Repaint(egui::Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

/// Returns a waker that makes the window draw another frame.
pub fn waker(ctx: &egui::Context) -> Waker {
    Arc::new(Repaint(ctx.clone())).into()
}
