//! Maps bake settings.

use super::invalid::Invalid;
use super::schema;
use crate::project::bake::{Bake, Finish, Level, SampleFormat, Variations};
use crate::units::OutOfRange;

pub fn store_bake(bake: Bake) -> schema::Bake {
    let Bake { model, aligned, subsonic, peak_at, length, cue, finish, variations, format } = bake;
    let Finish { trim, fade_in, fade_out, level } = finish;
    let SampleFormat { rate, bits, dry } = format;
    schema::Bake {
        model: model.into(),
        aligned,
        subsonic,
        peak_at: peak_at.map(|time| time.0),
        length: length.map(|time| time.0),
        cue,
        trim: trim.map(|depth| depth.0),
        fade_in: fade_in.0,
        fade_out: fade_out.0,
        level: level.map(store_level),
        variations: store_variations(variations),
        rate,
        bits: bits.into(),
        dry,
    }
}

pub fn load_bake(stored: schema::Bake) -> Result<Bake, Invalid> {
    check_bake(stored).map_err(|error| Invalid::from(error).within("bake"))
}

fn check_bake(stored: schema::Bake) -> Result<Bake, OutOfRange> {
    SampleFormat::RATE.check::<f64>(stored.rate.into())?;
    Ok(Bake {
        model: stored.model.into(),
        aligned: stored.aligned,
        subsonic: stored.subsonic,
        peak_at: Bake::PEAK_AT.check_if_set(stored.peak_at)?,
        length: Bake::LENGTH.check_if_set(stored.length)?,
        cue: stored.cue,
        finish: Finish {
            trim: Finish::TRIM.check_if_set(stored.trim)?,
            fade_in: Finish::FADE_IN.check(stored.fade_in)?,
            fade_out: Finish::FADE_OUT.check(stored.fade_out)?,
            level: stored.level.map(load_level).transpose()?,
        },
        variations: load_variations(stored.variations)?,
        format: SampleFormat { rate: stored.rate, bits: stored.bits.into(), dry: stored.dry },
    })
}

fn store_level(level: Level) -> schema::Level {
    match level {
        Level::Peak(peak) => schema::Level::Peak(peak.0),
        Level::Loudness(lufs) => schema::Level::Loudness(lufs),
    }
}

fn load_level(stored: schema::Level) -> Result<Level, OutOfRange> {
    Ok(match stored {
        schema::Level::Peak(peak) => Level::Peak(Finish::PEAK.check(peak)?),
        schema::Level::Loudness(lufs) => Level::Loudness(Finish::LOUDNESS.check(lufs)?),
    })
}

fn store_variations(variations: Variations) -> schema::Variations {
    let Variations { count, seed, speed_spread, distance_spread } = variations;
    schema::Variations { count, seed, speed_spread, distance_spread }
}

fn load_variations(stored: schema::Variations) -> Result<Variations, OutOfRange> {
    Variations::COUNT.check::<f64>(stored.count.into())?;
    Ok(Variations {
        count: stored.count,
        seed: stored.seed,
        speed_spread: Variations::SPEED_SPREAD.check(stored.speed_spread)?,
        distance_spread: Variations::DISTANCE_SPREAD.check(stored.distance_spread)?,
    })
}
