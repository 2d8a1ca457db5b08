//! Reading Excel workbooks.

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::path::Path;

use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Xlsx};

use super::cells::{MAX_BYTES, MAX_COLUMNS, TabPlace, Table, TableFormat};
use super::merges::Merges;
use super::shown::{self, CellFormats};
use crate::files::FileError;
use crate::files::read::BYTES_PER_MEGABYTE;

/// A workbook may unpack to this many times its size. Real ones unpack to about ten times.
const MAX_EXPANSION: u64 = 100;
/// Any workbook may unpack to this many bytes more, however small it is.
const EXTRA_UNPACKED_BYTES: u64 = 20_000_000;

/// Reads the first visible tab that has anything in it, with every digit of its numbers and times.
pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Table, FileError> {
    let mut reader = WorkbookReader::open(path, bytes)?;
    let mut visible = reader.worksheets();
    visible.retain(|sheet| sheet.visible == SheetVisible::Visible);
    for Sheet { name, .. } in &visible {
        let mut table = reader.read_tab(name, None, Merges::new(Vec::new()))?;
        if table.rows().next().is_none() {
            continue;
        }
        if visible.len() > 1 {
            table.guesses.push(format!("read the sheet \"{name}\" of {}", visible.len()));
        }
        return Ok(table);
    }
    Ok(Table::new(path, TableFormat::Workbook))
}

/// Reads every tab that has anything in it, as the spreadsheet shows it.
pub(super) fn read_tabs(path: &Path, bytes: &[u8]) -> Result<Vec<Table>, FileError> {
    let xlsx_error = |error| unreadable(path, error);
    let mut reader = WorkbookReader::open(path, bytes)?;
    let sheets = reader.worksheets();
    let Some(first) = sheets.first() else { return Ok(Vec::new()) };
    let has_1904_epoch = reader.workbook.has_1904_epoch();
    let first_cells = reader.workbook.worksheet_cells_reader(&first.name).map_err(xlsx_error)?;
    let formats = CellFormats::new(first_cells.styles(), has_1904_epoch);
    drop(first_cells);

    let mut tables = Vec::new();
    for Sheet { name, visible, .. } in sheets {
        let ranges = reader.workbook.merge_cells_by_sheet_name(&name).map_err(xlsx_error)?;
        let mut table = reader.read_tab(&name, Some(&formats), Merges::new(ranges))?;
        if table.rows().next().is_some() {
            let is_hidden = visible != SheetVisible::Visible;
            table.tab = Some(TabPlace { name, is_hidden, index: tables.len(), is_alone: false });
            tables.push(table);
        }
    }
    if let [Table { tab: Some(tab), .. }] = &mut tables[..] {
        tab.is_alone = true;
    }
    Ok(tables)
}

struct WorkbookReader<'a> {
    path: &'a Path,
    workbook: Xlsx<Cursor<&'a [u8]>>,
    /// The size of the cells read so far. It can far exceed the unpacked size, through one long
    /// string in many cells, or through many cells far to the right.
    expanded_bytes: u64,
    max_bytes: u64,
}

impl<'a> WorkbookReader<'a> {
    fn open(path: &'a Path, bytes: &'a [u8]) -> Result<Self, FileError> {
        let max_bytes = (EXTRA_UNPACKED_BYTES + bytes.len() as u64 * MAX_EXPANSION).min(MAX_BYTES);
        if unpacks_to_more_than(max_bytes, bytes).map_err(|error| unreadable(path, error))? {
            return Err(expands_too_far(path, max_bytes));
        }
        let workbook = Xlsx::new(Cursor::new(bytes)).map_err(|error| unreadable(path, error))?;
        Ok(Self { path, workbook, expanded_bytes: 0, max_bytes })
    }

    /// Returns the tabs that have cells, which a chart on a tab of its own has not.
    fn worksheets(&self) -> Vec<Sheet> {
        let sheets = self.workbook.sheets_metadata().iter();
        sheets.filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
    }

    /// Reads cell by cell, because one stray cell far away would make a whole range enormous.
    fn read_tab(
        &mut self,
        name: &str,
        formats: Option<&CellFormats>,
        mut merges: Merges,
    ) -> Result<Table, FileError> {
        let Self { path, workbook, expanded_bytes, max_bytes } = self;
        let xlsx_error = |error| unreadable(path, error);
        let mut count_bytes = |bytes: usize| {
            *expanded_bytes += bytes as u64;
            if expanded_bytes > max_bytes { Err(expands_too_far(path, *max_bytes)) } else { Ok(()) }
        };
        let mut cells = workbook.worksheet_cells_reader(name).map_err(xlsx_error)?;
        let mut table = Table::new(path, TableFormat::Workbook);
        let mut row = Vec::<String>::new();
        let mut row_index = 0;
        loop {
            let next = cells.next_cell_with_style_id().map_err(xlsx_error)?;
            let is_row_over =
                next.as_ref().is_none_or(|(cell, _)| cell.get_position().0 != row_index);
            if is_row_over && !row.is_empty() {
                count_bytes(finish_row(&mut table, row_index, &mut row, &mut merges)?)?;
            }
            let Some((cell, style)) = next else { return Ok(table) };
            row_index = cell.get_position().0;
            let column = cell.get_position().1 as usize;
            if column >= MAX_COLUMNS || *cell.get_value() == DataRef::Empty {
                continue;
            }
            let new_cells = (column + 1).saturating_sub(row.len());
            row.resize(row.len() + new_cells, String::new());
            row[column] = match formats {
                Some(formats) => formats.show(cell.get_value(), style),
                None => shown::exactly(cell.get_value()),
            };
            count_bytes(row[column].len() + new_cells * size_of::<u32>())?;
        }
    }
}

/// Moves `row` into `table`, and returns the number of bytes that its merged cells have added.
fn finish_row(
    table: &mut Table,
    index: u32,
    row: &mut Vec<String>,
    merges: &mut Merges,
) -> Result<usize, FileError> {
    let number = index as usize + 1;
    let own_width = row.len();
    let merged = merges.apply(index, row);
    let values = merged.iter().filter_map(|cell| row.get(*cell.columns.start()));
    let added_bytes = values.map(String::len).sum::<usize>()
        + size_of_val(&merged[..])
        + (row.len() - own_width) * size_of::<u32>();
    table.push_row(number, row.iter().map(String::as_str))?;
    if !merged.is_empty() {
        table.merged_cells.insert(number, merged);
    }
    row.clear();
    Ok(added_bytes)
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
    FileError::new(
        path,
        format!("the file is not a readable XLSX workbook ({error}); save it again"),
    )
}

fn expands_too_far(path: &Path, max_bytes: u64) -> FileError {
    let megabytes = max_bytes / BYTES_PER_MEGABYTE;
    let cause =
        format!("the workbook expands beyond the limit, which for its size is {megabytes} MB");
    FileError::over_limit(path, cause)
}
