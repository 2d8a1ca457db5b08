//! What the curve editor draws.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::picking::Handle;
use super::state::Drag;
use super::{Backdrop, CurveEditor, Dot};
use crate::curve::{Curve, Point};
use crate::ui::theme;
use crate::ui::widgets::{Chart, LegendEntry};
use crate::units::format_number;

impl CurveEditor {
    pub(super) fn paint(&self, ui: &Ui, chart: &Chart, curve: &Curve, backdrop: &Backdrop) {
        let colours = theme::palette(ui);
        self.paint_backdrop(ui, chart, curve, backdrop);
        chart.line(self.graph(chart, |x| curve.at(x)), 2.2, colours.blue);
        let heard = backdrop.live_x.map(|x| Dot { x, colour: colours.green });
        for &Dot { x, colour } in backdrop.game_dots.iter().chain(&heard) {
            chart.live_dot(self.to_plot(Point::linear(x, curve.at(x))), colour);
        }

        let hovered = match chart.response.hover_pos() {
            Some(pointer) if !self.uses_pencil => self.handle_at(chart, curve, pointer),
            _ => None,
        };
        self.paint_points(ui, chart, curve, hovered);
        self.paint_gesture(ui, chart, curve, hovered);
        let labelled = match (&self.drag, hovered) {
            (Some(Drag::Points { .. }), _) if self.selected.len() == 1 => {
                self.selected_points(curve).next()
            }
            (None, Some(Handle::Point(index))) => curve.points().get(index).copied(),
            _ => None,
        };
        if let Some(point) = labelled {
            self.paint_values(ui, chart, curve, point, backdrop);
        }
    }

    fn paint_backdrop(&self, ui: &Ui, chart: &Chart, curve: &Curve, backdrop: &Backdrop) {
        let colours = theme::palette(ui);
        if let Some(used) = backdrop.used_x
            && used.high > used.low
        {
            let fill = colours.blue.gamma_multiply(0.07);
            let band =
                chart.band(self.x_axis.to_plot(used.low), self.x_axis.to_plot(used.high), fill);
            if band.width() > 110.0 {
                let foot = band.center_bottom() - vec2(0.0, 6.0);
                let text = "Used by this shot";
                chart.painter.text(
                    foot,
                    Align2::CENTER_BOTTOM,
                    text,
                    theme::small(),
                    colours.faint,
                );
            }
        }
        chart.horizontal_line(0.0, colours.hover);
        let mut legend = Vec::new();
        for reference in &backdrop.references {
            let line = self.graph(chart, &reference.y_at);
            chart.dashed_line(&line, reference.colour);
            legend.push(LegendEntry { name: reference.name, colour: reference.colour });
        }
        chart.legend_clear_of(curve, &legend);
    }

    /// Paints the selection box, the pencil's stroke, or the handle that bends a segment.
    fn paint_gesture(&self, ui: &Ui, chart: &Chart, curve: &Curve, hovered: Option<Handle>) {
        let colours = theme::palette(ui);
        match (&self.drag, chart.response.hover_pos()) {
            (Some(Drag::Box { corner, .. }), Some(pointer)) => {
                let area = Rect::from_two_pos(*corner, pointer);
                let fill = colours.accent.gamma_multiply(0.15);
                let edge = Stroke::new(1.0, colours.accent);
                chart.painter.rect(area, 0.0, fill, edge, StrokeKind::Inside);
            }
            (Some(Drag::Stroke { positions, .. }), _) => {
                chart.line(positions.clone(), 2.0, colours.strong);
            }
            (None | Some(Drag::Bend { .. }), Some(pointer)) if !self.uses_pencil => {
                if let Some(bend) = self.bend_handle(chart, curve, pointer) {
                    let radius = if hovered == Some(bend.handle) { 4.5 } else { 3.0 };
                    chart.painter.circle_filled(bend.position, radius, colours.blue);
                }
            }
            _ => {}
        }
    }

    fn paint_points(&self, ui: &Ui, chart: &Chart, curve: &Curve, hovered: Option<Handle>) {
        let colours = theme::palette(ui);
        for (index, &point) in curve.points().iter().enumerate() {
            let centre = chart.to_screen(self.to_plot(point));
            let radius = if hovered == Some(Handle::Point(index)) { 6.0 } else { 4.5 };
            let (fill, edge) = match self.selected.contains(&index) {
                true => (colours.strong, colours.strong),
                false if curve.is_locked(index) => (colours.canvas, colours.subdued),
                false => (colours.canvas, colours.blue),
            };
            if curve.is_locked(index) {
                let square = Rect::from_center_size(centre, Vec2::splat(9.0));
                chart.painter.rect(square, 1.0, fill, Stroke::new(1.6, edge), StrokeKind::Middle);
            } else {
                chart.painter.circle(centre, radius, fill, Stroke::new(1.8, edge));
            }
        }
    }

    /// Paints a point's values in a label above it.
    fn paint_values(
        &self,
        ui: &Ui,
        chart: &Chart,
        curve: &Curve,
        point: Point,
        backdrop: &Backdrop,
    ) {
        let colours = theme::palette(ui);
        let x = curve.domain().x.unit.label(&format_number(point.x, 4));
        let mut y = curve.domain().y.unit.label(&format_number(point.y, 2));
        if let Some(scale) = &backdrop.second_y {
            y += &format!(" ({} {})", scale.title, (scale.label)(point.y));
        }
        let note = (backdrop.x_note)(point.x);
        let text =
            if note.is_empty() { format!("{y} at {x}") } else { format!("{y} at {x}  ({note})") };
        let galley = chart.painter.layout_no_wrap(text, theme::small(), colours.strong);
        let above = chart.to_screen(self.to_plot(point)) - vec2(0.0, 24.0);
        let room = chart.frame().shrink2(galley.size() / 2.0 + vec2(8.0, 6.0));
        let label = Rect::from_center_size(above.max(room.min).min(room.max), galley.size());
        chart.painter.rect_filled(label.expand2(vec2(6.0, 3.0)), theme::RADIUS, colours.field);
        chart.painter.galley(label.min, galley, colours.strong);
    }
}
