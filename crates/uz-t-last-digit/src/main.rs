//! # T. Last digit
//!
//! Find the last decimal digit of `n^k`, taking `0^0` as 1.
//!
//! **Input:** one line with the integers `n` and `k`, each from 0 to 10^18.
//!
//! **Output:** the digit.
//!
//! ## Idea
//!
//! Only the last digit of `n` matters. Every digit's fifth power ends in that digit again, so the
//! powers from the first on repeat every 4, and a positive `k` can shrink into `1..=4`.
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
