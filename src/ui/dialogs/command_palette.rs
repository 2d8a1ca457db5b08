//! The command palette.

use egui::{Button, Context, Key, Modifiers, TextEdit};
use strum::VariantArray;

use crate::ui::state::Command;
use crate::ui::widgets::{self, Answer, Choice, modal};

const MAX_SHOWN: usize = 12;

#[derive(Default)]
pub struct Palette {
    search: String,
    /// An index into what the search finds.
    lit: usize,
}

impl Palette {
    /// Those with every word in their name, and then those that need their description for it.
    fn found(&self) -> Vec<Command> {
        let search = self.search.to_lowercase();
        let has_all =
            |text: String| search.split_whitespace().all(|word| text.to_lowercase().contains(word));
        let mut found: Vec<_> = Command::VARIANTS
            .iter()
            .copied()
            .filter(|&it| {
                it != Command::Palette && has_all(format!("{} {}", it.label(), it.help()))
            })
            .collect();
        found.sort_by_key(|it| !has_all(it.label().to_owned()));
        found.truncate(MAX_SHOWN);
        found
    }

    pub fn chosen(&self) -> Option<Command> {
        self.found().get(self.lit).copied()
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Answer> {
        let pressed = |key| ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (step, entered) = (
            isize::from(pressed(Key::ArrowDown)) - isize::from(pressed(Key::ArrowUp)),
            pressed(Key::Enter),
        );
        modal(ctx, "Commands", |ui| {
            let field = TextEdit::singleline(&mut self.search)
                .hint_text("Type what you want to do")
                .desired_width(f32::INFINITY);
            let field =
                ui.add(field.margin(egui::vec2(8.0, 5.0))).accessible_name("Search the commands");
            field.request_focus();
            let (found, mut answer) = (self.found(), entered.then_some(Answer::Yes));
            self.lit = if field.changed() {
                0
            } else {
                self.lit.saturating_add_signed(step).min(found.len().saturating_sub(1))
            };
            ui.spacing_mut().item_spacing.y = 1.0;
            for (index, command) in found.iter().enumerate() {
                let row = Button::selectable(index == self.lit, command.label())
                    .shortcut_text(command.shortcut_text(ui));
                if ui.add(row.min_size(egui::vec2(ui.available_width(), 24.0))).clicked() {
                    (self.lit, answer) = (index, Some(Answer::Yes));
                }
            }
            ui.add_space(8.0);
            widgets::caption(
                ui,
                found.get(self.lit).map_or_else(|| "No command fits.".to_owned(), |it| it.help()),
            );
            answer
        })
    }
}
