//! Rows of the project tree.

use egui::{Align2, Label, Rect, Response, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use super::{EditAction, EditTarget, Icon, from_right, notice, one_line};
use crate::entity::{Id, Named};
use crate::ui::theme;

/// Shows a group's title, with its buttons at the right.
pub fn list_header(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        ui.add(Label::new(RichText::new(title).font(theme::bold(11.0)).weak()));
        from_right(ui, buttons);
    });
}

/// Shows a group's title, which folds the group when it is clicked, with a remark after it and its
/// buttons at the right. Returns whether it was clicked.
pub fn folding_header(
    ui: &mut Ui,
    title: &str,
    remark: &str,
    is_open: bool,
    buttons: impl FnOnce(&mut Ui),
) -> bool {
    let colours = theme::palette(ui);
    let content = |ui: &mut Ui| {
        buttons(ui);
        let size = vec2(ui.available_width(), theme::ROW_HEIGHT);
        let (rect, header) = ui.allocate_exact_size(size, Sense::click());
        header.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, title));
        let is_lit = header.hovered() || header.has_focus();
        let colour = if is_lit { colours.strong } else { colours.subdued };
        let painter = ui.painter();
        Icon::of_fold(is_open).paint(painter, rect.left_center() + vec2(13.0, 0.0), colour);
        let start = rect.left_center() + vec2(26.0, 0.0);
        let text = painter.text(start, Align2::LEFT_CENTER, title, theme::bold(11.0), colour);
        let after = text.right_center() + vec2(8.0, 0.0);
        painter.text(after, Align2::LEFT_CENTER, remark, theme::small(), colours.faint);
        header.clicked()
    };
    ui.horizontal(|ui| from_right(ui, content)).inner
}

/// A selectable row with an icon and one line of text.
pub struct ListRow<'a> {
    pub icon: Icon,
    pub text: &'a str,
    pub selected: bool,
    /// How many rows it is indented under.
    pub depth: u8,
    /// The width at the right that is kept free of text, for buttons.
    pub reserved_width: f32,
}

impl<'a> ListRow<'a> {
    pub fn new(icon: Icon, text: &'a str, selected: bool) -> Self {
        Self { icon, text, selected, depth: 0, reserved_width: 0.0 }
    }

    /// Leaves room for `count` rows, and has `rows` show those that are in view.
    pub fn show_many(
        ui: &mut Ui,
        count: usize,
        rows: impl FnOnce(&mut Ui, std::ops::Range<usize>),
    ) {
        let stride = theme::ROW_HEIGHT + ui.spacing().item_spacing.y;
        let top = ui.cursor().top();
        let row_at = |y: f32| (((y - top) / stride) as usize).min(count);
        let visible = row_at(ui.clip_rect().top())..row_at(ui.clip_rect().bottom() + stride);
        ui.add_space(visible.start as f32 * stride);
        ui.skip_ahead_auto_ids(visible.start);
        rows(ui, visible.clone());
        ui.skip_ahead_auto_ids(count - visible.end);
        ui.add_space((count - visible.end) as f32 * stride);
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let colours = theme::palette(ui);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), theme::ROW_HEIGHT), Sense::click());
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, self.selected, self.text));
        let painter = ui.painter();
        if self.selected && self.depth == 0 {
            painter.rect_filled(rect, theme::RADIUS, colours.selected);
        } else if self.selected || response.hovered() || response.has_focus() {
            painter.rect_filled(rect, theme::RADIUS, colours.field);
        }
        let colour = if self.selected { colours.strong } else { colours.text };
        let icon = rect.left_center() + vec2(13.0 + 16.0 * f32::from(self.depth), 0.0);
        self.icon.paint(painter, icon, if self.selected { colour } else { colours.subdued });
        let room = Rect::from_x_y_ranges(
            icon.x + 13.0..=rect.right() - 6.0 - self.reserved_width,
            rect.y_range(),
        );
        let text = one_line(ui, self.text, room.width(), theme::body());
        let elided = text.elided;
        painter.galley(room.left_center() - vec2(0.0, text.size().y / 2.0), text, colour);
        if elided { response.on_hover_text(self.text) } else { response }
    }
}

/// What the user has asked to do with a row.
pub enum RowAction {
    Select,
    Duplicate,
    Delete,
}

impl RowAction {
    /// Reads a click as selecting the row of an entity, and offers the other actions in its context
    /// menu and in the Edit menu.
    pub fn of<T: Named>(row: &Response, entity: Id<T>, name: &str) -> Option<Self> {
        let id = egui::Id::unique((T::KIND, entity.bits()));
        let mut action = match EditTarget::offer_row(row, id, name) {
            Some(EditAction::Duplicate) => Some(Self::Duplicate),
            Some(EditAction::Delete) => Some(Self::Delete),
            _ => row.clicked().then_some(Self::Select),
        };
        row.context_menu(|ui| {
            for (label, picked) in [("Duplicate", Self::Duplicate), ("Delete", Self::Delete)] {
                if ui.button(label).clicked() {
                    action = Some(picked);
                }
            }
        });
        if matches!(action, Some(Self::Delete)) {
            // If the edit is refused, its reason takes this notice's place.
            notice::confirm(&row.ctx, format!("Deleted the {} \"{name}\"", T::KIND));
        }
        action
    }
}
