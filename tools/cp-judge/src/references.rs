//! The way to the references in `tests/references/`, which are a program of their own.

use crate::bench::Workload;
use crate::program::Origin;
use crate::{Profile, Program, Sources, Task};
use anyhow::Result;
use cp_workspace::Workspace;
use cp_workspace::cargo::Build;
use std::cell::OnceCell;
use std::fs;

const PACKAGE: &str = "cp-references";
const DIR: &str = "tests/references";

/// They are built when one is first needed.
pub struct References<'a> {
    workspace: &'a Workspace,
    sources: &'a Sources,
    on_build: fn(),
    build: OnceCell<Build>,
}

/// One task's reference.
pub struct Reference {
    program: Program,
    task: String,
}

impl<'a> References<'a> {
    /// `on_build` is called before the build, which is slow the first time.
    pub fn new(workspace: &'a Workspace, sources: &'a Sources, on_build: fn()) -> Self {
        Self { workspace, sources, on_build, build: OnceCell::new() }
    }

    /// One of that package's binaries.
    pub fn binary(&self, name: &str) -> Result<Program> {
        if self.build.get().is_none() {
            (self.on_build)();
            let _ = self.build.set(self.workspace.build(&[PACKAGE], Profile::Release)?);
        }
        let build = self.build.get().expect("it was just built");
        build.path(PACKAGE, Some(name)).map(Program::new)
    }

    pub fn of(&self, task: &Task) -> Result<Option<Reference>> {
        let wanted = format!("{}.rs", task.name.replace('-', "_"));
        let mut files = fs::read_dir(self.workspace.root.join(DIR)).into_iter().flatten().flatten();
        if !files.any(|file| file.file_name().to_string_lossy().replace('-', "_") == wanted) {
            return Ok(None);
        }
        let program = self.sources.frozen(self.binary("cp-reference")?)?;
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
    format!("{DIR}/{}.rs", task_name.replace('-', "_"))
}
