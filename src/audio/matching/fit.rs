//! The steps from a recording to its swoop.

use std::ops::Range;

use super::agreement::Agreement;
use super::gates::{Refusal, judge, stands_still};
use super::search::{self, Scored, Search};
use super::signal::Signal;
use super::spectra::{Spectra, hertz_of};
use super::spectrogram::Spectrogram;
use super::swell::Swell;
use super::swoop::Swoop;
use crate::audio::sound::Sound;

/// The lengths of the windows, in seconds. The short one follows a fast swoop, and the long one
/// tells low, close lines apart.
const WINDOWS: [f64; 2] = [0.064, 0.171];
/// A steady engine that wobbles can seem to climb by nearly this many cents per second.
const MIN_CLIMB: f64 = 15.0;
/// A lesser climb counts too if it changes the speed by this share, as it can in a slow pass.
const MIN_CHANGE: f64 = 0.25;
/// The steps are converting, the level, two for each window, two more rounds, and the climb.
const STEP_COUNT: f64 = 9.0;

/// A swoop that can be believed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub swoop: Swoop,
    /// If the source's own pitch climbs, this is the Mach number that fits without the climb. The
    /// truth is then uncertain by about the difference.
    pub mach_without_climb: Option<f64>,
    /// How straight the lines become, from 0.5 to 1.
    pub confidence: f64,
    /// The frequency of the clearest line at the closest point, in hertz.
    pub pitch: f64,
}

/// The loudest pass in a stretch of a recording.
pub struct Survey {
    signal: Signal,
    swell: Swell,
    pub fit: Result<Fit, Refusal>,
}

impl Survey {
    /// The shortest stretch that can be surveyed, in seconds.
    pub const MIN_LENGTH: f64 = 0.5;

    /// Analyses a stretch of at least [`Self::MIN_LENGTH`]. `report` is told the share that is
    /// done, and may stop the work.
    pub fn of<E>(
        sound: &Sound,
        stretch: Range<f64>,
        report: impl Fn(f64) -> Result<(), E>,
    ) -> Result<Self, E> {
        let signal = Signal::of(sound, stretch, |share| report(share / STEP_COUNT))?;
        let swell = Swell::of(&signal, |share| report((1.0 + share) / STEP_COUNT))?;
        let mut survey = Self { signal, swell, fit: Err(Refusal::NoPitch) };
        let mut step = 1.0;
        survey.fit = survey.search(|| {
            step += 1.0;
            report(step / STEP_COUNT)
        })?;
        // The search leaves still lines out, so it finds no pitch in a source that does not move.
        if survey.fit == Err(Refusal::NoPitch) && survey.has_still_lines() {
            survey.fit = Err(Refusal::NoFall);
        }
        Ok(survey)
    }

    fn has_still_lines(&self) -> bool {
        let Range { start, end } = self.span();
        let still =
            Swoop { mach: 0.0, width: self.swell.width, time: start.midpoint(end), climb: 0.0 };
        stands_still(&Spectra::steadied(&self.signal, &self.swell, still), still)
    }

    /// Returns the stretch around the pass that was analysed.
    pub fn span(&self) -> Range<f64> {
        self.swell.span.clone()
    }

    /// Returns the time and the width that the level alone suggests. It has no speed.
    pub fn swoop_of_level(&self) -> Swoop {
        self.swell.as_swoop()
    }

    pub fn spectrogram(&self) -> Spectrogram {
        let width = self.fit.map_or(self.swell.width, |fit| fit.swoop.width);
        Spectrogram::of(&self.signal, self.span(), width.clamp(WINDOWS[0], WINDOWS[1]))
    }

    fn search<E>(
        &self,
        mut next_step: impl FnMut() -> Result<(), E>,
    ) -> Result<Result<Fit, Refusal>, E> {
        let mut peaks = Vec::new();
        let mut sharpened = Vec::new();
        for window in WINDOWS {
            next_step()?;
            let agreement = Agreement::of(Spectra::heard(&self.signal, &self.swell, window));
            let found = self.among(&agreement).over_all_speeds();
            next_step()?;
            if let Some(Scored { swoop, .. }) = search::best(found.iter().copied()) {
                // A window cannot see a swoop that is much shorter than itself.
                let start = Swoop { width: swoop.width.max(window / 2.0), ..swoop };
                sharpened.push(self.sharpen(start).0);
            }
            peaks.extend(found);
        }
        let Some(best) = search::best(sharpened.into_iter()) else {
            return Ok(Err(Refusal::NoPitch));
        };
        next_step()?;
        let (sharper, _) = self.sharpen(best.swoop);
        next_step()?;
        let (steady, agreement) = self.sharpen(sharper.swoop);
        next_step()?;
        let rivals = peaks.iter().map(|peak| self.among(&agreement).refine(peak.swoop).swoop);
        let confidence = judge(steady.swoop, rivals, &agreement.spectra, &self.swell);
        Ok(confidence.map(|confidence| {
            let climbing = self.climbing(steady, &agreement);
            Fit {
                swoop: climbing.unwrap_or(steady.swoop),
                mach_without_climb: climbing.map(|_| steady.swoop.mach),
                confidence,
                pitch: clearest_line(&agreement.spectra, climbing.unwrap_or(steady.swoop)),
            }
        }))
    }

    /// Takes `swoop` out of the recording, and fits what is left.
    fn sharpen(&self, swoop: Swoop) -> (Scored, Agreement) {
        let agreement = Agreement::of(Spectra::steadied(&self.signal, &self.swell, swoop));
        (self.among(&agreement).refine(swoop), agreement)
    }

    /// Returns the swoop of a source whose own pitch rises or falls, if it clearly does.
    fn climbing(&self, steady: Scored, agreement: &Agreement) -> Option<Swoop> {
        let climbing = self.among(agreement).with_climb(steady.swoop)?;
        let change = (climbing.swoop.mach / steady.swoop.mach - 1.0).abs();
        let matters = climbing.swoop.climb.abs() >= MIN_CLIMB || change >= MIN_CHANGE;
        (climbing.score > steady.score && matters).then_some(climbing.swoop)
    }

    fn among<'a>(&'a self, agreement: &'a Agreement) -> Search<'a> {
        Search { agreement, swell: &self.swell }
    }
}

fn clearest_line(spectra: &Spectra, swoop: Swoop) -> f64 {
    let sum = spectra.sum(swoop, |_| true);
    let clearest = (0..sum.len()).max_by(|&a, &b| sum[a].total_cmp(&sum[b])).unwrap_or(0);
    hertz_of((clearest as f64 + 0.5) * spectra.cell)
}
