//! The values that the handle and the processor exchange through atomics.

use std::sync::atomic::{AtomicBool, AtomicU64};

use atomic_float::{AtomicF32, AtomicF64};

/// The transport's controls and meters.
#[derive(Default)]
pub(super) struct Shared {
    // The handle sets these. The processor clears `playing` at the end of the shot.
    pub playing: AtomicBool,
    pub holding: AtomicBool,
    /// The volume, as a factor.
    pub volume: AtomicF32,
    /// The serial number of the latest seek that has been asked for.
    pub seek_requested: AtomicU64,

    // The processor sets these. The handle clears the peaks and `limited` as it reads them.
    /// The serial number of the latest seek that `time` takes into account.
    pub seek_made: AtomicU64,
    /// The time at which the next block starts, in seconds.
    pub time: AtomicF64,
    pub peaks: [AtomicF32; 2],
    pub limited: AtomicBool,
    pub blocks_played: AtomicU64,
}
