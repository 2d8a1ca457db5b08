//! Reads WAV files as recorders and DAWs really write them, and hands the decoder a plain one.
//!
//! The decoder itself reads no RF64, no chunk that lacks its padding, and no format chunk of an
//! unusual length.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

/// In RF64 this length means "see the ds64 chunk", and from a recorder that streams, "to the end".
const UNKNOWN_LENGTH: u64 = u32::MAX as u64;
/// No more than this many bytes are read of a chunk that describes the samples.
const MAX_DESCRIPTION_LENGTH: u64 = 1024;
/// The length of the file's own header, after which the first chunk starts.
const HEADER_LENGTH: usize = 12;

/// The parts of a WAV file that the decoder needs.
struct Layout {
    /// The body of the format chunk.
    format: Vec<u8>,
    data: Span,
}

/// A run of bytes in the file.
#[derive(Clone, Copy)]
struct Span {
    start: u64,
    length: u64,
}

/// Encodes a chunk, without any padding.
pub(super) fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes(), body].concat()
}

/// Returns a WAV file with only the format and the samples of `file`. If `file` is no WAV file, it
/// is rewound and the result is `None`.
pub(super) fn plain_wav(file: &File) -> io::Result<Option<impl Read + Send + Sync + use<>>> {
    let file_length = file.metadata()?.len();
    let mut file = BufReader::new(file.try_clone()?);
    let mut head = [0; HEADER_LENGTH];
    if file.read_exact(&mut head).is_err()
        || !matches!((&head[..4], &head[8..]), (b"RIFF" | b"RF64" | b"BW64", b"WAVE"))
    {
        file.rewind()?;
        return Ok(None);
    }
    let Layout { mut format, data } = find_layout(&mut file, file_length)?;
    trim_format(&mut format);
    let chunks = [&b"WAVE"[..], &chunk(b"fmt ", &format), b"data"].concat();
    let riff_length = u32::try_from(data.length.saturating_add(chunks.len() as u64 + 4))
        .map_err(|_| io::Error::other("its samples are over the limit of 4 GB"))?;
    let data_length = data.length as u32;
    let header =
        [&b"RIFF"[..], &riff_length.to_le_bytes(), &chunks, &data_length.to_le_bytes()].concat();
    file.seek(SeekFrom::Start(data.start))?;
    Ok(Some(Cursor::new(header).chain(file.take(data.length))))
}

/// Walks the chunks until it has met both the format and the samples, in either order.
fn find_layout(file: &mut (impl Read + Seek), file_length: u64) -> io::Result<Layout> {
    let mut format = None;
    let mut data = None;
    let mut rf64_data_length = None;
    let mut position = HEADER_LENGTH as u64;
    loop {
        let mut header = [[0; 4]; 2];
        file.seek(SeekFrom::Start(position))?;
        file.read_exact(header.as_flattened_mut())?;
        let [name, length] = header;
        let mut body = Span { start: position + 8, length: u32::from_le_bytes(length).into() };
        match &name {
            b"fmt " => format = Some(read_description(file, body.length)?),
            b"ds64" => {
                let description = read_description(file, body.length)?;
                let (lengths, _) = description.as_chunks();
                rf64_data_length = lengths.get(1).copied().map(u64::from_le_bytes);
            }
            b"data" => {
                if body.length == UNKNOWN_LENGTH {
                    body.length =
                        rf64_data_length.unwrap_or(file_length.saturating_sub(body.start));
                }
                data = Some(body);
            }
            _ if !name.iter().all(|byte| (b' '..=b'~').contains(byte)) => {
                let cause = format!("the file is damaged (no chunk starts at byte {position})");
                return Err(io::Error::other(cause));
            }
            _ => {}
        }
        if let Some(data) = data
            && let Some(format) = format
        {
            return Ok(Layout { format, data });
        }
        position = body.start.saturating_add(body.length).min(file_length);
        if body.length % 2 == 1 && is_padding(file, position) {
            position += 1;
        }
    }
}

fn read_description(file: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length.min(MAX_DESCRIPTION_LENGTH) as usize];
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// Tells whether the byte after a chunk of odd length pads it, which some writers leave out.
/// The name of a chunk starts with a letter, and padding is no letter.
fn is_padding(file: &mut (impl Read + Seek), position: u64) -> bool {
    let mut byte = [0];
    file.seek(SeekFrom::Start(position)).is_ok()
        && file.read(&mut byte).is_ok()
        && !byte[0].is_ascii_alphabetic()
}

/// Cuts a format chunk to the length that the decoder expects: 16 bytes for integers and floats,
/// and 40 for the extensible kind.
fn trim_format(format: &mut Vec<u8>) {
    match format[..] {
        [1 | 3, 0, ..] => format.truncate(16),
        [0xfe, 0xff, ..] if format.len() > 40 => {
            format.truncate(40);
            format[16..18].copy_from_slice(&22u16.to_le_bytes());
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_samples_are_found_after_an_odd_chunk_with_or_without_its_padding() {
        for padding in [&[][..], &[0]] {
            let chunks = [chunk(b"fmt ", &[7; 16]), chunk(b"data", &[0; 6])].concat();
            let file = [&[0; HEADER_LENGTH][..], &chunk(b"iXML", b"a"), padding, &chunks].concat();
            let layout = find_layout(&mut Cursor::new(&file), file.len() as u64).unwrap();
            assert_eq!(layout.format, [7; 16]);
            assert_eq!([layout.data.start, layout.data.length], [file.len() as u64 - 6, 6]);
        }
    }
}
