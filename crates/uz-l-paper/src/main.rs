//! # L. Paper
//!
//! Cut an `n` by `m` sheet of paper into 1 by 1 squares. Each cut is straight, and divides one
//! piece into two. You may not fold the paper. What is the smallest number of cuts?
//!
//! **Input:** one line with the integers `n` and `m`, each from 1 to 10^9.
//!
//! **Output:** the number of cuts.
//!
//! ## Idea
//!
//! 1. Every cut turns one piece into two, wherever it is made.
//! 2. We start with 1 piece and end with `n * m`. So the answer is `n * m - 1`: a 2 by 3 sheet
//!    takes 5 cuts.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { height: Int<1>, width: Int<1> }
    cp_io::answer(cuts(height.into(), width.into()));
}

fn cuts(height: u128, width: u128) -> u128 {
    height * width - 1
}
