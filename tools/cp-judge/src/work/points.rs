//! From the cases' scores to a task's points.

use crate::verdict::case::TestCase;
use crate::verdict::result::CaseResult;
use anyhow::{Context, Result, anyhow, ensure};
use cp_workspace::Task;
use glob::Pattern;
use std::fmt;
use std::iter::Sum;

/// In hundredths, so that a total is the sum of what is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

/// What each case counts towards.
pub struct Scheme {
    /// Each one's points, and its cases by their places. With none, the cases share 100 equally.
    subtasks: Vec<(f64, Vec<usize>)>,
}

impl Scheme {
    pub(crate) fn of(task: &Task, cases: &[TestCase]) -> Result<Self> {
        let place = || format!("in [package.metadata.task] of {}", task.name);
        let mut subtasks = Vec::new();
        for subtask in
            task.table.subtasks.clone().map_err(|fault| anyhow!(fault)).with_context(place)?
        {
            let (text, first) = (&subtask.cases, &cases[0].name);
            let pattern =
                Pattern::new(text).with_context(|| format!("{}: the pattern {text:?}", place()))?;
            let own: Vec<_> =
                (0..cases.len()).filter(|&at| pattern.matches(&cases[at].name)).collect();
            ensure!(
                !own.is_empty(),
                "{}: the pattern {text:?} matches no case; they have names such as {first:?}",
                place()
            );
            subtasks.push((subtask.points, own));
        }
        Ok(Self { subtasks })
    }

    /// What each subtask earns, and what it is worth. With no `results`, the program did not run.
    pub fn by_subtask(&self, results: &[CaseResult]) -> impl Iterator<Item = (Points, Points)> {
        self.subtasks.iter().map(|(points, cases)| {
            let scores = cases.iter().map(|&at| results.get(at).map_or(0.0, |result| result.score));
            (Points::share(*points, scores.fold(1.0, f64::min)), Points::share(*points, 1.0))
        })
    }

    pub fn points(&self, results: &[CaseResult]) -> Points {
        if !self.subtasks.is_empty() {
            return self.by_subtask(results).map(|(earned, _)| earned).sum();
        }
        let scores: f64 = results.iter().map(|result| result.score).sum();
        Points::share(100.0, scores / results.len().max(1) as f64)
    }

    pub fn full(&self) -> Points {
        if self.subtasks.is_empty() {
            return Points::share(100.0, 1.0);
        }
        self.by_subtask(&[]).map(|(_, worth)| worth).sum()
    }
}

impl Points {
    /// Less than a full score is never rounded up to full points.
    fn share(points: f64, score: f64) -> Self {
        let [earned, full] = [points * score, points].map(|it| (100.0 * it).round() as u64);
        Self(if score < 1.0 { earned.min(full.saturating_sub(1)) } else { full })
    }

    pub fn as_number(self) -> f64 {
        self.0 as f64 / 100.0
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).fold(0, u64::saturating_add))
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_number().fmt(f)
    }
}

#[test]
fn a_share_is_rounded_but_never_up_to_full() {
    let shown =
        [1.0, 2.0 / 3.0, 0.999_999, 0.0].map(|score| Points::share(100.0, score).to_string());
    assert_eq!(shown, ["100", "66.67", "99.99", "0"]);
}
