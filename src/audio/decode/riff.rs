//! Reads WAV files as recorders and DAWs really write them, and hands the decoder a plain one.
//!
//! The decoder itself reads no RF64, no chunk that lacks its padding, no format chunk of an
//! unusual length, and no loops.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use super::adpcm::AdpcmBlocks;
use super::chunks::{ChunkWalker, Span, field};
use crate::audio::looping::{LoopDirection, MarkedLoop};
use crate::audio::wav::chunk;

/// In RF64 this length means "see the ds64 chunk", and from a recorder that streams, "to the end".
const UNKNOWN_LENGTH: u64 = u32::MAX as u64;
/// No more than this many bytes are read of a chunk that describes the samples. They hold 169 loops.
const MAX_DESCRIPTION_LENGTH: u64 = 4096;
/// Where the sampler chunk counts its loops, and where the first of them starts.
const LOOP_COUNT_OFFSET: usize = 28;
const FIRST_LOOP_OFFSET: usize = 36;
const LOOP_LENGTH: usize = 24;
/// The format chunk of the extensible kind starts with this tag.
const EXTENSIBLE_TAG: [u8; 2] = 0xfffe_u16.to_le_bytes();
/// Where such a chunk has the mask that gives its channels to speakers.
const SPEAKER_MASK_OFFSET: usize = 20;

/// The parts of a WAV file that Passby needs.
pub struct WavLayout {
    /// The body of the format chunk.
    format: Vec<u8>,
    data: Span,
    /// The number of frames that the fact chunk gives.
    fact: Option<u64>,
    pub loops: Vec<MarkedLoop>,
}

impl WavLayout {
    /// Walks all the chunks, which may come in any order.
    pub fn read(file: impl Read + Seek, file_length: u64) -> io::Result<Self> {
        let mut walker = ChunkWalker::new(file, file_length, u32::from_le_bytes);
        let mut format = None;
        let mut data = None;
        let mut fact = None;
        let mut loops = Vec::new();
        let mut rf64_data_length = None;
        let end_of_walk = loop {
            let mut chunk = match walker.header() {
                Ok(chunk) => chunk,
                Err(error) => break error,
            };
            let mut read_body = || walker.read(chunk.body, MAX_DESCRIPTION_LENGTH);
            match &chunk.name {
                b"fmt " if format.is_none() => format = Some(read_body()?),
                b"ds64" => rf64_data_length = field(&read_body()?, 8).map(u64::from_le_bytes),
                b"fact" => fact = number_at(&read_body()?, 0).map(u64::from),
                b"smpl" => loops = sampler_loops(&read_body()?),
                b"data" if data.is_none() => {
                    if chunk.body.length == UNKNOWN_LENGTH {
                        chunk.body.length =
                            rf64_data_length.unwrap_or(walker.rest_of_file(chunk.body));
                    }
                    data = Some(chunk.body);
                }
                _ => {}
            }
            walker.skip(chunk.body);
        };
        // Whatever follows the last chunk does no harm, once these two have been found.
        let (format, data) = format.zip(data).ok_or(end_of_walk)?;
        Ok(Self { format, data, fact, loops })
    }

    /// Tells whether the file has a mask that gives its channels to speakers.
    pub fn names_speakers(&self) -> bool {
        self.format.starts_with(&EXTENSIBLE_TAG)
            && number_at(&self.format, SPEAKER_MASK_OFFSET) != Some(0)
    }

    /// Returns the number of frames, where the decoder would give padding after them.
    pub fn true_frames(&self) -> Option<u64> {
        let data_bytes = self.data.length.min(UNKNOWN_LENGTH);
        Some(AdpcmBlocks::of_format(&self.format)?.true_frames(data_bytes, self.fact))
    }

    /// Returns a WAV file with only the format and the samples of `file`.
    pub fn plain_wav<R: Read + Seek>(&self, mut file: R) -> io::Result<impl Read + use<R>> {
        // The decoder would drop a last block of ADPCM that is short.
        let block_bytes = AdpcmBlocks::of_format(&self.format).map_or(1, |adpcm| adpcm.block_bytes);
        let padding = (block_bytes - self.data.length % block_bytes) % block_bytes;
        let data_length = self.data.length.saturating_add(padding);

        let chunks = [&b"WAVE"[..], &chunk(b"fmt ", &self.trimmed_format()), b"data"].concat();
        let riff_length = u32::try_from(data_length.saturating_add(chunks.len() as u64 + 4))
            .map_err(|_| io::Error::other("its samples are over the limit of 4 GB"))?;
        let [riff_length, data_length] = [riff_length, data_length as u32].map(u32::to_le_bytes);
        let header = [&b"RIFF"[..], &riff_length, &chunks, &data_length].concat();
        file.seek(SeekFrom::Start(self.data.start))?;
        let data = file.take(self.data.length).chain(io::repeat(0).take(padding));
        Ok(Cursor::new(header).chain(data))
    }

    /// Cuts the format chunk to the length that the decoder expects: 16 bytes for integers and
    /// floats, and 40 for the extensible kind.
    fn trimmed_format(&self) -> Vec<u8> {
        let mut format = self.format.clone();
        match format[..] {
            [1 | 3, 0, ..] => format.truncate(16),
            _ if format.starts_with(&EXTENSIBLE_TAG) && format.len() > 40 => {
                format.truncate(40);
                format[16..18].copy_from_slice(&22u16.to_le_bytes());
            }
            _ => {}
        }
        format
    }
}

/// Reads the body of a sampler chunk, which may hold no loop and only name the sound's note.
fn sampler_loops(body: &[u8]) -> Vec<MarkedLoop> {
    let count = number_at(body, LOOP_COUNT_OFFSET).unwrap_or(0) as usize;
    let entries = body.get(FIRST_LOOP_OFFSET..).unwrap_or_default();
    if entries.is_empty() && count > 0 {
        return vec![sampler_loop(entries)];
    }
    entries.chunks(LOOP_LENGTH).take(count).map(sampler_loop).collect()
}

/// Reads one loop: its id, type, first frame, last frame, fraction and play count.
fn sampler_loop(entry: &[u8]) -> MarkedLoop {
    let first_and_last = number_at(entry, 8).zip(number_at(entry, 12));
    MarkedLoop {
        frames: first_and_last
            .map(|(first, last)| first as usize..(last as usize).saturating_add(1)),
        direction: match number_at(entry, 4) {
            Some(1) => LoopDirection::PingPong,
            Some(2) => LoopDirection::Backward,
            _ => LoopDirection::Forward,
        },
        play_count: number_at(entry, 20).filter(|&count| count > 0),
    }
}

fn number_at(body: &[u8], offset: usize) -> Option<u32> {
    field(body, offset).map(u32::from_le_bytes)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::decode::chunks::HEADER_LENGTH;

    #[test]
    fn the_samples_are_found_after_an_odd_chunk_with_or_without_its_padding() {
        for padding in [&[][..], &[0]] {
            let chunks = [chunk(b"fmt ", &[7; 16]), chunk(b"data", &[0; 6])].concat();
            let file = [&[0; HEADER_LENGTH][..], &chunk(b"iXML", b"a"), padding, &chunks].concat();
            let layout = WavLayout::read(Cursor::new(&file), file.len() as u64).unwrap();
            assert_eq!(layout.format, [7; 16]);
            assert_eq!([layout.data.start, layout.data.length], [file.len() as u64 - 6, 6]);
        }
    }
}
