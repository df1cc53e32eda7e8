//! # T. Last digit
//!
//! Find the last decimal digit of `n^k`.
//!
//! **Input:** one line with the integers `n` and `k`, each from 0 to 10^18.
//!
//! **Output:** the digit.
//!
//! **Our reading:** `0^0` is 1.
//!
//! ## Idea
//!
//! 1. Only the last digit of `n` affects the last digit of a power.
//! 2. Every digit's fifth power ends in that digit again, so the endings repeat every 4 powers.
//!    Those of 7 go 7, 9, 3, 1, 7, 9 and so on.
//! 3. So shrink a positive `k` into `1..=4` by taking away fours. The answer is the last digit of
//!    that small power: `17^10` ends as `7^2` does, in 9.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { base: Int, exponent: Int }
    cp_io::answer(last_digit(base, exponent));
}

fn last_digit(base: u64, exponent: u64) -> u64 {
    let reduced = if exponent == 0 { 0 } else { 1 + (exponent - 1) % 4 };
    (base % 10).pow(reduced as u32) % 10
}
