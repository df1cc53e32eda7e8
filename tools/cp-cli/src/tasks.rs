//! `cargo cp list` and `cargo cp show`

use crate::show::{self, say};
use crate::{Status, select};
use anyhow::Result;
use cp_workspace::describe::clip;
use cp_workspace::{Statement, Workspace};

pub fn list(workspace: &Workspace) -> Result<Status> {
    let (tasks, status) = select::tasks(workspace, &[])?;
    let width = select::name_width(&tasks);
    say!("{:width$}  {:>8}  {:>7}  title", "task", "time", "memory");
    for task in tasks {
        let (time, memory) = (task.table.time_limit_ms, task.table.memory_limit_mb);
        say!("{:width$}  {time:>5} ms  {memory:>4} MB  {}", task.name, clip(&task.title, 0));
    }
    Ok(status)
}

pub fn show(workspace: &Workspace, query: &str) -> Result<Status> {
    let task = workspace.task(query)?;
    task.warnings.iter().for_each(show::warning);
    let Statement { text, warnings } = Statement::of(workspace, &task)?;
    warnings.iter().for_each(show::warning);
    say!("{}", text.trim_end());
    Ok(Status::Success)
}
