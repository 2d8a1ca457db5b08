//! Property rows: a label on the left and a field on the right.

mod drop_downs;
mod fields;
mod section;

use egui::{Align, Color32, Label, Layout, Response, RichText, Ui, vec2};

use super::{Choice, within_width};
use crate::ui::theme;

/// Rows that edit a copy of something, and remember which of them changed it.
///
/// A row's `help` is its tooltip. A row that returns a `bool` says whether it was changed.
pub struct Form<'a> {
    pub ui: &'a mut Ui,
    /// What Undo is to call the change that a row has made.
    edit_name: Option<String>,
}

/// It is boxed so that a row's layout is compiled once, and not for each of a hundred fields.
type Field<'a> = Box<dyn FnOnce(&mut Ui, f32) -> Response + 'a>;

impl Form<'_> {
    /// Shows the rows. Returns a name for the edit, if one of them made one.
    pub fn show(ui: &mut Ui, rows: impl FnOnce(&mut Form)) -> Option<String> {
        let mut form = Form { ui, edit_name: None };
        rows(&mut form);
        form.edit_name
    }

    /// Shows a label and any field. `field` is given the width that it should fill.
    pub fn row(
        &mut self,
        label: &str,
        help: &str,
        field: impl FnOnce(&mut Ui, f32) -> Response,
    ) -> Response {
        self.boxed_row(label, help, Box::new(field))
    }

    fn boxed_row(&mut self, label: &str, help: &str, field: Field) -> Response {
        let width = self.ui.available_width();
        let label_width = (width * 0.36).clamp(98.0, 120.0);
        let content = |ui: &mut Ui| {
            ui.allocate_ui_with_layout(
                vec2(label_width, theme::ROW_HEIGHT),
                Layout::left_to_right(Align::Center),
                |ui| {
                    ui.set_min_size(vec2(label_width, theme::ROW_HEIGHT));
                    ui.add(Label::new(RichText::new(label).weak()).truncate()).on_hover_text(help);
                },
            );
            let width = ui.available_width();
            let layout = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(vec2(width, theme::ROW_HEIGHT), layout, |ui| {
                field(ui, width)
            })
            .inner
        };
        let response = within_width(self.ui, |ui| ui.horizontal_top(content));
        if response.inner.changed() {
            self.record_change(label);
        }
        response.inner.on_hover_text(help)
    }

    /// Names the edit after the row with this label, for a widget that is not shown as a row.
    pub fn record_change(&mut self, label: &str) {
        self.edit_name = Some(format!("Change {}", label.to_lowercase()));
    }

    /// Shows a button, and returns whether it was clicked. Its label then names the edit.
    pub fn button(&mut self, label: &str, help: &str) -> bool {
        let row = self.ui.horizontal_wrapped(|ui| ui.button(label).on_hover_text(help));
        let is_clicked = row.inner.clicked();
        if is_clicked {
            self.edit_name = Some(label.to_owned());
        }
        is_clicked
    }

    /// Shows a row of buttons, and returns the one that was clicked. Its label then names the edit.
    pub fn buttons<A: Choice>(&mut self, actions: &[A]) -> Option<A> {
        let mut clicked = None;
        self.ui.horizontal_wrapped(|ui| {
            for &action in actions {
                if ui.button(action.label()).on_hover_text(action.help()).clicked() {
                    clicked = Some(action);
                    self.edit_name = Some(action.label().to_owned());
                }
            }
        });
        clicked
    }

    /// Shows a subdued remark across both columns.
    pub fn note(&mut self, text: &str) {
        self.remark(text, theme::palette(self.ui).subdued);
    }

    /// Shows a remark across both columns, in the colour of a warning.
    pub fn warning(&mut self, text: &str) {
        self.remark(text, theme::palette(self.ui).warning);
    }

    fn remark(&mut self, text: &str, colour: Color32) {
        self.ui.add(Label::new(RichText::new(text).small().color(colour)).wrap());
    }

    /// Gives `rows` ids of their own, so that their labels may repeat those of other rows.
    pub fn scope<R>(&mut self, salt: impl egui::AsIdSalt, rows: impl FnOnce(&mut Form) -> R) -> R {
        let scoped = self.ui.push_id(salt, |ui| {
            let mut form = Form { ui, edit_name: self.edit_name.take() };
            let result = rows(&mut form);
            self.edit_name = form.edit_name;
            result
        });
        scoped.inner
    }

    /// Shows a value that follows from the others, and cannot be edited.
    pub fn fact(&mut self, label: &str, text: &str, help: &str) {
        self.row(label, help, |ui, _| {
            ui.add_space(8.0);
            ui.add(Label::new(text).truncate())
        });
    }
}
