//! A drop-down list, which can be searched if it is long.

use egui::{Button, ComboBox, Id, InnerResponse, Rect, Response, TextEdit, TextWrapMode, Ui, vec2};

use super::{Choice, Icon};
use crate::entity::{self, Collection, Named};
use crate::ui::theme;

const MIN_ITEMS_FOR_SEARCH: usize = 24;
/// The list shows this many items at most. The search finds the others.
const MAX_ITEMS_SHOWN: usize = 200;

/// One entry of a drop-down.
#[derive(Clone)]
pub struct DropDownItem<T> {
    pub value: T,
    pub label: String,
    /// The tooltip, which may be empty.
    pub help: String,
}

impl<T> DropDownItem<T> {
    pub fn new(value: T, label: impl Into<String>) -> Self {
        Self { value, label: label.into(), help: String::new() }
    }

    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// Converts the value, and keeps the label and the tooltip.
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> DropDownItem<U> {
        DropDownItem { value: convert(self.value), label: self.label, help: self.help }
    }
}

/// Returns an item for each variant of an enum.
pub fn variant_items<T: Choice>() -> impl Iterator<Item = DropDownItem<T>> {
    T::VARIANTS
        .iter()
        .map(|&variant| DropDownItem::new(variant, variant.label()).with_help(variant.help()))
}

/// Returns an item for each entity of a collection.
pub fn entity_items<T: Named>(
    all: &Collection<T>,
) -> impl Iterator<Item = DropDownItem<entity::Id<T>>> {
    all.iter().map(|(id, entity)| DropDownItem::new(id, entity.name()))
}

/// A button that opens a list to pick from.
pub struct DropDown<'a> {
    /// What a screen reader calls it. It also tells the list apart from its neighbours.
    name: &'a str,
    width: f32,
}

impl<'a> DropDown<'a> {
    pub fn new(name: &'a str, width: f32) -> Self {
        Self { name, width }
    }

    /// Shows the button with the text `current`. The inner value is the one that was just picked.
    pub fn show<T>(
        self,
        ui: &mut Ui,
        current: &str,
        items: impl IntoIterator<Item = DropDownItem<T>>,
    ) -> InnerResponse<Option<T>> {
        let mut items = items.into_iter();
        let mut picked = None;
        let response = self.show_button(ui, current, &mut |ui| {
            picked = show_list(ui, current, &mut items);
        });
        InnerResponse::new(picked, response)
    }

    /// This is not generic, or egui's large combo box would be compiled again for every kind of item.
    fn show_button(self, ui: &mut Ui, current: &str, list: &mut dyn FnMut(&mut Ui)) -> Response {
        let Self { name, width } = self;
        let icon = |ui: &Ui, rect: Rect, _: &_, _| {
            Icon::ChevronDown.paint(ui.painter(), rect.center(), theme::palette(ui).subdued);
        };
        let combo =
            ComboBox::from_id_salt(name).width(width).truncate().icon(icon).selected_text(current);
        let shown = ui.allocate_ui(vec2(width, theme::ROW_HEIGHT), |ui| combo.show_ui(ui, list));
        shown.inner.response.accessible_name(name)
    }

    /// Shows the button with a tooltip, and returns the value that was just picked.
    pub fn pick<T>(
        self,
        ui: &mut Ui,
        current: &str,
        items: impl IntoIterator<Item = DropDownItem<T>>,
        help: &str,
    ) -> Option<T> {
        let shown = self.show(ui, current, items);
        shown.response.on_hover_text(help);
        shown.inner
    }

    /// Offers the variants of an enum. Returns whether one was picked, even the present one.
    pub fn choose<T: Choice>(self, ui: &mut Ui, value: &mut T, help: &str) -> bool {
        let picked = self.pick(ui, value.label(), variant_items(), help);
        *value = picked.unwrap_or(*value);
        picked.is_some()
    }
}

/// Shows the open list. It makes no more items than it needs, as there may be one for every line.
fn show_list<T>(
    ui: &mut Ui,
    current: &str,
    items: &mut dyn Iterator<Item = DropDownItem<T>>,
) -> Option<T> {
    let first_items: Vec<_> = items.take(MIN_ITEMS_FOR_SEARCH).collect();
    let is_long = first_items.len() == MIN_ITEMS_FOR_SEARCH;
    let search = if is_long { search_field(ui).to_lowercase() } else { String::new() };
    let found = first_items.into_iter().chain(items).filter(|item| is_found(&item.label, &search));
    let mut picked = None;
    for DropDownItem { value, label, help } in found.take(MAX_ITEMS_SHOWN) {
        if show_item(ui, label, help, current).clicked() {
            picked = Some(value);
        }
    }
    picked
}

fn is_found(label: &str, search: &str) -> bool {
    search.is_empty() || label.to_lowercase().contains(search)
}

fn show_item(ui: &mut Ui, label: String, help: String, current: &str) -> Response {
    let row = ui.add(Button::selectable(label == current, label).wrap_mode(TextWrapMode::Extend));
    if help.is_empty() { row } else { row.on_hover_text(help) }
}

/// The text in the open list's search field.
#[derive(Clone)]
struct Search {
    text: String,
    /// The frame in which the field was last shown. After a gap, the text belongs to a closed list.
    frame: u64,
}

/// Returns what has been typed. It takes the keyboard at once, as a click would close the list.
fn search_field(ui: &mut Ui) -> String {
    let id = Id::unique("list search");
    let frame = ui.cumulative_frame_nr();
    let mut text = match ui.data(|data| data.get_temp::<Search>(id)) {
        Some(last) if last.frame + 1 >= frame => last.text,
        _ => String::new(),
    };
    ui.add(TextEdit::singleline(&mut text).hint_text("Type to search"))
        .accessible_name("Search the list")
        .request_focus();
    ui.data_mut(|data| data.insert_temp(id, Search { text: text.clone(), frame }));
    text
}
