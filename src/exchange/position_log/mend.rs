//! Makes a table of text that a game printed with no thought for the rules of CSV.
//!
//! Each line keeps its number, so that messages name the row that the user sees.

use std::borrow::Cow;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// How a log's text ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    /// It ends with a line break, or as a workbook does.
    #[default]
    Whole,
    /// It ends with no line break, so the last cell may have been cut short.
    Open,
    /// It ends inside quotation marks or brackets. That line has been left out.
    Torn,
}

/// Returns text that the table reader can split, and how the original ended.
pub fn mend(text: &str) -> (Cow<'_, str>, Ending) {
    let (text, ending) = without_torn_line(text);
    let mended = with_separators(text).or_else(|| with_whole_vectors(text));
    (mended.map_or(Cow::Borrowed(text), Cow::Owned), ending)
}

fn without_torn_line(text: &str) -> (&str, Ending) {
    let body = text.trim_end();
    let (above, last_line) = body.split_at(body.rfind(['\n', '\r']).map_or(0, |end| end + 1));
    let count = |mark| last_line.matches(mark).count();
    // The last line of a quoted cell that spans several also has an odd number of marks.
    let opens_quote = count('"') % 2 == 1 && above.matches('"').count() % 2 == 0;
    let opens_vector = count('(') > count(')') && vector_in(above).is_some();
    if (opens_quote && above.contains('"')) || opens_vector {
        (above, Ending::Torn)
    } else if text[body.len()..].contains(['\n', '\r']) {
        (text, Ending::Whole)
    } else {
        (text, Ending::Open)
    }
}

/// Puts tabs between cells that only spaces or bars divide.
fn with_separators(text: &str) -> Option<String> {
    let mut last_lines = text.lines().rev().filter(|line| !line.trim().is_empty()).take(3);
    if text.contains('\t') || last_lines.any(|line| line.contains(SEPARATORS)) {
        return None;
    }
    // Under a footer of a few lines, there may still be an ordinary table.
    if text.lines().filter(|line| line.contains(SEPARATORS)).count() * 2 > text.lines().count() {
        return None;
    }
    let has_bars = text.contains('|');
    let split = |line: &str| {
        if has_bars {
            return line.replace('|', "\t");
        }
        let mut cells = Vec::<String>::new();
        for word in line.trim_start_matches(['#', '%']).split_whitespace() {
            match cells.last_mut() {
                // A unit in brackets belongs to the title before it.
                Some(title) if word.starts_with(['(', '[']) => title.push_str(word),
                _ => cells.push(word.to_owned()),
            }
        }
        cells.join("\t")
    };
    Some(text.lines().map(|line| split(line) + "\n").collect())
}

/// Keeps a bare `(1, 2, 3)` in one cell, or drops its brackets if each number has a title.
fn with_whole_vectors(text: &str) -> Option<String> {
    let first_line = text.lines().position(|line| bare_vector_in(line).is_some())?;
    let commas = |index| text.lines().nth(index).map(|line| line.matches(',').count());
    let has_title_each = first_line > 0 && commas(first_line - 1) == commas(first_line);
    let mut mended = String::with_capacity(text.len());
    for mut line in text.lines() {
        while let Some(Bracketed { before, inside, after }) = bare_vector_in(line) {
            mended.push_str(before.trim_end_matches(' '));
            mended.extend(if has_title_each { ["", inside, ""] } else { ["\"(", inside, ")\""] });
            line = after;
        }
        mended.extend([line, "\n"]);
    }
    Some(mended)
}

/// A text that is split at a pair of round brackets.
struct Bracketed<'a> {
    before: &'a str,
    inside: &'a str,
    after: &'a str,
}

/// Finds the first brackets that start a cell and hold a list of numbers.
fn vector_in(text: &str) -> Option<Bracketed<'_>> {
    text.match_indices('(').find_map(|(start, _)| {
        let before = &text[..start];
        let rest = &text[start + 1..];
        let is_part = |letter: char| letter.is_ascii_digit() || "+-., eEXYZ=".contains(letter);
        let (inside, after) = rest.split_at(rest.find(|letter| !is_part(letter))?);
        let previous = before.trim_end_matches(' ').chars().next_back();
        let starts_cell = previous.is_none_or(|letter| ",;\t\n\"".contains(letter));
        let after = after.strip_prefix(')')?;
        (starts_cell && inside.contains(',')).then_some(Bracketed { before, inside, after })
    })
}

fn bare_vector_in(line: &str) -> Option<Bracketed<'_>> {
    vector_in(line).filter(|vector| vector.before.matches('"').count() % 2 == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bare_vector_is_quoted_unless_each_number_has_a_title() {
        assert_eq!(mend("t,p,r\n0, (1, 2),(3,4)\n").0, "t,p,r\n0,\"(1, 2)\",\"(3,4)\"\n");
        assert_eq!(mend("t,x,y\n0,(1, 2)\n").0, "t,x,y\n0,1, 2\n");
        let quoted = "t (s),p\n0,\"(1, 2)\"\n";
        assert_eq!(mend(quoted), (quoted.into(), Ending::Whole));
    }

    #[test]
    fn spaces_divide_cells_where_nothing_else_does() {
        assert_eq!(mend("# t (s)  x\n 0  1\n").0, "t(s)\tx\n0\t1\n");
    }

    #[test]
    fn a_line_that_stops_inside_a_cell_is_left_out() {
        assert_eq!(mend("t,p\n0,\"(1, 2)\"\n1,\"(3"), ("t,p\n0,\"(1, 2)\"\n".into(), Ending::Torn));
        assert_eq!(mend("t,note\n0,\"two\nlines\"").1, Ending::Open);
    }
}
