//! Play, the choice of model, and the other ways to listen.

use egui::{Align2, Sense, Stroke, Ui, vec2};
use strum::VariantArray;

use crate::doppler::Model;
use crate::ui::state::{Command, PlaybackTarget, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Choice, Icon, flat_button, icon_button};

/// The transport bar's buttons need this many points at their usual padding.
const ROOMY_WIDTH: f32 = 830.0;

pub fn show(ui: &mut Ui, view: &mut View) {
    widgets::bar(ui, |ui| {
        widgets::tighten_buttons(ui, ROOMY_WIDTH);
        transport_buttons(ui, view);
        clock(ui, view);
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.add_space(8.0);
        let target = view.selection.playback_target();
        let has_doppler = match target {
            PlaybackTarget::Scene(scene) => view.editor.has_doppler(scene),
            _ => target.is_shot(),
        };
        if has_doppler {
            widgets::caption(ui, "Hear");
            for &model in Model::VARIANTS {
                model_button(ui, view, model);
            }
        }
        if target.is_shot() {
            if view.listening.model == Model::Physical {
                command_button(ui, view, Command::Align);
            }
            widgets::from_right(ui, |ui| comparison_buttons(ui, view));
        }
    });
}

/// Fills the bar from right to left.
fn comparison_buttons(ui: &mut Ui, view: &mut View) {
    command_button(ui, view, Command::GodotMixer);
    command_button(ui, view, Command::Compare);
    if view.editor.has_reference() {
        command_button(ui, view, Command::HearReference);
    }
}

fn transport_buttons(ui: &mut Ui, view: &mut View) {
    let is_playing = view.playback.is_playing;
    let is_looping = view.is_on(Command::Loop);
    let mut button = |command: Command, icon, on| {
        if icon_button(ui, icon, on, command.label(), &command.tooltip(ui)).clicked() {
            view.run(command);
        }
    };
    button(Command::Rewind, Icon::Rewind, false);
    button(Command::PlayOrStop, if is_playing { Icon::Stop } else { Icon::Play }, is_playing);
    button(Command::Loop, Icon::Loop, is_looping);
    command_button(ui, view, Command::Hold);
}

/// Shows the playhead's time in a fixed width, so that the buttons after it stay still.
fn clock(ui: &mut Ui, view: &View) {
    let (rect, _) = ui.allocate_exact_size(vec2(52.0, theme::ROW_HEIGHT), Sense::hover());
    let time = format!("{:.2} s", view.playback.time.0);
    let colour = theme::palette(ui).strong;
    ui.painter().text(rect.right_center(), Align2::RIGHT_CENTER, time, theme::bold(13.0), colour);
}

fn command_button(ui: &mut Ui, view: &mut View, command: Command) {
    if flat_button(ui, view.is_on(command), command.label(), &command.tooltip(ui)).clicked() {
        view.run(command);
    }
}

/// Shows a model's button, underlined in the colour of its line on the timeline.
fn model_button(ui: &mut Ui, view: &mut View, model: Model) {
    let command = Command::hear(model);
    let button = flat_button(ui, view.is_on(command), model.label(), &command.tooltip(ui));
    let underline = button.rect.x_range().shrink(ui.spacing().button_padding.x);
    let stroke = Stroke::new(2.0, theme::palette(ui).model(model));
    ui.painter().hline(underline, button.rect.bottom() - 1.0, stroke);
    if button.clicked() {
        view.run(command);
    }
}
