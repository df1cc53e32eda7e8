//! # H. Binary trees
//!
//! In a perfect binary tree, every inner node has two children and all leaves are equally deep; a
//! single node is one too. With any number of trees of every depth to choose from, how few have
//! exactly `n` leaves in all?
//!
//! **Input:** a line with the count of queries, from 1 to 200. Then that many lines, each with an
//! integer `n` from 1 to 10^9.
//!
//! **Output:** the fewest trees for each `n`, one a line.
//!
//! ## Idea
//!
//! A perfect tree has a power of two of leaves. Two equal trees can give way to one a level deeper,
//! so the best choice repeats no size: it is `n` written in binary, with a tree for each 1.
//!
//! Time and memory: O(1) a query.

use cp_io::{Int, List, input};

fn main() {
    input! { queries: List<Int> }
    cp_io::answer_lines(queries.into_iter().map(fewest_trees));
}

fn fewest_trees(leaves: u64) -> u32 {
    leaves.count_ones()
}
