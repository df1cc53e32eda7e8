//! `cargo cp test`

use crate::select::{self, Contestant};
use crate::{Status, bundle, show};
use anstream::println;
use anyhow::{Result, ensure};
use cp_judge::{Case, Judge, Judgement, Task, Verdict, Workspace};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A task's further failures get one line each.
const FAILURES_IN_FULL: usize = 2;

/// Judge solutions on their samples, under the task's limits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp test
  cargo cp test mancala uz-w --bundled
  cargo cp test uz-f --command 'python3 f.py' --cases my-cases")]
pub struct Args {
    /// All tasks, if none is named
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Take *.in with .out or .ans from DIR/<task>/, or for one task from DIR
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    contestant: Contestant,
    /// Judge the single file that `cargo cp bundle` makes
    #[arg(long, conflicts_with = "command")]
    bundled: bool,
    /// Print a JSON object for each case: task, case, verdict, time_ms, memory_kib
    #[arg(long)]
    json: bool,
}

struct Session {
    json: bool,
    name_width: usize,
    passed: usize,
    judged: usize,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let (tasks, mut status) = select::judged_tasks(workspace, &args.tasks)?;
    let (mut with_cases, mut all_cases) = (Vec::new(), Vec::new());
    for task in &tasks {
        let cases = find_cases(task, args.cases.as_deref(), tasks.len() == 1)?;
        if !cases.is_empty() {
            with_cases.push(task.clone());
            all_cases.push(cases);
        } else if tasks.len() > 1 && (args.cases.is_none() || !args.tasks.is_empty()) {
            show::note(format!("{} has no cases", task.name));
        }
    }
    let place = args.cases.as_ref().unwrap_or(&tasks[0].samples_dir).display();
    ensure!(
        !with_cases.is_empty(),
        "found no case in {place}; a case is NAME.in with NAME.out or NAME.ans"
    );

    // The bundles must live for as long as their programs are run.
    let mut bundles = Vec::new();
    let programs: Vec<_> = if args.bundled {
        let made = bundle::unchecked(workspace, &with_cases)?.into_iter();
        made.map(|bundle| bundle.map(|bundle| bundles.push_mut(bundle).program.clone())).collect()
    } else {
        with_cases.iter().map(args.contestant.programs(workspace, &with_cases)?).collect()
    };

    let mut session = Session {
        json: args.json,
        name_width: select::name_width(&with_cases),
        passed: 0,
        judged: 0,
    };
    let mut not_judged = 0;
    for ((task, cases), program) in with_cases.iter().zip(&all_cases).zip(programs) {
        let limits = args.contestant.limits(task.limits);
        let judged =
            program.map_err(|error| Status::FailedCheck.report(error)).and_then(|program| {
                let judge = Judge { program, limits, tolerance: task.tolerance };
                session
                    .judge_task(task, &judge, cases)
                    .map_err(|error| Status::SetUpError.report(error))
            });
        if let Err(worse) = judged {
            status = status.max(worse);
            not_judged += 1;
        }
    }
    if !args.json {
        let rest = if not_judged > 0 {
            format!("; {} not judged", show::count(not_judged, "task"))
        } else {
            String::new()
        };
        println!("{} of {} accepted{rest}", session.passed, show::count(session.judged, "case"));
    }
    Ok(status.max(Status::of_check(session.passed == session.judged)))
}

fn find_cases(task: &Task, dir: Option<&Path>, is_only_task: bool) -> Result<Vec<Case>> {
    let Some(dir) = dir else { return Case::all_in(&task.samples_dir) };
    let cases = Case::all_in(&dir.join(&task.name))?;
    if cases.is_empty() && is_only_task { Case::all_in(dir) } else { Ok(cases) }
}

impl Session {
    fn judge_task(&mut self, task: &Task, judge: &Judge, cases: &[Case]) -> Result<()> {
        let progress = show::Progress::start(&task.name);
        let (mut time, mut memory, mut failures) = (Duration::ZERO, None, Vec::new());
        for (index, case) in cases.iter().enumerate() {
            progress.update(format!("{}: case {} of {}", task.name, index + 1, cases.len()));
            let input = case.input()?;
            let judgement = judge.judge(&input, &case.expected()?)?;
            time = time.max(judgement.execution.time);
            memory = memory.max(judgement.execution.memory_kib);
            failures
                .extend(Some(judgement.verdict).filter(|&verdict| verdict != Verdict::Accepted));
            self.judged += 1;
            self.passed += usize::from(judgement.verdict == Verdict::Accepted);
            progress.around(|| self.show_case(task, case, &input, &judgement, failures.len()));
        }
        drop(progress);
        if !self.json {
            println!(
                "{:width$}  {}  {:>7}  {:>7.1} ms  {:>8}",
                task.name,
                show::verdict(failures.first().copied().unwrap_or(Verdict::Accepted)),
                format!("{}/{}", cases.len() - failures.len(), cases.len()),
                show::milliseconds(time),
                show::memory(memory),
                width = self.name_width,
            );
        }
        Ok(())
    }

    fn show_case(
        &self,
        task: &Task,
        case: &Case,
        input: &[u8],
        judgement: &Judgement,
        failures: usize,
    ) {
        let (time_ms, memory_kib) =
            (show::milliseconds(judgement.execution.time), judgement.execution.memory_kib);
        if self.json {
            let verdict = judgement.verdict.code();
            let row = json!({"task": task.name, "case": case.name, "verdict": verdict, "time_ms": time_ms, "memory_kib": memory_kib});
            println!("{row}");
        } else if judgement.verdict != Verdict::Accepted {
            let (verdict, name) = (show::verdict(judgement.verdict), show::clip(&case.name, 0));
            println!(
                "{verdict} {}, case {name} ({time_ms:.1} ms, {})",
                task.name,
                show::memory(memory_kib)
            );
            if failures <= FAILURES_IN_FULL {
                show::input(input);
                show::cause(judgement);
            }
        }
    }
}
