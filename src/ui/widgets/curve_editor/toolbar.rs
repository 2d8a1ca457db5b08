//! The controls above and below the curve.

use egui::Ui;

use super::axis::Axis;
use super::{Backdrop, CurveEditor, Draft};
use crate::ui::widgets::{
    self, Choice, Icon, NumberField, caption, choice, flat_button, icon_button, variants,
};
use crate::units::{Setting, Unit, counted};

const SCALE: Setting = Setting::new("Scale curve", Unit::PERCENT, -1000.0, 1000.0);

impl CurveEditor {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, draft: &mut Draft, extras: impl FnOnce(&mut Ui)) {
        widgets::bar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            self.pencil &= !icon_button(
                ui,
                Icon::Pointer,
                !self.pencil,
                "Pointer",
                "Select and move points.\nP",
            )
            .clicked();
            let help = "Draw freehand. The stroke becomes a few points.\nP";
            self.pencil |= icon_button(ui, Icon::Pencil, self.pencil, "Pencil", help).clicked();
            let (response, snap) = choice(ui, "Snap", 88.0, self.snap.label(), variants());
            response.on_hover_text("The grid that a moved point's value snaps to.");
            self.snap = snap.unwrap_or(self.snap);
            widgets::tighten(ui, 290.0);
            ui.add_space(4.0);

            if icon_button(
                ui,
                Icon::Frame,
                false,
                "Frame",
                "Frame the selection, or the whole curve.\nF",
            )
            .clicked()
            {
                self.frame_selection(&draft.curve);
            }
            let mut reframe =
                flat_button(ui, false, "Shot", "Frame the stretch that this shot uses.\nShift+F")
                    .clicked();
            let logarithmic = self.axis == Axis::Logarithmic;
            if flat_button(
                ui,
                logarithmic,
                "Log",
                "A logarithmic axis, on which physics is a straight line.",
            )
            .clicked()
            {
                self.axis = if logarithmic { Axis::Linear } else { Axis::Logarithmic };
                reframe = true;
            }
            if reframe {
                self.bounds = None;
            }
            widgets::from_right(ui, |ui| {
                extras(ui);
                self.scale_field(ui, draft);
            });
        });
    }

    /// Scales from the curve as it was when the drag began, and then springs back to 100 %.
    fn scale_field(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let (origin, mut percent) =
            self.scaling.take().unwrap_or_else(|| (draft.curve.clone(), 100.0));
        let field = NumberField::new(SCALE, 0.5).show(ui, 56.0, &mut percent);
        if field.changed() {
            let curve = draft.edit("Scale curve");
            *curve = origin.clone();
            curve.scale(percent / 100.0);
        }
        self.scaling = field.dragged().then_some((origin, percent));
        field.on_hover_text("Drag or type to scale every point's value.");
        if ui.available_width() > 28.0 {
            caption(ui, "Scale");
        }
    }

    pub(super) fn point_fields(&mut self, ui: &mut Ui, draft: &mut Draft, backdrop: &Backdrop) {
        let index = self.selected.first().copied();
        widgets::bar(ui, |ui| {
            let Some((index, first)) = index.zip(self.selected_points(&draft.curve).next()) else {
                caption(ui, "Double-click to add a point. Select one to type its values.");
                return;
            };
            let (domain, several) = (draft.curve.domain(), self.selected.len() > 1);
            let (mut x, mut y) = (first.x, first.y);
            ui.push_id(index, |ui| {
                if !several && draft.curve.is_locked(index) {
                    ui.disable();
                }
                if several {
                    caption(ui, counted(self.selected.len(), "point"));
                } else {
                    caption(ui, domain.x.name);
                    let field = NumberField::new(domain.x, domain.x.max * 1e-6)
                        .or_parse(backdrop.x_from_note);
                    if field
                        .show(ui, 72.0, &mut x)
                        .on_hover_text("Also takes the unit shown under the axis.")
                        .changed()
                    {
                        draft.edit("Move points").move_points(&self.selected, |point| (x, point.y));
                    }
                }
                caption(ui, domain.y.name);
                let field = NumberField::new(domain.y, domain.y.max * 1e-4).show(ui, 84.0, &mut y);
                if field
                    .on_hover_text(
                        "Sets every selected point. Takes other units and sums: 7 st + 50.",
                    )
                    .changed()
                {
                    draft.edit("Move points").move_points(&self.selected, |point| (point.x, y));
                }
            });
            caption(ui, "Shape");
            let (response, shape) = choice(
                ui,
                "Shape",
                ui.available_width().min(150.0),
                first.shape.label(),
                variants(),
            );
            response.on_hover_text("The shape of the segment to the right of the point.");
            for (&index, shape) in self.selected.iter().zip(shape.into_iter().cycle()) {
                draft.edit("Change shape").set_shape(index, shape);
            }
        });
    }
}
