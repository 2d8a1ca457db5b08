//! The world from above: a map that pans and zooms, with parties to drag on it.

use egui::{
    Align2, Color32, CursorIcon, Key, Painter, Pos2, Response, Sense, Shape, Stroke, Ui, Vec2, vec2,
};
use glam::{DVec3, Vec3Swizzles};

use super::{nice_step, notice};
use crate::motion::{Trajectory, direction};
use crate::ui::theme;
use crate::units::{Degrees, Seconds, Unit, format_number, round_to};

/// In points on the screen.
const REACH: f32 = 12.0;
const PATH_SAMPLES: u32 = 400;

/// What part of the world is shown, in game units.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub centre: DVec3,
    /// From the centre to the nearer edge.
    pub reach: f64,
}

pub struct Map {
    pub response: Response,
    pub painter: Painter,
    centre: DVec3,
    /// Points on the screen per game unit.
    scale: f64,
}

/// A drag of one of the map's handles.
pub struct Grab<H> {
    pub handle: H,
    last: Pos2,
    /// Since the drag began, in game units and rounded to what a pixel can tell.
    pub moved: DVec3,
    exact: DVec3,
}

/// What the pointer did to the handles in this frame.
pub enum Gesture<H> {
    None,
    Picked(H),
    Dragging,
    Cancelled,
}

impl Map {
    /// Fills the space that is left. The view moves by `following`, to keep up with something.
    pub fn show(ui: &mut Ui, camera: &mut Camera, following: DVec3, unit: Unit) -> Self {
        let colours = theme::palette(ui);
        let (response, painter) = ui
            .allocate_painter(ui.available_size().max(Vec2::splat(64.0)), Sense::click_and_drag());
        let rect = response.rect;
        let scale = f64::from(rect.size().min_elem()) / 2.0 / camera.reach;
        let map = Self {
            response: response.accessible_name("Stage"),
            painter,
            centre: camera.centre + following,
            scale,
        };
        if let Some(pointer) = map.response.hover_pos() {
            let zoom =
                f64::from(ui.input(|input| {
                    input.zoom_delta() * (input.smooth_scroll_delta.y / 250.0).exp()
                }));
            let reach = (camera.reach / zoom).clamp(1e-3, 1e13);
            camera.centre += (map.at_screen(pointer) - map.centre) * (1.0 - reach / camera.reach);
            camera.reach = reach;
            notice::hint(
                ui,
                "Drag a party or its path to move it  ·  Shift is fine  ·  Esc cancels  ·  Drag the ground to pan  ·  Wheel zooms  ·  Double-click frames",
            );
        }

        map.painter.rect(
            rect,
            2.0,
            colours.canvas,
            Stroke::new(1.0, colours.divider),
            egui::StrokeKind::Inside,
        );
        let step = nice_step(44.0 / scale);
        let (first, size) =
            ((map.at_screen(rect.left_bottom()) / step).ceil() * step, (step * scale) as f32);
        let (corner, grid) = (map.to_screen(first), Stroke::new(1.0, colours.grid));
        for line in 0..=(rect.size().max_elem() / size) as usize {
            map.painter.vline(corner.x + size * line as f32, rect.y_range(), grid);
            map.painter.hline(rect.x_range(), corner.y - size * line as f32, grid);
        }
        let start = rect.left_bottom() + vec2(10.0, -10.0);
        map.painter.hline(start.x..=start.x + size, start.y, Stroke::new(2.0, colours.subdued));
        map.painter.text(
            start - vec2(0.0, 4.0),
            Align2::LEFT_BOTTOM,
            unit.label(&format_number(step, 4)),
            theme::small(),
            colours.subdued,
        );
        map
    }

    pub fn to_screen(&self, position: DVec3) -> Pos2 {
        let offset = ((position - self.centre).xy() * self.scale).clamp_length_max(1e6);
        self.response.rect.center() + vec2(offset.x as f32, -offset.y as f32)
    }

    pub fn at_screen(&self, place: Pos2) -> DVec3 {
        self.centre + self.travel(place - self.response.rect.center())
    }

    /// To what a pixel can tell.
    pub fn rounded(&self, position: DVec3) -> DVec3 {
        position.map(|value| round_to(value, self.scale.log10().ceil() as i32))
    }

    fn travel(&self, delta: Vec2) -> DVec3 {
        DVec3::new(delta.x.into(), (-delta.y).into(), 0.0) / self.scale
    }

    /// Where a party is drawn: at the edge, if it is beyond it.
    pub fn marker_place(&self, position: DVec3) -> Pos2 {
        self.response.rect.shrink(12.0).clamp(self.to_screen(position))
    }

    /// A path from the start of the shot to its end, and the pieces between its jumps.
    pub fn track(&self, trajectory: &Trajectory, duration: Seconds) -> Vec<Vec<Pos2>> {
        let cuts = trajectory.cuts().filter(|&cut| cut < duration).take(100);
        let ends: Vec<_> = [Seconds(0.0)].into_iter().chain(cuts).chain([duration]).collect();
        let piece = |ends: &[Seconds]| {
            let time = |index| {
                ends[0]
                    + (ends[1] - ends[0]) * (f64::from(index) / f64::from(PATH_SAMPLES) * 0.999_999)
            };
            (0..=PATH_SAMPLES)
                .map(|index| self.to_screen(trajectory.at(time(index)).position))
                .collect()
        };
        ends.windows(2).map(piece).collect()
    }

    pub fn paint_track(&self, track: &[Vec<Pos2>], colour: Color32) {
        for piece in track {
            let mut points = piece.clone();
            points.dedup_by(|a, b| a.distance(*b) < 1.0);
            self.painter.add(Shape::line(points, Stroke::new(1.5, colour)));
        }
        for pair in track.windows(2) {
            let jump = [pair[0][pair[0].len() - 1], pair[1][0]]
                .map(|end| self.response.rect.expand(2000.0).clamp(end));
            self.painter.extend(Shape::dashed_line(&jump, Stroke::new(1.0, colour), 3.0, 5.0));
        }
    }

    pub fn ring(&self, centre: DVec3, radius: f64, stroke: Stroke) {
        if radius * self.scale < 1e4 {
            self.painter.circle_stroke(
                self.to_screen(centre),
                (radius * self.scale) as f32,
                stroke,
            );
        }
    }

    /// A dot with a name. One that is off the map is an arrow toward it.
    pub fn marker(&self, position: DVec3, name: &str, colour: Color32) {
        let (place, rect) = (self.marker_place(position), self.response.rect);
        if place == self.to_screen(position) {
            self.painter.circle_filled(place, 6.0, colour);
        } else {
            let out = (self.to_screen(position) - place).normalized() * 7.0;
            let arrow = vec![
                place + out,
                place - out * 0.6 - out.rot90() * 0.8,
                place - out * 0.6 + out.rot90() * 0.8,
            ];
            self.painter.add(Shape::convex_polygon(arrow, colour, Stroke::NONE));
        }
        self.label(
            place + vec2(0.0, if place.y < rect.top() + 30.0 { 17.0 } else { -17.0 }),
            name,
            colour,
        );
    }

    /// A head with a nose.
    pub fn listener(&self, position: DVec3, facing: Degrees, name: &str, colour: Color32) {
        let (place, ahead) = (self.marker_place(position), direction(facing));
        let ahead = vec2(ahead.x as f32, -ahead.y as f32);
        let nose =
            vec![place + ahead * 12.0, place + ahead.rot90() * -5.0, place + ahead.rot90() * 5.0];
        self.painter.add(Shape::convex_polygon(nose, colour, Stroke::NONE));
        self.painter.circle_filled(place, 6.5, colour);
        self.label(place + vec2(0.0, 18.0), name, colour);
    }

    /// Centred on `place`, or as near as fits.
    fn label(&self, place: Pos2, text: &str, colour: Color32) {
        let galley = self.painter.layout_no_wrap(text.to_owned(), theme::small(), colour);
        let room = self.response.rect.shrink2(galley.size() / 2.0 + vec2(4.0, 2.0));
        self.painter.galley(
            place.max(room.min).min(room.max) - galley.size() / 2.0,
            galley,
            colour,
        );
    }

    /// Drags whichever of `handles` is under the pointer, earlier ones first, or else pans.
    /// A handle is a single place or a line.
    pub fn drag<H: Copy>(
        &self,
        ui: &Ui,
        handles: &[(H, Vec<Pos2>)],
        grab: &mut Option<Grab<H>>,
        camera: &mut Camera,
    ) -> Gesture<H> {
        let handle_at = |place| handle_at(handles, place);
        let response = &self.response;
        if response.hover_pos().and_then(handle_at).is_some() {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        let origin = ui.input(|input| input.pointer.press_origin());
        if let Some(last) =
            origin.filter(|_| response.drag_started_by(egui::PointerButton::Primary))
            && let Some(handle) = handle_at(last)
        {
            *grab = Some(Grab { handle, last, moved: DVec3::ZERO, exact: DVec3::ZERO });
            return Gesture::Picked(handle);
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) && grab.take().is_some() {
            return Gesture::Cancelled;
        }
        match (grab.as_mut(), response.interact_pointer_pos()) {
            (Some(grab), Some(pointer)) if response.dragged() || response.drag_stopped() => {
                let fine = if ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 };
                grab.exact +=
                    self.travel((pointer - std::mem::replace(&mut grab.last, pointer)) * fine);
                grab.moved = self.rounded(grab.exact);
                Gesture::Dragging
            }
            (_, pointer) => {
                *grab = None;
                camera.centre -= self.travel(response.drag_delta());
                pointer
                    .filter(|_| response.clicked())
                    .and_then(handle_at)
                    .map_or(Gesture::None, Gesture::Picked)
            }
        }
    }
}

/// The first that is within reach.
pub fn handle_at<H: Copy>(handles: &[(H, Vec<Pos2>)], place: Pos2) -> Option<H> {
    handles.iter().find(|(_, line)| distance_to(line, place) <= REACH).map(|it| it.0)
}

fn distance_to(line: &[Pos2], place: Pos2) -> f32 {
    let to_segment = |ends: &[Pos2]| {
        let along = ends[1] - ends[0];
        let share = ((place - ends[0]).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
        place.distance(ends[0] + along * share)
    };
    let to_first = line.first().map_or(f32::INFINITY, |first| first.distance(place));
    line.windows(2).map(to_segment).fold(to_first, f32::min)
}
