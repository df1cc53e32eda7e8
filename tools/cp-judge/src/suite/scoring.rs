//! From the cases' scores to a task's points.

use super::Suite;
use crate::verdict::result::CaseResult;
use crate::verdict::rules::Rules;
use anyhow::{Context, Result, anyhow, bail, ensure};
use glob::Pattern;
use std::fmt;
use std::iter::Sum;

/// In hundredths, so that a total is the sum of what is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

/// What each of a suite's cases counts towards.
pub struct Scoring {
    /// The task's subtasks, or else one group in which the cases share 100 points.
    groups: Vec<Group>,
    has_subtasks: bool,
}

struct Group {
    points: f64,
    /// By their places in the suite.
    cases: Vec<usize>,
    /// Whether its cases share its points. Otherwise it earns by its lowest score.
    each: bool,
}

/// What a program has earned.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub points: Points,
    /// Whether it earns nothing because all the cases that it passes have one answer.
    pub is_guess: bool,
}

impl Scoring {
    pub fn of(suite: &Suite) -> Result<Self> {
        let groups = subtasks(suite).context("in [package.metadata.task]")?;
        if !groups.is_empty() {
            return Ok(Self { groups, has_subtasks: true });
        }
        // Pupils have seen the samples' answers.
        let mut cases: Vec<_> = (0..suite.cases.len()).collect();
        if suite.cases.iter().any(|case| !case.is_sample()) {
            cases.retain(|&at| !suite.cases[at].is_sample());
        }
        Ok(Self { groups: vec![Group { points: 100.0, cases, each: true }], has_subtasks: false })
    }

    /// With no `results`, the program did not run.
    pub fn score(&self, suite: &Suite, results: &[CaseResult]) -> Score {
        if !self.has_subtasks && is_guess(suite, &self.groups[0].cases, results) {
            return Score { points: Points::default(), is_guess: true };
        }
        let earned = self.groups.iter().map(|group| group.earned(results)).sum();
        Score { points: Points::rounded(earned, self.worth()), is_guess: false }
    }

    pub fn full(&self) -> Points {
        Points::rounded(self.worth(), self.worth())
    }

    /// What each subtask earns, and what it is worth.
    pub fn by_subtask(&self, results: &[CaseResult]) -> Vec<(Points, Points)> {
        let both = |group: &Group| {
            let rounded = |earned| Points::rounded(earned, group.points);
            (rounded(group.earned(results)), rounded(group.points))
        };
        self.groups.iter().filter(|_| self.has_subtasks).map(both).collect()
    }

    /// Whether the case at this place can earn points.
    pub fn counts(&self, case: usize) -> bool {
        self.groups.iter().any(|group| group.cases.contains(&case))
    }

    fn worth(&self) -> f64 {
        self.groups.iter().map(|group| group.points).sum()
    }
}

impl Group {
    fn earned(&self, results: &[CaseResult]) -> f64 {
        let scores = self.cases.iter().map(|&at| results.get(at).map_or(0.0, |it| it.score));
        let share = if self.each {
            scores.sum::<f64>() / self.cases.len() as f64
        } else {
            scores.fold(1.0, f64::min)
        };
        self.points * share
    }
}

fn subtasks(suite: &Suite) -> Result<Vec<Group>> {
    let cases = &suite.cases;
    let mut groups = Vec::new();
    for subtask in suite.task.table.subtasks.clone().map_err(|fault| anyhow!(fault))? {
        let text = &subtask.cases;
        let pattern = Pattern::new(text).with_context(|| format!("the pattern {text:?}"))?;
        let own: Vec<_> = (0..cases.len()).filter(|&at| pattern.matches(&cases[at].name)).collect();
        ensure!(
            !own.is_empty(),
            "the pattern {text:?} matches no case; they have names such as {:?}",
            cases[0].name
        );
        groups.push(Group { points: subtask.points, cases: own, each: subtask.each });
    }
    for (at, case) in cases.iter().enumerate() {
        let is_in_one = groups.iter().any(|group| group.cases.contains(&at));
        if !groups.is_empty() && !is_in_one && !case.is_sample() {
            bail!(
                "case {:?} is in no subtask; correct a pattern, in which [1-5] is one character, \
                 or add a subtask of 0 points",
                case.name
            );
        }
    }
    Ok(groups)
}

/// Whether all of the `counted` cases that it scores on have one answer, and it fails one that has
/// another.
fn is_guess(suite: &Suite, counted: &[usize], results: &[CaseResult]) -> bool {
    let scores = |at: usize| results.get(at).is_some_and(|result| result.score > 0.0);
    let answer = |at: usize| suite.cases[at].answer.as_deref().unwrap_or_default();
    let Some(&first) = counted.iter().find(|&&at| scores(at)) else { return false };
    let Rules { compare, tolerance, .. } = *suite.rules;
    let is_other =
        |&&at: &&usize| compare.first_difference(answer(at), answer(first), tolerance).is_some();
    let others: Vec<_> = counted.iter().filter(is_other).collect();
    !others.is_empty() && !others.into_iter().any(|&at| scores(at))
}

impl Points {
    /// Less than `full` is never rounded up to it.
    fn rounded(earned: f64, full: f64) -> Self {
        let [rounded, most] = [earned, full].map(|points| (100.0 * points).round() as u64);
        Self(if earned < full { rounded.min(most.saturating_sub(1)) } else { most })
    }

    pub fn is_zero(self) -> bool {
        self.0 == 0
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
fn points_are_rounded_but_never_up_to_full() {
    let shown = [100.0, 200.0 / 3.0, 99.9999, 0.0].map(|it| Points::rounded(it, 100.0).to_string());
    assert_eq!(shown, ["100", "66.67", "99.99", "0"]);
}
