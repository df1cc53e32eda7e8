//! # V. Big sort
//!
//! Sort non-negative integers by value.
//!
//! **Input:** a line with their count, from 1 to 200,000. Then a number on each line. They have at
//! most 10^6 digits in total, and one number may have them all.
//!
//! **Output:** the numbers in increasing order, one on each line.
//!
//! ## Idea
//!
//! 1. No big arithmetic is needed. A longer number is larger, and numbers of the same length
//!    compare as text does.
//! 2. 200,000 separate strings would take much of the 16 MB. So keep all the numbers in one
//!    string, each on its own line.
//! 3. Group the numbers by their length, and sort each group as text.
//!
//! The task does not need it, but this solution also accepts leading zeros. It leaves them out of
//! the length, and prints them as they were written. The sort is stable, so equal values such as
//! `007` and `7` keep their order.
//!
//! Time: O(d log n) for `d` digits in all. Memory: O(d).

use cp_io::{Int, digits, input};
use std::collections::BTreeMap;

fn main() {
    input! { count: Int }
    let mut numbers = String::new();
    for _ in 0..count {
        // `digits` lends each number, so that no string is made for it.
        input! { _appended: with digits(|number| numbers += number) }
        numbers.push('\n');
    }
    cp_io::answer_lines(sorted_lines(&numbers));
}

fn sorted_lines(numbers: &str) -> impl Iterator<Item = &str> {
    let mut by_length: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
    for line in numbers.lines() {
        by_length.entry(line.trim_start_matches('0').len()).or_default().push(line);
    }
    for (length, lines) in &mut by_length {
        lines.sort_by_key(|line| &line.as_bytes()[line.len() - length..]);
    }
    by_length.into_values().flatten()
}
