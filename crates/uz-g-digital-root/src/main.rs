//! # G. Digital root
//!
//! For each number, keep replacing it with the sum of its digits until one digit is left.
//!
//! **Input:** a line with the count of numbers, from 0 to 1000. Then that many lines, each with an
//! integer from 1 to 10^18.
//!
//! **Output:** the final digit of each number, one a line.
//!
//! ## Idea
//!
//! Every power of 10 leaves 1 modulo 9, so a digit sum keeps the remainder modulo 9, and it keeps a
//! positive number positive. The root is therefore the one digit in 1..=9 with that remainder.
//!
//! Time: O(1) a digit. Memory: O(1) a number.

use cp_io::{Int, digits, input};

fn main() {
    input! { count: Int, roots: with digits(digital_root).times(count) }
    cp_io::answer_lines(roots);
}

fn digital_root(number: &str) -> u64 {
    match number.bytes().map(|digit| u64::from(digit - b'0')).sum() {
        0 => 0,
        sum => 1 + (sum - 1) % 9,
    }
}
