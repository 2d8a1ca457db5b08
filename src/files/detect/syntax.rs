//! Telling formats apart by how they start.

/// The syntax of a text file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Xml,
    Json,
    /// CSV or one of its relatives, which is what any other text is taken to be.
    Delimited,
}

impl Syntax {
    /// Tells the syntax from the first character that is not white space.
    pub fn of(text: &str) -> Self {
        match text.trim_start().chars().next() {
            Some('<') => Self::Xml,
            Some('[' | '{') => Self::Json,
            _ => Self::Delimited,
        }
    }
}

/// Returns whether `bytes` start as a ZIP archive does, which is what an XLSX workbook is.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_visible_character_decides() {
        assert_eq!(Syntax::of("\n <?xml"), Syntax::Xml);
        assert_eq!(Syntax::of("\t[1]"), Syntax::Json);
        assert_eq!(Syntax::of("x [m],<y>"), Syntax::Delimited);
    }
}
