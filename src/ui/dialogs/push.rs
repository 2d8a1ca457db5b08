//! A push into Wwise: where to, what would change, and how it went.

use egui::{Context, Ui};

use crate::curve::TOLERANCE;
use crate::doppler::Profile;
use crate::entity::Id;
use crate::ops::export::{Push, PushPlan, WwiseTarget};
use crate::ops::{Inputs, Job, Operation};
use crate::project::Edit;
use crate::ui::widgets::{self, Answer, Form, NumberField, buttons, modal};

enum Stage {
    Choosing,
    Waiting(Job<Stage>),
    Shown(Box<PushPlan>),
    Failed(String),
    Pushed(String, Option<Edit>),
}

pub struct PushDialog {
    pub push: WwiseTarget,
    id: Id<Profile>,
    profile: Profile,
    stage: Stage,
}

impl PushDialog {
    pub fn new(push: WwiseTarget, id: Id<Profile>, profile: Profile) -> Self {
        Self { push, id, profile, stage: Stage::Choosing }
    }

    pub fn is_busy(&self) -> bool {
        matches!(self.stage, Stage::Waiting(_))
    }

    /// The profile, once it is in Wwise.
    pub fn pushed(&self) -> Option<Id<Profile>> {
        matches!(self.stage, Stage::Pushed(..)).then_some(self.id)
    }

    pub fn into_edit(self) -> Option<Edit> {
        if let Stage::Pushed(_, edit) = self.stage { edit } else { None }
    }

    /// Any answer closes it.
    pub fn show(&mut self, ctx: &Context, inputs: Inputs) -> Option<Answer> {
        if let Stage::Waiting(job) = &mut self.stage {
            ctx.request_repaint_after_secs(0.05);
            if let Some(result) = job.poll() {
                self.stage = result.unwrap_or_else(|error| Stage::Failed(error.to_string()));
            }
        }
        let answer =
            modal(ctx, &format!("Push \"{}\" to Wwise", self.profile.name), |ui| self.content(ui));
        if answer != Some(Answer::Yes) || self.pushed().is_some() {
            return answer;
        }
        let (push, profile) = (self.push.clone(), self.profile.clone());
        let id = self.id;
        let shown = std::mem::replace(&mut self.stage, Stage::Choosing);
        self.stage =
            Stage::Waiting(Job::spawn("Talking to Wwise", std::task::Waker::noop(), move |progress| {
                match shown {
                    Stage::Shown(changes) => {
                        let mut outcome = Push { target: push, profile: id, reviewed: *changes }
                            .run(&inputs, progress);
                        outcome
                            .errors
                            .pop()
                            .map_or(Ok(Stage::Pushed(outcome.results.concat(), outcome.edit)), Err)
                    }
                    _ => push.plan(&profile).map(Box::new).map(Stage::Shown),
                }
            }));
        None
    }

    fn content(&mut self, ui: &mut Ui) -> Option<Answer> {
        let (editable, push) = (!self.is_busy() && self.pushed().is_none(), &mut self.push);
        let rows = |form: &mut Form| {
            form.text(
                "Wwise object",
                &mut push.object,
                "Its path or GUID",
                "In Wwise, Shift-right-click the sound or container, and copy its path.",
            );
            form.text("Address", &mut push.url, "", "Of the Wwise Authoring API, over HTTP.");
            form.number(
                NumberField::new(TOLERANCE, 0.05),
                &mut push.tolerance,
                "More means fewer points.",
            );
        };
        if ui.add_enabled_ui(editable, |ui| Form::show(ui, rows)).inner.is_some() {
            self.stage = Stage::Choosing;
        }
        ui.separator();
        let action = match &self.stage {
            Stage::Choosing => {
                ui.weak("Nothing changes in Wwise until you have seen what would.");
                Some("Show changes")
            }
            Stage::Waiting(_) => {
                ui.weak("Waiting for Wwise…");
                None
            }
            Stage::Shown(changes) => {
                let warnings = changes.warnings.iter().map(|line| (line, true));
                widgets::report(ui, changes.steps.iter().map(|line| (line, false)).chain(warnings));
                Some("Push")
            }
            Stage::Failed(cause) => {
                widgets::report(ui, [(cause, true)]);
                Some("Try again")
            }
            Stage::Pushed(summary, _) => {
                widgets::report(ui, [(summary, false)]);
                Some("Close")
            }
        };
        buttons(ui, action, &[])
    }
}
