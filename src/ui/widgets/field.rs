//! Fields for numbers, text and choices.

use std::cell::RefCell;

use egui::{Button, ComboBox, DragValue, Id, Key, Response, TextEdit, TextWrapMode, Ui, vec2};

use super::{Choice, notice};
use crate::entity::{self, Collection, Named};
use crate::ui::theme;
use crate::units::{Quantity, Setting, format_number};

/// A longer drop-down has a search field.
const SEARCHED_FROM: usize = 24;
const MAX_LISTED: usize = 200;

type Fallback<'a> = &'a dyn Fn(&str) -> Option<f64>;

/// Drag it or type in it. It takes sums and other units, and says why if it refuses.
pub struct NumberField<'a> {
    setting: Setting,
    /// Change per point dragged.
    speed: f64,
    decimals: usize,
    fallback: Option<Fallback<'a>>,
}

impl<'a> NumberField<'a> {
    pub fn new(setting: Setting, speed: f64) -> Self {
        let decimals = (2.0 - speed.log10()).clamp(1.0, 6.0) as usize;
        Self { setting, speed, decimals, fallback: None }
    }

    pub fn name(&self) -> &'static str {
        self.setting.name
    }

    pub fn decimals(self, decimals: usize) -> Self {
        Self { decimals, ..self }
    }

    /// Reads text that the setting's own unit cannot.
    pub fn or_parse(self, fallback: Fallback<'a>) -> Self {
        Self { fallback: Some(fallback), ..self }
    }

    pub fn show<Q: Quantity>(self, ui: &mut Ui, width: f32, quantity: &mut Q) -> Response {
        let Self { setting, speed, decimals, fallback } = self;
        let mut value = quantity.value();
        let format = |value: f64| setting.unit.label(&format_number(value, decimals));
        let (shown, refusal) = (format(value), RefCell::new(None));
        let parse = |text: &str| {
            // Clicking in and out again must not round the value.
            let typed = (text != shown).then(|| setting.parse(text))?;
            let typed = typed.or_else(|cause| fallback.and_then(|parse| parse(text)).ok_or(cause));
            typed.map_err(|cause| refusal.replace(Some(cause))).ok()
        };
        let field = DragValue::new(&mut value)
            .speed(speed)
            .max_decimals_opt((decimals == 0).then_some(0))
            .range(setting.min..=setting.max)
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .clip_text(true)
            .min_size(vec2(width, theme::ROW_HEIGHT))
            .custom_formatter(|value, _| format(value))
            .custom_parser(parse);
        let response = ui.add(field).accessible_name(setting.name);
        if let Some(cause) = refusal.take() {
            notice::refuse(ui, cause);
        }
        *quantity = Q::from_value(value);
        response
    }
}

/// Changes `text` when the user has finished typing, so that an edit is one undo step.
/// `style` makes the editor for the text being typed.
pub fn text_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    style: impl for<'t> FnOnce(&'t mut String) -> TextEdit<'t>,
) -> Response {
    let id = ui.make_persistent_id(name);
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let was_typing = typed.is_some();
    let mut draft = typed.unwrap_or_else(|| text.clone());
    let editor =
        style(&mut draft).id(id).desired_width(ui.available_width()).margin(vec2(8.0, 3.0));
    let mut response = ui.add(editor).accessible_name(name);
    response.flags.remove(egui::response::Flags::CHANGED);
    let asked = ui.data(|data| data.get_temp::<u64>(Id::unique(("focus", name))));
    if asked.is_some_and(|frame| frame + 1 == ui.cumulative_frame_nr()) {
        response.request_focus();
    }
    // In a field of several lines, Enter would otherwise do nothing.
    if response.has_focus()
        && was_typing
        && ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift)
    {
        response.surrender_focus();
    }
    if ui.memory(|memory| memory.has_focus(id)) {
        ui.data_mut(|data| data.insert_temp(id, draft));
    } else if was_typing && draft != *text && !ui.input(|input| input.key_pressed(Key::Escape)) {
        *text = draft;
        response.mark_changed();
    }
    response
}

/// A drop-down of `options`, each with its label and tooltip. Returns the one that was picked.
pub fn choice<T>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    shown: &str,
    options: impl IntoIterator<Item = (T, String, String)>,
) -> (Response, Option<T>) {
    let icon = |ui: &Ui, rect: egui::Rect, _: &_, _| {
        super::Icon::Open.paint(ui.painter(), rect.center(), theme::palette(ui).subdued);
    };
    let list = |ui: &mut Ui| {
        let (mut options, mut picked) = (options.into_iter(), None);
        let first: Vec<_> = options.by_ref().take(SEARCHED_FROM).collect();
        let search = if first.len() == SEARCHED_FROM {
            search_field(ui).to_lowercase()
        } else {
            String::new()
        };
        let found = first
            .into_iter()
            .chain(options)
            .filter(|it| search.is_empty() || it.1.to_lowercase().contains(&search));
        for (option, label, help) in found.take(MAX_LISTED) {
            let row =
                ui.add(Button::selectable(label == shown, label).wrap_mode(TextWrapMode::Extend));
            if (if help.is_empty() { row } else { row.on_hover_text(help) }).clicked() {
                picked = Some(option);
            }
        }
        picked
    };
    let combo =
        ComboBox::from_id_salt(name).width(width).truncate().icon(icon).selected_text(shown);
    let shown = ui.allocate_ui(vec2(width, theme::ROW_HEIGHT), |ui| combo.show_ui(ui, list)).inner;
    (shown.response.accessible_name(name), shown.inner.flatten())
}

/// The options of an enum, for [`choice`].
pub fn variants<T: Choice>() -> impl Iterator<Item = (T, String, String)> {
    T::VARIANTS.iter().map(|&option| (option, option.label().to_owned(), option.help()))
}

/// The entities of a collection, for [`choice`].
pub fn named<T: Named>(
    all: &Collection<T>,
) -> impl Iterator<Item = (entity::Id<T>, String, String)> {
    all.iter().map(|(id, entity)| (id, entity.name().to_owned(), String::new()))
}

/// Puts the caret in the text field with this name in the next frame, when it may only just exist.
pub fn focus_field(ui: &Ui, name: &str) {
    let frame = ui.cumulative_frame_nr();
    ui.data_mut(|data| data.insert_temp(Id::unique(("focus", name)), frame));
    ui.request_repaint();
}

/// Takes the keyboard at once, since a click would close the list that it is in.
fn search_field(ui: &mut Ui) -> String {
    let (id, frame) = (Id::unique("list search"), ui.cumulative_frame_nr());
    let kept =
        ui.data(|data| data.get_temp::<(u64, String)>(id)).filter(|(last, _)| last + 1 >= frame);
    let mut text = kept.map(|(_, text)| text).unwrap_or_default();
    ui.add(TextEdit::singleline(&mut text).hint_text("Type to search"))
        .accessible_name("Search the list")
        .request_focus();
    ui.data_mut(|data| data.insert_temp(id, (frame, text.clone())));
    text
}
