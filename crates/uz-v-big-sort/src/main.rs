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
//! 2. So group the numbers by their length and their first digit. That puts the groups in order.
//!    Sorting several small groups is also faster than sorting one large list.
//! 3. 200,000 separate strings would take much of the 16 MB. So keep each group in one string, with
//!    a number on each line.
//! 4. Sort the lines of each group as text.
//!
//! The task does not need it, but this solution also accepts leading zeros. It leaves them out of
//! the length, and prints them as they were written. The sort is stable, so equal values such as
//! `007` and `7` keep their order.
//!
//! Time: O(d log n) for `d` digits in all. Memory: O(d).

use cp_io::{Int, digits, input};
use std::collections::BTreeMap;

/// The numbers of each length and first digit, in the order of the input.
type Groups = BTreeMap<(usize, Option<char>), String>;

fn main() {
    input! { count: Int }
    let mut groups = Groups::new();
    for _ in 0..count {
        // `digits` lends each number, so that no string is made for it.
        input! { _added: with digits(|number| add(&mut groups, number)) }
    }
    let lines = groups.iter().flat_map(|(&(length, _), group)| sorted_lines(group, length));
    cp_io::answer_lines(lines);
}

fn add(groups: &mut Groups, number: &str) {
    let value = number.trim_start_matches('0');
    let group = groups.entry((value.len(), value.chars().next())).or_default();
    group.push_str(number);
    group.push('\n');
}

/// Each line has `length` digits after its leading zeros.
fn sorted_lines(group: &str, length: usize) -> Vec<&str> {
    let mut lines: Vec<&str> = group.lines().collect();
    lines.sort_by_key(|line| &line.as_bytes()[line.len() - length..]);
    lines
}
