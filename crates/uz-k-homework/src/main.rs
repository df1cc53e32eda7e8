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
//! 1. For `n` = 0, 1, 2 and 3 the sum is 4, 10, 30 and 100, which leave 4, 0, 0 and 0.
//! 2. The fourth powers 1, 16, 81 and 256 all leave 1. So adding 4 to `n` changes no remainder, and
//!    that pattern repeats.
//! 3. As 4 divides 100, the last two digits of `n` tell whether 4 divides it. The answer is 4 if it
//!    does, and 0 if not.
//!
//! Time and memory: O(digits), all of it for reading.

use cp_io::{Digits, input};

fn main() {
    input! { exponent: Digits }
    cp_io::answer(power_sum_remainder(&exponent));
}

fn power_sum_remainder(exponent: &str) -> u32 {
    let last_two = &exponent[exponent.len().saturating_sub(2)..];
    let ending: u32 = last_two.parse().expect("they are digits");
    if ending % 4 == 0 { 4 } else { 0 }
}
