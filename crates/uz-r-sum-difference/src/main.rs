//! # R. Sum difference
//!
//! Split the numbers from 1 to `n` into the multiples of `m` and the rest. Add up each group. What is
//! the difference between the two sums?
//!
//! **Input:** one line with the integers `n` and `m`, each from 1 to 10^9.
//!
//! **Output:** the absolute difference of the sums.
//!
//! ## Idea
//!
//! 1. `1 + 2 + ... + k = k (k + 1) / 2`, which gives the total of all the numbers.
//! 2. The multiples are `m` times 1, 2, ..., `n / m`, so the same formula gives their sum.
//! 3. The rest are the total less the multiples. The answer is the gap between the two.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { limit: Int, divisor: Int<1> }
    cp_io::answer(sum_difference(limit.into(), divisor.into()));
}

fn sum_difference(limit: u128, divisor: u128) -> u128 {
    let sum_up_to = |k: u128| k * (k + 1) / 2;
    let multiples = divisor * sum_up_to(limit / divisor);
    let rest = sum_up_to(limit) - multiples;
    rest.abs_diff(multiples)
}
