//! Finding what separates the cells of delimited text.

/// The separators in order of preference. A comma is last, as it turns up in decimals and in prose.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];
/// The number of rows that a guess is based on.
const SAMPLE_ROWS: usize = 50;

/// Delimited text whose separator is known. Its lines end in `\n`.
pub struct Delimited<'a> {
    pub separator: u8,
    /// The rows, without any line that declares the separator.
    pub body: &'a str,
    /// The number in the file of the first line of `body`, counted from 1.
    pub first_line: usize,
}

impl<'a> Delimited<'a> {
    /// Takes the separator from Excel's `sep=;` line if there is one, and otherwise guesses it.
    pub fn detect(text: &'a str) -> Self {
        if let Some((first_line, body)) = text.split_once('\n')
            && let [b's', b'e', b'p', b'=', separator] =
                *first_line.trim_matches('"').to_ascii_lowercase().as_bytes()
        {
            return Self { separator, body, first_line: 2 };
        }
        Self { separator: guess_separator(text), body: text, first_line: 1 }
    }
}

/// Makes a CSV reader that expects no header, and allows rows of any width.
pub fn csv_reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Returns the separator that splits the largest share of the first rows.
fn guess_separator(text: &str) -> u8 {
    let rows_split_per_thousand = |separator: &u8| {
        let rows = csv_reader(text, *separator).into_records().take(SAMPLE_ROWS).flatten();
        let widths: Vec<usize> = rows.map(|row| row.len()).collect();
        let split_rows = widths.iter().filter(|&&width| width > 1).count();
        1000 * split_rows / widths.len().max(1)
    };
    // `max_by_key` returns the last of equals, so the list is reversed.
    SEPARATORS.into_iter().rev().max_by_key(rows_split_per_thousand).unwrap_or(b',')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_separator_that_splits_most_rows_wins_and_a_comma_loses_a_tie() {
        assert_eq!(guess_separator("a,b\nWell; no,c\n"), b',');
        assert_eq!(guess_separator("0,5;1,5\n2,5;3,5\n"), b';');
        assert_eq!(guess_separator("a;b\tc,d\n"), b'\t');
    }

    #[test]
    fn a_declared_separator_is_believed_and_its_line_is_counted() {
        let text = Delimited::detect("\"SEP=|\"\na,b|c\n");
        assert_eq!((text.separator, text.body, text.first_line), (b'|', "a,b|c\n", 2));
    }
}
