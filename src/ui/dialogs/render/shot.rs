//! Bakes a shot: its settings, beside the sound and the waveform that they give.

use egui::Ui;

use super::player::BakePlayer;
use super::{rows, writing};
use crate::ops::export::BakeExport;
use crate::ops::preview::{Comparison, ShotAudition};
use crate::ops::render::{ShotBake, ShotRender, subsonic_offer};
use crate::project::{Bake, Shot};
use crate::ui::dialogs::form_columns;
use crate::ui::state::{Choices, Command, Dialog, Request, View};
use crate::ui::widgets::{self, Answer, Buttons, Form, modal};

const WIDTH: f32 = 840.0;

/// Starts from the settings that the shot keeps, or else from the way in which it is being heard.
pub fn open(view: &mut View, audition: ShotAudition) {
    let ShotAudition { shot, model, aligned, comparison, .. } = audition;
    let comparison = comparison.filter(|comparison| comparison.hears_b);
    let mut bake =
        ShotBake { comparison: comparison.clone(), ..ShotBake::new(shot, Bake::default()) };
    let top_mach = bake.top_mach(view.project, view.library);
    let as_heard = Bake { model, aligned, subsonic: top_mach >= 1.0, ..Bake::default() };
    bake.settings = view.shot().and_then(|shot| shot.bake).unwrap_or(as_heard);
    if view.playback.is_playing || view.listening.holding {
        view.run(Command::PlayOrStop);
    }
    view.show(BakeShot { bake, comparison, top_mach, player: BakePlayer::new(view.waker) });
}

struct BakeShot {
    /// The settings as they stand in the dialog. The shot gets them only if it is confirmed.
    bake: ShotBake,
    /// The comparison whose side B was heard when the dialog opened, whether or not it is to be baked.
    comparison: Option<Comparison>,
    top_mach: f64,
    player: BakePlayer,
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Keep,
    Render,
}

impl Dialog for BakeShot {
    fn show(
        mut self: Box<Self>,
        view: &mut View,
        choices: &mut Choices,
    ) -> Option<Box<dyn Dialog>> {
        let shot = view.project.shots.get(self.bake.shot)?;
        let answer = modal(view.ctx, &format!("Render \"{}\"", shot.name), |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 3.0;
            self.player.show(ui, view);
            ui.separator();
            self.settings(ui, shot, &mut choices.render.traced);
            widgets::caption(
                ui,
                "The shot keeps these settings, and Send to game then includes its bake.",
            );
            Buttons::main("Render…", Action::Render)
                .or("Apply without rendering", Action::Keep)
                .show(ui)
        });
        if answer == Answer::Pending {
            self.player.follow(&self.bake, view);
            return Some(self);
        }
        view.request(Request::EndAside);
        if let Answer::Chosen(action) = answer {
            self.keep_settings(view);
            if action == Action::Render {
                self.render(view, shot, choices.render.traced);
            }
        }
        None
    }

    fn is_busy(&self) -> bool {
        self.player.is_busy()
    }
}

impl BakeShot {
    fn settings(&mut self, ui: &mut Ui, shot: &Shot, is_traced: &mut bool) {
        form_columns::three(ui, |[pass, finish, files]| {
            pass.show("Pass", |form| self.pass_rows(form, shot));
            let settings = &mut self.bake.settings;
            finish.show("Finish", |form| rows::finish(form, &mut settings.finish));
            files.show("Files", |form| {
                rows::format(form, &mut settings.format);
                rows::trace(form, is_traced);
                rows::variations(form, &mut settings.variations);
            });
        });
    }

    fn pass_rows(&mut self, form: &mut Form, shot: &Shot) {
        rows::model(form, &mut self.bake.settings, self.top_mach);
        if let Some(offer) = subsonic_offer(self.top_mach) {
            let text = format!("{}.", widgets::sentence(&offer));
            if self.bake.settings.subsonic { form.note(&text) } else { form.warning(&text) }
        }
        if let Some(comparison) = &self.comparison {
            let mut is_baked = self.bake.comparison.is_some();
            let help = "Bakes the side of the comparison that you were hearing. \
                The project does not hold it, so this is not remembered.";
            form.switch("Side B", &mut is_baked, help);
            self.bake.comparison = is_baked.then(|| comparison.clone());
        }
        rows::timing(form, &mut self.bake.settings, shot.duration);
    }

    fn keep_settings(&self, view: &mut View) {
        let ShotBake { shot, settings, .. } = self.bake;
        view.edit("Change bake settings", move |project| {
            project.shots.update(shot, |shot| shot.bake = Some(settings));
        });
    }

    /// `shot` is as it was before it was given the dialog's settings.
    fn render(self, view: &mut View, shot: &Shot, is_traced: bool) {
        let earlier = shot.bake;
        writing::ask_and_write(view, &shot.name, move |output| {
            let render = ShotRender {
                bake: self.bake,
                trace: is_traced.then(|| output.with_extension("trace.csv")),
                output,
                subsonic_remedy: "turn on Subsonic",
            };
            BakeExport { render, earlier }
        });
    }
}
