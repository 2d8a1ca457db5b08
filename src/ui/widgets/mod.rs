//! The pieces that every panel is made of.

mod chart;
pub mod curve_editor;
mod field;
mod form;
mod icon;
mod list;
pub mod map;
mod modal;
pub mod notice;
mod progress;
mod table;

use std::sync::Arc;

use egui::{Align, Button, FontId, Galley, Layout, Response, RichText, TextWrapMode, Ui, vec2};
use strum::{EnumMessage, VariantArray};

pub use chart::{Bounds, Chart, Ticks, nice_step};
pub use field::{NumberField, choice, focus_field, named, text_field, variants};
pub use form::{Form, switch};
pub use icon::{Icon, icon_button};
pub use list::{ListRow, RowAction, list_header};
pub use modal::{Answer, Buttons, ReportLine, block_input, modal, report};
pub use progress::{is_slow, progress_bar};
pub use table::{Cell, Table};

use super::theme;

/// An enum whose variants have labels, and doc comments that serve as tooltips.
pub trait Choice: VariantArray + EnumMessage + Copy + PartialEq {
    fn label(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    fn help(self) -> String {
        self.get_documentation().unwrap_or_default().trim().replace('\n', " ")
    }
}

impl<T: VariantArray + EnumMessage + Copy + PartialEq> Choice for T {}

/// A strip of controls across the top or bottom of a panel.
pub fn bar<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), theme::BAR_HEIGHT);
    let (rect, _) = ui.allocate_exact_size(size, egui::Sense::hover());
    let builder =
        egui::UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
    let mut strip = ui.new_child(builder);
    strip.shrink_clip_rect(rect);
    content(&mut strip)
}

/// Names a panel whose usual size is a share of the window. Windows of very different sizes each
/// start with that share, and remember their own.
pub fn for_this_size(ui: &Ui, name: &str) -> egui::Id {
    let class = (ui.content_rect().size() / vec2(320.0, 200.0)).round();
    egui::Id::unique((name, class.x as u32, class.y as u32))
}

/// Narrows the buttons that follow, if a bar has less room than it `needs`.
pub fn tighten(ui: &mut Ui, needs: f32) {
    if ui.available_width() < needs {
        ui.spacing_mut().button_padding.x = 4.0;
    }
}

/// The rest of a row, filled from its right end.
pub fn from_right<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), content).inner
}

/// A button with no fill until it is hovered or on.
pub fn flat_button(ui: &mut Ui, on: bool, text: &str, help: &str) -> Response {
    ui.add(Button::selectable(on, text)).on_hover_text(help)
}

/// The one button of a dialog that Enter would press.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let colours = theme::palette(ui);
    ui.add(Button::new(RichText::new(text).color(colours.on_accent)).fill(colours.accent))
}

/// One flat button for each variant. Returns whether `value` changed.
pub fn tabs<T: Choice>(ui: &mut Ui, value: &mut T) -> bool {
    let before = *value;
    for &option in T::VARIANTS {
        if flat_button(ui, option == before, option.label(), &option.help()).clicked() {
            *value = option;
        }
    }
    *value != before
}

pub fn title(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Label::new(RichText::new(text).font(theme::bold(12.5)).strong()).truncate())
}

pub fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().weak())
}

/// Gives painted text a name for screen readers, and somewhere to hang a tooltip.
pub fn painted_label(ui: &Ui, rect: egui::Rect, text: &str) -> Response {
    let response = ui.interact(
        rect,
        ui.make_persistent_id((rect.min.x as i32, rect.min.y as i32)),
        egui::Sense::hover(),
    );
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, text));
    response
}

/// Fills a panel that has nothing to show with what to do about it.
pub fn empty_state(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| ui.weak(text));
}

/// A message that was written to follow a colon, on its own.
pub fn sentence(text: &str) -> String {
    let is_word = text.split(' ').next().is_some_and(|word| !word.contains(['/', '\\', '.']));
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if is_word => first.to_uppercase().chain(letters).collect(),
        _ => text.to_owned(),
    }
}

pub const NO_FONT: &str = "No installed font has some of these letters, so they show as boxes. The text itself is intact. \
                           Install a font for the language, such as Noto Sans CJK.";

pub fn lacks_font(ui: &Ui, text: &str) -> bool {
    let mut unusual = text.chars().filter(|c| !c.is_ascii() && c.is_alphabetic());
    unusual.any(|letter| !ui.fonts_mut(|fonts| fonts.has_glyph(&theme::body(), letter)))
}

/// For painting: `text` without its line breaks, cut short at `width`.
pub fn one_line(ui: &Ui, text: &str, width: f32, font: FontId) -> Arc<Galley> {
    let text = egui::WidgetText::from(text.replace('\n', " "));
    text.into_galley(ui, Some(TextWrapMode::Truncate), width, font)
}
