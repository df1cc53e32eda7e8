//! The arguments that several commands share: which tasks, and which program for each.

use crate::{Status, show};
use anyhow::{Result, ensure};
use cp_judge::{Binaries, Limits, Profile, Program, Task, Workspace};
use std::time::Duration;

/// The tasks that `queries` name, or all of them. One with bad metadata is reported and left out.
pub fn tasks(workspace: &Workspace, queries: &[String]) -> Result<(Vec<Task>, Status)> {
    let named = queries.iter().map(|query| workspace.resolve(query)).collect::<Result<Vec<_>>>()?;
    let (mut tasks, mut status) = (Vec::<Task>::new(), Status::Success);
    for name in if named.is_empty() { workspace.task_names() } else { named } {
        match workspace.task(name) {
            Ok(task) if tasks.iter().any(|other| other.name == task.name) => {}
            Ok(task) => tasks.push(task),
            Err(error) => status = Status::SetUpError.report(error),
        }
    }
    Ok((tasks, status))
}

/// Like `tasks`, without those that cannot be judged.
pub fn judged_tasks(workspace: &Workspace, queries: &[String]) -> Result<(Vec<Task>, Status)> {
    let (mut tasks, status) = tasks(workspace, queries)?;
    for task in tasks.extract_if(.., |task| task.interactive) {
        show::note(format!("{} is interactive, so it cannot be judged here", task.name));
    }
    ensure!(!tasks.is_empty(), "there is no task to judge");
    Ok((tasks, status))
}

pub fn build<'a>(
    workspace: &Workspace,
    tasks: impl IntoIterator<Item = &'a Task>,
) -> Result<Binaries> {
    let names: Vec<_> = tasks.into_iter().map(|task| task.name.as_str()).collect();
    let _progress = show::Progress::start("building in release");
    workspace.build(&names, Profile::Release)
}

#[derive(clap::Args)]
pub struct Contestant {
    /// Judge this shell command instead of the task's solution
    #[arg(long, value_name = "CMD", requires = "tasks")]
    pub command: Option<String>,
    /// Use this time limit instead of the task's
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    /// Use this memory limit instead of the task's
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
}

impl Contestant {
    pub fn limits(&self, defaults: Limits) -> Limits {
        Limits {
            time: self.time_limit.map_or(defaults.time, |ms| Duration::from_millis(ms.into())),
            memory_kib: self.memory_limit.map_or(defaults.memory_kib, |mb| u64::from(mb) * 1024),
        }
    }

    /// Builds what is needed, and returns the way to each task's program.
    pub fn programs<'a, Tasks: IntoIterator<Item = &'a Task>>(
        &self,
        workspace: &Workspace,
        tasks: Tasks,
    ) -> Result<impl Fn(&Task) -> Result<Program> + use<Tasks>> {
        let command = self.command.as_deref().map(Program::shell);
        let binaries =
            if command.is_some() { Binaries::default() } else { build(workspace, tasks)? };
        Ok(move |task: &Task| command.clone().map_or_else(|| binaries.program(&task.name), Ok))
    }
}

/// The width of a table's column of task names.
pub fn name_width(tasks: &[Task]) -> usize {
    tasks.iter().map(|task| task.name.len()).fold("task".len(), usize::max)
}
