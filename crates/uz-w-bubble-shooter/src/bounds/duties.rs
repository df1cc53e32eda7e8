//! The shots that every win must make.
//!
//! A group on the ceiling cannot fall, so it must be popped. If another group blocks every shot
//! that could do so, that one must go first. And if it touches something that outlasts it, it
//! cannot fall either: it must be popped too, by an earlier ball. The argument then repeats.

use super::{CannotWin, Volley};
use crate::board::{Board, COLOURS, Colour, Layout};
use crate::cells::{self, CEILING, Cells, above, around, below, beside, hidden_by};
use crate::queue::{Queue, Time};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    /// Pop the group in `cells`.
    Pop,
    /// Stick a ball under one of the lone balls in `cells`.
    Stick,
}

/// A duty holds for the board that it was planned on, and for every board that follows from it.
#[derive(Clone, Copy)]
pub struct Duty {
    action: Action,
    pub cells: Cells,
    pub colour: Colour,
    /// The last ball that can do it in time.
    pub due: Time,
    /// False if one shot might do both this and another duty.
    pub needs_own_ball: bool,
}

/// What a shot at one starting ball involves. All are sets of whole groups.
#[derive(Clone, Copy)]
struct Target {
    colour: Colour,
    /// In the shot's way.
    blockers: Cells,
    /// Held up for as long as the target is there.
    touching: Cells,
    /// What a shot can pop by landing under the target, or under a ball stuck to it.
    first_hit: Cells,
    second_hit: Cells,
}

/// A group that must be popped.
#[derive(Clone, Copy)]
struct Goal {
    group: Cells,
    due: Time,
    /// Still there when the shot is made, the group included.
    staying: Cells,
    /// Unable to fall until then.
    held: Cells,
    /// What else the shot might pop.
    together: Cells,
    /// If not empty, a ball must first stick under one of these.
    to_prime: Cells,
}

pub struct Planner<'a> {
    layout: &'a Layout,
    queue: &'a Queue,
    targets: Vec<Target>,
    goals: Vec<Goal>,
    /// A bit for each goal that has changed since it was last examined.
    changed: u128,
}

impl Duty {
    pub fn is_done(&self, board: Board) -> bool {
        self.is_met_by(board.primed() | !board.balls, !board.balls)
    }

    pub fn is_met_by(&self, hit: Cells, popped: Cells) -> bool {
        self.cells & (if self.action == Action::Stick { hit } else { popped }) != 0
    }
}

impl Target {
    fn new(layout: &Layout, ball: Cells) -> Self {
        let has_ball = |colour: &Colour| layout.colours[*colour as usize] & ball != 0;
        let colour = COLOURS.iter().copied().find(has_ball).unwrap_or(Colour::Red);
        let own = layout.colours[colour as usize];
        let lower = cells::each(layout.start().balls).filter(|&cell| hidden_by(cell) & ball != 0);
        Self {
            colour,
            blockers: layout.whole_groups(lower.sum()),
            touching: layout.whole_groups(around(layout.group(ball))),
            first_hit: layout.whole_groups(ball | (beside(below(ball)) & own)),
            second_hit: layout.whole_groups(ball | (beside(below(below(ball))) & own)),
        }
    }
}

impl<'a> Planner<'a> {
    pub fn new(layout: &'a Layout, queue: &'a Queue) -> Self {
        let targets = (0..128).map(|index| Target::new(layout, 1 << index)).collect();
        Self { layout, queue, targets, goals: Vec::new(), changed: 0 }
    }

    /// The duties for clearing the volley's board before `deadline`, most urgent first.
    pub fn plan(&mut self, volley: &mut Volley, deadline: Time) -> Result<Vec<Duty>, CannotWin> {
        self.goals.clear();
        self.changed = 0;
        let on_ceiling = self.layout.whole_groups(volley.board.balls & CEILING);
        self.require(on_ceiling, deadline, 0, on_ceiling);
        while self.changed != 0 {
            let index = self.changed.trailing_zeros() as usize;
            self.changed &= self.changed - 1;
            self.examine(volley, index)?;
        }
        Ok(self.duties())
    }

    /// Notes that each of `groups` must be popped before `deadline`, while `staying` is there.
    fn require(&mut self, mut groups: Cells, deadline: Time, staying: Cells, held: Cells) {
        while groups != 0 {
            let group = self.layout.group(groups);
            groups &= !group;
            let target = &self.targets[cells::index(group)];
            let due = self.queue.before(deadline, target.colour);
            let known = self.goals.iter().position(|goal| goal.group == group);
            let index = known.unwrap_or(self.goals.len());
            if known.is_none() {
                self.goals.push(Goal { group, due, staying: 0, held: 0, together: 0, to_prime: 0 });
            }
            let goal = &mut self.goals[index];
            if due < goal.due || (staying | group) & !goal.staying != 0 {
                goal.due = goal.due.min(due);
                goal.staying |= staying | group;
                goal.held |= held | target.touching;
                self.changed |= 1 << index;
            }
        }
    }

    /// Finds every target through which a goal can be popped, and requires what all of them need.
    ///
    /// Take this corner of a board, and the queue `# @ # @`, whose times are 1 to 4:
    ///
    /// ```text
    /// @@
    /// ##
    /// ```
    ///
    /// `@@` is on the ceiling, so it is a goal, due by the last `@`: time 4.
    ///
    /// 1. Both its balls are `reachable`: nothing that is `staying` lies under them, and the volley
    ///    hits them in time.
    /// 2. It is not lone, so a first hit on either pops it. Those two are the `ways`.
    /// 3. Each way has `##` among its `blockers`. And `##` is `touching` it, so cannot fall first.
    ///    What holds for every way goes into `must_pop`.
    /// 4. `##` so becomes a goal, due by the last `#` before time 4, which is time 3.
    ///
    /// Were the goal one lone `@`, only a second hit could pop it. It then `needs_priming` by an
    /// earlier `@`, at time 2, and `##` must go before that one: at time 1.
    fn examine(&mut self, volley: &mut Volley, index: usize) -> Result<(), CannotWin> {
        let board = volley.board;
        let Goal { group, due, staying, held, .. } = self.goals[index];
        let colour = self.targets[cells::index(group)].colour;
        let own = board.balls & self.layout.colours[colour as usize];
        let lone = self.layout.lone;
        let open = own & !above(own) & !hidden_by(staying) & (group | !staying);
        let reachable = open & volley.hit_by(due);
        // A shot pops the group that it lands under, unless that is lone and nothing joins from the
        // side. It also pops the groups that it lands beside.
        let direct = group & (!lone | above(beside(own)));
        let by_first_hit = reachable & !board.primed() & (direct | above(beside(group)));
        let can_be_primed = reachable & lone & volley.hit_by(due.saturating_sub(1));
        let by_second_hit = can_be_primed & (group | above(above(beside(group))));
        let ways = by_first_hit | by_second_hit;
        if ways == 0 || due == 0 {
            return Err(CannotWin);
        }
        let (mut must_pop, mut together) = (board.balls, 0);
        for way in cells::each(ways) {
            let target = &self.targets[cells::index(way)];
            must_pop &= target.blockers & (held | target.touching);
            together |= if way & by_first_hit != 0 { target.first_hit } else { 0 };
            together |= if way & by_second_hit != 0 { target.second_hit } else { 0 };
        }
        let needs_priming = by_first_hit == 0 && ways & board.primed() == 0;
        self.goals[index].together = together;
        self.goals[index].to_prime = if needs_priming { ways } else { 0 };
        let first_shot = if needs_priming { self.queue.before(due, colour) } else { due };
        self.require(must_pop, first_shot, staying, held);
        Ok(())
    }

    /// Of the goals that might share a shot, only the first is given a ball of its own.
    fn duties(&self) -> Vec<Duty> {
        let mut duties = Vec::with_capacity(2 * self.goals.len());
        let (mut counted, mut primed) = (0, 0);
        for goal in &self.goals {
            let colour = self.targets[cells::index(goal.group)].colour;
            let (cells, due, needs_own_ball) = (goal.group, goal.due, goal.together & counted == 0);
            counted |= if needs_own_ball { cells } else { 0 };
            duties.push(Duty { action: Action::Pop, cells, colour, due, needs_own_ball });
            if goal.to_prime != 0 && goal.to_prime & primed == 0 {
                let (cells, due) = (goal.to_prime, self.queue.before(due, colour));
                primed |= cells;
                duties.push(Duty {
                    action: Action::Stick,
                    cells,
                    colour,
                    due,
                    needs_own_ball: true,
                });
            }
        }
        duties.sort_unstable_by_key(|duty| duty.due);
        duties
    }
}
