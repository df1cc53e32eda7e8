//! `cargo cp list`

use crate::{Status, select, show};
use anstream::println;
use anyhow::Result;
use cp_judge::Workspace;

pub fn run(workspace: &Workspace) -> Result<Status> {
    let (tasks, status) = select::tasks(workspace, &[])?;
    let width = select::name_width(&tasks);
    println!("{:width$}  {:>8}  {:>7}  title", "task", "time", "memory");
    for task in tasks {
        let (time, memory) = (task.limits.time.as_millis(), task.limits.memory_kib / 1024);
        println!(
            "{:width$}  {time:>5} ms  {memory:>4} MB  {}",
            task.name,
            show::clip(&task.title, 0)
        );
    }
    Ok(status)
}
