//! The way to the references in `tests/references/`, which are a program of their own.

use crate::show;
use anyhow::Result;
use cp_judge::bench::Workload;
use cp_judge::{Binaries, Profile, Program, Task, Workspace};

const PACKAGE: &str = "cp-references";

pub struct References(Binaries);

/// One task's reference.
pub struct Reference {
    program: Program,
    task: String,
}

impl References {
    pub fn build(workspace: &Workspace) -> Result<Self> {
        let progress = show::Progress::start("building the references");
        progress.announce("building the references".into());
        let references = Self(workspace.build(&[PACKAGE], Profile::Release)?);
        references.helper("cp-reference")?;
        Ok(references)
    }

    /// One of that package's binaries.
    pub fn helper(&self, name: &str) -> Result<Program> {
        self.0.named(PACKAGE, name)
    }

    pub fn of(&self, task: &Task) -> Result<Option<Reference>> {
        let reference =
            Reference { program: self.helper("cp-reference")?, task: task.name.clone() };
        Ok((reference.program("exists").output(b"")? == b"true").then_some(reference))
    }
}

impl Reference {
    /// `action` is `generate`, `answer` or `validate`.
    pub fn program(&self, action: &str) -> Program {
        self.program.clone().arg(action).arg(&self.task)
    }

    /// `kind` is `corners` or `largest`.
    pub fn inputs(&self, kind: &str) -> Result<Vec<String>> {
        Ok(serde_json::from_slice(&self.program(kind).output(b"")?)?)
    }

    pub fn workloads(&self) -> Result<Vec<Workload>> {
        Ok(serde_json::from_slice(&self.program("workloads").output(b"")?)?)
    }
}

/// Where a task's reference goes.
pub fn path_for(task_name: &str) -> String {
    format!("tests/references/{}.rs", task_name.replace('-', "_"))
}
