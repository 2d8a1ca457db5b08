//! The sound device, the listening volume and the meter.

use egui::{Button, Rect, RichText, Sense, Ui, vec2};

use crate::audio::Device;
use crate::ui::state::{Preferences, Request, View};
use crate::ui::theme;
use crate::ui::widgets::NumberField;
use crate::units::Decibels;

/// The meter is empty at this level, and full at 0 dBFS.
const METER_FLOOR: Decibels = Decibels(-60.0);
/// Above this amplitude, about -6 dBFS, the meter has the colour of a warning.
const HOT_LEVEL: f64 = 0.5;

/// Fills a bar from right to left.
pub fn show(ui: &mut Ui, view: &mut View) {
    device_menu(ui, view);
    let mut volume = view.preferences.volume();
    let field = NumberField::new(Preferences::VOLUME, 0.2).show(ui, 60.0, &mut volume);
    if field.on_hover_text("How loud you listen. It does not change a render.").changed() {
        view.request(Request::Volume(volume));
    }
    ui.add_space(6.0);
    meter(ui, view);
}

/// Shows the peak level of each channel, and the limiter's light.
fn meter(ui: &mut Ui, view: &View) {
    let colours = theme::palette(ui);
    let width = (ui.available_width() - 8.0).clamp(24.0, 110.0);
    let (rect, response) = ui.allocate_exact_size(vec2(width, 12.0), Sense::hover());
    let (bars, light) = rect.split_left_right_at_x(rect.right() - 10.0);
    for (channel, level) in view.playback.levels.into_iter().enumerate() {
        let corner = bars.min + vec2(0.0, 7.0 * channel as f32);
        let track = Rect::from_min_size(corner, vec2(bars.width() - 3.0, 5.0));
        let share =
            (1.0 - Decibels::from_amplitude(level).0 / METER_FLOOR.0).clamp(0.0, 1.0) as f32;
        ui.painter().rect_filled(track, 1.0, colours.hover);
        let colour = if level > HOT_LEVEL { colours.warning } else { colours.green };
        let filled = track.with_max_x(track.left() + track.width() * share);
        ui.painter().rect_filled(filled, 1.0, colour);
    }
    let light_colour = if view.playback.is_limiting { colours.error } else { colours.hover };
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
