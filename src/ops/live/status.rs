//! The state of the link at one moment, as the user is shown it.

use std::sync::Arc;

use glam::DVec3;

use super::tracks::{Identity, TracePoint, Track, Tracks};
use crate::exchange::link::{Hello, Say};
use crate::units::{Cents, Degrees, Ratio, Seconds};

/// Only this many emitters are shown with their traces, as more could not be told apart.
const MAX_TRACES: usize = 8;

/// What is known of the game. After it has gone, this is what it last played.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LiveStatus {
    /// The game that is linked, or else the last that was.
    pub game: Option<Hello>,
    pub is_linked: bool,
    /// How many times a game has been linked.
    pub link_count: u64,
    /// Whether the game has applied every edit.
    pub has_latest_edit: bool,
    /// Whether emitters are being reported now.
    pub is_moving: bool,
    /// The game's time since the link was switched on.
    pub time: Seconds,
    pub listener: DVec3,
    pub facing: Degrees,
    /// Those that have lately come nearest are first.
    pub emitters: Vec<LiveEmitter>,
    /// The latest requests for dialogue, the newest last.
    pub requests: imbl::Vector<DialogueRequest>,
    pub warnings: Vec<String>,
}

/// One of the game's emitters. Its lengths are in game units.
#[derive(Clone, Debug, PartialEq)]
pub struct LiveEmitter {
    pub identity: Arc<Identity>,
    /// If it is not, only its trace is left.
    pub is_playing: bool,
    pub position: DVec3,
    /// The least distance from the listener in its recent past.
    pub miss_distance: f64,
    pub ratio: Ratio,
    pub cents: Cents,
    /// It is empty for all but the nearest few.
    pub trace: Vec<TracePoint>,
}

/// Something that the game wanted said.
#[derive(Clone, Debug, PartialEq)]
pub struct DialogueRequest {
    /// Counts the requests from 1.
    pub number: u64,
    pub say: Say,
}

/// A track, with what it is ranked by.
struct RankedTrack<'a> {
    track: &'a Track,
    is_playing: bool,
    miss_distance: f64,
}

/// Lists the emitters in the order of [`LiveStatus::emitters`].
pub(super) fn live_emitters(tracks: &Tracks) -> Vec<LiveEmitter> {
    let mut ranking: Vec<_> =
        tracks.iter().map(|(track, is_playing)| RankedTrack::new(track, is_playing)).collect();
    let serial = |ranked: &RankedTrack| ranked.track.latest.identity.serial;
    ranking.sort_by(|a, b| {
        a.miss_distance.total_cmp(&b.miss_distance).then(serial(a).cmp(&serial(b)))
    });
    ranking.iter().enumerate().map(|(rank, ranked)| ranked.emitter(rank < MAX_TRACES)).collect()
}

impl<'a> RankedTrack<'a> {
    fn new(track: &'a Track, is_playing: bool) -> Self {
        let distances = track.trace.iter().map(|point| point.distance);
        Self { track, is_playing, miss_distance: distances.fold(track.latest.distance(), f64::min) }
    }

    fn emitter(&self, has_trace: bool) -> LiveEmitter {
        let Track { latest, trace } = self.track;
        LiveEmitter {
            identity: latest.identity.clone(),
            is_playing: self.is_playing,
            position: latest.update.emitter.position,
            miss_distance: self.miss_distance,
            ratio: latest.update.ratio,
            cents: latest.update.cents,
            trace: if has_trace { trace.iter().copied().collect() } else { Vec::new() },
        }
    }
}
