//! `cargo cp list` and `cargo cp show`

use crate::show::{self, say};
use crate::{Status, select};
use anyhow::{Context, Result};
use cp_judge::{Cases, Workspace};
use cp_workspace::describe::{self, clip};
use std::fs;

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
    let path = &workspace.binary(&task.name)?.src_path;
    let source = fs::read(path).with_context(|| format!("cannot read {path}"))?;
    match statement(&describe::text(&cp_workspace::decoded(source))) {
        Some(statement) => say!("{statement}\n"),
        None => {
            say!("# {}\n", clip(&task.title, 0));
            show::note(format!("{path} has no header that puts the task before `## Idea`"));
        }
    }
    say!("Limits: {} ms, {} MB", task.table.time_limit_ms, task.table.memory_limit_mb);
    if let Some(url) = &task.table.url {
        say!("Address: {}", url.escape_debug());
    }
    let Cases { cases, warnings } = Cases::find(&task.samples_dir, &[]);
    warnings.iter().for_each(show::warning);
    for case in cases {
        say!("\nSample {}, input:\n{}", case.name, describe::text(&case.input()?).trim_end());
        if case.has_answer() {
            say!(
                "\nSample {}, output:\n{}",
                case.name,
                describe::text(&case.expected()?).trim_end()
            );
        }
    }
    Ok(Status::Success)
}

/// The header up to the idea. `None` if it does not say where that starts.
fn statement(source: &str) -> Option<String> {
    let header = source.trim_start().lines().map_while(|line| line.strip_prefix("//!"));
    let lines: Vec<_> = header.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
    let end = lines.iter().position(|line| line.starts_with("## Idea"))?;
    Some(lines[..end].join("\n").trim_end().to_owned())
}
