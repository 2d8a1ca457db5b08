//! Pushes a profile's curve or an attenuation to Wwise: where to, what would change, and how it went.

use egui::Ui;
use strum::VariantArray;

use super::fitted_table::{self, TOLERANCE_HELP};
use crate::curve::TOLERANCE;
use crate::doppler::{Attenuation, AttenuationCurve, Profile};
use crate::entity::Id;
use crate::ops::export::{
    AttenuationTarget, PitchTarget, PushTarget, PushedCurve, ReviewedPush, WwiseAddress,
};
use crate::ops::{Error, Job, Operation, Outcome};
use crate::project::AttenuationExport;
use crate::ui::state::{Choices, CurveChoices, Dialog, Request, View};
use crate::ui::widgets::{self, Answer, Buttons, Form, NumberField, ReportLine, modal};
use crate::units::Setting;

pub fn open(view: &mut View) {
    if let Some(profile) = view.selection.profile {
        show(view, Subject::Profile(profile));
    }
}

/// Offers to push both curves, of which the one that `export` names keeps its tolerance.
pub fn open_for_attenuation(view: &mut View, export: &AttenuationExport) {
    let pushed = |&which: &AttenuationCurve| PushedCurve {
        which,
        tolerance: if which == export.curve {
            export.tolerance
        } else {
            which.domain().default_tolerance
        },
    };
    let curves = AttenuationCurve::VARIANTS.iter().map(pushed).collect();
    show(
        view,
        Subject::Attenuation { id: export.attenuation, object: export.object.clone(), curves },
    );
}

/// Shows the field for the ShareSet that gets an attenuation's curves.
pub fn share_set_row(form: &mut Form, object: &mut String) {
    let help = "Give the path or GUID of an attenuation in Wwise. If you leave this empty, \
        Passby uses the one with the same name, and creates it if need be.";
    form.text("Wwise ShareSet", object, "The one with this name", help);
}

fn show(view: &mut View, subject: Subject) {
    let url = view.preferences.wwise_url.clone();
    view.show(PushDialog { subject, url, stage: Stage::Choosing });
}

struct PushDialog {
    subject: Subject,
    url: String,
    stage: Stage,
}

enum Subject {
    /// Its object and tolerance are among the choices that it shares with the export.
    Profile(Id<Profile>),
    Attenuation {
        id: Id<Attenuation>,
        object: String,
        curves: Vec<PushedCurve>,
    },
}

enum Stage {
    Choosing,
    Looking(Job<ReviewedPush>),
    Reviewing(ReviewedPush),
    Pushing(Job<Outcome>),
    Failed(Error),
    /// It holds the lines that say what was done.
    Pushed(Vec<String>),
}

impl Dialog for PushDialog {
    fn show(
        mut self: Box<Self>,
        view: &mut View,
        choices: &mut Choices,
    ) -> Option<Box<dyn Dialog>> {
        self.take_result(view);
        let name = match self.subject {
            Subject::Profile(id) => {
                choices.curve.offer_object_of(view.project.profiles.get(id)?);
                view.project.profiles.name_of(id)
            }
            Subject::Attenuation { id, .. } => view.project.attenuations.name_of(id),
        };
        let title = format!("Push \"{name}\" to Wwise");
        let answer = modal(view.ctx, &title, |ui| {
            self.target_rows(ui, &mut choices.curve);
            ui.separator();
            self.stage.show(ui)
        });
        let is_over = match answer {
            Answer::Pending => false,
            Answer::Cancelled => self.try_cancel(),
            Answer::Chosen(()) if matches!(self.stage, Stage::Pushed(_)) => true,
            Answer::Chosen(()) => {
                self.go_on(view, &choices.curve);
                false
            }
        };
        if !is_over {
            return Some(self);
        }
        view.request(Request::WwiseUrl(self.url));
        None
    }

    fn is_busy(&self) -> bool {
        matches!(self.stage, Stage::Looking(_) | Stage::Pushing(_))
    }

    /// Once Wwise is being changed, the dialog stays to apply the edit and to say how it went.
    fn try_cancel(&self) -> bool {
        match &self.stage {
            Stage::Pushing(job) => job.progress().cancel(),
            _ => true,
        }
    }
}

impl PushDialog {
    /// Pushes what has been reviewed, or else asks Wwise what a push would do.
    fn go_on(&mut self, view: &View, choices: &CurveChoices) {
        let inputs = view.inputs();
        self.stage = if let Stage::Reviewing(push) = &self.stage {
            let push = push.clone();
            let work = move |progress: &_| Ok(push.run(&inputs, progress));
            Stage::Pushing(Job::spawn("Pushing to Wwise", view.waker, work))
        } else {
            let target = self.target(choices);
            let work = move |_: &_| target.review(&inputs);
            Stage::Looking(Job::spawn("Asking Wwise", view.waker, work))
        };
        view.ctx.request_repaint();
    }

    fn target(&self, choices: &CurveChoices) -> PushTarget {
        let address =
            WwiseAddress { url: self.url.clone(), timeout: WwiseAddress::DEFAULT_TIMEOUT };
        match &self.subject {
            Subject::Profile(id) => PushTarget::Pitch(PitchTarget {
                address,
                profile: *id,
                object: choices.object.clone(),
                tolerance: choices.tolerance,
                range: choices.range,
            }),
            Subject::Attenuation { id, object, curves } => {
                PushTarget::Attenuation(AttenuationTarget {
                    address,
                    attenuation: *id,
                    object: object.clone(),
                    curves: curves.clone(),
                })
            }
        }
    }

    fn take_result(&mut self, view: &mut View) {
        let next = match &self.stage {
            Stage::Looking(job) => job.poll().map(|push| push.map(Stage::Reviewing)),
            Stage::Pushing(job) => job.poll().map(|outcome| conclude(outcome?, view)),
            _ => None,
        };
        if let Some(next) = next {
            self.stage = next.unwrap_or_else(Stage::Failed);
        }
    }

    fn target_rows(&mut self, ui: &mut Ui, choices: &mut CurveChoices) {
        let is_editable = !self.is_busy() && !matches!(self.stage, Stage::Pushed(_));
        let rows = |form: &mut Form| {
            self.subject.rows(form, choices);
            let help = "Passby reaches the Wwise Authoring API at this HTTP address.";
            form.text("Address", &mut self.url, "", help);
        };
        let edited = ui.add_enabled_ui(is_editable, |ui| Form::show(ui, rows)).inner;
        if edited.is_some() {
            self.stage = Stage::Choosing;
        }
    }
}

impl Subject {
    fn rows(&mut self, form: &mut Form, choices: &mut CurveChoices) {
        match self {
            Self::Profile(_) => {
                let help = "In Wwise, Shift-right-click the sound or container, and copy its path.";
                form.text("Wwise object", &mut choices.object, "Its path or GUID", help);
                form.number(
                    NumberField::new(TOLERANCE, 0.05),
                    &mut choices.tolerance,
                    TOLERANCE_HELP,
                );
                fitted_table::range_row(form, &mut choices.range);
            }
            Self::Attenuation { object, curves, .. } => {
                share_set_row(form, object);
                for PushedCurve { which, tolerance } in curves {
                    let name = match which {
                        AttenuationCurve::Volume => "Volume within",
                        AttenuationCurve::LowPass => "Cut-off within",
                    };
                    let setting = Setting { name, ..which.domain().tolerance };
                    form.number(NumberField::new(setting, 0.05), tolerance, TOLERANCE_HELP);
                }
            }
        }
    }
}

fn conclude(mut outcome: Outcome, view: &mut View) -> Result<Stage, Error> {
    view.requests.extend(outcome.edit.map(Request::Edit));
    match outcome.errors.pop() {
        Some(error) => Err(error),
        None => Ok(Stage::Pushed([outcome.results, outcome.notes].concat())),
    }
}

impl Stage {
    fn show(&self, ui: &mut Ui) -> Answer {
        let buttons = match self {
            Self::Choosing => {
                ui.weak("You see the changes before anything is changed in Wwise.");
                Buttons::confirm("Show changes")
            }
            Self::Pushing(job) if !job.progress().can_cancel() => {
                ui.weak("Wwise is being changed. This can no longer be stopped.");
                Buttons::confirm("Push").enabled_if(false).without_cancel()
            }
            Self::Looking(_) | Self::Pushing(_) => {
                ui.weak("Waiting for Wwise…");
                let label = if matches!(self, Self::Looking(_)) { "Show changes" } else { "Push" };
                Buttons::confirm(label).enabled_if(false)
            }
            Self::Reviewing(push) => {
                let steps = push.steps().iter().map(|line| ReportLine::Plain(line));
                widgets::report(
                    ui,
                    steps.chain(push.warnings().iter().map(|line| ReportLine::Warning(line))),
                );
                Buttons::confirm("Push")
            }
            Self::Failed(error) => {
                widgets::report(ui, [ReportLine::Warning(&error.to_string())]);
                Buttons::confirm("Try again")
            }
            Self::Pushed(lines) => {
                widgets::report(ui, lines.iter().map(|line| ReportLine::Plain(line)));
                Buttons::dismiss("Close")
            }
        };
        buttons.show(ui)
    }
}
