//! Property rows: a label on the left and a field on the right.

use egui::{
    Align, Align2, Color32, InnerResponse, Label, Layout, Response, RichText, Role, Sense,
    TextEdit, Ui, WidgetInfo, vec2,
};

use super::{
    Choice, DropDown, DropDownItem, Icon, NumberField, entity_items, switch, text_field,
    variant_items,
};
use crate::entity::{Collection, Id, Named};
use crate::ui::theme;
use crate::units::Quantity;

/// Rows that edit a copy of something, and remember which of them changed it.
///
/// A row's `help` is its tooltip. A row that returns a `bool` says whether it was changed.
pub struct Form<'a> {
    pub ui: &'a mut Ui,
    /// What Undo is to call the change that a row has made.
    edit_name: Option<String>,
}

impl Form<'_> {
    /// Shows the rows. Returns a name for the edit, if one of them made one.
    pub fn show(ui: &mut Ui, rows: impl FnOnce(&mut Form)) -> Option<String> {
        let mut form = Form { ui, edit_name: None };
        rows(&mut form);
        form.edit_name
    }

    /// Shows the rows as [`Self::show`] does, under a title that folds them away.
    ///
    /// `subject` is what the rows belong to. When it changes, half-typed text does not carry over.
    pub fn section(
        ui: &mut Ui,
        title: &str,
        subject: impl egui::AsIdSalt,
        rows: impl FnOnce(&mut Form),
    ) -> Option<String> {
        let id = ui.make_persistent_id(title);
        if !section_header(ui, id, title) {
            return None;
        }
        let margin =
            egui::Margin { left: theme::PADDING, right: theme::PADDING, top: 2, bottom: 6 };
        let body = |ui: &mut Ui| ui.push_id((id, subject), |ui| Self::show(ui, rows)).inner;
        egui::Frame::new().inner_margin(margin).show(ui, body).inner
    }

    /// Shows a label and any field. `field` is given the width that it should fill.
    pub fn row(
        &mut self,
        label: &str,
        help: &str,
        field: impl FnOnce(&mut Ui, f32) -> Response,
    ) -> Response {
        let width = self.ui.available_width();
        let label_width = (width * 0.36).clamp(98.0, 120.0);
        let response = self.ui.horizontal_top(|ui| {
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
        });
        if response.inner.changed() {
            self.record_change(label);
        }
        response.inner.on_hover_text(help)
    }

    fn record_change(&mut self, label: &str) {
        self.edit_name = Some(format!("Change {}", label.to_lowercase()));
    }

    pub fn number<Q: Quantity>(&mut self, field: NumberField, value: &mut Q, help: &str) -> bool {
        self.row(field.name(), help, |ui, width| field.show(ui, width, value)).changed()
    }

    /// Shows a switch and, while it is on, a number that starts at `default`.
    ///
    /// While the switch is off, `off_text` stands in the number's place.
    pub fn optional<Q: Quantity>(
        &mut self,
        field: NumberField,
        value: &mut Option<Q>,
        default: Q,
        off_text: &str,
        help: &str,
    ) -> bool {
        let name = field.name();
        let row = |ui: &mut Ui, _| {
            let mut on = value.is_some();
            let toggle = switch(ui, &format!("Set {}", name.to_lowercase()), &mut on);
            *value = on.then_some(value.unwrap_or(default));
            let content = match value {
                Some(value) => field.show(ui, ui.available_width(), value),
                None => ui.add(Label::new(RichText::new(off_text).weak()).truncate()),
            };
            toggle | content
        };
        self.row(name, help, row).changed()
    }

    /// Shows a drop-down of variants that carry settings, which `kind_of` tells apart.
    ///
    /// Picking the present kind again keeps its settings.
    pub fn kind<T: Copy, K: PartialEq>(
        &mut self,
        label: &str,
        value: &mut T,
        kinds: &[DropDownItem<T>],
        kind_of: impl Fn(&T) -> K,
        help: &str,
    ) {
        let kind = kind_of(value);
        let current = kinds.iter().find(|item| kind_of(&item.value) == kind);
        let current = current.map_or("", |item| &item.label);
        if let Some(picked) = self.pick(label, current, kinds.iter().cloned(), help)
            && kind_of(&picked) != kind
        {
            *value = picked;
        }
    }

    /// Shows a drop-down that words both values of a flag.
    pub fn either(
        &mut self,
        label: &str,
        flag: &mut bool,
        items: &[DropDownItem<bool>; 2],
        help: &str,
    ) {
        self.kind(label, flag, items, |&flag| flag, help);
    }

    /// Shows a field for one line of text.
    pub fn text(
        &mut self,
        label: &str,
        text: &mut String,
        placeholder: &'static str,
        help: &str,
    ) -> bool {
        let field = |ui: &mut Ui, _| {
            text_field(ui, label, text, |text| TextEdit::singleline(text).hint_text(placeholder))
        };
        self.row(label, help, field).changed()
    }

    /// Shows a drop-down of an enum's variants.
    pub fn choice<T: Choice>(&mut self, label: &str, value: &mut T, help: &str) -> bool {
        let picked = self.pick(label, value.label(), variant_items(), help);
        *value = picked.unwrap_or(*value);
        picked.is_some()
    }

    /// Shows a drop-down that reads `current`, and returns what was picked. Any pick is a change.
    pub fn pick<T>(
        &mut self,
        label: &str,
        current: &str,
        items: impl IntoIterator<Item = DropDownItem<T>>,
        help: &str,
    ) -> Option<T> {
        let picked = self.drop_down_row(label, label, current, items, help);
        if picked.is_some() {
            self.record_change(label);
        }
        picked
    }

    /// Shows a drop-down whose `name`, for screen readers, may differ from the row's label.
    fn drop_down_row<T>(
        &mut self,
        label: &str,
        name: &str,
        current: &str,
        items: impl IntoIterator<Item = DropDownItem<T>>,
        help: &str,
    ) -> Option<T> {
        let mut picked = None;
        self.row(label, help, |ui, width| {
            let InnerResponse { inner, response } =
                DropDown::new(name, width).show(ui, current, items);
            picked = inner;
            response
        });
        picked
    }

    pub fn switch(&mut self, label: &str, on: &mut bool, help: &str) -> bool {
        self.row(label, help, |ui, _| switch(ui, label, on)).changed()
    }

    /// Shows a field for text that wraps. Enter ends the typing, and Shift+Enter starts a new line.
    pub fn paragraph(
        &mut self,
        label: &str,
        text: &mut String,
        placeholder: &'static str,
        help: &str,
    ) -> bool {
        let new_line = egui::KeyboardShortcut::new(egui::Modifiers::SHIFT, egui::Key::Enter);
        let field = |ui: &mut Ui, _| {
            ui.vertical(|ui| {
                text_field(ui, label, text, |text| {
                    TextEdit::multiline(text)
                        .desired_rows(1)
                        .return_key(new_line)
                        .hint_text(placeholder)
                })
            })
            .inner
        };
        self.row(label, help, field).changed()
    }

    /// Shows a drop-down for picking one of `all`.
    pub fn entity<T: Named>(
        &mut self,
        label: &str,
        id: &mut Id<T>,
        all: &Collection<T>,
        help: &str,
    ) -> bool {
        let picked = self.pick(label, all.name_of(*id), entity_items(all), help);
        *id = picked.unwrap_or(*id);
        picked.is_some()
    }

    /// Shows a [`Self::list`] of entities that are picked from `all`.
    pub fn entities<T: Named>(
        &mut self,
        label: &str,
        ids: &mut Vec<Id<T>>,
        all: &Collection<T>,
        help: &str,
    ) {
        self.list(label, ids, |id| all.name_of(id).to_owned(), || entity_items(all), help);
    }

    /// Shows a drop-down for each value, which can also remove it, and one more that adds a value.
    pub fn list<T: Copy, I: Iterator<Item = DropDownItem<T>>>(
        &mut self,
        label: &str,
        values: &mut Vec<T>,
        name_of: impl Fn(T) -> String,
        items: impl Fn() -> I,
        help: &str,
    ) {
        let row_label = |index| if index == 0 { label } else { "" };
        let mut edited = Vec::new();
        let mut is_changed = false;
        for (index, &value) in values.iter().enumerate() {
            let name = format!("{label} {}", index + 1);
            let remove = DropDownItem::new(None, "Remove");
            let items = [remove].into_iter().chain(items().map(|item| item.map(Some)));
            let picked = self.drop_down_row(row_label(index), &name, &name_of(value), items, help);
            is_changed |= picked.is_some();
            edited.extend(picked.unwrap_or(Some(value)));
        }
        let name = format!("Add to {}", label.to_lowercase());
        let added = self.drop_down_row(row_label(values.len()), &name, "Add…", items(), help);
        edited.extend(added);
        if is_changed || added.is_some() {
            *values = edited;
            self.record_change(label);
        }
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

/// Shows a title that folds its section when it is clicked. Returns whether the section is open.
fn section_header(ui: &mut Ui, id: egui::Id, title: &str) -> bool {
    let colours = theme::palette(ui);
    let mut is_open = ui.data_mut(|data| data.get_persisted(id).unwrap_or(true));
    let (rect, header) = ui.allocate_exact_size(vec2(ui.available_width(), 26.0), Sense::click());
    header.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, title));
    if header.clicked() {
        is_open = !is_open;
        ui.data_mut(|data| data.insert_persisted(id, is_open));
    }
    let painter = ui.painter();
    painter.rect_filled(rect, 0.0, if header.hovered() { colours.field } else { colours.bar });
    let chevron = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    chevron.paint(painter, rect.left_center() + vec2(15.0, 0.0), colours.subdued);
    let text_start = rect.left_center() + vec2(27.0, 0.0);
    painter.text(text_start, Align2::LEFT_CENTER, title, theme::bold(12.0), colours.strong);
    is_open
}
