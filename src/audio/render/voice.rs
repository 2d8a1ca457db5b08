//! One source, playing: a reader, then effects, then a panner.

use std::sync::Arc;

use super::bus::Bus;
use super::effects::{Filter, FilterTuning, Tuning};
use super::godot::Placement;
use super::grid::Grid;
use super::panner::pan;
use super::plan::{Mix, Source};
use super::reader::{Cursor, Reader, ReaderTools};
use crate::audio::sound::Frame;
use crate::doppler::Mixer;

/// A filter has forgotten its past once that has decayed by this many nepers, which is 174 dB.
const SETTLED_DECAY: f64 = 20.0;

/// The buffers that all of a renderer's voices use in turn.
pub(super) struct Workspace {
    tools: ReaderTools,
    /// One block of the present voice, on its way from the reader to the bus.
    signal: Vec<f32>,
}

impl Workspace {
    pub fn new(grid: Grid, sound_rates: impl IntoIterator<Item = u32>) -> Self {
        Self { tools: ReaderTools::new(grid, sound_rates), signal: vec![0.0; grid.block_frames()] }
    }
}

/// Plays one source into the mix.
pub(super) struct Voice {
    source: Arc<Source>,
    mix: Mix,
    grid: Grid,
    /// The source's gain, as a factor.
    amplitude: f64,
    reader: Reader,
    filter: Filter,
    /// The controls at the end of the last block played, which the next one starts from.
    last_controls: Option<Controls>,
    /// The state that the renderer has marked to come back to.
    pub marked: VoiceState,
}

/// All of a voice that depends on what it has played, and that a seek must therefore work out.
#[derive(Clone, Copy)]
pub(super) struct VoiceState {
    /// A voice in the physical model has no cursor.
    pub cursor: Option<Cursor>,
    pub filter: Filter,
}

/// The settings of the effects and the panner at the start of a block. They move in a straight
/// line to those of the next block.
#[derive(Clone, Copy)]
struct Controls {
    block: u64,
    filter: Option<FilterTuning>,
    gains: Frame,
}

impl Voice {
    pub fn new(source: Arc<Source>, mix: Mix, grid: Grid, state: VoiceState) -> Self {
        Self {
            amplitude: source.gain.amplitude(),
            reader: Reader::new(&source, mix, grid, state.cursor),
            filter: state.filter,
            last_controls: None,
            marked: state,
            source,
            mix,
            grid,
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    pub fn state(&self) -> VoiceState {
        VoiceState { cursor: self.reader.cursor(), filter: self.filter }
    }

    pub fn restore(&mut self, state: VoiceState) {
        self.reader.restore(state.cursor);
        self.filter = state.filter;
    }

    pub fn skip_to(&mut self, block: u64) {
        self.reader.skip_to(&self.source, block);
    }

    /// Takes over the place in the sound and the effects' state from `previous`, at `block`.
    /// The pitch stays this voice's own.
    pub fn continue_from(&mut self, previous: &Self, block: u64) {
        self.reader.continue_from(&previous.reader, block);
        self.filter = previous.filter;
    }

    /// Adds this voice's part of `block` to the bus.
    pub fn play(&mut self, block: u64, workspace: &mut Workspace, bus: &mut Bus) {
        if let Some([from, to]) = self.read_and_filter(block, workspace) {
            let channel = self.source.channel;
            bus.add(&workspace.signal, channel.route(from.gains), channel.route(to.gains));
        }
    }

    /// Plays `block` only to bring the voice's state up to date.
    pub fn play_unheard(&mut self, block: u64, workspace: &mut Workspace) {
        self.read_and_filter(block, workspace);
    }

    /// Adds a block to the bus with time stopped at the start of `block`. A one-shot repeats.
    pub fn hold(&mut self, block: u64, workspace: &mut Workspace, bus: &mut Bus) {
        let Workspace { tools, signal } = workspace;
        if self.reader.hold(&self.source, block, tools, signal) {
            let controls = self.controls_at(block);
            self.apply_effects(signal, controls, controls);
            let gains = self.source.channel.route(controls.gains);
            bus.add(signal, gains, gains);
        }
    }

    /// Returns the latest block that the voice can start from with its effects at rest, and still
    /// reach `block` in the state that a render from the start has there.
    pub fn settling_start(&mut self, block: u64) -> u64 {
        let mut start = block;
        let mut decay = 0.0;
        while start > 0
            && decay < SETTLED_DECAY
            && let Some(from) = self.controls_at(start - 1).filter
            && let Some(to) = self.controls_at(start).filter
        {
            let slowest = from.decay_per_frame().min(to.decay_per_frame());
            decay += slowest * self.grid.block_frames() as f64;
            start -= 1;
        }
        start
    }

    /// Leaves `block` in the workspace, ready to be panned, and returns the controls at its start
    /// and its end. Returns `None` if the voice is silent throughout.
    fn read_and_filter(&mut self, block: u64, workspace: &mut Workspace) -> Option<[Controls; 2]> {
        let Workspace { tools, signal } = workspace;
        if !self.reader.read(&self.source, block, tools, signal) {
            return None;
        }
        let from = match self.last_controls {
            Some(controls) if controls.block == block => controls,
            _ => self.controls_at(block),
        };
        let to = self.controls_at(block + 1);
        self.last_controls = Some(to);
        self.apply_effects(signal, from, to);
        Some([from, to])
    }

    fn apply_effects(&mut self, signal: &mut [f32], from: Controls, to: Controls) {
        if let Some(from) = from.filter
            && let Some(to) = to.filter
        {
            self.filter.process(signal, from, to);
        }
    }

    fn controls_at(&mut self, block: u64) -> Controls {
        if self.mix == Mix::Dry {
            return Controls { block, filter: None, gains: [1.0; 2] };
        }
        if self.source.mixer == Mixer::Godot {
            let Placement { gains, shelf } = Placement::at(block, &self.source, self.grid);
            let filter = Some(FilterTuning::Shelf(shelf));
            return Controls { block, filter, gains: gains.map(|gain| gain as f32) };
        }
        let Source { pass, ears, attenuation, .. } = &*self.source;
        let offset = self.reader.offset(&self.source, block);
        let distance = pass.world.metres(offset.length());
        let level = self.amplitude * attenuation.amplitude(distance);
        let [left, right] = pan(offset, ears, self.grid.time_of(block), attenuation.pan_width);
        Controls {
            block,
            filter: attenuation
                .cut_off(distance)
                .map(|cut_off| FilterTuning::LowPass(Tuning::new(cut_off, self.grid.rate))),
            gains: [(left * level) as f32, (right * level) as f32],
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::DVec3;

    use super::*;
    use crate::audio::sound::Sound;
    use crate::doppler::Pass;
    use crate::motion::ParametricPath;
    use crate::units::Seconds;

    /// A renderer leaves supersonic sources out, but a burst between two of its checks gets here.
    #[test]
    fn a_supersonic_source_gives_finite_samples_in_the_physical_model() {
        let grid = Grid::new(48_000);
        let mut workspace = Workspace::new(grid, [48_000]);
        let mut bus = Bus::new(grid.block_frames());
        let sound = Arc::new(Sound::mono(vec![0.5; 100], 48_000));
        for speed in [340.0, 341.0, 700.0, 1e6, 1e12] {
            let line = ParametricPath::fly_by(speed, 1.0, Seconds(0.02));
            let orbit = ParametricPath::Orbit { centre: DVec3::X, radius: 3.0, speed };
            for [emitter, listener] in
                [[line, ParametricPath::ORIGIN], [ParametricPath::ORIGIN, line], [orbit, line]]
            {
                let pass =
                    Pass { emitter: emitter.into(), listener: listener.into(), ..Pass::at_rest() };
                let source = Arc::new(Source::new(sound.clone(), pass));
                let state = VoiceState { cursor: None, filter: Filter::default() };
                let mut voice = Voice::new(source, Mix::Stereo, grid, state);
                let mut out = [[0.0; 2]; 256];
                let mut is_heard = false;
                for block in 0..8 {
                    voice.play(block, &mut workspace, &mut bus);
                    bus.drain(&mut out);
                    assert!(out.as_flattened().iter().all(|sample| sample.abs() < 4.0), "{speed}");
                    is_heard |= out.as_flattened().iter().any(|&sample| sample != 0.0);
                }
                assert!(is_heard, "{speed} m/s");
            }
        }
    }
}
