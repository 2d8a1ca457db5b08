//! Spurs and loss over the whole range of ratios, tones, file rates and output rates.

#![expect(clippy::print_stdout, reason = "docs/performance.md quotes the worst figures")]

use passby::audio::{Mix, RenderPlan, Renderer, Source, synthesise};
use passby::doppler::Pass;
use passby::project::BuiltIn;
use passby::units::{Ratio, Seconds};
use strum::VariantArray;

use crate::support::Sandbox;
use crate::support::meters::{SPECTRUM_LENGTH, SPUR_LIMIT, lines, peak, roughness, sine};
use crate::support::shots::sound;

/// A sine in a file, played at a steady ratio.
#[derive(Clone, Copy, Debug)]
struct Case {
    file_rate: u32,
    output_rate: u32,
    ratio: f64,
    hertz: f64,
}

impl Case {
    /// Renders the sine from a loop of `loop_length` samples, which must hold whole cycles.
    fn render(self, loop_length: usize) -> Vec<f64> {
        let sound = sound(&sine(self.hertz, self.file_rate.into(), loop_length), self.file_rate);
        let mut pass = Pass::at_rest();
        pass.base_pitch = Ratio(self.ratio).cents();
        let sources = vec![Source::new(sound, pass)];
        let plan = RenderPlan { duration: Seconds(1.0), sources, mix: Mix::Dry };
        let mut renderer = Renderer::new(plan, self.output_rate);
        // The meter must not see the filter ring at the start of the sound.
        let frames_per_sample =
            f64::from(self.output_rate) / f64::from(self.file_rate) / self.ratio;
        let length = SPECTRUM_LENGTH + 256 + (64.0 * frames_per_sample) as usize;
        let mut frames = vec![[0.0; 2]; length.next_multiple_of(renderer.block_frames())];
        for block in frames.chunks_mut(renderer.block_frames()) {
            renderer.render(block);
        }
        frames.iter().map(|frame| frame[0].into()).collect()
    }

    /// Returns the frequency up to which the output is to be flat.
    fn passband(self) -> f64 {
        let rate = f64::from(self.output_rate);
        if rate < 44_100.0 { 0.41 * rate } else { 18_000.0 }
    }
}

/// The worst figures among some cases, in decibels.
struct Worst {
    spur: f64,
    loss: f64,
}

impl Worst {
    const NONE: Self = Self { spur: f64::MIN, loss: 0.0 };

    fn check(&mut self, case: Case, loop_length: usize) {
        let heard = case.hertz * case.ratio;
        let lines = lines(&case.render(loop_length), case.output_rate.into(), heard);
        assert!(lines.spur < SPUR_LIMIT, "{case:?}: a spur at {} dB", lines.spur);
        self.spur = self.spur.max(lines.spur);
        if heard <= case.passband() && case.hertz <= 0.41 * f64::from(case.file_rate) {
            assert!(lines.wanted.abs() < 0.1, "{case:?}: the tone is at {} dB", lines.wanted);
            self.loss = self.loss.max(lines.wanted.abs());
        }
    }

    fn print(&self, title: &str) {
        println!("{title}: worst spur {:.1} dB, worst loss {:.4} dB", self.spur, self.loss);
    }
}

fn check_all_ratios(file_rate: u32, output_rate: u32) {
    // Steps of 0.73 semitone land all over the ranges of the kernels, which are a semitone apart.
    let ratios =
        (0..66).map(|step| 0.25 * (f64::from(step) * 0.73 / 12.0).exp2()).chain([1.0, 2.0, 4.0]);
    let mut worst = Worst::NONE;
    for (index, ratio) in ratios.enumerate() {
        // The tones are the top one, one that lands at the top of the passband, one that would
        // alias to just under 20 kHz, and one that wanders.
        let alias = f64::from(output_rate) - 19_950.0;
        let tones =
            [18_000.0, 17_990.0 / ratio, alias / ratio, 500.0 + 2713.0 * index as f64 % 17_000.0];
        for hertz in tones.map(f64::round).into_iter().filter(|&hertz| hertz <= 18_000.0) {
            worst.check(Case { file_rate, output_rate, ratio, hertz }, file_rate as usize);
        }
    }
    worst.print(&format!("{file_rate} to {output_rate} Hz"));
}

#[test]
fn a_44_1_khz_file_is_clean_at_every_ratio() {
    check_all_ratios(44_100, 48_000);
}

#[test]
fn a_48_khz_file_is_clean_at_every_ratio() {
    check_all_ratios(48_000, 48_000);
}

#[test]
fn a_96_khz_file_is_clean_at_every_ratio() {
    check_all_ratios(96_000, 48_000);
}

#[test]
fn output_at_44_1_khz_is_clean_at_every_ratio() {
    check_all_ratios(48_000, 44_100);
}

/// Plays files from the lowest rate to the highest, each at a ratio of its own from 0.25 to 4.
fn check_all_file_rates(output_rate: u32) {
    const LOOP_LENGTH: usize = 1 << 15;
    let mut rng = fastrand::Rng::with_seed(output_rate.into());
    let mut worst = Worst::NONE;
    for file_rate in [1000, 8000, 22_050, 32_000, 44_100, 48_000, 96_000, 192_000, 768_000] {
        let ratio = 0.25 * (4.0 * rng.f64()).exp2();
        let case = Case { file_rate, output_rate, ratio, hertz: 0.0 };
        let rate = f64::from(output_rate);
        let first_alias = (rate / 2.0).max(rate - 20_000.0);
        // At the full rates, the limit is promised for tones up to 18 kHz in a 44.1 kHz file.
        let top_share = if file_rate.min(output_rate) < 44_100 { 0.499 } else { 0.41 };
        let top = top_share * f64::from(file_rate);
        // A filter leaks most just past its edge, so two tones are there.
        let near_edge = [1.003, 1.0 + 0.02 * rng.f64()].map(|beyond| beyond * first_alias / ratio);
        for hertz in [top, case.passband() / ratio].into_iter().chain(near_edge) {
            let resolution = f64::from(file_rate) / LOOP_LENGTH as f64;
            if hertz <= top {
                let hertz = (hertz / resolution).floor() * resolution;
                worst.check(Case { hertz, ..case }, LOOP_LENGTH);
            }
        }
    }
    worst.print(&format!("any file to {output_rate} Hz"));
}

#[test]
fn output_below_44_1_khz_is_clean_from_every_file_rate() {
    for rate in [8000, 11_025, 16_000, 22_050, 24_000, 32_000, 44_099] {
        check_all_file_rates(rate);
    }
}

#[test]
fn output_from_44_1_khz_up_is_clean_from_every_file_rate() {
    for rate in [44_100, 47_999, 48_000, 88_200, 96_000, 192_000, 384_000] {
        check_all_file_rates(rate);
    }
}

#[test]
fn a_tone_just_above_half_of_a_low_output_rate_does_not_alias() {
    let sandbox = Sandbox::new();
    sandbox.tone("tone.wav", 11_300.0, 48_000);
    for model in ["game", "physical"] {
        let wav = sandbox.render(&format!(
            "--sound tone.wav --speed 0 --distance 1 --duration 2 --dry --rate 22050 --model {model}"
        ));
        let spur = lines(&wav.channels[0], 22_050.0, 11_300.0).spur;
        assert!(spur < SPUR_LIMIT, "{model}: a spur at {spur} dB");
    }
}

#[test]
fn a_tone_near_the_top_of_a_low_rate_file_leaves_no_image() {
    let sandbox = Sandbox::new();
    sandbox.tone("tone.wav", 10_000.0, 22_050);
    let wav = sandbox.render("--sound tone.wav --speed 0 --distance 1 --duration 1 --dry");
    let spur = lines(&wav.channels[0], 48e3, 10_000.0).spur;
    assert!(spur < SPUR_LIMIT, "a spur at {spur} dB");
}

#[test]
fn a_384_khz_file_keeps_its_pitch_two_octaves_up_at_8_khz() {
    let case = Case { file_rate: 384_000, output_rate: 8000, ratio: 4.0, hertz: 750.0 };
    let mut worst = Worst::NONE;
    worst.check(case, 1 << 15);
}

#[test]
fn a_loop_shorter_than_the_filter_is_seamless() {
    let sandbox = Sandbox::new();
    sandbox.samples("cycle.wav", 48_000, sine(4000.0, 48e3, 12));
    let wav = sandbox.render("--sound cycle.wav --speed 34 --distance 0 --duration 2 --dry");
    assert!(lines(wav.cut(0, 0.0, 0.9), 48e3, 4000.0 / 0.9).spur < SPUR_LIMIT);
}

#[test]
fn the_built_in_sounds_loop_without_a_seam() {
    for &name in BuiltIn::VARIANTS {
        let samples: Vec<f64> = synthesise(name).samples.into_iter().map(f64::from).collect();
        let seam = [&samples[samples.len() - 2..], &samples[..2]].concat();
        assert!(roughness(&seam) <= roughness(&samples) * 1.001, "{name}");
        assert_eq!(peak(&samples), 0.5, "{name}");
    }
}
