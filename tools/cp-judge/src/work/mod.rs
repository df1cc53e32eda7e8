//! The jobs that are built on many verdicts.

pub mod class;
pub mod exam;
pub mod gradebook;
pub mod marking;
mod naming;
pub mod points;
pub mod test_set;

use crate::suite::session::Session;
use crate::verdict::case::{Provenance, TestCase};
use anyhow::Result;
use cp_workspace::{Case, Task};

impl Session {
    fn read(&self, task: &Task, case: &Case) -> Result<TestCase> {
        TestCase::read(case, Provenance::Given, self.is_dialogue(task))
    }

    fn samples(&self, task: &Task) -> Result<Vec<TestCase>> {
        self.sample_files(task)?.iter().map(|case| self.read(task, case)).collect()
    }
}
