//! What all of a renderer's readers use in turn.

use crate::audio::render::effects::{AirAbsorption, ZeroPhaseFilter};
use crate::audio::render::grid::Grid;
use crate::audio::resample::Resampler;

/// The filters that keep no state. Sharing their tables and buffers keeps those in the cache.
pub struct ReaderTools {
    pub(super) resampler: Resampler,
    pub(super) air_filter: ZeroPhaseFilter,
}

impl ReaderTools {
    pub fn new(grid: Grid, sound_rates: impl IntoIterator<Item = u32>) -> Self {
        Self {
            resampler: Resampler::new(grid.rate as u32, sound_rates, grid.block_frames()),
            air_filter: AirAbsorption::filter_for(grid),
        }
    }
}
