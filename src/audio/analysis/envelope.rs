//! The power of a sound over time.

use std::f64::consts::PI;

/// The number of slices in each second of an envelope.
pub const SLICE_RATE: u32 = 100;

/// Below this frequency, in hertz, lie rumble and DC offset.
const RUMBLE_CUTOFF: f64 = 100.0;
/// Every codec and sample rate keeps what lies below this frequency, in hertz.
const BODY_CUTOFF: f64 = 1500.0;
/// This frequency, in hertz, splits the power of a voice about evenly.
const BASS_CUTOFF: f64 = 400.0;

/// The energy of 10 ms of a sound, summed over its channels.
#[derive(Clone, Copy, Default)]
pub struct Slice {
    /// The energy of everything but the rumble.
    pub whole: f64,
    /// The part that resampling and lossy codecs leave alone.
    pub body: f64,
    /// The lower part of the body.
    pub bass: f64,
}

/// Cuts interleaved samples into slices, a block at a time.
pub struct EnvelopeMeter {
    rate: u32,
    channels: Vec<Filters>,
    frames: u64,
    pub slices: Vec<Slice>,
}

#[derive(Clone)]
struct Filters {
    rumble: LowPass,
    body: [LowPass; 3],
    bass: LowPass,
}

/// A one-pole low-pass filter, made by the bilinear transform.
#[derive(Clone, Copy)]
struct LowPass {
    gain: f64,
    state: f64,
}

impl LowPass {
    fn new(cutoff: f64, rate: u32) -> Self {
        let warped = (PI * (cutoff / f64::from(rate)).min(0.45)).tan();
        Self { gain: warped / (1.0 + warped), state: 0.0 }
    }

    fn process(&mut self, input: f64) -> f64 {
        // Without this offset, silence would decay into subnormal numbers, which are slow.
        const OFFSET: f64 = 1e-30;
        let step = (input + OFFSET - self.state) * self.gain;
        let output = self.state + step;
        self.state = output + step;
        output
    }
}

impl EnvelopeMeter {
    pub fn new(channels: usize, rate: u32) -> Self {
        let filters = Filters {
            rumble: LowPass::new(RUMBLE_CUTOFF, rate),
            body: [LowPass::new(BODY_CUTOFF, rate); 3],
            bass: LowPass::new(BASS_CUTOFF, rate),
        };
        Self { rate, channels: vec![filters; channels], frames: 0, slices: Vec::new() }
    }

    pub fn add(&mut self, interleaved: &[f32]) {
        for frame in interleaved.chunks_exact(self.channels.len()) {
            let index = (self.frames * u64::from(SLICE_RATE) / u64::from(self.rate)) as usize;
            if index == self.slices.len() {
                self.slices.push(Slice::default());
            }
            let slice = &mut self.slices[index];
            for (filters, &sample) in self.channels.iter_mut().zip(frame) {
                let whole = f64::from(sample) - filters.rumble.process(sample.into());
                let body = filters.body.iter_mut().fold(whole, |input, pole| pole.process(input));
                let bass = filters.bass.process(body);
                slice.whole += whole * whole;
                slice.body += body * body;
                slice.bass += bass * bass;
            }
            self.frames += 1;
        }
    }
}
