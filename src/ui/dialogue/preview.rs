//! What is heard and drawn of the selected scene or line. It is worked out off the window's thread.

use std::sync::Arc;

use crate::audio::{Mix, Plan, Sound, Source};
use crate::dialogue::{Heard, Performance};
use crate::doppler::Pass;
use crate::ops::dialogue::SceneStaging;
use crate::ops::{Library, Link};
use crate::project::{Project, SoundSource};
use crate::ui::state::{Audition, Tab};
use crate::units::Seconds;

const WAVEFORM_COLUMNS: usize = 400;
/// Of each column. More would not change the picture.
const SAMPLES_LOOKED_AT: usize = 64;

#[derive(Default)]
pub struct Spoken {
    /// Empty for a single line.
    pub performance: Performance,
    /// One for each step, or the one line.
    pub clips: Vec<Clip>,
    pub lanes: usize,
    pub duration: Seconds,
}

pub struct Clip {
    pub start: Seconds,
    pub speaker: String,
    pub lane: usize,
    pub heard: Heard,
    /// From 0 to 1.
    pub peaks: Vec<f32>,
}

fn staging<'a>(audition: &'a Audition, project: &'a Project) -> Option<SceneStaging<'a>> {
    let scene =
        audition.selection.scene(project).filter(|_| audition.selection.tab == Tab::Scene)?;
    Some(SceneStaging { project, scene, direction: &audition.direction })
}

/// The recordings that must be read first.
pub fn links(audition: &Audition, project: &Project) -> Vec<Link> {
    if let Some(staging) = staging(audition, project) {
        return staging.links();
    }
    let dialogue = &project.dialogue;
    let line = audition.selection.line.and_then(|at| dialogue.line(at));
    let languages = [audition.direction.language.as_str(), dialogue.source_language()];
    let takes = languages.into_iter().filter_map(|language| dialogue.take_of(line?.line, language));
    takes.map(|take| Link::Sound(SoundSource::File(take.file.clone()))).collect()
}

pub fn rehearse(audition: &Audition, project: &Project, library: &Library) -> (Plan, Spoken) {
    let dialogue = &project.dialogue;
    let sound = |heard: &Heard| library.recording(heard.file.as_ref()?);
    let clip = |start, speaker: &str, lane, heard: &Heard| {
        let peaks = sound(heard).map(|sound| peaks(sound)).unwrap_or_default();
        Clip { start, speaker: speaker.to_owned(), lane, heard: heard.clone(), peaks }
    };
    if let Some(staging) = staging(audition, project) {
        let (performance, cast) = (staging.perform(library), &staging.scene.cast);
        let plan = staging.plan(&performance, library, audition.model);
        let speakers: Vec<_> = cast
            .iter()
            .filter(|it| performance.cues.iter().any(|cue| cue.speaker == it.actor))
            .collect();
        let clips = performance.cues.iter().map(|cue| {
            let lane = speakers.iter().position(|it| it.actor == cue.speaker).unwrap_or(0);
            clip(cue.start, dialogue.actors.name_of(cue.speaker), lane, &cue.heard)
        });
        let spoken = Spoken {
            clips: clips.collect(),
            lanes: speakers.len(),
            duration: plan.duration,
            performance,
        };
        return (plan, spoken);
    }

    let Some(it) = audition
        .selection
        .line
        .filter(|_| audition.selection.tab != Tab::Scene)
        .and_then(|at| dialogue.line(at))
    else {
        return Default::default();
    };
    let heard = dialogue
        .hear(it.line, &audition.direction, &|file| Some(library.recording(file)?.duration()));
    let source = |sound: &Arc<Sound>| Source {
        name: it.line.id.clone(),
        looped: false,
        ..Source::new(sound.clone(), Pass::at_rest())
    };
    let plan = Plan {
        duration: heard.length,
        sources: sound(&heard).map(source).into_iter().collect(),
        mix: Mix::Stereo,
    };
    let clips = vec![clip(Seconds(0.0), dialogue.voices.name_of(it.context.speaker), 0, &heard)];
    (plan, Spoken { clips, lanes: 1, duration: heard.length, ..Spoken::default() })
}

fn peaks(sound: &Sound) -> Vec<f32> {
    let column = sound.samples.len().div_ceil(WAVEFORM_COLUMNS);
    let peak = |samples: &[f32]| {
        samples
            .iter()
            .step_by(column.div_ceil(SAMPLES_LOOKED_AT))
            .fold(0.0, |peak, it| it.abs().max(peak))
    };
    sound.samples.chunks(column).map(peak).collect()
}
