//! A scene: its switches, its steps with the reason for each, and its stage with subtitles.

use egui::{Align, Layout, Panel, RichText, Stroke, Ui};
use glam::DVec3;

use crate::dialogue::{Cue, Direction, MatchedLine, Scene};
use crate::motion::ParametricPath;
use crate::ops::Place;
use crate::ui::state::{Request, View};
use crate::ui::theme;
use crate::ui::widgets::map::{Camera, Gesture, Grab, Map};
use crate::ui::widgets::{self, Choice, Table, caption, choice, variants};
use crate::units::Seconds;

const COLUMNS: [(&str, f32); 4] = [("", 0.22), ("Speaker", 1.55), ("Line", 2.8), ("Match", 0.75)];

#[derive(Default)]
pub struct ScenePlayer {
    camera: Option<Camera>,
    /// The scene, the size of its cast and the units per metre that the camera was framed for.
    subject: (Option<crate::entity::Id<Scene>>, usize, f64),
    /// A place in the cast, and its path when the drag began.
    grab: Option<Grab<(usize, ParametricPath)>>,
    scrolled_to: Option<usize>,
}

impl ScenePlayer {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let Some(scene) = view.selection.scene(view.project) else {
            return widgets::empty_state(
                ui,
                "Add a scene with + in the tree, or import a sheet that has a scene column.",
            );
        };
        switches(ui, view, scene);
        let (cues, now) = (&view.dialogue_preview.performance.cues, cue_time(view));
        let playing = cues.iter().rposition(|cue| cue.start <= now);
        let side = Panel::right(widgets::for_this_size(ui, "scene stage"))
            .frame(egui::Frame::NONE)
            .show_separator_line(false);
        side.default_size(ui.available_width() * 0.38)
            .size_range(200.0..=ui.available_width() * 0.6)
            .show(ui, |ui| {
                let subtitles = Panel::bottom("subtitles")
                    .frame(egui::Frame::NONE)
                    .show_separator_line(false)
                    .exact_size(72.0);
                subtitles.show(ui, |ui| show_subtitles(ui, view));
                self.stage(ui, view, scene);
            });
        let explained =
            if view.playback.is_playing { playing } else { view.selection.step.or(playing) };
        egui::CentralPanel::default()
            .frame(egui::Frame::new().inner_margin(egui::Margin { right: 8, ..Default::default() }))
            .show(ui, |ui| {
                Panel::bottom("reason").frame(egui::Frame::NONE).exact_size(72.0).show(ui, |ui| {
                    ui.add_space(6.0);
                    if let Some((index, cue)) =
                        explained.and_then(|index| Some((index, cues.get(index)?)))
                    {
                        egui::ScrollArea::vertical()
                            .show(ui, |ui| ui.weak(format!("Step {}. {}", index + 1, cue.reason)));
                    }
                });
                if scene.steps.is_empty() {
                    return widgets::empty_state(ui, "Add a step in the inspector.");
                }
                self.steps(ui, view, cues, explained);
            });
    }

    fn steps(&mut self, ui: &mut Ui, view: &mut View, cues: &[Cue], current: Option<usize>) {
        let (colours, dialogue) = (theme::palette(ui), view.dialogue());
        let scroll_to =
            current.filter(|_| std::mem::replace(&mut self.scrolled_to, current) != current);
        let clicks =
            Table { scroll_to, ..Table::new("Steps", &COLUMNS, cues.len()) }.show(ui, |index| {
                let cue = &cues[index];
                let rank = cue.line.map_or(
                    ("none".to_owned(), Some(colours.error)),
                    |MatchedLine { rank, .. }| (rank.to_string(), Some(colours.rank(rank))),
                );
                let text = match &cue.playback.caveat {
                    Some(_) => (format!("⚠ {}", cue.playback.subtitle), Some(colours.warning)),
                    None => (cue.playback.subtitle.clone(), None),
                };
                let speaker = (dialogue.voices.name_of(cue.speaker_voice).to_owned(), None);
                (
                    vec![((index + 1).to_string(), Some(colours.subdued)), speaker, text, rank],
                    current == Some(index),
                )
            });
        if let (Some((step, _)), Some(scene)) = (clicks.row, view.selection.scene) {
            view.request(Request::Seek(cues[step].start));
            view.request(Request::GoTo(match cues[step].line {
                Some(MatchedLine { at, .. }) if clicks.double => Place::Line(at),
                _ => Place::Scene { scene, step: Some(step) },
            }));
        }
    }

    fn stage(&mut self, ui: &mut Ui, view: &mut View, scene: &Scene) {
        let (colours, world, now, spoken) =
            (theme::palette(ui), view.project.world, view.playback.time, view.dialogue_preview);
        let subject = (view.selection.scene, scene.cast.len(), world.units_per_metre);
        let framed =
            self.camera.filter(|_| std::mem::replace(&mut self.subject, subject) == subject);
        let mut camera = framed.unwrap_or_else(|| framing(scene, world.units_per_metre));
        let map = Map::show(ui, &mut camera, DVec3::ZERO, world.length_unit());
        let (mut markers, mut tracks) = (Vec::new(), Vec::new());
        for (index, placement) in scene.cast.iter().enumerate() {
            let trajectory = spoken.performance.trajectory(placement);
            let (position, name) =
                (trajectory.at(now).position, view.dialogue().actors.name_of(placement.actor));
            let track = map.track(&trajectory, spoken.duration);
            map.paint_track(&track, colours.faint);
            let mut own = spoken
                .performance
                .cues
                .iter()
                .zip(&spoken.clips)
                .filter(|(cue, _)| cue.speaker == placement.actor)
                .peekable();
            let colour = own.peek().map_or(colours.subdued, |(_, clip)| colours.lane(clip.lane));
            if own.any(|(cue, _)| (cue.start..cue.end()).contains(&now)) {
                map.painter.circle(
                    map.marker_place(position),
                    11.0,
                    colour.gamma_multiply(0.2),
                    Stroke::new(1.0, colour),
                );
            }
            if spoken.performance.ears == Some(placement.actor) {
                map.listener(position, placement.facing, &format!("{name} (your ears)"), colour);
            } else {
                map.marker(position, name, colour);
            }
            markers.push(((index, placement.path), vec![map.marker_place(position)]));
            tracks.extend(track.into_iter().map(|piece| ((index, placement.path), piece)));
        }
        markers.extend(tracks);
        match (
            map.drag(ui, &markers, &mut self.grab, &mut camera),
            &self.grab,
            view.selection.scene,
        ) {
            (Gesture::Picked((index, _)), _, Some(id)) => {
                view.request(Request::Placement(id, index))
            }
            (Gesture::Dragging, &Some(Grab { handle: (index, path), moved, .. }), _) => view
                .edit_scene("Move actor", move |scene, _| {
                    scene
                        .cast
                        .get_mut(index)
                        .into_iter()
                        .for_each(|placement| placement.path = path.moved(moved));
                }),
            (Gesture::Cancelled, ..) => view.request(Request::CancelGesture),
            _ => {}
        }
        self.camera = (!map.response.double_clicked()).then_some(camera);
    }
}

/// Around where everyone stands, or passes.
fn framing(scene: &Scene, metre: f64) -> Camera {
    let anchor = |path: ParametricPath| {
        if let ParametricPath::Line { through, .. } = path {
            through
        } else {
            path.at(Default::default()).position
        }
    };
    let places = || scene.cast.iter().map(|placement| anchor(placement.path));
    let centre = places()
        .reduce(DVec3::min)
        .zip(places().reduce(DVec3::max))
        .map_or(DVec3::ZERO, |(low, high)| low.midpoint(high));
    Camera {
        centre,
        reach: places().map(|place| place.distance(centre)).fold(3.0 * metre, f64::max) * 1.4,
    }
}

/// Whose ears, what stands in, and the state that each actor starts in.
fn switches(ui: &mut Ui, view: &mut View, scene: &Scene) {
    let (dialogue, mut direction) = (view.dialogue(), Direction::clone(view.direction));
    ui.add_space(4.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        caption(ui, "Ears");
        let cast = scene
            .cast
            .iter()
            .map(|it| (it.actor, dialogue.actors.name_of(it.actor).to_owned(), String::new()));
        let (response, ears) = choice(
            ui,
            "Ears",
            96.0,
            view.dialogue_preview.performance.ears.map_or("", |id| dialogue.actors.name_of(id)),
            cast,
        );
        response.on_hover_text("The actor that you listen through.");
        direction.ears = ears.or(direction.ears);
        let changeable = scene.cast.iter().filter_map(|it| {
            Some((it.actor, dialogue.actors.get(it.actor).filter(|it| it.voices.len() > 1)?))
        });
        for (index, (id, actor)) in changeable.enumerate() {
            if index == 0 {
                caption(ui, "States");
            }
            let current = direction
                .states
                .get(&id)
                .copied()
                .filter(|it| actor.voices.contains(it))
                .unwrap_or(actor.current);
            let states = actor
                .voices
                .iter()
                .map(|&voice| (voice, dialogue.voices.name_of(voice).to_owned(), String::new()));
            let (response, state) = choice(
                ui,
                &format!("State of {}", actor.name),
                146.0,
                dialogue.voices.name_of(current),
                states,
            );
            response.on_hover_text(format!(
                "The state that {} starts in. It is not saved.",
                actor.name
            ));
            direction.states.extend(state.map(|voice| (id, voice)));
        }
        if direction.language != dialogue.source_language() {
            caption(ui, "If missing");
            let (response, stand_in) =
                choice(ui, "If missing", 136.0, direction.stand_in.label(), variants());
            response.on_hover_text(
                "What plays for a line that this language lacks. It is always marked.",
            );
            direction.stand_in = stand_in.unwrap_or(direction.stand_in);
        }
    });
    ui.add_space(6.0);
    if direction != *view.direction {
        view.request(Request::Direct(direction));
    }
}

/// A little past the playhead, which a seek to a step's start can leave just short of it.
fn cue_time(view: &View) -> Seconds {
    view.playback.time + Seconds(0.003)
}

fn show_subtitles(ui: &mut Ui, view: &View) {
    let (colours, now) = (theme::palette(ui), cue_time(view));
    ui.add_space(8.0);
    ui.with_layout(Layout::top_down(Align::Center), |ui| {
        for clip in view
            .dialogue_preview
            .clips
            .iter()
            .filter(|clip| (clip.start..clip.start + clip.heard.length).contains(&now))
        {
            ui.label(
                RichText::new(format!("{}: {}", clip.speaker, clip.heard.subtitle))
                    .size(14.0)
                    .color(colours.strong),
            );
            if let Some(caveat) = &clip.heard.caveat {
                ui.label(
                    RichText::new(widgets::sentence(&caveat.to_string()))
                        .small()
                        .color(colours.warning),
                );
            }
        }
    });
}
