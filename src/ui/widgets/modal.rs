//! The frame and the buttons of a dialog.

use egui::{Button, Context, Id, Key, Label, Modal, RichText, ScrollArea, Ui};

use super::{bar, from_right, primary_button, sentence};
use crate::ui::theme;

/// What the user has done with a dialog in this frame. `T` tells its buttons apart.
#[derive(Clone, Copy, PartialEq)]
pub enum Answer<T = ()> {
    /// The dialog is still open.
    Pending,
    Chosen(T),
    Cancelled,
}

/// Draws a dialog over the window, and returns what `content` does. Escape cancels.
pub fn modal<T>(
    ctx: &Context,
    title: &str,
    content: impl FnOnce(&mut Ui) -> Answer<T>,
) -> Answer<T> {
    let mut answer = Answer::Pending;
    let is_escaped = show_frame(ctx, title, Box::new(|ui| answer = content(ui)));
    match answer {
        Answer::Pending if is_escaped => Answer::Cancelled,
        answer => answer,
    }
}

/// Returns whether Escape was pressed. The content is boxed so that all dialogs share this code.
fn show_frame(ctx: &Context, title: &str, content: Box<dyn FnOnce(&mut Ui) + '_>) -> bool {
    let id = Id::unique(title);
    // It is held by its top, so that rows stay under the pointer when more appear.
    let top = (ctx.content_rect().height() - 560.0).max(24.0) * 0.4;
    let area = Modal::default_area(id).anchor(egui::Align2::CENTER_TOP, [0.0, top]);
    // Drop-down lists are in the foreground. A dialog among them can be raised over its own list, when
    // the press that raises it and the release that opens the list fall in one frame.
    let area = area.order(egui::Order::Middle);
    // This is asked before the content is drawn, because a field lets go of the keyboard on Enter.
    let has_keyboard = ctx.memory(|memory| {
        memory.focused().is_none() && memory.top_modal_layer() == Some(area.layer())
    });
    let is_entered =
        has_keyboard && !ctx.any_popup_open() && ctx.input(|input| input.key_pressed(Key::Enter));
    ctx.data_mut(|data| data.insert_temp(entered_id(), is_entered));

    let frame = egui::Frame::window(&ctx.global_style());
    let shown = Modal::new(id).area(area).frame(frame).show(ctx, |ui| {
        ui.set_width(440.0);
        ui.heading(title);
        ui.add_space(6.0);
        content(ui);
    });
    !shown.any_popup_open && ctx.input(|input| input.key_pressed(Key::Escape))
}

/// Keeps the pointer off the window, as a dialog does, and shows nothing.
pub fn block_input(ctx: &Context) {
    let modal = Modal::new(Id::unique("blocked")).frame(egui::Frame::NONE);
    modal.backdrop_color(egui::Color32::TRANSPARENT).show(ctx, |_| {});
}

/// Under this id, egui holds whether Enter was pressed for the dialog itself in this frame.
fn entered_id() -> Id {
    Id::unique("dialog entered")
}

/// The row of buttons at the foot of a dialog. Each button has the answer that it gives.
pub struct Buttons<'a, T = ()> {
    main: Option<(&'a str, T)>,
    others: Vec<(&'a str, T)>,
    is_main_enabled: bool,
    has_cancel: bool,
    enter_presses_main: bool,
}

impl<'a> Buttons<'a> {
    /// Returns a main button and Cancel.
    pub fn confirm(label: &'a str) -> Self {
        Self::main(label, ())
    }

    /// Returns the one button of a dialog that asks nothing.
    pub fn dismiss(label: &'a str) -> Self {
        Self::confirm(label).without_cancel()
    }
}

impl<'a, T> Buttons<'a, T> {
    /// Returns a main button, which Enter also presses, and Cancel.
    pub fn main(label: &'a str, answer: T) -> Self {
        Self { main: Some((label, answer)), ..Self::cancel() }
    }

    /// Returns Cancel alone.
    pub fn cancel() -> Self {
        Self {
            main: None,
            others: Vec::new(),
            is_main_enabled: true,
            has_cancel: true,
            enter_presses_main: true,
        }
    }

    /// Adds a button, to the left of the last.
    pub fn or(mut self, label: &'a str, answer: T) -> Self {
        self.others.push((label, answer));
        self
    }

    /// Greys out the main button unless `is_ready`. It keeps its place, so that Cancel does not move.
    pub fn enabled_if(self, is_ready: bool) -> Self {
        Self { is_main_enabled: is_ready, ..self }
    }

    pub fn without_cancel(self) -> Self {
        Self { has_cancel: false, ..self }
    }

    /// Suits a question that comes unasked: it has no Cancel, and a stray Enter does not answer it.
    pub fn unasked(self) -> Self {
        Self { has_cancel: false, enter_presses_main: false, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> Answer<T> {
        let is_entered =
            self.enter_presses_main && ui.data(|data| data.get_temp(entered_id())).unwrap_or(false);
        let mut answer = Answer::Pending;
        ui.add_space(6.0);
        bar(ui, |ui| {
            from_right(ui, |ui| {
                if let Some((label, main)) = self.main {
                    if !self.is_main_enabled {
                        ui.add_enabled(false, Button::new(label));
                    } else if primary_button(ui, label).clicked() || is_entered {
                        answer = Answer::Chosen(main);
                    }
                }
                for (label, other) in self.others {
                    if ui.button(label).clicked() {
                        answer = Answer::Chosen(other);
                    }
                }
                if self.has_cancel && ui.button("Cancel").clicked() {
                    answer = Answer::Cancelled;
                }
            });
        });
        answer
    }
}

/// One line of a [`report`].
pub enum ReportLine<'a> {
    Plain(&'a str),
    Warning(&'a str),
}

/// Shows lines of a result, which can be selected and copied. A long list scrolls.
pub fn report<'a>(ui: &mut Ui, lines: impl IntoIterator<Item = ReportLine<'a>>) {
    let colours = theme::palette(ui);
    let area =
        ScrollArea::vertical().id_salt("report").max_height(260.0).auto_shrink([false, true]);
    area.show(ui, |ui| {
        for line in lines {
            let text = match line {
                ReportLine::Plain(text) => RichText::new(sentence(text)).color(colours.text),
                ReportLine::Warning(text) => RichText::new(sentence(text)).color(colours.warning),
            };
            ui.add(Label::new(text).wrap().selectable(true));
        }
    });
}
