//! Writing CSV in which a spreadsheet takes no text for a formula.

use std::io::{self, Write};

/// A spreadsheet runs a cell that starts with one of these as a formula, except for the
/// apostrophe, which it drops.
const SPECIAL_FIRST_CHARACTERS: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// Writes delimited text cell by cell, so that a spreadsheet shows each text as it is.
pub struct SheetWriter<W: Write>(csv::Writer<W>);

impl<W: Write> SheetWriter<W> {
    /// Makes a writer that separates cells with commas.
    pub fn new(out: W) -> Self {
        Self(csv::Writer::from_writer(out))
    }

    pub fn tab_separated(out: W) -> Self {
        Self(csv::WriterBuilder::new().delimiter(b'\t').from_writer(out))
    }

    /// Writes a cell of text, behind an apostrophe if a spreadsheet would take it for a formula.
    pub fn text(&mut self, text: &str) -> io::Result<()> {
        if text.starts_with(SPECIAL_FIRST_CHARACTERS) {
            self.0.write_field(format!("'{text}"))?;
        } else {
            self.0.write_field(text)?;
        }
        Ok(())
    }

    /// Writes a cell as it is, so that a negative number stays a number.
    pub fn number(&mut self, digits: &str) -> io::Result<()> {
        Ok(self.0.write_field(digits)?)
    }

    pub fn end_row(&mut self) -> io::Result<()> {
        Ok(self.0.write_record(None::<&[u8]>)?)
    }

    /// Writes a whole row of text cells.
    pub fn row(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        for text in texts {
            self.text(text.as_ref())?;
        }
        self.end_row()
    }

    /// Flushes the rows. Dropping the writer does so too, but hides any error.
    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Undoes [`SheetWriter::text`] for a cell of a CSV file that Passby wrote.
pub fn without_apostrophe(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(text) if text.starts_with(SPECIAL_FIRST_CHARACTERS) => text,
        _ => cell,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_looks_like_a_formula_is_escaped_and_a_number_is_not() {
        let mut bytes = Vec::new();
        let mut writer = SheetWriter::new(&mut bytes);
        writer.number("-1").unwrap();
        writer.row(["-1", "=A1", "'Tis", "plain"]).unwrap();
        writer.finish().unwrap();
        assert_eq!(bytes, b"-1,'-1,'=A1,''Tis,plain\n");
    }

    #[test]
    fn only_an_apostrophe_that_escapes_something_is_removed() {
        assert_eq!(["'=A1", "''Tis", "'Tis"].map(without_apostrophe), ["=A1", "'Tis", "'Tis"]);
    }
}
