//! The controls above and below the curve.

use egui::Ui;

use super::axis::Axis;
use super::draft::Draft;
use super::state::Scaling;
use super::{Backdrop, CurveEditor};
use crate::curve::Point;
use crate::ui::widgets::{self, DropDown, Icon, NumberField, caption, flat_button, icon_button};
use crate::units::{Setting, Unit, counted};

const SCALE: Setting = Setting::new("Scale curve", Unit::PERCENT, -1000.0, 1000.0);

impl CurveEditor {
    pub(super) fn show_toolbar(
        &mut self,
        ui: &mut Ui,
        draft: &mut Draft,
        extra_tools: impl FnOnce(&mut Ui),
    ) {
        widgets::bar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            self.tool_buttons(ui);
            widgets::tighten_buttons(ui, 310.0);
            ui.add_space(4.0);
            self.view_buttons(ui, draft);
            widgets::from_right(ui, |ui| {
                extra_tools(ui);
                self.scale_field(ui, draft);
            });
        });
    }

    fn tool_buttons(&mut self, ui: &mut Ui) {
        let help = "Select and move points.\nP";
        if icon_button(ui, Icon::Pointer, !self.uses_pencil, "Pointer", help).clicked() {
            self.uses_pencil = false;
        }
        let help = "Draw freehand. The stroke becomes a few points.\nP";
        if icon_button(ui, Icon::Pencil, self.uses_pencil, "Pencil", help).clicked() {
            self.uses_pencil = true;
        }
        let help = "The grid that a moved point's value snaps to.";
        DropDown::new("Snap", 88.0).choose(ui, &mut self.snap, help);
    }

    fn view_buttons(&mut self, ui: &mut Ui, draft: &Draft) {
        let help = "Zoom to the selected points, or to the whole curve.\nF";
        if icon_button(ui, Icon::Frame, false, "Frame", help).clicked() {
            self.frame_selection(&draft.curve);
        }
        let help = "Zoom to the part of the curve that this shot uses.\nShift+F";
        if flat_button(ui, false, "Fit shot", help).clicked() {
            self.bounds = None;
        }
        let is_logarithmic = self.x_axis == Axis::Logarithmic;
        let help = "Use a logarithmic axis, on which the physical curve is a straight line.";
        if icon_button(ui, Icon::Logarithmic, is_logarithmic, "Logarithmic axis", help).clicked() {
            self.x_axis = if is_logarithmic { Axis::Linear } else { Axis::Logarithmic };
            self.bounds = None;
        }
    }

    /// Scales from the curve as it was when the drag began, and then springs back to 100 %.
    fn scale_field(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let at_rest = || Scaling { original: draft.curve.clone(), percent: 100.0 };
        let mut scaling = self.scaling.take().unwrap_or_else(at_rest);
        let field =
            NumberField::new(SCALE, 0.5).prefix("Scale ").show(ui, 88.0, &mut scaling.percent);
        if field.changed() {
            let curve = draft.edit("Scale curve");
            curve.clone_from(&scaling.original);
            curve.scale(scaling.percent / 100.0);
        }
        self.scaling = field.dragged().then_some(scaling);
        field.on_hover_text("Drag or type a percentage to make the whole curve taller or flatter.");
    }

    /// Shows the values of the first selected point. A change applies to all that are selected.
    pub(super) fn show_point_fields(&self, ui: &mut Ui, draft: &mut Draft, backdrop: &Backdrop) {
        widgets::bar(ui, |ui| {
            let first = self.selected.first().zip(self.selected_points(&draft.curve).next());
            let Some((&index, mut point)) = first else {
                caption(ui, "Double-click to add a point. Select one to type its values.");
                return;
            };
            ui.push_id(index, |ui| {
                if self.selected.len() > 1 {
                    caption(ui, counted(self.selected.len(), "point"));
                } else {
                    if draft.curve.is_locked(index) {
                        ui.disable();
                    }
                    self.x_field(ui, draft, point, backdrop);
                }
                self.y_field(ui, draft, point);
            });
            caption(ui, "Shape");
            let help = "The shape of the segment to the right of the point.";
            let width = ui.available_width().min(150.0);
            if DropDown::new("Shape", width).choose(ui, &mut point.shape, help) {
                for &index in &self.selected {
                    draft.edit("Change shape").set_shape(index, point.shape);
                }
            }
        });
    }

    fn x_field(
        &self,
        ui: &mut Ui,
        draft: &mut Draft,
        Point { mut x, .. }: Point,
        backdrop: &Backdrop,
    ) {
        let setting = draft.curve.domain().x;
        caption(ui, setting.name);
        let field = NumberField::new(setting, setting.max * 1e-6).or_parse(backdrop.x_from_note);
        let help =
            "Move the point along the axis. You can also type the unit that is shown under it.";
        if field.show(ui, 72.0, &mut x).on_hover_text(help).changed() {
            draft.edit("Move points").move_points(&self.selected, |point| (x, point.y));
        }
    }

    fn y_field(&self, ui: &mut Ui, draft: &mut Draft, Point { mut y, .. }: Point) {
        let setting = draft.curve.domain().y;
        caption(ui, setting.name);
        let differs = self.selected_points(&draft.curve).any(|point| point.y != y);
        let field = NumberField::new(setting, setting.max * 1e-4).mixed(differs.then_some("Mixed"));
        let help = "Set the value of every selected point. You can type other units and sums, such as 7 st + 50.";
        if field.show(ui, 84.0, &mut y).on_hover_text(help).changed() {
            draft.edit("Move points").move_points(&self.selected, |point| (point.x, y));
        }
    }
}
