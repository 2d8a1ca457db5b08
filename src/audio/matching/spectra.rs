//! Spectra that keep only their lines, on a scale of cents, so that Doppler slides them as a whole.

use std::ops::Range;

use super::series::{dot, interpolate, quantile, running_mean, running_median};
use super::signal::{Analyser, Signal};
use super::swell::Swell;
use super::swoop::Swoop;

/// The band that is analysed, in hertz.
pub(super) const BAND: Range<f64> = 70.0..5000.0;
/// The cents from one cell to the next, in the recording as it is heard.
const COARSE_CELL: f64 = 10.0;
/// The cents from one cell to the next, once a swoop has been taken out and the lines are sharp.
const FINE_CELL: f64 = 5.0;
const MIN_FRAMES: usize = 12;
const MAX_FRAMES: usize = 48;
/// Each window is padded with silence to about this many times its length.
const PADDING: usize = 4;
/// The noise under a line is the median of this many bins, as an unpadded spectrum has them.
const FLOOR_BINS: usize = 25;
/// Anything as broad as this many cents is colour, and no line.
const COLOUR_WIDTH: f64 = 400.0;

/// The lines of one moment.
pub(super) struct Frame {
    /// When it is heard in the recording.
    pub time: f64,
    /// Its time in the signal that it was taken from, which may be a steadied one.
    pub own_time: f64,
    /// The shift that has been taken out of it already.
    pub removed: f64,
    /// The strength of the lines, from the bottom of the band. As a vector it has a length of 1.
    pub cells: Vec<f32>,
}

/// Frames in order of time, which crowd at the pass.
pub(super) struct Spectra {
    pub frames: Vec<Frame>,
    /// The cents from one cell to the next.
    pub cell: f64,
    /// The seconds that each frame lasts.
    pub window: f64,
}

impl Spectra {
    /// Takes frames of the recording as it is, without the lines that stay still, such as hum.
    pub fn heard(signal: &Signal, swell: &Swell, window: f64) -> Self {
        let times = crowded_times(&swell.span, swell.peak, swell.width, window);
        let mut lines = lines_at(signal, &times, window, COARSE_CELL);
        drop_still_lines(&mut lines);
        let frame = |(time, lines): (f64, Vec<f32>)| Frame {
            time,
            own_time: time,
            removed: 0.0,
            cells: normalised(&lines, COARSE_CELL),
        };
        Self {
            frames: times.into_iter().zip(lines).map(frame).collect(),
            cell: COARSE_CELL,
            window,
        }
    }

    /// Takes frames of the recording with `swoop` removed, in which even the fastest lines are sharp.
    pub fn steadied(signal: &Signal, swell: &Swell, swoop: Swoop) -> Self {
        let longest = (swell.span.end - swell.span.start) / 8.0;
        let window = (swell.width / 2.0).clamp(0.128, 0.2).min(longest);
        let steady = signal.steadied(swoop, &swell.span);
        let times = crowded_times(&steady.span(), 0.0, swell.width, window);
        let lines = lines_at(&steady, &times, window, FINE_CELL);
        let frame = |(own_time, lines): (f64, Vec<f32>)| {
            let time = swoop.heard_time_of_steady(own_time);
            let cells = normalised(&lines, FINE_CELL);
            Frame { time, own_time, removed: swoop.shift(time), cells }
        };
        Self { frames: times.into_iter().zip(lines).map(frame).collect(), cell: FINE_CELL, window }
    }

    /// Returns by how many cells a frame is still shifted, if `swoop` is right.
    pub fn offset(&self, frame: &Frame, swoop: Swoop) -> f64 {
        (swoop.shift(frame.time) - frame.removed) / self.cell
    }

    /// Adds up the frames that are wanted, with the shift of `swoop` removed.
    pub fn sum(&self, swoop: Swoop, is_wanted: impl Fn(&Frame) -> bool) -> Vec<f32> {
        let mut sum = vec![0.0; cell_count(self.cell)];
        for frame in self.frames.iter().filter(|frame| is_wanted(frame)) {
            let offset = self.offset(frame, swoop);
            for (index, total) in sum.iter_mut().enumerate() {
                *total += interpolate(&frame.cells, index as f64 + offset).unwrap_or(0.0);
            }
        }
        sum
    }
}

/// Returns the centres of frames within `span`, evenly spaced near `centre` and ever sparser beyond.
fn crowded_times(span: &Range<f64>, centre: f64, width: f64, window: f64) -> Vec<f64> {
    let count = ((2.0 * (span.end - span.start) / window) as usize).clamp(MIN_FRAMES, MAX_FRAMES);
    // Frames that overlap almost wholly would let one note of a siren outweigh the other.
    let scale = (2.0 * width).max(5.0 * window);
    let [first, last] = [span.start + window / 2.0, span.end - window / 2.0]
        .map(|time| ((time - centre) / scale).asinh());
    let places = (0..count).map(|index| first + (last - first) * index as f64 / (count - 1) as f64);
    places.map(|place| centre + scale * place.sinh()).collect()
}

/// Returns how far each cell stands above the noise around it, at each of `times`.
fn lines_at(signal: &Signal, times: &[f64], window: f64, cell: f64) -> Vec<Vec<f32>> {
    let analyser = Analyser::new(window, PADDING);
    let cells = Cells::new(cell, analyser.bin_width());
    let padding = 1.0 / (window * analyser.bin_width());
    // Low cells are narrower than a bin, so one line would otherwise count many times.
    let weights = cells.edges.windows(2).map(|edges| ((edges[1] - edges[0]) / padding).min(1.0));
    let weights: Vec<f32> = weights.map(|share| share.sqrt() as f32).collect();
    let lines = |&time: &f64| {
        let heights = cells.average(&whitened(&analyser.power(signal, time), padding));
        heights.iter().zip(&weights).map(|(height, weight)| height * weight).collect()
    };
    times.iter().map(lines).collect()
}

/// Returns the logarithm of each bin's height over the noise, or 0 if it does not stand out.
fn whitened(power: &[f32], padding: f64) -> Vec<f32> {
    let unpadded = (0..).map_while(|bin| power.get((f64::from(bin) * padding).round() as usize));
    let unpadded: Vec<f32> = unpadded.copied().collect();
    let floors = running_mean(&running_median(&unpadded, FLOOR_BINS), 5);
    // A synthetic sound has no noise, and its rounding errors must not pass for lines.
    let least = unpadded.iter().sum::<f32>() * 1e-9 + f32::MIN_POSITIVE;
    let height = |(bin, &power): (usize, &f32)| {
        let floor = floors[((bin as f64 / padding) as usize).min(floors.len() - 1)];
        let ratio = power / (2.0 * floor + least);
        if ratio > 1.0 { ratio.ln() } else { 0.0 }
    };
    power.iter().enumerate().map(height).collect()
}

/// Takes out whatever is at the same pitch early and late.
fn drop_still_lines(lines: &mut [Vec<f32>]) {
    let third = lines.len() / 3;
    for cell in 0..lines[0].len() {
        let [early, late] = [&lines[..third], &lines[lines.len() - third..]].map(|frames| {
            let mut heights: Vec<f32> = frames.iter().map(|frame| frame[cell]).collect();
            quantile(&mut heights, 0.5).unwrap_or(0.0)
        });
        for frame in &mut *lines {
            frame[cell] = (frame[cell] - early.min(late)).max(0.0);
        }
    }
}

fn normalised(lines: &[f32], cell: f64) -> Vec<f32> {
    let colour = running_mean(lines, (COLOUR_WIDTH / cell) as usize + 1);
    let relief: Vec<f32> = lines.iter().zip(colour).map(|(line, colour)| line - colour).collect();
    let length = dot(&relief, &relief).sqrt().max(f32::EPSILON);
    relief.iter().map(|height| height / length).collect()
}

/// Divides the band into cells of equal width in cents.
pub(super) struct Cells {
    /// The places at which the cells meet, in bins from the lower edge of the first bin.
    edges: Vec<f64>,
}

impl Cells {
    pub fn new(cell: f64, bin_width: f64) -> Self {
        let edge = |index: usize| hertz_of(index as f64 * cell) / bin_width + 0.5;
        Self { edges: (0..=cell_count(cell)).map(edge).collect() }
    }

    /// Returns the mean of the bins in each cell.
    pub fn average(&self, bins: &[f32]) -> Vec<f32> {
        let mean = |edges: &[f64]| {
            let low = edges[0];
            let high = edges[1];
            let mut sum = 0.0;
            for (bin, &value) in bins.iter().enumerate().take(high as usize + 1).skip(low as usize)
            {
                sum += f64::from(value) * (high.min(bin as f64 + 1.0) - low.max(bin as f64));
            }
            (sum / (high - low)) as f32
        };
        self.edges.windows(2).map(mean).collect()
    }
}

pub(super) fn cell_count(cell: f64) -> usize {
    (1200.0 * (BAND.end / BAND.start).log2() / cell) as usize
}

/// Returns the frequency that is `cents` above the bottom of the band.
pub(super) fn hertz_of(cents: f64) -> f64 {
    BAND.start * (cents / 1200.0).exp2()
}
