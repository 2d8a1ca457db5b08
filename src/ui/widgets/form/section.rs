//! Rows under a title that folds them away.

use egui::{Align2, Context, Id, Rect, Response, Role, Sense, Ui, WidgetInfo, vec2};

use super::Form;
use crate::ui::theme;
use crate::ui::widgets::Icon;

impl Form<'_> {
    /// Shows the rows as [`Self::show`] does, under a title that folds them away.
    ///
    /// `subject` is what the rows belong to. When it changes, half-typed text does not carry over.
    pub fn section(
        ui: &mut Ui,
        title: &str,
        subject: impl egui::AsIdSalt,
        rows: impl FnOnce(&mut Form),
    ) -> Option<String> {
        let is_open = section_header(ui, title, true);
        if is_open { section_body(ui, title, Id::unique(subject), Box::new(rows)) } else { None }
    }

    /// Shows rows under a title as [`Self::section`] does, but starts folded.
    pub fn folded_section(
        ui: &mut Ui,
        title: &str,
        subject: impl egui::AsIdSalt,
        rows: impl FnOnce(&mut Form),
    ) -> Option<String> {
        let is_open = section_header(ui, title, false);
        if is_open { section_body(ui, title, Id::unique(subject), Box::new(rows)) } else { None }
    }

    /// Shows rows that few users need, under a small title that starts folded.
    ///
    /// `changed` says which differ from their defaults. The title counts those while they are hidden.
    pub fn more(&mut self, title: &str, changed: &[bool], rows: impl FnOnce(&mut Form)) {
        let colours = theme::palette(self.ui);
        let Fold { rect, header, is_open } = Fold::show(self.ui, title, false, theme::ROW_HEIGHT);
        let is_lit = header.hovered() || header.has_focus();
        let colour = if is_lit { colours.strong } else { colours.subdued };
        let painter = self.ui.painter();
        Icon::of_fold(is_open).paint(painter, rect.left_center() + vec2(5.0, 0.0), colour);
        let start = rect.left_center() + vec2(17.0, 0.0);
        painter.text(start, Align2::LEFT_CENTER, title, theme::small(), colour);
        let changed = changed.iter().filter(|&&is_changed| is_changed).count();
        if is_open {
            rows(self);
        } else if changed > 0 {
            let remark = format!("{changed} changed");
            let end = rect.right_center();
            painter.text(end, Align2::RIGHT_CENTER, remark, theme::small(), colours.blue);
        }
    }

    /// Tells whether every fold starts open.
    pub fn shows_everything(ctx: &Context) -> bool {
        !unfoldings(ctx).is_multiple_of(2)
    }

    /// Opens every fold, or puts each back as it starts.
    pub fn toggle_everything(ctx: &Context) {
        let count = unfoldings(ctx) + 1;
        ctx.data_mut(|data| data.insert_persisted(Id::unique("unfoldings"), count));
    }
}

/// Returns how often the user has toggled all folds. Each time forgets the clicks on single ones.
fn unfoldings(ctx: &Context) -> u32 {
    ctx.data_mut(|data| data.get_persisted(Id::unique("unfoldings"))).unwrap_or(0)
}

/// The title of some rows, which opens or closes them when it is clicked.
struct Fold {
    rect: Rect,
    header: Response,
    is_open: bool,
}

impl Fold {
    /// Folds with the same title open together, so one stays open from one emitter to the next.
    fn show(ui: &mut Ui, title: &str, starts_open: bool, height: f32) -> Self {
        let id = Id::unique(("fold", title, unfoldings(ui)));
        let default = starts_open || Form::shows_everything(ui);
        let mut is_open = ui.data_mut(|data| data.get_persisted(id).unwrap_or(default));
        let size = vec2(ui.available_width(), height);
        let (rect, header) = ui.allocate_exact_size(size, Sense::click());
        header.widget_info(|| WidgetInfo::selected(Role::DisclosureTriangle, true, is_open, title));
        if header.clicked() {
            is_open = !is_open;
            ui.data_mut(|data| data.insert_persisted(id, is_open));
        }
        Self { rect, header, is_open }
    }
}

/// Shows a section's title. Returns whether the section is open.
fn section_header(ui: &mut Ui, title: &str, starts_open: bool) -> bool {
    let colours = theme::palette(ui);
    let Fold { rect, header, is_open } = Fold::show(ui, title, starts_open, 26.0);
    let painter = ui.painter();
    painter.rect_filled(rect, 0.0, if header.hovered() { colours.field } else { colours.bar });
    Icon::of_fold(is_open).paint(painter, rect.left_center() + vec2(15.0, 0.0), colours.subdued);
    let text_start = rect.left_center() + vec2(27.0, 0.0);
    painter.text(text_start, Align2::LEFT_CENTER, title, theme::bold(12.0), colours.strong);
    is_open
}

fn section_body(
    ui: &mut Ui,
    title: &str,
    subject: Id,
    rows: Box<dyn FnOnce(&mut Form) + '_>,
) -> Option<String> {
    let id = ui.make_persistent_id(title);
    let margin = egui::Margin { left: theme::PADDING, right: theme::PADDING, top: 2, bottom: 6 };
    let body = |ui: &mut Ui| ui.push_id((id, subject), |ui| Form::show(ui, rows)).inner;
    egui::Frame::new().inner_margin(margin).show(ui, body).inner
}
