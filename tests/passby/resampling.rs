//! Spurs and loss over the whole range of ratios, tones and file rates.

use passby::audio::{Mix, Renderer, synthesise};
use passby::ops::Library;
use passby::project::BuiltIn;
use passby::units::Ratio;
use strum::VariantArray;

use crate::support::Sandbox;
use crate::support::meters::{lines, peak, roughness, sine};
use crate::support::shots::{plan, sound, still};

/// Prints the worst figures, which `docs/performance.md` quotes.
#[expect(clippy::print_stdout, reason = "a measurement to be read with --nocapture")]
fn sweep(file_rate: u32, output_rate: u32) {
    let sandbox = Sandbox::new();
    let mut plan = plan(
        &sandbox.project(still(0.0, 1.0), still(0.0, 0.0), 1.0),
        &mut Library::default(),
        Mix::Dry,
    );
    // Steps of 0.73 semitone land all over the ranges of the kernels, which are a semitone apart.
    let ratios =
        (0..66).map(|step| 0.25 * (f64::from(step) * 0.73 / 12.0).exp2()).chain([1.0, 2.0, 4.0]);
    let (mut worst_spur, mut worst_loss) = (f64::MIN, 0.0f64);
    for (index, ratio) in ratios.enumerate() {
        // The top tone, one that lands at the top of the passband, one that would alias to just
        // under 20 kHz, and one that wanders.
        let alias = f64::from(output_rate) - 19_950.0;
        let tones =
            [18_000.0, 17_990.0 / ratio, alias / ratio, 500.0 + 2713.0 * index as f64 % 17_000.0];
        for tone in tones.map(f64::round).into_iter().filter(|&tone| tone <= 18_000.0) {
            plan.sources[0].sound =
                sound(&sine(tone, file_rate.into(), file_rate as usize), file_rate);
            plan.sources[0].pass.base_pitch = Ratio(ratio).cents();
            let mut renderer = Renderer::new(plan.clone(), output_rate);
            let mut frames = vec![[0.0; 2]; 132 * renderer.block_frames()];
            frames.chunks_mut(renderer.block_frames()).for_each(|block| renderer.render(block));
            let left: Vec<f64> = frames.iter().map(|frame| frame[0].into()).collect();
            let lines = lines(&left, output_rate.into(), tone * ratio);
            let case = format!("{tone} Hz at ratio {ratio} from {file_rate} to {output_rate} Hz");
            assert!(lines.spur < -100.0, "{case}: a spur at {} dB", lines.spur);
            worst_spur = worst_spur.max(lines.spur);
            if tone * ratio <= 18_000.0 {
                assert!(lines.wanted.abs() < 0.1, "{case}: the tone is at {} dB", lines.wanted);
                worst_loss = worst_loss.max(lines.wanted.abs());
            }
        }
    }
    println!(
        "{file_rate} to {output_rate} Hz: worst spur {worst_spur:.1} dB, worst loss {worst_loss:.4} dB"
    );
}

#[test]
fn from_44_1_khz() {
    sweep(44_100, 48_000);
}

#[test]
fn from_48_khz() {
    sweep(48_000, 48_000);
}

#[test]
fn from_96_khz() {
    sweep(96_000, 48_000);
}

#[test]
fn to_44_1_khz() {
    sweep(48_000, 44_100);
}

#[test]
fn a_loop_shorter_than_the_filter_is_seamless() {
    let sandbox = Sandbox::new();
    sandbox.samples("cycle.wav", 48_000, sine(4000.0, 48e3, 12));
    let wav = sandbox.render("--sound cycle.wav --speed 34 --distance 0 --duration 2 --dry");
    assert!(lines(wav.cut(0, 0.0, 0.9), 48e3, 4000.0 / 0.9).spur < -100.0);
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
