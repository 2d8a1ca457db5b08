//! The choices for a curve export, and what they will give.

use egui::{Context, Slider, Ui};
use glam::DVec2;

use crate::curve::{Curve, Fit, TOLERANCE};
use crate::doppler::{Profile, Target};
use crate::entity::Id;
use crate::ops::export;
use crate::project::{Content, CurveFormat};
use crate::ui::theme;
use crate::ui::widgets::{
    self, Answer, Bounds, Chart, Choice, Form, NumberField, Ticks, buttons, modal,
};
use crate::units::{Cents, counted, number};

#[derive(Clone)]
pub struct CurveExport {
    pub format: CurveFormat,
    pub tolerance: Cents,
    /// In Wwise.
    pub object: String,
    /// The format follows the profile's target whenever that changes.
    target: Target,
    /// With what it was made from.
    fit: Option<((Curve, CurveFormat, Cents), Fit)>,
}

impl Default for CurveExport {
    fn default() -> Self {
        Self {
            format: CurveFormat::Csv,
            tolerance: Cents(1.0),
            object: String::new(),
            target: Target::None,
            fit: None,
        }
    }
}

impl CurveExport {
    pub fn content(&self, profile: Id<Profile>) -> Content {
        Content::Curve {
            profile,
            format: self.format,
            tolerance: self.tolerance,
            object: self.object.clone(),
        }
    }

    /// Any answer but yes or cancel asks for a push.
    pub fn show(&mut self, ctx: &Context, profile: &Profile) -> Option<Answer> {
        if std::mem::replace(&mut self.target, profile.target) != profile.target {
            self.format = match profile.target {
                Target::None => CurveFormat::Csv,
                Target::Wwise => CurveFormat::Wwise,
                Target::Unreal => CurveFormat::UnrealFloat,
                Target::Unity => CurveFormat::Unity,
                Target::Fmod => CurveFormat::Fmod,
                Target::Godot => CurveFormat::Godot,
            };
        }
        let inputs = (profile.curve.clone(), self.format, self.tolerance);
        let known = self.fit.take().filter(|(from, _)| *from == inputs);
        let fit =
            known.map_or_else(|| export::fit(profile, self.format, self.tolerance), |(_, fit)| fit);
        let answer = modal(ctx, &format!("Export \"{}\"", profile.name), |ui| {
            ui.allocate_ui(egui::vec2(ui.available_width(), 200.0), |ui| {
                plot(ui, &profile.curve, &fit)
            });
            Form::show(ui, |form| self.rows(form, profile, &fit));
            buttons(
                ui,
                Some("Export…"),
                if self.format == CurveFormat::Wwise { &["Push to Wwise…"] } else { &[] },
            )
        });
        self.fit = Some((inputs, fit));
        answer
    }

    fn rows(&mut self, form: &mut Form, profile: &Profile, fit: &Fit) {
        form.choice("Format", &mut self.format, "What to write.");
        form.note(&self.format.help(), false);
        let help =
            "How far the straight segments may stray from your curve. More means fewer points.";
        form.row(TOLERANCE.name, help, |ui, width| {
            ui.spacing_mut().slider_width = width - 82.0;
            let slider = Slider::new(&mut self.tolerance.0, TOLERANCE.min..=TOLERANCE.max)
                .logarithmic(true)
                .show_value(false);
            ui.add(slider).accessible_name("Tolerance slider")
                | NumberField::new(TOLERANCE, 0.05).show(ui, 74.0, &mut self.tolerance)
        });
        let table = format!("{}, within {:.2}", counted(fit.points.len(), "point"), fit.error);
        form.fact("Table", &table, "The largest error that remains, after rounding.");
        let (low, high) = fit.span().into_inner();
        let range = format!(
            "{}: {} to {}, default 1",
            profile.parameter_name(),
            number(low, 4),
            number(high, 4)
        );
        form.fact(
            "Parameter",
            &range,
            "Set the game parameter up like this. Any other default detunes a still source.",
        );
        if self.format == CurveFormat::Wwise {
            form.text(
                "Wwise object",
                &mut self.object,
                "Its path or GUID",
                "The sound or container whose pitch gets the curve.",
            );
            if self.object.is_empty() {
                form.note("Without an object, the requests name a placeholder. The table of points needs none.", false);
            }
        }
        for warning in export::warnings(profile, self.format, fit) {
            form.note(&widgets::sentence(&warning), true);
        }
    }
}

fn plot(ui: &mut Ui, curve: &Curve, fit: &Fit) {
    let colours = theme::palette(ui);
    let rows = || fit.points.iter().map(|point| DVec2::new(point.x, point.y));
    let bounds = Bounds::around(rows(), DVec2::new(0.1, 10.0), DVec2::new(0.03, 0.08));
    let x = Ticks::even(bounds.min.x, bounds.max.x, 8.0, |x| number(x, 3)).titled("Doppler ratio");
    let y = Ticks::even(bounds.min.y, bounds.max.y, 5.0, |y| number(y, 1)).titled("Pitch, cents");
    let chart = Chart::show(ui, "Exported table", bounds, &x, &y);
    chart.line(chart.graph(|x| curve.at(x)), 3.0, colours.blue.gamma_multiply(0.6));
    let places: Vec<_> = rows().map(|row| chart.to_screen(row)).collect();
    for &place in &places {
        chart.painter.circle_filled(place, 2.2, colours.strong);
    }
    chart.line(places, 1.0, colours.strong);
    chart.legend(&[("Your curve", colours.blue), ("The table", colours.strong)]);
}
