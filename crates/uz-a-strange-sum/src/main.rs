//! # A. Strange sum
//!
//! Add up the numbers between two bounds, both included, that are divisible by 3 but not by 7.
//!
//! **Input:** one line with the two bounds, integers from 0 to 10^9, in either order.
//!
//! **Output:** the sum.
//!
//! ## Idea
//!
//! Those are the multiples of 3 less the multiples of 21. The multiples of `d` in a range form an
//! arithmetic progression, whose sum is their count times the mean of the first and the last. The
//! statement's limits need only 64 bits; 128 serve any 64-bit bounds.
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
