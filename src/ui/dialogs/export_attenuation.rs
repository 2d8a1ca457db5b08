//! Exports the selected attenuation's volume or low-pass curve.

use super::file_picker::FileQuestion;
use super::{fitted_table, operation, push};
use crate::curve::Fit;
use crate::doppler::{Attenuation, AttenuationCurve, Target};
use crate::entity::Id;
use crate::ops::export::{self, AttenuationTable, GameExport};
use crate::project::{AttenuationExport, CurveFormat, ExportContent};
use crate::ui::state::{Choices, Dialog, View};
use crate::ui::widgets::{self, Answer, Buttons, Choice, DropDownItem, Form, modal, variant_items};

pub fn open(view: &mut View) {
    let Some(id) = view.selection.attenuation else { return };
    let which = view.selection.curve_tab.attenuation_curve().unwrap_or(AttenuationCurve::Volume);
    let target = view.profile().map_or(Target::None, |profile| profile.target);
    let export = last_or_new(view, id, which, fitted_table::default_format(target));
    view.show(ExportDialog { export, fit: None });
}

/// Returns the settings with which this curve was last exported, or else the usual ones in `format`.
fn last_or_new(
    view: &View,
    id: Id<Attenuation>,
    which: AttenuationCurve,
    format: CurveFormat,
) -> AttenuationExport {
    let remembered = view.project.exports.iter().rev().find_map(|export| match &export.content {
        ExportContent::Attenuation(last) if last.attenuation == id && last.curve == which => {
            Some(last.clone())
        }
        _ => None,
    });
    remembered.unwrap_or_else(|| AttenuationExport::new(id, which, format))
}

struct ExportDialog {
    export: AttenuationExport,
    /// The table that `export` gives. It is kept because fitting is too slow for every frame.
    fit: Option<Fit>,
}

enum Destination {
    File,
    Wwise,
}

impl Dialog for ExportDialog {
    fn show(mut self: Box<Self>, view: &mut View, _: &mut Choices) -> Option<Box<dyn Dialog>> {
        let shown = self.export.clone();
        let table = AttenuationTable::of(&shown, view.project).ok()?;
        let fit = self.fit.get_or_insert_with(|| table.fit());
        let answer = modal(view.ctx, &format!("Export \"{}\"", table.attenuation.name), |ui| {
            let x_title = format!("Distance, {}", table.distances().length_unit().symbol);
            fitted_table::plot(ui, &table.curve(), fit, &x_title, shown.curve.axis_title());
            Form::show(ui, |form| rows(form, &mut self.export, &table, fit));
            let mut buttons = Buttons::main("Export…", Destination::File);
            if shown.format == CurveFormat::Wwise {
                buttons = buttons.or("Push to Wwise…", Destination::Wwise);
            }
            buttons.show(ui)
        });
        if self.export.curve != shown.curve {
            let other = last_or_new(view, shown.attenuation, self.export.curve, shown.format);
            self.export =
                AttenuationExport { format: shown.format, object: shown.object.clone(), ..other };
        }
        if self.export != shown {
            self.fit = None;
        }
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(Destination::File) => choose_file(view, self.export),
            Answer::Chosen(Destination::Wwise) => push::open_for_attenuation(view, &self.export),
            Answer::Cancelled => {}
        }
        None
    }
}

fn rows(form: &mut Form, export: &mut AttenuationExport, table: &AttenuationTable, fit: &Fit) {
    form.choice("Curve", &mut export.curve, "Each curve goes in a file of its own.");
    // The formats' own tooltips speak of pitch.
    let formats =
        variant_items::<CurveFormat>().map(|item| DropDownItem::new(item.value, item.label));
    let picked = form.pick("Format", export.format.label(), formats, fitted_table::FORMAT_HELP);
    export.format = picked.unwrap_or(export.format);
    fitted_table::tolerance_row(form, table.which.domain().tolerance, &mut export.tolerance);
    form.fact("Table", &table.describe(fit), "Beyond its last point, the table holds its value.");
    if export.format == CurveFormat::Wwise {
        push::share_set_row(form, &mut export.object);
    }
    for warning in table.warnings(fit) {
        form.warning(&widgets::sentence(&warning));
    }
}

fn choose_file(view: &mut View, export: AttenuationExport) {
    let name =
        format!("{} {}", view.project.attenuations.name_of(export.attenuation), export.curve);
    let extensions = export::extensions(export.format);
    let question = FileQuestion::save("Export the curve", "Curve", extensions, &name);
    question.ask(view, |path, view| {
        let content = ExportContent::Attenuation(export);
        operation::export(view, &path, GameExport { content, output: path.clone() });
    });
}
