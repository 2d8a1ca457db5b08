//! The selected emitter's volume and low-pass over distance, in the curve editor.

use egui::Ui;

use crate::curve::Curve;
use crate::doppler::{Extent, Falloff};
use crate::entity::Id;
use crate::project::Emitter;
use crate::ui::state::{Request, View};
use crate::ui::widgets::curve_editor::{Backdrop, CurveEditor, Ghost, Outcome};
use crate::ui::{theme, widgets};
use crate::units::{Decibels, Metres, format_number};

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Volume,
    LowPass,
}

#[derive(Default)]
pub struct FalloffEditor {
    editor: CurveEditor,
    /// What the editor was last framed for.
    subject: Option<(Id<Emitter>, Kind)>,
}

impl FalloffEditor {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, kind: Kind) {
        let Some((id, Emitter { falloff, .. })) = view.selection.emitter.zip(view.emitter()) else {
            return widgets::empty_state(ui, "Add an emitter to draw its falloff.");
        };
        let (curve, y_title) = match kind {
            Kind::Volume => (&falloff.volume, "Volume, dB"),
            Kind::LowPass => (&falloff.low_pass, "Cut-off, Hz"),
        };
        let subject = curve.as_ref().map(|_| (id, kind));
        if std::mem::replace(&mut self.subject, subject) != subject {
            self.editor.reset();
        }
        let Some(curve) = curve else { return offer(ui, view, falloff, kind) };

        let (world, heard) = (view.project.world, view.shot_preview.pitch.as_ref());
        let inverse_distance = Ghost {
            name: "1/r",
            colour: theme::palette(ui).subdued,
            y_at: Box::new(|x| Decibels::from_amplitude(falloff.inverse_distance(Metres(x))).0),
        };
        let backdrop = Backdrop {
            x_title: "Distance, m",
            y_title,
            x_note: &|x| match world.units_per_metre {
                1.0 => String::new(),
                units => world.length_unit().label(&format_number(x * units, 1)),
            },
            x_from_note: &|_| None,
            used: heard
                .map(|heard| heard.survey.distance)
                .map(|used| Extent { low: used.low.0.max(0.5), high: used.high.0 }),
            whole: true,
            live: heard.map(|heard| heard.at(view.playback.time).distance.0),
            ghosts: (kind == Kind::Volume).then_some(inverse_distance).into_iter().collect(),
        };
        let mut removed = false;
        let outcome = self.editor.show(ui, curve, &backdrop, |ui| {
            removed = widgets::flat_button(ui, false, "Remove", "Do without this curve.").clicked();
        });
        match outcome {
            _ if removed => set(view, "Remove curve", kind, None),
            Some(Outcome::Edited(name, curve)) => set(view, name, kind, Some(curve)),
            Some(Outcome::Cancelled) => view.request(Request::CancelGesture),
            None => {}
        }
    }
}

fn offer(ui: &mut Ui, view: &mut View, falloff: &Falloff, kind: Kind) {
    let (state, action) = match kind {
        Kind::Volume => (
            format!("The level falls as 1/r beyond {}.", falloff.min_distance),
            "Draw the game's volume curve",
        ),
        Kind::LowPass => (
            "No filter dulls this emitter with distance.".to_owned(),
            "Draw the game's low-pass curve",
        ),
    };
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.4);
        ui.weak(state);
        ui.add_space(10.0);
        if widgets::primary_button(ui, action).clicked() {
            let curve = if kind == Kind::Volume {
                falloff.default_volume_curve()
            } else {
                Falloff::default_low_pass_curve()
            };
            set(view, "Add curve", kind, curve);
        }
    });
}

fn set(view: &mut View, name: &str, kind: Kind, curve: Option<Curve>) {
    view.edit_emitter(name, move |emitter| match kind {
        Kind::Volume => emitter.falloff.volume = curve,
        Kind::LowPass => emitter.falloff.low_pass = curve,
    });
}
