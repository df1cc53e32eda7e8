//! # W. Bubble shooter
//!
//! Coloured balls hang from the top of a board, and a queue of balls is shot at them from below.
//! How few shots clear the board?
//!
//! **Input:** 9 lines of 11 characters, the top row first: `@`, `#`, `$` and `&` are the four
//! colours, and `.` is an empty cell. Then a line with the length of the queue, which has no stated
//! limit. Then a line with the queue's balls, with spaces between.
//!
//! **Output:** the fewest shots that leave the board empty, which may be 0. If the queue cannot do
//! it, `I am sorry`.
//!
//! **Our reading:** the original statement omits many rules, so these are our best guess.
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
//! ## Idea
//!
//! The examples show the top left corner of a board. A ball's *time* is its place in the queue.
//!
//! ### The plain search
//!
//! For each ball in turn, try wasting it, and try it in each of the 11 columns. The answer is the
//! earliest time at which any line of play has an empty board. No greedy rule can replace this, as
//! it can pay to waste a ball that would pop:
//!
//! ```text
//! ##@    queue # @ #    Popping ## at once drops the lower @, and the other is left alone.
//! .@.                   Wasting that ball lets one @ join both, and the last # then wins.
//! ```
//!
//! That is up to 12 choices a ball, far too many. Each rule below skips lines, and is safe because
//! some quickest win is always left.
//!
//! ### 1. Use only the next ball of each colour
//!
//! Reaching a board sooner is never worse, as we can then waste balls until the later time. So a
//! move is a colour and a column, and it takes the first ball of that colour that is left.
//!
//! ```text
//! @@     queue # @ @ @    The only move is @ at time 2. Times 3 and 4 give the same board later.
//! ```
//!
//! ### 2. Search no board twice
//!
//! By the same argument, a board that was searched from some time needs no search from that time or
//! a later one. `table.rs` remembers them.
//!
//! ```text
//! @@.@@.##    queue @ @ #    Left then right, or right then left, leaves the same ##.
//! ```
//!
//! ### 3. Do not waste a ball that can stick harmlessly
//!
//! A ball that sticks under a lone one saves a shot later. It can do harm only by holding up a
//! group beside it. Where it cannot, wasting it is never better than sticking it.
//!
//! ```text
//! @.##    queue @ # @    Stick the first @. No line that starts by popping ## is tried.
//! ```
//!
//! For the same reason, a board needs no search if it was searched with one more such ball on it.
//!
//! ```text
//! @.##    queue @ # @    Sticking left and popping ## leaves the left @ with a ball stuck on.
//! ...@                   Sticking right and popping ## leaves it bare, which cannot be better.
//! ```
//!
//! ### 4. Beat the best win so far
//!
//! Once a win is known, its time is a *deadline*, and only earlier balls matter. The other rules
//! bite harder the nearer the deadline is. So we first look for a good win with a beam search,
//! which follows only the most promising boards. It proves nothing, and so can spoil nothing.
//!
//! ```text
//! @@.##    queue @ # @ #    After the win at time 2, the balls at 3 and 4 are never tried.
//! ```
//!
//! ### 5. Give up when a group cannot be popped in time
//!
//! A group on the ceiling never falls, so every win must pop it: that is a *duty*. It is due by the
//! last ball of its colour before the deadline. A group that blocks every shot at it, and cannot
//! fall first, is a duty too, and is due earlier still. `bounds/duties.rs` finds them.
//!
//! ```text
//! @@     queue @ #    @@ is due at time 1. ## is due before that, when there is no ball: no win.
//! ##
//! ```
//!
//! ### 6. Give up when the duties cannot each have a ball
//!
//! Play an optimist's game, in which each ball goes up all columns at once. No real play does a
//! duty sooner, so this gives each duty an earliest time (`bounds/volley.rs`). Each duty then needs
//! a ball of its own between that time and when it is due (`bounds/mod.rs`).
//!
//! ```text
//! @@.@@    queue @ #    Either group can go at time 1, but not both: no win.
//! ```
//!
//! ### 7. Ignore shots that cannot be made in time
//!
//! Rule 5 makes a group a duty only if it blocks every shot at another group. A shot that even the
//! optimist cannot make in time need not count, and so more duties are found.
//!
//! ```text
//! @@@    queue # @ $    @@@ is due at time 2, but its right column is blocked until time 3.
//! ##$                   ## blocks both other columns, so it is a duty, due at time 1.
//! ..$
//! ```
//!
//! ### The answer
//!
//! When every line has been followed or skipped, the best win found is the answer, and it is exact.
//! `search.rs` has the search, `board.rs` the rules, and `cells.rs` the board as the bits of one
//! integer.
//!
//! `--explain` replays the win on stderr. With that flag, or at a terminal, a search that takes
//! over a second also reports each better win as it is found.
//!
//! Time: exponential at worst. Memory: about 12 MB at most, and a byte for each ball of the queue.

mod board;
mod bounds;
mod cells;
mod explain;
mod progress;
mod queue;
mod search;
mod table;

use board::{Colour, Layout, parse_row};
use cells::ROWS;
use cp_io::{Int, input, token};
use queue::Queue;
use std::io::{self, IsTerminal};

fn main() {
    let explaining = cp_io::flag("--explain");
    input! {
        rows: with token("a row of 11 from @ # $ & and .", parse_row).times(ROWS as u64),
        count: Int,
    }
    let balls = read_balls(count);
    let (layout, queue) = (Layout::new(&rows), Queue::new(&balls));
    let win = if explaining || io::stderr().is_terminal() {
        progress::quickest_win(&layout, &queue)
    } else {
        search::quickest_win(&layout, &queue, &|_| ())
    };
    match win {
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
