//! The table of lines.

mod clipboard;
mod rows;

use std::collections::BTreeSet;

use egui::{Event, Key, Modifiers, TextEdit, Ui};
use strum::{EnumMessage, VariantArray};

use self::rows::{COLUMNS, LineRows, cell};
use crate::dialogue::{Addressee, Context, Line, LineAt, ScriptLine, Voice, Wave};
use crate::entity::Id;
use crate::ops::Place;
use crate::ui::state::{Focus, Request, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Cell, Choice, Table, choice, notice, variants};
use crate::units::counted;

/// In a row's context menu.
#[derive(Clone, Copy, PartialEq, EnumMessage, VariantArray)]
enum LineAction {
    #[strum(message = "Play")]
    Play,
    #[strum(message = "Edit the text")]
    EditText,
    #[strum(message = "Copy")]
    Copy,
    #[strum(message = "Mark as cut, or restore")]
    CutOrRestore,
    #[strum(message = "Delete")]
    Delete,
}

#[derive(Default)]
pub struct LineTable {
    rows: LineRows,
    /// With the selection's line among them.
    selected: BTreeSet<LineAt>,
    /// The line that has been scrolled to, and its row.
    shown: Option<(LineAt, usize)>,
    /// The row that Shift extends the selection from.
    anchor: usize,
    lacks_font: bool,
}

impl LineTable {
    /// The selection's line alone, unless it is one of several.
    pub fn selected(&self, view: &View) -> BTreeSet<LineAt> {
        match view.selection.line {
            Some(at) if self.selected.contains(&at) => self.selected.clone(),
            line => line.into_iter().collect(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let dialogue = view.dialogue();
        self.toolbar(ui, view);
        self.rows.query.language.clone_from(&view.direction.language);
        if self.rows.update(dialogue)
            || view.selection.line.is_none_or(|at| !self.selected.contains(&at))
        {
            self.selected = view.selection.line.into_iter().collect();
        }
        if self.rows.rows.is_empty() {
            self.follow_keys(ui, view);
            let advice = if self.rows.total == 0 {
                "Drop a script sheet here, or add a line."
            } else {
                "No line fits the search and the filters."
            };
            return widgets::empty_state(ui, advice);
        }
        if self.lacks_font {
            ui.colored_label(theme::palette(ui).warning, widgets::NO_FONT);
        }

        let still_there = |(at, row): &(LineAt, usize)| {
            Some(*at) == view.selection.line
                && self.rows.rows.get(*row).is_some_and(|it| it.0 == *at)
        };
        let mut scroll_to = None;
        if !self.shown.as_ref().is_some_and(still_there) {
            self.shown = view
                .selection
                .line
                .and_then(|at| Some((at, self.rows.rows.iter().position(|row| row.0 == at)?)));
            scroll_to = self.shown.map(|(_, row)| row);
        }
        if ui.rect_contains_pointer(ui.available_rect_before_wrap()) {
            notice::hint(
                ui,
                "Up and Down play  ·  Shift or Ctrl selects several  ·  Double-click edits  ·  Paste fills the text down, or imports a sheet  ·  Click a header to sort",
            );
        }
        let (colours, table) =
            (theme::palette(ui), Table::new("Lines", &COLUMNS, self.rows.rows.len()));
        let menu: Vec<_> = LineAction::VARIANTS.iter().map(|action| action.label()).collect();
        let clicks = Table { sorted: self.rows.query.sort, scroll_to, menu: &menu, ..table }.show(
            ui,
            |index| {
                let (at, scene) = self.rows.rows[index];
                let cells =
                    dialogue.line(at).map(|it| cells(view, ScriptLine { scene, ..it }, colours));
                (cells.unwrap_or_default(), self.selected.contains(&at))
            },
        );
        self.lacks_font = clicks.lacks_font;
        if let Some(column) = clicks.header {
            self.rows.query.sort = match self.rows.query.sort {
                Some((sorted, backwards)) if sorted == column => {
                    (!backwards).then_some((column, true))
                }
                _ => Some((column, false)),
            };
        }
        if let Some((row, modifiers)) = clicks.row {
            view.request(Request::GoTo(Place::Line(self.select(row, modifiers))));
            if clicks.double {
                widgets::focus_field(ui, "Text");
            }
        }
        if let Some(row) =
            clicks.pointed_at.filter(|&row| !self.selected.contains(&self.rows.rows[row].0))
        {
            view.request(Request::GoTo(Place::Line(self.select(row, Modifiers::NONE))));
        }
        if let Some(index) = clicks.chosen {
            self.follow_menu(ui, view, LineAction::VARIANTS[index]);
        }
        self.follow_keys(ui, view);
    }

    fn follow_menu(&self, ui: &Ui, view: &mut View, action: LineAction) {
        let lines = self.selected.clone();
        match action {
            LineAction::Play => view.requests.extend(view.selection.line.map(Request::Play)),
            LineAction::EditText => widgets::focus_field(ui, "Text"),
            LineAction::Copy => self.copy(ui, view),
            LineAction::CutOrRestore => view.edit("Cut or restore lines", move |project| {
                lines
                    .into_iter()
                    .for_each(|at| project.dialogue.update_line(at, |line| line.cut ^= true));
            }),
            LineAction::Delete => super::inspector::delete_lines(view, lines),
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, view: &mut View) {
        let (query, voices) = (&mut self.rows.query, &view.dialogue().voices);
        widgets::bar(ui, |ui| {
            let search = TextEdit::singleline(&mut query.search)
                .hint_text("Search")
                .desired_width(150.0)
                .margin(egui::vec2(8.0, 3.0));
            ui.add(search).accessible_name("Search").on_hover_text(
                "In the text, the id, the wave, the scene, the speaker and the direction.",
            );
            let (response, filter) = choice(ui, "Filter", 104.0, query.filter.label(), variants());
            response.on_hover_text("Which lines to show.");
            query.filter = filter.unwrap_or(query.filter);
            query.speaker = query.speaker.filter(|&id| voices.get(id).is_some());
            let speakers =
                voices.iter().map(|(id, voice)| (Some(id), voice.name.clone(), String::new()));
            let speakers =
                [(None, "All speakers".to_owned(), String::new())].into_iter().chain(speakers);
            let (response, speaker) = choice(
                ui,
                "Speakers",
                130.0,
                query.speaker.map_or("All speakers", |id| voices.name_of(id)),
                speakers,
            );
            response.on_hover_text("Whose lines to show.");
            query.speaker = speaker.unwrap_or(query.speaker);
            widgets::from_right(ui, |ui| {
                if ui
                    .button("Add line")
                    .on_hover_text("A new line, in a wave of its own.")
                    .clicked()
                {
                    (query.search, query.filter) = Default::default();
                    add_wave(view, query.speaker);
                    widgets::focus_field(ui, "Text");
                }
                let (shown, total) = (self.rows.rows.len(), counted(self.rows.total, "line"));
                widgets::caption(
                    ui,
                    if shown == self.rows.total { total } else { format!("{shown} of {total}") },
                );
            });
        });
    }

    /// Returns the line that the inspector should lead with.
    fn select(&mut self, row: usize, modifiers: Modifiers) -> LineAt {
        let (rows, at) = (&self.rows.rows, self.rows.rows[row].0);
        if modifiers.shift {
            let anchor = self.anchor.min(rows.len() - 1);
            self.selected = rows[anchor.min(row)..=anchor.max(row)].iter().map(|it| it.0).collect();
            return at;
        }
        self.anchor = row;
        if !modifiers.command {
            self.selected.clear();
        }
        if !self.selected.insert(at) && self.selected.len() > 1 {
            self.selected.remove(&at);
        }
        Some(at)
            .filter(|at| self.selected.contains(at))
            .or(self.selected.first().copied())
            .unwrap_or(at)
    }

    fn follow_keys(&mut self, ui: &Ui, view: &mut View) {
        if ui.text_edit_focused()
            || ui.any_popup_open()
            || ui.memory(|memory| memory.top_modal_layer().is_some())
        {
            return;
        }
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Paste(text) => self.paste(ui, view, &text),
                Event::Copy => self.copy(ui, view),
                Event::Key { key, modifiers, pressed: true, .. } if !self.rows.rows.is_empty() => {
                    self.press(ui, view, key, modifiers)
                }
                _ => {}
            }
        }
    }

    fn press(&mut self, ui: &Ui, view: &mut View, key: Key, modifiers: Modifiers) {
        let step = match key {
            Key::ArrowDown => 1,
            Key::ArrowUp => -1,
            Key::PageDown => 20,
            Key::PageUp => -20,
            Key::Delete if view.selection.focus == Focus::Line => {
                return super::inspector::delete_lines(view, self.selected.clone());
            }
            Key::F2 => return widgets::focus_field(ui, "Text"),
            Key::A if modifiers.command => {
                self.selected = self.rows.rows.iter().map(|it| it.0).collect();
                return view.request(Request::GoTo(Place::Line(
                    self.shown.map_or(self.rows.rows[0].0, |it| it.0),
                )));
            }
            _ => return,
        };
        // The arrows walk the table, and not the buttons around it.
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        let row = self
            .shown
            .map_or(0, |(_, row)| row.saturating_add_signed(step))
            .min(self.rows.rows.len() - 1);
        let at = self.select(row, modifiers);
        view.request(if modifiers.shift {
            Request::GoTo(Place::Line(at))
        } else {
            Request::Play(at)
        });
    }
}

fn cells(view: &View, it: ScriptLine, colours: &theme::Palette) -> Vec<Cell> {
    let (dialogue, language) = (view.dialogue(), &view.direction.language);
    let version = it.line.version(language);
    let cell = |column| match (column, cell(dialogue, it, language, column)) {
        (_, text) if it.line.cut => (text, Some(colours.faint)),
        (4, _) if version.text.is_empty() => (
            format!("[no {language} text] {}", it.line.version(dialogue.source_language()).text),
            Some(colours.faint),
        ),
        (4, text) if it.line.is_outdated(language, dialogue.source_language()) => {
            (format!("⚠ {text}"), Some(colours.warning))
        }
        (5, text) => (text, Some(super::coverage_colour(version.coverage(), colours))),
        (0 | 1 | 6, text) => (text, Some(colours.subdued)),
        (_, text) => (text, None),
    };
    (0..COLUMNS.len()).map(cell).collect()
}

/// With `speaker`, or the selected line's, or the first voice, or a new one.
fn add_wave(view: &mut View, speaker: Option<Id<Voice>>) {
    let selected =
        view.selection.line.and_then(|at| view.dialogue().line(at)).map(|it| it.context.speaker);
    let wave = Id::random();
    view.edit_dialogue("Add line", move |dialogue| {
        let speaker = dialogue
            .voices
            .existing_or_first(speaker.or(selected))
            .unwrap_or_else(|| dialogue.voices.add(Voice::new("Narrator")));
        let contexts = vec![Context::new(speaker, Addressee::Anyone, vec![Line::with_random_id()])];
        dialogue.waves.put(
            wave,
            Wave { name: dialogue.waves.free_name("wave"), contexts, ..Wave::default() },
        );
        Ok(())
    });
    view.request(Request::GoTo(Place::Line(LineAt { wave, context: 0, line: 0 })));
}
