//! The arguments that several commands share: which tasks, and which program for each.

use crate::{Status, show};
use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use cp_judge::references::References;
use cp_judge::{Program, Rules, Sources, Terms};
use cp_workspace::cargo::Build;
use cp_workspace::{Convention, Task, Workspace};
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

/// Like `tasks`, as `conditions` change them, and without the interactive ones that have no
/// interactor.
pub fn judged_tasks(
    workspace: &Workspace,
    queries: &[String],
    conditions: &Conditions,
) -> Result<(Vec<Task>, Status)> {
    let (mut tasks, status) = tasks(workspace, queries)?;
    let is_given = conditions.interactor.is_some();
    for task in &mut tasks {
        task.interactive |= is_given;
        task.table.convention = conditions.convention.unwrap_or(task.table.convention);
    }
    let lacks_one =
        |task: &mut Task| task.interactive && task.table.interactor.is_none() && !is_given;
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
    Built(Build),
}

impl Programs {
    pub fn new(
        workspace: &Workspace,
        tasks: &[Task],
        command: Option<&str>,
        sources: &Sources,
    ) -> Result<Self> {
        let _progress = show::Progress::start("building");
        if let Some((line, task)) = command.zip(tasks.first()) {
            return sources.given(task, line).map(Self::Given);
        }
        let names: Vec<_> = tasks.iter().map(|task| task.name.as_str()).collect();
        workspace.build(&names, sources.profile()).map(Self::Built)
    }

    pub fn of(&self, task: &Task) -> Result<Program> {
        match self {
            Self::Given(program) => Ok(program.clone()),
            Self::Built(build) => build.path(&task.name, None).map(Program::new),
        }
    }
}

/// The terms that `test`, `stress` and `mark` judge on.
#[derive(clap::Args)]
pub struct Conditions {
    /// Decide with this program instead of comparing
    #[arg(long, value_name = "CMD", requires = "tasks")]
    checker: Option<String>,
    /// Let this program talk with the solution
    #[arg(long, value_name = "CMD", requires = "tasks")]
    interactor: Option<String>,
    /// How the checker and the interactor are called and answer [default: the task's, or testlib]
    #[arg(long, value_name = "NAME", requires = "tasks", value_parser = convention_parser())]
    convention: Option<Convention>,
    /// Use this limit on CPU time instead of the task's
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    time_limit: Option<u32>,
    /// Cap the whole process at this, its interpreter included, instead of the task's limit
    #[arg(long, value_name = "MB", value_parser = clap::value_parser!(u32).range(1..))]
    memory_limit: Option<u32>,
    /// Check for overflow and run debug assertions, allow ten times the time and four times the
    /// memory, and show stderr
    #[arg(long)]
    pub debug: bool,
}

fn convention_parser() -> impl TypedValueParser<Value = Convention> {
    PossibleValuesParser::new(Convention::ALL.map(Convention::name))
        .try_map(|name| Convention::named(&name).ok_or("unknown"))
}

impl Conditions {
    pub fn terms(&self) -> Terms {
        Terms {
            time: self.time_limit.map(|ms| Duration::from_millis(ms.into())),
            memory_kib: self.memory_limit.map(|mb| u64::from(mb) * 1024),
            debug: self.debug,
        }
    }

    pub fn rules(&self, task: &Task, sources: &Sources) -> Result<Rules> {
        Rules::of(task, sources, self.checker.as_deref(), self.interactor.as_deref())
    }
}

pub fn references<'a>(workspace: &'a Workspace, sources: &'a Sources) -> References<'a> {
    References::new(workspace, sources, || show::tell("building the references"))
}

/// The width of a table's column of task names.
pub fn name_width(tasks: &[Task]) -> usize {
    tasks.iter().map(|task| task.name.len()).fold("task".len(), usize::max)
}
