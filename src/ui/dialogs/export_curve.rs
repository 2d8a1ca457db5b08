//! Exports the selected profile's curve: the format, the tolerance, and what they will give.

use std::ops::RangeInclusive;

use super::file_picker::FileQuestion;
use super::{fitted_table, operation, push};
use crate::curve::{Curve, Fit, TOLERANCE};
use crate::doppler::Profile;
use crate::entity::Id;
use crate::ops::export::{self, GameExport};
use crate::ops::{Error, Inputs, Job};
use crate::project::{CurveFormat, ExportContent, RatioRange};
use crate::ui::state::{Choices, CurveChoices, Dialog, View};
use crate::ui::widgets::{self, Answer, Buttons, Choice, Form, modal};
use crate::units::{Cents, counted, format_number};

pub fn open(view: &mut View) {
    if let Some(profile) = view.selection.profile {
        view.show(CurveExport { profile, fitted: None, shot_ratios: ShotRatios::NotAsked });
    }
}

struct CurveExport {
    profile: Id<Profile>,
    fitted: Option<Fitted>,
    shot_ratios: ShotRatios,
}

/// The ratios that the shots use. Finding them replays every shot, so it waits until they are wanted.
enum ShotRatios {
    NotAsked,
    Searching(Job<Option<RangeInclusive<f64>>>),
    Found(Result<Option<RangeInclusive<f64>>, Error>),
}

/// A fit with all that it was made from, because fitting is too slow for every frame.
struct Fitted {
    fit: Fit,
    curve: Curve,
    format: CurveFormat,
    tolerance: Cents,
    limits: Option<RangeInclusive<f64>>,
}

enum Destination {
    File,
    Wwise,
}

impl Dialog for CurveExport {
    fn show(
        mut self: Box<Self>,
        view: &mut View,
        choices: &mut Choices,
    ) -> Option<Box<dyn Dialog>> {
        let choices = &mut choices.curve;
        let profile = view.project.profiles.get(self.profile)?;
        choices.offer_object_of(profile);
        if choices.target != profile.target {
            choices.target = profile.target;
            choices.format = fitted_table::default_format(profile.target);
        }
        let is_limited = choices.range == RatioRange::Shots;
        if is_limited {
            self.shot_ratios.follow(self.profile, view);
        }
        let limits = self.shot_ratios.limits().filter(|_| is_limited);
        let remark = is_limited.then(|| self.shot_ratios.remark());
        let fit = self.fit(profile, choices, limits);
        let answer = modal(view.ctx, &format!("Export \"{}\"", profile.name), |ui| {
            fitted_table::plot(ui, &profile.curve, fit, "Doppler ratio", "Pitch, cents");
            Form::show(ui, |form| rows(form, choices, profile, fit, remark.as_deref()));
            let mut buttons = Buttons::main("Export…", Destination::File);
            if choices.format == CurveFormat::Wwise {
                buttons = buttons.or("Push to Wwise…", Destination::Wwise);
            }
            buttons.show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(Destination::File) => self.choose_file(view, &profile.name, choices),
            Answer::Chosen(Destination::Wwise) => push::open(view),
            Answer::Cancelled => {}
        }
        None
    }

    fn is_busy(&self) -> bool {
        matches!(self.shot_ratios, ShotRatios::Searching(_))
    }
}

impl ShotRatios {
    /// Starts the search, or takes its result.
    fn follow(&mut self, profile: Id<Profile>, view: &View) {
        match self {
            Self::NotAsked => {
                let Inputs { project, library, .. } = view.inputs();
                let search = move |progress: &_| {
                    export::ratio_limits(RatioRange::Shots, profile, &project, &library, progress)
                };
                *self = Self::Searching(Job::spawn("Replaying the shots", view.waker, search));
            }
            Self::Searching(job) => {
                if let Some(found) = job.poll() {
                    *self = Self::Found(found);
                }
            }
            Self::Found(_) => {}
        }
    }

    fn limits(&self) -> Option<RangeInclusive<f64>> {
        match self {
            Self::Found(Ok(limits)) => limits.clone(),
            _ => None,
        }
    }

    fn remark(&self) -> String {
        match self {
            Self::NotAsked | Self::Searching(_) => "Replaying the shots…".to_owned(),
            Self::Found(Ok(_)) => "A faster source keeps the pitch at the table's end.".to_owned(),
            Self::Found(Err(error)) => format!("{}.", widgets::sentence(&error.to_string())),
        }
    }
}

impl CurveExport {
    fn fit(
        &mut self,
        profile: &Profile,
        choices: &CurveChoices,
        limits: Option<RangeInclusive<f64>>,
    ) -> &Fit {
        let &CurveChoices { format, tolerance, .. } = choices;
        self.fitted.take_if(|old| {
            old.curve != profile.curve
                || old.format != format
                || old.tolerance != tolerance
                || old.limits != limits
        });
        let fitted = self.fitted.get_or_insert_with(|| Fitted {
            fit: export::fit_within(limits.clone(), profile, format, tolerance),
            curve: profile.curve.clone(),
            format,
            tolerance,
            limits,
        });
        &fitted.fit
    }

    fn choose_file(&self, view: &mut View, name: &str, choices: &CurveChoices) {
        let content = ExportContent::Curve {
            profile: self.profile,
            format: choices.format,
            tolerance: choices.tolerance,
            range: choices.range,
            object: choices.object.clone(),
        };
        let extensions = export::extensions(choices.format);
        let question = FileQuestion::save("Export the curve", "Curve", extensions, name);
        question.ask(view, |path, view| {
            operation::export(view, &path, GameExport { content, output: path.clone() });
        });
    }
}

fn rows(
    form: &mut Form,
    choices: &mut CurveChoices,
    profile: &Profile,
    fit: &Fit,
    range_remark: Option<&str>,
) {
    form.choice("Format", &mut choices.format, fitted_table::FORMAT_HELP);
    form.note(&choices.format.help());
    fitted_table::tolerance_row(form, TOLERANCE, &mut choices.tolerance.0);
    fitted_table::range_row(form, &mut choices.range);
    if let Some(remark) = range_remark {
        form.warning(remark);
    }
    let table = format!("{}, within {}", counted(fit.points.len(), "point"), fit.describe_error(2));
    let help = "The table has this many points, and is never further than this from your curve.";
    form.fact("Table", &table, help);
    let (low, high) = fit.span().into_inner();
    let range = format!(
        "{}: {} to {}, default 1",
        profile.parameter_name(),
        format_number(low, 4),
        format_number(high, 4)
    );
    let help = "Set the game parameter up like this. Any other default detunes a still source.";
    form.fact("Parameter", &range, help);
    if choices.format == CurveFormat::Wwise {
        let help = "The curve goes on the pitch of this sound or container.";
        form.text("Wwise object", &mut choices.object, "Its path or GUID", help);
        if choices.object.is_empty() {
            form.note(
                "Without an object, the file for Wwise has a placeholder to fill in. \
                 You need no object to type in the points by hand.",
            );
        }
    }
    for warning in export::warnings(profile, choices.format, fit) {
        form.warning(&widgets::sentence(&warning));
    }
}
