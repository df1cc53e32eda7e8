//! `cargo cp bench`

use super::bundle;
use crate::report::console::{self, Progress};
use crate::status::Status;
use crate::{options, report};
use anyhow::{Result, ensure};
use cp_judge::bench::{self, Bench};
use cp_judge::program::runnable::Program;
use cp_judge::suite::session::Options;
use cp_workspace::Workspace;

/// Time solutions on their largest inputs, and compare each time with a baseline program
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp bench
  cargo cp bench uz-v uz-n --json
  cargo cp bench uz-v --command v.cpp
  cargo cp bench --bundled --check")]
pub struct Args {
    /// The tasks to time [default: all]
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Time this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD", requires = "tasks", conflicts_with = "bundled")]
    command: Option<String>,
    /// Time the file that `bundle` makes, and compare it with Cargo's build
    #[arg(long)]
    bundled: bool,
    /// Exit with code 1 if a solution misses its speed target or passes a limit
    #[arg(long)]
    check: bool,
    /// Print a JSON object for each input
    #[arg(long)]
    json: bool,
}

pub fn run(workspace: Workspace, args: Args) -> Result<Status> {
    let session =
        &options::session(workspace, Options { command: args.command, ..Options::default() })?;
    let (mut tasks, mut status) = options::tasks(&session.workspace, &args.tasks)?;
    for task in tasks.extract_if(.., |task| task.interactive) {
        console::note(format!("{} is interactive, so it cannot be timed alone", task.name));
    }
    ensure!(!tasks.is_empty(), "there is no task to time");
    bench::check_references_build(session)?;
    let solutions = Progress::during("building", || session.solutions(&tasks))?;
    let bundles = if args.bundled { bundle::programs(session, &tasks)? } else { Vec::new() };
    let (mut bundles, table) =
        (bundles.into_iter(), report::bench::Table::start(&tasks, args.json));
    for (task, solution) in tasks.iter().zip(solutions) {
        let bundle = bundles.next().transpose();
        let time = |solution: Program| {
            let (progress, mut all_met) = (Progress::start(&task.name), true);
            Bench { session, task, solution, bundle: bundle? }.run(&mut |timing| {
                progress.around(|| table.row(task, &timing));
                all_met &= timing.assessment.met;
            })?;
            Ok(Status::of_check(all_met || !args.check))
        };
        let fail =
            |error: anyhow::Error| Status::FailedCheck.report(error.context(task.name.clone()));
        status =
            status.max(solution.map_or_else(Status::of_build, |it| time(it).unwrap_or_else(fail)));
    }
    Ok(status)
}
