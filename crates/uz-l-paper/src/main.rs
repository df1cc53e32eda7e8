//! # L. Paper
//!
//! How few straight cuts, each right across one unfolded piece, turn an `n` by `m` sheet into unit
//! squares?
//!
//! **Input:** one line with the integers `n` and `m`, each from 1 to 10^9.
//!
//! **Output:** the number of cuts.
//!
//! ## Idea
//!
//! Every cut makes one more piece. Going from 1 piece to `n * m` takes `n * m - 1` cuts, in any
//! order. The limits need 64 bits; 128 serve any 64-bit sides.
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
