//! The project's scenes, actors and voices.

use egui::Ui;

use crate::dialogue::{Actor, Scene, Voice};
use crate::entity::{Collection, Id, Named};
use crate::ops::Place;
use crate::ui::state::{Focus, Request, Tab, View};
use crate::ui::widgets::{Icon, ListRow, RowAction, icon_button, list_header};

pub fn show(ui: &mut Ui, view: &mut View) {
    let (dialogue, selection) = (view.dialogue(), view.selection);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.add_space(6.0);
    if ListRow::new(Icon::Settings, "Languages, tags and files", selection.focus == Focus::Settings)
        .show(ui)
        .clicked()
    {
        view.request(Request::GoTo(Place::Project));
    }

    let scene_place = |scene| Place::Scene { scene, step: None };
    let is_shown = |id| selection.scene == Some(id) && selection.tab == Tab::Scene;
    match list(ui, view, ("Scenes", Icon::Shot), &dialogue.scenes, scene_place, is_shown) {
        Some(Wish::Add(id, like)) => {
            let scene = like.unwrap_or_else(|| Scene::new("Scene"));
            view.edit_dialogue("Add scene", move |it| {
                Ok(it
                    .scenes
                    .put_named(id, Scene { name: it.scenes.free_name(&scene.name), ..scene })?)
            });
        }
        Some(Wish::Delete(id)) => {
            view.edit("Delete scene", move |project| project.dialogue.scenes.remove(id))
        }
        None => {}
    }
    match list(ui, view, ("Actors", Icon::Person), &dialogue.actors, Place::Actor, |id| {
        selection.focus == Focus::Actor(id)
    }) {
        Some(Wish::Add(id, like)) => view.edit_dialogue("Add actor", move |it| {
            // The first voice that nobody has, or a new one.
            let free = it
                .voices
                .iter()
                .map(|(id, _)| id)
                .find(|id| it.actors.values().all(|actor| !actor.voices.contains(id)));
            let actor = like.unwrap_or_else(|| {
                let voice =
                    free.unwrap_or_else(|| it.voices.add(Voice::new(it.voices.free_name("Voice"))));
                Actor::new(it.voices.name_of(voice), voice)
            });
            Ok(it
                .actors
                .put_named(id, Actor { name: it.actors.free_name(&actor.name), ..actor })?)
        }),
        Some(Wish::Delete(id)) => view.edit_dialogue("Delete actor", move |it| it.remove_actor(id)),
        None => {}
    }
    match list(ui, view, ("Voices", Icon::Emitter), &dialogue.voices, Place::Voice, |id| {
        selection.focus == Focus::Voice(id)
    }) {
        Some(Wish::Add(id, like)) => {
            let voice = like.unwrap_or_else(|| Voice::new("Voice"));
            view.edit_dialogue("Add voice", move |it| {
                Ok(it
                    .voices
                    .put_named(id, Voice { name: it.voices.free_name(&voice.name), ..voice })?)
            });
        }
        Some(Wish::Delete(id)) => view.edit_dialogue("Delete voice", move |it| it.remove_voice(id)),
        None => {}
    }
}

enum Wish<T> {
    /// Under this id, and perhaps as a copy.
    Add(Id<T>, Option<T>),
    Delete(Id<T>),
}

/// Selects on a click, and selects whatever is about to be added.
fn list<T: Named + Clone>(
    ui: &mut Ui,
    view: &mut View,
    (title, icon): (&str, Icon),
    all: &Collection<T>,
    place: impl Fn(Id<T>) -> Place,
    is_selected: impl Fn(Id<T>) -> bool,
) -> Option<Wish<T>> {
    let mut wish = None;
    list_header(ui, title, |ui| {
        let name = format!("Add {}", T::KIND);
        wish = icon_button(ui, Icon::Add, false, &name, &name)
            .clicked()
            .then(|| Wish::Add(Id::random(), None));
    });
    ListRow::show_many(ui, all.len(), |ui, visible| {
        for (id, entity) in all.iter().skip(visible.start).take(visible.len()) {
            match RowAction::of(&ListRow::new(icon, entity.name(), is_selected(id)).show(ui)) {
                Some(RowAction::Select) => view.request(Request::GoTo(place(id))),
                Some(RowAction::Duplicate) => {
                    wish = Some(Wish::Add(Id::random(), Some(T::clone(entity))))
                }
                Some(RowAction::Delete) => wish = Some(Wish::Delete(id)),
                None => {}
            }
        }
    });
    if let Some(Wish::Add(id, _)) = &wish {
        view.request(Request::GoTo(place(*id)));
    }
    wish
}
