//! What the stage shows besides the paths: wavefronts, the line of hearing and the camera.

use egui::{Shape, Stroke, vec2};
use glam::DVec3;

use crate::doppler::Pass;
use crate::motion::{Boom, direction};
use crate::ui::theme::Palette;
use crate::ui::widgets::map::Map;
use crate::units::Seconds;

const WAVEFRONTS: u8 = 9;
/// Real ones would cross the stage in a few frames, so each ring moves on to an older wavefront
/// this slowly instead. Every ring is one that exists at that instant.
const RINGS_PER_SECOND: f64 = 1.2;

/// `reach` is the map's, in game units.
pub fn paint_pass(map: &Map, pass: &Pass, now: Seconds, reach: f64, colours: &Palette) {
    let sound_speed = pass.world.sound_speed_in_units() / pass.scale;
    for ring in 0..WAVEFRONTS {
        let share = (f64::from(ring) + (now.0 * RINGS_PER_SECOND).fract()) / f64::from(WAVEFRONTS);
        let radius = 1.6 * reach * share;
        let origin = pass.emitter.on_segment(now, now - Seconds(radius / sound_speed)).position;
        map.ring(
            origin,
            radius,
            Stroke::new(1.0, colours.green.gamma_multiply(0.45 * (1.0 - share as f32))),
        );
    }
    let ears = pass.listener.at(now).position;
    map.ring(
        ears,
        pass.profile.near_radius.0 * pass.world.units_per_metre,
        Stroke::new(1.0, colours.faint),
    );
    let line = [ears, ears + pass.offset(now)].map(|end| map.to_screen(end));
    map.painter.line_segment(line, Stroke::new(1.0, colours.hover));
}

pub fn paint_camera(map: &Map, character: DVec3, boom: Boom, now: Seconds, colours: &Palette) {
    let (place, ahead) =
        (map.to_screen(character + boom.camera(now).position), direction(boom.facing_at(now)));
    let ahead = vec2(ahead.x as f32, -ahead.y as f32);
    map.painter.line_segment([place, map.to_screen(character)], Stroke::new(1.0, colours.subdued));
    let lens = vec![
        place - ahead * 5.0,
        place + (ahead + ahead.rot90()) * 5.0,
        place + (ahead - ahead.rot90()) * 5.0,
    ];
    map.painter.add(Shape::convex_polygon(lens, colours.orange, Stroke::NONE));
}
