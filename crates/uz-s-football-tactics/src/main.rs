//! # S. Football tactics
//!
//! A team of `n` has one keeper and three non-empty lines: defence, midfield and attack. How many
//! choices of line sizes are there?
//!
//! Stand the `n - 1` outfield players in a row. A tactic cuts the row at two of its `n - 2` gaps,
//! so there are `(n - 2) (n - 3) / 2`.
//!
//! Time and memory: O(1).

use cp_io::{Int, input};

fn main() {
    input! { players: Int }
    cp_io::print(tactics(players.into()));
}

fn tactics(players: u128) -> u128 {
    let gaps = players.saturating_sub(2);
    gaps * gaps.saturating_sub(1) / 2
}
