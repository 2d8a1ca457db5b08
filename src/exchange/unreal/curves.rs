//! CurveTable and CurveFloat. Their interpolation is chosen at import, and has to be linear.

use serde_json::{Map, Value, json};

use crate::curve::{Fit, Point};
use crate::exchange::{FoundCurve, digits};
use crate::files::{FileError, Row, Table};

/// `name` is an identifier.
pub fn table_csv(fit: &Fit, name: &str) -> String {
    let (ratios, cents): (Vec<_>, Vec<_>) =
        fit.points.iter().map(|point| digits(point).into()).unzip();
    format!("---,{}\n{name},{}\n", ratios.join(","), cents.join(","))
}

pub fn table_json(fit: &Fit, name: &str) -> String {
    let keys = fit.points.iter().map(|point| (digits(point)[0].clone(), json!(point.y)));
    let row: Map<_, _> = std::iter::once(("Name".to_owned(), json!(name))).chain(keys).collect();
    format!("{:#}\n", json!([row]))
}

/// With no header, which Unreal would take for a key.
pub fn float_csv(fit: &Fit) -> String {
    fit.points.iter().map(|point| digits(point).join(",") + "\n").collect()
}

/// Whether a row is a CurveTable's first: a corner, and then the values of x.
pub fn is_table_header(row: Row) -> bool {
    row.value(0).is_err()
        && row.width() > 1
        && (1..row.width()).all(|column| row.value(column).is_ok())
}

pub fn read_table(table: &Table, header: Row) -> Result<Vec<FoundCurve>, FileError> {
    let curve = |row: Row| {
        if row.width() != header.width() {
            return Err(format!(
                "it has {} cells and the header has {}",
                row.width(),
                header.width()
            ));
        }
        let value = |row: Row, column| row.value(column).map_err(|error| error.to_string());
        let point = |column| Ok(Point::linear(value(header, column)?, value(row, column)?));
        FoundCurve::new(row.text(0), (1..header.width()).map(point).collect::<Result<_, String>>()?)
    };
    let rows = table.rows().filter(|row| row.number() > header.number());
    rows.map(|row| curve(row).map_err(|cause| row.error(cause))).collect()
}

/// Every key but `Name` is an x.
pub fn read_json_row(row: &Map<String, Value>) -> Result<FoundCurve, String> {
    let point = |(key, value): (&String, &Value)| {
        let x = key.parse::<f64>().ok().filter(|x| x.is_finite());
        x.zip(value.as_f64())
            .map(|(x, y)| Point::linear(x, y))
            .ok_or_else(|| format!("\"{key}\": {value} is not a pair of numbers"))
    };
    let points =
        row.iter().filter(|(key, _)| *key != "Name").map(point).collect::<Result<_, _>>()?;
    FoundCurve::new(row.get("Name").and_then(Value::as_str).unwrap_or_default(), points)
}
