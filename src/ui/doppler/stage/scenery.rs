//! What the stage shows besides the paths: wavefronts, the line of hearing and the camera.

use egui::{Shape, Stroke};
use glam::DVec3;

use crate::doppler::Pass;
use crate::motion::Boom;
use crate::ui::theme::Palette;
use crate::ui::widgets::map::{Map, screen_direction};
use crate::units::Seconds;

const WAVEFRONTS: u8 = 9;
/// Real wavefronts would cross the stage in a few frames, so each ring moves on to an older one at
/// this slow rate instead. Every ring is a wavefront that exists at that instant.
const RINGS_PER_SECOND: f64 = 1.2;

/// Paints the wavefronts, the near radius and the line from the listener to the emitter.
///
/// `view_radius` is the viewport's, in game units.
pub fn paint_pass(map: &Map, pass: &Pass, now: Seconds, view_radius: f64, colours: &Palette) {
    let sound_speed = pass.scaled_sound_speed();
    for ring in 0..WAVEFRONTS {
        let share = (f64::from(ring) + (now.0 * RINGS_PER_SECOND).fract()) / f64::from(WAVEFRONTS);
        let radius = 1.6 * view_radius * share;
        let origin = pass.emitter.on_segment(now, now - Seconds(radius / sound_speed)).position;
        let colour = colours.green.gamma_multiply(0.45 * (1.0 - share as f32));
        map.paint_ring(origin, radius, Stroke::new(1.0, colour));
    }
    let ears = pass.listener.at(now).position;
    let near_radius = pass.profile.near_radius.0 * pass.world.units_per_metre;
    map.paint_ring(ears, near_radius, Stroke::new(1.0, colours.faint));
    let line = [ears, ears + pass.offset(now)].map(|end| map.to_screen(end));
    map.painter.line_segment(line, Stroke::new(1.0, colours.hover));
}

/// Paints the camera at the end of its boom.
pub fn paint_camera(map: &Map, character: DVec3, boom: Boom, now: Seconds, colours: &Palette) {
    let camera = map.to_screen(character + boom.camera(now).position);
    let ahead = screen_direction(boom.facing_at(now));
    map.painter.line_segment([camera, map.to_screen(character)], Stroke::new(1.0, colours.subdued));
    let lens = vec![
        camera - ahead * 5.0,
        camera + (ahead + ahead.rot90()) * 5.0,
        camera + (ahead - ahead.rot90()) * 5.0,
    ];
    map.painter.add(Shape::convex_polygon(lens, colours.orange, Stroke::NONE));
}
