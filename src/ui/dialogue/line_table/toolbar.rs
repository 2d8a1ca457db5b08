//! The controls above the table: the search, the filters, and the button that adds a line.

use egui::{TextEdit, Ui, vec2};

use super::query::{Filter, Query};
use super::rows::LineRows;
use crate::dialogue::{Addressee, Context, Line, LineAt, Voice, Wave};
use crate::entity::{Collection, Id};
use crate::ui::dialogue::actions;
use crate::ui::state::View;
use crate::ui::widgets::{self, DropDown, DropDownItem, entity_items};
use crate::units::counted;

const ALL_SPEAKERS: &str = "All speakers";

/// Returns the line that has been added, if one has.
pub fn show(ui: &mut Ui, view: &mut View, query: &mut Query, listed: &LineRows) -> Option<LineAt> {
    let mut added = None;
    widgets::bar(ui, |ui| {
        let search = TextEdit::singleline(&mut query.search)
            .hint_text("Search")
            .desired_width(150.0)
            .margin(vec2(8.0, 3.0));
        let help = "Find lines by their text, id, wave, scene, speaker or direction.";
        ui.add(search).accessible_name("Search").on_hover_text(help);
        DropDown::new("Filter", 104.0).choose(ui, &mut query.filter, "Choose which lines to list.");
        speaker_picker(ui, &mut query.speaker, &view.dialogue().voices);
        widgets::from_right(ui, |ui| {
            let help = "Add an empty line, in a new wave of its own.";
            if ui.button("Add line").on_hover_text(help).clicked() {
                // The search or the filter might hide the new line.
                query.search.clear();
                query.filter = Filter::All;
                added = Some(add_wave(view, query.speaker));
            }
            let total = counted(listed.total, "line");
            let count = listed.rows.len();
            let tally = if count == listed.total { total } else { format!("{count} of {total}") };
            widgets::caption(ui, tally);
        });
    });
    added
}

fn speaker_picker(ui: &mut Ui, speaker: &mut Option<Id<Voice>>, voices: &Collection<Voice>) {
    // The voice may have been deleted since it was picked.
    speaker.take_if(|id| voices.get(*id).is_none());
    let named = entity_items(voices).map(|item| item.map(Some));
    let items = [DropDownItem::new(None, ALL_SPEAKERS)].into_iter().chain(named);
    let current = speaker.map_or(ALL_SPEAKERS, |id| voices.name_of(id));
    let help = "List only the lines of one speaker.";
    if let Some(picked) = DropDown::new("Speakers", 130.0).pick(ui, current, items, help) {
        *speaker = picked;
    }
}

/// Adds a wave with one empty line, and selects it.
///
/// It is said by `speaker`, or else by the selected line's speaker, the first voice or a new one.
fn add_wave(view: &mut View, speaker: Option<Id<Voice>>) -> LineAt {
    let selected = view.selection.line.and_then(|at| view.dialogue().line(at));
    let preferred = speaker.or(selected.map(|entry| entry.context.speaker));
    let wave = Id::random();
    view.edit_dialogue("Add line", move |dialogue| {
        let existing = dialogue.voices.existing_or_first(preferred);
        let speaker = existing.unwrap_or_else(|| dialogue.voices.add(Voice::new("Narrator")));
        let contexts = vec![Context::new(speaker, Addressee::Anyone, vec![Line::with_random_id()])];
        let name = dialogue.waves.free_name("wave");
        dialogue.waves.put(wave, Wave { name, contexts, ..Wave::default() });
    });
    let line = LineAt { wave, context: 0, line: 0 };
    actions::select_line(view, line);
    line
}
