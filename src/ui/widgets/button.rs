//! Buttons, tabs and switches.

use egui::{Button, Color32, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::{Choice, Icon};
use crate::ui::theme;

/// Shows a button that has no fill until it is hovered or on.
pub fn flat_button(ui: &mut Ui, on: bool, text: &str, help: &str) -> Response {
    ui.add(Button::selectable(on, text)).on_hover_text(help)
}

/// Shows a button in the accent colour, for the main action of a dialog or a panel.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let colours = theme::palette(ui);
    ui.add(Button::new(RichText::new(text).color(colours.on_accent)).fill(colours.accent))
}

/// Shows a flat button with an icon. `name` is what a screen reader calls it.
pub fn icon_button(ui: &mut Ui, icon: Icon, on: bool, name: &str, help: &str) -> Response {
    let colours = theme::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(26.0, theme::ROW_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, name));
    let (fill, colour) = match (on, response.hovered() || response.has_focus()) {
        (true, _) if icon == Icon::Stop => (colours.accent, colours.on_accent),
        (true, _) => (colours.selected, colours.strong),
        (false, true) => (colours.hover, colours.strong),
        (false, false) => (Color32::TRANSPARENT, colours.text),
    };
    ui.painter().rect_filled(rect, theme::RADIUS, fill);
    icon.paint(ui.painter(), rect.center(), colour);
    response.on_hover_text(help)
}

/// Shows one flat button for each variant. Returns whether `value` changed.
pub fn tabs<T: Choice>(ui: &mut Ui, value: &mut T) -> bool {
    let before = *value;
    for &variant in T::VARIANTS {
        if flat_button(ui, variant == before, variant.label(), &variant.help()).clicked() {
            *value = variant;
        }
    }
    *value != before
}

/// Shows a sliding switch with no label. `name` is what a screen reader calls it.
pub fn switch(ui: &mut Ui, name: &str, on: &mut bool) -> Response {
    let colours = theme::palette(ui);
    let (rect, mut response) =
        ui.allocate_exact_size(vec2(30.0, theme::ROW_HEIGHT), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *on, name));
    let track = Rect::from_center_size(rect.center(), vec2(28.0, 15.0));
    let travel = ui.animate_bool_responsive(response.id, *on);
    ui.painter().rect_filled(track, 8.0, if *on { colours.accent } else { colours.hover });
    let knob = track.left_center() + vec2(7.5 + 13.0 * travel, 0.0);
    let is_lit = *on || response.hovered() || response.has_focus();
    ui.painter().circle_filled(knob, 5.5, if is_lit { colours.on_accent } else { colours.subdued });
    response
}
