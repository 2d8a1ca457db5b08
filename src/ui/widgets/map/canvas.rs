//! The map's ground, its zoom, and the conversion between the world and the screen.

use egui::{Align2, Painter, Pos2, Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use glam::{DVec3, Vec3Swizzles};

use super::labels::Labels;
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{nice_step, notice};
use crate::units::{Unit, format_number, round_to};

/// Grid lines are at least this many points apart on the screen.
const MIN_GRID_SPACING: f64 = 44.0;
const HINT: &str = "Drag anything to move it  ·  Shift moves finely  ·  Esc cancels  ·  \
    Drag the ground to pan  ·  Wheel zooms  ·  Double-click zooms to fit";

/// The part of the world that a map shows, in game units.
#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    pub centre: DVec3,
    /// The distance from the centre to the nearer edge.
    pub radius: f64,
}

/// A map whose ground has been drawn, ready for its content to be painted.
pub struct Map {
    pub response: Response,
    pub painter: Painter,
    pub labels: Labels,
    centre: DVec3,
    /// The number of points on the screen for each game unit.
    pub(super) scale: f64,
}

impl Map {
    /// Fills the space that is left. The view is shifted by `offset`, to follow something that moves.
    pub fn show(ui: &mut Ui, viewport: &mut Viewport, offset: DVec3, unit: Unit) -> Self {
        let size = ui.available_size().max(Vec2::splat(64.0));
        let (response, painter) = ui.allocate_painter(size, Sense::click_and_drag());
        let mut map = Self {
            centre: viewport.centre + offset,
            scale: f64::from(response.rect.size().min_elem()) / 2.0 / viewport.radius,
            response: response.accessible_name("Stage"),
            painter,
            labels: Labels::default(),
        };
        if let Some(pointer) = map.response.hover_pos() {
            map.zoom(ui, viewport, pointer);
            notice::hint(ui, HINT);
        }
        map.paint_ground(theme::palette(ui), unit);
        map
    }

    /// Paints the labels, once everything that they must keep off is on the map.
    pub fn paint_labels(&mut self, ui: &Ui) {
        self.labels.paint(ui, &self.painter, self.response.rect);
    }

    /// Converts a position in the world to one on the screen.
    pub fn to_screen(&self, position: DVec3) -> Pos2 {
        let offset = ((position - self.centre).xy() * self.scale).clamp_length_max(1e6);
        self.response.rect.center() + vec2(offset.x as f32, -offset.y as f32)
    }

    /// Converts a position on the screen to one in the world.
    pub fn at_screen(&self, position: Pos2) -> DVec3 {
        self.centre + self.travel(position - self.response.rect.center())
    }

    /// Rounds a position in the world to the decimals that one pixel can tell apart.
    pub fn rounded(&self, position: DVec3) -> DVec3 {
        position.map(|value| round_to(value, self.scale.log10().ceil() as i32))
    }

    /// Converts a movement on the screen to game units.
    pub(super) fn travel(&self, delta: Vec2) -> DVec3 {
        DVec3::new(delta.x.into(), (-delta.y).into(), 0.0) / self.scale
    }

    /// Follows the wheel or a pinch, keeping what is under the pointer where it is.
    fn zoom(&self, ui: &Ui, viewport: &mut Viewport, pointer: Pos2) {
        let factor =
            ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
        let radius = (viewport.radius / f64::from(factor)).clamp(1e-3, 1e13);
        viewport.centre +=
            (self.at_screen(pointer) - self.centre) * (1.0 - radius / viewport.radius);
        viewport.radius = radius;
    }

    /// Paints the background, the grid, and a scale bar as long as one square.
    fn paint_ground(&mut self, colours: &Palette, unit: Unit) {
        let rect = self.response.rect;
        let edge = Stroke::new(1.0, colours.divider);
        self.painter.rect(rect, 2.0, colours.canvas, edge, StrokeKind::Inside);

        let step = nice_step(MIN_GRID_SPACING / self.scale);
        let spacing = (step * self.scale) as f32;
        let corner = self.to_screen((self.at_screen(rect.left_bottom()) / step).ceil() * step);
        let grid = Stroke::new(1.0, colours.grid);
        for line in 0..=(rect.size().max_elem() / spacing) as usize {
            self.painter.vline(corner.x + spacing * line as f32, rect.y_range(), grid);
            self.painter.hline(rect.x_range(), corner.y - spacing * line as f32, grid);
        }

        let start = rect.left_bottom() + vec2(10.0, -10.0);
        self.painter.hline(start.x..=start.x + spacing, start.y, Stroke::new(2.0, colours.subdued));
        let label = unit.label(&format_number(step, 4));
        let above = start - vec2(0.0, 4.0);
        let text =
            self.painter.text(above, Align2::LEFT_BOTTOM, label, theme::small(), colours.subdued);
        self.labels.add(text.union(Rect::from_pos(start + vec2(spacing, 1.0))), None);
    }
}
