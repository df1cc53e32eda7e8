//! `cargo cp test`

use super::bundle;
use crate::options::{self, Conditions};
use crate::report::console::Progress;
use crate::report::test::Report;
use crate::status::Status;
use crate::watch::{self, Watched};
use anyhow::{Result, anyhow};
use cp_judge::program::runnable::Program;
use cp_judge::suite::Suite;
use cp_judge::suite::session::{Options, Session};
use cp_judge::testing::{self, Tester};
use cp_workspace::{Snapshot, Workspace};
use std::path::PathBuf;

/// Judge solutions on their samples, under the task's limits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp test
  cargo cp test mancala W --bundled
  cargo cp test F --command mine/f.py --cases my-cases
  cargo cp test two-sum --checker check.cpp --debug")]
pub struct Args {
    /// The tasks to judge [default: the task whose folder you are in, or else all tasks]
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Take the cases from DIR/<task>/. If there is only one task, they can be in DIR itself
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Judge this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    #[command(flatten)]
    conditions: Conditions,
    /// Judge the file that `cargo cp bundle` makes
    #[arg(long, conflicts_with_all = ["command", "debug"])]
    bundled: bool,
    /// Print a JSON object for each case: task, case, verdict, time_ms, memory_kib, cpu_ms
    #[arg(long)]
    json: bool,
    /// Judge again whenever you save the program or a case
    #[arg(long)]
    watch: bool,
}

struct Test {
    args: Args,
    tester: Tester,
}

pub fn run(workspace: Workspace, mut args: Args) -> Result<Status> {
    let options = Options { command: args.command.take(), ..args.conditions.options() };
    let session = options::session(workspace, options)?;
    args.tasks = options::named_or_here(&session, &args.tasks)?;
    for query in &args.tasks {
        session.workspace.resolve(query)?;
    }
    let mut test = Test { args, tester: Tester::default() };
    if test.args.watch {
        watch::forever(session, test.args.cases.clone(), test)
    }
    test.judge(&session, None)
}

impl Watched for Test {
    fn judge(&mut self, session: &Session, files: Option<&Snapshot>) -> Result<Status> {
        let args = &self.args;
        let (chosen, mut status) = options::judged_tasks(session, &args.tasks)?;
        let mut suites = Vec::new();
        for suite in
            testing::suites(session, &chosen, args.cases.as_deref(), !args.tasks.is_empty())?
        {
            match suite {
                Ok(suite) => suites.push(suite),
                Err(error) => status = Status::SetUpError.report(error),
            }
        }
        if suites.is_empty() {
            return Ok(status);
        }
        let tasks: Vec<_> = suites.iter().map(|suite| suite.task.clone()).collect();
        let mut report = Report::new(&tasks, args.json);
        report.whose(session, &tasks, args.bundled);
        let programs = if args.bundled {
            bundle::programs(session, &tasks)?
        } else {
            Progress::during("building", || session.solutions(&tasks))?
        };
        for (suite, program) in suites.iter().zip(programs) {
            status = status.max(match program {
                Ok(program) => self.judge_task(session, suite, &program, files, &mut report),
                Err(error) => {
                    report.unjudged_tasks += 1;
                    Status::of_build(error)
                }
            });
        }
        report.total();
        Ok(status.max(Status::of_check(report.all_passed())))
    }
}

impl Test {
    fn judge_task(
        &mut self,
        session: &Session,
        suite: &Suite,
        program: &Program,
        files: Option<&Snapshot>,
        report: &mut Report,
    ) -> Status {
        let (task, mut status) = (&suite.task, Status::Success);
        for fault in &suite.unreadable {
            status = Status::SetUpError.report(anyhow!("{fault}"));
            report.unjudged_cases += 1;
        }
        let progress = Progress::start(&task.name);
        let mut done = 0;
        report.start_task();
        let judged = self.tester.judge(session, suite, program, files, &mut |case, result| {
            progress.around(|| report.case(task, &case.name, result));
            done += 1;
            progress.update(format!("{}: {done} of {} done", task.name, suite.cases.len()));
        });
        drop(progress);
        if let Err(error) = judged {
            report.unjudged_tasks += 1;
            return Status::SetUpError.report(error.context(task.name.clone()));
        }
        report.end_task(task, &program.warnings);
        status
    }
}
