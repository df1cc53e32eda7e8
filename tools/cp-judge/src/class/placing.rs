//! Judges pupils' files, and finds the one task that each counts for.
//!
//! That is the task that it solves; or else the one that its name gives; or else the one on which
//! it earns most.

use super::reader::{Kind, Submission, Upload};
use crate::program::runnable::Program;
use crate::program::submission::SharedCopy;
use crate::suite::Suite;
use crate::suite::judging::{Entry, OnProgress, Outcome, Plan, judge_all};
use crate::suite::scoring::{Points, Score, Scoring};
use crate::suite::session::Session;
use crate::verdict::judge::Verdict;
use std::cmp::Reverse;

/// One of the homework's tasks.
pub struct ScoredSuite {
    pub suite: Suite,
    pub scoring: Scoring,
    pub(super) samples: Suite,
}

/// A file, and how it has done so far.
pub struct Candidate<'a> {
    pub file: &'a Submission,
    /// The error says why it cannot be run. `None` if it is no program.
    pub program: Option<Result<Program, Outcome>>,
    /// For each task that it has been tried on.
    pub outcomes: Vec<Option<Outcome>>,
}

impl ScoredSuite {
    pub fn score(&self, outcome: &Outcome) -> Score {
        self.scoring.score(&self.suite, outcome.results())
    }

    /// Whether the result at this place is WA, on a case that follows our reading of the statement.
    pub fn may_rest_on_our_reading(&self, outcome: &Outcome, at: usize) -> bool {
        let is_wrong =
            outcome.results().get(at).is_some_and(|it| it.verdict == Verdict::WrongAnswer);
        is_wrong && self.suite.cases[at].is_ours()
    }
}

/// Builds each of an upload's programs, from one copy of its files.
pub fn build<'a>(session: &Session, upload: &'a Upload, tasks: usize) -> Vec<Candidate<'a>> {
    let files: Vec<_> = upload.files.iter().map(|file| (&*file.path, &*file.name)).collect();
    let mut copy = None;
    let mut program = |file: &Submission| {
        let copy = copy.get_or_insert_with(|| {
            SharedCopy::of(&files, &session.sources.languages).map_err(Outcome::not_judged)
        });
        let copy = copy.as_ref().map_err(Outcome::clone)?;
        session.sources.submission(&file.path, copy).map_err(Outcome::not_built)
    };
    let mut candidates = Vec::new();
    for file in &upload.files {
        let program = (file.kind == Kind::Program).then(|| program(file));
        let mut outcomes = vec![None; tasks];
        match (&program, file.named_task) {
            (Some(Err(outcome)), Some(task)) => outcomes[task] = Some(outcome.clone()),
            // With no name to go by, it might have been for any task.
            (Some(Err(outcome @ Outcome::NotJudged(_))), None) => {
                outcomes.fill(Some(outcome.clone()))
            }
            _ => {}
        }
        candidates.push(Candidate { file, program, outcomes });
    }
    candidates
}

/// Runs each candidate on no more than it takes to place it.
pub fn judge(
    session: &Session,
    tasks: &[ScoredSuite],
    candidates: &mut [Candidate],
    progress: OnProgress,
) {
    let mut run = |plan, is_wanted: fn(&Candidate, usize) -> bool| {
        let (mut places, mut entries) = (Vec::new(), Vec::new());
        for (at, candidate) in candidates.iter().enumerate() {
            let Some(Ok(program)) = &candidate.program else { continue };
            for task in (0..tasks.len()).filter(|&task| is_wanted(candidate, task)) {
                let earlier = candidate.outcomes[task].as_ref().map_or(&[][..], Outcome::results);
                entries.push(Entry { suite: &tasks[task].suite, program, earlier });
                places.push((at, task));
            }
        }
        for ((at, task), outcome) in places.into_iter().zip(judge_all(session, &entries, plan)) {
            candidates[at].outcomes[task] = Some(outcome);
        }
    };
    run(Plan::EveryCase(progress), |it, task| it.file.named_task == Some(task));
    run(Plan::ToFirstFailure, |it, task| it.solved().is_empty() && it.outcomes[task].is_none());
    run(Plan::EveryCase(&|_, _| ()), |it, _| {
        it.solved().is_empty() && it.file.named_task.is_none()
    });
}

/// The task that each of one pupil's candidates counts for, if any.
pub fn place(tasks: &[ScoredSuite], candidates: &[Candidate]) -> Vec<Option<usize>> {
    let mut places = vec![None; candidates.len()];
    // A file that solves several tasks takes one that no other file has, so it chooses last.
    let mut order: Vec<_> = (0..candidates.len()).collect();
    order.sort_by_key(|&at| candidates[at].solved().len());
    let mut taken = Vec::new();
    for at in order {
        let candidate = &candidates[at];
        let solved = candidate.solved().into_iter().min_by_key(|task| taken.contains(task));
        taken.extend(solved);
        places[at] = solved.or(candidate.file.named_task).or_else(|| candidate.best_task(tasks));
    }
    places
}

impl Candidate<'_> {
    pub fn solved(&self) -> Vec<usize> {
        let is_solved =
            |&task: &usize| self.outcomes[task].as_ref().is_some_and(Outcome::is_accepted);
        (0..self.outcomes.len()).filter(is_solved).collect()
    }

    /// `None` if it earns nothing anywhere.
    fn best_task(&self, tasks: &[ScoredSuite]) -> Option<usize> {
        let points = |task: usize| {
            self.outcomes[task]
                .as_ref()
                .map_or(Points::default(), |it| tasks[task].score(it).points)
        };
        let earning = (0..tasks.len()).filter(|&task| !points(task).is_zero());
        earning.min_by_key(|&task| Reverse(points(task)))
    }
}
