//! Moving parties on the stage, and drawing and shaping their paths.

use egui::{Align2, CursorIcon, Key, Pos2, Shape, Stroke, Ui, vec2};
use glam::{DVec2, DVec3};

use crate::curve::simplify;
use crate::entity::Id;
use crate::motion::{COORDINATE, Knot, SPEED, Spline};
use crate::ops::Place;
use crate::project::{Emitter, Motion, Shot};
use crate::ui::state::{Request, View};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::map::{Camera, Gesture, Grab, Map, handle_at};
use crate::ui::widgets::notice;
use crate::units::{Seconds, format_number, round_to};

/// How far a drawn path may stray from the stroke, in points on the screen.
const STROKE_TOLERANCE: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct Handle {
    /// `None` is the listener.
    pub party: Option<Id<Emitter>>,
    /// `None` is the whole path.
    pub knot: Option<usize>,
}

type Handles = Vec<(Handle, Vec<Pos2>)>;

#[derive(Default)]
pub struct Editing {
    pub pencil: bool,
    stroke: Vec<Pos2>,
    grab: Option<Grab<Handle>>,
    /// The path when the drag began.
    origin: Option<Motion>,
}

impl Editing {
    /// Returns whether a click has changed a path.
    pub fn follow(
        &mut self,
        ui: &Ui,
        map: &Map,
        handles: &Handles,
        camera: &mut Camera,
        view: &mut View,
    ) -> bool {
        let (Some(id), Some(shot)) = (view.selection.shot, view.shot()) else { return false };
        if self.pencil {
            self.draw(ui, map, view, shot);
            return false;
        }
        match (map.drag(ui, handles, &mut self.grab, camera), &self.grab) {
            (Gesture::Picked(Handle { party, knot }), _) => {
                self.origin = shot.motion(party).cloned();
                view.requests.extend(
                    party.map(|_| {
                        Request::GoTo(Place::Shot { shot: id, emitter: party, time: None })
                    }),
                );
                view.requests.extend(knot.map(Request::Knot));
            }
            (Gesture::Dragging, &Some(Grab { handle, moved, .. })) => {
                self.drag(handle, moved, view)
            }
            (Gesture::Cancelled, _) => view.request(Request::CancelGesture),
            _ => {}
        }
        click_on_spline(ui, map, handles, view, shot).is_some()
    }

    fn drag(&self, Handle { party, knot }: Handle, by: DVec3, view: &mut View) {
        let motion = match self.origin.clone() {
            Some(Motion::Path(path)) => Motion::Path(path.moved(by)),
            Some(Motion::Drawn(mut spline)) => {
                spline.shift(knot, by);
                Motion::Drawn(spline)
            }
            Some(Motion::Log(_)) | None => return,
        };
        let name = match (knot, party) {
            (Some(_), _) => "Move point",
            (None, Some(_)) => "Move emitter",
            (None, None) => "Move listener",
        };
        view.edit_shot(name, move |shot| shot.set_motion(party, motion));
    }

    fn draw(&mut self, ui: &Ui, map: &Map, view: &mut View, shot: &Shot) {
        let response = &map.response;
        if response.hovered() {
            ui.set_cursor_icon(CursorIcon::Crosshair);
            notice::hint(ui, "Drag to draw the emitter's path  ·  Esc cancels");
        }
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            return *self = Self::default();
        }
        if response.drag_started() {
            self.stroke = ui.input(|input| input.pointer.press_origin()).into_iter().collect();
        }
        self.stroke.extend(response.interact_pointer_pos().filter(|_| response.dragged()));
        map.painter
            .add(Shape::line(self.stroke.clone(), Stroke::new(2.0, theme::palette(ui).strong)));
        if response.drag_stopped() {
            let speed = view
                .shot_preview
                .pitch
                .as_ref()
                .map(|heard| heard.pass.emitter.at(shot.duration * 0.5).velocity.length());
            if let Some(spline) =
                spline_along(&std::mem::take(self).stroke, map, speed, shot.duration)
            {
                view.edit_emitter("Draw path", |emitter| emitter.motion = Motion::Drawn(spline));
            }
        }
    }
}

/// In the middle of the shot, at `speed` or else fast enough to fit in it.
fn spline_along(
    stroke: &[Pos2],
    map: &Map,
    speed: Option<f64>,
    duration: Seconds,
) -> Option<Spline> {
    let places: Vec<_> =
        stroke.iter().map(|place| DVec2::new(place.x.into(), place.y.into())).collect();
    let kept = simplify(&places, STROKE_TOLERANCE).into_iter().take(Spline::MAX_KNOTS);
    let knot = |index: usize| Knot {
        position: map
            .rounded(map.at_screen(stroke[index]).with_z(0.0))
            .map(|it| COORDINATE.clamp(it)),
        speed: 1.0,
    };
    let mut spline = Spline::new(kept.map(knot).collect(), Seconds(0.0)).ok()?;
    let length = spline.arrival(spline.knots().len() - 1)?.0;
    let speed = SPEED.clamp(round_to(speed.unwrap_or(0.0).max(length / duration.0), 3));
    spline.knots_mut().iter_mut().for_each(|knot| knot.speed = speed);
    spline.start = Seconds(round_to((duration.0 - length / speed) / 2.0, 3).max(0.0));
    Some(spline)
}

/// A double-click on the line adds a point, and a right-click on a point removes it.
fn click_on_spline(
    ui: &Ui,
    map: &Map,
    handles: &Handles,
    view: &mut View,
    shot: &Shot,
) -> Option<()> {
    let place = map.response.hover_pos()?;
    let Handle { party, knot } = handle_at(handles, place)?;
    let Motion::Drawn(spline) = shot.motion(party)? else { return None };
    notice::hint(
        ui,
        "Drag a point or the whole path  ·  Double-click the path to add a point  ·  Right-click a point to remove it",
    );
    let mut spline = spline.clone();
    let name = match knot {
        None if map.response.double_clicked() => {
            view.request(Request::Knot(spline.insert(map.rounded(map.at_screen(place)))?));
            "Add point"
        }
        Some(index) if map.response.secondary_clicked() => {
            spline.remove(index);
            "Remove point"
        }
        _ => return None,
    };
    view.edit_shot(name, move |shot| shot.set_motion(party, Motion::Drawn(spline)));
    Some(())
}

/// Those of the selected emitter and the listener. Returns their points, and their lines.
pub fn paint_splines(map: &Map, view: &View, shot: &Shot, colours: &Palette) -> (Handles, Handles) {
    let (mut knots, mut lines) = (Vec::new(), Vec::new());
    for party in view.selection.emitter.map(Some).into_iter().chain([None]) {
        let Some(Motion::Drawn(spline)) = shot.motion(party) else { continue };
        let line: Vec<_> = spline.outline().map(|position| map.to_screen(position)).collect();
        map.paint_track(std::slice::from_ref(&line), colours.blue);
        lines.push((Handle { party, knot: None }, line));
        for (index, knot) in spline.knots().iter().enumerate() {
            let (place, selected) = (
                map.to_screen(knot.position),
                index == view.selection.knot.min(spline.knots().len() - 1),
            );
            let (fill, edge) = if selected {
                (colours.strong, colours.strong)
            } else {
                (colours.canvas, colours.blue)
            };
            map.painter.circle(place, 4.0, fill, Stroke::new(1.6, edge));
            if knot.position.z != 0.0 {
                let height = format!(
                    "{} up",
                    view.project.world.length_unit().label(&format_number(knot.position.z, 1))
                );
                map.painter.text(
                    place + vec2(0.0, 8.0),
                    Align2::CENTER_TOP,
                    height,
                    theme::small(),
                    colours.subdued,
                );
            }
            knots.push((Handle { party, knot: Some(index) }, vec![place]));
        }
    }
    (knots, lines)
}
