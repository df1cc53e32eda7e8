//! `cargo cp test`

use super::bundle;
use crate::options::{self, Conditions};
use crate::report::console::{self, Progress};
use crate::report::test::{CaseReport, Report};
use crate::status::Status;
use anyhow::{Context, Result, anyhow, ensure};
use cp_judge::program::runnable::Program;
use cp_judge::verdict::account::{Account, note_if_runtime_fails};
use cp_judge::verdict::rules::PROBED_CASES;
use cp_judge::work::session::{Options, Session};
use cp_workspace::{Case, Cases, Task, Workspace};
use std::path::{Path, PathBuf};

/// Judge solutions on their samples, under the task's limits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp test
  cargo cp test mancala uz-w --bundled
  cargo cp test uz-f --command f.py --cases my-cases
  cargo cp test two-sum --checker check.cpp --debug")]
pub struct Args {
    /// [default: the task whose folder you are in, or else all]
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Take the cases from DIR/<task>/, or for one task from DIR
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Judge this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    #[command(flatten)]
    conditions: Conditions,
    /// Judge the single file that `cargo cp bundle` makes
    #[arg(long, conflicts_with_all = ["command", "debug"])]
    bundled: bool,
    /// Print a JSON object for each case: task, case, verdict, time_ms, memory_kib, cpu_ms
    #[arg(long)]
    json: bool,
}

pub fn run(workspace: Workspace, mut args: Args) -> Result<Status> {
    let options = Options { command: args.command.clone(), ..args.conditions.options() };
    let session = &options::session(workspace, options)?;
    args.tasks = options::named_or_here(session, &args.tasks)?;
    let (named, mut status) = options::judged_tasks(session, &args.tasks)?;
    let (mut tasks, mut all_cases) = (Vec::new(), Vec::new());
    for task in &named {
        let found = find_cases(&session.workspace, task, args.cases.as_deref(), named.len() == 1);
        let place = args.cases.as_ref().unwrap_or(&task.samples_dir).display();
        let none =
            || anyhow!("found no case in {place}; a case is NAME.in with NAME.out or NAME.ans");
        let fault = match found.checked() {
            Ok(cases) if !cases.is_empty() => {
                tasks.push(task.clone());
                all_cases.push(cases);
                continue;
            }
            Ok(_) if args.tasks.is_empty() && named.len() > 1 => {
                if args.cases.is_none() {
                    console::note(format!("{} has no cases", task.name));
                }
                continue;
            }
            Ok(_) => none(),
            Err(fault) => fault,
        };
        status = Status::SetUpError.report(fault.context(task.name.clone()));
    }
    if tasks.is_empty() {
        ensure!(status == Status::SetUpError, "found no case for any task");
        return Ok(status);
    }

    let programs = if args.bundled {
        bundle::programs(&session.workspace, &tasks)?
    } else {
        Progress::during("building", || session.solutions(&tasks))?
    };
    let mut report = Report::new(&tasks, args.json);
    report.whose(session, &tasks, args.bundled);
    for ((task, cases), program) in tasks.iter().zip(&all_cases).zip(programs) {
        let judged = program.map_err(Status::of_build).and_then(|program| {
            let judged = judge_task(session, task, program, cases, &mut report);
            judged.map_err(|error| Status::SetUpError.report(error.context(task.name.clone())))
        });
        if let Err(worse) = judged {
            status = status.max(worse);
            report.unjudged_tasks += 1;
        }
    }
    report.total();
    let status = if report.unjudged_cases > 0 { Status::SetUpError } else { status };
    Ok(status.max(Status::of_check(report.all_passed())))
}

fn find_cases(workspace: &Workspace, task: &Task, dir: Option<&Path>, is_only_task: bool) -> Cases {
    match dir {
        Some(dir) if is_only_task => workspace.cases_in(dir, &task.name),
        Some(dir) => workspace.cases_among(dir, &task.name, false),
        None => Cases::find(&task.samples_dir, &[]),
    }
}

fn judge_task(
    session: &Session,
    task: &Task,
    program: Program,
    cases: &[Case],
    report: &mut Report,
) -> Result<()> {
    let first: Vec<_> =
        cases.iter().take(PROBED_CASES).flat_map(|case| session.read(task, case)).collect();
    let judge = &session.judge(task, &session.rules(task, &first)?, program)?;
    let progress = Progress::start(&task.name);
    report.start_task();
    for (number, case) in (1..).zip(cases) {
        progress.update(format!("{}: case {number} of {}", task.name, cases.len()));
        let case = &match session.read(task, case) {
            Ok(case) => case,
            Err(error) => {
                progress.around(|| console::error(&error));
                report.unjudged_cases += 1;
                continue;
            }
        };
        let judgement = &judge.judge(case).with_context(|| format!("case {}", case.name))?;
        let account = Account { judge, case, judgement, debug: session.options.debug };
        progress.around(|| report.case(task, &CaseReport::of(&account)));
    }
    drop(progress);
    report.only_failure().into_iter().for_each(|verdict| note_if_runtime_fails(judge, verdict));
    report.end_task(task);
    Ok(())
}
