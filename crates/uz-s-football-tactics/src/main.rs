//! # S. Football tactics
//!
//! A team of `n` has one keeper and three non-empty lines: defence, midfield and attack. A tactic
//! is the sizes of the lines, in that order, whoever plays in them. How many tactics are there?
//!
//! **Input:** one integer `n`, from 4 to 10^6.
//!
//! **Output:** the number of tactics.
//!
//! ## Idea
//!
//! 1. Stand the `n - 1` outfield players in a row. There are `n - 2` gaps between them.
//! 2. A tactic cuts the row at two different gaps: `oo|o|oo` is 2-1-2.
//! 3. So the answer is the number of pairs of gaps, `(n - 2) (n - 3) / 2`.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { players: Int }
    cp_io::answer(tactics(players.into()));
}

fn tactics(players: u128) -> u128 {
    let gaps = players.saturating_sub(2);
    gaps * gaps.saturating_sub(1) / 2
}
