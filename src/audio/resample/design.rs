//! What the resampling filters have to pass and to stop, for each pair of file rate and output rate.

/// The specification of a set of filters. It scales with the output rate, so few are needed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Design {
    /// The output is flat up to here, in cycles per frame.
    pub passband: f64,
    /// All that would be higher than this in the output is stopped, in cycles per frame.
    /// What is just below it folds back to `1 − stopband`, so no alias lands lower than that.
    pub stopband: f64,
    /// All of the source's images above this are stopped, in cycles per source sample.
    pub source_stopband: f64,
    pub attenuation_db: f64,
    /// How many phases a filter's table has for each cycle per sample that it passes. A straight
    /// line between phases leaves an image of `(frequency / phases)²`.
    pub phases_per_cycle: f64,
    pub max_speed: f64,
}

/// A source is flat up to here, in cycles per sample. That is 18 kHz in a 44.1 kHz file.
pub(super) const SOURCE_PASSBAND: f64 = 0.41;

/// A file or an output below this rate needs [`Design::NARROW`].
pub(super) const MIN_FULL_BAND_RATE: u32 = 44_100;

impl Design {
    /// Below 44.1 kHz, the whole band of a file or an output can be heard, so no image or alias of
    /// any part of it may get through. These filters are two to three times as long as the others.
    pub const NARROW: Self = Self {
        passband: SOURCE_PASSBAND,
        stopband: 0.5,
        source_stopband: 0.5,
        attenuation_db: 112.0,
        phases_per_cycle: 700.0,
        // This is over two octaves up from a 768 kHz file at 8 kHz.
        max_speed: 512.0,
    };

    /// Returns the design for an output rate, as long as the file's rate is not a low one.
    pub fn for_rate(rate: u32) -> Self {
        match rate {
            ..MIN_FULL_BAND_RATE => Self::NARROW,
            MIN_FULL_BAND_RATE..48_000 => Self::full_band(44_100.0),
            48_000.. => Self::full_band(48_000.0),
        }
    }

    /// Makes a design that is flat up to 18 kHz, and lets aliases land above 20 kHz, which makes
    /// the filters short.
    fn full_band(rate: f64) -> Self {
        Self {
            passband: 18_000.0 / rate,
            stopband: 1.0 - 20_000.0 / rate,
            // The image of the source's passband starts here.
            source_stopband: 1.0 - SOURCE_PASSBAND,
            attenuation_db: 104.0,
            // The image is at -106 dB. More phases would only crowd the first-level cache.
            phases_per_cycle: 450.0,
            // This is six octaves up from a 96 kHz file at 48 kHz.
            max_speed: 128.0,
        }
    }
}

/// Returns the highest speed at which a sound can be read for output at `rate`.
pub fn max_speed(rate: u32) -> f64 {
    Design::for_rate(rate).max_speed
}
