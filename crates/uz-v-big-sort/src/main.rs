//! # V. Big sort
//!
//! Sort non-negative integers by value. Equal ones keep their order.
//!
//! **Input:** a line with their count, from 1 to 200,000. Then a number on each line. They have at
//! most 10^6 digits between them, and one number may have them all.
//!
//! **Output:** the numbers from the least up, one a line, each as it was written, leading zeros
//! included.
//!
//! ## Idea
//!
//! No big arithmetic is needed. A number that fits 64 bits is kept as its value and its count of
//! leading zeros, which is quick to sort, and far smaller than 200,000 strings would be. All others
//! are larger, and there are at most 50,000 of them. They stay text: without leading zeros, a
//! longer number is larger, and numbers of one length compare digit by digit. Both sorts are stable.
//!
//! Time: O(d log n) for `d` digits in all. Memory: O(d).

use cp_io::{Int, digits, input};
use std::fmt::Write;

fn main() {
    input! { count: Int }
    let (mut small, mut large) = (Vec::new(), Vec::new());
    for _ in 0..count {
        input! { (zeros, number): with digits(zeros_and_value) }
        match number {
            Ok(value) => small.push((value, zeros)),
            Err(text) => large.push((rank(&text[zeros..]), zeros, text)),
        }
    }
    small.sort_by_key(|&(value, _)| value);
    large.sort_by(|(r, i, a), (s, j, b)| r.cmp(s).then_with(|| a[*i..].cmp(&b[*j..])));

    let mut lines = String::new();
    for (value, zeros) in small {
        lines.extend((0..zeros).map(|_| '0'));
        writeln!(lines, "{value}").expect("a string has room");
    }
    let large = large.iter().map(|(.., text)| &**text);
    cp_io::answer_lines(lines.strip_suffix('\n').into_iter().chain(large));
}

/// How many leading zeros a number has, and its value, or its text if that is too large.
fn zeros_and_value(digits: &str) -> (usize, Result<u64, Box<str>>) {
    let zeros = digits.len() - digits.trim_start_matches('0').len().max(1);
    (zeros, digits.parse().map_err(|_| digits.into()))
}

/// The length and then the first 9 digits, as one integer. It spares most comparisons of text.
fn rank(digits: &str) -> u64 {
    digits.bytes().take(9).fold(digits.len() as u64, |rank, c| 10 * rank + u64::from(c - b'0'))
}
