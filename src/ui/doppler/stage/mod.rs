//! The shot from above, and the readouts under it.

mod editing;
mod framing;
mod parties;
mod pencil;
mod readouts;
mod scenery;

use egui::{Align, Frame, Layout, Panel, Ui};

use crate::entity::Id;
use crate::motion::Trajectory;
use crate::project::Shot;
use crate::ui::state::View;
use crate::ui::theme;
use crate::ui::widgets::map::{Map, Viewport};
use crate::ui::widgets::{self, Icon};
use editing::PathEditor;
use pencil::Pencil;

/// The map of the selected shot, on which its paths can be edited.
#[derive(Default)]
pub struct Stage {
    /// `None` has the next frame choose the viewport afresh.
    viewport: Option<Viewport>,
    framed_for: Subject,
    shows_whole_path: bool,
    pencil: Pencil,
    editor: PathEditor,
}

#[derive(Default, PartialEq)]
struct Subject {
    shot: Option<Id<Shot>>,
    units_per_metre: f64,
}

impl Stage {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        ui.spacing_mut().item_spacing.y = 0.0;
        let Some(shot) = view.shot() else {
            return widgets::empty_state(ui, "There is no shot yet. Add one with + beside Shots.");
        };
        widgets::bar(ui, |ui| widgets::from_right(ui, |ui| self.toolbar(ui, shot)));
        let footer = Panel::bottom("readouts").frame(Frame::NONE).show_separator_line(false);
        footer.show(ui, |ui| readouts::show(ui, view));
        match &view.shot_preview.listener {
            Some(listener) => self.show_map(ui, view, shot, listener),
            None => widgets::empty_state(ui, "The listener's path has not been read."),
        }
    }

    /// Fills the bar from right to left.
    fn toolbar(&mut self, ui: &mut Ui, shot: &Shot) {
        let help = "Show the whole of every path, or only the closest approach.";
        if widgets::icon_button(ui, Icon::Frame, self.shows_whole_path, "Whole path", help)
            .clicked()
        {
            self.shows_whole_path = !self.shows_whole_path;
            self.viewport = None;
        }
        let help = "Draw the selected emitter's path freehand.";
        if widgets::icon_button(ui, Icon::Pencil, self.pencil.is_on, "Draw path", help).clicked() {
            self.pencil.is_on = !self.pencil.is_on;
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| widgets::title(ui, &shot.name));
    }

    fn show_map(&mut self, ui: &mut Ui, view: &mut View, shot: &Shot, listener: &Trajectory) {
        let colours = theme::palette(ui);
        let preview = view.shot_preview;
        let now = view.playback.time;
        let subject = Subject { shot: preview.shot, units_per_metre: preview.units_per_metre };
        let mut viewport = match self.viewport {
            Some(viewport) if self.framed_for == subject => viewport,
            _ => framing::viewport(view, shot, listener, self.shows_whole_path),
        };
        self.framed_for = subject;
        let offset = framing::offset(shot, listener, now, self.shows_whole_path);
        let mut map = Map::show(ui, &mut viewport, offset, view.length_unit());

        map.paint_track(&map.track(listener, shot.duration), colours.faint);
        if let Some(pitch) = &preview.pitch {
            scenery::paint_pass(&map, &pitch.pass, now, viewport.radius, colours);
        }
        let areas = parties::paint(&mut map, view, shot, listener, colours);
        map.paint_labels(ui);

        let mut has_edited = false;
        if self.pencil.is_on {
            self.pencil.draw(ui, &map, view, shot);
        } else {
            self.editor.drag(ui, &map, &areas, &mut viewport, view);
            has_edited = editing::click_on_spline(ui, &map, &areas, view, shot);
        }
        // A double-click frames the shot again, unless it has added a point.
        let is_reframed = map.response.double_clicked() && !has_edited;
        self.viewport = if is_reframed { None } else { Some(viewport) };
    }
}
