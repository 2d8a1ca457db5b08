//! A voice, or an actor.

use egui::Ui;

use crate::dialogue::{Actor, DialogueError, Voice};
use crate::entity::Id;
use crate::ui::state::View;
use crate::ui::widgets::{Form, sentence};

pub fn voice(ui: &mut Ui, view: &mut View, id: Id<Voice>) {
    let dialogue = view.dialogue();
    let Some(mut voice) = dialogue.voices.get(id).map(|it| Voice::clone(it)) else { return };
    let mut new_tag = String::new();
    let edit = Form::section(ui, "Voice", id, |form| {
        form.text("Name", &mut voice.name, "", "Renaming keeps every link.");
        form.text(
            "Performer",
            &mut voice.performer,
            "Not cast",
            "Who records it. Each performer gets a recording script.",
        );
        form.choice("Gender", &mut voice.gender, "A context can address listeners by it.");
        form.choice(
            "Plurality",
            &mut voice.plurality,
            "A crowd is plural. So are two or more listeners together.",
        );
        for tag in &dialogue.tags {
            let mut value = voice.tags.get(tag).cloned().unwrap_or_default();
            if form.text(&sentence(tag), &mut value, "None", "This voice's value for the tag.") {
                voice.tags.insert(tag.clone(), value.trim().to_owned());
            }
        }
        voice.tags.retain(|_, value| !value.is_empty());
        form.text(
            "New tag",
            &mut new_tag,
            "Such as rank",
            "Defines a tag for every voice of the project.",
        );
    });
    match edit {
        Some(_) if !new_tag.is_empty() => {
            view.edit_dialogue("Add tag", move |it| it.add_or_rename_tag(None, new_tag.trim()))
        }
        Some(name) => view.edit_dialogue(name, move |it| it.put_voice(id, voice)),
        None => {}
    }
}

pub fn actor(ui: &mut Ui, view: &mut View, id: Id<Actor>) {
    let voices = &view.dialogue().voices;
    let Some(mut actor) = view.dialogue().actors.get(id).map(|it| Actor::clone(it)) else { return };
    let edit = Form::section(ui, "Actor", id, |form| {
        form.text("Name", &mut actor.name, "", "Renaming keeps every link.");
        form.entities("Voices", &mut actor.voices, voices, "One for each state that it can be in.");
        let states = actor
            .voices
            .iter()
            .map(|&voice| (voice, voices.name_of(voice).to_owned(), String::new()));
        let picked = form.pick(
            "Current",
            voices.name_of(actor.current),
            states,
            "The state that scenes start with.",
        );
        actor.current = picked.unwrap_or(actor.current);
    });
    if let Some(name) = edit {
        view.edit_dialogue(name, move |dialogue| {
            let mut seen = std::collections::HashSet::new();
            actor.voices.retain(|&voice| seen.insert(voice));
            let first = *actor.voices.first().ok_or(DialogueError::ActorWithoutVoice)?;
            actor.current =
                if actor.voices.contains(&actor.current) { actor.current } else { first };
            dialogue.put_actor(id, actor)
        });
    }
}
