//! The project's scenes, actors and voices, under a filter.

mod section;

use std::collections::HashSet;

use egui::{TextEdit, Ui, vec2};

use super::actions;
use crate::dialogue::{Actor, Dialogue, Scene, Voice};
use crate::entity::{Id, folded};
use crate::ops::Place;
use crate::ui::state::{Focus, Request, Tab, View};
use crate::ui::widgets::{self, Icon, ListRow};
use section::{Section, SectionAction};

/// What a voice and an actor are called until they are named.
const NEW_VOICE: &str = "Voice";
const NEW_ACTOR: &str = "Actor";
/// The label of the inspector's field for the name of a voice or an actor.
const NAME_FIELD: &str = "Name";

/// The tree. Each section scrolls by itself, so that all three titles stay in view.
#[derive(Default)]
pub struct Tree {
    filter: String,
}

impl Tree {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add_space(6.0);
        let selection = view.selection;
        let is_selected = selection.focus == Focus::Settings;
        let settings = ListRow::new(Icon::Settings, "Languages, tags and files", is_selected);
        let help = "Set the languages, the tags, and the rules for recordings and subtitles.";
        if settings.show(ui).on_hover_text(help).clicked() {
            view.request(Request::GoTo(Place::Project));
        }
        ui.add_space(4.0);
        let filter = self.filter_field(ui);

        let dialogue = view.dialogue();
        let scene = selection.scene.filter(|_| selection.tab == Tab::Scene);
        let actor = if let Focus::Actor(id) = selection.focus { Some(id) } else { None };
        let voice = if let Focus::Voice(id) = selection.focus { Some(id) } else { None };
        let scenes = Section::new(ui, "Scenes", &dialogue.scenes, &filter, scene);
        let actors = Section::new(ui, "Actors", &dialogue.actors, &filter, actor);
        let voices = Section::new(ui, "Voices", &dialogue.voices, &filter, voice);
        let wanted = [scenes.open_rows(), actors.open_rows(), voices.open_rows()];
        let [scene_rows, actor_rows, voice_rows] = section::share_rows(ui, wanted);

        if let Some(action) =
            scenes.show(ui, Icon::Shot, "a conversation, with each actor in place", scene_rows)
        {
            self.reveal(&action);
            act_on_scene(view, action);
        }
        if let Some(action) = actors.show(ui, Icon::Person, "a character in the game", actor_rows) {
            self.reveal(&action);
            act_on_actor(view, action);
        }
        if let Some(action) =
            voices.show(ui, Icon::Emitter, "one way that a character sounds", voice_rows)
        {
            self.reveal(&action);
            act_on_voice(view, action);
        }
    }

    /// Returns what has been typed, in the form that names are compared in.
    fn filter_field(&mut self, ui: &mut Ui) -> String {
        let field = TextEdit::singleline(&mut self.filter).hint_text("Filter");
        let field = ui.add(field.desired_width(ui.available_width()).margin(vec2(8.0, 3.0)));
        if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Escape)) {
            self.filter.clear();
        }
        let help =
            "Show only the scenes, actors and voices with this in their name. Esc clears it.";
        field.accessible_name("Filter the tree").on_hover_text(help);
        folded(self.filter.trim())
    }

    /// Clears the filter if it might hide what is being added.
    fn reveal<T>(&mut self, action: &SectionAction<T>) {
        if matches!(action, SectionAction::Add) {
            self.filter.clear();
        }
    }
}

fn act_on_scene(view: &mut View, action: SectionAction<Scene>) {
    let select =
        |view: &mut View, scene| view.request(Request::GoTo(Place::Scene { scene, step: None }));
    match action {
        SectionAction::Select(id) => select(view, id),
        SectionAction::Add => actions::add_scene(view),
        SectionAction::Duplicate(mut scene) => {
            let id = Id::random();
            view.try_edit_dialogue("Add scene", move |dialogue| {
                scene.name = dialogue.scenes.copy_name(&scene.name);
                dialogue.scenes.put_named(id, scene)
            });
            select(view, id);
        }
        SectionAction::Delete(id) => {
            view.edit_dialogue("Delete scene", move |dialogue| dialogue.scenes.remove(id));
        }
    }
}

fn act_on_actor(view: &mut View, action: SectionAction<Actor>) {
    let template = match action {
        SectionAction::Select(id) => return view.request(Request::GoTo(Place::Actor(id))),
        SectionAction::Delete(id) => {
            return view
                .try_edit_dialogue("Delete actor", move |dialogue| dialogue.remove_actor(id));
        }
        SectionAction::Add => None,
        SectionAction::Duplicate(actor) => Some(actor),
    };
    let id = Id::random();
    view.try_edit_dialogue("Add actor", move |dialogue| {
        let mut actor = template.unwrap_or_else(|| new_actor(dialogue));
        actor.name = dialogue.actors.copy_name(&actor.name);
        dialogue.actors.put_named(id, actor)
    });
    view.request(Request::GoTo(Place::Actor(id)));
    widgets::replace_field(view.ctx, NAME_FIELD);
}

/// Returns an actor for the first voice that has a name and no actor. If there is none, it adds a
/// voice that is named after the actor.
fn new_actor(dialogue: &mut Dialogue) -> Actor {
    let cast: HashSet<_> = dialogue.actors.values().flat_map(|actor| &actor.voices).collect();
    let is_unnamed = |voice: &Voice| {
        voice.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end() == NEW_VOICE
    };
    let free = dialogue.voices.iter().find(|(id, voice)| !cast.contains(id) && !is_unnamed(voice));
    let voice = free.map(|(id, _)| id).unwrap_or_else(|| {
        let name = dialogue.voices.copy_name(&dialogue.actors.free_name(NEW_ACTOR));
        dialogue.voices.add(Voice::new(name))
    });
    Actor::new(dialogue.voices.name_of(voice), voice)
}

fn act_on_voice(view: &mut View, action: SectionAction<Voice>) {
    let mut voice = match action {
        SectionAction::Select(id) => return view.request(Request::GoTo(Place::Voice(id))),
        SectionAction::Delete(id) => {
            return view
                .try_edit_dialogue("Delete voice", move |dialogue| dialogue.remove_voice(id));
        }
        SectionAction::Add => Voice::new(NEW_VOICE),
        SectionAction::Duplicate(voice) => voice,
    };
    let id = Id::random();
    view.try_edit_dialogue("Add voice", move |dialogue| {
        voice.name = dialogue.voices.copy_name(&voice.name);
        dialogue.voices.put_named(id, voice)
    });
    view.request(Request::GoTo(Place::Voice(id)));
    widgets::replace_field(view.ctx, NAME_FIELD);
}
