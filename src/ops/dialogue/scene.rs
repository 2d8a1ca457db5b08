//! A scene through the Doppler renderer.

use std::path::Path;

use crate::audio::{Mix, Plan};
use crate::doppler::Model;
use crate::exchange::srt;
use crate::files;
use crate::ops::{
    Error, Finish, Library, Progress, RenderOptions, Rendered, SceneStaging, protect_inputs, render,
};
use crate::project::Shot;
use crate::units::Seconds;

/// Renders a scene, and writes its subtitles beside it. Also returns every caveat and warning.
pub fn bounce(
    staging: SceneStaging,
    model: Model,
    mix: Mix,
    options: &RenderOptions,
    path: &Path,
    progress: &Progress,
) -> Result<(Rendered, Vec<String>), Error> {
    let (mut library, links) = (Library::default(), staging.links());
    library.read(links.iter().cloned());
    if let Some(error) = links.iter().find_map(|link| library.error(link)) {
        return Err(error.clone().into());
    }
    protect_inputs(&path.with_extension("srt"), staging.project, None)?;
    let performance = staging.perform(&library);
    Shot::DURATION
        .check::<Seconds>(performance.duration.0)
        .map_err(|error| format!("the scene's {error}"))?;
    let rendered = render(
        &Plan { mix, ..staging.plan(&performance, &library, model) },
        options,
        &Finish::default(),
        path,
        progress,
    )?;
    files::write_bytes(
        &path.with_extension("srt"),
        srt::write(&performance, &staging.project.dialogue).as_bytes(),
    )?;
    let warnings = performance.cues.iter().zip(1..).filter_map(|(cue, step)| {
        let caveat = if cue.line.is_some() { cue.heard.caveat.as_ref()? } else { &cue.reason };
        Some(format!("step {step}: {caveat}"))
    });
    Ok((rendered, warnings.collect()))
}
