//! Reading Excel workbooks.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{Data, DataRef, Reader, SheetVisible, Xlsx};

use super::cells::{MAX_BYTES, MAX_COLUMNS, Table, TableFormat};
use crate::files::FileError;
use crate::files::read::BYTES_PER_MEGABYTE;

/// A workbook may unpack to this many times its size. Real ones unpack to about ten times.
const MAX_EXPANSION: u64 = 100;
/// Any workbook may unpack to this many bytes more, however small it is.
const EXTRA_UNPACKED_BYTES: u64 = 20_000_000;

/// Reads the first visible sheet that has anything in it.
pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Table, FileError> {
    let max_bytes = (EXTRA_UNPACKED_BYTES + bytes.len() as u64 * MAX_EXPANSION).min(MAX_BYTES);
    if unpacks_to_more_than(max_bytes, bytes).map_err(|error| unreadable(path, error))? {
        return Err(expands_too_far(path, max_bytes));
    }
    let workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(path, error))?;
    let sheets = workbook.sheets_metadata().iter();
    let visible_names: Vec<String> = sheets
        .filter(|sheet| sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect();

    let mut reader = WorkbookReader { path, workbook, expanded_bytes: 0, max_bytes };
    for name in &visible_names {
        let mut table = reader.read_sheet(name)?;
        if table.rows().next().is_none() {
            continue;
        }
        if visible_names.len() > 1 {
            table.guesses.push(format!("read the sheet \"{name}\" of {}", visible_names.len()));
        }
        return Ok(table);
    }
    Ok(Table::new(path, TableFormat::Workbook))
}

struct WorkbookReader<'a> {
    path: &'a Path,
    workbook: Xlsx<Cursor<&'a [u8]>>,
    /// The size of the cells read so far. It can far exceed the unpacked size, through one long
    /// shared string in many cells, or through many cells far to the right.
    expanded_bytes: u64,
    max_bytes: u64,
}

impl WorkbookReader<'_> {
    /// Reads cell by cell, because one stray cell far away would make a whole range enormous.
    fn read_sheet(&mut self, name: &str) -> Result<Table, FileError> {
        let xlsx_error = |error| unreadable(self.path, error);
        let mut cells = self.workbook.worksheet_cells_reader(name).map_err(xlsx_error)?;
        let mut table = Table::new(self.path, TableFormat::Workbook);
        let mut row = Vec::<String>::new();
        let mut row_number = 0;
        while let Some(cell) = cells.next_cell().map_err(xlsx_error)? {
            let (row_index, column) = cell.get_position();
            let column = column as usize;
            if row_index as usize + 1 != row_number {
                table.push_row(row_number, row.iter().map(String::as_str))?;
                row.clear();
                row_number = row_index as usize + 1;
            }
            if column >= MAX_COLUMNS || *cell.get_value() == DataRef::Empty {
                continue;
            }
            let new_cells = (column + 1).saturating_sub(row.len());
            row.resize(row.len() + new_cells, String::new());
            row[column] = Data::from(cell.get_value().clone()).to_string();
            self.expanded_bytes += (row[column].len() + new_cells * size_of::<u32>()) as u64;
            if self.expanded_bytes > self.max_bytes {
                return Err(expands_too_far(self.path, self.max_bytes));
            }
        }
        table.push_row(row_number, row.iter().map(String::as_str))?;
        Ok(table)
    }
}

/// Checks the size that the archive states, and then, as that can be false, unpacks it to nowhere.
fn unpacks_to_more_than(max_bytes: u64, bytes: &[u8]) -> io::Result<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    if archive.decompressed_size().is_some_and(|size| size > max_bytes.into()) {
        return Ok(true);
    }
    let mut unpacked_bytes = 0;
    for index in 0..archive.len() {
        let mut part = archive.by_index(index)?.take(max_bytes - unpacked_bytes + 1);
        unpacked_bytes += io::copy(&mut part, &mut io::sink())?;
        if unpacked_bytes > max_bytes {
            return Ok(true);
        }
    }
    Ok(false)
}

fn unreadable(path: &Path, error: impl Display) -> FileError {
    FileError::new(path, format!("not a readable XLSX workbook ({error})"))
}

fn expands_too_far(path: &Path, max_bytes: u64) -> FileError {
    let megabytes = max_bytes / BYTES_PER_MEGABYTE;
    let cause =
        format!("the workbook expands beyond the limit, which for its size is {megabytes} MB");
    FileError::over_limit(path, cause)
}
