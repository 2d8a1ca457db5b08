//! A line's context and its wave.

use std::collections::BTreeSet;

use egui::Ui;
use strum::{EnumMessage, VariantArray};

use crate::dialogue::{
    Addressee, Context, Dialogue, GENDER, Gender, Line, LineAt, PLURALITY, Plurality, ScriptLine,
    Tags, Voice, Wave,
};
use crate::entity::Id;
use crate::ops::Place;
use crate::ui::state::{Request, View};
use crate::ui::widgets::{self, Form};

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum Kind {
    /// Plays when no other context of this speaker fits.
    #[strum(message = "Anyone")]
    Anyone,
    /// Plays for exactly these listeners, or for some of them.
    #[strum(message = "Named voices")]
    Voices,
    /// Plays for listeners who carry all of some tags.
    #[strum(message = "Tags")]
    Tags,
}

/// With one empty line, ready to be typed.
pub fn add_context(
    ui: &Ui,
    view: &mut View,
    wave: Id<Wave>,
    speaker: Id<Voice>,
    addressee: Addressee,
) {
    let context = view.dialogue().waves.get(wave).map_or(0, |wave| wave.contexts.len());
    let new = Context::new(speaker, addressee, vec![Line::with_random_id()]);
    view.edit("Add context", move |project| {
        project.dialogue.waves.update(wave, |wave| wave.contexts.push(new))
    });
    view.request(Request::GoTo(Place::Line(LineAt { wave, context, line: 0 })));
    widgets::focus_field(ui, "Text");
}

pub fn context(ui: &mut Ui, view: &mut View, it: ScriptLine) {
    let (dialogue, mut at) = (view.dialogue(), it.at);
    let mut context =
        Context { lines: Vec::new(), addressee: it.context.addressee.clone(), ..*it.context };
    let mut action = None;
    let edit = Form::section(ui, "Context", (at.wave, at.context), |form| {
        form.entity("Speaker", &mut context.speaker, &dialogue.voices, "The voice that says it.");
        addressee(form, &mut context, dialogue);
        let mut actions =
            vec![("Add variation", "Another line for the same speaker and listeners.")];
        if it.context.lines.len() > 1 {
            form.choice(
                "Variations",
                &mut context.order,
                &format!("This is {} of {}.", at.line + 1, it.context.lines.len()),
            );
            actions.extend((at.line > 0).then_some(("Move up", "Play this variation earlier.")));
        }
        action = form.buttons(&actions);
    });
    let Some(name) = edit else { return };
    view.edit(name, move |project| {
        project.dialogue.waves.update(at.wave, |wave| {
            let Some(old) =
                wave.contexts.get_mut(at.context).filter(|old| at.line < old.lines.len())
            else {
                return;
            };
            *old = Context { lines: std::mem::take(&mut old.lines), ..context };
            match action {
                Some(0) => old.lines.insert(at.line + 1, Line::with_random_id()),
                Some(_) => old.lines.swap(at.line - 1, at.line),
                None => {}
            }
        });
    });
    if let Some(action) = action {
        at.line = if action == 0 { at.line + 1 } else { at.line - 1 };
        view.request(Request::GoTo(Place::Line(at)));
    }
}

fn addressee(form: &mut Form, context: &mut Context, dialogue: &Dialogue) {
    let before = match context.addressee {
        Addressee::Anyone => Kind::Anyone,
        Addressee::Voices { .. } => Kind::Voices,
        Addressee::Tags(_) => Kind::Tags,
    };
    let mut kind = before;
    if form.choice("Addresses", &mut kind, "Named voices beat tags, and tags beat anyone.")
        && kind != before
    {
        let other = dialogue.voices.iter().map(|(id, _)| id).find(|&id| id != context.speaker);
        context.addressee = match kind {
            Kind::Anyone => Addressee::Anyone,
            Kind::Voices => Addressee::voices(vec![other.unwrap_or(context.speaker)], false),
            Kind::Tags => {
                Addressee::tags([(PLURALITY.to_owned(), Plurality::Singular.to_string())].into())
            }
        };
    }
    context.addressee = match context.addressee.clone() {
        Addressee::Anyone => Addressee::Anyone,
        Addressee::Voices { mut voices, mut whole_group_only } => {
            form.entities(
                "Listeners",
                &mut voices,
                &dialogue.voices,
                "Their order does not count. Twice the same means two of them.",
            );
            if voices.len() > 1 {
                form.switch(
                    "Group only",
                    &mut whole_group_only,
                    "Never play it for only some of these listeners.",
                );
            }
            Addressee::voices(voices, whole_group_only)
        }
        Addressee::Tags(mut tags) => {
            tag_rows(form, &mut tags, dialogue);
            Addressee::tags(tags)
        }
    };
}

fn tag_rows(form: &mut Form, tags: &mut Tags, dialogue: &Dialogue) {
    for name in [GENDER, PLURALITY].into_iter().chain(dialogue.tags.iter().map(String::as_str)) {
        let values: Vec<String> = match name {
            GENDER => Gender::VARIANTS.iter().map(ToString::to_string).collect(),
            PLURALITY => Plurality::VARIANTS.iter().map(ToString::to_string).collect(),
            _ => dialogue
                .voices
                .values()
                .filter_map(|it| it.tags.get(name).cloned())
                .collect::<BTreeSet<_>>()
                .into_iter()
                .collect(),
        };
        let options = values.into_iter().map(|value| (Some(value.clone()), value, String::new()));
        let options = [(None, "Any".to_owned(), String::new())].into_iter().chain(options);
        match form.pick(
            &widgets::sentence(name),
            tags.get(name).map_or("Any", String::as_str),
            options,
            "What the listeners must carry.",
        ) {
            Some(Some(value)) => _ = tags.insert(name.to_owned(), value),
            Some(None) => _ = tags.remove(name),
            None => {}
        }
    }
}

pub fn wave(ui: &mut Ui, view: &mut View, it: ScriptLine) {
    let id = it.at.wave;
    let (mut name, mut direction, mut mature) =
        (it.wave.name.clone(), it.wave.direction.clone(), it.wave.mature);
    let mut action = None;
    let edit = Form::section(ui, "Wave", id, |form| {
        form.text("Name", &mut name, "", "What scenes and the game call this beat.");
        form.paragraph("Wave direction", &mut direction, "", "For every line of the wave.");
        form.switch("Mature", &mut mature, "For a game that filters such lines.");
        action = form.buttons(&[
            ("Add context", "Another speaker, or other listeners."),
            ("Duplicate", "A copy with new ids and no recordings."),
        ]);
    });
    match (action, edit) {
        (Some(0), _) => add_context(ui, view, id, it.context.speaker, Addressee::Anyone),
        (Some(_), _) => {
            let (copy, wave) =
                (it.wave.duplicate(view.dialogue().waves.free_name(&it.wave.name)), Id::random());
            view.edit("Duplicate wave", move |project| project.dialogue.waves.put(wave, copy));
            view.request(Request::GoTo(Place::Line(LineAt { wave, ..it.at })));
        }
        (None, Some(edit)) => view.edit_dialogue(edit, move |dialogue| {
            let contexts =
                dialogue.waves.get(id).map(|wave| wave.contexts.clone()).unwrap_or_default();
            let export_name =
                dialogue.waves.get(id).map(|it| it.export_name.clone()).unwrap_or_default();
            Ok(dialogue
                .waves
                .put_named(id, Wave { name, direction, mature, contexts, export_name })?)
        }),
        (None, None) => {}
    }
}
