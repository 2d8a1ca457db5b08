//! A curve on its way in: which one, over which ratios, and what is wrong with it.

use egui::{Context, ScrollArea, Ui};
use glam::DVec2;

use crate::curve::{Curve, PITCH};
use crate::doppler::Profile;
use crate::entity::Id;
use crate::files;
use crate::ops::import::{self, Candidate, CurveFile, RemapError};
use crate::project::Project;
use crate::ui::theme;
use crate::ui::widgets::{
    self, Answer, Bounds, Chart, Form, Icon, ListRow, NumberField, Ticks, buttons, modal,
};
use crate::units::{Ratio, Setting, number};

pub struct CurveImport {
    title: String,
    found: Vec<Candidate>,
    guesses: Vec<String>,
    picked: usize,
    remapping: bool,
    ratios: (f64, f64),
    /// The name of the one that it goes into.
    pub profile: String,
}

impl CurveImport {
    pub fn new(CurveFile { path, candidates: found, guesses }: CurveFile, profile: String) -> Self {
        let picked = found.iter().position(|it| it.ratio_warning().is_none()).unwrap_or(0);
        let (title, ratios) =
            (format!("Import {}", files::file_name(&path)), Candidate::DEFAULT_REMAP.into_inner());
        Self {
            title,
            remapping: found[picked].ratio_warning().is_some(),
            found,
            guesses,
            picked,
            ratios,
            profile,
        }
    }

    fn curve(&self) -> Result<Curve, RemapError> {
        self.found[self.picked].to_curve(self.remapping.then_some(&(self.ratios.0..=self.ratios.1)))
    }

    /// A new profile gets `id`.
    pub fn into_operation(self, new_id: Id<Profile>) -> Option<import::CurveImport> {
        Some(import::CurveImport {
            curve: self.curve().ok()?,
            source: self.found[self.picked].clone(),
            profile_name: self.profile,
            new_id,
        })
    }

    pub fn show(&mut self, ctx: &Context, project: &Project) -> Option<Answer> {
        modal(ctx, &self.title.clone(), |ui| {
            if self.found.len() > 1 {
                ScrollArea::vertical()
                    .max_height(118.0)
                    .min_scrolled_height(118.0)
                    .auto_shrink([false, true])
                    .show(ui, |ui| self.list(ui));
            }
            let curve = self.curve();
            curve.iter().for_each(|curve| {
                _ = ui.allocate_ui(egui::vec2(ui.available_width(), 160.0), |ui| plot(ui, curve))
            });
            Form::show(ui, |form| self.rows(form, project, &curve));
            buttons(ui, curve.is_ok().then_some("Import"), &[])
        })
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ListRow::show_many(ui, self.found.len(), |ui, shown| {
            for index in shown {
                let found = &self.found[index];
                let (first, last) = found.x_range().into_inner();
                let text = format!(
                    "{}   {} to {}",
                    found.to_string().replace(':', " · "),
                    number(first, 4),
                    number(last, 4)
                );
                if ListRow::new(Icon::Curve, &text, index == self.picked).show(ui).clicked() {
                    (self.picked, self.remapping) = (index, found.ratio_warning().is_some());
                }
            }
        });
    }

    fn rows(&mut self, form: &mut Form, project: &Project, curve: &Result<Curve, RemapError>) {
        let found = &self.found[self.picked];
        form.fact("In the file", &found.describe(), "Its ranges, before any remapping.");
        for guess in &self.guesses {
            form.note(&widgets::sentence(guess), false);
        }
        if let Some(doubt) = found.ratio_warning() {
            form.note(&format!("Its {doubt}."), true);
            form.switch(
                "Remap",
                &mut self.remapping,
                "Stretch its x over a range of ratios. Every shape is kept.",
            );
        }
        if self.remapping {
            form.number(
                NumberField::new(Setting { name: "Lowest ratio", ..PITCH.x }, 0.005),
                &mut self.ratios.0,
                "Where its first point goes.",
            );
            form.number(
                NumberField::new(Setting { name: "Highest ratio", ..PITCH.x }, 0.005),
                &mut self.ratios.1,
                "Where its last point goes.",
            );
        }
        let new = project.profiles.free_name(
            Some(found.owner().trim()).filter(|name| !name.is_empty()).unwrap_or("imported"),
        );
        let label = |name: &str| {
            if project.profiles.named(name).is_some() {
                name.to_owned()
            } else {
                format!("New: {name}")
            }
        };
        let names = project.profiles.values().map(|it| it.name.clone()).chain([new]);
        let options = names.map(|name| (name.clone(), label(&name), String::new()));
        if let Some(name) = form.pick(
            "Into profile",
            &label(&self.profile),
            options,
            "Its curve is replaced, and its other settings stay.",
        ) {
            self.profile = name;
        }
        match curve {
            Ok(curve) => import::audit(curve)
                .iter()
                .for_each(|finding| form.note(&format!("{}.", finding.text), finding.is_fault)),
            Err(cause) => form.note(&widgets::sentence(&cause.to_string()), true),
        }
    }
}

fn plot(ui: &mut Ui, curve: &Curve) {
    let colours = theme::palette(ui);
    let points = curve.points().iter().map(|point| DVec2::new(point.x, point.y)).chain([DVec2::X]);
    let bounds = Bounds::around(points, DVec2::new(0.1, 100.0), DVec2::new(0.03, 0.15));
    let x = Ticks::even(bounds.min.x, bounds.max.x, 8.0, |x| number(x, 3)).titled("Doppler ratio");
    let y = Ticks::even(bounds.min.y, bounds.max.y, 4.0, |y| number(y, 1)).titled("Pitch, cents");
    let chart = Chart::show(ui, "Imported curve", bounds, &x, &y);
    chart.level(0.0, colours.hover);
    chart.dashes(&chart.graph(|x| Ratio(x).cents().0), colours.subdued);
    chart.line(chart.graph(|x| curve.at(x)), 2.2, colours.blue);
    chart.legend(&[("Physics", colours.subdued)]);
}
