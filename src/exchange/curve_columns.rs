//! Curves in a table that has a row for each point, in any order.

use super::axis_name::AxisName;
use super::found_curve::{FoundCurve, ReadCurveError, parse_shape};
use crate::curve::Point;
use crate::files::{self, Column, FileError, Header, Row, Table};
use crate::units::Unit;

/// The keys of the column of x, the likeliest first.
const X_KEYS: [&str; 5] = ["ratio", "dopplerratio", "doppler", "x", "time"];
/// The keys of the column of pitch, the likeliest first.
const Y_KEYS: [&str; 6] = ["cents", "semitones", "pitch", "pitchcents", "y", "value"];
/// A column whose key ends in one of these does not hold cents.
const NOT_CENTS_ENDINGS: [&str; 10] =
    ["multiplier", "rate", "factor", "scale", "speed", "volume", "gain", "db", "hz", "frequency"];

/// The columns that one curve is read from.
struct Layout {
    x: ScaledColumn,
    y: ScaledColumn,
    shape: Option<usize>,
}

#[derive(Clone, Copy)]
struct ScaledColumn {
    index: usize,
    /// The factor that converts the column's numbers to ratios or to cents.
    scale: f64,
}

/// Reads the column that is named as the pitch, or else every further column of numbers.
/// There is at least one curve in the result.
pub(super) fn read(table: &Table) -> Result<Vec<FoundCurve>, FileError> {
    let Some(header) = named_header(table).or_else(|| row_above_the_numbers(table)) else {
        return Ok(vec![read_without_header(table)?]);
    };
    let x_column = header.column(&X_KEYS)?.unwrap_or(&header.columns[0]);
    let x = ScaledColumn { index: x_column.index, scale: ratio_scale(x_column).unwrap_or(1.0) };
    let shape = header.column(&["shape"])?.map(|column| column.index);

    let pitch_columns = pitch_columns(&header, x_column)?;
    let mut curves = Vec::new();
    for &y in &pitch_columns {
        let mut curve = Layout { x, y, shape }.read(table, header.rows())?;
        curve.x_is_ratio = holds_ratios(x_column);
        curve.y_is_cents = states_unit(&header.columns[y.index]);
        if pitch_columns.len() > 1 {
            curve.owner.clone_from(&header.columns[y.index].title);
        }
        curves.push(curve);
    }
    Ok(curves)
}

/// Finds a header that names both x and the pitch.
pub(super) fn named_header(table: &Table) -> Option<Header<'_>> {
    table.header(|header| header.has(&X_KEYS) && header.has(&Y_KEYS))
}

/// Reads rows of x, y and perhaps a shape, and ignores whatever stands above them.
pub(super) fn read_without_header(table: &Table) -> Result<FoundCurve, FileError> {
    let layout = Layout {
        x: ScaledColumn { index: 0, scale: 1.0 },
        y: ScaledColumn { index: 1, scale: 1.0 },
        shape: Some(2),
    };
    layout.read(table, table.rows().skip_while(|&row| !has_numbers(row)).map(Ok))
}

fn has_numbers(row: Row) -> bool {
    row.value(0).is_ok() || row.value(1).is_ok()
}

/// Takes the row above the first numbers for a header, unless it is too narrow to be one.
fn row_above_the_numbers(table: &Table) -> Option<Header<'_>> {
    let (index, first_numbers) = table.rows().enumerate().find(|&(_, row)| has_numbers(row))?;
    let above = table.possible_headers().nth(index.checked_sub(1)?)?;
    (above.columns.len() >= first_numbers.width().max(2)).then_some(above)
}

/// Returns the factor that converts a column to ratios, or `None` if its unit is not a ratio's.
fn ratio_scale(column: &Column) -> Option<f64> {
    column.unit.as_ref().map_or(Some(1.0), |unit| Unit::NONE.factor_of(unit))
}

/// Returns whether a column holds ratios, if its title says.
fn holds_ratios(column: &Column) -> Option<bool> {
    let name = AxisName::of(&column.title);
    let is_doppler_ratio = name.has_doppler && name.has_ratio;
    if ratio_scale(column).is_none() || (name.has_other_quantity && !is_doppler_ratio) {
        return Some(false);
    }
    name.has_ratio.then_some(true)
}

/// Returns whether a column's title says what its pitch is measured in.
fn states_unit(column: &Column) -> bool {
    let units = ["cent", "semitone", "octave"];
    column.unit.is_some() || units.iter().any(|unit| column.key.contains(unit))
}

/// Returns the factor that converts a column to cents, or `None` if it holds something else.
fn cents_scale(column: &Column) -> Option<f64> {
    match &column.unit {
        Some(unit) => Unit::CENTS.factor_of(unit),
        None if column.key.contains("semitone") => Some(100.0),
        None if column.key.contains("octave") => Some(1200.0),
        None if key_ends_with(column, &NOT_CENTS_ENDINGS) => None,
        None => Some(1.0),
    }
}

fn key_ends_with(column: &Column, endings: &[&str]) -> bool {
    endings.iter().any(|ending| column.key.ends_with(ending))
}

/// Finds the columns that hold a pitch. It is an error if there are none.
fn pitch_columns(header: &Header, x: &Column) -> Result<Vec<ScaledColumn>, FileError> {
    let other_columns = || header.columns.iter().filter(|column| column.index != x.index);
    let has_a_number =
        |column: &&Column| header.rows().flatten().any(|row| column.value(row).is_ok());
    let candidates: Vec<&Column> = match header.column(&Y_KEYS)? {
        Some(named) => vec![named],
        None => other_columns().filter(has_a_number).collect(),
    };
    let pitches: Vec<ScaledColumn> = candidates
        .iter()
        .filter_map(|column| {
            Some(ScaledColumn { index: column.index, scale: cents_scale(column)? })
        })
        .collect();
    if pitches.is_empty() {
        let likeliest = candidates.first().copied().or(other_columns().next());
        let title = likeliest.map_or("", |column| &column.title);
        let cause = format!(
            "the column \"{title}\" does not hold cents or semitones; \
             give the column of pitch one of those titles"
        );
        return Err(header.error(cause));
    }
    Ok(pitches)
}

impl Layout {
    fn read<'a>(
        &self,
        table: &Table,
        rows: impl Iterator<Item = Result<Row<'a>, FileError>>,
    ) -> Result<FoundCurve, FileError> {
        let mut points = Vec::new();
        for row in rows {
            let row = row?;
            points.push(self.point(row).map_err(|error| row.error(error))?);
        }
        if points.is_empty() {
            return Err(table.error(
                "no row has two numbers; a curve needs a row for each point, with its x and its y",
            ));
        }
        FoundCurve::new(&files::file_stem(table.path()), points).map_err(|error| table.error(error))
    }

    fn point(&self, row: Row) -> Result<Point, ReadCurveError> {
        let shape_name = self.shape.map(|column| row.text(column)).filter(|name| !name.is_empty());
        Ok(Point {
            x: row.value(self.x.index)? * self.x.scale,
            y: row.value(self.y.index)? * self.y.scale,
            shape: parse_shape(shape_name)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    fn curves(text: &str) -> Vec<FoundCurve> {
        read(&Table::parse(Path::new("file.csv"), text).unwrap()).unwrap()
    }

    #[test]
    fn the_title_of_x_says_whether_it_is_a_ratio() {
        for (title, expected) in [
            ("Doppler ratio", Some(true)),
            ("x", None),
            ("Closing speed", Some(false)),
            ("Ratio (m)", Some(false)),
        ] {
            assert_eq!(curves(&format!("{title},cents\n1,0\n"))[0].x_is_ratio, expected, "{title}");
        }
    }

    #[test]
    fn each_column_of_pitch_is_converted_to_cents_and_the_others_are_left() {
        let found = curves("ratio,Car octaves,Gain,Jet (st),Note\n2,0.5,3,7,high\n");
        let cents: Vec<_> = found.iter().map(|curve| (&*curve.owner, curve.points[0].y)).collect();
        assert_eq!(cents, [("Car octaves", 600.0), ("Jet (st)", 700.0)]);
    }
}
