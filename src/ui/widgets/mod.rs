//! The pieces that every panel is made of.

mod bounds;
mod button;
mod chart;
mod choice;
pub mod curve_editor;
mod drop_down;
mod edit_target;
mod form;
mod icon;
mod layout;
mod list;
pub mod map;
mod modal;
pub mod notice;
mod number_field;
mod progress;
mod row_drag;
mod table;
mod text;
mod text_field;
mod ticks;
mod waveform;

pub use bounds::Bounds;
pub use button::{flat_button, icon_button, primary_button, switch, tabs};
pub use chart::{Chart, LegendEntry};
pub use choice::Choice;
pub use drop_down::{DropDown, DropDownItem, entity_items, variant_items};
pub use edit_target::{EditAction, EditTarget, are_keys_free};
pub use form::Form;
pub use icon::Icon;
pub use layout::{bar, from_right, id_for_window_size, tighten_buttons, within_width};
pub use list::{ListRow, RowAction, folding_header, list_header};
pub use modal::{Answer, Buttons, ReportLine, block_input, modal, report};
pub use number_field::NumberField;
pub use progress::{is_slow, progress_bar};
pub use row_drag::RowMove;
pub use table::{Cell, Column, Row, Sort, Span, Table, TableResponse};
pub use text::{
    MISSING_FONT_WARNING, caption, empty_state, lacks_font, one_line, painted_label, sentence,
    title,
};
pub use text_field::{
    focus_field, forget_caret, grant_focus, replace_field, text_field, wrapping_editor,
};
pub use ticks::{Tick, Ticks, nice_step};
pub use waveform::{Waveform, paint_peaks};
