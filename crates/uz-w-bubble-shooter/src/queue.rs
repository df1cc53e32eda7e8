//! The balls waiting to be shot.

use crate::board::{ByColour, Colour};
use crate::cells::{COLUMNS, ROWS};

/// A ball's place in the queue, from 1, and so the moment just after it is shot.
pub type Time = u32;

/// Later than every real time.
pub const NEVER: Time = Time::MAX;

/// Every shot that does something pops a group or sticks to a lone ball, once.
const MOST_USEFUL_SHOTS: usize = 2 * ROWS * COLUMNS;

pub struct Queue {
    /// The colour of each ball kept, and its number in the input, from 1.
    balls: Vec<(Colour, usize)>,
    /// For each time, the first ball after it.
    next: Vec<ByColour<Time>>,
    /// For each time, the last ball up to it.
    latest: Vec<ByColour<Time>>,
}

impl Queue {
    /// Keeps only the balls that can matter, so that a huge queue costs little memory.
    ///
    /// Reaching a board sooner is never worse, as balls can be wasted. So each useful shot takes
    /// the next ball of its colour, and a ball matters only if few enough such steps lead to it.
    pub fn new(colours: &[Colour]) -> Self {
        let mut balls = Vec::new();
        let mut steps_to_next = [1; 4];
        for (index, &colour) in colours.iter().enumerate() {
            let steps = steps_to_next[colour as usize];
            if steps <= MOST_USEFUL_SHOTS {
                balls.push((colour, index + 1));
            }
            steps_to_next = steps_to_next.map(|other| other.min(steps + 1));
            steps_to_next[colour as usize] = steps + 1;
        }
        let mut next = vec![[NEVER; 4]; balls.len() + 1];
        let mut latest = vec![[0; 4]; balls.len() + 1];
        for (time, &(colour, _)) in balls.iter().enumerate() {
            latest[time + 1] = latest[time];
            latest[time + 1][colour as usize] = time as Time + 1;
        }
        for (time, &(colour, _)) in balls.iter().enumerate().rev() {
            next[time] = next[time + 1];
            next[time][colour as usize] = time as Time + 1;
        }
        Self { balls, next, latest }
    }

    pub fn end(&self) -> Time {
        self.balls.len() as Time
    }

    /// The first ball of `colour` after `time`, or `NEVER`.
    pub fn after(&self, time: Time, colour: Colour) -> Time {
        self.next[time as usize][colour as usize]
    }

    /// The last ball of `colour` before `time`, or 0.
    pub fn before(&self, time: Time, colour: Colour) -> Time {
        self.latest[time.saturating_sub(1) as usize][colour as usize]
    }

    pub fn colour(&self, time: Time) -> Colour {
        self.balls[time as usize - 1].0
    }

    /// How many balls of the input are used up by `time`.
    pub fn shots(&self, time: Time) -> usize {
        self.balls[time as usize - 1].1
    }
}
