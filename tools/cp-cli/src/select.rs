//! The arguments that several commands share: which tasks, and which program for each.

use crate::{Status, show};
use anyhow::{Result, ensure};
use cp_judge::{Binaries, Judge, Limits, Profile, Program, Rules, Sources, Task, Workspace};
use std::time::Duration;

/// The tasks that `queries` name, or all of them. One with bad metadata is reported and left out.
pub fn tasks(workspace: &Workspace, queries: &[String]) -> Result<(Vec<Task>, Status)> {
    let named = queries.iter().map(|query| workspace.resolve(query)).collect::<Result<Vec<_>>>()?;
    let (mut tasks, mut status) = (Vec::<Task>::new(), Status::Success);
    for name in if named.is_empty() { workspace.task_names() } else { named } {
        match workspace.task(name) {
            Ok(task) if tasks.iter().any(|other| other.name == task.name) => {}
            Ok(task) => {
                task.warnings.iter().for_each(show::warning);
                tasks.push(task);
            }
            Err(error) => status = Status::SetUpError.report(error),
        }
    }
    Ok((tasks, status))
}

/// Like `tasks`, without the interactive ones that have no interactor.
pub fn judged_tasks(
    workspace: &Workspace,
    queries: &[String],
    has_interactor: bool,
) -> Result<(Vec<Task>, Status)> {
    let (mut tasks, status) = tasks(workspace, queries)?;
    let lacks_one =
        |task: &mut Task| task.interactive && task.table.interactor.is_none() && !has_interactor;
    for task in tasks.extract_if(.., lacks_one) {
        show::note(format!(
            "{} is interactive, so it cannot be judged here without an interactor",
            task.name
        ));
    }
    ensure!(!tasks.is_empty(), "there is no task to judge");
    Ok((tasks, status))
}

/// The programs to judge: the user's own for every task, or each task's solution.
pub enum Programs {
    Given(Program),
    Built(Binaries),
}

impl Programs {
    pub fn new(
        workspace: &Workspace,
        tasks: &[Task],
        command: Option<&str>,
        sources: &Sources,
        debug: bool,
    ) -> Result<Self> {
        let _progress = show::Progress::start("building");
        if let Some(line) = command {
            return sources.program(line, None).map(Self::Given);
        }
        let names: Vec<_> = tasks.iter().map(|task| task.name.as_str()).collect();
        workspace
            .build(&names, if debug { Profile::Debug } else { Profile::Release })
            .map(Self::Built)
    }

    pub fn of(&self, task: &Task) -> Result<Program> {
        match self {
            Self::Given(program) => Ok(program.clone()),
            Self::Built(binaries) => binaries.program(&task.name),
        }
    }
}

/// What `test` and `stress` judge, and on what terms.
#[derive(clap::Args)]
pub struct Contestant {
    /// Judge this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD", requires = "tasks")]
    pub command: Option<String>,
    /// Decide with this program, called as CMD INPUT OUTPUT ANSWER, instead of comparing
    #[arg(long, value_name = "CMD", requires = "tasks")]
    checker: Option<String>,
    /// Let this program, called as CMD INPUT LOG [ANSWER], talk with the solution
    #[arg(long, value_name = "CMD", requires = "tasks")]
    pub interactor: Option<String>,
    /// Use this limit on CPU time instead of the task's
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    /// Use this memory limit instead of the task's
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// Check for overflow and run debug assertions, allow ten times the task's time, and show stderr
    #[arg(long)]
    pub debug: bool,
}

impl Contestant {
    pub fn judge(&self, task: &Task, program: Program, defaults: Limits) -> Judge {
        let time = defaults.time * if self.debug { 10 } else { 1 };
        let limits = Limits {
            time: self.time_limit.map_or(time, |ms| Duration::from_millis(ms.into())),
            memory_kib: self.memory_limit.map_or(defaults.memory_kib, |mb| u64::from(mb) * 1024),
        };
        Judge { program, limits, tolerance: task.tolerance }
    }

    pub fn rules(&self, task: &Task, sources: &Sources) -> Result<Rules> {
        Rules::of(task, sources, self.checker.as_deref(), self.interactor.as_deref())
    }

    pub fn programs(
        &self,
        workspace: &Workspace,
        tasks: &[Task],
        sources: &Sources,
    ) -> Result<Programs> {
        Programs::new(workspace, tasks, self.command.as_deref(), sources, self.debug)
    }
}

/// The width of a table's column of task names.
pub fn name_width(tasks: &[Task]) -> usize {
    tasks.iter().map(|task| task.name.len()).fold("task".len(), usize::max)
}
