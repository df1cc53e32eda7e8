//! `cargo cp list`, `cargo cp show` and `cargo cp hint`

use crate::report::console::{self, say};
use crate::status::Status;
use crate::{options, report};
use anyhow::{Result, ensure};
use cp_workspace::describe::count;
use cp_workspace::{Statement, Workspace, hints};
use std::num::NonZeroUsize;

pub fn list(workspace: &Workspace) -> Result<Status> {
    let (tasks, status) = options::tasks(workspace, &[])?;
    tasks.iter().flat_map(|task| &task.faults).for_each(console::warning);
    report::tasks::list(&tasks);
    Ok(status)
}

pub fn show(workspace: &Workspace, query: &str) -> Result<Status> {
    let task = workspace.task(query)?;
    task.faults.iter().for_each(console::warning);
    let statement = Statement::of(workspace, &task)?;
    statement.warnings.iter().for_each(console::warning);
    report::tasks::statement(&statement);
    Ok(Status::Success)
}

pub fn hint(workspace: &Workspace, query: &str, number: NonZeroUsize) -> Result<Status> {
    let task = workspace.task(query)?;
    let hints = hints::of(&task)?;
    ensure!(number.get() <= hints.len(), "{} has only {}", task.name, count(hints.len(), "hint"));
    say!("{}", report::tasks::hint(&hints, number.get()));
    if number.get() < hints.len() {
        say!("\nFor the next hint: cargo cp hint {query} {}", number.get() + 1);
    }
    Ok(Status::Success)
}
