//! Draws one file of a bake.

use egui::{Align2, Label, RichText, Ui, pos2, vec2};

use crate::ops::Error;
use crate::ops::render::BakePreview;
use crate::ui::theme;
use crate::ui::widgets::{self, Waveform};
use crate::units::{Decibels, Seconds};

const HEIGHT: f32 = 130.0;
/// The waveform has no height at this level. On a linear scale, a whoosh would be one thin spike.
const FLOOR: Decibels = Decibels(-60.0);

/// Shows the waveform and its cue marker, or why there is none. An outdated one is dimmed.
pub fn show(
    ui: &mut Ui,
    preview: Option<&Result<BakePreview, Error>>,
    is_outdated: bool,
) -> Waveform {
    let colours = theme::palette(ui);
    let size = vec2(ui.available_width(), HEIGHT);
    let ready = preview.and_then(|preview| preview.as_ref().ok());
    let channels = ready.iter().flat_map(|preview| &preview.outline);
    let heights: Vec<_> = channels.map(|peaks| heights(peaks)).collect();
    let duration = ready.map_or(Seconds(1.0), |preview| preview.review.duration);
    let waveform = Waveform::show(ui, "Baked waveform", size, &heights, duration);
    let frame = waveform.response.rect;

    if let Some(Err(error)) = preview {
        let text = RichText::new(widgets::sentence(&error.to_string())).color(colours.error);
        ui.place(frame.shrink(16.0), Label::new(text).wrap());
    }
    if let Some(preview) = ready {
        let scale = format!("{FLOOR} to 0 dBFS");
        let corner = frame.right_top() + vec2(-6.0, 3.0);
        let galley = waveform.painter.layout_no_wrap(scale, theme::small(), colours.subdued);
        let rect = Align2::RIGHT_TOP.anchor_size(corner, galley.size());
        waveform.painter.rect_filled(rect.expand(2.0), theme::RADIUS, colours.canvas);
        waveform.painter.galley(rect.min, galley, colours.subdued);
        if let Some(marker) = preview.review.marker {
            waveform.vertical_line(marker, colours.orange);
            let corner = pos2(waveform.x_of(marker) + 4.0, frame.center().y);
            waveform.painter.text(
                corner,
                Align2::LEFT_CENTER,
                "Cue",
                theme::small(),
                colours.orange,
            );
        }
    }
    if is_outdated {
        waveform.shade(Seconds(0.0)..duration, colours.canvas.gamma_multiply(0.7));
    }
    waveform
}

/// Returns each peak's share of the full height.
fn heights(peaks: &[f32]) -> Vec<f32> {
    let height = |&peak: &f32| 1.0 - Decibels::from_amplitude(peak.into()).0 / FLOOR.0;
    peaks.iter().map(|peak| height(peak).max(0.0) as f32).collect()
}
