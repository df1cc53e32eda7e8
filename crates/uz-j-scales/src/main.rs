//! # J. Scales
//!
//! Goods go on one pan of the scales, and weights go on the other. You may choose any set of
//! weights. It must balance each whole mass from 1 to `n`, in one weighing. What is the smallest
//! number of weights?
//!
//! **Input:** one integer `n`, from 1 to 10^18.
//!
//! **Output:** the number of weights.
//!
//! **Our reading:** the limit is 10^18, although the original statement prints it as `1018`.
//!
//! ## Idea
//!
//! 1. Each of `k` weights is on the pan or off it, so they make at most `2^k - 1` different loads.
//! 2. The weights 1, 2, 4, ... make every load from 1 to `2^k - 1`: write the load in binary.
//! 3. So the answer is the least `k` with `2^k > n`, which is the number of binary digits of `n`.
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
