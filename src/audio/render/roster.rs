//! Which voices a block has to visit.

use super::voice::Voice;

/// The voices that have started and are not over, so that a block of a long scene does not visit
/// every line.
pub(super) struct Roster {
    /// The first block and the index of each voice, in rising order.
    starts: Vec<(u64, usize)>,
    /// How many of `starts` have been called up.
    called_count: usize,
    /// These indices rise, because the order in which voices are summed changes the rounding. There
    /// is room for every voice, so it never allocates.
    pub playing: Vec<usize>,
}

impl Roster {
    /// The voices must not have played yet.
    pub fn new(voices: &[Voice]) -> Self {
        let first_blocks = voices.iter().map(|voice| voice.reader().first_block());
        let mut starts: Vec<_> = first_blocks.zip(0..).collect();
        starts.sort_unstable();
        Self { starts, called_count: 0, playing: Vec::with_capacity(voices.len()) }
    }

    /// Adds the voices that start in `block` or before it.
    pub fn call_up_to(&mut self, block: u64) {
        let waiting = &self.starts[self.called_count..];
        let due_count = waiting.iter().take_while(|&&(first, _)| first <= block).count();
        if due_count > 0 {
            self.playing.extend(waiting[..due_count].iter().map(|&(_, index)| index));
            self.playing.sort_unstable();
            self.called_count += due_count;
        }
    }

    /// Forgets which voices are over, as they may not be after a jump.
    pub fn reset(&mut self) {
        self.called_count = 0;
        self.playing.clear();
    }
}
