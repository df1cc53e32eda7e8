//! # Mancala
//!
//! Play a game of mancala. Its 14 holes form a ring, in the order: pits 1 to 6, A's bank, pits 7 to
//! 12, B's bank. Player A owns pits 1 to 6, and B owns 7 to 12. Pit `i` faces pit `13 - i`. Each
//! pit starts with 4 stones, the banks start empty, and B moves first.
//!
//! - The player to move picks a pit. If it is empty or the opponent's, nothing happens, and the
//!   same player picks again.
//! - Otherwise they take all its stones, and drop one into each following hole, skipping only the
//!   opponent's bank.
//! - If the last stone lands in their own bank, they move again. Otherwise the turn passes.
//! - If it lands in an empty pit of theirs, and the facing pit has stones, the stones of both pits
//!   go to their bank.
//!
//! **Input:** a line with the count of picks, from 0 to 25. Then a line for each pick, with a pit
//! from 1 to 12.
//!
//! **Output:** the stones in the 14 holes after the last pick, in the ring's order, on one line
//! with spaces between.
//!
//! **Our reading:** a full lap sows the emptied pit too, so 13 stones end there and capture. A
//! capture earns no extra turn. The game never ends, and no stones are swept up.
//!
//! ## Idea
//!
//! 1. Keep the holes in one array, in sowing order. The next hole is then the next index, modulo
//!    14.
//! 2. Play each pick by the rules, which are in `board.rs`.
//! 3. The array after the last pick is the answer.
//!
//! `--explain` also draws each step on stderr.
//!
//! Time and memory: O(picks), as no pick sows more than the 48 stones.

mod board;
mod explain;

use board::{Board, Pit};
use cp_io::{List, Usize, input};
use itertools::Itertools;

fn main() {
    let explaining = cp_io::flag("--explain");
    input! { picks: List<Usize<1, 12>> }
    cp_io::answer(play(picks, explaining).holes.iter().join(" "));
}

fn play(picks: Vec<usize>, explaining: bool) -> Board {
    let mut board = Board::new();
    for pick in picks {
        let (player, pit) = (board.to_move, Pit(pick));
        let outcome = board.play(pit);
        if explaining {
            cp_io::note(explain::step(player, pit, outcome, &board));
        }
    }
    board
}
