//! Branch and bound: a beam search finds good wins, and a depth-first search proves the best one.

use crate::board::{Board, COLOURS, Layout};
use crate::bounds::{Duty, Planner, Scheduler, Volley};
use crate::cells::{self, Cells};
use crate::queue::{Queue, Time};
use crate::table::Table;
use std::borrow::Cow;

/// Bounds the beam's memory. Once it is this wide, the depth-first search runs to its end.
const WIDEST_BEAM: usize = 1 << 10;
/// How many boards the depth-first search may visit, for each place in the beam before it.
const VISITS_PER_PLACE: usize = 1000;

/// A shot that does something. All other balls are wasted.
#[derive(Clone, Copy)]
pub struct Shot {
    pub time: Time,
    /// The index of the ball that it hits. A byte keeps the beam's many lines small.
    target: u8,
}

impl Shot {
    pub fn target(self) -> Cells {
        1 << self.target
    }
}

struct Search<'a> {
    layout: &'a Layout,
    queue: &'a Queue,
    planner: Planner<'a>,
    volley: Volley<'a>,
    scheduler: Scheduler<'a>,
    searched: Table,
    best: Option<Vec<Shot>>,
    /// Only a win before this time improves on `best`.
    deadline: Time,
    line: Vec<Shot>,
    visits_left: usize,
}

/// A board in the beam, and the line that led to it.
struct Candidate {
    board: Board,
    time: Time,
    line: Vec<Shot>,
}

/// The useful shots of a quickest win, if there is any win.
pub fn quickest_win(layout: &Layout, queue: &Queue) -> Option<Vec<Shot>> {
    let mut search = Search {
        layout,
        queue,
        planner: Planner::new(layout, queue),
        volley: Volley::new(layout, queue),
        scheduler: Scheduler::new(queue),
        searched: Table::new(),
        best: None,
        deadline: queue.end() + 1,
        line: Vec::new(),
        visits_left: 0,
    };
    // The two take turns with growing effort. The table keeps what the proof has finished so far.
    let mut width = 1;
    loop {
        search.beam(width);
        search.visits_left =
            if width < WIDEST_BEAM { width * VISITS_PER_PLACE } else { usize::MAX };
        if search.exhaust(layout.start(), 0, &[], true).is_some() {
            return search.best;
        }
        width *= 4;
    }
}

/// How many balls `line` takes from the queue, the wasted ones too.
pub fn balls_used(queue: &Queue, line: &[Shot]) -> usize {
    line.last().map_or(0, |shot| queue.shots(shot.time))
}

impl Search<'_> {
    /// The shots worth trying, soonest first. Only the next ball of each colour is: a later one
    /// gives the same board later.
    fn shots(&self, board: Board, time: Time) -> Vec<Shot> {
        let mut colours = COLOURS.map(|colour| (self.queue.after(time, colour), colour));
        colours.sort_unstable_by_key(|&(time, _)| time);
        let mut shots = Vec::with_capacity(cells::COLUMNS);
        for &(time, colour) in colours.iter().filter(|&&(time, _)| time < self.deadline) {
            let targets = board.targets(self.layout, colour);
            let shot_at = |target| Shot { time, target: cells::index(target) as u8 };
            shots.extend(cells::each(targets).map(shot_at));
            // Every later shot wastes this ball, which is never better than a harmless use of it.
            if board.has_harmless_shot(self.layout, targets) {
                break;
            }
        }
        shots
    }

    fn shoot(&self, board: Board, shot: Shot) -> Board {
        board.shoot(self.layout, self.queue.colour(shot.time), shot.target())
    }

    fn record_win(&mut self, time: Time, line: Vec<Shot>) {
        if time < self.deadline {
            self.deadline = time;
            self.best = Some(line);
        }
    }

    /// Follows only the `width` most promising boards at each depth. It may miss the best win.
    fn beam(&mut self, width: usize) {
        let mut layer = vec![Candidate { board: self.layout.start(), time: 0, line: Vec::new() }];
        while !layer.is_empty() {
            let mut children = Vec::new();
            for parent in &layer {
                for shot in self.shots(parent.board, parent.time) {
                    children.push((self.shoot(parent.board, shot), shot, parent));
                }
            }
            children.sort_unstable_by_key(|(board, shot, _)| (board.key(), shot.time));
            children.dedup_by_key(|(board, ..)| board.key());
            let mut ranked = Vec::new();
            for (board, shot, parent) in children {
                if board.balls == 0 {
                    self.record_win(shot.time, [&parent.line[..], &[shot]].concat());
                } else if let Some(cost) = self.cost(board, shot.time) {
                    ranked.push((cost, board, shot, parent));
                }
            }
            ranked.sort_unstable_by_key(|entry| entry.0);
            layer = (ranked.iter().take(width))
                .map(|&(_, board, shot, parent)| Candidate {
                    board,
                    time: shot.time,
                    line: [&parent.line[..], &[shot]].concat(),
                })
                .collect();
        }
    }

    /// Ranks a board for the beam: less is better. `None` if it cannot beat the deadline.
    fn cost(&mut self, board: Board, time: Time) -> Option<u32> {
        let duties = self.planner.plan(board, self.deadline)?;
        self.volley.start(board, time);
        let slack = self.scheduler.slack(&duties, &mut self.volley)?;
        Some(4 * (self.queue.end() - slack + time) + board.balls.count_ones())
    }

    /// Tries every line from `board` that could beat the deadline. `None` if visits ran out first.
    fn exhaust(&mut self, board: Board, time: Time, duties: &[Duty], stale: bool) -> Option<()> {
        if board.balls == 0 {
            self.record_win(time, self.line.clone());
        } else if time < self.deadline && !self.searched.covers(board, time) {
            self.visits_left = self.visits_left.checked_sub(1)?;
            self.volley.start(board, time);
            // The inherited duties refute most boards, which then need no plan of their own.
            let mut duties = self.if_feasible(Some(Cow::Borrowed(duties)));
            if stale && duties.is_some() {
                let fresh = self.planner.plan(board, self.deadline);
                duties = self.if_feasible(fresh.map(Cow::Owned));
            }
            if let Some(duties) = duties {
                self.branch(board, time, &duties)?;
            }
            self.searched.insert(board, time);
        }
        Some(())
    }

    fn if_feasible<'d>(&mut self, duties: Option<Cow<'d, [Duty]>>) -> Option<Cow<'d, [Duty]>> {
        duties.filter(|duties| self.scheduler.slack(duties, &mut self.volley).is_some())
    }

    fn branch(&mut self, board: Board, time: Time, duties: &[Duty]) -> Option<()> {
        let deadline = self.deadline;
        // Old duties stay true, and new ones seldom appear until one of them is done.
        let planned = duties.iter().fold(0, |all, duty| all | duty.cells);
        for shot in self.shots(board, time) {
            let next = self.shoot(board, shot);
            let stale = (board.balls ^ next.balls) & planned != 0 || deadline != self.deadline;
            self.line.push(shot);
            let finished = self.exhaust(next, shot.time, duties, stale);
            self.line.pop();
            finished?;
        }
        Some(())
    }
}
