//! # W. Bubble shooter
//!
//! Coloured balls hang from the ceiling of a board with 9 rows of 11. A queue of balls is shot, in
//! order, each straight up a column of your choice, or wasted. A shot that meets its own colour
//! joins the groups of that colour around it: three or more pop, and two stay. Balls cut off from
//! the ceiling fall. How few shots clear the board? With `--explain`, also replay a win on stderr.
//!
//! No greedy rule is safe: it can pay to waste a ball that would pop, because the balls that it
//! spares may help a later shot. So `search` tries every line of play, except those that `bounds`
//! proves too slow to beat the best win so far. The answer is always exact.
//!
//! Time: exponential at worst. Memory: about 12 MB at most, and a byte for each ball of the queue.

mod board;
mod bounds;
mod cells;
mod explain;
mod queue;
mod search;
mod table;
#[cfg(test)]
mod tests;

use board::{Colour, Layout};
use cells::{COLUMNS, ROWS};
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
            cp_io::print(search::balls_used(&queue, &line));
        }
        None => cp_io::print("I am sorry"),
    }
}

fn parse_row(text: &str) -> Option<Vec<Option<Colour>>> {
    let cell = |symbol| if symbol == '.' { Some(None) } else { Colour::parse(symbol).map(Some) };
    (text.len() == COLUMNS).then(|| text.chars().map(cell).collect())?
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
