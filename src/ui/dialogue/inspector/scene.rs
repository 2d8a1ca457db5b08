//! A scene's settings.

use egui::Ui;

use super::step;
use crate::dialogue::Scene;
use crate::entity::Id;
use crate::ui::state::View;
use crate::ui::widgets::{DropDownItem, Form, entity_items};

pub fn show(ui: &mut Ui, view: &mut View, id: Id<Scene>, scene: &Scene) {
    let profiles = &view.project.profiles;
    let mut name = scene.name.clone();
    let mut profile = scene.profile;
    let mut attenuation = scene.attenuation;
    let mut adds_step = false;
    let edit = Form::section(ui, "Scene", id, |form| {
        form.text("Name", &mut name, "", "Exports and commands use this name.");
        let named = entity_items(profiles).map(|item| item.map(Some));
        let items = [DropDownItem::new(None, "None")].into_iter().chain(named);
        let current = profile.map_or("None", |id| profiles.name_of(id));
        let help = "This profile bends the pitch of a speaker who is moving.";
        if let Some(picked) = form.pick("Doppler", current, items, help) {
            profile = picked;
        }
        let help =
            "This sets how lines fade, dull and pan with the speaker's distance and direction.";
        form.entity("Attenuation", &mut attenuation, &view.project.attenuations, help);
        let help = "Add a step after the selected one, to play a line that is already written.";
        adds_step = form.button("Add step", help);
    });
    if adds_step {
        step::add(ui, view, scene);
    } else if let Some(edit_name) = edit {
        view.try_edit_dialogue(edit_name, move |dialogue| {
            let old = dialogue.scenes.get(id).map(|scene| Scene::clone(scene)).unwrap_or_default();
            dialogue.scenes.put_named(id, Scene { name, profile, attenuation, ..old })
        });
    }
}
