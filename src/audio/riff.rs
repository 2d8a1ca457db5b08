//! WAV files as recorders and DAWs really write them, handed to the decoder as a plain one.
//!
//! It reads no RF64, no chunk that lacks its padding, and no format chunk of an unusual length.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use super::wav::chunk;

/// In RF64 it means "see the ds64 chunk", and from a recorder that streams, "to the end".
const UNKNOWN_LENGTH: u64 = u32::MAX as u64;
/// Of the chunks that are read whole.
const MAX_DESCRIPTION_LENGTH: u64 = 1024;

/// The format and the samples alone, or `None` if this is no WAV file.
pub(super) fn plain_wav(file: &File) -> io::Result<Option<impl Read + Send + Sync + use<>>> {
    let (end, mut file) = (file.metadata()?.len(), BufReader::new(file.try_clone()?));
    let mut head = [0; 12];
    if file.read_exact(&mut head).is_err()
        || !matches!((&head[..4], &head[8..]), (b"RIFF" | b"RF64" | b"BW64", b"WAVE"))
    {
        file.rewind()?;
        return Ok(None);
    }
    let (mut format, mut data, mut long_length, mut at) = (None, None, None, 12);
    let (mut format, (start, length)) = loop {
        if let Some(found) = format.clone().zip(data) {
            break found;
        }
        let mut header = [[0; 4]; 2];
        file.seek(SeekFrom::Start(at))?;
        file.read_exact(header.as_flattened_mut())?;
        let ([name, length], start) = (header, at + 8);
        let mut length = u64::from(u32::from_le_bytes(length));
        let mut body = || {
            let mut bytes = vec![0; length.min(MAX_DESCRIPTION_LENGTH) as usize];
            file.read_exact(&mut bytes).map(|()| bytes)
        };
        match &name {
            b"fmt " => format = Some(body()?),
            b"ds64" => long_length = body()?.as_chunks().0.get(1).copied().map(u64::from_le_bytes),
            b"data" => {
                if length == UNKNOWN_LENGTH {
                    length = long_length.unwrap_or(end.saturating_sub(start));
                }
                data = Some((start, length));
            }
            _ if !name.iter().all(|byte| (b' '..=b'~').contains(byte)) => {
                return Err(io::Error::other(format!(
                    "the file is damaged (no chunk starts at byte {at})"
                )));
            }
            _ => {}
        }
        at = start.saturating_add(length).min(end);
        // Padding is a zero, and no chunk's name starts with one.
        let mut next = [1];
        if length % 2 == 1
            && file.seek(SeekFrom::Start(at)).and_then(|_| file.read(&mut next)).is_ok()
        {
            at += u64::from(!next[0].is_ascii_alphabetic());
        }
    };
    // Integers and floats need the first 16 bytes, and the extensible kind 40.
    match format[..] {
        [1 | 3, 0, ..] => format.truncate(16),
        [0xfe, 0xff, ..] if format.len() > 40 => {
            format.truncate(40);
            format[16..18].copy_from_slice(&22u16.to_le_bytes());
        }
        _ => {}
    }
    let header = [&b"WAVE"[..], &chunk(b"fmt ", &format), b"data"].concat();
    let too_long = |_| io::Error::other("its samples are over the limit of 4 GB");
    let whole = u32::try_from(length.saturating_add(header.len() as u64 + 4)).map_err(too_long)?;
    file.seek(SeekFrom::Start(start))?;
    let header =
        [&b"RIFF"[..], &whole.to_le_bytes(), &header, &(length as u32).to_le_bytes()].concat();
    Ok(Some(Cursor::new(header).chain(file.take(length))))
}
