//! # W. Bubble shooter
//!
//! Coloured balls hang from the top of a board, and a queue of balls is shot at them from below.
//! How few shots clear the board? The statement leaves much open; these rules are our reading.
//!
//! 1. Balls touch on four sides, not diagonally. A group is a largest connected set of one colour.
//! 2. Balls with no path of touching balls to the top row fall and vanish, before the first shot
//!    and after each.
//! 3. The queue is shot in order. Any ball may be wasted, and it still counts as a shot.
//! 4. A shot flies straight up a column of your choice. If the column is empty, or its lowest ball
//!    has another colour, the shot is lost.
//! 5. Otherwise it settles just under that ball, even below the ninth row, and joins every group of
//!    its colour that it touches. If that makes 3 or more balls, they vanish; 2 stay.
//!
//! **Input:** 9 lines of 11 characters, the top row first: `@`, `#`, `$` and `&` are the four
//! colours, and `.` is an empty cell. Then a line with the length of the queue, which has no stated
//! limit. Then a line with the queue's balls, with spaces between.
//!
//! **Output:** the fewest shots that leave the board empty, which may be 0. If the queue cannot do
//! it, `I am sorry`.
//!
//! ## Idea
//!
//! No greedy rule is safe: it can pay to waste a ball that would pop, because the balls that it
//! spares may help a later shot. So we try every line of play but those proved too slow to beat the
//! best win so far. The answer is always exact. `--explain` also replays a win on stderr.
//!
//! Read in this order: `cells` (the bitboard), `board` (the rules), `queue`, and `search`, from
//! `exhaust`. The rest only saves time: `table`, and `bounds`, with `volley` before `duties`.
//!
//! Time: exponential at worst. Memory: about 12 MB at most, and a byte for each ball of the queue.

mod board;
mod bounds;
mod cells;
mod explain;
mod queue;
mod search;
mod table;

use board::{Colour, Layout, parse_row};
use cells::ROWS;
use cp_io::{Int, input, token};
use queue::Queue;

fn main() {
    let explaining = cp_io::flag("--explain");
    input! {
        rows: with token("a row of 11 from @ # $ & and .", parse_row).times(ROWS as u64),
        count: Int,
    }
    let balls = read_balls(count);
    let (layout, queue) = (Layout::new(&rows), Queue::new(&balls));
    match search::quickest_win(&layout, &queue) {
        Some(line) => {
            if explaining {
                explain::replay(&layout, &queue, &balls, &line);
            }
            cp_io::answer(search::balls_used(&queue, &line));
        }
        None => cp_io::answer("I am sorry"),
    }
}

/// The balls may come with or without spaces between them.
fn read_balls(count: u64) -> Vec<Colour> {
    let mut balls = Vec::new();
    while let missing @ 1.. = count - balls.len() as u64 {
        let parse = |text: &str| -> Option<Vec<Colour>> {
            (text.len() as u64 <= missing).then(|| text.chars().map(Colour::parse).collect())?
        };
        input! { more: with token("a ball, one of @ # $ &", parse) }
        balls.extend(more);
    }
    balls
}
