//! The figures under the stage.

use egui::{Align2, Color32, Rect, Sense, Ui, vec2};

use crate::doppler::PitchReading;
use crate::ui::state::View;
use crate::ui::theme::{self, Palette};
use crate::ui::widgets;
use crate::units::{MetresPerSecond, Unit};

struct Readout {
    name: &'static str,
    value: String,
    colour: Color32,
    help: String,
}

/// Shows the selected emitter's figures at the playhead, in one row or, if that is narrow, in two.
pub fn show(ui: &mut Ui, view: &View) {
    let reading = view.shot_preview.pitch.as_ref().map(|pitch| pitch.at(view.playback.time));
    let readouts = readouts(reading, view, theme::palette(ui));
    let columns = if ui.available_width() < 440.0 { 2 } else { 4 };
    let cell = vec2(ui.available_width() / columns as f32, 42.0);
    let height = cell.y * (readouts.len() / columns) as f32 + 10.0;
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    for (index, readout) in readouts.into_iter().enumerate() {
        let offset = vec2((index % columns) as f32, (index / columns) as f32) * cell;
        readout.paint(ui, Rect::from_min_size(area.min + offset + vec2(2.0, 8.0), cell));
    }
}

fn readouts(reading: Option<PitchReading>, view: &View, colours: &Palette) -> [Readout; 4] {
    let speed_unit = view.speed_unit();
    let length_unit = view.length_unit();
    let signed = |speed: MetresPerSecond| speed_unit.format_signed(speed.0, decimals(speed_unit));
    let value =
        |text: &dyn Fn(PitchReading) -> String| reading.map_or_else(|| "–".to_owned(), text);
    let speeds = reading.map(|PitchReading { approach, .. }| {
        format!("Emitter {}, listener {}.", signed(approach.emitter), signed(approach.listener))
    });
    [
        Readout {
            name: "Distance",
            value: value(&|now| length_unit.format(now.distance.0, decimals(length_unit))),
            colour: colours.strong,
            help: "The distance between the selected emitter and the listener.".to_owned(),
        },
        Readout {
            name: "Closing",
            value: value(&|now| signed(now.approach.emitter + now.approach.listener)),
            colour: colours.strong,
            help: format!(
                "How fast the emitter and the listener approach each other. {}",
                speeds.unwrap_or_default()
            ),
        },
        Readout {
            name: "Ratio",
            value: value(&|now| format!("{:.4}", now.ratio.0)),
            colour: colours.strong,
            help: "The Doppler ratio, which the curve turns into pitch. \
                   It is 1 at rest, and more on approach."
                .to_owned(),
        },
        Readout {
            name: "Pitch",
            value: value(&|now| format!("{:+.1}", now.cents)),
            colour: colours.green,
            help: "The shift that you hear, in cents. A semitone is 100 cents.".to_owned(),
        },
    ]
}

/// A unit as small as the centimetre needs no tenths, which would only flicker.
fn decimals(unit: Unit) -> usize {
    usize::from(unit.per_base_unit() < 10.0)
}

impl Readout {
    fn paint(self, ui: &Ui, rect: Rect) {
        let Self { name, value, colour, help } = self;
        let painter = ui.painter();
        painter.text(rect.min, Align2::LEFT_TOP, name, theme::small(), theme::palette(ui).subdued);
        painter.text(
            rect.min + vec2(0.0, 15.0),
            Align2::LEFT_TOP,
            &value,
            theme::bold(14.0),
            colour,
        );
        widgets::painted_label(ui, rect, &format!("{name}: {value}")).on_hover_text(help);
    }
}
