//! # A. Strange sum
//!
//! Add up the numbers between two bounds, both included, that are divisible by 3 but not by 7.
//!
//! **Input:** one line with the two bounds, integers from 0 to 10^9.
//!
//! **Output:** the sum.
//!
//! **Our reading:** the bounds may come in either order. The original statement prints the limit
//! 10^9 as `109`.
//!
//! ## Idea
//!
//! 1. The multiples of `d` in the range are `d` times `first`, `first + 1`, ..., `last`, where
//!    `first` is `low / d` rounded up, and `last` is `high / d` rounded down.
//! 2. Consecutive numbers add up to their count times the mean of the two ends.
//! 3. A multiple of both 3 and 7 is a multiple of 21. So the answer is the sum of the multiples of
//!    3, less the sum of the multiples of 21.
//!
//! Time and memory: O(1).

use cp_io::{Signed, input};

fn main() {
    input! { a: Signed, b: Signed }
    cp_io::answer(strange_sum(a.min(b).into(), a.max(b).into()));
}

fn strange_sum(low: i128, high: i128) -> i128 {
    let sum_of_multiples = |d: i128| {
        let first = (low + d - 1).div_euclid(d);
        let last = high.div_euclid(d);
        d * (first + last) * (last - first + 1) / 2
    };
    sum_of_multiples(3) - sum_of_multiples(21)
}
