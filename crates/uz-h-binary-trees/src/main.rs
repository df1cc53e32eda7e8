//! # H. Binary trees
//!
//! In a perfect binary tree, every inner node has two children and all leaves are equally deep; a
//! single node is one too. You may use any number of trees of every depth. What is the smallest
//! number of trees that have exactly `n` leaves in total?
//!
//! **Input:** a line with the count of queries, from 1 to 200. Then that many lines, each with an
//! integer `n` from 1 to 10^9.
//!
//! **Output:** the smallest number of trees for each `n`, each on its own line.
//!
//! **Our reading:** the trees are perfect, although the original statement calls them "complete".
//!
//! ## Idea
//!
//! 1. A perfect tree has 1, 2, 4, 8, ... leaves.
//! 2. Two equal trees can give way to one that is a level deeper, so the best choice repeats no
//!    size.
//! 3. The only way to make `n` from different powers of two is to write it in binary:
//!    `13 = 8 + 4 + 1`. So the answer is the number of its 1 bits.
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
