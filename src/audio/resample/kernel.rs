//! Kaiser-windowed sinc filters: one for each semitone of reading speed, each only as long as its
//! speed needs.

use std::f64::consts::PI;
use std::sync::{Arc, Mutex, PoisonError};

use wide::f32x8;

use super::design::{Design, SOURCE_PASSBAND};
use super::sweep::Sweep;

/// A Kaiser filter has lost under 0.05 dB at this share of its transition, counted from the stopband.
const AUDIBLE_TRANSITION: f64 = 0.84;
/// The number of taps in one SIMD vector.
pub(super) const LANES: usize = 8;

/// One low-pass filter, tabulated at many fractional positions (phases) between two samples.
pub(super) struct Kernel {
    /// The highest fixed-point step that this filter keeps free of aliases.
    max_step: i64,
    pub phases: u32,
    /// The number of vectors in each phase.
    pub width: usize,
    /// Holds each phase in turn, and then the first phase of the next sample.
    pub table: Vec<f32x8>,
}

/// The filters for every speed, in rising order.
pub(super) struct KernelBank {
    design: Design,
    kernels: Vec<Kernel>,
}

impl KernelBank {
    /// Returns the filters of a design, which are built only once.
    pub fn shared(design: Design) -> Arc<Self> {
        static BUILT: Mutex<Vec<Arc<KernelBank>>> = Mutex::new(Vec::new());
        let mut built = BUILT.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(bank) = built.iter().find(|bank| bank.design == design) {
            return bank.clone();
        }
        let bank = Arc::new(Self::new(design));
        built.push(bank.clone());
        bank
    }

    fn new(design: Design) -> Self {
        let window = KaiserWindow::new(design.attenuation_db);
        // Up to this speed, the source's own images are the only thing to stop.
        let mut max_speed = design.stopband / design.source_stopband;
        let mut passband = SOURCE_PASSBAND;
        let mut kernels = Vec::new();
        loop {
            kernels.push(Kernel::new(design, max_speed, passband, &window));
            if max_speed >= design.max_speed {
                return Self { design, kernels };
            }
            passband = SOURCE_PASSBAND.min(design.passband / max_speed);
            max_speed *= (1.0f64 / 12.0).exp2();
        }
    }

    /// Returns the shortest filter that keeps a fixed-point step free of aliases.
    pub fn for_step(&self, step: i64) -> &Kernel {
        let index = self.kernels.partition_point(|kernel| kernel.max_step < step);
        &self.kernels[index.min(self.kernels.len() - 1)]
    }

    pub fn max_taps(&self) -> usize {
        self.kernels.iter().map(Kernel::taps).max().unwrap_or(0)
    }
}

impl Kernel {
    /// Makes the filter for speeds up to `max_speed`, flat up to `passband` cycles per sample.
    fn new(design: Design, max_speed: f64, passband: f64, window: &KaiserWindow) -> Self {
        let stopband = design.stopband / max_speed;
        // This is Kaiser's estimate of the length times the width of the transition.
        let area = (design.attenuation_db - 7.95) / 14.36;
        let min_taps = area * AUDIBLE_TRANSITION / (stopband - passband);
        let width = (min_taps / LANES as f64).ceil() as usize;
        let half_length = (width * LANES / 2) as f64;
        let bandwidth = 2.0 * stopband - area / (2.0 * half_length);
        let phases = (design.phases_per_cycle * passband).ceil() as usize;
        let tap = |phase: usize, index: usize| {
            let offset = index as f64 + 1.0 - half_length - phase as f64 / phases as f64;
            let angle = PI * bandwidth * offset;
            let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
            (bandwidth * sinc * window.at(offset / half_length)) as f32
        };
        let vector = |index: usize| {
            std::array::from_fn(|lane| tap(index / width, index % width * LANES + lane)).into()
        };
        Self {
            max_step: Sweep::fixed_step(max_speed),
            phases: phases as u32,
            width,
            table: (0..(phases + 1) * width).map(vector).collect(),
        }
    }

    pub fn taps(&self) -> usize {
        self.width * LANES
    }
}

/// Half of a Kaiser window, tabulated because all the kernels together sample it so often.
struct KaiserWindow(Vec<f64>);

impl KaiserWindow {
    const STEPS: usize = 8192;

    fn new(attenuation_db: f64) -> Self {
        let beta = 0.1102 * (attenuation_db - 8.7);
        let at = |x: f64| bessel_i0(beta * (1.0 - x * x).max(0.0).sqrt()) / bessel_i0(beta);
        Self((0..=Self::STEPS + 1).map(|step| at(step as f64 / Self::STEPS as f64)).collect())
    }

    /// Returns the window's height at `x`, which runs from -1 to 1.
    fn at(&self, x: f64) -> f64 {
        let x = x.abs() * Self::STEPS as f64;
        let index = x as usize;
        self.0[index] + (self.0[index + 1] - self.0[index]) * (x - index as f64)
    }
}

/// Sums the series of the modified Bessel function of the first kind and order 0.
fn bessel_i0(x: f64) -> f64 {
    let terms = (1..32).scan(1.0, |term, k| {
        *term *= (x / f64::from(2 * k)).powi(2);
        Some(*term)
    });
    1.0 + terms.sum::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bessel_function_matches_its_tables() {
        assert!((bessel_i0(1.0) - 1.266_065_878).abs() < 1e-9);
        assert!((bessel_i0(10.0) - 2_815.716_628).abs() < 1e-6);
    }

    #[test]
    fn every_phase_of_every_filter_passes_a_constant_unchanged() {
        for rate in [8000, 44_100, 48_000] {
            let bank = KernelBank::shared(Design::for_rate(rate));
            assert!(bank.max_taps() < 1 << 16, "a late lap and a one-shot's ring allow no more");
            for kernel in &bank.kernels {
                for phase in kernel.table.chunks(kernel.width) {
                    let sum: f64 =
                        phase.iter().flat_map(|taps| taps.to_array()).map(f64::from).sum();
                    assert!((sum - 1.0).abs() < 2e-5, "{sum} with {} taps", kernel.taps());
                }
            }
        }
    }
}
