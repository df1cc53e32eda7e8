//! Branch and bound: a beam search finds good wins, and a depth-first search proves the best one.
//!
//! The numbered rules are those in the header of `main.rs`.

use crate::board::{Board, COLOURS, Layout};
use crate::bounds::{CannotWin, Duty, Planner, Scheduler, Volley};
use crate::cells::{self, Cells};
use crate::queue::{Queue, Time};
use crate::table::Table;
use std::borrow::Cow;

/// Bounds the beam's memory. Once it is this wide, the depth-first search runs to its end.
const WIDEST_BEAM: usize = 1 << 10;
/// How many boards the depth-first search may visit, for each place in the beam before it.
const VISITS_PER_PLACE: usize = 1000;
/// For the beam, one unit of time is worth as much as this many balls off the board.
const BALLS_PER_TIME: u32 = 4;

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

/// The depth-first search has used up its turn. That proves nothing about the board.
struct OutOfVisits;

/// Where a board gets its duties from. Those of an earlier board stay true, and planning is slow.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Inherit,
    Renew,
}

struct Search<'a> {
    on_win: &'a dyn Fn(usize),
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

/// The useful shots of a quickest win, if there is any win. `on_win` is told how many balls each
/// better win takes, as it is found.
pub fn quickest_win(layout: &Layout, queue: &Queue, on_win: &dyn Fn(usize)) -> Option<Vec<Shot>> {
    let mut search = Search {
        on_win,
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
        if search.exhaust(layout.start(), 0, &[], Plan::Renew).is_ok() {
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
    /// The shots worth trying, soonest first. By rule 1, they use the next ball of a colour.
    fn shots(&self, board: Board, time: Time) -> Vec<Shot> {
        let mut colours = COLOURS.map(|colour| (self.queue.after(time, colour), colour));
        colours.sort_unstable_by_key(|&(time, _)| time);
        let mut shots = Vec::with_capacity(cells::COLUMNS);
        for &(time, colour) in colours.iter().filter(|&&(time, _)| time < self.deadline) {
            let targets = board.targets(self.layout, colour);
            let shot_at = |target| Shot { time, target: cells::index(target) as u8 };
            shots.extend(cells::each(targets).map(shot_at));
            // Rule 3: every later shot would waste this ball.
            if board.harmless(self.layout, targets) != 0 {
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
            (self.on_win)(balls_used(self.queue, &line));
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
                } else if let Ok(cost) = self.cost(board, shot.time) {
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

    /// Ranks a board for the beam: less is better. A good board is reached early, has time to spare
    /// for its most urgent duty, and has few balls left. This is a guess, and only speed rests on
    /// it.
    fn cost(&mut self, board: Board, time: Time) -> Result<u32, CannotWin> {
        self.volley.start(board, time);
        let duties = self.planner.plan(&mut self.volley, self.deadline)?;
        let slack = self.scheduler.slack(&duties, &mut self.volley)?;
        let urgency = self.queue.end() - slack;
        Ok(BALLS_PER_TIME * (time + urgency) + board.balls.count_ones())
    }

    /// Tries every line from `board` that could beat the deadline.
    fn exhaust(
        &mut self,
        board: Board,
        time: Time,
        inherited: &[Duty],
        plan: Plan,
    ) -> Result<(), OutOfVisits> {
        if board.balls == 0 {
            self.record_win(time, self.line.clone());
            return Ok(());
        }
        // Rule 4.
        if time >= self.deadline || self.is_covered(board, time) {
            return Ok(());
        }
        self.visits_left = self.visits_left.checked_sub(1).ok_or(OutOfVisits)?;
        if let Ok(duties) = self.feasible_duties(board, time, inherited, plan) {
            self.branch(board, time, &duties)?;
        }
        self.searched.insert(board, time);
        Ok(())
    }

    /// Rules 2 and 3: whether `board` was searched, as it is or with one more harmless ball stuck on.
    fn is_covered(&self, board: Board, time: Time) -> bool {
        let was_searched_with =
            |more: Cells| self.searched.covers(Board { stuck: board.stuck | more, ..board }, time);
        let lowest = !cells::hidden_by(board.balls | board.stuck);
        let landings = cells::below(board.harmless(self.layout, lowest));
        was_searched_with(0) || cells::each(landings).any(was_searched_with)
    }

    /// Rules 5 to 7.
    fn feasible_duties<'d>(
        &mut self,
        board: Board,
        time: Time,
        inherited: &'d [Duty],
        plan: Plan,
    ) -> Result<Cow<'d, [Duty]>, CannotWin> {
        self.volley.start(board, time);
        // The inherited duties refute most boards, which then need no plan of their own.
        self.scheduler.slack(inherited, &mut self.volley)?;
        if plan == Plan::Inherit {
            return Ok(Cow::Borrowed(inherited));
        }
        let renewed = self.planner.plan(&mut self.volley, self.deadline)?;
        self.scheduler.slack(&renewed, &mut self.volley)?;
        Ok(Cow::Owned(renewed))
    }

    fn branch(&mut self, board: Board, time: Time, duties: &[Duty]) -> Result<(), OutOfVisits> {
        let old_deadline = self.deadline;
        let duty_cells = duties.iter().fold(0, |all, duty| all | duty.cells);
        for shot in self.shots(board, time) {
            let next = self.shoot(board, shot);
            // New duties seldom appear until an old one is done, or the deadline moves.
            let does_a_duty = (board.balls ^ next.balls) & duty_cells != 0;
            let has_news = does_a_duty || self.deadline != old_deadline;
            let plan = if has_news { Plan::Renew } else { Plan::Inherit };
            self.line.push(shot);
            let outcome = self.exhaust(next, shot.time, duties, plan);
            self.line.pop();
            outcome?;
        }
        Ok(())
    }
}
