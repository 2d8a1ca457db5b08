//! The selected emitter's volume and low-pass over distance, in the curve editor.

use egui::Ui;

use crate::curve::Curve;
use crate::doppler::{Extent, Falloff};
use crate::entity::Id;
use crate::project::Emitter;
use crate::ui::state::{Request, View};
use crate::ui::widgets::curve_editor::{Backdrop, CurveAction, CurveEditor, ReferenceCurve};
use crate::ui::{theme, widgets};
use crate::units::{Decibels, Metres, format_number};

/// One of an emitter's two curves over distance.
#[derive(Clone, Copy, PartialEq)]
pub enum FalloffCurve {
    Volume,
    LowPass,
}

/// An editor for whichever of the selected emitter's curves is asked for.
#[derive(Default)]
pub struct FalloffEditor {
    editor: CurveEditor,
    framed_for: Option<Subject>,
}

#[derive(PartialEq)]
struct Subject {
    emitter: Id<Emitter>,
    kind: FalloffCurve,
}

impl FalloffEditor {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, kind: FalloffCurve) {
        let Some((id, Emitter { falloff, .. })) = view.selection.emitter.zip(view.emitter()) else {
            return widgets::empty_state(ui, "Add an emitter to draw its falloff.");
        };
        let (curve, y_title) = match kind {
            FalloffCurve::Volume => (&falloff.volume, "Volume, dB"),
            FalloffCurve::LowPass => (&falloff.low_pass, "Cut-off, Hz"),
        };
        let subject = curve.is_some().then_some(Subject { emitter: id, kind });
        if self.framed_for != subject {
            self.framed_for = subject;
            self.editor.reset();
        }
        let Some(curve) = curve else { return offer_curve(ui, view, falloff, kind) };

        let world = view.project.world;
        let pitch = view.shot_preview.pitch.as_ref();
        let inverse_distance = ReferenceCurve {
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
            used_x: pitch
                .map(|pitch| pitch.survey.distance)
                .map(|used| Extent { low: used.low.0.max(0.5), high: used.high.0 }),
            frames_all_points: true,
            live_x: pitch.map(|pitch| pitch.at(view.playback.time).distance.0),
            references: if kind == FalloffCurve::Volume {
                vec![inverse_distance]
            } else {
                Vec::new()
            },
        };
        let mut removed = false;
        let action = self.editor.show(ui, curve, &backdrop, |ui| {
            removed = widgets::flat_button(ui, false, "Remove", "Do without this curve.").clicked();
        });
        match action {
            _ if removed => set_curve(view, "Remove curve", kind, None),
            Some(CurveAction::Edit { name, curve }) => set_curve(view, name, kind, Some(curve)),
            Some(CurveAction::CancelDrag) => view.request(Request::CancelGesture),
            None => {}
        }
    }
}

/// Says what happens without a curve, and shows a button that adds one.
fn offer_curve(ui: &mut Ui, view: &mut View, falloff: &Falloff, kind: FalloffCurve) {
    let (state, action) = match kind {
        FalloffCurve::Volume => (
            format!("The level falls as 1/r beyond {}.", falloff.min_distance),
            "Draw the game's volume curve",
        ),
        FalloffCurve::LowPass => (
            "No filter dulls this emitter with distance.".to_owned(),
            "Draw the game's low-pass curve",
        ),
    };
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.4);
        ui.weak(state);
        ui.add_space(10.0);
        if widgets::primary_button(ui, action).clicked() {
            let curve = if kind == FalloffCurve::Volume {
                falloff.default_volume_curve()
            } else {
                Falloff::default_low_pass_curve()
            };
            set_curve(view, "Add curve", kind, curve);
        }
    });
}

fn set_curve(view: &mut View, name: &str, kind: FalloffCurve, curve: Option<Curve>) {
    view.edit_emitter(name, move |emitter| match kind {
        FalloffCurve::Volume => emitter.falloff.volume = curve,
        FalloffCurve::LowPass => emitter.falloff.low_pass = curve,
    });
}
