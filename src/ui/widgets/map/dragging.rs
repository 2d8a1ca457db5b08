//! Picking and dragging things on the map. A handle, `H`, is the owner's name for one such thing.

use egui::{CursorIcon, Key, PointerButton, Pos2, Ui};
use glam::DVec3;

use super::{Map, Viewport};

/// The pointer picks a handle from this many points away on the screen.
const PICK_DISTANCE: f32 = 12.0;
/// With Shift held, a handle moves by this share of the pointer's movement.
const FINE_DRAG: f32 = 0.1;

/// Where on the screen a handle can be picked.
#[derive(Clone)]
pub struct HitArea<H> {
    pub handle: H,
    /// A single point, or the points of a line.
    pub points: Vec<Pos2>,
}

/// A drag of a handle that is in progress.
pub struct Grab<H> {
    handle: H,
    last_pointer: Pos2,
    /// The movement since the drag began, in game units.
    offset: DVec3,
}

/// What the pointer did to the handles in this frame.
pub enum Gesture<H> {
    /// The handle was clicked, or a drag of it began.
    Picked(H),
    /// `offset` is the whole movement so far, in game units and rounded to what a pixel can tell.
    Dragged {
        handle: H,
        offset: DVec3,
    },
    Cancelled,
}

impl Map {
    /// Drags the first of `areas` that is under the pointer, or pans if there is none.
    pub fn drag<H: Copy>(
        &self,
        ui: &Ui,
        areas: &[HitArea<H>],
        grab: &mut Option<Grab<H>>,
        viewport: &mut Viewport,
    ) -> Option<Gesture<H>> {
        let response = &self.response;
        if response.hover_pos().is_some_and(|pointer| handle_at(areas, pointer).is_some()) {
            ui.set_cursor_icon(CursorIcon::Grab);
        }
        if response.drag_started_by(PointerButton::Primary)
            && let Some(origin) = ui.input(|input| input.pointer.press_origin())
            && let Some(handle) = handle_at(areas, origin)
        {
            *grab = Some(Grab { handle, last_pointer: origin, offset: DVec3::ZERO });
            return Some(Gesture::Picked(handle));
        }
        if grab.is_some() && ui.input(|input| input.key_pressed(Key::Escape)) {
            *grab = None;
            return Some(Gesture::Cancelled);
        }
        if let Some(grab) = grab
            && let Some(pointer) = response.interact_pointer_pos()
            && (response.dragged() || response.drag_stopped())
        {
            let speed = if ui.input(|input| input.modifiers.shift) { FINE_DRAG } else { 1.0 };
            grab.offset += self.travel((pointer - grab.last_pointer) * speed);
            grab.last_pointer = pointer;
            return Some(Gesture::Dragged {
                handle: grab.handle,
                offset: self.rounded(grab.offset),
            });
        }
        *grab = None;
        viewport.centre -= self.travel(response.drag_delta());
        if !response.clicked() {
            return None;
        }
        handle_at(areas, response.interact_pointer_pos()?).map(Gesture::Picked)
    }
}

/// Returns the handle of the first area that is near enough to `pointer`.
pub fn handle_at<H: Copy>(areas: &[HitArea<H>], pointer: Pos2) -> Option<H> {
    let area =
        areas.iter().find(|area| distance_to_line(&area.points, pointer) <= PICK_DISTANCE)?;
    Some(area.handle)
}

fn distance_to_line(line: &[Pos2], point: Pos2) -> f32 {
    let to_segment = |ends: &[Pos2]| {
        let along = ends[1] - ends[0];
        let share = ((point - ends[0]).dot(along) / along.length_sq().max(1e-6)).clamp(0.0, 1.0);
        point.distance(ends[0] + along * share)
    };
    let to_first = line.first().map_or(f32::INFINITY, |first| first.distance(point));
    line.windows(2).map(to_segment).fold(to_first, f32::min)
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn the_first_area_within_reach_is_picked() {
        let areas = [
            HitArea { handle: "dot", points: vec![pos2(50.0, 10.0)] },
            HitArea { handle: "line", points: vec![pos2(0.0, 0.0), pos2(100.0, 0.0)] },
        ];
        assert_eq!(handle_at(&areas, pos2(50.0, 0.0)), Some("dot"));
        assert_eq!(handle_at(&areas, pos2(20.0, 11.0)), Some("line"));
        assert_eq!(handle_at(&areas, pos2(20.0, 13.0)), None);
        assert_eq!(handle_at(&areas, pos2(113.0, 0.0)), None);
    }
}
