//! # H. Binary trees
//!
//! For each `n`, how few perfect binary trees have `n` leaves in all?
//!
//! A perfect tree has a power of two of leaves. Two equal trees can give way to one a level deeper,
//! so the best choice repeats no size: it is `n` written in binary, with a tree for each 1.
//!
//! Time and memory: O(1) a query.

use cp_io::{Int, List, input};

fn main() {
    input! { queries: List<Int> }
    cp_io::print_lines(queries.into_iter().map(fewest_trees));
}

fn fewest_trees(leaves: u64) -> u32 {
    leaves.count_ones()
}
