//! Merges one voice into another.

use super::operation;
use super::report::{self, Titles};
use crate::dialogue::{Voice, without_extensions};
use crate::entity::{Collection, Id, folded};
use crate::ops::Place;
use crate::ops::dialogue::MergeVoices;
use crate::ui::state::{Choices, Dialog, Focus, Request, TaskKind, View};
use crate::ui::widgets::{Answer, Buttons, Form, entity_items, modal, notice};

const TITLES: Titles = Titles { done: "Merged", failed: "The voices were not merged" };

struct VoiceChoice {
    voice: Id<Voice>,
    into: Option<Id<Voice>>,
}

/// Asks which voice the selected one is to be merged into.
pub fn open(view: &mut View) {
    let voices = &view.dialogue().voices;
    let selected = if let Focus::Voice(id) = view.selection.focus { Some(id) } else { None };
    match voices.existing_or_first(selected).filter(|_| voices.len() > 1) {
        Some(voice) => view.show(VoiceChoice { voice, into: namesake(voices, voice) }),
        None => notice::refuse(view.ctx, "A merge needs two voices"),
    }
}

/// Returns the voice that has the name of `voice` in another case, or without its "(V.O.)".
fn namesake(voices: &Collection<Voice>, voice: Id<Voice>) -> Option<Id<Voice>> {
    let name = folded(&without_extensions(voices.name_of(voice)));
    voices.iter().find(|&(id, other)| id != voice && folded(&other.name) == name).map(|(id, _)| id)
}

impl Dialog for VoiceChoice {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let answer = modal(view.ctx, "Merge voices", |ui| {
            Form::show(ui, |form| self.rows(form, &view.dialogue().voices));
            Buttons::confirm("Merge").enabled_if(self.into.is_some()).show(ui)
        });
        match (answer, self.into) {
            (Answer::Pending, _) => return Some(self),
            (Answer::Chosen(()), Some(into)) => merge(view, self.voice, into),
            _ => {}
        }
        None
    }
}

impl VoiceChoice {
    fn rows(&mut self, form: &mut Form, voices: &Collection<Voice>) {
        if form.entity("Voice", &mut self.voice, voices, "This voice is removed by the merge.") {
            self.into = namesake(voices, self.voice);
        }
        let others = entity_items(voices).filter(|item| item.value != self.voice);
        let current = self.into.map_or("Choose…", |into| voices.name_of(into));
        self.into = form.pick("Into", current, others, "This voice remains.").or(self.into);
        form.note("Its lines, takes, listeners and steps all pass to the voice that remains.");
    }
}

fn merge(view: &mut View, voice: Id<Voice>, into: Id<Voice>) {
    let name = "Merging the voices".to_owned();
    operation::run(
        view,
        TaskKind::Read,
        name,
        MergeVoices { voice, into },
        move |outcome, view| {
            view.request(Request::GoTo(Place::Voice(into)));
            report::outcome(view, TITLES, outcome);
        },
    );
}
