//! The way to the references in `tests/references/`, which are a program of their own.

use crate::program::runnable::{Origin, Program};
use crate::program::sources::frozen;
use crate::verdict::notes::Notes;
use anyhow::Result;
use cp_workspace::bench::Workload;
use cp_workspace::cargo::{Build, Profile};
use cp_workspace::{Limits, Task, Workspace};
use std::fs;
use std::sync::{Arc, OnceLock};

const PACKAGE: &str = "cp-references";
const DIR: &str = "tests/references";

/// They are built when one is first needed.
pub(crate) struct References {
    workspace: Arc<Workspace>,
    notes: Notes,
    build: OnceLock<Build>,
}

/// One task's reference.
pub(crate) struct Reference {
    program: Program,
    task: String,
}

impl References {
    pub fn new(workspace: Arc<Workspace>, notes: Notes) -> Self {
        Self { workspace, notes, build: OnceLock::new() }
    }

    /// One of that package's binaries.
    pub fn binary(&self, name: &str) -> Result<Program> {
        if self.build.get().is_none() {
            self.notes.give("building the references, which is slow only the first time");
            let _ = self.build.set(self.workspace.build(&[PACKAGE], Profile::Release)?);
        }
        let build = self.build.get().expect("it was just built");
        frozen(build.path(PACKAGE, Some(name))?)
    }

    pub fn of(&self, task: &Task) -> Result<Option<Reference>> {
        let wanted = format!("{}.rs", task.name.replace('-', "_"));
        let mut files = fs::read_dir(self.workspace.root.join(DIR)).into_iter().flatten().flatten();
        if !files.any(|file| file.file_name().to_string_lossy().replace('-', "_") == wanted) {
            return Ok(None);
        }
        let program = self.binary("cp-reference")?;
        Ok(Some(Reference { program, task: task.name.clone() }))
    }
}

impl Reference {
    /// `action` is `generate`, `answer` or `validate`.
    pub fn program(&self, action: &str) -> Program {
        let origin = Origin::Words {
            typed: Some(format!("cp-reference {action} {}", self.task)),
            own_args: 0,
        };
        Program { origin, ..self.program.with_args([action, &self.task]) }
    }

    pub fn ask(&self, action: &str, input: &[u8]) -> Result<Vec<u8>> {
        Ok(self.program(action).run_to_success(input, Limits::GENEROUS)?.stdout)
    }

    /// `kind` is `corners` or `largest`.
    pub fn inputs(&self, kind: &str) -> Result<Vec<String>> {
        Ok(serde_json::from_slice(&self.ask(kind, b"")?)?)
    }

    pub fn workloads(&self) -> Result<Vec<Workload>> {
        Ok(serde_json::from_slice(&self.ask("workloads", b"")?)?)
    }
}

/// Where a task's reference goes.
pub fn path_for(task_name: &str) -> String {
    format!("{DIR}/{}.rs", task_name.replace('-', "_"))
}
