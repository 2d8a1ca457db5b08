//! Excel workbooks.

use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{DataRef, Reader, SheetVisible, Xlsx, XlsxError};

use super::{MAX_COLUMNS, MAX_MEGABYTES, Table};
use crate::files::FileError;

/// Real workbooks unpack to about ten times their size.
const MAX_EXPANSION: u64 = 100;
/// Bytes that even the smallest may unpack to.
const ALLOWANCE: u64 = 20_000_000;

/// The first visible sheet that has anything in it.
pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Table, FileError> {
    let most = (ALLOWANCE + bytes.len() as u64 * MAX_EXPANSION).min(MAX_MEGABYTES * 1_000_000);
    let bloated = || {
        FileError::new(
            path,
            format!(
                "the workbook expands beyond the limit, which for its size is {} MB",
                most / 1_000_000
            ),
        )
    };
    if unpacks_to_more_than(most, bytes)
        .map_err(|error| FileError::new(path, format!("not a readable XLSX workbook ({error})")))?
    {
        return Err(bloated());
    }
    let damaged =
        |error: XlsxError| FileError::new(path, format!("not a readable XLSX workbook ({error})"));
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let names: Vec<String> = (workbook.sheets_metadata().iter())
        .filter(|sheet| sheet.visible == SheetVisible::Visible)
        .map(|sheet| sheet.name.clone())
        .collect();
    let mut table = Table { path: path.to_owned(), is_workbook: true, ..Table::default() };
    let mut size = 0;
    for name in &names {
        // Cell by cell: one stray cell far away would make a whole range enormous.
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        let (mut number, mut row) = (0, Vec::<String>::new());
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (down, across) = cell.get_position();
            let (down, across) = (down as usize + 1, across as usize);
            if down != number {
                table.push_row(number, row.iter().map(String::as_str))?;
                row.clear();
                number = down;
            }
            if across < MAX_COLUMNS && *cell.get_value() != DataRef::Empty {
                let gap = (across + 1).saturating_sub(row.len());
                row.resize(row.len() + gap, String::new());
                row[across] = calamine::Data::from(cell.get_value().clone()).to_string();
                // One long shared string in many cells, or many cells far to the right, expand too.
                size += (row[across].len() + gap * size_of::<u32>()) as u64;
                if size > most {
                    return Err(bloated());
                }
            }
        }
        table.push_row(number, row.iter().map(String::as_str))?;
        if !table.rows.is_empty() {
            if names.len() > 1 {
                table.guesses.push(format!("read the sheet \"{name}\" of {}", names.len()));
            }
            break;
        }
    }
    Ok(table)
}

/// By what the archive says, and then, as that can be false, by unpacking it to nowhere.
fn unpacks_to_more_than(most: u64, bytes: &[u8]) -> io::Result<bool> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes))?;
    if archive.decompressed_size().is_some_and(|size| size > most.into()) {
        return Ok(true);
    }
    let mut left = most;
    for index in 0..archive.len() {
        let unpacked = io::copy(&mut archive.by_index(index)?.take(left + 1), &mut io::sink())?;
        let Some(rest) = left.checked_sub(unpacked) else { return Ok(true) };
        left = rest;
    }
    Ok(false)
}
