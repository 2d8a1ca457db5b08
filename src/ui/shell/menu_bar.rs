//! The menus.

use egui::{Button, MenuBar, Ui};

use super::output;
use crate::files;
use crate::ui::state::{Command, Menu, Request, Selection, Space, View};
use crate::ui::widgets::{self, Choice, EditTarget};

/// Shows the menus, the tabs of the workspaces, the output, and the buttons that send work out.
pub fn show(ui: &mut Ui, view: &mut View) {
    widgets::bar(ui, |ui| {
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 8.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for Menu { title, groups } in Command::MENUS {
                ui.menu_button(title, |ui| menu(ui, view, groups));
            }
            ui.add_space(24.0);
            let mut space = view.selection.space;
            if widgets::tabs(ui, &mut space) {
                view.request(Request::Space(space));
            }
            widgets::from_right(ui, |ui| {
                let send = Command::SendToGame;
                let button = widgets::primary_button(ui, send.label());
                if button.on_hover_text(send.tooltip(ui)).clicked() {
                    view.run(send);
                }
                ui.add_space(4.0);
                let export = export_of(&view.selection);
                if ui.button(export.label()).on_hover_text(export.tooltip(ui)).clicked() {
                    view.run(export);
                }
                ui.add_space(14.0);
                live_switch(ui, view);
                ui.add_space(14.0);
                output::show(ui, view);
            });
        });
    });
}

/// Returns the command that exports what is in the middle of the window.
fn export_of(selection: &Selection) -> Command {
    match selection.space {
        Space::Dialogue => Command::ExportDialogue,
        _ if selection.curve_tab.attenuation_curve().is_some() => Command::ExportAttenuation,
        Space::Doppler => Command::ExportCurve,
    }
}

/// Fills the bar from right to left.
fn live_switch(ui: &mut Ui, view: &mut View) {
    let command = Command::Live;
    let help = command.tooltip(ui);
    if widgets::switch(ui, "Live link", &mut view.is_on(command)).on_hover_text(&help).changed() {
        view.run(command);
    }
    ui.add_space(4.0);
    ui.label(command.label()).on_hover_text(help);
}

fn menu(ui: &mut Ui, view: &mut View, groups: &[&[Command]]) {
    ui.set_min_width(230.0);
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &command in *group {
            command_item(ui, view, command);
            if command == Command::Open {
                ui.add_enabled_ui(!view.preferences.recent.is_empty(), |ui| {
                    ui.menu_button("Open recent", |ui| recent_menu(ui, view))
                });
            }
        }
    }
}

fn recent_menu(ui: &mut Ui, view: &mut View) {
    for path in &view.preferences.recent {
        if ui.button(files::file_name(path)).on_hover_text(path.display().to_string()).clicked() {
            view.request(Request::Open(path.clone()));
        }
    }
}

/// Shows a command in a menu of the bar or a context menu. It names its object, if it has one.
pub fn command_item(ui: &mut Ui, view: &mut View, command: Command) {
    let object = match (command, command.edit_action()) {
        (Command::Undo, _) => view.document().undo_name().map(str::to_lowercase),
        (Command::Redo, _) => view.document().redo_name().map(str::to_lowercase),
        (_, Some(action)) => EditTarget::of(ui, action).map(|target| target.name),
        _ => Some(String::new()),
    };
    let label = format!("{} {}", command.label(), object.as_deref().unwrap_or_default());
    let button = Button::new(label.trim_end())
        .selected(view.is_on(command))
        .shortcut_text(command.shortcut_text(ui));
    if ui.add_enabled(object.is_some(), button).on_hover_text(command.help()).clicked() {
        view.run(command);
    }
}
