//! The project's profiles, shots and emitters.

use egui::{Align2, Popup, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};
use strum::VariantArray;

use crate::doppler::Profile;
use crate::entity::Id;
use crate::motion::Preset;
use crate::ops::Place;
use crate::project::{BuiltIn, Emitter, Motion, Shot, SoundSource};
use crate::ui::state::{Request, View};
use crate::ui::theme;
use crate::ui::widgets::{Choice, Icon, ListRow, RowAction, icon_button, list_header};

const SWITCH_WIDTH: f32 = 20.0;

pub fn show(ui: &mut Ui, view: &mut View) {
    let project = view.project;
    ui.spacing_mut().item_spacing.y = 1.0;
    list_header(ui, "Profiles", |ui| {
        if icon_button(
            ui,
            Icon::Add,
            false,
            "Add profile",
            "Add a profile with the physical curve.",
        )
        .clicked()
        {
            add_profile(view, "Add profile", Profile::new("profile"));
        }
    });
    for (id, profile) in project.profiles.iter() {
        let row =
            ListRow::new(Icon::Curve, &profile.name, view.selection.profile == Some(id)).show(ui);
        match RowAction::of(&row) {
            Some(RowAction::Select) => view.request(Request::GoTo(Place::Profile(id))),
            Some(RowAction::Duplicate) => {
                add_profile(view, "Duplicate profile", Profile::clone(profile))
            }
            Some(RowAction::Delete) => {
                view.try_edit("Delete profile", move |project| project.remove_profile(id))
            }
            None => {}
        }
    }

    list_header(ui, "Shots", |ui| {
        let button = icon_button(
            ui,
            Icon::Add,
            false,
            "Add shot",
            "Add a set-up in which to hear the selected profile.",
        );
        Popup::menu(&button).show(|ui| {
            for &preset in Preset::VARIANTS {
                if let (true, Some(profile)) = (
                    ui.button(preset.label()).on_hover_text(preset.help()).clicked(),
                    view.selection.profile,
                ) {
                    add_shot(
                        view,
                        "Add shot",
                        Shot::from_preset(preset.label(), preset, profile, &project.world),
                    );
                }
            }
        });
    });
    for (id, shot) in project.shots.iter() {
        let selected = view.selection.shot == Some(id);
        let row = ListRow::new(Icon::Shot, &shot.name, selected).show(ui);
        match RowAction::of(&row) {
            Some(RowAction::Select) => {
                view.request(Request::GoTo(Place::Shot { shot: id, emitter: None, time: None }))
            }
            Some(RowAction::Duplicate) => add_shot(view, "Duplicate shot", Shot::clone(shot)),
            Some(RowAction::Delete) => {
                view.edit("Delete shot", move |project| project.shots.remove(id))
            }
            None => {}
        }
        if selected {
            reveal(ui, &row, id);
            emitters(ui, view, id, shot);
        }
    }
}

/// Scrolls to a shot that has just been selected from elsewhere, or that the problems have covered.
fn reveal(ui: &Ui, row: &Response, shot: Id<Shot>) {
    let (key, now) = (egui::Id::unique("revealed shot"), (shot, ui.clip_rect().height()));
    if ui.data(|data| data.get_temp(key)).is_some_and(|last: (Id<Shot>, f32)| last != now) {
        ui.scroll_to_rect(row.rect.expand(theme::ROW_HEIGHT), None);
    }
    ui.data_mut(|data| data.insert_temp(key, now));
}

fn emitters(ui: &mut Ui, view: &mut View, shot_id: Id<Shot>, shot: &Shot) {
    for (id, emitter) in shot.emitters.iter() {
        let row = ListRow {
            nested: true,
            reserved: 2.0 * SWITCH_WIDTH,
            ..ListRow::new(Icon::Emitter, &emitter.name, view.selection.emitter == Some(id))
        }
        .show(ui);
        mute_and_solo(ui, view, row.rect, id, emitter);
        match RowAction::of(&row) {
            Some(RowAction::Select) => view.request(Request::GoTo(Place::Shot {
                shot: shot_id,
                emitter: Some(id),
                time: None,
            })),
            Some(RowAction::Duplicate) => {
                add_emitter(view, shot_id, "Duplicate emitter", Emitter::clone(emitter))
            }
            Some(RowAction::Delete) => {
                view.edit_shot("Delete emitter", move |shot| shot.emitters.remove(id))
            }
            None => {}
        }
    }
    let row = ListRow { nested: true, ..ListRow::new(Icon::Add, "Add emitter", false) }.show(ui);
    if let (true, Some(profile)) = (row.clicked(), view.selection.profile) {
        let (path, _) = Preset::FlyBy.paths(shot.duration * 0.5);
        let motion = Motion::Path(path.scaled(view.project.world.units_per_metre));
        let emitter = Emitter {
            motion,
            ..Emitter::new("Emitter", SoundSource::BuiltIn(BuiltIn::Tone), profile)
        };
        add_emitter(view, shot_id, "Add emitter", emitter);
    }
}

fn mute_and_solo(ui: &Ui, view: &mut View, row: Rect, id: Id<Emitter>, emitter: &Emitter) {
    let colours = theme::palette(ui);
    let switch = |name: &str, on: bool, from_right: f32, lit, help: &str| {
        let centre = row.right_center() - vec2(SWITCH_WIDTH * from_right, 0.0);
        let rect = Rect::from_center_size(centre, vec2(SWITCH_WIDTH - 3.0, 16.0));
        let response = ui.interact(rect, ui.make_persistent_id((id, name)), Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, true, on, format!("{name} {}", emitter.name))
        });
        let idle =
            if response.hovered() || response.has_focus() { colours.faint } else { colours.hover };
        ui.painter().rect_filled(rect, 3.0, if on { lit } else { idle });
        ui.painter().text(
            centre,
            Align2::CENTER_CENTER,
            &name[..1],
            theme::bold(10.0),
            if on { colours.canvas } else { colours.text },
        );
        response.on_hover_text(help).clicked()
    };
    if switch(
        "Mute",
        emitter.muted,
        1.6,
        colours.warning,
        "Mute: leave it out of playback and renders.",
    ) {
        view.edit_shot("Mute", move |shot| shot.emitters.update(id, |it| it.muted ^= true));
    }
    if switch(
        "Solo",
        emitter.solo,
        0.6,
        colours.green,
        "Solo: hear only the emitters that have this on.",
    ) {
        view.edit_shot("Solo", move |shot| shot.emitters.update(id, |it| it.solo ^= true));
    }
}

fn add_profile(view: &mut View, edit: &str, profile: Profile) {
    let (id, name) = (Id::random(), view.project.profiles.free_name(&profile.name));
    view.edit(edit, move |project| project.profiles.put(id, Profile { name, ..profile }));
    view.request(Request::GoTo(Place::Profile(id)));
}

fn add_shot(view: &mut View, edit: &str, shot: Shot) {
    let (id, name) = (Id::random(), view.project.shots.free_name(&shot.name));
    view.edit(edit, move |project| project.shots.put(id, Shot { name, ..shot }));
    view.request(Request::GoTo(Place::Shot { shot: id, emitter: None, time: None }));
}

fn add_emitter(view: &mut View, shot: Id<Shot>, edit: &str, emitter: Emitter) {
    let id = Id::random();
    view.try_edit(edit, move |project| {
        project.shots.try_update(shot, |shot| shot.add_emitter(id, emitter))
    });
    view.request(Request::GoTo(Place::Shot { shot, emitter: Some(id), time: None }));
}
