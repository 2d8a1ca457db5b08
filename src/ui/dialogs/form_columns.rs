//! Forms side by side, as the wide dialogs have them.

use egui::Ui;

use crate::ui::widgets::{self, Form};

const GAP: f32 = 24.0;

/// One of the columns that [`three`] makes.
pub struct FormColumn<'a>(&'a mut Ui);

impl FormColumn<'_> {
    pub fn show(self, title: &str, rows: impl FnOnce(&mut Form)) {
        widgets::title(self.0, title);
        Form::show(self.0, rows);
    }
}

/// Divides the width into three columns, which `fill` gets from left to right.
pub fn three(ui: &mut Ui, fill: impl FnOnce([FormColumn; 3])) {
    // egui parts columns by the spacing of items, which the rows inside them need unchanged.
    let item_gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, GAP);
    ui.columns_const(|columns: &mut [Ui; 3]| {
        fill(columns.each_mut().map(|column| {
            column.spacing_mut().item_spacing.x = item_gap;
            FormColumn(column)
        }));
    });
    ui.spacing_mut().item_spacing.x = item_gap;
}
