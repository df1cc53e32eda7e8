//! What makes an output right for a task.

use super::case::TestCase;
use super::checker::Checker;
use super::interactor::Interactor;
use super::jury::{ACCEPTS, JuryProgram};
use super::probe;
use crate::program::runnable::Program;
use anyhow::{Result, ensure};
use cp_workspace::{Compare, Convention, TaskTable};

/// How many cases a checker is tried on.
pub(crate) const PROBED_CASES: usize = 4;

pub struct Rules {
    pub(crate) compare: Compare,
    pub(crate) tolerance: Option<f64>,
    pub(crate) checker: Option<Checker>,
    pub(crate) interactor: Option<Interactor>,
}

impl Rules {
    pub(crate) fn new(
        table: &TaskTable,
        checker: Option<Program>,
        interactor: Option<Program>,
    ) -> Result<Self> {
        ensure!(
            table.convention != Some(Convention::Cms) || interactor.is_none(),
            "an interactor under the convention cms is not supported, because CMS runs its \
             interactors in a different way; use one that follows testlib or kattis"
        );
        Ok(Self {
            compare: table.compare,
            tolerance: table.tolerance,
            checker: checker.map(|program| Checker(JuryProgram::new(program, table))),
            interactor: interactor.map(|program| Interactor(JuryProgram::new(program, table))),
        })
    }

    /// Tests the checker on the first few of `cases`, and fails if it cannot be trusted.
    pub(crate) fn vet<'a>(&self, cases: impl Iterator<Item = &'a TestCase>) -> Result<()> {
        let cases: Vec<_> = cases.take(PROBED_CASES).collect();
        self.checker.as_ref().map_or(Ok(()), |checker| probe::vet(checker, &cases))
    }

    /// Whether a reference's `answer` is right for `case`. In an interactive task, the answer is
    /// only a note for the interactor, and may be anything.
    pub(crate) fn takes_as_answer(&self, case: &TestCase, answer: &[u8]) -> Result<bool> {
        let stored = case.answer.as_deref().unwrap_or_default();
        if self.is_dialogue()
            || self.compare.first_difference(stored, answer, self.tolerance).is_none()
        {
            return Ok(true);
        }
        self.checker
            .as_ref()
            .map_or(Ok(false), |it| Ok(it.check(case, answer)?.decision == ACCEPTS))
    }

    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    pub(crate) fn is_dialogue(&self) -> bool {
        self.interactor.is_some()
    }

    pub(crate) fn needs_shell(&self) -> bool {
        self.checker.as_ref().is_some_and(|checker| checker.0.program.needs_shell())
            || self.interactor.as_ref().is_some_and(|interactor| interactor.0.program.needs_shell())
    }
}
