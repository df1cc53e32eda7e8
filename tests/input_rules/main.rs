//! Runs our 26 solutions on odd input, odd arguments and odd streams.

mod flags;
mod reading;
mod saved;
mod streams;

use anyhow::{Context, Result};
use cp_workspace::cargo::{Build, Profile};
use cp_workspace::{Limits, Task, Workspace, samples};
use std::process::Command;
use std::sync::LazyLock;

/// Debug builds, in which an overflow panics. A user's own task may read in any way that it likes.
static OURS: LazyLock<(Vec<Task>, Build)> = LazyLock::new(|| {
    let workspace = Workspace::around(&samples::package_dir()).unwrap();
    let is_ours = |name: &str| {
        let letter = name.strip_prefix("uz-").and_then(|rest| Some(rest.split_once('-')?.0));
        letter.is_some_and(|letter| letter.len() == 1 && letter <= "x")
            || ["mancala", "ball-cancelling"].contains(&name)
    };
    let has_reference = |name: &str| {
        workspace.root.join(format!("tests/references/{}.rs", name.replace('-', "_"))).exists()
    };
    let mut names = workspace.task_names();
    names.retain(|name| is_ours(name) && has_reference(name));
    // Some inputs here are far past the statements' limits.
    let task = |name: &&str| Task { limits: Limits::GENEROUS, ..workspace.task(name).unwrap() };
    (names.iter().map(task).collect(), workspace.build(&names, Profile::Debug).unwrap())
});

struct Run {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn task(start: &str) -> Result<&'static Task> {
    OURS.0.iter().find(|task| task.name.starts_with(start)).context("no such task")
}

fn program(start: &str) -> Result<Command> {
    OURS.1.path(&task(start)?.name, None).map(Command::new)
}

fn run(task: &str, args: &[&str], input: impl AsRef<[u8]>) -> Result<Run> {
    let output = samples::run(program(task)?.args(args), input.as_ref())?;
    let (stdout, stderr) = (String::from_utf8(output.stdout)?, String::from_utf8(output.stderr)?);
    Ok(Run { code: output.status.code(), stdout, stderr })
}

fn check(start: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> Result<()> {
    let task = task(start)?;
    let outcome =
        samples::check(task, OURS.1.path(&task.name, None)?, input.as_ref(), expected.as_ref());
    outcome.map_err(|error| anyhow::anyhow!("{}\n{error:#}", task.name))
}

impl std::fmt::Display for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let code = self.code.map_or("none".into(), |code| code.to_string());
        write!(f, "exit code: {code}\nstdout: {:.500}\nstderr: {:.2000}", self.stdout, self.stderr)
    }
}
