//! The window itself: its title, its zoom, and when it draws.

use std::sync::Arc;
use std::task::{Wake, Waker};
use std::time::Duration;

use egui::{Context, Vec2, ViewportCommand, vec2};

use crate::ui::graphics;

/// This is the smallest size, in points, at which nothing is clipped.
pub const MIN_LAYOUT_SIZE: Vec2 = vec2(1260.0, 660.0);

/// Without a graphics card, drawing flat out would keep edits and the sound waiting for the processor.
const SOFTWARE_FRAME_INTERVAL: Duration = Duration::from_millis(120);
/// The zoom moves in steps, because each new size draws every letter again.
const ZOOM_STEPS_PER_UNIT: f32 = 20.0;

/// The system's window, as egui presents it.
pub struct Window {
    pub ctx: Context,
    /// Waking it, from any thread, draws another frame.
    pub waker: Waker,
    title: String,
    is_closing: bool,
    /// The time between frames that only move the playhead.
    animation_interval: Duration,
}

struct Repaint(Context);

impl Wake for Repaint {
    fn wake(self: Arc<Self>) {
        self.0.request_repaint();
    }
}

impl Window {
    pub fn new(cc: &eframe::CreationContext) -> Self {
        let ctx = cc.egui_ctx.clone();
        Self {
            waker: Arc::new(Repaint(ctx.clone())).into(),
            ctx,
            title: String::new(),
            is_closing: false,
            animation_interval: if graphics::draws_in_software(cc) {
                SOFTWARE_FRAME_INTERVAL
            } else {
                Duration::ZERO
            },
        }
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    pub fn set_title(&mut self, project_name: &str, is_unsaved: bool) {
        let title = format!("{project_name}{} – Passby", if is_unsaved { "*" } else { "" });
        if title != self.title {
            self.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// Zooms to `wanted`, or less if the window is too small for that.
    pub fn fit_zoom(&self, wanted: f32) {
        let current = self.ctx.zoom_factor();
        let largest = (self.ctx.content_rect().size() * current / MIN_LAYOUT_SIZE).min_elem();
        // The small allowance keeps a rounding error from costing a whole step.
        let steps = (wanted.min(largest) * ZOOM_STEPS_PER_UNIT + 0.02).floor();
        let zoom = (steps / ZOOM_STEPS_PER_UNIT).clamp(0.5, 3.0);
        if (zoom - current).abs() > 0.01 {
            self.ctx.set_zoom_factor(zoom);
        }
    }

    /// Asks for the next frame of something that moves.
    pub fn animate(&self) {
        self.ctx.request_repaint_after(self.animation_interval);
    }

    pub fn close(&mut self) {
        self.is_closing = true;
        self.ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    /// Whether the user has answered every question, and the window is on its way out.
    pub fn is_closing(&self) -> bool {
        self.is_closing
    }
}
