//! `cargo cp test`

use crate::select::{self, Contestant};
use crate::show::{self, say};
use crate::{Status, bundle};
use anyhow::{Context, Result, ensure};
use cp_judge::{Case, Cases, Judge, Judgement, Rules, Sources, Task, Verdict, Workspace};
use cp_workspace::describe;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A task's next failures get one line each, and the rest are counted.
const FAILURES_IN_FULL: usize = 2;
const FAILURES_LISTED: usize = 10;

/// Judge solutions on their samples, under the task's limits
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp test
  cargo cp test mancala uz-w --bundled
  cargo cp test uz-f --command f.py --cases my-cases
  cargo cp test two-sum --checker check.cpp --debug")]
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
    #[arg(long, conflicts_with_all = ["command", "debug"])]
    bundled: bool,
    /// Print a JSON object for each case: task, case, verdict, time_ms, memory_kib, cpu_ms
    #[arg(long)]
    json: bool,
}

struct Session<'a> {
    args: &'a Args,
    name_width: usize,
    passed: usize,
    judged: usize,
    unjudged_cases: usize,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let (tasks, mut status) =
        select::judged_tasks(workspace, &args.tasks, args.contestant.interactor.is_some())?;
    let (mut with_cases, mut all_cases) = (Vec::new(), Vec::new());
    for task in &tasks {
        let Cases { cases, warnings } =
            find_cases(workspace, task, args.cases.as_deref(), tasks.len() == 1);
        warnings.iter().for_each(show::warning);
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

    let sources = Sources::new(args.contestant.debug);
    // The bundles must live for as long as their programs are run.
    let mut bundles = Vec::new();
    let programs: Vec<_> = if args.bundled {
        let mut keep = |bundle: cp_bundle::Bundle| {
            let program = bundle.program.clone();
            bundles.push(bundle);
            program
        };
        bundle::unchecked(workspace, &with_cases)?
            .into_iter()
            .map(|made| made.map(&mut keep))
            .collect()
    } else {
        match args.contestant.programs(workspace, &with_cases, &sources) {
            Ok(programs) => with_cases.iter().map(|task| programs.of(task)).collect(),
            Err(error) => return Ok(Status::of_build(error)),
        }
    };

    let mut session = Session {
        args: &args,
        name_width: select::name_width(&with_cases),
        passed: 0,
        judged: 0,
        unjudged_cases: 0,
    };
    let mut unjudged_tasks = 0;
    for ((task, cases), program) in with_cases.iter().zip(&all_cases).zip(programs) {
        let judged =
            program.map_err(|error| Status::FailedCheck.report(error)).and_then(|program| {
                let judge = args.contestant.judge(task, program, task.limits);
                let rules = args.contestant.rules(task, &sources);
                let judged =
                    rules.and_then(|rules| session.judge_task(task, &judge, &rules, cases));
                judged.map_err(|error| Status::SetUpError.report(error.context(task.name.clone())))
            });
        if let Err(worse) = judged {
            status = status.max(worse);
            unjudged_tasks += 1;
        }
    }
    if !args.json {
        let unjudged = [(session.unjudged_cases, "case"), (unjudged_tasks, "task")]
            .into_iter()
            .filter(|&(n, _)| n > 0);
        let rest: String =
            unjudged.map(|(n, noun)| format!("; {} not judged", show::count(n, noun))).collect();
        say!("{} of {} accepted{rest}", session.passed, show::count(session.judged, "case"));
    }
    let status = if session.unjudged_cases > 0 { Status::SetUpError } else { status };
    Ok(status.max(Status::of_check(session.passed == session.judged)))
}

fn find_cases(workspace: &Workspace, task: &Task, dir: Option<&Path>, is_only_task: bool) -> Cases {
    let Some(dir) = dir else { return Cases::find(&task.samples_dir, &[]) };
    let own = Cases::find(&dir.join(&task.name), &[]);
    if own.cases.is_empty() && is_only_task {
        let others: Vec<_> =
            workspace.task_names().into_iter().filter(|name| *name != task.name).collect();
        return Cases::find(dir, &others);
    }
    own
}

impl Session<'_> {
    fn judge_task(
        &mut self,
        task: &Task,
        judge: &Judge,
        rules: &Rules,
        cases: &[Case],
    ) -> Result<()> {
        let progress = show::Progress::start(&task.name);
        let (mut time, mut memory, mut passed, mut failures) =
            (Duration::ZERO, None, 0, Vec::new());
        for (index, case) in cases.iter().enumerate() {
            progress.update(format!("{}: case {} of {}", task.name, index + 1, cases.len()));
            let (input, expected) =
                match case.input().and_then(|input| Ok((input, rules.answer_to(case)?))) {
                    Ok(files) => files,
                    Err(error) => {
                        progress.around(|| show::error(&error));
                        self.unjudged_cases += 1;
                        continue;
                    }
                };
            let judgement = judge
                .judge_by(rules, &input, expected.as_deref())
                .with_context(|| format!("case {}", case.name))?;
            let execution = &judgement.execution;
            time = time.max(execution.cpu.unwrap_or(execution.time));
            memory = memory.max(execution.memory_kib);
            if judgement.is_accepted() {
                passed += 1
            } else {
                failures.push(judgement.verdict)
            }
            self.judged += 1;
            self.passed += usize::from(judgement.is_accepted());
            progress
                .around(|| self.show_case(task, case, judge, &input, &judgement, failures.len()));
        }
        drop(progress);
        if let Some(&verdict) =
            failures.first().filter(|_| rules.interactor.is_none() && passed == 0)
        {
            show::runtime_hint(judge, verdict);
        }
        if !self.args.json && passed + failures.len() > 0 {
            if let Some(rest @ [_, ..]) = failures.get(FAILURES_LISTED..) {
                let mut codes: Vec<_> = rest.iter().map(|verdict| verdict.code()).collect();
                codes.sort_unstable();
                let counts: Vec<_> = codes
                    .chunk_by(|a, b| a == b)
                    .map(|same| format!("{} {}", same.len(), same[0]))
                    .collect();
                say!("... and {}: {}", show::count(rest.len(), "more failure"), counts.join(", "));
            }
            say!(
                "{:width$}  {}  {:>7}  {:>7.1} ms  {:>8}",
                task.name,
                show::verdict(failures.first().copied().unwrap_or(Verdict::Accepted)),
                format!("{passed}/{}", passed + failures.len()),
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
        judge: &Judge,
        input: &[u8],
        judgement: &Judgement,
        failures: usize,
    ) {
        let (execution, debug) = (&judgement.execution, self.args.contestant.debug);
        let (time_ms, cpu_ms) =
            (show::milliseconds(execution.time), execution.cpu.map(show::milliseconds));
        let heading = format!(
            "{} {}, case {} ({:.1} ms, {})",
            show::verdict(judgement.verdict),
            task.name,
            describe::clip(&case.name, 0),
            cpu_ms.unwrap_or(time_ms),
            show::memory(execution.memory_kib)
        );
        let stderr = if debug { show::stderr(judgement, debug) } else { String::new() };
        if self.args.json {
            let row = json!({
                "task": task.name,
                "case": case.name,
                "verdict": judgement.verdict.code(),
                "time_ms": time_ms,
                "memory_kib": execution.memory_kib,
                "cpu_ms": cpu_ms,
            });
            say!("{row}");
            if !stderr.is_empty() {
                show::tell(format!("{heading}\n{}", stderr.trim_end()));
            }
        } else if judgement.is_accepted() {
            if !stderr.is_empty() {
                say!("{heading}\n{}", stderr.trim_end());
            }
        } else if failures <= FAILURES_IN_FULL {
            let difference =
                judgement.difference.as_ref().map(describe::difference).unwrap_or_default();
            let details =
                describe::input(input) + &difference + &show::cause(judge, judgement, debug);
            say!("{heading}\n{}", details.trim_end());
        } else if failures <= FAILURES_LISTED {
            say!("{heading}");
        }
    }
}
