//! Curves in a table with a row for each point, in any order. No shape means linear.

use super::FoundCurve;
use crate::curve::{Point, Shape};
use crate::files::{self, Column, FileError, Header, Row, Table};
use crate::units::Unit;

const X_KEYS: [&str; 5] = ["ratio", "dopplerratio", "doppler", "x", "time"];
const Y_KEYS: [&str; 6] = ["cents", "semitones", "pitch", "pitchcents", "y", "value"];
/// How the titles of columns that hold something else end.
const NOT_RATIO: [&str; 3] = ["speed", "velocity", "distance"];
const NOT_CENTS: [&str; 10] =
    ["multiplier", "rate", "factor", "scale", "speed", "volume", "gain", "db", "hz", "frequency"];

/// Each value's column, and what 1 in that column is worth.
struct Layout {
    x: (usize, f64),
    y: (usize, f64),
    shape: Option<usize>,
}

/// At least one: the column that is named as the pitch, or else every further column of numbers.
pub(super) fn read(table: &Table) -> Result<Vec<FoundCurve>, FileError> {
    let Some(header) = named_header(table).or_else(|| row_over_the_numbers(table)) else {
        return Ok(vec![read_bare(table)?]);
    };
    let x = header.column(&X_KEYS)?.unwrap_or(&header.columns[0]);
    let shape = header.column(&["shape"])?.map(|column| column.index);
    let scale = x.unit.as_ref().map_or(Some(1.0), |unit| Unit::NONE.worth(unit));
    let is_other = scale.is_none() || NOT_RATIO.iter().any(|word| x.key.ends_with(word));
    let x_is_ratio = if is_other { Some(false) } else { x.key.contains("ratio").then_some(true) };
    let pitches = pitch_columns(&header, x)?;
    let curve = |&(column, cents): &(&Column, f64)| {
        let layout = Layout { x: (x.index, scale.unwrap_or(1.0)), y: (column.index, cents), shape };
        let found = layout.read(table, header.rows())?;
        let owner = if pitches.len() > 1 { column.title.clone() } else { found.owner };
        Ok(FoundCurve { owner, x_is_ratio, ..found })
    };
    pitches.iter().map(curve).collect()
}

pub(super) fn named_header(table: &Table) -> Option<Header<'_>> {
    table.header(|header| header.has(&X_KEYS) && header.has(&Y_KEYS))
}

/// Rows of x, y and perhaps a shape, whatever stands over them.
pub(super) fn read_bare(table: &Table) -> Result<FoundCurve, FileError> {
    let layout = Layout { x: (0, 1.0), y: (1, 1.0), shape: Some(2) };
    layout.read(table, table.rows().skip_while(|row| !has_numbers(*row)).map(Ok))
}

fn has_numbers(row: Row) -> bool {
    row.value(0).is_ok() || row.value(1).is_ok()
}

fn row_over_the_numbers(table: &Table) -> Option<Header<'_>> {
    let (index, first) = table.rows().enumerate().find(|(_, row)| has_numbers(*row))?;
    let above = table.possible_headers().nth(index.checked_sub(1)?)?;
    (above.columns.len() >= first.width().max(2)).then_some(above)
}

/// At least one, each with its unit in cents.
fn pitch_columns<'a>(header: &'a Header, x: &Column) -> Result<Vec<(&'a Column, f64)>, FileError> {
    let others = || header.columns.iter().filter(|column| column.index != x.index);
    let is_numeric =
        |column: &&Column| header.rows().flatten().any(|row| column.value(row).is_ok());
    let columns: Vec<_> = match header.column(&Y_KEYS)? {
        Some(named) => vec![named],
        None => others().filter(is_numeric).collect(),
    };
    let pitches: Vec<_> = columns.iter().filter_map(|&it| Some((it, cents_in(it)?))).collect();
    if pitches.is_empty() {
        let title = columns.first().copied().or(others().next()).map_or("", |it| &it.title);
        return Err(
            header.error(format!("the column \"{title}\" does not hold cents or semitones"))
        );
    }
    Ok(pitches)
}

fn cents_in(column: &Column) -> Option<f64> {
    match (&column.unit, &column.key) {
        (Some(unit), _) => Unit::CENTS.worth(unit),
        (None, key) if key.contains("semitone") => Some(100.0),
        (None, key) if key.contains("octave") => Some(1200.0),
        (None, key) => NOT_CENTS.iter().all(|word| !key.ends_with(word)).then_some(1.0),
    }
}

impl Layout {
    fn read<'a>(
        &self,
        table: &Table,
        rows: impl Iterator<Item = Result<Row<'a>, FileError>>,
    ) -> Result<FoundCurve, FileError> {
        let points =
            rows.map(|row| row.and_then(|row| self.point(row).map_err(|it| row.error(it))));
        let points: Vec<_> = points.collect::<Result<_, _>>()?;
        if points.is_empty() {
            return Err(table.error("it has no rows of two numbers"));
        }
        FoundCurve::new(&files::file_stem(table.path()), points).map_err(|cause| table.error(cause))
    }

    fn point(&self, row: Row) -> Result<Point, String> {
        let value = |(column, worth): (usize, f64)| {
            row.value(column).map(|value| value * worth).map_err(|error| error.to_string())
        };
        let (x, y) = (value(self.x)?, value(self.y)?);
        let shape = self.shape.map(|column| row.text(column)).filter(|name| !name.is_empty());
        Ok(Point { x, y, shape: shape.map_or(Ok(Shape::Linear), Shape::from_name)? })
    }
}
