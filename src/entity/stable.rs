//! Names and digests that are the same in every release and on every system.

use std::hash::Hasher;

/// Turns any name into words of ASCII letters and digits, joined by single underscores. The result
/// always starts with a letter.
pub fn identifier(name: &str) -> String {
    let ascii = deunicode::deunicode(name);
    let words = ascii.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("_");
    if joined.starts_with(|c: char| c.is_ascii_alphabetic()) {
        joined
    } else {
        format!("n{joined}")
    }
}

/// Hashes bytes with 64-bit FNV-1a.
pub fn digest(bytes: impl AsRef<[u8]>) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(bytes.as_ref());
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_identifier_is_ascii_and_starts_with_a_letter() {
        assert_eq!(identifier(" Garde  (blessé)__2"), "Garde_blesse_2");
        assert_eq!(identifier("3rd man"), "n3rd_man");
        assert_eq!(identifier("?"), "n");
    }

    #[test]
    fn the_digest_has_the_values_of_fnv_1a() {
        assert_eq!(digest(""), 0xcbf2_9ce4_8422_2325);
        assert_eq!(digest("a"), 0xaf63_dc4c_8601_ec8c);
    }
}
