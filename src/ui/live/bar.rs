//! The bar that says how the link stands, while it is switched on.

use egui::{Align, Color32, Label, Layout, RichText, Sense, Ui, Vec2};

use crate::exchange::link::Hello;
use crate::ops::Place;
use crate::ops::live::{DEFAULT_PORT, LiveStatus};
use crate::ui::state::{Command, LiveView, Request, View};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::{self, Choice, Icon, flat_button};

/// The dot at the start of the bar, and the words beside it.
struct Lamp {
    colour: Color32,
    meaning: String,
}

pub fn show(ui: &mut Ui, view: &mut View, live: LiveView) {
    widgets::bar(ui, |ui| {
        widgets::from_right(ui, |ui| {
            buttons(ui, view, live);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| state(ui, live));
        });
    });
}

/// Fills the bar from right to left.
fn buttons(ui: &mut Ui, view: &mut View, live: LiveView) {
    let mut button = |ui: &mut Ui, command: Command| {
        if ui.button(command.label()).on_hover_text(command.tooltip(ui)).clicked() {
            view.run(command);
        }
    };
    if !live.status.is_linked {
        button(ui, Command::LivePort);
    }
    if live.status.game.is_none() {
        return;
    }
    button(ui, Command::KeepPass);
    let watch = Command::WatchGame;
    if flat_button(ui, live.is_watching, watch.label(), &watch.tooltip(ui)).clicked() {
        view.run(watch);
    }
    if let Some(id) = live.wwise_offer.filter(|&id| view.project.profiles.get(id).is_some()) {
        let help = "Wwise holds this curve, so the game plays your change only after a push.";
        if widgets::primary_button(ui, "Push the curve to Wwise…").on_hover_text(help).clicked() {
            view.request(Request::GoTo(Place::Profile(id)));
            view.run(Command::PushToWwise);
        }
    }
}

fn state(ui: &mut Ui, live: LiveView) {
    let colours = theme::palette(ui);
    let lamp = match live.address {
        Ok(address) => describe(live.status, address.port(), colours),
        Err(error) => {
            Lamp { colour: colours.error, meaning: widgets::sentence(&error.to_string()) }
        }
    };
    let (dot, _) = ui.allocate_exact_size(Vec2::splat(10.0), Sense::hover());
    ui.painter().circle_filled(dot.center(), 4.0, lamp.colour);
    ui.add(Label::new(lamp.meaning).truncate());
    warnings(ui, live.status, colours);
}

/// Shows the first warning, with all of them in its tooltip.
fn warnings(ui: &mut Ui, status: &LiveStatus, colours: &Palette) {
    let warnings: Vec<_> = status.warnings.iter().map(|text| widgets::sentence(text)).collect();
    let Some((first, others)) = warnings.split_first() else { return };
    ui.add_space(8.0);
    Icon::Warning.show(ui, colours.warning);
    let count =
        if others.is_empty() { String::new() } else { format!("(1 of {}) ", warnings.len()) };
    let label = Label::new(RichText::new(count + first).color(colours.warning)).truncate();
    ui.add(label.show_tooltip_when_elided(false)).on_hover_text(warnings.join("\n\n"));
}

fn describe(status: &LiveStatus, port: u16, colours: &Palette) -> Lamp {
    match &status.game {
        Some(Hello { name, engine, .. }) if status.is_linked => {
            let game = format!("Linked to {name} in {}", widgets::sentence(engine));
            if status.has_latest_edit {
                Lamp { colour: colours.green, meaning: format!("{game}. It has the latest edit.") }
            } else {
                let meaning = format!("{game}. It lacks the latest edit.");
                Lamp { colour: colours.orange, meaning }
            }
        }
        Some(Hello { name, .. }) => {
            let meaning = format!("{name} has gone. Waiting for a game on port {port}.");
            Lamp { colour: colours.subdued, meaning }
        }
        None => {
            let advice = if port == DEFAULT_PORT {
                "Use Send to game once, and then run the game from its editor."
            } else {
                "Start the game with PASSBY_LINK_PORT set to that number."
            };
            let meaning = format!("Waiting for a game on port {port}. {advice}");
            Lamp { colour: colours.subdued, meaning }
        }
    }
}
