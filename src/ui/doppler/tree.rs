//! The project's profiles, attenuations, shots and emitters.

use egui::{Popup, Response, Ui};
use strum::VariantArray;

use super::emitter_rows;
use crate::doppler::{Attenuation, Profile};
use crate::entity::Id;
use crate::motion::Preset;
use crate::ops::Place;
use crate::project::Shot;
use crate::ui::state::{Request, View};
use crate::ui::theme;
use crate::ui::widgets::{Choice, Icon, ListRow, RowAction, icon_button, list_header};

pub fn show(ui: &mut Ui, view: &mut View) {
    ui.spacing_mut().item_spacing.y = 1.0;
    profiles(ui, view);
    attenuations(ui, view);
    shots(ui, view);
}

fn profiles(ui: &mut Ui, view: &mut View) {
    list_header(ui, "Profiles", |ui| {
        let help = "Add a profile: a pitch curve and its settings, for one kind of sound.";
        if icon_button(ui, Icon::Add, false, "Add profile", help).clicked() {
            add_profile(view, "Add profile", Profile::new("profile"));
        }
    });
    for (id, profile) in view.project.profiles.iter() {
        let is_selected = view.selection.profile == Some(id) && !shows_attenuation(view);
        let row = ListRow::new(Icon::Curve, &profile.name, is_selected).show(ui);
        match RowAction::of(&row, id, &profile.name) {
            Some(RowAction::Select) => view.request(Request::GoTo(Place::Profile(id))),
            Some(RowAction::Duplicate) => {
                add_profile(view, "Duplicate profile", Profile::clone(profile));
            }
            Some(RowAction::Delete) => {
                view.try_edit("Delete profile", move |project| project.remove_profile(id));
            }
            None => {}
        }
    }
}

fn attenuations(ui: &mut Ui, view: &mut View) {
    list_header(ui, "Attenuations", |ui| {
        let help = "Add settings for how a sound fades, dulls and pans.";
        if icon_button(ui, Icon::Add, false, "Add attenuation", help).clicked() {
            let attenuation =
                Attenuation { name: "attenuation".to_owned(), ..Attenuation::default() };
            add_attenuation(view, "Add attenuation", attenuation);
        }
    });
    for (id, attenuation) in view.project.attenuations.iter() {
        let is_selected = view.selection.attenuation == Some(id) && shows_attenuation(view);
        let row = ListRow::new(Icon::Attenuation, &attenuation.name, is_selected).show(ui);
        match RowAction::of(&row, id, &attenuation.name) {
            Some(RowAction::Select) => view.request(Request::GoTo(Place::Attenuation(id))),
            Some(RowAction::Duplicate) => {
                add_attenuation(view, "Duplicate attenuation", Attenuation::clone(attenuation));
            }
            Some(RowAction::Delete) => {
                view.try_edit("Delete attenuation", move |project| project.remove_attenuation(id));
            }
            None => {}
        }
    }
}

fn shows_attenuation(view: &View) -> bool {
    view.selection.curve_tab.attenuation_curve().is_some()
}

/// Lists the shots, with the emitters of the selected one under it.
fn shots(ui: &mut Ui, view: &mut View) {
    list_header(ui, "Shots", |ui| {
        let help = "Add a shot: a few seconds of motion in which to hear a profile.";
        let button = icon_button(ui, Icon::Add, false, "Add shot", help);
        Popup::menu(&button).show(|ui| preset_menu(ui, view));
    });
    for (id, shot) in view.project.shots.iter() {
        let is_selected = view.selection.shot == Some(id);
        let row = ListRow::new(Icon::Shot, &shot.name, is_selected).show(ui);
        match RowAction::of(&row, id, &shot.name) {
            Some(RowAction::Select) => view.request(Request::GoTo(Place::shot(id))),
            Some(RowAction::Duplicate) => add_shot(view, "Duplicate shot", Shot::clone(shot)),
            Some(RowAction::Delete) => {
                view.edit("Delete shot", move |project| project.remove_shot(id));
            }
            None => {}
        }
        if is_selected {
            reveal(ui, &row, id);
            emitter_rows::show(ui, view, shot);
        }
    }
}

fn preset_menu(ui: &mut Ui, view: &mut View) {
    for &preset in Preset::VARIANTS {
        if ui.button(preset.label()).on_hover_text(preset.help()).clicked()
            && let Some(profile) = view.selection.profile
        {
            let shot = Shot::from_preset(preset.label(), preset, profile, &view.project.world);
            add_shot(view, "Add shot", shot);
        }
    }
}

/// Scrolls to a shot that has just been selected from elsewhere, or that the problems have covered.
fn reveal(ui: &Ui, row: &Response, shot: Id<Shot>) {
    #[derive(Clone, PartialEq)]
    struct Revealed {
        shot: Id<Shot>,
        tree_height: f32,
    }

    let key = egui::Id::unique("revealed shot");
    let now = Revealed { shot, tree_height: ui.clip_rect().height() };
    if ui.data(|data| data.get_temp::<Revealed>(key)).is_some_and(|last| last != now) {
        ui.scroll_to_rect(row.rect.expand(theme::ROW_HEIGHT), None);
    }
    ui.data_mut(|data| data.insert_temp(key, now));
}

fn add_profile(view: &mut View, edit_name: &str, mut profile: Profile) {
    let id = Id::random();
    profile.name = view.project.profiles.copy_name(&profile.name);
    view.edit(edit_name, move |project| project.profiles.put(id, profile));
    view.request(Request::GoTo(Place::Profile(id)));
}

fn add_attenuation(view: &mut View, edit_name: &str, mut attenuation: Attenuation) {
    let id = Id::random();
    attenuation.name = view.project.attenuations.copy_name(&attenuation.name);
    view.edit(edit_name, move |project| project.attenuations.put(id, attenuation));
    view.request(Request::GoTo(Place::Attenuation(id)));
}

fn add_shot(view: &mut View, edit_name: &str, mut shot: Shot) {
    let id = Id::random();
    shot.name = view.project.shots.copy_name(&shot.name);
    view.edit(edit_name, move |project| project.shots.put(id, shot));
    view.request(Request::GoTo(Place::shot(id)));
}
