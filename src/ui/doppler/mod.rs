//! The Doppler workspace.

mod falloff;
pub mod inspector;
mod marks;
mod speed_plots;
mod stage;
pub mod timeline;
pub mod tree;

use egui::{CentralPanel, Panel, Ui};
use strum::{EnumMessage, VariantArray};

use self::falloff::{FalloffEditor, Kind};
use super::state::{Request, View};
use super::widgets::curve_editor::{Backdrop, CurveEditor, Ghost, Outcome};
use super::{theme, widgets};
use crate::doppler::{Extent, Model, Profile, emitter_speed_for};
use crate::entity::Id;
use crate::project::Shot;
use crate::units::{MetresPerSecond, Ratio, Unit};

/// What its toolbar needs, in points.
const MIN_EDITOR_WIDTH: f32 = 420.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, EnumMessage, VariantArray)]
enum CurveView {
    /// The curve as the middleware holds it. Edit it here.
    #[default]
    #[strum(message = "By ratio")]
    Ratio,
    /// What the curve and the intensity make of each speed.
    #[strum(message = "By speed")]
    Speed,
    /// How the selected emitter's level falls with distance.
    #[strum(message = "Volume")]
    Volume,
    /// How the selected emitter gets duller with distance.
    #[strum(message = "Low-pass")]
    LowPass,
}

/// What the workspace remembers that is not part of the project.
#[derive(Default)]
pub struct Workspace {
    pub editor: CurveEditor,
    falloff: FalloffEditor,
    curve_view: CurveView,
    stage: stage::Stage,
    /// What the editor was last framed for.
    subject: (Option<Id<Profile>>, Option<Id<Shot>>),
}

impl Workspace {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View) {
        let frame = theme::padded();
        let width = ui.available_width();
        let stage = Panel::right(widgets::for_this_size(ui, "stage"))
            .frame(frame)
            .default_size(width * 0.38)
            .size_range(200.0..=(width - MIN_EDITOR_WIDTH).max(200.0));
        stage.show(ui, |ui| self.stage.show(ui, view));
        CentralPanel::default().frame(frame).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let Some(profile) = view.profile() else { return };
            self.header(ui, view, profile);
            match self.curve_view {
                CurveView::Ratio => self.curve(ui, view, profile),
                CurveView::Speed => speed_plots::show(ui, view, profile),
                CurveView::Volume => self.falloff.show(ui, view, Kind::Volume),
                CurveView::LowPass => self.falloff.show(ui, view, Kind::LowPass),
            }
        });
    }

    fn header(&mut self, ui: &mut Ui, view: &mut View, profile: &Profile) {
        widgets::bar(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            widgets::tabs(ui, &mut self.curve_view);
            widgets::from_right(ui, |ui| {
                ui.spacing_mut().item_spacing.x = 6.0;
                if matches!(self.curve_view, CurveView::Volume | CurveView::LowPass) {
                    widgets::title(ui, view.emitter().map_or("", |emitter| &emitter.name));
                    return;
                }
                let unheard = view
                    .emitter()
                    .is_some_and(|emitter| Some(emitter.profile) != view.selection.profile);
                let warn = |ui: &mut Ui, text| ui.colored_label(theme::palette(ui).warning, text);
                if let Some(id) = view.selection.profile.filter(|_| unheard) {
                    let help = "The selected emitter plays another profile. Give it this one.";
                    if ui.button("Use on this emitter").on_hover_text(help).clicked() {
                        view.edit_emitter("Change profile", move |emitter| emitter.profile = id);
                    }
                } else if view.listening.model != Model::Game {
                    warn(ui, "Curve not heard")
                        .on_hover_text("Only the Game model plays the curve.");
                } else if view.listening.comparing {
                    warn(ui, "Hearing the ghost").on_hover_text("Press A to hear the curve again.");
                }
                if ui.available_width() > 40.0 {
                    widgets::title(ui, &profile.name);
                }
            });
        });
    }

    fn curve(&mut self, ui: &mut Ui, view: &mut View, profile: &Profile) {
        let subject = (view.selection.profile, view.selection.shot);
        // The first framing needs the range that the shot uses.
        if self.subject != subject && view.is_preview_current {
            self.subject = subject;
            self.editor.reset();
        }
        let (colours, world) = (theme::palette(ui), view.project.world);
        let heard = view
            .shot_preview
            .pitch
            .as_ref()
            .filter(|heard| Some(heard.profile) == view.selection.profile);
        let physics = Ghost {
            name: "Physics",
            colour: colours.subdued,
            y_at: Box::new(|x| Ratio(x).cents().0),
        };
        let pinned = view.editor.pinned_curve.as_ref().map(|curve| Ghost {
            name: "Pinned",
            colour: colours.orange,
            y_at: Box::new(|x| curve.at(x)),
        });
        let backdrop = Backdrop {
            x_title: "Doppler ratio, and the emitter's speed toward a still listener",
            y_title: "Pitch, cents",
            x_note: &|x| {
                emitter_speed_for(Ratio(x), &world, profile)
                    .map(|it| format!("{it:+.0}"))
                    .unwrap_or_default()
            },
            x_from_note: &|text| {
                let emitter = MetresPerSecond(Unit::METRES_PER_SECOND.parse(text)?);
                Some(
                    crate::doppler::Approach { emitter, ..Default::default() }
                        .ratio(&world, profile)
                        .0,
                )
            },
            used: heard.map(|heard| Extent {
                low: heard.used_ratios.low.0,
                high: heard.used_ratios.high.0,
            }),
            whole: false,
            live: heard
                .filter(|_| view.listening.model == Model::Game)
                .map(|heard| heard.at(view.playback.time).ratio.0),
            ghosts: std::iter::once(physics).chain(pinned).collect(),
        };
        let mut pin = false;
        let outcome = self.editor.show(ui, &profile.curve, &backdrop, |ui| {
            let help = "Keep the curve as it is now as a ghost, to see it and to hear it with A/B.";
            pin =
                widgets::flat_button(ui, view.editor.pinned_curve.is_some(), "Pin", help).clicked();
        });
        if pin {
            view.request(Request::PinCurve(
                view.editor.pinned_curve.is_none().then(|| profile.curve.clone()),
            ));
        }
        match outcome {
            Some(Outcome::Edited(name, curve)) => {
                view.edit_profile(name, |profile| profile.curve = curve)
            }
            Some(Outcome::Cancelled) => view.request(Request::CancelGesture),
            None => {}
        }
    }
}
