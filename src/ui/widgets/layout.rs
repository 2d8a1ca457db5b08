//! Helpers that arrange other widgets.

use egui::{Align, Id, Layout, Sense, Ui, UiBuilder, vec2};

use crate::ui::theme;

/// Shows a strip of controls across the top or bottom of a panel.
pub fn bar<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), theme::BAR_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    let builder = UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
    let mut strip = ui.new_child(builder);
    strip.shrink_clip_rect(rect);
    content(&mut strip)
}

/// Fills the rest of a row from its right end.
pub fn from_right<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), content).inner
}

/// Returns the id for a panel whose default size is a share of the window.
///
/// Windows of very different sizes get different ids, so each starts with that share and then
/// remembers its own size.
pub fn id_for_window_size(ui: &Ui, name: &str) -> Id {
    let size_class = (ui.content_rect().size() / vec2(320.0, 200.0)).round();
    Id::unique((name, size_class.x as u32, size_class.y as u32))
}

/// Narrows the buttons that follow, if the bar has less than `needed_width` left.
pub fn tighten_buttons(ui: &mut Ui, needed_width: f32) {
    if ui.available_width() < needed_width {
        ui.spacing_mut().button_padding.x = 4.0;
    }
}
