//! The command palette.

use egui::{Button, Key, Modifiers, TextEdit, Ui, vec2};
use strum::VariantArray;

use crate::ui::state::{Choices, Command, Dialog, View};
use crate::ui::widgets::{self, Answer, Choice, modal};

const MAX_SHOWN: usize = 12;

pub fn open(view: &mut View) {
    view.show(CommandPalette::default());
}

#[derive(Default)]
struct CommandPalette {
    search: String,
    /// An index into what the search finds.
    highlighted: usize,
}

impl Dialog for CommandPalette {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        // These keys are taken before the search field can have them.
        let pressed = |key| view.ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let step = isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp));
        let is_entered = pressed(Key::Enter);
        match modal(view.ctx, "Commands", |ui| self.content(ui, step, is_entered)) {
            Answer::Pending => return Some(self),
            Answer::Chosen(command) => view.run(command),
            Answer::Cancelled => {}
        }
        None
    }
}

impl CommandPalette {
    /// `step` is how many rows the arrow keys have moved the highlight down.
    fn content(&mut self, ui: &mut Ui, step: isize, is_entered: bool) -> Answer<Command> {
        let field = TextEdit::singleline(&mut self.search)
            .hint_text("Type what you want to do")
            .desired_width(f32::INFINITY)
            .margin(vec2(8.0, 5.0));
        let field = ui.add(field).accessible_name("Search the commands");
        field.request_focus();

        let found = find(&self.search);
        let moved = self.highlighted.saturating_add_signed(step).min(found.len().saturating_sub(1));
        self.highlighted = if field.changed() { 0 } else { moved };
        let highlighted = found.get(self.highlighted).copied();
        let mut answer = match highlighted {
            _ if !is_entered => Answer::Pending,
            Some(command) => Answer::Chosen(command),
            None => Answer::Cancelled,
        };
        ui.spacing_mut().item_spacing.y = 1.0;
        for command in found {
            let row = Button::selectable(Some(command) == highlighted, command.label())
                .shortcut_text(command.shortcut_text(ui))
                .min_size(vec2(ui.available_width(), 24.0));
            if ui.add(row).clicked() {
                answer = Answer::Chosen(command);
            }
        }
        ui.add_space(8.0);
        widgets::caption(
            ui,
            highlighted.map_or_else(|| "No command fits.".to_owned(), Command::help),
        );
        answer
    }
}

/// Returns the commands with every word in their name, and then those that need their tooltip for it.
fn find(search: &str) -> Vec<Command> {
    let search = search.to_lowercase();
    let has_all_words = |text: &str| {
        let text = text.to_lowercase();
        search.split_whitespace().all(|word| text.contains(word))
    };
    let mut found = Command::VARIANTS.to_vec();
    found.retain(|&command| {
        command != Command::Palette
            && has_all_words(&format!("{} {}", command.label(), command.help()))
    });
    found.sort_by_key(|command| !has_all_words(command.label()));
    found.truncate(MAX_SHOWN);
    found
}
