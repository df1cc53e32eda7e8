//! Guesses which numbers of an input count its lines or its words, and corrects them.

use std::ops::Range;

/// An input, as the words of each line.
pub type Lines = Vec<Vec<String>>;

/// A longer line is a list, and has no counts or places in it.
const SHORT_LINE: usize = 4;
/// How many of the headers above a line are tried, besides the input's first line.
const NEAREST_HEADERS: usize = 3;

/// A number that may be a count.
#[derive(Clone, Copy)]
pub struct Count {
    pub row: usize,
    pub column: usize,
    pub value: usize,
}

impl Count {
    pub fn at(lines: &Lines, row: usize, column: usize) -> Option<Self> {
        Some(Self { row, column, value: lines.get(row)?.get(column)?.parse().ok()? })
    }

    /// `lines` with this count lowered by `amount`. The other numbers of its line, such as the `k` of
    /// `n k`, are in turn left alone, capped by the count, and lowered as well.
    pub fn lowered(self, lines: &Lines, amount: usize) -> Vec<Lines> {
        let Some(count) = self.value.checked_sub(amount) else { return Vec::new() };
        let rules: [&dyn Fn(usize) -> usize; 3] =
            [&|n| n, &|n| n.min(count), &|n| n.saturating_sub(amount)];
        let width = lines[self.row].len();
        let rules = if (2..=SHORT_LINE).contains(&width) { &rules[..] } else { &rules[..1] };
        let mut variants = Vec::new();
        for rule in rules {
            let mut variant = lines.clone();
            variant[self.row].iter_mut().for_each(|word| change_number(word, rule));
            variant[self.row][self.column] = count.to_string();
            variants.push(variant);
        }
        variants
    }
}

/// A header is a short line at the top, or beside a line of another length.
pub fn is_header(lines: &Lines, row: usize) -> bool {
    let width = lines[row].len();
    let differs = |other: usize| lines.get(other).is_some_and(|line| line.len() != width);
    width <= SHORT_LINE && (row < 2 || differs(row - 1) || differs(row + 1))
}

/// The numbers in the headers above `row`, the nearest first.
pub fn counts_above(lines: &Lines, row: usize) -> Vec<Count> {
    let nearest = (1..row).rev().filter(|&above| is_header(lines, above)).take(NEAREST_HEADERS);
    let mut counts = Vec::new();
    for header in nearest.chain((row > 0).then_some(0)) {
        let columns = 0..lines[header].len().min(SHORT_LINE);
        counts.extend(columns.filter_map(|column| Count::at(lines, header, column)));
    }
    counts
}

/// The short lines below an array's `row` may be queries, with places in it from 1. This moves the
/// places that come after the `removed` elements, trying each choice of neighbouring columns.
pub fn with_places_moved(lines: &Lines, row: usize, removed: &Range<usize>) -> Vec<Lines> {
    let is_query = |line: &Vec<String>| (2..=SHORT_LINE).contains(&line.len());
    let width =
        lines[row + 1..].iter().filter(|line| is_query(line)).map(Vec::len).max().unwrap_or(0);
    let moved =
        |place: usize| place.saturating_sub(removed.len()).max(removed.start.max(1)).min(place);
    let mut variants = Vec::new();
    for first in 0..width {
        for end in (first + 1..=width).rev() {
            let mut variant = lines.clone();
            for query in variant[row + 1..].iter_mut().filter(|line| is_query(line)) {
                query.iter_mut().take(end).skip(first).for_each(|word| change_number(word, &moved));
            }
            variants.push(variant);
        }
    }
    variants
}

fn change_number(word: &mut String, rule: &dyn Fn(usize) -> usize) {
    if let Ok(number) = word.parse()
        && rule(number) != number
    {
        *word = rule(number).to_string();
    }
}
