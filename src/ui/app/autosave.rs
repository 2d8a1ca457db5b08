//! Keeps a copy of unsaved work, on a thread of its own.

use std::path::Path;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::files::FileError;
use crate::project::{Document, Project, Recovery, Snapshot};
use crate::ui::widgets::notice;

/// The least rest between two copies. After a slow one it rests four times as long as that took.
const PAUSE: Duration = Duration::from_secs(1);

pub struct Autosave {
    /// `None` discards the copy.
    worker: Option<(Sender<Option<Snapshot>>, JoinHandle<()>)>,
    ctx: egui::Context,
    kept: Option<Project>,
}

impl Autosave {
    pub fn new(folder: &Path, ctx: &egui::Context) -> Self {
        let mut autosave = Self { worker: None, ctx: ctx.clone(), kept: None };
        Recovery::new(folder)
            .map_or_else(|error| warn(ctx, &error), |recovery| autosave.adopt(recovery));
        autosave
    }

    /// Goes on with another window's copy, so that there is no moment without one.
    pub fn adopt(&mut self, recovery: Recovery) {
        self.update(None, String::new);
        self.finish();
        let ((orders, ordered), ctx) = (channel(), self.ctx.clone());
        let carry_out = move |order| match order {
            Some(snapshot) => recovery.keep(&snapshot).unwrap_or_else(|error| warn(&ctx, &error)),
            None => recovery.discard(),
        };
        self.worker = Some((orders, std::thread::spawn(move || work(&ordered, carry_out))));
    }

    /// Waits for the last order.
    fn finish(&mut self) {
        if let Some((orders, thread)) = self.worker.take() {
            drop(orders);
            thread.join().ok();
        }
    }

    /// `None` once the work has been given up.
    pub fn update(&mut self, document: Option<&Document>, name: impl FnOnce() -> String) {
        let unsaved = document.filter(|it| it.is_unsaved());
        let is_kept = match (&self.kept, unsaved) {
            (Some(kept), Some(document)) => kept.is_same(document.project()),
            (kept, unsaved) => kept.is_none() && unsaved.is_none(),
        };
        if let Some((orders, _)) = self.worker.as_ref().filter(|_| !is_kept) {
            self.kept = unsaved.map(|it| it.project().clone());
            orders.send(unsaved.map(|it| Snapshot::of(it, name()))).ok();
        }
    }
}

impl Drop for Autosave {
    /// So that a clean exit leaves no copy.
    fn drop(&mut self) {
        self.finish();
    }
}

fn warn(ctx: &egui::Context, error: &FileError) {
    notice::refuse(ctx, format!("Unsaved work cannot be kept safe from a crash: {error}"));
}

/// Carries out only the latest of the orders that come during a pause.
fn work<T>(orders: &Receiver<T>, mut carry_out: impl FnMut(T)) {
    let mut rested = Instant::now();
    while let Ok(mut order) = orders.recv() {
        while let Ok(newer) = orders.recv_timeout(rested.saturating_duration_since(Instant::now()))
        {
            order = newer;
        }
        let start = Instant::now();
        carry_out(order);
        rested = Instant::now() + PAUSE.max(4 * start.elapsed());
    }
}
