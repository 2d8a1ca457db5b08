//! Reading CSV and its relatives.

use std::path::Path;

use super::cells::{Table, TableFormat};
use crate::files::FileError;
use crate::files::detect::{Delimited, csv_reader};

const STRAY_QUOTE: &str = "a cell opens with a quotation mark and does not end with one; \
                           put the whole cell in quotation marks and double those inside it";

pub(super) fn parse(path: &Path, text: &Delimited) -> Result<Table, FileError> {
    let mut table = Table::new(path, TableFormat::Delimited { separator: text.separator });
    let mut reader = csv_reader(text.body, text.separator);
    let mut record = csv::StringRecord::new();
    let mut row_number = text.first_line;
    let mut start = 0;
    while reader.read_record(&mut record).map_err(|error| table.error(error))? {
        let end = reader.position().byte() as usize;
        // The reader skips blank lines, but a spreadsheet numbers them.
        let with_blank_lines = text.body.get(start..end).unwrap_or_default();
        let source = with_blank_lines.trim_start_matches('\n');
        row_number += with_blank_lines.len() - source.len();
        if source.contains('"') && !is_well_quoted(source, &record) {
            return Err(table.error(STRAY_QUOTE).at(format!("row {row_number}")));
        }
        table.push_row(row_number, record.iter())?;
        row_number += 1;
        start = end;
    }
    Ok(table)
}

/// Returns whether each cell of `record` stands in `source` either as it is or properly quoted.
///
/// The `csv` crate has no strict mode. It forgives a stray quotation mark by dropping it, or by
/// swallowing the rows after it, and either would silently change a script.
fn is_well_quoted(mut source: &str, record: &csv::StringRecord) -> bool {
    for cell in record {
        let after_cell = match source.strip_prefix('"') {
            None => source.get(cell.len()..).unwrap_or_default(),
            Some(inside) => match skip_quoted_cell(inside, cell) {
                Some(after_cell) => after_cell,
                None => return false,
            },
        };
        let separator_length = 1;
        source = after_cell.get(separator_length..).unwrap_or_default();
    }
    true
}

/// Returns what follows `cell` in `source`, which starts just inside the opening quotation mark.
fn skip_quoted_cell<'a>(source: &'a str, cell: &str) -> Option<&'a str> {
    // Spaces may follow the closing mark, and the reader adds them to the cell.
    let trailing_spaces = cell.len() - cell.trim_end_matches(' ').len();
    (0..=trailing_spaces).find_map(|spaces_outside| {
        let (inside, outside) = cell.split_at(cell.len() - spaces_outside);
        let escaped = inside.replace('"', "\"\"");
        source.strip_prefix(&escaped)?.strip_prefix('"')?.strip_prefix(outside)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_csv(body: &str) -> Result<Table, FileError> {
        parse(Path::new("t"), &Delimited { separator: b',', body, first_line: 1 })
    }

    #[test]
    fn quotation_marks_may_be_doubled_followed_by_spaces_or_inside_a_bare_cell() {
        let table = parse_csv("\"a \"\"b\"\"\",\"c, d \" ,6\" nail\n").unwrap();
        let row = table.rows().next().unwrap();
        assert_eq!([0, 1, 2].map(|column| row.text(column)), ["a \"b\"", "c, d", "6\" nail"]);
    }

    #[test]
    fn a_stray_quotation_mark_is_refused_with_its_row() {
        for body in ["a\n\"No\" he said,b\n", "a\nb,\"open\nc,d\n"] {
            let error = parse_csv(body).unwrap_err();
            assert_eq!(error.place.as_deref(), Some("row 2"));
            assert_eq!(error.cause, STRAY_QUOTE);
        }
    }
}
