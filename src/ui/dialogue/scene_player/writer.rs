//! The row under a scene's steps in which the next one is typed: speaker, Tab, text, Enter.

use std::collections::HashSet;

use egui::{FocusDirection, Key, Modifiers, Response, TextEdit, Ui, vec2};

use crate::dialogue::{Dialogue, Scene, StepIds, WrittenStep};
use crate::entity::{Id, folded};
use crate::ui::dialogue::actions::{self, SCENE_NAME_FIELD, SPEAKER_FIELD};
use crate::ui::state::{Command, View};
use crate::ui::widgets::{self, notice};

const TEXT_FIELD: &str = "Next line";
const HINT: &str = "Speaker, Tab, text, Enter  ·  Down and Up go through the names  ·  \
    Esc leaves, and then Space plays";

/// What has been typed of the next step.
#[derive(Default)]
pub struct Writer {
    speaker: String,
    text: String,
    /// What had been typed of the name when Down or Up began to complete it.
    name_start: Option<String>,
    ids: StepIds,
}

/// The place in a scene that the next step will take.
#[derive(Clone, Copy)]
struct Slot<'a> {
    id: Id<Scene>,
    scene: &'a Scene,
    index: usize,
}

impl Writer {
    /// Shows the row. While it has the caret, it returns a sentence that says what Enter will do.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, scene: &Scene) -> Option<String> {
        let index = actions::next_step_index(view, scene);
        let slot = Slot { id: view.selection.scene?, scene, index };
        let dialogue = view.dialogue();
        let was_empty = self.speaker.is_empty() && self.text.is_empty();
        let [speaker, text] = widgets::bar(ui, |ui| {
            ui.add_space(4.0);
            widgets::caption(ui, (index + 1).to_string());
            [self.speaker_field(ui, dialogue, slot), self.text_field(ui)]
        });
        if !(speaker.has_focus() || text.has_focus()) {
            return None;
        }
        notice::hint(ui, HINT);
        let pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if pressed(Modifiers::NONE, Key::Enter) {
            if speaker.has_focus() {
                text.request_focus();
            } else if self.write(ui, view, slot) {
                speaker.request_focus();
            }
        } else if was_empty && ui.input(is_undo) {
            // With no typing to take back, Undo reaches the step that was just written.
            self.speaker.clear();
            self.text.clear();
            view.run(Command::Undo);
        }
        Some(self.describe(dialogue, slot))
    }

    fn speaker_field(&mut self, ui: &mut Ui, dialogue: &Dialogue, slot: Slot) -> Response {
        let id = ui.make_persistent_id(SPEAKER_FIELD);
        if ui.memory(|memory| memory.has_focus(id)) {
            let pressed = |key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            let offset = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
            if offset != 0 {
                self.complete(dialogue, slot.scene, offset);
                widgets::forget_caret(ui, id);
                ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
            }
        }
        let hint = slot.answering_speaker(dialogue).unwrap_or("Speaker");
        let width = (ui.available_width() * 0.27).clamp(80.0, 180.0);
        let field = ui.add(editor(&mut self.speaker, hint, width).id(id));
        if field.changed() {
            self.name_start = None;
        }
        widgets::grant_focus(ui, &field, SPEAKER_FIELD, &self.speaker);
        let help = "Type who speaks next. Down and Up go through the names that you have.";
        field.accessible_name(SPEAKER_FIELD).on_hover_text(help)
    }

    fn text_field(&mut self, ui: &mut Ui) -> Response {
        let hint = format!("Write the next line ({})", Command::WriteInScene.shortcut_text(ui));
        let field = editor(&mut self.text, &hint, ui.available_width()).id_salt(TEXT_FIELD);
        let help = "Type what they say, and press Enter to add it to the scene.";
        ui.add(field).accessible_name(TEXT_FIELD).on_hover_text(help)
    }

    /// Goes `offset` names on, among those that start with what has been typed.
    fn complete(&mut self, dialogue: &Dialogue, scene: &Scene, offset: isize) {
        let start = self.name_start.get_or_insert_with(|| self.speaker.clone());
        let names = names_starting_with(dialogue, scene, start);
        let index = match names.iter().position(|&name| name == self.speaker) {
            Some(current) => (current + names.len()).saturating_add_signed(offset) % names.len(),
            None => 0,
        };
        if let Some(&name) = names.get(index) {
            name.clone_into(&mut self.speaker);
        }
    }

    /// Returns the typed name, or else that of the actor whose turn it seems to be.
    fn speaker_name<'a>(&'a self, dialogue: &'a Dialogue, slot: Slot) -> Option<&'a str> {
        let typed = Some(self.speaker.trim()).filter(|name| !name.is_empty());
        typed.or_else(|| slot.answering_speaker(dialogue))
    }

    /// Asks for the step, and empties the row. Returns whether the speaker is what to type next.
    fn write(&mut self, ui: &Ui, view: &mut View, slot: Slot) -> bool {
        let Some(speaker) = self.speaker_name(view.dialogue(), slot).map(str::to_owned) else {
            notice::refuse(ui, "Type who says it");
            return true;
        };
        if self.text.trim().is_empty() {
            return false;
        }
        let step = WrittenStep {
            scene: slot.id,
            index: slot.index,
            id: self.ids.next(view.dialogue(), slot.scene, slot.index),
            speaker,
            language: view.direction.language.clone(),
            text: self.text.trim().to_owned(),
        };
        view.try_edit("Write step", |project| project.dialogue.write_step(step, &project.world));
        actions::select_step(view, slot.index);
        *self = Self { ids: std::mem::take(&mut self.ids), ..Self::default() };
        true
    }

    fn describe(&self, dialogue: &Dialogue, slot: Slot) -> String {
        let Some(name) = self.speaker_name(dialogue, slot) else {
            return "Type who speaks, and press Tab. A new name becomes a voice and an actor."
                .into();
        };
        let step = format!("Enter adds step {}, said by {name}", slot.index + 1);
        if dialogue.find_speaker(name).is_some() {
            return format!("{step}.");
        }
        match names_starting_with(dialogue, slot.scene, name).first() {
            Some(known) => format!("{step}, who is new. Down completes the name to {known}."),
            None => format!("{step}, who is new."),
        }
    }
}

impl Slot<'_> {
    /// Returns the name of the actor who spoke before the last speaker, as two take turns.
    fn answering_speaker(self, dialogue: &Dialogue) -> Option<&str> {
        let last = self.scene.steps[..self.index].last()?.speaker;
        let answering = self.scene.last_other_speaker(self.index, last).unwrap_or(last);
        Some(dialogue.actors.name_of(answering))
    }
}

/// Asks for the name of a scene that has no steps yet, because its ids will be made from that.
pub fn ask_for_name(ui: &mut Ui, view: &mut View, scene: &Scene) {
    let mut name = scene.name.clone();
    ui.add_space(16.0);
    ui.weak("Name the scene, and then write its first line below.");
    ui.add_space(6.0);
    let field =
        widgets::text_field(ui, SCENE_NAME_FIELD, &mut name, |name| TextEdit::singleline(name));
    ui.add_space(6.0);
    let stem = StepIds::stem_of(&name);
    widgets::caption(ui, format!("Its lines will be {stem}_010, {stem}_020 and so on."));
    let goes_on = ui.input(|input| input.key_pressed(Key::Enter) || input.key_pressed(Key::Tab));
    if field.lost_focus() && goes_on {
        widgets::focus_field(ui, SPEAKER_FIELD);
    }
    if let Some(id) = view.selection.scene.filter(|_| field.changed()) {
        let renamed = Scene { name: name.trim().to_owned(), ..scene.clone() };
        view.try_edit_dialogue("Change name", move |dialogue| {
            dialogue.scenes.put_named(id, renamed)
        });
    }
}

/// Returns a field that keeps the caret when Enter is pressed.
fn editor<'t>(text: &'t mut String, hint: &str, width: f32) -> TextEdit<'t> {
    let editor = TextEdit::singleline(text).hint_text(hint.to_owned()).return_key(None);
    editor.desired_width(width).margin(vec2(8.0, 3.0))
}

fn is_undo(input: &egui::InputState) -> bool {
    input.key_pressed(Key::Z) && input.modifiers.matches_exact(Modifiers::COMMAND)
}

/// Returns the names that fit: the scene's own actors first, then the others, and then the voices.
fn names_starting_with<'a>(dialogue: &'a Dialogue, scene: &Scene, start: &str) -> Vec<&'a str> {
    let cast = scene.cast.iter().map(|placement| dialogue.actors.name_of(placement.actor));
    let actors = dialogue.actors.values().map(|actor| actor.name.as_str());
    let voices = dialogue.voices.values().map(|voice| voice.name.as_str());
    let start = folded(start.trim());
    let mut seen = HashSet::new();
    let names = cast.chain(actors).chain(voices);
    names.filter(|name| folded(name).starts_with(&start) && seen.insert(*name)).collect()
}
