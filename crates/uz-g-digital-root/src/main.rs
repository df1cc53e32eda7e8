//! # G. Digital root
//!
//! For each number, keep replacing it with the sum of its digits until one digit is left.
//!
//! Every power of 10 leaves 1 modulo 9, so a digit sum keeps the remainder modulo 9, and it keeps a
//! positive number positive. The root is therefore the one digit in 1..=9 with that remainder.
//!
//! Time: O(1) a digit. Memory: O(1) a number.

use cp_io::{Int, digits, input};

fn main() {
    input! { count: Int, roots: with digits(digital_root).times(count) }
    cp_io::print_lines(roots);
}

fn digital_root(number: &str) -> u64 {
    match number.bytes().map(|digit| u64::from(digit - b'0')).sum() {
        0 => 0,
        sum => 1 + (sum - 1) % 9,
    }
}
