//! What the dialogs that export a curve share: the tolerance, and a plot of the table that it gives.

use egui::{Slider, Ui, vec2};
use glam::DVec2;

use crate::curve::{Curve, Fit};
use crate::doppler::Target;
use crate::project::{CurveFormat, RatioRange};
use crate::ui::theme;
use crate::ui::widgets::{Bounds, Chart, Form, LegendEntry, NumberField, Ticks};
use crate::units::{Setting, format_number};

pub const FORMAT_HELP: &str = "Chooses the engine, middleware or kind of file to export for.";
pub const TOLERANCE_HELP: &str = "The exported points are joined by straight lines, which may stray \
    this far from your curve. A larger tolerance needs fewer points.";
const PLOT_HEIGHT: f32 = 200.0;

pub fn default_format(target: Target) -> CurveFormat {
    match target {
        Target::None => CurveFormat::Csv,
        Target::Wwise => CurveFormat::Wwise,
        Target::Unreal => CurveFormat::UnrealFloat,
        Target::Unity => CurveFormat::Unity,
        Target::Fmod => CurveFormat::Fmod,
        Target::Godot => CurveFormat::Godot,
    }
}

pub fn tolerance_row(form: &mut Form, setting: Setting, tolerance: &mut f64) {
    form.row(setting.name, TOLERANCE_HELP, |ui, width| {
        ui.spacing_mut().slider_width = width - 82.0;
        let slider =
            Slider::new(tolerance, setting.min..=setting.max).logarithmic(true).show_value(false);
        ui.add(slider).accessible_name("Tolerance slider")
            | NumberField::new(setting, 0.05).show(ui, 74.0, tolerance)
    });
}

pub fn range_row(form: &mut Form, range: &mut RatioRange) {
    let help =
        "Chooses the Doppler ratios that the table covers. A narrower range needs fewer points.";
    form.choice("Ratios covered", range, help);
}

/// Draws the rows of `fit` over the curve that they follow.
pub fn plot(ui: &mut Ui, curve: &Curve, fit: &Fit, x_title: &str, y_title: &str) {
    let colours = theme::palette(ui);
    let rows = || fit.points_on_curve().map(|point| DVec2::new(point.x, point.y));
    // A curve that falls starts under the title of the y axis, so the margin leaves room for that.
    let bounds = Bounds::around(rows(), DVec2::new(0.1, 10.0), DVec2::new(0.03, 0.2));
    let x = Ticks::even(bounds.min.x, bounds.max.x, 8.0, |x| format_number(x, 3)).titled(x_title);
    let y = Ticks::even(bounds.min.y, bounds.max.y, 5.0, |y| format_number(y, 1)).titled(y_title);
    ui.allocate_ui(vec2(ui.available_width(), PLOT_HEIGHT), |ui| {
        let chart = Chart::show(ui, "Exported table", bounds, &x, &y);
        chart.line(chart.graph(|x| curve.at(x)), 3.0, colours.blue.gamma_multiply(0.6));
        let places: Vec<_> = rows().map(|row| chart.to_screen(row)).collect();
        for &place in &places {
            chart.painter.circle_filled(place, 2.2, colours.strong);
        }
        chart.line(places, 1.0, colours.strong);
        chart.legend_clear_of(
            curve,
            &[
                LegendEntry { name: "Your curve", colour: colours.blue },
                LegendEntry { name: "The table", colour: colours.strong },
            ],
        );
    });
}
