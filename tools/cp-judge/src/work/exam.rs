//! Runs many programs on many cases, side by side.

use crate::process::execution::Execution;
use crate::process::parallel::{cores, in_parallel};
use crate::program::runnable::Program;
use crate::suite::session::Session;
use crate::verdict::case::TestCase;
use crate::verdict::explanation::Explanation;
use crate::verdict::judge::{Judge, Verdict};
use crate::verdict::result::CaseResult;
use crate::verdict::rules::Rules;
use anyhow::{Context, Result};
use cp_workspace::Task;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A task's cases, ready to be judged on.
pub struct Exam {
    pub task: Task,
    pub cases: Vec<TestCase>,
    rules: Arc<Rules>,
    /// For each case, the first that is just the same. A package may link one into several groups.
    originals: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    EveryCase,
    ToFirstFailure,
}

/// How one program did.
#[derive(Clone, Default)]
pub struct Sheet {
    /// In the cases' order.
    pub results: Vec<CaseResult>,
    pub first_failure: Option<Failure>,
}

#[derive(Clone)]
pub struct Failure {
    /// The case's place in the exam, and its name.
    pub at: usize,
    pub case: String,
    pub verdict: Verdict,
    /// The error of a crash, or what a near miss differs in.
    pub reason: Option<String>,
    /// The input, the outputs and the cause, in indented lines.
    pub account: String,
}

/// Is told how many runs have ended, and of how many.
pub type OnProgress<'a> = &'a (dyn Fn(usize, usize) + Sync);

type Run = (CaseResult, Option<Box<Failure>>);

/// One program at one exam.
struct Candidate<'a> {
    exam: &'a Exam,
    judge: Judge,
    debug: bool,
}

impl Exam {
    pub(crate) fn new(session: &Session, task: &Task, cases: Vec<TestCase>) -> Result<Self> {
        let mut seen = HashMap::new();
        let places = cases.iter().enumerate();
        let originals = places
            .map(|(at, case)| *seen.entry((&case.input, &case.answer)).or_insert(at))
            .collect();
        Ok(Self { task: task.clone(), rules: session.rules(task, &cases)?, cases, originals })
    }
}

impl Sheet {
    pub fn verdict(&self) -> Verdict {
        self.first_failure.as_ref().map_or(Verdict::Accepted, |failure| failure.verdict)
    }
}

/// A sheet for each of `entries`, or why it could not be judged.
///
/// Programs that run side by side slow each other. So each gets twice the time, and one that needed
/// some of the extra is run again afterwards, alone and under the real limit. So is one that got no
/// verdict, as the cause may have been another's, such as a full disk.
pub(crate) fn sit(
    session: &Session,
    entries: &[(&Exam, &Program)],
    extent: Extent,
    progress: OnProgress,
) -> Vec<Result<Sheet>> {
    let candidates: Vec<_> =
        entries.iter().map(|(exam, program)| Candidate::new(session, exam, program)).collect();
    let mut turns = Vec::new();
    for (who, candidate) in candidates.iter().enumerate() {
        let Ok(candidate) = candidate else { continue };
        let originals = candidate.exam.originals.iter().enumerate();
        turns.extend(
            originals.filter(|(at, first)| at == *first).map(|(at, _)| (at, who, candidate)),
        );
    }
    // Case by case, so that a program's failure is known before its next turn comes.
    turns.sort_by_key(|&(at, ..)| at);

    let first_failures: Vec<_> = entries.iter().map(|_| AtomicUsize::new(usize::MAX)).collect();
    let needs_shell = entries.iter().any(|(exam, _)| exam.rules.needs_shell());
    let ended = AtomicUsize::new(0);
    let first_tries =
        in_parallel(&turns, if needs_shell { 1 } else { cores() }, |&(at, who, candidate)| {
            progress(ended.fetch_add(1, Relaxed), turns.len());
            if extent == Extent::ToFirstFailure && first_failures[who].load(Relaxed) < at {
                return None;
            }
            let run = candidate.run(&candidate.judge.lenient(), at).ok();
            if run.as_ref().is_none_or(|(_, failure)| failure.is_some()) {
                first_failures[who].fetch_min(at, Relaxed);
            }
            run.filter(|(result, _)| !candidate.is_borderline(result))
        });
    let places = turns.iter().map(|&(at, who, _)| (who, at));
    let mut first_tries: HashMap<_, _> = places.zip(first_tries).collect();
    let sheet = |(who, candidate): (usize, Result<Candidate>)| {
        candidate?.sheet(extent, |at| first_tries.remove(&(who, at)).flatten())
    };
    candidates.into_iter().enumerate().map(sheet).collect()
}

impl<'a> Candidate<'a> {
    fn new(session: &Session, exam: &'a Exam, program: &Program) -> Result<Self> {
        let judge = session.judge(&exam.task, &exam.rules, program.clone())?;
        Ok(Self { exam, judge, debug: session.options.debug })
    }

    /// Runs each case that has no `first_try` to be trusted.
    fn sheet(
        &self,
        extent: Extent,
        mut first_try: impl FnMut(usize) -> Option<Run>,
    ) -> Result<Sheet> {
        let mut sheet = Sheet::default();
        for (at, &original) in self.exam.originals.iter().enumerate() {
            let (result, failure) = match first_try(at) {
                _ if original < at => (sheet.results[original].clone(), None),
                Some(run) => run,
                None => self.run(&self.judge, at)?,
            };
            sheet.results.push(result);
            sheet.first_failure = sheet.first_failure.or(failure.map(|failure| *failure));
            if extent == Extent::ToFirstFailure && sheet.first_failure.is_some() {
                break;
            }
        }
        Ok(sheet)
    }

    fn run(&self, judge: &Judge, at: usize) -> Result<Run> {
        let case = &self.exam.cases[at];
        let judgement = &judge.judge(case).with_context(|| format!("case {}", case.name))?;
        let account = Explanation { judge: &self.judge, case, judgement, debug: self.debug };
        let failure = (!judgement.is_accepted()).then(|| {
            let (verdict, near_miss) = (judgement.verdict, account.near_miss());
            let crash = (verdict == Verdict::RuntimeError).then(|| crash(&judgement.execution));
            let reason = crash.or(near_miss.as_ref().map(|miss| miss.to_string()));
            let account =
                account.failure() + &near_miss.map_or(String::new(), |miss| format!("  {miss}\n"));
            Box::new(Failure { at, case: case.name.clone(), verdict, reason, account })
        });
        Ok((CaseResult::of(&account), failure))
    }

    /// Whether it ended within twice the limits on time, but not within them.
    fn is_borderline(&self, result: &CaseResult) -> bool {
        let limits = self.judge.limits;
        let is_late = result.charged_time() > limits.time || result.time > limits.wait();
        is_late && result.verdict != Verdict::TimeLimit
    }
}

fn crash(run: &Execution) -> String {
    run.error_line().unwrap_or_else(|| format!("the program {}", run.ending))
}
