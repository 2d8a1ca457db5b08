//! What both a key and the context menu can do to the selected points.

use egui::Ui;

use super::CurveEditor;
use super::draft::Draft;
use crate::curve::Curve;
use crate::exchange::curve_table;
use crate::ui::widgets::notice;
use crate::units::counted;

impl CurveEditor {
    pub(super) fn delete_selection(&mut self, draft: &mut Draft) {
        draft.edit("Delete points").remove(&self.selected);
        self.selected.clear();
    }

    /// Copies the selected points as text, or the whole curve if none is selected.
    pub(super) fn copy(&self, ui: &Ui, curve: &Curve) {
        let points = if self.selected.is_empty() {
            curve.points().to_vec()
        } else {
            self.selected_points(curve).collect()
        };
        notice::confirm(ui, format!("Copied {} as text", counted(points.len(), "point")));
        ui.copy_text(curve_table::to_clipboard(points.into_iter()));
    }

    /// Lays the points in `text` over the curve, and selects them.
    pub(super) fn paste(&mut self, ui: &Ui, draft: &mut Draft, text: &str) {
        match curve_table::from_clipboard(text, draft.curve.domain()) {
            Ok(pasted) => self.selected = draft.edit("Paste points").overlay(&pasted),
            Err(error) => notice::refuse(ui, error),
        }
    }
}
