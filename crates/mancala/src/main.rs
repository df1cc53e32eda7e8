//! # Mancala
//!
//! Player A owns pits 1 to 6 and player B pits 7 to 12; each pit starts with 4 stones, and each
//! player has an empty bank. B starts. A player empties one of their pits and sows its stones one
//! by one into the following holes, skipping the opponent's bank. If the last stone lands in their
//! bank, they move again. If it lands in an empty pit of theirs that faces stones, both pits go to
//! their bank. A pick of an empty pit, or of the opponent's, is ignored. Given the picks, print the
//! holes in the order 1 to 6, A, 7 to 12, B. With `--explain`, also draw each step on stderr.
//!
//! That order is also the sowing order, so the board is one ring of 14 holes, and we simulate.
//!
//! Time and memory: O(picks), as no pick sows more than the 48 stones.

mod board;
mod explain;

use board::{Board, Pit};
use cp_io::{Int, List, input};
use itertools::Itertools;

fn main() {
    let explaining = cp_io::flag("--explain");
    input! { picks: List<Int<1, 12>> }
    let mut board = Board::new();
    for pick in picks {
        let (player, pit) = (board.to_move, Pit(pick as usize));
        let outcome = board.play(pit);
        if explaining {
            cp_io::note(explain::step(player, pit, outcome, &board));
        }
    }
    cp_io::print(board.holes.iter().join(" "));
}
