//! What Windows, macOS and Linux all allow as the name of a file, before its extension.

use unicode_normalization::char::is_combining_mark;

use super::stable::digest;

/// File systems allow 255 bytes or more. The rest is room for an ending such as `_take_123.flac`.
pub const MAX_STEM_BYTES: usize = 240;
/// Windows allows none of these in a name, and the other systems forbid fewer.
pub const FORBIDDEN_MARKS: &str = r#"<>:"/\|?*"#;

/// Why a name cannot be given to a file on every system. Its text follows the name in a message.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum StemError {
    #[error("is empty")]
    Empty,
    #[error("has {0:?} in it, which Windows forbids")]
    Character(char),
    #[error("is the name of a device on Windows")]
    Device,
    #[error("starts with a dot, which hides a file")]
    Hidden,
    #[error("ends in a dot or a space, which Windows drops from the end of a name")]
    Ending,
    #[error("is {0} bytes long, over the limit of {MAX_STEM_BYTES}")]
    TooLong(usize),
}

/// Refuses a name that some system does not allow, or that leaves no room for an ending.
pub fn check_stem(stem: &str) -> Result<(), StemError> {
    let is_forbidden = |c: &char| c.is_ascii_control() || FORBIDDEN_MARKS.contains(*c);
    if stem.is_empty() {
        Err(StemError::Empty)
    } else if let Some(character) = stem.chars().find(is_forbidden) {
        Err(StemError::Character(character))
    } else if is_device_name(stem) {
        Err(StemError::Device)
    } else if stem.starts_with('.') {
        Err(StemError::Hidden)
    } else if stem.ends_with(['.', ' ']) {
        Err(StemError::Ending)
    } else if stem.len() > MAX_STEM_BYTES {
        Err(StemError::TooLong(stem.len()))
    } else {
        Ok(())
    }
}

/// Returns whether Windows takes a file of this name for a device, as it does `CON` and `aux.1.wav`.
pub fn is_device_name(name: &str) -> bool {
    let base = name.split('.').next().unwrap_or(name).trim_end_matches(' ');
    let is_among = |text: &str, devices: &[&str]| {
        devices.iter().any(|device| device.eq_ignore_ascii_case(text))
    };
    match base.strip_suffix(|c| matches!(c, '0'..='9' | '¹' | '²' | '³')) {
        Some(port) => is_among(port, &["COM", "LPT"]),
        None => is_among(base, &["CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"]),
    }
}

/// Returns `name` if it fits in `max_bytes`. Otherwise returns its start and a digest of the whole,
/// which keeps long names apart. No letter is parted from its marks.
pub fn shortened(name: &str, max_bytes: usize) -> String {
    if name.len() <= max_bytes {
        return name.to_owned();
    }
    let ending = format!("_{:08x}", digest(name) as u32);
    let room = max_bytes.saturating_sub(ending.len());
    let cuts = name.char_indices().take_while(|&(index, _)| index <= room);
    let cut = cuts.filter(|&(_, c)| !is_combining_mark(c)).last().map_or(0, |(index, _)| index);
    format!("{}{ending}", &name[..cut])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_illegal_name_has_its_cause() {
        for (stem, expected) in [
            ("a:b", StemError::Character(':')),
            ("aux .1", StemError::Device),
            ("LPT²", StemError::Device),
            (".a", StemError::Hidden),
            ("a ", StemError::Ending),
            (&"é".repeat(121), StemError::TooLong(242)),
        ] {
            assert_eq!(check_stem(stem), Err(expected));
        }
        for stem in ["COM", "COM10", "CON1", "con_2", "हिन्दी", &"é".repeat(120)] {
            assert_eq!(check_stem(stem), Ok(()));
        }
    }

    #[test]
    fn a_long_name_is_cut_between_whole_letters_and_stays_distinct() {
        let name = "e\u{301}".repeat(10);
        assert_eq!(shortened(&name, 30), name);
        assert!(shortened(&name, 16).starts_with("e\u{301}e\u{301}_"));
        assert_ne!(shortened(&format!("{name}a"), 16), shortened(&format!("{name}b"), 16));
    }
}
