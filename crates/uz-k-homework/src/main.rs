//! # K. Homework
//!
//! Find `(1^n + 2^n + 3^n + 4^n) mod 5`.
//!
//! **Input:** one integer `n`, from 0 to 10^100000, so of up to 100,001 digits.
//!
//! **Output:** the remainder, from 0 to 4.
//!
//! ## Idea
//!
//! By Fermat's little theorem each base's fourth power is 1 modulo 5, so only `n mod 4` matters. As
//! 4 divides 100, the last two digits of `n` decide that.
//!
//! Time and memory: O(digits), all of it for reading.

use cp_io::{digits, input};

fn main() {
    input! { answer: with digits(power_sum) }
    cp_io::answer(answer);
}

fn power_sum(exponent: &str) -> u32 {
    let last_two = &exponent[exponent.len().saturating_sub(2)..];
    let reduced = last_two.bytes().fold(0, |value, digit| 10 * value + u32::from(digit - b'0')) % 4;
    (1..=4_u32).map(|base| base.pow(reduced)).sum::<u32>() % 5
}
