//! A table of every update that the game would make during a render.

use std::io::{self, Write};

use crate::audio::RenderPlan;
use crate::files::SheetWriter;
use crate::units::format_number;

/// Writes the rows as CSV, in order of time and then of emitter.
pub fn write_trace(plan: &RenderPlan, file: &mut dyn Write) -> io::Result<()> {
    let mut sheet = SheetWriter::new(file);
    sheet.row(["t", "emitter", "distance", "ratio", "cents"])?;
    let mut traces = Vec::new();
    for source in &plan.sources {
        let readings = source.pass.readings(plan.duration);
        traces.push(readings.skip_while(|reading| reading.time.0 < 0.0).peekable());
    }
    loop {
        let next_times = traces.iter_mut().filter_map(|readings| Some(readings.peek()?.time.0));
        let Some(now) = next_times.reduce(f64::min) else { return sheet.finish() };
        for (source, readings) in plan.sources.iter().zip(&mut traces) {
            if let Some(reading) = readings.next_if(|reading| reading.time.0 == now) {
                sheet.number(&format_number(now, 6))?;
                sheet.text(&source.name)?;
                sheet.number(&format_number(reading.distance.0, 4))?;
                sheet.number(&format_number(reading.ratio.0, 8))?;
                sheet.number(&format_number(reading.cents.0, 4))?;
                sheet.end_row()?;
            }
        }
    }
}
