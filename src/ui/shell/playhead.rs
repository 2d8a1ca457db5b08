//! The playhead and the loop region, on any chart whose x is seconds.

use egui::{PointerButton, Ui};

use super::menu_bar;
use crate::ui::state::{Command, Request, View};
use crate::ui::theme;
use crate::ui::widgets::{Chart, Ticks, notice};
use crate::units::Seconds;

const MIN_LOOP_LENGTH: Seconds = Seconds(0.05);

/// The time axis of a chart that fills `ui`.
pub fn ticks(ui: &Ui, duration: Seconds) -> Ticks {
    Ticks::even(0.0, duration.0 * 0.99, ui.available_width() / 70.0, |time| {
        Seconds(time).to_string()
    })
}

pub fn show(ui: &Ui, chart: &Chart, view: &mut View, duration: Seconds) {
    let colours = theme::palette(ui);
    let response = &chart.response;
    let listening = view.listening;
    if let Some(region) = &listening.region {
        let colour = if listening.looping { colours.accent } else { colours.faint };
        let band = chart.band(region.start.0, region.end.0, colour.gamma_multiply(0.14));
        chart.painter.rect_filled(band.with_max_y(band.top() + 3.0), 0.0, colour);
    }
    chart.upright(view.playback.time.0, colours.strong);
    if response.hovered() {
        notice::hint(
            ui,
            "Click seeks  ·  Drag scrubs  ·  Shift-drag sets a loop region  ·  Shift-click clears it",
        );
    }

    response.context_menu(|ui| {
        for command in [Command::PlayOrStop, Command::Rewind, Command::Loop, Command::Hold] {
            menu_bar::item(ui, view, command);
        }
        if ui
            .add_enabled(listening.region.is_some(), egui::Button::new("Clear the loop region"))
            .clicked()
        {
            view.request(Request::LoopRegion(None));
        }
    });

    let time_at = |place| Seconds(chart.at_screen(place).x.clamp(0.0, duration.0));
    let Some(time) = response.interact_pointer_pos().map(time_at) else { return };
    let (shift, origin) =
        ui.input(|input| (input.modifiers.shift, input.pointer.press_origin().map(time_at)));
    match (shift, response.dragged_by(PointerButton::Primary), origin) {
        (true, true, Some(origin)) => {
            let region = if origin < time { origin..time } else { time..origin };
            view.request(Request::LoopRegion(
                (region.end - region.start >= MIN_LOOP_LENGTH).then_some(region),
            ));
        }
        (false, true, _) => view.request(Request::Scrub(time)),
        (true, ..) if response.clicked() => view.request(Request::LoopRegion(None)),
        (false, ..) if response.clicked() => view.request(Request::Seek(time)),
        _ => {}
    }
}
