//! The emitters of a shot in the tree, with each vehicle's layers under it.

use egui::{Align2, Color32, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use glam::DVec3;

use crate::entity::Id;
use crate::motion::Preset;
use crate::ops::Place;
use crate::project::{
    BuiltIn, Emitter, Following, Motion, ProjectError, Shot, SoundSource, Vehicle,
};
use crate::ui::state::{Request, View};
use crate::ui::theme;
use crate::ui::widgets::{Icon, ListRow, RowAction};

const TOGGLE_WIDTH: f32 = 20.0;

/// Lists the emitters of the selected shot. The selected vehicle also gets a row that adds a layer.
pub fn show(ui: &mut Ui, view: &mut View, shot: &Shot) {
    let selected = view.selection.emitter.map(|id| shot.lead_of(id));
    for Vehicle { lead, layers } in shot.vehicles() {
        emitter_row(ui, view, shot, lead, 1);
        for layer in layers {
            emitter_row(ui, view, shot, layer, 2);
        }
        let help = "Another sound on the same path, such as tyres or an exhaust.";
        if selected == Some(lead) && adding_row(ui, "Add layer", help, 2) {
            add_layer(view, shot, lead);
        }
    }
    if adding_row(ui, "Add emitter", "Another sound, on a path of its own.", 1) {
        add_emitter(view, shot);
    }
}

fn emitter_row(ui: &mut Ui, view: &mut View, shot: &Shot, id: Id<Emitter>, depth: u8) {
    let Some(emitter) = shot.emitters.get(id) else { return };
    let row = ListRow::new(Icon::Emitter, &emitter.name, view.selection.emitter == Some(id));
    let row = ListRow { depth, reserved_width: 2.0 * TOGGLE_WIDTH, ..row }.show(ui);
    mute_and_solo(ui, view, row.rect, id, emitter);
    match RowAction::of(&row, id, &emitter.name) {
        Some(RowAction::Select) => select(view, id),
        Some(RowAction::Duplicate) => {
            add(view, "Duplicate emitter", move |shot, copy| shot.duplicate_emitter(id, copy));
        }
        Some(RowAction::Delete) => {
            view.edit_shot("Delete emitter", move |shot| shot.remove_emitter(id))
        }
        None => {}
    }
}

/// Returns whether the row was clicked.
fn adding_row(ui: &mut Ui, label: &str, help: &str, depth: u8) -> bool {
    let row = ListRow { depth, ..ListRow::new(Icon::Add, label, false) };
    row.show(ui).on_hover_text(help).clicked()
}

fn add_emitter(view: &mut View, shot: &Shot) {
    let Some(profile) = view.selection.profile else { return };
    let path = Preset::FlyBy.paths(shot.duration * 0.5).emitter;
    let emitter = Emitter {
        motion: Motion::Path(path.scaled(view.project.world.units_per_metre)),
        ..Emitter::new("Emitter", SoundSource::BuiltIn(BuiltIn::Tone), profile)
    };
    add(view, "Add emitter", move |shot, id| shot.add_emitter(id, emitter));
}

/// Adds a layer at the very place of its leader, which it also shares a profile and an attenuation with.
fn add_layer(view: &mut View, shot: &Shot, leader: Id<Emitter>) {
    let Some(lead) = shot.emitters.get(leader) else { return };
    let layer = Emitter {
        motion: Motion::Follow(Following { leader, offset: DVec3::ZERO }),
        attenuation: lead.attenuation,
        ..Emitter::new("Layer", SoundSource::BuiltIn(BuiltIn::Tone), lead.profile)
    };
    add(view, "Add layer", move |shot, id| shot.add_emitter(id, layer));
}

/// Has `put` add an emitter to the selected shot under a new id, and selects it.
fn add(
    view: &mut View,
    edit_name: &str,
    put: impl FnOnce(&mut Shot, Id<Emitter>) -> Result<(), ProjectError> + Send + 'static,
) {
    let Some(shot) = view.selection.shot else { return };
    let id = Id::random();
    view.try_edit(edit_name, move |project| project.shots.try_update(shot, |shot| put(shot, id)));
    select(view, id);
}

fn select(view: &mut View, emitter: Id<Emitter>) {
    if let Some(shot) = view.selection.shot {
        view.request(Request::GoTo(Place::Shot { shot, emitter: Some(emitter), time: None }));
    }
}

fn mute_and_solo(ui: &Ui, view: &mut View, row: Rect, id: Id<Emitter>, emitter: &Emitter) {
    let colours = theme::palette(ui);
    let mute = Toggle {
        name: "Mute",
        help: "Mute: leave it out of playback and renders.",
        centre: row.right_center() - vec2(TOGGLE_WIDTH * 1.6, 0.0),
        on: emitter.muted,
        on_colour: colours.warning,
    };
    if mute.show(ui, id, emitter).clicked() {
        view.edit_shot("Mute", move |shot| {
            shot.emitters.update(id, |emitter| emitter.muted = !emitter.muted)
        });
    }
    let solo = Toggle {
        name: "Solo",
        help: "Solo: hear only the emitters that have this on.",
        centre: row.right_center() - vec2(TOGGLE_WIDTH * 0.6, 0.0),
        on: emitter.solo,
        on_colour: colours.green,
    };
    if solo.show(ui, id, emitter).clicked() {
        view.edit_shot("Solo", move |shot| {
            shot.emitters.update(id, |emitter| emitter.solo = !emitter.solo)
        });
    }
}

/// A small button on an emitter's row, which shows the first letter of its name.
struct Toggle {
    name: &'static str,
    help: &'static str,
    centre: egui::Pos2,
    on: bool,
    on_colour: Color32,
}

impl Toggle {
    fn show(self, ui: &Ui, id: Id<Emitter>, emitter: &Emitter) -> Response {
        let Self { name, help, centre, on, on_colour } = self;
        let colours = theme::palette(ui);
        let rect = Rect::from_center_size(centre, vec2(TOGGLE_WIDTH - 3.0, 16.0));
        let response = ui.interact(rect, ui.make_persistent_id((id, name)), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, on, format!("{name} {}", emitter.name))
        });
        let off_colour =
            if response.hovered() || response.has_focus() { colours.faint } else { colours.hover };
        ui.painter().rect_filled(rect, 3.0, if on { on_colour } else { off_colour });
        let text_colour = if on { colours.canvas } else { colours.text };
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            &name[..1],
            theme::bold(10.0),
            text_colour,
        );
        response.on_hover_text(help)
    }
}
