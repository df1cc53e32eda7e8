//! An optimist's game, which nothing real can outrun.
//!
//! Each ball is fired up all columns at once. Whatever it could pop, or drop, stops blocking shots,
//! yet stays available to be hit or joined. So by any time, the volley has hit and popped all that
//! any real line of play could have.

use super::{CannotWin, Duty};
use crate::board::{Board, COLOURS, Layout};
use crate::cells::{CEILING, Cells, above, below, beside, flood, hidden_by};
use crate::queue::{Queue, Time};

/// All that could have happened by `time`.
#[derive(Clone, Copy)]
struct Progress {
    time: Time,
    hit: Cells,
    popped: Cells,
}

pub struct Volley<'a> {
    layout: &'a Layout,
    queue: &'a Queue,
    pub board: Board,
    now: Progress,
    history: Vec<Progress>,
    /// The balls that cannot be gone yet.
    blocking: Cells,
    hidden: Cells,
    /// The balls that a hit would still affect: a lone ball takes two hits, any other takes one.
    unspent: Cells,
}

impl<'a> Volley<'a> {
    pub fn new(layout: &'a Layout, queue: &'a Queue) -> Self {
        let (board, now) = (layout.start(), Progress { time: 0, hit: 0, popped: 0 });
        Self { layout, queue, board, now, history: Vec::new(), blocking: 0, hidden: 0, unspent: 0 }
    }

    pub fn start(&mut self, board: Board, time: Time) {
        self.board = board;
        self.now = Progress { time, hit: board.primed(), popped: 0 };
        self.history.clear();
        self.blocking = board.balls;
        self.hidden = hidden_by(board.balls);
        // A ball directly above one of its own colour is never the lowest in its column.
        let faces = self.layout.colours.iter().fold(0, |all, &own| all | (own & !above(own)));
        self.unspent = faces & board.balls;
    }

    /// The first ball that could do `duty`, unless that is too late. Plays no further than needed.
    pub fn earliest(&mut self, duty: &Duty) -> Result<Time, CannotWin> {
        let does_it = |step: &Progress| duty.is_met_by(step.hit, step.popped);
        if does_it(&self.now) {
            let first = self.history.iter().find(|step| does_it(step));
            return first.map(|step| step.time).ok_or(CannotWin);
        }
        while !does_it(&self.now) {
            self.fire_next(duty.due)?;
        }
        Ok(self.now.time)
    }

    /// The balls that could have been hit by `time`. Plays no further than needed.
    pub fn hit_by(&mut self, time: Time) -> Cells {
        while self.now.time < time && self.fire_next(time).is_ok() {}
        let last = self.history.iter().rfind(|step| step.time <= time);
        last.map_or(self.board.primed(), |step| step.hit)
    }

    fn fire_next(&mut self, limit: Time) -> Result<(), CannotWin> {
        let (layout, before) = (self.layout, self.now);
        let exposed = self.unspent & !self.hidden;
        let useful = COLOURS.iter().filter(|&&c| exposed & layout.colours[c as usize] != 0);
        let time =
            useful.map(|&colour| self.queue.after(before.time, colour)).min().ok_or(CannotWin)?;
        if time > limit {
            return Err(CannotWin);
        }
        let own = self.board.balls & layout.colours[self.queue.colour(time) as usize];
        let (first, second) = (exposed & own & !before.hit, exposed & own & before.hit);
        // A second hit lands one row lower, under the ball that the first left stuck.
        let joined = beside(below(first | below(second))) & own;
        let popping = second | joined | (first & (!layout.lone | above(beside(own))));
        let popped = before.popped | layout.whole_groups(popping & !before.popped);

        self.unspent &= !(second | (first & !layout.lone));
        if popped & self.blocking != 0 {
            // New stuck balls are ignored: they could only hold more up.
            let left = self.blocking & !popped;
            self.blocking = left & flood(CEILING, left | (below(left) & self.board.stuck));
            self.hidden = hidden_by(self.blocking);
        }
        self.now = Progress { time, hit: before.hit | first, popped };
        self.history.push(self.now);
        Ok(())
    }
}
