//! Imports a curve: which one, over which ratios, and what is wrong with it.

use std::path::Path;

use egui::{ScrollArea, Ui, vec2};
use glam::DVec2;

use super::file_picker::FileQuestion;
use super::operation;
use crate::curve::{Curve, PITCH};
use crate::entity::Id;
use crate::files;
use crate::ops::Place;
use crate::ops::import::{Candidate, CurveFile, CurveImport, RemapError, audit};
use crate::project::Project;
use crate::ui::state::{Choices, Dialog, Request, TaskKind, View};
use crate::ui::theme;
use crate::ui::widgets::{
    self, Answer, Bounds, Buttons, Chart, DropDownItem, Form, Icon, LegendEntry, ListRow,
    NumberField, Ticks, modal, notice,
};
use crate::units::{Ratio, Setting, format_number};

pub fn choose_file(view: &mut View) {
    FileQuestion::open("Import a curve", "Curve", CurveFile::EXTENSIONS)
        .ask(view, |path, view| read(view, &path));
}

pub fn read(view: &mut View, path: &Path) {
    let name = format!("Reading {}", files::file_name(path));
    let path = path.to_owned();
    view.start(
        TaskKind::Read,
        name,
        move |_| Ok(CurveFile::read(&path)?),
        |file, view| review(view, file),
    );
}

/// Shows the file's curves, starting with the first that is over Doppler ratios.
pub fn review(view: &mut View, file: CurveFile) {
    let first_good = file.candidates.iter().position(|curve| curve.ratio_warning().is_none());
    let (lowest_ratio, highest_ratio) = Candidate::DEFAULT_REMAP.into_inner();
    view.show(CurveReview {
        file,
        picked: first_good.unwrap_or(0),
        is_remapped: first_good.is_none(),
        lowest_ratio,
        highest_ratio,
        profile_name: view.profile().map(|profile| profile.name.clone()).unwrap_or_default(),
    });
}

struct CurveReview {
    file: CurveFile,
    /// An index into the file's candidates.
    picked: usize,
    /// Whether the curve's x is stretched over the two ratios below.
    is_remapped: bool,
    lowest_ratio: f64,
    highest_ratio: f64,
    /// The profile that gets the curve, which need not exist yet.
    profile_name: String,
}

impl Dialog for CurveReview {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let title = format!("Import {}", files::file_name(&self.file.path));
        let answer = modal(view.ctx, &title, |ui| {
            if self.file.candidates.len() > 1 {
                let area = ScrollArea::vertical().max_height(118.0).min_scrolled_height(118.0);
                area.auto_shrink([false, true]).show(ui, |ui| self.list(ui));
            }
            let curve = self.curve();
            if let Ok(curve) = &curve {
                ui.allocate_ui(vec2(ui.available_width(), 160.0), |ui| plot(ui, curve));
            }
            Form::show(ui, |form| self.rows(form, view.project, &curve));
            Buttons::confirm(curve.is_ok().then_some("Import")).show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(()) => self.import(view),
            Answer::Cancelled => {}
        }
        None
    }
}

impl CurveReview {
    fn source(&self) -> &Candidate {
        &self.file.candidates[self.picked]
    }

    fn curve(&self) -> Result<Curve, RemapError> {
        let ratios = self.lowest_ratio..=self.highest_ratio;
        self.source().to_curve(self.is_remapped.then_some(&ratios))
    }

    fn import(self, view: &mut View) {
        let Ok(curve) = self.curve() else { return };
        let id =
            view.project.profiles.named(&self.profile_name).map_or_else(Id::random, |(id, _)| id);
        let source = self.source().clone();
        let import = CurveImport { source, curve, profile_name: self.profile_name, new_id: id };
        let name = "Importing the curve".to_owned();
        operation::run(view, TaskKind::Read, name, import, move |outcome, view| {
            // The dialog has shown the audit, and said that the old curve is replaced.
            if let Some(result) = outcome.results.first() {
                notice::confirm(view.ctx, result);
            }
            view.request(Request::GoTo(Place::Profile(id)));
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 1.0;
        ListRow::show_many(ui, self.file.candidates.len(), |ui, visible| {
            for index in visible {
                let candidate = &self.file.candidates[index];
                let name = candidate.to_string().replace(':', " · ");
                let text = format!("{name}   {}", candidate.describe_x());
                if ListRow::new(Icon::Curve, &text, index == self.picked).show(ui).clicked() {
                    self.picked = index;
                    self.is_remapped = candidate.ratio_warning().is_some();
                }
            }
        });
    }

    fn rows(&mut self, form: &mut Form, project: &Project, curve: &Result<Curve, RemapError>) {
        form.fact("In the file", &self.source().describe(), "Its ranges, before any remapping.");
        for guess in &self.file.guesses {
            form.note(&widgets::sentence(guess));
        }
        if let Some(warning) = self.source().ratio_warning() {
            form.warning(&format!("Its {warning}."));
            let help = "Stretch its x over a range of ratios. Every shape is kept.";
            form.switch("Remap", &mut self.is_remapped, help);
        }
        if self.is_remapped {
            let field = |name| NumberField::new(Setting { name, ..PITCH.x }, 0.005);
            let help = "Where its first point goes.";
            form.number(field("Lowest ratio"), &mut self.lowest_ratio, help);
            let help = "Where its last point goes.";
            form.number(field("Highest ratio"), &mut self.highest_ratio, help);
        }
        self.profile_row(form, project);
        match curve {
            Ok(curve) => {
                for finding in audit(curve) {
                    let text = format!("{}.", finding.text);
                    if finding.is_fault {
                        form.warning(&text);
                    } else {
                        form.note(&text);
                    }
                }
            }
            Err(cause) => form.warning(&widgets::sentence(&cause.to_string())),
        }
    }

    /// Offers every profile, and a new one that is named after the curve's owner.
    fn profile_row(&mut self, form: &mut Form, project: &Project) {
        let profiles = &project.profiles;
        let new_name = match self.source().owner().trim() {
            "" => profiles.free_name("imported"),
            owner => profiles.free_name(owner),
        };
        let label = |name: &str| match profiles.named(name) {
            Some(_) => name.to_owned(),
            None => format!("New: {name}"),
        };
        let names = profiles.values().map(|profile| profile.name.clone()).chain([new_name]);
        let options = names.map(|name| DropDownItem::new(name.clone(), label(&name)));
        let help = "Its curve is replaced, and its other settings stay.";
        if let Some(name) = form.pick("Into profile", &label(&self.profile_name), options, help) {
            self.profile_name = name;
        }
    }
}

fn plot(ui: &mut Ui, curve: &Curve) {
    let colours = theme::palette(ui);
    let points = curve.points().iter().map(|point| DVec2::new(point.x, point.y)).chain([DVec2::X]);
    let bounds = Bounds::around(points, DVec2::new(0.1, 100.0), DVec2::new(0.03, 0.15));
    let x = Ticks::even(bounds.min.x, bounds.max.x, 8.0, |x| format_number(x, 3))
        .titled("Doppler ratio");
    let y = Ticks::even(bounds.min.y, bounds.max.y, 4.0, |y| format_number(y, 1))
        .titled("Pitch, cents");
    let chart = Chart::show(ui, "Imported curve", bounds, &x, &y);
    chart.horizontal_line(0.0, colours.hover);
    chart.dashed_line(&chart.graph(|x| Ratio(x).cents().0), colours.subdued);
    chart.line(chart.graph(|x| curve.at(x)), 2.2, colours.blue);
    chart.legend(&[LegendEntry { name: "Physics", colour: colours.subdued }]);
}
