//! The selected attenuation's volume and low-pass over distance, in the curve editor.

use egui::Ui;

use crate::curve::{Curve, wwise_low_pass};
use crate::doppler::{Attenuation, AttenuationCurve, Extent};
use crate::entity::Id;
use crate::ui::state::{Request, View};
use crate::ui::widgets::curve_editor::{
    Backdrop, CurveAction, CurveEditor, ReferenceCurve, SecondScale,
};
use crate::ui::{theme, widgets};
use crate::units::{Decibels, Hertz, Metres, format_number};

const WWISE_LOW_PASS: SecondScale = SecondScale {
    title: "Wwise low-pass",
    label: |hertz| match wwise_low_pass::value_of(Hertz(hertz)) {
        value @ 0.0..=100.0 => format_number(value, 0),
        _ => String::new(),
    },
};

/// An editor for whichever of the selected attenuation's curves is asked for.
#[derive(Default)]
pub struct AttenuationEditor {
    editor: CurveEditor,
    framed_for: Option<Subject>,
}

#[derive(PartialEq)]
struct Subject {
    attenuation: Id<Attenuation>,
    which: AttenuationCurve,
}

impl AttenuationEditor {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View, which: AttenuationCurve) {
        let Some((id, attenuation)) = view.selection.attenuation.zip(view.attenuation()) else {
            return;
        };
        let curve = attenuation.curve(which);
        let subject = curve.is_some().then_some(Subject { attenuation: id, which });
        if self.framed_for != subject {
            self.framed_for = subject;
            self.editor.reset();
        }
        let Some(curve) = curve else { return offer_curve(ui, view, attenuation, which) };

        let world = view.project.world;
        let pitch = view.shot_preview.pitch.as_ref();
        let inverse_distance = ReferenceCurve {
            name: "Physics",
            colour: theme::palette(ui).subdued,
            y_at: Box::new(|x| Decibels::from_amplitude(attenuation.inverse_distance(Metres(x))).0),
        };
        let x_title = match world.units_per_metre {
            1.0 => "Distance, m".to_owned(),
            _ => format!("Distance in metres, and under it in {}", world.length_unit().symbol),
        };
        let backdrop = Backdrop {
            x_title: &x_title,
            y_title: which.axis_title(),
            second_y: (which == AttenuationCurve::LowPass).then_some(WWISE_LOW_PASS),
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
            game_dots: Vec::new(),
            references: if which == AttenuationCurve::Volume {
                vec![inverse_distance]
            } else {
                Vec::new()
            },
        };
        let mut removed = false;
        let action = self.editor.show(ui, curve, &backdrop, |ui| {
            removed = widgets::flat_button(ui, false, "Remove", "Delete this curve.").clicked();
        });
        match action {
            _ if removed => set_curve(view, "Remove curve", which, None),
            Some(CurveAction::Edit { name, curve }) => set_curve(view, name, which, Some(curve)),
            Some(CurveAction::CancelDrag) => view.request(Request::CancelGesture),
            None => {}
        }
    }
}

/// Says what happens without a curve, and shows a button that adds one.
fn offer_curve(ui: &mut Ui, view: &mut View, attenuation: &Attenuation, which: AttenuationCurve) {
    let (state, action) = match which {
        AttenuationCurve::Volume => (
            format!(
                "Beyond {}, the level falls by 6 dB each time the distance doubles.",
                view.length_unit().format(attenuation.min_distance.0, 1)
            ),
            "Draw the game's volume curve",
        ),
        AttenuationCurve::LowPass => (
            "No filter dulls the sound with distance.".to_owned(),
            "Draw the game's low-pass curve",
        ),
    };
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height() * 0.4);
        ui.weak(state);
        ui.add_space(10.0);
        if widgets::primary_button(ui, action).clicked() {
            let curve = if which == AttenuationCurve::Volume {
                Some(attenuation.default_volume_curve())
            } else {
                Attenuation::default_low_pass_curve()
            };
            set_curve(view, "Add curve", which, curve);
        }
    });
}

fn set_curve(view: &mut View, name: &str, which: AttenuationCurve, curve: Option<Curve>) {
    let Some(id) = view.selection.attenuation else { return };
    view.edit(name, move |project| {
        project.attenuations.update(id, |attenuation| attenuation.set_curve(which, curve));
    });
}

/// Names the attenuation from right to left, and offers it to an emitter that uses another.
pub fn show_title(ui: &mut Ui, view: &mut View) {
    let Some((id, attenuation)) = view.selection.attenuation.zip(view.attenuation()) else {
        return;
    };
    if view.emitter().is_some_and(|emitter| emitter.attenuation != id) {
        let help = "The selected emitter uses another attenuation. Give it this one.";
        if ui.button("Use on this emitter").on_hover_text(help).clicked() {
            view.edit_emitter("Change attenuation", move |emitter| emitter.attenuation = id);
        }
    }
    if ui.available_width() > 40.0 {
        widgets::title(ui, &attenuation.name);
    }
}
