//! Imports a curve: which one, over which ratios, and what is wrong with it.

use std::path::Path;

use egui::{Align, Label, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder, vec2};
use glam::DVec2;

use super::file_picker::FileQuestion;
use super::operation;
use crate::curve::{Curve, PITCH, RestCure};
use crate::doppler::Profile;
use crate::entity::Id;
use crate::files;
use crate::ops::Place;
use crate::ops::import::{Audit, Candidate, ConvertError, CurveFile, CurveImport, Ranked, Remap};
use crate::project::Project;
use crate::ui::state::{Choices, Dialog, Request, TaskKind, View};
use crate::ui::theme;
use crate::ui::widgets::{
    self, Answer, Bounds, Buttons, Chart, Choice, DropDownItem, Form, Icon, LegendEntry, ListRow,
    NumberField, Ticks, modal, notice, variant_items,
};
use crate::units::{Ratio, Setting, format_number};

const LIST_HEIGHT: f32 = 104.0;
const PLOT_HEIGHT: f32 = 140.0;
/// The plot gives way to the rows of a remap, so that the dialog fits a small window.
const REMAPPED_PLOT_HEIGHT: f32 = 110.0;
/// The room at the right of the list for each curve's detune.
const DETUNE_WIDTH: f32 = 120.0;

pub fn choose_file(view: &mut View) {
    FileQuestion::open("Import a curve", "Curve", CurveFile::EXTENSIONS)
        .ask(view, |path, view| read(view, &path));
}

pub fn read(view: &mut View, path: &Path) {
    let name = format!("Reading {}", files::file_name(path));
    let path = path.to_owned();
    let read = move |_: &_| Ok(CurveReview::new(CurveFile::read(&path)?));
    view.start(TaskKind::Read, name, read, |review, view| view.show(review));
}

/// Shows the curves of a file that has been read already.
pub fn review(view: &mut View, file: CurveFile) {
    view.show(CurveReview::new(file));
}

struct CurveReview {
    file: CurveFile,
    /// The file's curves as they are listed, worst first.
    ranking: Vec<Ranked>,
    /// An index into the file's candidates.
    picked: usize,
    is_remapped: bool,
    remap: Remap,
    rest_cure: Option<RestCure>,
    /// The profile whose curve is replaced. Without one, a profile is made.
    replaced: Option<Id<Profile>>,
}

impl Dialog for CurveReview {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let title = format!("Import {}", files::file_name(&self.file.path));
        let answer = modal(view.ctx, &title, |ui| {
            if self.ranking.len() > 1 {
                let area = ScrollArea::vertical().max_height(LIST_HEIGHT);
                let area = area.min_scrolled_height(LIST_HEIGHT).auto_shrink([false, true]);
                area.show(ui, |ui| self.list(ui));
            }
            let converted = self.converted();
            let is_detuned = converted.as_ref().is_ok_and(|curve| curve.detune().is_some());
            let curve = converted.map(|curve| self.tuned(curve));
            if let Ok(curve) = &curve {
                let height = if self.is_remapped { REMAPPED_PLOT_HEIGHT } else { PLOT_HEIGHT };
                ui.allocate_ui(vec2(ui.available_width(), height), |ui| plot(ui, curve));
            }
            Form::show(ui, |form| {
                self.source_rows(form);
                self.remap_rows(form);
                if is_detuned {
                    self.rest_row(form);
                }
                self.profile_row(form, view.project);
                audit_rows(form, &curve);
            });
            Buttons::confirm("Import").enabled_if(curve.is_ok()).show(ui)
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
    /// Starts with the worst curve picked.
    fn new(file: CurveFile) -> Self {
        let ranking = file.ranking();
        let picked = ranking[0].index;
        let source = &file.candidates[picked];
        Self {
            is_remapped: source.ratio_warning().is_some(),
            remap: source.suggested_remap(),
            file,
            ranking,
            picked,
            rest_cure: None,
            replaced: None,
        }
    }

    fn pick(&mut self, index: usize) {
        self.picked = index;
        self.is_remapped = self.source().ratio_warning().is_some();
        self.remap = self.source().suggested_remap();
    }

    fn source(&self) -> &Candidate {
        &self.file.candidates[self.picked]
    }

    fn converted(&self) -> Result<Curve, ConvertError> {
        self.source().to_curve(self.is_remapped.then_some(self.remap))
    }

    fn tuned(&self, mut curve: Curve) -> Curve {
        if let Some(cure) = self.rest_cure.filter(|_| curve.detune().is_some()) {
            curve.tune_rest(cure);
        }
        curve
    }

    /// Returns the name of a new profile, which is that of the curve's owner.
    fn new_name(&self, project: &Project) -> String {
        match self.source().owner().trim() {
            "" => project.profiles.free_name("imported"),
            owner => project.profiles.free_name(owner),
        }
    }

    fn import(self, view: &mut View) {
        let Ok(curve) = self.converted() else { return };
        let id = self.replaced.unwrap_or_else(Id::random);
        let import = CurveImport {
            source: self.source().clone(),
            curve: self.tuned(curve),
            profile_name: match view.project.profiles.get(id) {
                Some(profile) => profile.name.clone(),
                None => self.new_name(view.project),
            },
            new_id: id,
            aims_at_wwise: self.replaced.is_none(),
        };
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
        ListRow::show_many(ui, self.ranking.len(), |ui, visible| {
            for position in visible {
                let Ranked { index, audit } = self.ranking[position];
                let candidate = &self.file.candidates[index];
                let name = candidate.to_string().replace(':', " · ");
                let text = format!("{name}   {}", candidate.describe_x());
                let row = ListRow::new(Icon::Curve, &text, index == self.picked);
                let row = ListRow { reserved_width: DETUNE_WIDTH, ..row }.show(ui);
                detune_label(ui, row.rect, audit);
                if row.clicked() {
                    self.pick(index);
                }
            }
        });
    }

    fn source_rows(&mut self, form: &mut Form) {
        let source = &mut self.file.candidates[self.picked];
        let help = "These are the curve's ranges in the file, before any remapping.";
        form.fact("In the file", &source.describe(), help);
        for guess in &self.file.guesses {
            form.note(&widgets::sentence(guess));
        }
        if source.has_open_unit() {
            let help = "The file does not say which unit its values are in, so choose it here.";
            form.choice("Values are", &mut source.unit, help);
        }
        let warnings = [source.unit_warning(), source.ratio_warning()];
        for warning in warnings.into_iter().flatten() {
            form.warning(&format!("Its {warning}."));
        }
        if let Some(warning) = source.repeat_warning() {
            form.warning(&format!("{}.", widgets::sentence(warning)));
        }
    }

    fn remap_rows(&mut self, form: &mut Form) {
        let help =
            "Stretches the curve's x axis over a range of Doppler ratios, and keeps its shape.";
        form.switch("Remap", &mut self.is_remapped, help);
        if !self.is_remapped {
            return;
        }
        let mut is_mirrored = self.remap.mirrors();
        let Remap { first, last } = &mut self.remap;
        let field = |name| NumberField::new(Setting { name, ..PITCH.x }, 0.005);
        form.number(field("First ratio"), first, "The curve's first point goes to this ratio.");
        form.number(field("Last ratio"), last, "The curve's last point goes to this ratio.");
        let help =
            "Flips the curve from left to right. Use it if x falls as the source approaches.";
        if form.switch("Mirror", &mut is_mirrored, help) {
            std::mem::swap(first, last);
        }
    }

    fn rest_row(&mut self, form: &mut Form) {
        const UNCURED: &str = "Leave it detuned";
        let cures = variant_items::<RestCure>().map(|item| item.map(Some));
        let options = [DropDownItem::new(None, UNCURED)].into_iter().chain(cures);
        let current = self.rest_cure.map_or(UNCURED, Choice::label);
        let help = "This curve shifts the pitch of a source that stands still. \
            Choose whether to fix that.";
        self.rest_cure =
            form.pick("Tuning at rest", current, options, help).unwrap_or(self.rest_cure);
    }

    /// Offers a new profile, and every one that there is.
    fn profile_row(&mut self, form: &mut Form, project: &Project) {
        let new_label = format!("New: {}", self.new_name(project));
        let existing = project.profiles.iter();
        let existing = existing.map(|(id, profile)| DropDownItem::new(Some(id), &profile.name));
        let options = [DropDownItem::new(None, &new_label)].into_iter().chain(existing);
        let replaced = self.replaced.and_then(|id| project.profiles.get(id));
        let current = replaced.map_or(&new_label, |profile| &profile.name);
        let help = "The curve goes into this profile. A new profile from a work unit gets Wwise \
            as its target, and remembers the object that the curve is on.";
        if let Some(picked) = form.pick("Into profile", current, options, help) {
            self.replaced = picked;
        }
        if let Some(profile) = replaced {
            let name = &profile.name;
            form.warning(&format!("This replaces the curve of \"{name}\". Its settings stay."));
        }
    }
}

/// Writes a curve's detune at the right of its row.
fn detune_label(ui: &mut Ui, row: Rect, audit: Option<Audit>) {
    let colours = theme::palette(ui);
    let text = audit.map_or_else(|| "not over ratios".to_owned(), |audit| audit.brief_detune());
    let is_detuned = audit.is_some_and(|audit| audit.detune.is_some());
    let colour = if is_detuned { colours.warning } else { colours.subdued };
    let room = UiBuilder::new().max_rect(row.shrink2(vec2(10.0, 0.0)));
    ui.new_child(room.layout(Layout::right_to_left(Align::Center)))
        .add(Label::new(RichText::new(text).color(colour)).selectable(false));
}

fn audit_rows(form: &mut Form, curve: &Result<Curve, ConvertError>) {
    let audit = match curve {
        Ok(curve) => Audit::of(curve),
        Err(cause) => return form.warning(&widgets::sentence(&cause.to_string())),
    };
    let at_rest = format!("{}.", audit.detune_sentence());
    match audit.detune {
        Some(_) => form.warning(&at_rest),
        None => form.note(&at_rest),
    }
    if let Some(warning) = audit.direction_warning() {
        form.warning(&format!("{}. Remap can mirror it.", widgets::sentence(warning)));
    }
    form.note(&format!("{}.", audit.physics_sentence()));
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
