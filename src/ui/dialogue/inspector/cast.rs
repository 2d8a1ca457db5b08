//! The settings of a voice, and of an actor.

use std::collections::HashSet;

use egui::Ui;

use crate::dialogue::{Actor, DialogueError, Voice};
use crate::entity::Id;
use crate::ui::state::{Command, View};
use crate::ui::widgets::{DropDownItem, Form, sentence};

const NAME_HELP: &str = "If you change the name, every line and scene that uses it follows.";

pub fn show_voice(ui: &mut Ui, view: &mut View, id: Id<Voice>) {
    let dialogue = view.dialogue();
    let Some(voice) = dialogue.voices.get(id) else { return };
    let mut voice = Voice::clone(voice);
    let mut new_tag = String::new();
    let mut merges = false;
    let edit = Form::section(ui, "Voice", id, |form| {
        form.text("Name", &mut voice.name, "", NAME_HELP);
        let help = "This person records the voice. Each performer gets a recording script.";
        form.text("Performer", &mut voice.performer, "Not cast", help);
        let help = "A line can be written for listeners of one gender.";
        form.choice("Gender", &mut voice.gender, help);
        let help = "Say whether this voice is one person or several, such as a crowd.";
        form.choice("Plurality", &mut voice.plurality, help);
        for tag in &dialogue.tags {
            let mut value = voice.tags.get(tag).cloned().unwrap_or_default();
            let help = "A line can be written for listeners who have this value.";
            if form.text(&sentence(tag), &mut value, "None", help) {
                voice.tags.insert(tag.clone(), value.trim().to_owned());
            }
        }
        voice.tags.retain(|_, value| !value.is_empty());
        let help = "Type a name to add a tag. Every voice can then have a value for it.";
        form.text("New tag", &mut new_tag, "Such as rank", help);
        if dialogue.voices.len() > 1 {
            merges = form.button("Merge into…", "Give its lines to another voice, and remove it.");
        }
    });
    if merges {
        view.run(Command::MergeVoices);
    } else if !new_tag.is_empty() {
        view.try_edit_dialogue("Add tag", move |dialogue| {
            dialogue.add_or_rename_tag(None, new_tag.trim())
        });
    } else if let Some(name) = edit {
        view.try_edit_dialogue(name, move |dialogue| dialogue.put_voice(id, voice));
    }
}

pub fn show_actor(ui: &mut Ui, view: &mut View, id: Id<Actor>) {
    let voices = &view.dialogue().voices;
    let Some(actor) = view.dialogue().actors.get(id) else { return };
    let mut actor = Actor::clone(actor);
    let edit = Form::section(ui, "Actor", id, |form| {
        form.text("Name", &mut actor.name, "", NAME_HELP);
        let help = "An actor has one voice for each of their states, such as calm or alerted.";
        form.entities("Voices", &mut actor.voices, voices, help);
        let states =
            actor.voices.iter().map(|&voice| DropDownItem::new(voice, voices.name_of(voice)));
        let help = "The actor starts every scene with this voice.";
        if let Some(voice) = form.pick("Starts as", voices.name_of(actor.current), states, help) {
            actor.current = voice;
        }
    });
    let Some(name) = edit else { return };
    view.try_edit_dialogue(name, move |dialogue| {
        let mut seen = HashSet::new();
        actor.voices.retain(|&voice| seen.insert(voice));
        if !actor.voices.contains(&actor.current) {
            actor.current = *actor.voices.first().ok_or(DialogueError::ActorWithoutVoice)?;
        }
        dialogue.put_actor(id, actor)
    });
}
