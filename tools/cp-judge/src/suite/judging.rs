//! The one loop over cases: many programs, each on a suite.

use super::Suite;
use super::session::Session;
use crate::process::parallel::{cores, in_parallel};
use crate::program::compile_error::CompileError;
use crate::program::runnable::Program;
use crate::verdict::case::TestCase;
use crate::verdict::explanation::Explanation;
use crate::verdict::judge::{Judge, Verdict};
use crate::verdict::result::CaseResult;
use anyhow::{Context, Result};
use cp_workspace::Fingerprint;
use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A program to judge on a suite.
pub struct Entry<'a> {
    pub suite: &'a Suite,
    pub program: &'a Program,
    /// Its results so far, under the same rules. Those cases are not run again.
    pub earlier: &'a [CaseResult],
}

/// A function that is told how many runs have started, and how many there are in all.
pub type OnProgress<'a> = &'a (dyn Fn(usize, usize) + Sync);

pub enum Plan<'a> {
    /// One run at a time, on every case. The function is told of each result as it comes.
    InOrder(&'a mut dyn FnMut(&TestCase, &CaseResult)),
    /// Side by side, on every case.
    EveryCase(OnProgress<'a>),
    /// Side by side, and each program only until it fails.
    ToFirstFailure,
}

/// How a program did.
#[derive(Clone)]
pub enum Outcome {
    /// With its results, in the cases' order.
    Ran(Vec<CaseResult>),
    CompileError(CompileError),
    /// With a cause that is not the program's fault, such as a missing compiler or a broken checker.
    NotJudged(String),
}

/// An entry that is being judged.
struct Run<'a> {
    suite: &'a Suite,
    judge: Judge,
    debug: bool,
    known: HashMap<Fingerprint, CaseResult>,
    /// The index of the first case that it is known to fail.
    first_failure: AtomicUsize,
}

/// An outcome for each of `entries`.
pub fn judge_all(session: &Session, entries: &[Entry], mut plan: Plan) -> Vec<Outcome> {
    let mut runs: Vec<_> = entries.iter().map(|entry| Run::new(session, entry)).collect();
    let mut ready: Vec<_> = runs.iter_mut().flatten().collect();
    match plan {
        Plan::InOrder(_) => {}
        Plan::EveryCase(progress) => try_side_by_side(&mut ready, false, progress),
        Plan::ToFirstFailure => try_side_by_side(&mut ready, true, &|_, _| ()),
    }
    let mut finish = |run: Result<Run>| run?.finish(&mut plan).map(Outcome::Ran);
    runs.into_iter().map(|run| finish(run).unwrap_or_else(Outcome::not_judged)).collect()
}

pub fn judge_one(session: &Session, entry: Entry, plan: Plan) -> Outcome {
    judge_all(session, &[entry], plan).remove(0)
}

/// Programs that run side by side slow each other, so each gets twice the time. A result is not kept
/// if the program needed some of the extra time. An error is not kept either, because another program
/// may have caused it, such as by filling the disk. [`Run::finish`] runs those cases again, alone.
fn try_side_by_side(runs: &mut [&mut Run], stops_at_failure: bool, progress: OnProgress) {
    let mut turns = Vec::new();
    for (who, run) in runs.iter().enumerate() {
        let mut seen: HashSet<_> = run.known.keys().collect();
        for (at, case) in run.suite.cases.iter().enumerate() {
            if seen.insert(&case.fingerprint) {
                turns.push((at, who));
            }
        }
    }
    // Case by case, so that a program's failure is known before its next turn comes.
    turns.sort_unstable();

    let jobs = if runs.iter().any(|run| run.suite.rules.needs_shell()) { 1 } else { cores() };
    let started = AtomicUsize::new(0);
    let results = in_parallel(&turns, jobs, |&(at, who)| {
        progress(started.fetch_add(1, Relaxed), turns.len());
        let run = &runs[who];
        if stops_at_failure && run.first_failure.load(Relaxed) < at {
            return None;
        }
        let result = run.on_case(&run.judge.lenient(), &run.suite.cases[at]).ok();
        if !result.as_ref().is_some_and(CaseResult::is_accepted) {
            run.first_failure.fetch_min(at, Relaxed);
        }
        result.filter(|result| !result.is_borderline(run.judge.limits))
    });
    for ((_, who), result) in turns.into_iter().zip(results) {
        if let Some(result) = result {
            runs[who].known.insert(result.case, result);
        }
    }
}

impl<'a> Run<'a> {
    fn new(session: &Session, entry: &Entry<'a>) -> Result<Self> {
        let suite = entry.suite;
        Ok(Self {
            suite,
            judge: session.judge(&suite.task, &suite.rules, entry.program.clone())?,
            debug: session.options.debug,
            known: entry.earlier.iter().map(|result| (result.case, result.clone())).collect(),
            first_failure: usize::MAX.into(),
        })
    }

    /// Goes through the cases in order, and runs each whose result is not known.
    fn finish(mut self, plan: &mut Plan) -> Result<Vec<CaseResult>> {
        let mut results = Vec::new();
        for case in &self.suite.cases {
            if !self.known.contains_key(&case.fingerprint) {
                self.known.insert(case.fingerprint, self.on_case(&self.judge, case)?);
            }
            let result = &self.known[&case.fingerprint];
            results.push(result.clone());
            match plan {
                Plan::InOrder(report) => report(case, result),
                Plan::ToFirstFailure if !result.is_accepted() => break,
                _ => {}
            }
        }
        Ok(results)
    }

    fn on_case(&self, judge: &Judge, case: &TestCase) -> Result<CaseResult> {
        let judgement = &judge.judge(case).with_context(|| format!("case {}", case.name))?;
        Ok(CaseResult::of(&Explanation { judge: &self.judge, case, judgement, debug: self.debug }))
    }
}

impl Outcome {
    /// For an error while judging. A compile error here belongs to a checker or a reference.
    pub(crate) fn not_judged(error: anyhow::Error) -> Self {
        Self::NotJudged(format!("{error:#}"))
    }

    /// For the error of building the program itself.
    pub(crate) fn not_built(error: anyhow::Error) -> Self {
        error.downcast().map_or_else(Self::not_judged, Self::CompileError)
    }

    /// Such as `AC` or `CE`. `None` if it was not judged.
    pub fn code(&self) -> Option<&'static str> {
        match (self, self.first_failure()) {
            (Self::NotJudged(_), _) => None,
            (Self::CompileError(_), _) => Some("CE"),
            (_, Some((_, result))) => Some(result.verdict.code()),
            (_, None) => Some(Verdict::Accepted.code()),
        }
    }

    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Ran(_)) && self.first_failure().is_none()
    }

    pub fn results(&self) -> &[CaseResult] {
        if let Self::Ran(results) = self { results } else { &[] }
    }

    pub fn passed(&self) -> usize {
        self.results().iter().filter(|result| result.is_accepted()).count()
    }

    /// With its case's index in the suite.
    pub fn first_failure(&self) -> Option<(usize, &CaseResult)> {
        self.results().iter().enumerate().find(|(_, result)| !result.is_accepted())
    }

    /// Why it was not judged.
    pub fn fault(&self) -> Option<&str> {
        if let Self::NotJudged(fault) = self { Some(fault) } else { None }
    }
}
