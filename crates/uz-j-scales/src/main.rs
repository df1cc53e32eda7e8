//! # J. Scales
//!
//! Goods go on one pan and weights on the other. How few weights, of your choosing, can measure
//! every whole load from 1 to `n`, each in one weighing?
//!
//! **Input:** one integer `n`, from 1 to 10^18.
//!
//! **Output:** the number of weights.
//!
//! ## Idea
//!
//! `k` weights have `2^k - 1` non-empty subsets, so they measure no more loads than that, and the
//! weights 1, 2, 4, ... measure exactly those. The answer is the number of binary digits of `n`.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { heaviest: Int }
    cp_io::answer(fewest_weights(heaviest));
}

fn fewest_weights(heaviest: u64) -> u32 {
    u64::BITS - heaviest.leading_zeros()
}
