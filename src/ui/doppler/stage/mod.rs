//! The shot from above, and the readouts under it.

mod editing;
mod readouts;
mod scenery;

use egui::{Pos2, Ui};
use glam::DVec3;

use crate::doppler::World;
use crate::entity::Id;
use crate::motion::{ParametricPath, Trajectory};
use crate::project::{Motion, Shot};
use crate::ui::state::View;
use crate::ui::theme;
use crate::ui::widgets::map::{Camera, Map};
use crate::ui::widgets::{self, Icon};
use crate::units::Seconds;
use editing::{Editing, Handle};

#[derive(Default)]
pub struct Stage {
    camera: Option<Camera>,
    /// The shot and the units per metre that the camera was framed for.
    subject: (Option<Id<Shot>>, f64),
    whole_path: bool,
    editing: Editing,
}

impl Stage {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let Some(shot) = view.shot() else {
            return widgets::empty_state(ui, "No shot yet. Add one with + in the tree.");
        };
        widgets::bar(ui, |ui| {
            widgets::from_right(ui, |ui| {
                let help = "Show the whole of every path, or only the closest approach.";
                if widgets::icon_button(ui, Icon::Frame, self.whole_path, "Whole path", help)
                    .clicked()
                {
                    (self.whole_path, self.camera) = (!self.whole_path, None);
                }
                let (pencil, help) =
                    (&mut self.editing.pencil, "Draw the selected emitter's path freehand.");
                *pencil ^=
                    widgets::icon_button(ui, Icon::Pencil, *pencil, "Draw path", help).clicked();
                ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                    widgets::title(ui, &shot.name)
                });
            });
        });
        let readouts =
            egui::Panel::bottom("readouts").frame(egui::Frame::NONE).show_separator_line(false);
        readouts.show(ui, |ui| readouts::show(ui, view));
        match &view.shot_preview.listener {
            Some(listener) => self.map(ui, view, shot, listener),
            None => widgets::empty_state(ui, "The listener's path has not been read."),
        }
    }

    fn map(&mut self, ui: &mut Ui, view: &mut View, shot: &Shot, listener: &Trajectory) {
        let (colours, world, now) = (theme::palette(ui), view.project.world, view.playback.time);
        let subject = (view.shot_preview.shot, view.shot_preview.units_per_metre);
        let framed =
            self.camera.filter(|_| std::mem::replace(&mut self.subject, subject) == subject);
        let mut camera = framed.unwrap_or_else(|| self.framing(view, shot, listener, &world));
        let travels = !matches!(
            shot.listener.motion,
            Motion::Path(ParametricPath::Teleport { .. } | ParametricPath::Orbit { .. })
                | Motion::Drawn(_)
        ) && !self.whole_path;
        let ears = listener.at(now).position;
        let following =
            if travels { ears - listener.at(shot.duration * 0.5).position } else { DVec3::ZERO };
        let map = Map::show(ui, &mut camera, following, world.length_unit());

        // What is painted last is picked first.
        let (mut markers, mut tracks) = (Vec::<(Handle, Vec<Pos2>)>::new(), Vec::new());
        map.paint_track(&map.track(listener, shot.duration), colours.faint);
        if let Some(heard) = &view.shot_preview.pitch {
            scenery::paint_pass(&map, &heard.pass, now, camera.reach, colours);
        }
        let audible: Vec<_> = shot.audible().map(|(id, _)| id).collect();
        for (id, trajectory) in &view.shot_preview.emitters {
            let Some(emitter) = shot.emitters.get(*id) else { continue };
            let selected = view.selection.emitter == Some(*id);
            let (track, position) =
                (map.track(trajectory, shot.duration), trajectory.at(now).position);
            map.paint_track(
                &track,
                if selected { colours.blue.gamma_multiply(0.6) } else { colours.faint },
            );
            let name = if selected || shot.emitters.len() <= 8 { &emitter.name } else { "" };
            let colour = if selected { colours.green } else { colours.subdued };
            map.marker(position, name, if audible.contains(id) { colour } else { colours.faint });
            let handle = Handle { party: Some(*id), knot: None };
            markers.push((handle, vec![map.marker_place(position)]));
            tracks.extend(track.into_iter().map(|piece| (handle, piece)));
        }
        let boom = shot.listener.boom();
        if shot.listener.camera.is_some() {
            scenery::paint_camera(&map, ears, boom, now, colours);
        }
        map.listener(ears, boom.facing_at(now), "Listener", colours.text);
        markers.push((Handle { party: None, knot: None }, vec![map.marker_place(ears)]));
        let (knots, lines) = editing::paint_splines(&map, view, shot, colours);

        let edited = self.editing.follow(
            ui,
            &map,
            &[knots, markers, lines, tracks].concat(),
            &mut camera,
            view,
        );
        self.camera = (edited || !map.response.double_clicked()).then_some(camera);
    }

    /// Around the listener, wide enough to show how each emitter passes it.
    fn framing(&self, view: &View, shot: &Shot, listener: &Trajectory, world: &World) -> Camera {
        let times = || (0..=200).map(|step| shot.duration * (f64::from(step) / 200.0));
        let centre = listener.at(shot.duration * 0.5).position;
        let closest = |emitter: &Trajectory| {
            let distance =
                |time: Seconds| emitter.at(time).position.distance(listener.at(time).position);
            times().map(distance).fold(f64::INFINITY, f64::min)
        };
        let furthest = |party: &Trajectory| {
            times().map(|time| party.at(time).position.distance(centre)).fold(0.0, f64::max)
        };
        let emitters = view.shot_preview.emitters.iter().map(|(_, trajectory)| trajectory);
        let whole = emitters.clone().chain([listener]).map(furthest).fold(0.0, f64::max) * 1.2;
        let near = emitters.map(closest).fold(0.0, f64::max) * 4.0;
        let splines = shot.emitters.values().filter_map(|it| {
            if let Motion::Drawn(spline) = &it.motion { Some(spline) } else { None }
        });
        let drawn = splines
            .flat_map(|spline| spline.knots())
            .map(|knot| knot.position.distance(centre) * 1.2);
        let least = drawn.fold(30.0 * world.units_per_metre, f64::max);
        let jumps = matches!(
            shot.listener.motion,
            Motion::Path(ParametricPath::Teleport { .. }) | Motion::Drawn(_)
        );
        Camera {
            centre,
            reach: if self.whole_path || jumps { whole } else { near.min(whole) }.max(least),
        }
    }
}
