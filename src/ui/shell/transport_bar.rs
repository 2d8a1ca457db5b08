//! Play, the choice of model, the meter and the device.

use egui::{Align2, Button, Rect, RichText, Sense, Stroke, Ui, vec2};
use strum::VariantArray;

use crate::audio::Device;
use crate::doppler::Model;
use crate::ui::state::{Command, PlaybackTarget, Preferences, Request, View};
use crate::ui::theme;
use crate::ui::widgets::{self, Choice, Icon, NumberField, flat_button, icon_button};
use crate::units::Decibels;

/// The meter is empty at this level, and full at 0 dBFS.
const METER_FLOOR: Decibels = Decibels(-60.0);
/// Above this amplitude, about -6 dBFS, the meter has the colour of a warning.
const HOT_LEVEL: f64 = 0.5;
/// In a narrower bar the buttons move closer, and the words that can be spared are left out.
const ROOMY_WIDTH: f32 = 930.0;

pub fn show(ui: &mut Ui, view: &mut View) {
    widgets::bar(ui, |ui| {
        let is_roomy = ui.available_width() >= ROOMY_WIDTH;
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
        let has_reference = target.is_shot() && view.editor.has_reference();
        let has_delay = target.is_shot() && view.listening.model == Model::Physical;
        let is_crowded = !is_roomy && (has_reference || has_delay);
        if has_doppler {
            // This must not depend on the model, or its button would move from under the pointer.
            if is_roomy || !has_reference {
                widgets::caption(ui, "Hear");
            }
            for &model in Model::VARIANTS {
                model_button(ui, view, model);
            }
        }
        if target.is_shot() {
            ui.add_space(6.0);
            // A narrow bar has room for only one of the two, and the menu has both.
            if has_delay && (is_roomy || !has_reference) {
                command_button(ui, view, Command::Align);
            }
            command_button(ui, view, Command::Compare);
            if has_reference {
                shrinking_button(ui, view, Command::HearReference, (!is_roomy).then_some("Ref"));
            }
            shrinking_button(ui, view, Command::GodotMixer, is_crowded.then_some("Mixer"));
        }
        widgets::from_right(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            device_menu(ui, view);
            let mut volume = view.preferences.volume();
            let field = NumberField::new(Preferences::VOLUME, 0.2).show(ui, 60.0, &mut volume);
            if field.on_hover_text("Listening volume. It does not change a render.").changed() {
                view.request(Request::Volume(volume));
            }
            meter(ui, view);
        });
    });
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
    shrinking_button(ui, view, command, None);
}

fn shrinking_button(ui: &mut Ui, view: &mut View, command: Command, short_label: Option<&str>) {
    let label = short_label.unwrap_or(command.label());
    if flat_button(ui, view.is_on(command), label, &command.tooltip(ui)).clicked() {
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

/// Shows the peak level of each channel, and the limiter's light.
fn meter(ui: &mut Ui, view: &View) {
    let colours = theme::palette(ui);
    let width = (ui.available_width() - 8.0).clamp(24.0, 150.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, 12.0), Sense::hover());
    let (bars, light) = rect.split_left_right_at_x(rect.right() - 10.0);
    for (channel, level) in view.playback.levels.into_iter().enumerate() {
        let corner = bars.min + vec2(0.0, 7.0 * channel as f32);
        let track = Rect::from_min_size(corner, vec2(bars.width() - 3.0, 5.0));
        let share =
            (1.0 - Decibels::from_amplitude(level).0 / METER_FLOOR.0).clamp(0.0, 1.0) as f32;
        ui.painter().rect_filled(track, 1.0, colours.canvas);
        let colour = if level > HOT_LEVEL { colours.warning } else { colours.green };
        let filled = track.with_max_x(track.left() + track.width() * share);
        ui.painter().rect_filled(filled, 1.0, colour);
    }
    let light_colour = if view.playback.is_limiting { colours.error } else { colours.canvas };
    ui.painter().rect_filled(light, 2.0, light_colour);
    response.on_hover_text(
        "The peak level of the output, from -60 to 0 dBFS. The light is on while the safety limiter turns it down.",
    );
}

fn device_menu(ui: &mut Ui, view: &mut View) {
    let (text, help) = match view.playback.device_error {
        Some(cause) => (
            RichText::new("No device").color(theme::palette(ui).warning),
            format!("{cause}\nEverything but listening works. Passby tries again while it plays."),
        ),
        None => (RichText::new("Output"), "Choose the sound device.".to_owned()),
    };
    let button = ui.add(Button::new(text).frame_when_inactive(false)).on_hover_text(help);
    // Listing devices is slow, so it is done once each time that the menu opens.
    if button.clicked() {
        ui.data_mut(|data| data.insert_temp(button.id, Device::all()));
    }
    egui::Popup::menu(&button).show(|ui| {
        let devices = ui.data(|data| data.get_temp::<Vec<Device>>(button.id)).unwrap_or_default();
        let mut item = |id: Option<String>, name: &str| {
            if ui.selectable_label(view.preferences.device == id, name).clicked() {
                view.request(Request::Device(id));
            }
        };
        item(None, "System default");
        for device in devices {
            item(Some(device.id), &device.name);
        }
    });
}
