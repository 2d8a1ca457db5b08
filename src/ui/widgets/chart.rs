//! A plot's frame, grid and axes, with a painter for what goes in it.
//!
//! Its owner keeps the bounds and handles the pointer.

use egui::{Align2, Color32, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, Vec2, vec2};
use egui_plot::{AxisHints, GridMark, HPlacement, Plot, PlotBounds, PlotPoint, PlotTransform};
use glam::DVec2;

use super::{Bounds, Tick, Ticks};
use crate::curve::Curve;
use crate::ui::theme;

const LEGEND_ROW_HEIGHT: f32 = 15.0;

/// The name of a line in a chart, and its colour.
#[derive(Clone, Copy)]
pub struct LegendEntry<'a> {
    pub name: &'a str,
    pub colour: Color32,
}

/// A plot whose frame and axes have been drawn, ready for its content to be painted.
#[derive(Clone)]
pub struct Chart {
    pub response: Response,
    /// A painter that is clipped to the plot.
    pub painter: Painter,
    transform: PlotTransform,
}

impl Chart {
    /// Fills the space that is left. The x title goes below, the y title in the top left corner.
    pub fn show(ui: &mut Ui, name: &str, bounds: Bounds, x: &Ticks, y: &Ticks) -> Self {
        let colours = theme::palette(ui);
        let title_height = if x.title.is_empty() { 2.0 } else { 18.0 };
        let size = (ui.available_size() - vec2(0.0, title_height + ui.spacing().item_spacing.y))
            .max(Vec2::splat(64.0));
        let x_axes = if x.marks.iter().any(|tick| !tick.note.is_empty()) {
            vec![
                label_row(AxisHints::new_x(), x, |tick| &tick.label, colours.text),
                label_row(AxisHints::new_x(), x, |tick| &tick.note, colours.subdued),
            ]
        } else {
            vec![label_row(AxisHints::new_x(), x, |tick| &tick.label, colours.subdued)]
        };
        let y_axis = label_row(AxisHints::new_y(), y, |tick| &tick.label, colours.subdued)
            .min_thickness(if y.marks.is_empty() { 8.0 } else { 42.0 });
        let mut y_axes = vec![y_axis];
        if !y.note_title.is_empty() {
            let right = AxisHints::new_y().placement(HPlacement::Right);
            y_axes
                .push(label_row(right, y, |tick| &tick.note, colours.subdued).min_thickness(26.0));
        }
        let plot = Plot::new(name)
            .width(size.x)
            .height(size.y)
            .sense(Sense::click_and_drag())
            .allow_drag(false)
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .allow_axis_zoom_drag(false)
            .allow_double_click_reset(false)
            .show_x(false)
            .show_y(false)
            .grid_color(colours.grid)
            .grid_spacing(1.0..=2.0)
            .custom_x_axes(x_axes)
            .custom_y_axes(y_axes)
            .x_grid_spacer(|_| grid_marks(x, bounds.size().x))
            .y_grid_spacer(|_| grid_marks(y, bounds.size().y))
            .show(ui, |plot| {
                plot.set_plot_bounds(PlotBounds::from_min_max(bounds.min.into(), bounds.max.into()))
            });

        let frame = *plot.transform.frame();
        let (below, _) = ui.allocate_exact_size(vec2(size.x, title_height), Sense::hover());
        let title = egui::pos2(frame.center().x, below.top() + 3.0);
        ui.painter().text(title, Align2::CENTER_TOP, &x.title, theme::small(), colours.subdued);
        let painter = ui.painter_at(frame);
        let corner = frame.left_top() + vec2(8.0, 6.0);
        painter.text(corner, Align2::LEFT_TOP, &y.title, theme::small(), colours.subdued);
        let corner = frame.right_top() + vec2(-8.0, 6.0);
        painter.text(corner, Align2::RIGHT_TOP, &y.note_title, theme::small(), colours.subdued);
        Self { response: plot.response.accessible_name(name), painter, transform: plot.transform }
    }

    /// Returns the plot's area on the screen, without its axes.
    pub fn frame(&self) -> Rect {
        *self.transform.frame()
    }

    /// Converts a point in the chart's units to a position on the screen.
    pub fn to_screen(&self, point: DVec2) -> Pos2 {
        self.transform.position_from_point(&PlotPoint::new(point.x, point.y))
    }

    /// Converts a position on the screen to a point in the chart's units.
    pub fn at_screen(&self, position: Pos2) -> DVec2 {
        let point = self.transform.value_from_position(position);
        DVec2::new(point.x, point.y)
    }

    /// Converts a movement on the screen to the chart's units.
    pub fn travel(&self, delta: Vec2) -> DVec2 {
        DVec2::from(self.transform.dvalue_dpos()) * DVec2::new(delta.x.into(), delta.y.into())
    }

    /// Returns the line of a function of x across the plot, sampled every two points of the screen.
    pub fn graph(&self, y_at: impl Fn(f64) -> f64) -> Vec<Pos2> {
        let frame = self.frame();
        let columns = (0..=(frame.width() / 2.0) as usize + 1)
            .map(|column| frame.left() + 2.0 * column as f32);
        let xs = columns.map(|column| self.at_screen(egui::pos2(column, 0.0)).x);
        let on_screen = xs.map(|x| self.to_screen(DVec2::new(x, y_at(x))));
        on_screen
            .filter(|point| !point.any_nan())
            .map(|point| frame.expand(2000.0).clamp(point))
            .collect()
    }

    pub fn line(&self, points: Vec<Pos2>, width: f32, colour: Color32) {
        self.painter.add(Shape::line(points, Stroke::new(width, colour)));
    }

    pub fn dashed_line(&self, points: &[Pos2], colour: Color32) {
        self.painter.extend(Shape::dashed_line(points, Stroke::new(1.2, colour), 5.0, 4.0));
    }

    pub fn horizontal_line(&self, y: f64, colour: Color32) {
        let y = self.transform.position_from_point_y(y);
        self.painter.hline(self.frame().x_range(), y, Stroke::new(1.0, colour));
    }

    pub fn vertical_line(&self, x: f64, colour: Color32) {
        let x = self.transform.position_from_point_x(x);
        self.painter.vline(x, self.frame().y_range(), Stroke::new(1.0, colour));
    }

    /// Shades the plot from one x to another, and returns the part of the band that shows.
    pub fn band(&self, from: f64, to: f64, colour: Color32) -> Rect {
        let [from, to] = [from, to].map(|x| self.transform.position_from_point_x(x));
        let rect = Rect::from_x_y_ranges(from..=to.max(from + 1.0), self.frame().y_range())
            .intersect(self.frame());
        self.painter.rect_filled(rect, 0.0, colour);
        rect
    }

    /// Paints the glowing dot that marks where the sound is now.
    pub fn live_dot(&self, point: DVec2, colour: Color32) {
        let centre = self.to_screen(point);
        self.painter.circle_filled(centre, 10.0, colour.gamma_multiply(0.25));
        self.painter.circle_filled(centre, 4.0, colour);
    }

    /// Names each line, in the bottom right corner.
    pub fn legend(&self, entries: &[LegendEntry]) {
        self.legend_ending_at(self.frame().right_bottom() - vec2(8.0, 6.0), entries);
    }

    /// Names each line, in the corner on the right that `curve` keeps away from.
    pub fn legend_clear_of(&self, curve: &Curve, entries: &[LegendEntry]) {
        let (start, end) = curve.span().into_inner();
        if curve.at(end) >= curve.at(start) {
            return self.legend(entries);
        }
        let height = LEGEND_ROW_HEIGHT * entries.len() as f32;
        self.legend_ending_at(self.frame().right_top() + vec2(-8.0, 6.0 + height), entries);
    }

    fn legend_ending_at(&self, mut corner: Pos2, entries: &[LegendEntry]) {
        for &LegendEntry { name, colour } in entries.iter().rev() {
            let galley = self.painter.layout_no_wrap(name.to_owned(), theme::small(), colour);
            let text = Align2::RIGHT_BOTTOM.anchor_size(corner, galley.size());
            // This dims any line that runs behind the entry.
            let backing = theme::palette(self.painter.ctx()).canvas.gamma_multiply(0.85);
            self.painter.rect_filled(text.with_min_x(text.left() - 20.0), 0.0, backing);
            self.painter.galley(text.min, galley, colour);
            let swatch = text.left() - 17.0..=text.left() - 5.0;
            self.painter.hline(swatch, text.center().y, Stroke::new(2.0, colour));
            corner.y -= LEGEND_ROW_HEIGHT;
        }
    }
}

/// Sets `axis` up to show the `text` of each tick.
fn label_row<'a>(
    axis: AxisHints<'a>,
    ticks: &'a Ticks,
    text: fn(&Tick) -> &String,
    colour: Color32,
) -> AxisHints<'a> {
    let label = move |mark: GridMark, _: &_| {
        let tick = ticks.marks.iter().find(|tick| tick.position == mark.value);
        tick.map(text).cloned().unwrap_or_default()
    };
    axis.formatter(label)
        .tick_label_color(colour)
        .tick_label_font(theme::small())
        .label_spacing(1.0..=2.0)
        .min_thickness(15.0)
}

/// Returns the grid lines. egui_plot fades a line by its step, so each claims the whole axis.
fn grid_marks(ticks: &Ticks, axis_length: f64) -> Vec<GridMark> {
    let mark = |tick: &Tick| GridMark { value: tick.position, step_size: axis_length };
    ticks.marks.iter().map(mark).collect()
}
