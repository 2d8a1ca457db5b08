//! The figures under the stage.

use egui::{Align2, Sense, Ui, vec2};

use crate::ui::state::View;
use crate::ui::{theme, widgets};

pub fn show(ui: &mut Ui, view: &View) {
    let colours = theme::palette(ui);
    let reading = view.shot_preview.pitch.as_ref().map(|heard| heard.at(view.playback.time));
    let values = reading.map(|it| {
        let closing = it.approach.emitter + it.approach.listener;
        [
            format!("{:.1}", it.distance),
            format!("{closing:+.1}"),
            format!("{:.4}", it.ratio.0),
            format!("{:+.1}", it.cents),
        ]
    });
    let parts = reading.map(|it| {
        format!("Emitter {:+.1}, listener {:+.1}.", it.approach.emitter, it.approach.listener)
    });
    let cells = [
        ("Distance", "Between the selected emitter and the listener.".to_owned()),
        ("Closing", format!("How fast they approach each other. {}", parts.unwrap_or_default())),
        ("Ratio", "What the game sends to the middleware.".to_owned()),
        ("Pitch", "The shift that you hear, on top of the base pitch.".to_owned()),
    ];
    let columns = if ui.available_width() < 320.0 { 2 } else { 4 };
    let cell = vec2(ui.available_width() / columns as f32, 42.0);
    let (area, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), cell.y * (4 / columns) as f32 + 10.0),
        Sense::hover(),
    );
    for (index, (name, help)) in cells.into_iter().enumerate() {
        let corner = area.min
            + vec2((index % columns) as f32, (index / columns) as f32) * cell
            + vec2(2.0, 8.0);
        let value = values.as_ref().map_or("–", |values| &values[index]);
        ui.painter().text(corner, Align2::LEFT_TOP, name, theme::small(), colours.subdued);
        let colour = if name == "Pitch" { colours.green } else { colours.strong };
        ui.painter().text(
            corner + vec2(0.0, 15.0),
            Align2::LEFT_TOP,
            value,
            theme::bold(14.0),
            colour,
        );
        widgets::painted_label(
            ui,
            egui::Rect::from_min_size(corner, cell),
            &format!("{name}: {value}"),
        )
        .on_hover_text(help);
    }
}
