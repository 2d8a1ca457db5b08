//! The problems list. A click goes to the cause.

use egui::{Label, RichText, ScrollArea, Sense, Ui, UiBuilder};

use crate::ops::{Problem, ProblemCode, Severity};
use crate::ui::state::{Command, Request, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Choice, Icon};

/// The list stops here, because rows are as tall as their text and cannot be skipped in scrolling.
const MAX_SHOWN: usize = 50;

pub fn show(ui: &mut Ui, view: &mut View) {
    let problems = view.problems;
    widgets::list_header(ui, "Problems", |ui| {
        let count =
            if problems.is_empty() { "None".to_owned() } else { problems.len().to_string() };
        widgets::caption(ui, count);
    });
    // Even an empty scroll area is taller than the panel then is.
    if problems.is_empty() {
        return;
    }
    if problems.iter().any(|problem| problem.code == ProblemCode::MissingFile)
        && ui.button(Command::Relink.label()).on_hover_text(Command::Relink.help()).clicked()
    {
        view.run(Command::Relink);
    }
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in problems.iter().take(MAX_SHOWN) {
            if row(ui, problem).clicked() {
                view.request(Request::GoTo(problem.cause));
            }
        }
        if problems.len() > MAX_SHOWN
            && ui.button(format!("Copy all {} as text", problems.len())).clicked()
        {
            ui.copy_text(problems.iter().map(|problem| format!("{problem}\n")).collect());
        }
    });
}

fn row(ui: &mut Ui, problem: &Problem) -> egui::Response {
    let colours = theme::palette(ui);
    let (icon, colour) = match problem.severity {
        Severity::Error => (Icon::Error, colours.error),
        Severity::Warning => (Icon::Warning, colours.warning),
    };
    let content = |ui: &mut Ui| {
        let fill = if ui.response().hovered() { colours.field } else { colours.bar };
        egui::Frame::new().fill(fill).corner_radius(theme::RADIUS).inner_margin(6).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().interact_size.y = 14.0;
            ui.horizontal(|ui| {
                icon.show(ui, colour);
                let place = RichText::new(widgets::sentence(&problem.place)).small().color(colour);
                ui.add(Label::new(place).truncate());
            });
            ui.add(Label::new(RichText::new(widgets::sentence(&problem.message)).small()).wrap());
        });
    };
    let response = ui.scope_builder(UiBuilder::new().sense(Sense::click()), content).response;
    response.on_hover_cursor(egui::CursorIcon::PointingHand)
}
