//! The settings of the selected line's context: who says it to whom, and its variations.

use std::collections::BTreeSet;

use egui::Ui;
use strum::{EnumMessage, VariantArray};

use crate::dialogue::{
    Addressee, Context, Dialogue, GENDER, Gender, Line, LineAt, PLURALITY, Plurality, ScriptLine,
    Tags, Voice,
};
use crate::entity::Id;
use crate::ui::dialogue::actions;
use crate::ui::state::View;
use crate::ui::widgets::{self, DropDownItem, Form};

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum AddresseeKind {
    /// The line plays when the speaker has no better one for the listeners.
    #[strum(message = "Anyone")]
    Anyone,
    /// The line plays for the listeners that you name, or for some of them.
    #[strum(message = "Named voices")]
    Voices,
    /// The line plays for listeners who have every tag that you choose.
    #[strum(message = "Tags")]
    Tags,
}

#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum VariationAction {
    /// Add another line for the same speaker and listeners. One of them plays each time.
    #[strum(message = "Add variation")]
    Add,
    /// Play this variation earlier.
    #[strum(message = "Move up")]
    MoveUp,
}

pub fn show(ui: &mut Ui, view: &mut View, entry: ScriptLine) {
    let dialogue = view.dialogue();
    let at = entry.at;
    // The copy has no lines, so that it cannot undo an edit of one that is made in the same frame.
    let mut context =
        Context { lines: Vec::new(), addressee: entry.context.addressee.clone(), ..*entry.context };
    let mut action = None;
    let edit = Form::section(ui, "Context", (at.wave, at.context), |form| {
        form.entity("Speaker", &mut context.speaker, &dialogue.voices, "This voice says the line.");
        addressee_rows(form, &mut context, dialogue);
        let line_count = entry.context.lines.len();
        if line_count > 1 {
            let help = format!(
                "Choose the order in which the variations play. This is number {} of {line_count}.",
                at.line + 1
            );
            form.choice("Variations", &mut context.order, &help);
        }
        let actions = if at.line > 0 { VariationAction::VARIANTS } else { &[VariationAction::Add] };
        action = form.buttons(actions);
    });
    let Some(name) = edit else { return };
    view.edit_dialogue(name, move |dialogue| {
        dialogue.waves.update(at.wave, |wave| {
            if let Some(old) = wave.contexts.get_mut(at.context)
                && at.line < old.lines.len()
            {
                *old = Context { lines: std::mem::take(&mut old.lines), ..context };
                match action {
                    Some(VariationAction::Add) => {
                        old.lines.insert(at.line + 1, Line::with_random_id())
                    }
                    Some(VariationAction::MoveUp) => old.lines.swap(at.line - 1, at.line),
                    None => {}
                }
            }
        });
    });
    let line = match action {
        Some(VariationAction::Add) => at.line + 1,
        Some(VariationAction::MoveUp) => at.line - 1,
        None => return,
    };
    actions::select_line(view, LineAt { line, ..at });
    if action == Some(VariationAction::Add) {
        actions::start_typing(ui);
    }
}

fn addressee_rows(form: &mut Form, context: &mut Context, dialogue: &Dialogue) {
    let old_kind = match context.addressee {
        Addressee::Anyone => AddresseeKind::Anyone,
        Addressee::Voices { .. } => AddresseeKind::Voices,
        Addressee::Tags(_) => AddresseeKind::Tags,
    };
    let mut kind = old_kind;
    let help = "Choose whom the line is said to. If several lines fit, one for named voices \
        wins over one for tags, and that wins over one for anyone.";
    form.choice("Addresses", &mut kind, help);
    if kind != old_kind {
        context.addressee = default_addressee(kind, context.speaker, dialogue);
    }
    context.addressee = match context.addressee.clone() {
        Addressee::Anyone => Addressee::Anyone,
        Addressee::Voices { mut voices, mut whole_group_only } => {
            let help =
                "The line is said to these voices, in any order. Add one twice for two of them.";
            form.entities("Listeners", &mut voices, &dialogue.voices, help);
            if voices.len() > 1 {
                let help = "Play the line only when all of these listeners are addressed together.";
                form.switch("Whole group", &mut whole_group_only, help);
            }
            Addressee::voices(voices, whole_group_only)
        }
        Addressee::Tags(mut tags) => {
            tag_rows(form, &mut tags, dialogue);
            Addressee::tags(tags)
        }
    };
}

fn default_addressee(kind: AddresseeKind, speaker: Id<Voice>, dialogue: &Dialogue) -> Addressee {
    match kind {
        AddresseeKind::Anyone => Addressee::Anyone,
        AddresseeKind::Voices => {
            let other = dialogue.voices.iter().map(|(id, _)| id).find(|&id| id != speaker);
            Addressee::voices(vec![other.unwrap_or(speaker)], false)
        }
        AddresseeKind::Tags => {
            Addressee::tags([(PLURALITY.to_owned(), Plurality::Singular.to_string())].into())
        }
    }
}

fn tag_rows(form: &mut Form, tags: &mut Tags, dialogue: &Dialogue) {
    for name in [GENDER, PLURALITY].into_iter().chain(dialogue.tags.iter().map(String::as_str)) {
        let mut items = vec![DropDownItem::new(None, "Any")];
        for value in tag_values(name, dialogue) {
            items.push(DropDownItem::new(Some(value.clone()), value));
        }
        let current = tags.get(name).map_or("Any", String::as_str);
        let help = "The line plays only for listeners who have this value.";
        if let Some(picked) = form.pick(&widgets::sentence(name), current, items, help) {
            match picked {
                Some(value) => tags.insert(name.to_owned(), value),
                None => tags.remove(name),
            };
        }
    }
}

/// Returns every value of a built-in tag, or the values that the voices have for one of the project's.
fn tag_values(name: &str, dialogue: &Dialogue) -> Vec<String> {
    match name {
        GENDER => Gender::VARIANTS.iter().map(ToString::to_string).collect(),
        PLURALITY => Plurality::VARIANTS.iter().map(ToString::to_string).collect(),
        _ => {
            let values: BTreeSet<_> =
                dialogue.voices.values().filter_map(|voice| voice.tags.get(name)).collect();
            values.into_iter().cloned().collect()
        }
    }
}
