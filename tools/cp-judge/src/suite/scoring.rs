//! From the cases' scores to a task's points.

use super::Suite;
use crate::verdict::case::{Provenance, TestCase};
use crate::verdict::result::CaseResult;
use anyhow::{Context, Result, anyhow, bail, ensure};
use glob::Pattern;
use std::fmt;
use std::iter::Sum;

/// In hundredths, so that a total is the sum of what is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Points(u64);

/// How a task with no subtasks gives its 100 points.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    /// The task is one subtask that holds every case.
    AllOrNothing,
    /// The cases that are not samples share the points equally.
    PartPoints,
}

/// What each of a suite's cases counts towards.
pub struct Scoring {
    /// The task's subtasks, or else one group of 100 points.
    groups: Vec<Group>,
    has_subtasks: bool,
}

struct Group {
    points: f64,
    /// Their indices in the suite.
    cases: Vec<usize>,
    /// Whether its cases share its points. Otherwise it earns its points times its lowest score.
    each: bool,
}

impl Scoring {
    pub fn of(suite: &Suite, sharing: Sharing) -> Result<Self> {
        let groups = subtasks(suite).context("in [package.metadata.task]")?;
        if !groups.is_empty() {
            return Ok(Self { groups, has_subtasks: true });
        }
        let each = sharing == Sharing::PartPoints;
        let mut cases: Vec<_> = (0..suite.cases.len()).collect();
        // Pupils have seen the samples' answers.
        if each && !suite.cases.iter().all(TestCase::is_sample) {
            cases.retain(|&at| !suite.cases[at].is_sample());
        }
        Ok(Self { groups: vec![Group { points: 100.0, cases, each }], has_subtasks: false })
    }

    /// What a program has earned. A case that has no result scores 0.
    pub fn points(&self, results: &[CaseResult]) -> Points {
        let earned = self.groups.iter().map(|group| group.earned(results)).sum();
        Points::rounded(earned, self.worth())
    }

    /// Whether a program that fails a case may still earn points from the other cases.
    pub fn has_parts(&self) -> bool {
        self.has_subtasks || self.groups[0].each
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

    /// Whether the case at this index can earn points.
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
            "the pattern {text:?} matches no case; the cases have names such as {:?}",
            cases[0].name
        );
        groups.push(Group { points: subtask.points, cases: own, each: subtask.each });
    }
    for (at, case) in cases.iter().enumerate() {
        let is_in_one = groups.iter().any(|group| group.cases.contains(&at));
        if !groups.is_empty() && !is_in_one && needs_a_subtask(case) {
            let advice = if case.provenance == Provenance::Generated {
                "it is a generated case, and the pattern \"[0-9]*\" matches those"
            } else {
                "correct a pattern (note that [1-5] matches one character), or add a subtask of 0 points"
            };
            bail!("case {:?} is in no subtask; {advice}", case.name);
        }
    }
    Ok(groups)
}

/// Packages keep their samples out of their subtasks, under names such as `sample/1` or
/// `trol.dummy.in.1`.
fn needs_a_subtask(case: &TestCase) -> bool {
    let is_samples_name = |part: &str| part.starts_with("sample") || part.starts_with("dummy");
    !case.is_sample() && !case.name.to_lowercase().split(['/', '.']).any(is_samples_name)
}

impl Points {
    /// Anything less than `full` is never rounded up to `full`.
    fn rounded(earned: f64, full: f64) -> Self {
        let [rounded, most] = [earned, full].map(|points| (100.0 * points).round() as u64);
        Self(if earned < full { rounded.min(most.saturating_sub(1)) } else { most })
    }

    /// Reads `50`, `62.5` or `62,5`, and rounds it to hundredths.
    pub fn parse(text: &str) -> Option<Self> {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        (0.0..1e12).contains(&number).then(|| Self((100.0 * number).round() as u64))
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
