//! The way to the references in `tests/`, which are a program of their own.

use crate::show;
use anyhow::Result;
use cp_judge::bench::Workload;
use cp_judge::{Binaries, Profile, Program, Task, Workspace};

const PACKAGE: &str = "cp-tests";

pub struct References(Binaries);

impl References {
    pub fn build(workspace: &Workspace) -> Result<Self> {
        let _progress = show::Progress::start("building the references");
        let references = Self(workspace.build(&[PACKAGE], Profile::Release)?);
        references.helper("cp-reference")?;
        Ok(references)
    }

    /// One of the tests package's binaries.
    pub fn helper(&self, name: &str) -> Result<Program> {
        self.0.named(PACKAGE, name)
    }

    pub fn exists_for(&self, task: &Task) -> Result<bool> {
        Ok(self.program("exists", task)?.output(b"")? == b"true")
    }

    pub fn generator(&self, task: &Task) -> Result<Program> {
        self.program("generate", task)
    }

    pub fn answerer(&self, task: &Task) -> Result<Program> {
        self.program("answer", task)
    }

    pub fn validator(&self, task: &Task) -> Result<Program> {
        self.program("validate", task)
    }

    pub fn workloads(&self, task: &Task) -> Result<Vec<Workload>> {
        if !self.exists_for(task)? {
            return Ok(Vec::new());
        }
        Ok(serde_json::from_slice(&self.program("workloads", task)?.output(b"")?)?)
    }

    fn program(&self, action: &str, task: &Task) -> Result<Program> {
        Ok(self.helper("cp-reference")?.arg(action).arg(&task.name))
    }
}

/// Where a task's reference goes.
pub fn path_for(task_name: &str) -> String {
    format!("tests/references/{}.rs", task_name.replace('-', "_"))
}
