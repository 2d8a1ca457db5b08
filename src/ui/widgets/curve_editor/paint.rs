//! What the curve editor draws.

use egui::{Align2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use glam::DVec2;

use super::pointer::{Drag, Target};
use super::{Backdrop, CurveEditor};
use crate::curve::{Curve, Point};
use crate::ui::theme;
use crate::ui::widgets::Chart;
use crate::units::format_number;

impl CurveEditor {
    pub(super) fn paint(&self, ui: &Ui, chart: &Chart, curve: &Curve, backdrop: &Backdrop) {
        let colours = theme::palette(ui);
        if let Some(used) = backdrop.used.filter(|used| used.high > used.low) {
            let band = chart.band(
                self.axis.to_plot(used.low),
                self.axis.to_plot(used.high),
                colours.blue.gamma_multiply(0.07),
            );
            if band.width() > 110.0 {
                let corner = band.center_bottom() - vec2(0.0, 6.0);
                chart.painter.text(
                    corner,
                    Align2::CENTER_BOTTOM,
                    "Used by this shot",
                    theme::small(),
                    colours.faint,
                );
            }
        }
        chart.level(0.0, colours.hover);
        for ghost in &backdrop.ghosts {
            chart.dashes(
                &chart.graph(|place| (ghost.y_at)(self.axis.value_at(place))),
                ghost.colour,
            );
        }
        chart.legend(
            &backdrop.ghosts.iter().map(|ghost| (ghost.name, ghost.colour)).collect::<Vec<_>>(),
        );
        chart.line(chart.graph(|place| curve.at(self.axis.value_at(place))), 2.2, colours.blue);
        if let Some(x) = backdrop.live {
            chart.live_dot(DVec2::new(self.axis.to_plot(x), curve.at(x)), colours.green);
        }

        let pointer = chart.response.hover_pos();
        let hovered =
            pointer.filter(|_| !self.pencil).and_then(|at| self.target_at(chart, curve, at));
        self.paint_points(ui, chart, curve, hovered);
        match (&self.drag, pointer) {
            (Some(Drag::Box { from, .. }), Some(to)) => {
                let (fill, edge) =
                    (colours.accent.gamma_multiply(0.15), Stroke::new(1.0, colours.accent));
                chart.painter.rect(
                    Rect::from_two_pos(*from, to),
                    0.0,
                    fill,
                    edge,
                    StrokeKind::Inside,
                );
            }
            (Some(Drag::Stroke { places, .. }), _) => {
                chart.line(places.clone(), 2.0, colours.strong)
            }
            (None | Some(Drag::Bend { .. }), Some(pointer)) if !self.pencil => {
                if let Some((segment, place)) = self.bend_handle(chart, curve, pointer) {
                    let lit = hovered == Some(Target::Bend(segment));
                    chart.painter.circle_filled(place, if lit { 4.5 } else { 3.0 }, colours.blue);
                }
            }
            _ => {}
        }
        let described = match (&self.drag, hovered) {
            (Some(Drag::Points { .. }), _) if self.selected.len() == 1 => {
                self.selected_points(curve).next()
            }
            (None, Some(Target::Point(index))) => curve.points().get(index).copied(),
            _ => None,
        };
        if let Some(point) = described {
            self.describe(ui, chart, curve, point, backdrop);
        }
    }

    fn paint_points(&self, ui: &Ui, chart: &Chart, curve: &Curve, hovered: Option<Target>) {
        let colours = theme::palette(ui);
        for (index, &point) in curve.points().iter().enumerate() {
            let centre = chart.to_screen(self.plot_point(point));
            let radius = if hovered == Some(Target::Point(index)) { 6.0 } else { 4.5 };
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

    /// A point's values, beside it.
    fn describe(&self, ui: &Ui, chart: &Chart, curve: &Curve, point: Point, backdrop: &Backdrop) {
        let (colours, domain) = (theme::palette(ui), curve.domain());
        let (x, y) = (
            domain.x.unit.label(&format_number(point.x, 4)),
            domain.y.unit.label(&format_number(point.y, 2)),
        );
        let note = Some((backdrop.x_note)(point.x)).filter(|note| !note.is_empty());
        let text =
            note.map_or_else(|| format!("{y} at {x}"), |note| format!("{y} at {x}  ({note})"));
        let galley = chart.painter.layout_no_wrap(text, theme::small(), colours.strong);
        let above = chart.to_screen(self.plot_point(point)) - vec2(0.0, 24.0);
        let room = chart.frame().shrink2(galley.size() / 2.0 + vec2(8.0, 6.0));
        let label = Rect::from_center_size(above.max(room.min).min(room.max), galley.size());
        chart.painter.rect_filled(label.expand2(vec2(6.0, 3.0)), theme::RADIUS, colours.field);
        chart.painter.galley(label.min, galley, colours.strong);
    }
}
