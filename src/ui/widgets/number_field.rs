//! A field for a number with a unit.

use std::cell::RefCell;

use egui::{DragValue, Response, Ui, vec2};

use super::notice;
use crate::ui::theme;
use crate::units::{Quantity, Setting, format_number};

type Parser<'a> = &'a dyn Fn(&str) -> Option<f64>;

/// A field to drag or type in. It takes sums and other units, and says why if it refuses.
pub struct NumberField<'a> {
    setting: Setting,
    /// The change in value for each point that the pointer is dragged.
    speed: f64,
    decimals: usize,
    fallback: Option<Parser<'a>>,
}

impl<'a> NumberField<'a> {
    /// Makes a field that shows enough decimals for a drag at `speed` to be seen.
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

    /// Has `fallback` read any text that the setting's own unit cannot.
    pub fn or_parse(self, fallback: Parser<'a>) -> Self {
        Self { fallback: Some(fallback), ..self }
    }

    pub fn show<Q: Quantity>(self, ui: &mut Ui, width: f32, quantity: &mut Q) -> Response {
        let Self { setting, speed, decimals, fallback } = self;
        let mut value = quantity.value();
        let format = |value: f64| setting.unit.label(&format_number(value, decimals));
        let shown = format(value);
        let refusal = RefCell::new(None);
        let parse = |text: &str| {
            // Clicking in and out again must not round the value.
            if text == shown {
                return None;
            }
            let typed = setting.parse(text);
            match typed.or_else(|cause| fallback.and_then(|parse| parse(text)).ok_or(cause)) {
                Ok(value) => Some(value),
                Err(cause) => {
                    refusal.replace(Some(cause));
                    None
                }
            }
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
