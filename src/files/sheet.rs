//! Writing tables as CSV or XLSX.

use std::io::{self, Write};
use std::path::Path;

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::{FileError, SheetWriter, distinct_name, has_extension, write_atomically, write_bytes};
use crate::units::format_number;

/// Excel keeps this name for a tab of its own.
const RESERVED_TAB_NAME: &str = "history";
/// Excel allows 31 characters, which leaves room for a number that makes the name distinct.
const MAX_TAB_NAME_CHARACTERS: usize = 26;
/// Column widths are in characters.
const MIN_COLUMN_WIDTH: usize = 8;
const MAX_COLUMN_WIDTH: usize = 60;
const COLUMN_PADDING: usize = 2;

/// One cell of a [`Sheet`]. Text stays text in a spreadsheet, even if it looks like a number.
#[derive(Clone, Debug)]
pub enum Cell {
    Text(String),
    Number(f64),
}

impl<T: AsRef<str>> From<T> for Cell {
    fn from(text: T) -> Self {
        Self::Text(text.as_ref().to_owned())
    }
}

/// A table to be written, as a CSV file or as one tab of a workbook.
pub struct Sheet {
    /// The name of the sheet's tab in a workbook.
    pub name: String,
    pub header: Vec<String>,
    /// Each row has as many cells as the header.
    pub rows: Vec<Vec<Cell>>,
}

impl Sheet {
    pub fn new(name: &str, header: &[&str]) -> Self {
        Self {
            name: name.to_owned(),
            header: header.iter().map(|&title| title.to_owned()).collect(),
            rows: Vec::new(),
        }
    }
}

/// Writes a workbook if `path` ends in `.xlsx`, with `summary` as its last tab. Otherwise writes one
/// CSV table of the rows of all `sheets`, which must share a header.
pub fn write_sheets(
    path: &Path,
    sheets: &[Sheet],
    summary: Option<&Sheet>,
) -> Result<(), FileError> {
    if has_extension(path, &["xlsx"]) {
        let tabs = sheets.iter().chain(summary);
        let bytes = workbook_bytes(tabs).map_err(|error| FileError::new(path, error))?;
        return write_bytes(path, &bytes);
    }
    write_atomically(path, |file| {
        write_csv(file, sheets).map_err(|error| FileError::io(path, &error))
    })
}

fn write_csv(file: &mut dyn Write, sheets: &[Sheet]) -> io::Result<()> {
    // Without the byte order mark, Excel reads UTF-8 as the local code page.
    file.write_all("\u{feff}".as_bytes())?;
    let mut writer = SheetWriter::new(file);
    if let Some(first) = sheets.first() {
        writer.row(&first.header)?;
    }
    for row in sheets.iter().flat_map(|sheet| &sheet.rows) {
        for cell in row {
            match cell {
                Cell::Text(text) => writer.text(text)?,
                Cell::Number(value) => writer.number(&format_number(*value, 6))?,
            }
        }
        writer.end_row()?;
    }
    writer.finish()
}

fn workbook_bytes<'a>(sheets: impl Iterator<Item = &'a Sheet>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let mut taken_names = vec![RESERVED_TAB_NAME.to_owned()];
    for sheet in sheets {
        let tab = workbook.add_worksheet();
        tab.set_name(tab_name(&sheet.name, &mut taken_names))?;
        fill_tab(tab, sheet)?;
    }
    workbook.save_to_buffer()
}

fn fill_tab(tab: &mut Worksheet, sheet: &Sheet) -> Result<(), XlsxError> {
    tab.set_freeze_panes(1, 0)?;
    tab.write_row_with_format(0, 0, &sheet.header, &Format::new().set_bold())?;

    // This format also keeps what is typed in later from becoming a number or a formula.
    let text_format = Format::new().set_num_format("@").set_text_wrap();
    let mut widths: Vec<usize> = sheet.header.iter().map(String::len).collect();
    for (row, cells) in (1..).zip(&sheet.rows) {
        for ((column, cell), width) in (0..).zip(cells).zip(&mut widths) {
            match cell {
                Cell::Text(text) => {
                    *width = text.len().max(*width);
                    tab.write_string_with_format(row, column, text, &text_format)?
                }
                Cell::Number(value) => tab.write_number(row, column, *value)?,
            };
        }
    }
    for (column, width) in (0..).zip(widths) {
        let width = width.clamp(MIN_COLUMN_WIDTH, MAX_COLUMN_WIDTH) + COLUMN_PADDING;
        tab.set_column_width(column, width as f64)?;
    }
    Ok(())
}

/// Returns a name that Excel allows for a tab and that is not in `taken`, and adds it there.
fn tab_name(wanted: &str, taken: &mut Vec<String>) -> String {
    let legal = wanted.replace(['[', ']', ':', '*', '?', '/', '\\', '\''], " ");
    let short: String = legal.trim().chars().take(MAX_TAB_NAME_CHARACTERS).collect();
    distinct_name(&short, taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tabs_get_names_that_excel_allows() {
        let long = "é".repeat(40);
        let mut taken = vec![RESERVED_TAB_NAME.to_owned()];
        assert_eq!(tab_name("[A/B]", &mut taken), "A B");
        assert_eq!(tab_name("History", &mut taken), "History 2");
        assert_eq!(tab_name(&long, &mut taken), "é".repeat(26));
        assert_eq!(tab_name(&long, &mut taken), "é".repeat(26) + " 2");
    }
}
