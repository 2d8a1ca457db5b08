//! A scene from above, on which its actors can be dragged.

use egui::{Stroke, Ui};
use glam::DVec3;

use crate::dialogue::{Placement, Scene};
use crate::entity::Id;
use crate::motion::ParametricPath;
use crate::ui::state::{Request, View};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::map::{Gesture, Grab, HitArea, Label, Map, Priority, Viewport};
use crate::units::Seconds;

/// The map of the selected scene.
#[derive(Default)]
pub struct SceneStage {
    /// `None` has the next frame choose the viewport afresh.
    viewport: Option<Viewport>,
    framed_for: Subject,
    grab: Option<Grab<Handle>>,
}

#[derive(Default, PartialEq)]
struct Subject {
    scene: Option<Id<Scene>>,
    cast_size: usize,
    units_per_metre: f64,
}

#[derive(Clone, Copy)]
struct Handle {
    /// The actor's index in the cast.
    index: usize,
    /// The actor's path when it was picked.
    path: ParametricPath,
}

impl SceneStage {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, scene: &Scene) {
        let world = view.project.world;
        let subject = Subject {
            scene: view.selection.scene,
            cast_size: scene.cast.len(),
            units_per_metre: world.units_per_metre,
        };
        let mut viewport = match self.viewport {
            Some(viewport) if self.framed_for == subject => viewport,
            _ => viewport_around_cast(scene, world.units_per_metre),
        };
        self.framed_for = subject;
        let mut map = Map::show(ui, &mut viewport, DVec3::ZERO, world.length_unit());
        let areas = paint_cast(&mut map, view, scene, theme::palette(ui));
        map.paint_labels(ui);
        match map.drag(ui, &areas, &mut self.grab, &mut viewport) {
            Some(Gesture::Picked(handle)) => {
                if let Some(id) = view.selection.scene {
                    view.request(Request::Placement(id, handle.index));
                }
            }
            Some(Gesture::Dragged { handle, offset }) => {
                view.edit_scene("Move actor", move |scene, _| {
                    if let Some(placement) = scene.cast.get_mut(handle.index) {
                        placement.path = handle.path.moved(offset);
                    }
                });
            }
            Some(Gesture::Cancelled) => view.request(Request::CancelGesture),
            None => {}
        }
        self.viewport = if map.response.double_clicked() { None } else { Some(viewport) };
    }
}

/// Paints every actor, and returns the hit areas, with those of the actors before their paths.
fn paint_cast(
    map: &mut Map,
    view: &View,
    scene: &Scene,
    colours: &Palette,
) -> Vec<HitArea<Handle>> {
    let preview = view.dialogue_preview;
    let mut areas = Vec::new();
    let mut track_areas = Vec::new();
    for (index, placement) in scene.cast.iter().enumerate() {
        let trajectory = preview.performance.trajectory(placement);
        let position = trajectory.at(view.playback.time).position;
        let track = map.track(&trajectory, preview.duration);
        map.paint_track(&track, colours.faint);
        paint_actor(map, view, placement, position, colours);

        let handle = Handle { index, path: placement.path };
        areas.push(HitArea { handle, points: vec![map.marker_position(position)] });
        track_areas.extend(track.into_iter().map(|points| HitArea { handle, points }));
    }
    areas.extend(track_areas);
    areas
}

/// Paints an actor in the colour of its lane on the timeline, with a halo while it speaks.
fn paint_actor(
    map: &mut Map,
    view: &View,
    placement: &Placement,
    position: DVec3,
    colours: &Palette,
) {
    let preview = view.dialogue_preview;
    let mut colour = colours.subdued;
    let mut is_speaking = false;
    for (cue, clip) in preview.performance.cues.iter().zip(&preview.clips) {
        if cue.speaker == placement.actor {
            colour = colours.lane(clip.lane);
            is_speaking |= (cue.start..cue.end()).contains(&view.playback.time);
        }
    }
    if is_speaking {
        let fill = colour.gamma_multiply(0.2);
        map.painter.circle(map.marker_position(position), 11.0, fill, Stroke::new(1.0, colour));
    }
    let name = view.dialogue().actors.name_of(placement.actor);
    if preview.performance.ears == Some(placement.actor) {
        map.paint_listener(position, placement.facing, &format!("{name} (your ears)"), colour);
    } else {
        let label = Label { text: name.to_owned(), colour, priority: Priority::Name };
        map.paint_marker(position, colour, Some(label));
    }
}

/// Returns a viewport around the places where the actors stand, or pass.
fn viewport_around_cast(scene: &Scene, units_per_metre: f64) -> Viewport {
    let places = scene.cast.iter().map(|placement| match placement.path {
        ParametricPath::Line { through, .. } => through,
        path => path.at(Seconds(0.0)).position,
    });
    let min = places.clone().reduce(DVec3::min).unwrap_or_default();
    let max = places.clone().reduce(DVec3::max).unwrap_or_default();
    let centre = min.midpoint(max);
    let furthest = places.map(|place| place.distance(centre)).fold(3.0 * units_per_metre, f64::max);
    Viewport { centre, radius: furthest * 1.4 }
}
