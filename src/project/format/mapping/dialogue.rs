//! Maps the dialogue as a whole.

use std::path::Path;

use super::cast::{load_actor, load_voice, store_actor, store_voice};
use super::entities::{Shared, load_all};
use super::invalid::{Inconsistency, Invalid};
use super::scene::{load_scene, store_scene};
use super::schema;
use super::wave::{StoredWaves, load_wave};
use crate::dialogue::{
    Delivery, Dialogue, LinkedFolder, Specification, SubtitleLimits, check_template,
};
use crate::files;
use crate::units::OutOfRange;

pub fn store_dialogue<'a>(
    dialogue: &'a Dialogue,
    folder: &'a Path,
) -> schema::Dialogue<StoredWaves<'a>> {
    let Dialogue { languages, tags, delivery, subtitles, voices, actors, waves, scenes } = dialogue;
    let folders = delivery
        .folders
        .iter()
        .map(|linked| (linked.language.clone(), files::relative(folder, &linked.path)));
    schema::Dialogue {
        languages: languages.clone(),
        tags: tags.clone(),
        file_name_template: delivery.template.clone(),
        length_limit: delivery.length_limit,
        loudness_limit: delivery.loudness_limit,
        specification: store_specification(delivery.specification),
        subtitles: store_subtitle_limits(*subtitles),
        folders: folders.collect(),
        voices: voices.iter().map(|(id, voice)| store_voice(id, voice)).collect(),
        actors: actors.iter().map(|(id, actor)| store_actor(id, actor)).collect(),
        scenes: scenes.iter().map(|(id, scene)| store_scene(id, scene)).collect(),
        waves: StoredWaves { waves, folder },
    }
}

pub fn load_dialogue(
    stored: schema::Dialogue,
    shared: Shared,
    folder: &Path,
) -> Result<Dialogue, Invalid> {
    if stored.languages.is_empty() {
        return Err(Inconsistency::NoLanguage.into());
    }
    check_template(&stored.file_name_template)?;
    let folders = stored
        .folders
        .into_iter()
        .map(|(language, path)| LinkedFolder { language, path: files::resolve(folder, &path) });
    let delivery = Delivery {
        template: stored.file_name_template,
        length_limit: Delivery::LENGTH_LIMIT.check(stored.length_limit)?,
        loudness_limit: Delivery::LOUDNESS_LIMIT.check(stored.loudness_limit)?,
        specification: load_specification(stored.specification)?,
        folders: folders.collect(),
    };
    let mut dialogue = Dialogue {
        languages: stored.languages,
        tags: stored.tags,
        delivery,
        subtitles: load_subtitle_limits(stored.subtitles)?,
        ..Dialogue::default()
    };
    // Each kind of entity is loaded after those that it links to.
    dialogue.voices = load_all(stored.voices, |voice| Ok(load_voice(voice)))?;
    dialogue.actors = load_all(stored.actors, |actor| load_actor(actor, &dialogue.voices))?;
    dialogue.waves = load_all(stored.waves, |wave| load_wave(wave, &dialogue, folder))?;
    dialogue.scenes =
        load_all(stored.scenes, |scene| load_scene(scene, &dialogue, shared, folder))?;
    Ok(dialogue)
}

fn store_specification(specification: Specification) -> schema::Specification {
    let Specification { rate, bits, channels, loudness, peak, silence } = specification;
    let peak = peak.map(|peak| peak.0);
    schema::Specification {
        rate,
        bits,
        channels,
        loudness,
        peak,
        silence: schema::Silence(silence.0),
    }
}

fn load_specification(stored: schema::Specification) -> Result<Specification, OutOfRange> {
    Ok(Specification {
        rate: Specification::RATE.check_if_set(stored.rate)?,
        bits: Specification::BITS.check_if_set(stored.bits)?,
        channels: Specification::CHANNELS.check_if_set(stored.channels)?,
        loudness: Specification::LOUDNESS.check_if_set(stored.loudness)?,
        peak: Specification::PEAK.check_if_set(stored.peak)?,
        silence: Specification::SILENCE.check(stored.silence.0)?,
    })
}

fn store_subtitle_limits(limits: SubtitleLimits) -> schema::SubtitleLimits {
    let SubtitleLimits { reading_speed, line_length, rows } = limits;
    schema::SubtitleLimits { reading_speed, line_length, rows }
}

fn load_subtitle_limits(stored: schema::SubtitleLimits) -> Result<SubtitleLimits, OutOfRange> {
    Ok(SubtitleLimits {
        reading_speed: SubtitleLimits::READING_SPEED.check_if_set(stored.reading_speed)?,
        line_length: SubtitleLimits::LINE_LENGTH.check_if_set(stored.line_length)?,
        rows: SubtitleLimits::ROWS.check_if_set(stored.rows)?,
    })
}
