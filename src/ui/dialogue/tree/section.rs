//! One section of the tree: a title that folds it, and a row for each entity that fits the filter.

use egui::{Rect, ScrollArea, Ui, vec2};

use crate::entity::{Collection, Id, Named, folded};
use crate::ui::theme;
use crate::ui::widgets::{Icon, ListRow, RowAction, folding_header, icon_button};

const SPACE_ABOVE: f32 = 6.0;
/// In a window too low to give each section this many rows, the whole tree scrolls.
const MIN_ROWS: usize = 2;

/// A section as it is in this frame.
pub struct Section<'a, T> {
    title: &'static str,
    rows: Vec<(Id<T>, &'a T)>,
    /// The number of entities, listed or not.
    total: usize,
    selected: Option<Id<T>>,
    is_open: bool,
}

/// What the user has asked of a section.
pub enum SectionAction<T> {
    Select(Id<T>),
    Add,
    /// Add a copy of this entity.
    Duplicate(T),
    Delete(Id<T>),
}

impl<'a, T: Named + Clone> Section<'a, T> {
    /// `filter` must be [`folded`]. While there is one, even a folded section shows what fits it.
    pub fn new(
        ui: &Ui,
        title: &'static str,
        entities: &'a Collection<T>,
        filter: &str,
        selected: Option<Id<T>>,
    ) -> Self {
        let all = entities.iter().map(|(id, entity)| (id, entity.as_ref()));
        let rows =
            all.filter(|(_, entity)| filter.is_empty() || folded(entity.name()).contains(filter));
        let is_open = ui.data_mut(|data| data.get_persisted(fold_id(title)).unwrap_or(true));
        let is_open = is_open || !filter.is_empty();
        Self { title, rows: rows.collect(), total: entities.len(), selected, is_open }
    }

    /// Returns how many rows it would show if it had the room.
    pub fn open_rows(&self) -> usize {
        if self.is_open { self.rows.len() } else { 0 }
    }

    /// Shows the title, and `room` rows at a time. `meaning` tells a newcomer what a row is.
    pub fn show(
        self,
        ui: &mut Ui,
        icon: Icon,
        meaning: &str,
        room: usize,
    ) -> Option<SectionAction<T>> {
        ui.add_space(SPACE_ABOVE);
        let mut action = self.show_header(ui, meaning);
        if room == 0 {
            return action;
        }
        let height = room as f32 * stride(ui);
        let area = ScrollArea::vertical().id_salt(self.title).auto_shrink(false);
        area.min_scrolled_height(height).max_height(height).show(ui, |ui| {
            self.scroll_to_new_selection(ui);
            ListRow::show_many(ui, self.rows.len(), |ui, visible| {
                for &(id, entity) in &self.rows[visible] {
                    let row = ListRow::new(icon, entity.name(), self.selected == Some(id)).show(ui);
                    let asked = RowAction::of(&row, id, entity.name()).map(|asked| match asked {
                        RowAction::Select => SectionAction::Select(id),
                        RowAction::Duplicate => SectionAction::Duplicate(entity.clone()),
                        RowAction::Delete => SectionAction::Delete(id),
                    });
                    action = asked.or(action.take());
                }
            });
        });
        action
    }

    fn show_header(&self, ui: &mut Ui, meaning: &str) -> Option<SectionAction<T>> {
        let count = match self.rows.len() {
            listed if listed < self.total => format!("{listed} of {}", self.total),
            0 => String::new(),
            all => all.to_string(),
        };
        let mut adds = false;
        let is_clicked = folding_header(ui, self.title, &count, self.is_open, |ui| {
            let name = format!("Add {}", T::KIND);
            adds =
                icon_button(ui, Icon::Add, false, &name, &format!("{name}: {meaning}.")).clicked();
        });
        if is_clicked || adds {
            ui.data_mut(|data| data.insert_persisted(fold_id(self.title), adds || !self.is_open));
        }
        adds.then_some(SectionAction::Add)
    }

    /// Brings the selected row into view, once, as when it was just added or a problem led to it.
    fn scroll_to_new_selection(&self, ui: &Ui) {
        let memory = fold_id(self.title).with("selected");
        let selected = self.selected.map(Id::bits);
        if ui.data(|data| data.get_temp(memory)) == Some(selected) {
            return;
        }
        ui.data_mut(|data| data.insert_temp(memory, selected));
        if let Some(index) = self.rows.iter().position(|&(id, _)| Some(id) == self.selected) {
            let corner = ui.cursor().min + vec2(0.0, index as f32 * stride(ui));
            let row = Rect::from_min_size(corner, vec2(1.0, theme::ROW_HEIGHT));
            ui.scroll_to_rect_animation(row, None, egui::style::ScrollAnimation::none());
        }
    }
}

/// Shares the height that is left among sections that want these numbers of rows.
pub fn share_rows<const N: usize>(ui: &Ui, wanted: [usize; N]) -> [usize; N] {
    let titles = N as f32 * (SPACE_ABOVE + stride(ui) + ui.spacing().item_spacing.y);
    share(((ui.available_height() - titles) / stride(ui)) as usize, wanted)
}

/// Gives each an equal share of `room`. What a short section leaves over goes to the longer ones.
fn share<const N: usize>(mut room: usize, mut wanted: [usize; N]) -> [usize; N] {
    let mut shortest_first: Vec<_> = wanted.iter_mut().collect();
    shortest_first.sort();
    for (served, rows) in shortest_first.into_iter().enumerate() {
        *rows = (*rows).min((room / (N - served)).max(MIN_ROWS));
        room = room.saturating_sub(*rows);
    }
    wanted
}

/// Returns the distance from the top of one row to the top of the next.
fn stride(ui: &Ui) -> f32 {
    theme::ROW_HEIGHT + ui.spacing().item_spacing.y
}

/// Returns the key under which egui remembers whether a section is open.
fn fold_id(title: &str) -> egui::Id {
    egui::Id::unique(("tree section", title))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_sections_share_what_short_ones_leave() {
        assert_eq!(share(30, [6, 7, 10]), [6, 7, 10]);
        assert_eq!(share(30, [300, 4, 500]), [13, 4, 13]);
        assert_eq!(share(30, [0, 0, 500]), [0, 0, 30]);
        assert_eq!(share(1, [300, 1, 500]), [2, 1, 2]);
    }
}
