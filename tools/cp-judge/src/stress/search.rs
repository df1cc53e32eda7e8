//! Searches for an input that a program gets wrong.

use crate::process::parallel::{cores, locked};
use crate::program::runnable::Program;
use crate::suite::helpers::Helpers;
use crate::suite::session::Session;
use crate::verdict::case::TestCase;
use crate::verdict::judge::{Judge, Judgement};
use crate::verdict::rules::PROBED_CASES;
use anyhow::{Result, bail, ensure};
use cp_workspace::{Fingerprint, Limits, Task, describe};
use std::collections::{HashMap, HashSet};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fmt, thread};

pub struct Search {
    pub judge: Judge,
    pub helpers: Helpers,
    pub first_seed: u64,
    pub runs: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum InputKind {
    Corner,
    Seed(u64),
    Largest,
    Shrunk,
}

pub struct Found {
    pub case: TestCase,
    pub judgement: Judgement,
    pub kind: InputKind,
}

/// What was tried.
#[derive(Default)]
pub struct Tally {
    /// The first turn on which each input came up.
    first_turns: HashMap<Fingerprint, u64>,
    /// The first two different inputs that the generator gave.
    generated: HashSet<Fingerprint>,
    pub largest: usize,
}

impl Tally {
    pub fn distinct(&self) -> usize {
        self.first_turns.len()
    }

    /// Returns whether no earlier turn has had this input.
    fn count(&mut self, input: &[u8], kind: InputKind, turn: u64) -> bool {
        let input = Fingerprint::of_bytes(input);
        if matches!(kind, InputKind::Seed(_)) && !self.generator_varies() {
            self.generated.insert(input);
        }
        self.largest += usize::from(kind == InputKind::Largest);
        let first = self.first_turns.entry(input).or_insert(turn);
        *first = turn.min(*first);
        *first == turn
    }

    fn generator_varies(&self) -> bool {
        self.generated.len() > 1
    }
}

impl Search {
    /// `None` if there is no generator, or no way to tell a right answer.
    pub fn new(
        session: &Session,
        task: &Task,
        program: Program,
        first_seed: u64,
        runs: u64,
    ) -> Result<Option<Self>> {
        let rules = session.untried_rules(task)?;
        let Some(helpers) = Helpers::of(session, task)? else { return Ok(None) };
        if helpers.reference.is_none() && rules.has_checker() {
            session.notes.give(
                "there is no reference solution, so the checker gets the program's own output as the \
                 answer too; this shows that an output is valid, but not that it is the best",
            );
        } else if helpers.reference.is_none() && !rules.is_dialogue() {
            return Ok(None);
        }
        let judge = session.judge(task, &rules, program)?;
        let mut search = Self { judge, helpers, first_seed, runs };
        if rules.has_checker() {
            search.judge.rules = session.rules(task, &search.probes())?;
        }
        if search.helpers.reference.is_some() && !rules.is_dialogue() {
            search.check_reference(&session.answered_samples(task)?)?;
        }
        Ok(Some(search))
    }

    /// A brute force may be right only for small inputs, so one sample that it gets right is enough.
    fn check_reference(&self, samples: &[TestCase]) -> Result<()> {
        let mut first_fault = None;
        for sample in samples {
            match self.helpers.on_sample(&self.judge.rules, sample)? {
                Some((_, true)) => return Ok(()),
                Some((answer, false)) => {
                    first_fault = first_fault.or(Some(self.helpers.wrong_on(sample, &answer)))
                }
                None => {}
            }
        }
        first_fault.map_or(Ok(()), Err)
    }

    /// Cases to try the checker on, which do not depend on the search's seed.
    fn probes(&self) -> Vec<TestCase> {
        let Self { judge, helpers, .. } = self;
        let own_output = |input: &[u8]| {
            let run = judge.program.run_to_success(input, judge.limits);
            run.ok().map(|run| run.stdout)
        };
        let probe = |seed| {
            let input = helpers.generate(seed, Limits::HELPER).ok()?;
            let mut answer = helpers.answer(&input, Limits::HELPER).ok()?;
            if answer.is_none() && !judge.rules.is_dialogue() {
                answer = own_output(&input);
            }
            Some(TestCase::new("probe", input, answer))
        };
        (1..=PROBED_CASES as u64).map_while(probe).collect()
    }

    /// Judges on `jobs` threads. The failure is the first in order, however they are scheduled.
    /// `progress` is told how many inputs have been started. An error means that another
    /// program failed, such as the generator.
    pub fn find(&self, jobs: usize, progress: &dyn Fn(u64)) -> Result<(Tally, Option<Found>)> {
        let (next, end) = (AtomicU64::new(0), AtomicU64::new(self.turns()));
        let tally = Mutex::new(Tally::default());
        let work = |progress: &dyn Fn(u64)| loop {
            let turn = next.fetch_add(1, Relaxed);
            if turn >= end.load(Relaxed) {
                return None;
            }
            progress(turn + 1);
            if let Some(outcome) = self.take_turn(turn, &tally).transpose() {
                end.fetch_min(turn, Relaxed);
                return Some((turn, outcome));
            }
        };
        let first = thread::scope(|scope| {
            let others: Vec<_> = (1..jobs).map(|_| scope.spawn(|| work(&|_| ()))).collect();
            let own = work(progress);
            let others = others.into_iter().map(|other| other.join().expect("a worker panicked"));
            others.chain([own]).flatten().min_by_key(|(turn, _)| *turn)
        });
        let tally = std::mem::take(&mut *locked(&tally));
        let found = first.map(|(_, outcome)| outcome).transpose()?;
        match &found {
            None => ensure!(
                self.runs == 1 || tally.generator_varies(),
                "the generator gave the same input every time; it must use the seed that it gets as \
                 its last argument, or you can pass --runs 1"
            ),
            Some(Found { case, kind, .. }) => ensure!(
                self.helpers.validator.is_some() || !case.input.trim_ascii().is_empty(),
                "the generator printed nothing as {kind}; if an empty input is valid, pass a \
                 --validator that accepts it"
            ),
        }
        Ok((tally, found))
    }

    /// How many inputs to judge at once, unless the user says.
    pub fn usual_jobs(&self) -> usize {
        let Self { judge, helpers, .. } = self;
        let needs_shell =
            judge.program.needs_shell() || judge.rules.needs_shell() || helpers.needs_shell();
        // More than the cores, as a job leaves its core idle between two programs.
        if needs_shell { 1 } else { cores() + 2 }
    }

    pub fn turns(&self) -> u64 {
        self.runs.saturating_add((self.helpers.corners.len() + self.helpers.largest.len()) as u64)
    }

    fn take_turn(&self, turn: u64, tally: &Mutex<Tally>) -> Result<Option<Found>> {
        let Helpers { corners, largest, .. } = &self.helpers;
        let (input, kind) = match turn.checked_sub(corners.len() as u64) {
            None => (corners[turn as usize].clone().into(), InputKind::Corner),
            Some(run) if run < self.runs => self.generate(run)?,
            Some(run) => (largest[(run - self.runs) as usize].clone().into(), InputKind::Largest),
        };
        if kind == InputKind::Largest {
            let answer = self.helpers.answer_to_largest(&input, &self.judge.notes)?;
            let Some(answer) = answer else { return Ok(None) };
            locked(tally).count(&input, kind, turn);
            return self.judged(input, Some(answer), kind);
        }
        let is_new = locked(tally).count(&input, kind, turn);
        if is_new { self.try_given(input, kind) } else { Ok(None) }
    }

    pub(super) fn generate(&self, run: u64) -> Result<(Vec<u8>, InputKind)> {
        let seed = self.first_seed.wrapping_add(run);
        Ok((self.helpers.generate(seed, Limits::HELPER)?, InputKind::Seed(seed)))
    }

    /// Judges an input that should be valid. If the validator rejects it, that is an error.
    pub(super) fn try_given(&self, input: Vec<u8>, kind: InputKind) -> Result<Option<Found>> {
        if !self.helpers.trusts_generator
            && let Some(objection) = self.helpers.objection(&input, Limits::HELPER)?
        {
            bail!("the validator rejects {kind}: {objection}");
        }
        match self.helpers.answer(&input, Limits::HELPER) {
            Ok(expected) => self.judged(input, expected, kind),
            // The fault may be the generator's, so the input is shown too.
            Err(error) => {
                let (cause, input) = (format!("{error:#}"), describe::input(&input));
                bail!(
                    "the reference gave no answer for {kind}: {}\n{}",
                    cause.trim_end(),
                    input.trim_end()
                )
            }
        }
    }

    fn judged(
        &self,
        input: Vec<u8>,
        answer: Option<Vec<u8>>,
        kind: InputKind,
    ) -> Result<Option<Found>> {
        let case = TestCase::new(&kind.to_string(), input, answer);
        let judgement = self.judge.judge_quickly(&case)?;
        Ok((!judgement.is_accepted()).then_some(Found { case, judgement, kind }))
    }
}

impl fmt::Display for InputKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Corner => write!(f, "a corner case"),
            Self::Seed(seed) => write!(f, "the input of seed {seed}"),
            Self::Largest => write!(f, "one of the largest inputs"),
            Self::Shrunk => write!(f, "a shrunk input"),
        }
    }
}
