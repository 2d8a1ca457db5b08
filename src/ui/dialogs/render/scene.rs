//! Asks for the format in which a scene is rendered.

use super::{rows, writing};
use crate::dialogue::Scene;
use crate::entity::Id;
use crate::ops::preview::SceneAudition;
use crate::ops::render::SceneRender;
use crate::ui::state::{Choices, Dialog, View};
use crate::ui::widgets::{Answer, Buttons, Choice, Form, modal};

pub fn open(view: &mut View, scene: Id<Scene>) {
    let audition = view.editor.scene_audition(scene);
    view.show(RenderScene { audition });
}

struct RenderScene {
    audition: SceneAudition,
}

impl Dialog for RenderScene {
    fn show(self: Box<Self>, view: &mut View, choices: &mut Choices) -> Option<Box<dyn Dialog>> {
        let name = view.dialogue().scenes.name_of(self.audition.scene);
        let answer = modal(view.ctx, &format!("Render \"{name}\""), |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            Form::show(ui, |form| {
                if view.editor.has_doppler(self.audition.scene) {
                    let help = "The scene is rendered with the Doppler model that you are hearing.";
                    form.fact("Model", self.audition.model.label(), help);
                }
                let help = "A line that has no take is rendered as you hear it in the scene.";
                form.fact("If unrecorded", self.audition.direction.stand_in.label(), help);
                rows::format(form, &mut choices.render.scene_format);
            });
            Buttons::confirm("Render…").show(ui)
        });
        match answer {
            Answer::Pending => return Some(self),
            Answer::Chosen(()) => {
                let format = choices.render.scene_format;
                writing::ask_and_write(view, name, move |output| SceneRender {
                    audition: self.audition,
                    format,
                    output,
                });
            }
            Answer::Cancelled => {}
        }
        None
    }
}
