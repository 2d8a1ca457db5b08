//! Labels, and the preparation of text for them.

use std::sync::Arc;

use egui::{
    FontId, Galley, Label, Rect, Response, RichText, Role, Sense, TextWrapMode, Ui, WidgetInfo,
    WidgetText,
};

use crate::ui::theme;

/// The warning to show beside text for which [`lacks_font`] is true.
pub const MISSING_FONT_WARNING: &str = "No installed font has some of these letters, so they show \
    as boxes. The text itself is intact. Install a font for the language, such as Noto Sans CJK.";

/// Shows bold text, which is cut short if it does not fit.
pub fn title(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).font(theme::bold(12.5)).strong()).truncate())
}

/// Shows small, subdued text.
pub fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().weak())
}

/// Gives painted text a name for screen readers, and somewhere to hang a tooltip.
pub fn painted_label(ui: &Ui, rect: Rect, text: &str) -> Response {
    let id = ui.make_persistent_id((rect.min.x as i32, rect.min.y as i32));
    let response = ui.interact(rect, id, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    response
}

/// Fills a panel that has nothing to show with advice on what to do about it.
pub fn empty_state(ui: &mut Ui, advice: &str) {
    ui.centered_and_justified(|ui| ui.weak(advice));
}

/// Capitalises a message that was written to follow a colon, so that it can stand alone.
///
/// A message that starts with a path, a file's name or an identifier is left as it is.
pub fn sentence(text: &str) -> String {
    let first_word = text.split(' ').next().unwrap_or_default();
    let starts_with_name = first_word.contains(['/', '\\', '.', '_']);
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if !starts_with_name => first.to_uppercase().chain(letters).collect(),
        _ => text.to_owned(),
    }
}

/// Whether `text` has a letter that no installed font can draw.
pub fn lacks_font(ui: &Ui, text: &str) -> bool {
    text.chars()
        .filter(|letter| !letter.is_ascii() && letter.is_alphabetic())
        .any(|letter| !ui.fonts_mut(|fonts| fonts.has_glyph(&theme::body(), letter)))
}

/// Lays `text` out for painting, without its line breaks and cut short at `width`.
pub fn one_line(ui: &Ui, text: &str, width: f32, font: FontId) -> Arc<Galley> {
    let text = WidgetText::from(text.replace('\n', " "));
    text.into_galley(ui, Some(TextWrapMode::Truncate), width, font)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_starts_with_a_capital() {
        assert_eq!(sentence("there is no take.wav"), "There is no take.wav");
        assert_eq!(sentence("école is taken"), "École is taken");
        assert_eq!(sentence(""), "");
    }

    #[test]
    fn a_name_at_the_start_of_a_sentence_keeps_its_case() {
        for text in
            ["take.wav is missing", "halt_02 has twins", "audio/en is empty", "audio\\en is empty"]
        {
            assert_eq!(sentence(text), text);
        }
    }
}
