//! Builds and calls the references in `tests/references/`, which are a separate program.

use crate::process::parallel::locked;
use crate::program::runnable::{Origin, Program};
use crate::program::sources::frozen;
use crate::verdict::notes::Notes;
use anyhow::Result;
use cp_workspace::bench::Workload;
use cp_workspace::cargo::Profile;
use cp_workspace::{Limits, Task, Workspace};
use serde::de::DeserializeOwned;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::{env, fs, thread};

const PACKAGE: &str = "cp-references";
const PROGRAM: &str = "cp-reference";
const DIR: &str = "tests/references";

/// They are built when one is first needed.
pub(crate) struct References {
    workspace: Arc<Workspace>,
    notes: Notes,
    /// By the binary's name.
    built: Mutex<HashMap<String, Program>>,
}

/// One task's reference.
pub(crate) struct Reference {
    program: Program,
    task: String,
}

impl References {
    pub fn new(workspace: Arc<Workspace>, notes: Notes) -> Self {
        Self { workspace, notes, built: Mutex::default() }
    }

    /// `cp-reference`, or one of the benchmark's baselines.
    pub fn binary(&self, name: &str) -> Result<Program> {
        let mut built = locked(&self.built);
        if !built.contains_key(name) {
            // A baseline is timed beside a solution, so it must be built as a solution is.
            let (profile, dir) = if name == PROGRAM {
                (Profile::Tool, "tool")
            } else {
                (Profile::Release, "release")
            };
            let file = format!("{name}{}", env::consts::EXE_SUFFIX);
            if !self.workspace.target_dir.join(dir).join(file).exists() {
                self.notes.give(
                    "building the generators and reference solutions; this is slow only once",
                );
            }
            built.insert(
                name.into(),
                frozen(&self.workspace.build_binary(PACKAGE, name, profile)?)?,
            );
        }
        Ok(built[name].clone())
    }

    /// Starts the build in the background. If it fails, the first real use reports the error.
    pub fn prepare(&self) {
        if let Ok(mut cargo) = self.workspace.start_building(PACKAGE, PROGRAM, Profile::Tool) {
            thread::spawn(move || cargo.wait());
        }
    }

    pub fn of(&self, task: &Task) -> Result<Option<Reference>> {
        let wanted = format!("{}.rs", task.name.replace('-', "_"));
        let mut files = fs::read_dir(self.workspace.root.join(DIR)).into_iter().flatten().flatten();
        if !files.any(|file| file.file_name().to_string_lossy().replace('-', "_") == wanted) {
            return Ok(None);
        }
        let program = self.binary(PROGRAM)?;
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

    fn list<T: DeserializeOwned>(&self, action: &str) -> Result<Vec<T>> {
        let run = self.program(action).run_to_success(b"", Limits::GENEROUS)?;
        Ok(serde_json::from_slice(&run.stdout)?)
    }

    pub fn corners(&self) -> Result<Vec<String>> {
        self.list("corners")
    }

    pub fn workloads(&self) -> Result<Vec<Workload>> {
        self.list("workloads")
    }

    pub fn benchmarks(&self) -> Result<Vec<Workload>> {
        self.list("benchmarks")
    }
}

/// Where a task's reference goes.
pub fn path_for(task_name: &str) -> String {
    format!("{DIR}/{}.rs", task_name.replace('-', "_"))
}

/// The folders that the references are built from.
pub(crate) fn sources(workspace: &Workspace) -> Vec<PathBuf> {
    let package = workspace.member(PACKAGE).map(|member| member.dir.clone());
    package.into_iter().chain([workspace.root.join(DIR)]).collect()
}
