//! Kaiser-windowed sinc filters: one for each semitone of reading speed, each only as long as its
//! speed needs.

use std::collections::BTreeMap;
use std::f64::consts::PI;
use std::sync::{Arc, Mutex, PoisonError};

use wide::f32x8;

use super::{MAX_STEP, fixed_step};

const STOPBAND_DB: f64 = 104.0;
/// A Kaiser filter has lost under 0.05 dB at this share of its transition, counted from the stopband.
const AUDIBLE_TRANSITION: f64 = 0.84;
/// Flat up to here, in cycles per source sample: 18 kHz in a 44.1 kHz file. Its image lies as far
/// above the Nyquist frequency, and is stopped.
const SOURCE_PASSBAND: f64 = 0.41;
/// Of the output, in hertz: flat up to the first, and no alias lands below the second.
const FLAT_TO: f64 = 18_000.0;
const CLEAN_TO: f64 = 20_000.0;
/// A straight line between phases leaves an image of `(frequency / phases)²`: -106 dB with this
/// many phases for each cycle per sample. More would only crowd the first-level cache.
const PHASES_PER_CYCLE: f64 = 450.0;
pub const LANES: usize = 8;

pub struct Kernel {
    most_step: i64,
    pub phases: u32,
    /// Vectors per phase.
    pub width: usize,
    /// Each phase, and then the first of the next sample.
    pub table: Vec<f32x8>,
}

pub struct Kernels(Vec<Kernel>);

impl Kernels {
    /// Built once for each output rate.
    pub fn shared(rate: u32) -> Arc<Self> {
        static BUILT: Mutex<BTreeMap<u32, Arc<Kernels>>> = Mutex::new(BTreeMap::new());
        // Other rates scale the same two designs.
        let rate = if rate < 48_000 { 44_100 } else { 48_000 };
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        built.entry(rate).or_insert_with(|| Arc::new(Self::new(f64::from(rate)))).clone()
    }

    fn new(rate: f64) -> Self {
        let (flat, stopped) = (FLAT_TO / rate, 1.0 - CLEAN_TO / rate);
        let window = KaiserWindow::new();
        // Up to this step the source's own images are the only thing to stop.
        let mut most_step = stopped / (1.0 - SOURCE_PASSBAND);
        let mut pass = SOURCE_PASSBAND;
        let mut kernels = Vec::new();
        loop {
            kernels.push(Kernel::new(most_step, pass, stopped / most_step, &window));
            if most_step >= MAX_STEP {
                return Self(kernels);
            }
            pass = SOURCE_PASSBAND.min(flat / most_step);
            most_step *= (1.0f64 / 12.0).exp2();
        }
    }

    pub fn for_step(&self, step: i64) -> &Kernel {
        let index = self.0.partition_point(|kernel| kernel.most_step < step);
        &self.0[index.min(self.0.len() - 1)]
    }

    pub fn most_taps(&self) -> usize {
        self.0.iter().map(Kernel::taps).max().unwrap_or(0)
    }
}

impl Kernel {
    /// `pass` and `stop` are the band edges, in cycles per source sample.
    fn new(most_step: f64, pass: f64, stop: f64, window: &KaiserWindow) -> Self {
        // Kaiser's estimate of the length times the width of the transition.
        const AREA: f64 = (STOPBAND_DB - 7.95) / 14.36;
        let width = (AREA * AUDIBLE_TRANSITION / (stop - pass) / LANES as f64).ceil() as usize;
        let half = (width * LANES / 2) as f64;
        let bandwidth = 2.0 * stop - AREA / (2.0 * half);
        let phases = (PHASES_PER_CYCLE * pass).ceil() as usize;
        let tap = |phase: usize, index: usize| {
            let offset = index as f64 + 1.0 - half - phase as f64 / phases as f64;
            let angle = PI * bandwidth * offset;
            let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
            (bandwidth * sinc * window.at(offset / half)) as f32
        };
        let taps = |at: usize| {
            std::array::from_fn(|lane| tap(at / width, at % width * LANES + lane)).into()
        };
        let table = (0..(phases + 1) * width).map(taps).collect();
        Self { most_step: fixed_step(most_step), phases: phases as u32, width, table }
    }

    pub fn taps(&self) -> usize {
        self.width * LANES
    }
}

/// Tabulated, because all the kernels together sample it so often.
struct KaiserWindow(Vec<f64>);

impl KaiserWindow {
    const STEPS: usize = 8192;

    fn new() -> Self {
        let beta = 0.1102 * (STOPBAND_DB - 8.7);
        let at = |x: f64| bessel_i0(beta * (1.0 - x * x).max(0.0).sqrt()) / bessel_i0(beta);
        Self((0..=Self::STEPS + 1).map(|step| at(step as f64 / Self::STEPS as f64)).collect())
    }

    /// From -1 to 1.
    fn at(&self, x: f64) -> f64 {
        let x = x.abs() * Self::STEPS as f64;
        let index = x as usize;
        self.0[index] + (self.0[index + 1] - self.0[index]) * (x - index as f64)
    }
}

fn bessel_i0(x: f64) -> f64 {
    let terms = (1..32).scan(1.0, |term, k| {
        *term *= (x / f64::from(2 * k)).powi(2);
        Some(*term)
    });
    1.0 + terms.sum::<f64>()
}
