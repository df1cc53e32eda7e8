//! What makes an output right for a task.

use super::checker::Checker;
use super::interactor::Interactor;
use super::opinion::Juror;
use crate::program::runnable::Program;
use anyhow::{Result, ensure};
use cp_workspace::{Compare, Convention, TaskTable};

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
            "an interactor under the convention cms is not supported: CMS's managers work quite differently"
        );
        Ok(Self {
            compare: table.compare,
            tolerance: table.tolerance,
            checker: checker.map(|program| Checker(Juror::new(program, table))),
            interactor: interactor.map(|program| Interactor(Juror::new(program, table))),
        })
    }

    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    pub fn is_dialogue(&self) -> bool {
        self.interactor.is_some()
    }

    pub(crate) fn needs_shell(&self) -> bool {
        self.checker.as_ref().is_some_and(|checker| checker.0.program.needs_shell())
            || self.interactor.as_ref().is_some_and(|interactor| interactor.0.program.needs_shell())
    }
}
