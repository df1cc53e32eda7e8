//! # L. Paper
//!
//! How few straight cuts, each across one piece, turn an `n` by `m` sheet into unit squares?
//!
//! Every cut makes one more piece. Going from 1 piece to `n * m` takes `n * m - 1` cuts, in any
//! order.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { height: Int<1>, width: Int<1> }
    cp_io::print(cuts(height.into(), width.into()));
}

fn cuts(height: u128, width: u128) -> u128 {
    height * width - 1
}
