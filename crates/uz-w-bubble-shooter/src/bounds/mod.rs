//! Proves that a board cannot be cleared by a deadline, without searching.
//!
//! [`duties`] lists shots that every win must make, each with the last ball that can make it.
//! [`volley`] finds the first ball that could. A win needs a ball of its own for each duty, inside
//! that window, so if the duties cannot all be scheduled there is no win.

mod duties;
mod volley;

pub use self::duties::{Duty, Planner};
pub use self::volley::Volley;

use crate::queue::{Queue, Time};

/// No line of play clears the board before the deadline.
#[derive(Debug)]
pub struct CannotWin;

pub struct Scheduler<'a> {
    queue: &'a Queue,
    /// The round in which each ball was last given a duty. A new round so frees them all at once.
    taken_in: Vec<u64>,
    round: u64,
}

impl<'a> Scheduler<'a> {
    pub fn new(queue: &'a Queue) -> Self {
        Self { queue, taken_in: vec![0; queue.end() as usize + 1], round: 0 }
    }

    /// Schedules `duties`, and returns the least time that one has to spare.
    ///
    /// They come most urgent first, and each takes the earliest free ball in its window. That is
    /// never a mistake: a later duty that wanted this ball can also use any that this one could.
    pub fn slack(&mut self, duties: &[Duty], volley: &mut Volley) -> Result<Time, CannotWin> {
        self.round += 1;
        let mut slack = self.queue.end();
        for duty in duties {
            if duty.is_done(volley.board) {
                continue;
            }
            let mut time = volley.earliest(duty)?;
            if duty.needs_own_ball {
                while time <= duty.due && self.taken_in[time as usize] == self.round {
                    time = self.queue.after(time, duty.colour);
                }
                *self.taken_in.get_mut(time as usize).ok_or(CannotWin)? = self.round;
            }
            slack = slack.min(duty.due.checked_sub(time).ok_or(CannotWin)?);
        }
        Ok(slack)
    }
}
