//! A progress bar.

use std::time::{Duration, Instant};

use egui::{Context, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use crate::ui::theme;

/// Work that ends sooner than this shows nothing, because a bar would only flash.
const DELAY: Duration = Duration::from_millis(200);
const HEIGHT: f32 = 6.0;
/// For work of unknown length, a block of this share of the width moves along the bar.
const BLOCK_SHARE: f32 = 0.25;

/// Whether work that began at `start` has been slow enough to show. If not, a frame is drawn then.
pub fn is_slow(ctx: &Context, start: Instant) -> bool {
    let left = DELAY.checked_sub(start.elapsed());
    if let Some(left) = left {
        ctx.request_repaint_after(left);
    }
    left.is_none()
}

/// Shows the share of some work that is done, from 0 to 1, or that it goes on if that is not known.
pub fn progress_bar(ui: &mut Ui, width: f32, share: Option<f32>) {
    let (track, response) = ui.allocate_exact_size(vec2(width, HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, "Progress"));
    let filled = match share {
        Some(share) => 0.0..=share,
        None => {
            ui.request_repaint_after_secs(0.05);
            let end = ui.input(|input| input.time.fract()) as f32 * (1.0 + BLOCK_SHARE);
            end - BLOCK_SHARE..=end
        }
    };
    let x = |share: f32| egui::lerp(track.x_range(), share.clamp(0.0, 1.0));
    let fill = Rect::from_x_y_ranges(x(*filled.start())..=x(*filled.end()), track.y_range());
    let colours = theme::palette(ui);
    ui.painter().rect_filled(track, HEIGHT / 2.0, colours.canvas);
    ui.painter().rect_filled(fill, HEIGHT / 2.0, colours.accent);
}
