//! One frame of the editor, from the toolbar to the paint.

use egui::{Frame, Panel, Ui};

use super::axis::Axis;
use super::draft::Draft;
use super::{Backdrop, CurveAction, CurveEditor};
use crate::curve::Curve;
use crate::ui::widgets::{Bounds, Chart};

impl CurveEditor {
    /// Fills the space that is left. `extra_tools` adds controls at the right of the toolbar.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        curve: &Curve,
        backdrop: &Backdrop,
        extra_tools: impl FnOnce(&mut Ui),
    ) -> Option<CurveAction> {
        if self.point_count != curve.points().len() {
            // An undo has added or removed points, so the indices mean other points now.
            self.selected.clear();
        }
        self.y_axis =
            if curve.domain().is_y_logarithmic { Axis::Logarithmic } else { Axis::Linear };
        let mut draft = Draft::new(curve);
        self.show_toolbar(ui, &mut draft, extra_tools);
        let footer = Panel::bottom("point fields").frame(Frame::NONE).show_separator_line(false);
        footer.show(ui, |ui| self.show_point_fields(ui, &mut draft, backdrop));

        let bounds = self.update_bounds(curve, backdrop);
        let chart = self.show_chart(ui, bounds, backdrop);
        self.handle_pointer(ui, &chart, &mut draft);
        self.handle_keys(ui, &chart, &mut draft);
        self.paint(ui, &chart, &draft.curve, backdrop);

        self.chart = Some(chart);
        self.point_count = draft.curve.points().len();
        draft.into_action(curve)
    }

    fn show_chart(&self, ui: &mut Ui, bounds: Bounds, backdrop: &Backdrop) -> Chart {
        let size = ui.available_size();
        let mut x_ticks = self.x_axis.x_ticks(bounds, size.x).titled(backdrop.x_title);
        for tick in &mut x_ticks.marks {
            tick.note = (backdrop.x_note)(self.x_axis.value_at(tick.position));
        }
        let mut y_ticks = self.y_axis.y_ticks(bounds, size.y).titled(backdrop.y_title);
        if let Some(scale) = &backdrop.second_y {
            y_ticks.note_title = scale.title.to_owned();
            for tick in &mut y_ticks.marks {
                tick.note = (scale.label)(self.y_axis.value_at(tick.position));
            }
        }
        Chart::show(ui, "Curve", bounds, &x_ticks, &y_ticks)
    }
}
