//! Pairs the rows of a sheet that has no ids with the lines that they stand for.

use std::collections::{HashMap, VecDeque};

/// Beyond it, comparing every row with every line is not worth its time.
const MAX_COMPARED: usize = 400;

/// For each row, the index of its line. Identical text pairs first. The rest pair by position,
/// counted from the last identical pair, so an inserted row shifts nothing after it.
pub(super) fn align(
    rows: &[&str],
    lines: &[&str],
    by_position: impl Fn(usize) -> bool,
) -> Vec<Option<usize>> {
    let mut by_text: HashMap<&str, VecDeque<usize>> = HashMap::new();
    for (index, text) in lines.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
        by_text.entry(text).or_default().push_back(index);
    }
    let mut pairs: Vec<Option<usize>> =
        rows.iter().map(|text| by_text.get_mut(text)?.pop_front()).collect();
    let mut taken = vec![false; lines.len()];
    pairs.iter().flatten().for_each(|&line| taken[line] = true);
    if !by_position(pairs.iter().flatten().count()) {
        return pairs;
    }

    let (mut row, mut first_line) = (0, 0);
    while row < rows.len() {
        let loose_rows = pairs[row..].iter().take_while(|pair| pair.is_none()).count();
        let loose_lines = taken[first_line..].iter().take_while(|taken| !**taken).count();
        pair_off(
            &rows[row..][..loose_rows],
            &lines[first_line..][..loose_lines],
            first_line,
            &mut pairs[row..],
        );
        row += loose_rows;
        first_line = pairs.get(row).copied().flatten().map_or(lines.len(), |line| line + 1);
        row += 1;
    }
    pairs
}

/// In order. If there are more of one than of the other, the most alike are taken to be a pair.
fn pair_off(rows: &[&str], lines: &[&str], first_line: usize, pairs: &mut [Option<usize>]) {
    let candidates = (0..rows.len()).flat_map(|row| (0..lines.len()).map(move |line| (row, line)));
    let likeness = |&(row, line): &(usize, usize)| {
        (strsim::sorensen_dice(rows[row], lines[line]) * 1000.0) as u32
    };
    let worth_comparing = rows.len() != lines.len() && rows.len() * lines.len() <= MAX_COMPARED;
    let best = worth_comparing.then(|| candidates.rev().max_by_key(likeness)).flatten();
    match best.filter(|pair| likeness(pair) > 400) {
        Some((row, line)) => {
            pairs[row] = Some(first_line + line);
            pair_off(&rows[..row], &lines[..line], first_line, pairs);
            pair_off(
                &rows[row + 1..],
                &lines[line + 1..],
                first_line + line + 1,
                &mut pairs[row + 1..],
            );
        }
        None => (0..rows.len().min(lines.len()))
            .for_each(|index| pairs[index] = Some(first_line + index)),
    }
}
