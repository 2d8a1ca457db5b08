//! A frame of the demo while it plays: layout, the renderer's share of sound, and tessellation.

#![allow(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

use criterion::{Criterion, criterion_group, criterion_main};
use egui_kittest::Harness;
use passby::ui::{App, Host};

fn playing(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let host = Host { desktop: false, folder: folder.path().to_owned() };
    let mut window = Harness::builder()
        .with_size([1920.0, 1080.0])
        .with_step_dt(1.0 / 60.0)
        .build_eframe(|cc| App::new(cc, None, host));
    while window.state().is_busy() {
        window.step();
    }
    window.key_press(egui::Key::Space);
    while window.state().time().0 < 1.0 {
        window.step();
    }
    criterion.bench_function("frame while playing", |bench| {
        bench.iter(|| {
            window.step();
            window.ctx.tessellate(window.output().shapes.clone(), 1.0)
        });
    });
}

criterion_group!(benches, playing);
criterion_main!(benches);
