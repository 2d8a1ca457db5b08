//! The spectrogram, with the curve of the pass and the edges of the loop to drag on it.

use std::ops::Range;

use egui::{
    Color32, ColorImage, Context, CursorIcon, Rect, Response, Role, Sense, Stroke, TextureHandle,
    TextureOptions, Ui, WidgetInfo, pos2, vec2,
};
use glam::{DVec2, dvec2};

use crate::audio::{Fit, Spectrogram, Swoop};
use crate::ui::theme;
use crate::ui::widgets::{Bounds, Chart, Tick, Ticks, notice};
use crate::units::{Hertz, Ratio, Seconds};

const HEIGHT: f32 = 270.0;
/// A point or an edge can be picked up from this many points away.
const GRAB_DISTANCE: f32 = 8.0;
/// The curve's outer points are this many widths from the closest point.
const KNEE: f64 = 2.0;
/// A dragged swoop is at least this many seconds wide.
const MIN_WIDTH: f64 = 0.005;
/// The edges of a dragged region stay this many seconds apart.
const MIN_REGION: f64 = 0.25;
/// A fitted curve is first shown with at least this many cents above and below it.
const MIN_HEADROOM: f64 = 700.0;
const HINT: &str = "Drag a point to change the pass  ·  The wheel zooms  ·  Drag elsewhere to pan";

/// A spectrogram, on which x is seconds in the recording and y is cents above 1 Hz.
pub struct Picture {
    /// White, as opaque as the sound is strong, so that it takes the colour of either theme.
    texture: TextureHandle,
    /// All that the texture covers.
    extent: Bounds,
    shown: Bounds,
    /// The y of the curve at the closest point.
    pitch: f64,
}

impl Picture {
    pub fn new(spectrogram: &Spectrogram, fit: Option<Fit>, ctx: &Context) -> Self {
        let Spectrogram { columns, times, hertz } = spectrogram;
        let rows = (0..columns[0].len()).rev();
        let strengths = rows.flat_map(|row| columns.iter().map(move |column| column[row]));
        let pixels = strengths.map(|strength| Color32::WHITE.gamma_multiply(strength.powf(1.5)));
        let image = ColorImage::new([columns.len(), columns[0].len()], pixels.collect());
        let texture = ctx.load_texture("spectrogram", image, TextureOptions::LINEAR);
        let extent = Bounds {
            min: dvec2(times.start, y_of(hertz.start)),
            max: dvec2(times.end, y_of(hertz.end)),
        };

        let middle = extent.min.midpoint(extent.max).y;
        let mut picture = Self { texture, extent, shown: extent, pitch: middle };
        if let Some(Fit { swoop, pitch, .. }) = fit {
            picture.pitch = y_of(pitch);
            let headroom = (1.5 * swoop.shift(times.start).abs()).max(MIN_HEADROOM);
            picture.shown.min.y = picture.pitch - headroom;
            picture.shown.max.y = picture.pitch + headroom;
            picture.keep_within_extent();
        }
        picture
    }

    /// `region` and `playhead` are in seconds of the recording.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        swoop: &mut Swoop,
        region: Option<&mut Range<f64>>,
        playhead: Option<f64>,
    ) {
        let Bounds { min, max } = self.shown;
        let x = Ticks::even(min.x, max.x, 12.0, |time| Seconds(time).to_string());
        let size = vec2(ui.available_width(), HEIGHT);
        let y = hertz_ticks(min.y..max.y);
        let chart =
            ui.allocate_ui(size, |ui| Chart::show(ui, "Spectrogram", self.shown, &x, &y)).inner;
        let colours = theme::palette(ui);
        let corners = [self.extent.min, self.extent.max].map(|corner| chart.to_screen(corner));
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        chart.painter.image(self.texture.id(), Rect::from_points(&corners), whole, colours.blue);

        if let Some(region) = region {
            self.region(ui, &chart, region);
        }
        self.curve(ui, &chart, swoop);
        if let Some(time) = playhead {
            chart.vertical_line(time, colours.strong);
        }
        self.follow_pointer(ui, &chart);
    }

    fn curve(&mut self, ui: &Ui, chart: &Chart, swoop: &mut Swoop) {
        let colours = theme::palette(ui);
        let line = chart.graph(|time| self.pitch + swoop.shift(time));
        if swoop.mach > 0.0 {
            chart.line(line, 1.5, colours.orange);
        } else {
            chart.dashed_line(&line, colours.orange);
        }
        for (name, side) in [("Approach", -1.0), ("Departure", 1.0), ("Closest point", 0.0)] {
            let time = swoop.heard_time(side * KNEE * swoop.width);
            // A point that has left the picture waits at its edge.
            let centre = chart.to_screen(dvec2(time, self.pitch + swoop.shift(time)));
            let centre = chart.frame().shrink(GRAB_DISTANCE).clamp(centre);
            let rect = Rect::from_center_size(centre, egui::Vec2::splat(2.0 * GRAB_DISTANCE));
            let handle = handle(ui, chart, rect, name, CursorIcon::Move);
            let fill =
                if handle.hovered() || handle.dragged() { colours.strong } else { colours.orange };
            chart.painter.circle(centre, 4.5, fill, Stroke::new(1.5, colours.canvas));
            let is_moved = handle.dragged() && handle.drag_delta() != egui::Vec2::ZERO;
            let Some(pointer) = handle.interact_pointer_pos().filter(|_| is_moved) else {
                continue;
            };
            let DVec2 { x, y } = chart.at_screen(chart.frame().clamp(pointer));
            if side == 0.0 {
                swoop.time = x;
                self.pitch = y;
            } else {
                *swoop = with_knee(*swoop, side, x, y - self.pitch);
            }
        }
    }

    fn region(&self, ui: &Ui, chart: &Chart, region: &mut Range<f64>) {
        let colours = theme::palette(ui);
        let shade = colours.canvas.gamma_multiply(0.6);
        chart.band(self.shown.min.x - 1.0, region.start, shade);
        chart.band(region.end, self.shown.max.x + 1.0, shade);
        let Range { start, end } = *region;
        let edges = [
            ("Region start marker", &mut region.start, 0.0..(end - MIN_REGION).max(0.0)),
            ("Region end marker", &mut region.end, start + MIN_REGION..f64::INFINITY),
        ];
        for (name, time, limits) in edges {
            let frame = chart.frame();
            let x = frame.x_range().shrink(1.0).clamp(chart.to_screen(dvec2(*time, 0.0)).x);
            let rect =
                Rect::from_x_y_ranges(x - GRAB_DISTANCE..=x + GRAB_DISTANCE, frame.y_range());
            let handle = handle(ui, chart, rect, name, CursorIcon::ResizeHorizontal);
            let colour =
                if handle.hovered() || handle.dragged() { colours.strong } else { colours.green };
            chart.painter.vline(x, frame.y_range(), Stroke::new(2.0, colour));
            if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
                let wanted = chart.at_screen(pointer).x.clamp(self.shown.min.x, self.shown.max.x);
                *time = wanted.clamp(limits.start, limits.end);
            }
        }
    }

    fn follow_pointer(&mut self, ui: &Ui, chart: &Chart) {
        if let Some(pointer) = chart.response.hover_pos() {
            let factor =
                ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp());
            self.shown.zoom(DVec2::splat(factor.into()), chart.at_screen(pointer));
            notice::hint(ui, HINT);
        }
        self.shown.pan(-chart.travel(chart.response.drag_delta()));
        self.keep_within_extent();
    }

    fn keep_within_extent(&mut self) {
        let size = self.shown.size().min(self.extent.size());
        let min = self.shown.min.min(self.extent.max - size).max(self.extent.min);
        self.shown = Bounds { min, max: min + size };
    }
}

/// Makes `rect` something to drag, which a screen reader can find by its name.
fn handle(ui: &Ui, chart: &Chart, rect: Rect, name: &str, cursor: CursorIcon) -> Response {
    let handle = ui.interact(rect, chart.response.id.with(name), Sense::DRAG);
    handle.widget_info(|| WidgetInfo::labeled(Role::Slider, true, name));
    handle.on_hover_and_drag_cursor(cursor)
}

/// Returns the swoop whose outer point on one `side`, -1 or 1, is nearest to a time and a shift.
fn with_knee(swoop: Swoop, side: f64, time: f64, shift: f64) -> Swoop {
    // The source is then this many widths away.
    let range = KNEE.hypot(1.0);
    let doppler = shift - swoop.climb * side * KNEE * swoop.width;
    let recession = (-doppler / 1200.0).exp2() - 1.0;
    let mach = (side * recession * range / KNEE).clamp(*Swoop::MACH.start(), *Swoop::MACH.end());
    let width = (time - swoop.time) / (side * KNEE + mach * (range - 1.0));
    Swoop { mach, width: width.max(MIN_WIDTH), ..swoop }
}

fn y_of(hertz: f64) -> f64 {
    Ratio(hertz).cents().0
}

/// Marks round frequencies: even ones in a narrow range, and in a wide one 1, 2 and 5 of each decade.
fn hertz_ticks(shown: Range<f64>) -> Ticks {
    let [low, high] = [shown.start, shown.end].map(|y| (y / 1200.0).exp2());
    let mut frequencies = vec![100.0, 200.0, 500.0, 1000.0, 2000.0, 4000.0];
    if high < 6.0 * low {
        let even = Ticks::even(low, high, 7.0, |_| String::new());
        frequencies = even.marks.iter().map(|tick| tick.position).collect();
    }
    let marks =
        frequencies.into_iter().map(|hertz| Tick::new(y_of(hertz), Hertz(hertz).to_string()));
    Ticks { marks: marks.collect(), ..Ticks::default() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outer_point_lands_where_it_is_dragged() {
        let still = Swoop { mach: 0.0, width: 1.0, time: 3.0, climb: 0.0 };
        for side in [-1.0, 1.0] {
            let swoop = with_knee(still, side, 3.0 + 0.4 * side, -250.0 * side);
            let time = swoop.heard_time(side * KNEE * swoop.width);
            assert!((time - 3.0 - 0.4 * side).abs() < 1e-9);
            assert!((swoop.shift(time) + 250.0 * side).abs() < 1e-6);
        }
    }
}
