//! How the level comes and goes. It aims the search and gates it, but is too rough to give a distance.

use std::ops::Range;

use super::series::{quantile, running_mean, running_median};
use super::signal::{Analyser, Signal};
use super::simplex::maximise;
use super::swoop::Swoop;

/// The level is measured over this many seconds.
const WINDOW: f64 = 0.1;
/// The seconds from one measurement to the next.
const HOP: f64 = 0.05;
/// The frequencies, in hertz, that bound the octaves whose levels are measured.
const OCTAVE_EDGES: [f64; 6] = [150.0, 300.0, 600.0, 1200.0, 2400.0, 4800.0];
/// An octave counts as having at least this share of the frame's power, so that the empty octaves
/// around a clean tone do not decide the level.
const OCTAVE_FLOOR: f32 = 3e-5;
/// At 1/r, the level is within 6 dB of its peak for this many times a swoop's width.
const WIDTHS_WITHIN_6_DB: f64 = 3.46;
/// No swell is taken to be narrower than this many seconds.
const MIN_WIDTH: f64 = 0.04;

/// The level of a recording around its loudest moment.
pub(super) struct Swell {
    /// The time of the loudest moment.
    pub peak: f64,
    /// The width of the swoop that would have such a swell.
    pub width: f64,
    /// The stretch around the peak that is worth analysing.
    pub span: Range<f64>,
    /// The frames of that stretch.
    levels: Vec<Level>,
}

/// The level of one moment, in decibels.
#[derive(Clone, Copy)]
struct Level {
    time: f64,
    /// The mean of the octaves' decibels, which wind in one of them cannot bury.
    octaves: f32,
    /// The level of all the octaves together, in which a lone note stands further above noise.
    total: f32,
}

impl Swell {
    /// Measures a signal that is several windows long.
    pub fn of<E>(signal: &Signal, report: impl Fn(f64) -> Result<(), E>) -> Result<Self, E> {
        let Range { start, end } = signal.span();
        let count = ((end - start - WINDOW) / HOP) as usize + 1;
        let time_of = |frame: usize| start + WINDOW / 2.0 + HOP * frame as f64;
        let analyser = Analyser::new(WINDOW, 1);
        let mut raw = Vec::with_capacity(count);
        for frame in 0..count {
            report(frame as f64 / count as f64)?;
            raw.push(octaves_and_total(
                &analyser.power(signal, time_of(frame)),
                analyser.bin_width(),
            ));
        }
        let [levels, totals] = [0, 1].map(|kind| {
            let decibels: Vec<f32> = raw.iter().map(|both| both[kind]).collect();
            running_mean(&running_median(&decibels, 3), 5)
        });

        let loudest = (0..count).max_by(|&a, &b| levels[a].total_cmp(&levels[b])).unwrap_or(0);
        let is_loud = |level: &&f32| **level > levels[loudest] - 6.0;
        let loud_frames = levels[..loudest].iter().rev().take_while(is_loud).count()
            + levels[loudest..].iter().take_while(is_loud).count();
        let width = (loud_frames as f64 * HOP / WIDTHS_WITHIN_6_DB).max(MIN_WIDTH);
        let peak = time_of(loudest);
        let reach = (8.0 * width).clamp(1.5, 20.0);
        let span = start.max(peak - reach)..end.min(peak + reach);
        let level = |at| Level { time: time_of(at), octaves: levels[at], total: totals[at] };
        let levels = (0..count).map(level).filter(|level| span.contains(&level.time));
        Ok(Self { peak, width, levels: levels.collect(), span })
    }

    /// Returns by how many decibels the level at `time` is above the quiet parts before and after
    /// it, by each of the two measures.
    pub fn rises_at(&self, time: f64) -> [[f32; 2]; 2] {
        let (before, after) =
            self.levels.split_at(self.levels.partition_point(|at| at.time < time));
        let measures: [fn(&Level) -> f32; 2] = [|level| level.octaves, |level| level.total];
        measures.map(|measure| {
            [before, after].map(|side| {
                let quiet = quantile(&mut Vec::from_iter(side.iter().map(measure)), 0.2);
                after.first().zip(quiet).map_or(0.0, |(now, quiet)| measure(now) - quiet)
            })
        })
    }

    /// Returns the pass without any speed whose 1/r, over a steady background, is most like the level.
    pub fn as_swoop(&self) -> Swoop {
        let decibels = || self.levels.iter().map(|level| f64::from(level.octaves));
        let loudest = decibels().fold(f64::MIN, f64::max);
        let quietest = decibels().fold(f64::MAX, f64::min);
        let swoop = |time: f64, log_width: f64| Swoop {
            mach: 0.0,
            width: log_width.exp().clamp(self.width / 4.0, self.width * 2.0),
            time: time.clamp(self.span.start, self.span.end),
            climb: 0.0,
        };
        let likeness = |[time, log_width, top, floor]: [f64; 4]| {
            let Swoop { width, time, .. } = swoop(time, log_width);
            let [top, floor] = [top, floor].map(|decibels| 10f64.powf(decibels / 10.0));
            let errors = self.levels.iter().map(|level| {
                let power = top / (1.0 + ((level.time - time) / width).powi(2)) + floor;
                (10.0 * power.log10() - f64::from(level.octaves)).abs()
            });
            -errors.sum::<f64>()
        };
        let start = [self.peak, self.width.ln(), loudest, quietest - 3.0];
        let ([time, log_width, ..], _) = maximise(likeness, start, [self.width, 0.3, 2.0, 4.0]);
        swoop(time, log_width)
    }
}

fn octaves_and_total(power: &[f32], bin_width: f64) -> [f32; 2] {
    let bins = OCTAVE_EDGES.map(|hertz| (hertz / bin_width) as usize);
    let total = power[bins[0]..].iter().sum::<f32>();
    let decibels =
        |power: f32| 10.0 * (power + OCTAVE_FLOOR * total + f32::EPSILON.powi(2)).log10();
    let octaves = bins.windows(2).map(|edges| decibels(power[edges[0]..edges[1]].iter().sum()));
    [octaves.sum::<f32>() / (bins.len() - 1) as f32, decibels(total)]
}
