//! Short messages for the status bar, which any widget may post.

use egui::{Context, Id};

use super::sentence;

/// A notice stays for this many seconds.
const LIFETIME: f64 = 10.0;

/// A message that says how the last action went.
#[derive(Clone, Default)]
pub struct Notice {
    pub text: String,
    /// Whether the action was refused, so that the text is shown as a warning.
    pub is_refusal: bool,
    /// When the notice disappears, in seconds on egui's clock.
    pub expires_at: f64,
}

/// Says, for this frame only, which gestures the hovered panel takes.
pub fn hint(ctx: &Context, text: &'static str) {
    ctx.data_mut(|data| data.insert_temp(Id::unique("hint"), text));
}

/// Says that an action was done.
pub fn confirm(ctx: &Context, text: impl ToString) {
    post(ctx, &text.to_string(), false);
}

/// Says why an action was not done.
pub fn refuse(ctx: &Context, cause: impl ToString) {
    post(ctx, &cause.to_string(), true);
}

/// Removes and returns the hint that was posted since the last call.
pub fn take_hint(ctx: &Context) -> Option<&'static str> {
    ctx.data_mut(|data| data.remove_temp(Id::unique("hint")))
}

/// Returns the last notice, which may have expired.
pub fn latest(ctx: &Context) -> Notice {
    ctx.data(|data| data.get_temp(Id::unique("notice"))).unwrap_or_default()
}

fn post(ctx: &Context, text: &str, is_refusal: bool) {
    let expires_at = ctx.input(|input| input.time) + LIFETIME;
    let notice = Notice { text: sentence(text), is_refusal, expires_at };
    ctx.data_mut(|data| data.insert_temp(Id::unique("notice"), notice));
    ctx.request_repaint();
}
