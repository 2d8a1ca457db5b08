//! Decoding text in whatever encoding a spreadsheet saved it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The number of bytes that are searched for signs of UTF-16.
const SAMPLE_BYTES: usize = 4096;

/// The text of a file.
#[derive(Debug)]
pub struct DecodedText {
    pub text: String,
    /// The encoding's name, if the file does not state it and it is not UTF-8.
    pub guessed_encoding: Option<&'static str>,
}

/// The reason why some bytes are not text.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum DecodeTextError {
    #[error("this is not a text file")]
    Binary,
    #[error("line {line} is not valid {encoding}; save it as UTF-8")]
    Malformed { line: usize, encoding: &'static str },
}

/// Decodes `bytes` as their byte order mark says, or else in the likeliest encoding.
pub fn decode_text(bytes: &[u8]) -> Result<DecodedText, DecodeTextError> {
    let (encoding, bom_length) =
        Encoding::for_bom(bytes).unwrap_or_else(|| (guess_encoding(bytes), 0));
    let (text, is_malformed) = encoding.decode_without_bom_handling(&bytes[bom_length..]);
    if text.contains('\0') {
        return Err(DecodeTextError::Binary);
    }
    if is_malformed {
        let index = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER));
        let line = index.unwrap_or(0) + 1;
        return Err(DecodeTextError::Malformed { line, encoding: encoding.name() });
    }
    let is_guess = bom_length == 0 && encoding != UTF_8;
    Ok(DecodedText { text: text.into_owned(), guessed_encoding: is_guess.then(|| encoding.name()) })
}

/// Leaves the legacy encodings to `chardetng`, which knows neither UTF-16 nor damaged UTF-8.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    if let Some(utf16) = guess_utf16(bytes) {
        return utf16;
    }
    if is_mostly_utf8(bytes) {
        return UTF_8;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Deny)
}

/// Separators and line ends are ASCII, so UTF-16 has zero bytes on one side of its pairs.
fn guess_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros_from = |first| {
        let side = bytes.iter().take(SAMPLE_BYTES).skip(first).step_by(2);
        side.filter(|&&byte| byte == 0).count()
    };
    match (zeros_from(0), zeros_from(1)) {
        (0, 0) => None,
        (even, odd) if even > odd => Some(UTF_16BE),
        _ => Some(UTF_16LE),
    }
}

/// Lets the lines that are not ASCII vote, so that one damaged line does not turn the rest of a
/// UTF-8 file into another alphabet.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let lines = bytes.split(|&byte| byte == b'\n').filter(|line| !line.is_ascii());
    let votes = lines.map(|line| if str::from_utf8(line).is_ok() { 1 } else { -1 });
    votes.sum::<i64>() >= 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_without_a_mark_is_read_in_either_byte_order_and_reported_as_a_guess() {
        for (bytes, name) in [(b"\xe9\0,\0", "UTF-16LE"), (b"\0\xe9\0,", "UTF-16BE")] {
            let decoded = decode_text(bytes).unwrap();
            assert_eq!(decoded.text, "é,");
            assert_eq!(decoded.guessed_encoding, Some(name));
        }
        assert_eq!(decode_text(b"\xff\xfe\xe9\0").unwrap().guessed_encoding, None);
    }

    #[test]
    fn a_damaged_line_of_utf8_is_named() {
        let error = decode_text(b"caf\xc3\xa9\nplain\ncaf\xc3\n").unwrap_err();
        assert_eq!(error, DecodeTextError::Malformed { line: 3, encoding: "UTF-8" });
    }

    #[test]
    fn a_null_character_means_that_it_is_not_text() {
        assert_eq!(decode_text(b"RIFF\0\0\0\0").unwrap_err(), DecodeTextError::Binary);
    }
}
