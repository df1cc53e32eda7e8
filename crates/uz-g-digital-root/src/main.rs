//! # G. Digital root
//!
//! For each number, keep replacing it with the sum of its digits until one digit is left.
//!
//! **Input:** a line with the count of numbers, from 0 to 1000. Then that many lines, each with an
//! integer from 1 to 10^18.
//!
//! **Output:** the final digit of each number, each on its own line.
//!
//! ## Idea
//!
//! 1. Add the digits once, which makes a number of any length small: 9875 gives 29.
//! 2. The other rounds need not be made. Every power of 10 leaves 1 when divided by 9, so adding
//!    digits keeps the remainder modulo 9: 29, 11 and 2 all leave 2.
//! 3. A positive number never ends at 0. So the answer is the first sum modulo 9, with 9 in place
//!    of 0.
//!
//! Time and memory: O(digits).

use cp_io::{Digits, List, input};

fn main() {
    input! { numbers: List<Digits> }
    cp_io::answer_lines(numbers.iter().map(|number| digital_root(number)));
}

fn digital_root(number: &str) -> u32 {
    let sum: u32 = number.bytes().map(|digit| u32::from(digit - b'0')).sum();
    match sum % 9 {
        0 if sum > 0 => 9,
        remainder => remainder,
    }
}
