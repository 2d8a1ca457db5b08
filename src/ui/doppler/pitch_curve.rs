//! The selected profile's pitch over the Doppler ratio, in the curve editor.

use egui::Ui;

use super::preview;
use crate::curve::Caps;
use crate::doppler::{Approach, Extent, Model, Profile, emitter_speed_for};
use crate::ops::preview::SideB;
use crate::ui::live::colour_of;
use crate::ui::state::{Request, View};
use crate::ui::theme::{self, Palette};
use crate::ui::widgets::curve_editor::{Backdrop, CurveAction, CurveEditor, Dot, ReferenceCurve};
use crate::ui::widgets::flat_button;
use crate::units::{MetresPerSecond, Ratio};

pub fn show(ui: &mut Ui, view: &mut View, editor: &mut CurveEditor, profile: &Profile) {
    let world = view.shot_world();
    let pitch = preview::of_selected_profile(view);
    let unit = view.speed_unit();
    let speed_for_ratio = |ratio| {
        let speed = emitter_speed_for(Ratio(ratio), &world, profile);
        speed.map(|speed| unit.format_signed(speed.0, 0)).unwrap_or_default()
    };
    let ratio_for_speed = |text: &str| {
        let emitter = MetresPerSecond(unit.parse(text)? / unit.per_base_unit());
        Some(Approach { emitter, ..Approach::default() }.ratio(&world, profile).0)
    };
    let backdrop = Backdrop {
        x_title: "Doppler ratio, and the emitter's speed toward a still listener",
        y_title: "Pitch, cents",
        x_note: &speed_for_ratio,
        x_from_note: &ratio_for_speed,
        second_y: None,
        used_x: pitch
            .map(|pitch| Extent { low: pitch.used_ratios.low.0, high: pitch.used_ratios.high.0 }),
        frames_all_points: false,
        live_x: pitch
            .filter(|_| view.listening.model == Model::Game && view.watched_game().is_none())
            .map(|pitch| pitch.at(view.playback.time).ratio.0),
        game_dots: game_dots(view, profile, theme::palette(ui)),
        references: references(view, profile, theme::palette(ui)),
    };
    match editor.show(ui, &profile.curve, &backdrop, |ui| pin_button(ui, view)) {
        Some(CurveAction::Edit { name, curve }) => {
            view.edit_profile(name, |profile| profile.curve = curve);
        }
        Some(CurveAction::CancelDrag) => view.request(Request::CancelGesture),
        None => {}
    }
}

/// Returns a dot for each of the watched game's emitters that plays this profile.
fn game_dots(view: &View, profile: &Profile, colours: &Palette) -> Vec<Dot> {
    let emitters = view.watched_game().into_iter().flat_map(|game| &game.emitters);
    let players =
        emitters.filter(|emitter| emitter.is_playing && emitter.identity.profile == profile.name);
    players.map(|emitter| Dot { x: emitter.ratio.0, colour: colour_of(emitter, colours) }).collect()
}

/// Returns the curve of physics, what the caps cut off, and side B's curve if it has one.
fn references<'a>(
    view: &View<'a>,
    profile: &'a Profile,
    colours: &Palette,
) -> Vec<ReferenceCurve<'a>> {
    let mut references = vec![ReferenceCurve {
        name: "Physics",
        colour: colours.subdued,
        y_at: Box::new(|x| Ratio(x).cents().0),
    }];
    if profile.curve.caps() != Caps::default() {
        let y_at = Box::new(|x| profile.curve.uncapped_at(x));
        references.push(ReferenceCurve { name: "Uncapped", colour: colours.purple, y_at });
    }
    let side_b =
        view.selection.profile.and_then(|id| view.editor.side_b.stand_in(id, view.project));
    if let Some(side_b) = side_b {
        let y_at = Box::new(|x| side_b.curve.at(x));
        references.push(ReferenceCurve { name: "Side B", colour: colours.orange, y_at });
    }
    references
}

fn pin_button(ui: &mut Ui, view: &mut View) {
    let is_pinned = matches!(view.editor.side_b, SideB::Pinned(_));
    let help = "Remember the curves as they are now. Then edit on, and press A/B to compare.";
    if flat_button(ui, is_pinned, "Pin", help).clicked() {
        let pinned = SideB::Pinned(view.project.profiles.clone());
        view.request(Request::CompareWith(if is_pinned { SideB::Physics } else { pinned }));
    }
}
