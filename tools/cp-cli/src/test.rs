//! `cargo cp test`

use crate::select::{self, Conditions, Programs};
use crate::show::{self, say};
use crate::{Status, bundle};
use anyhow::{Context, Result, ensure};
use cp_judge::test_set::TestCase;
use cp_judge::{Case, Cases, Judge, Judgement, Program, Sources, Task, Verdict};
use cp_workspace::{Workspace, describe};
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
    /// Take the cases from DIR/<task>/, or for one task from DIR
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    /// Judge this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD", requires = "tasks")]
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

struct Session<'a> {
    args: &'a Args,
    name_width: usize,
    passed: usize,
    judged: usize,
    unjudged_cases: usize,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let (tasks, mut status) = select::judged_tasks(workspace, &args.tasks, &args.conditions)?;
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

    let sources = Sources::new(args.conditions.debug).in_workspace(workspace);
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
        match Programs::new(workspace, &with_cases, args.command.as_deref(), &sources) {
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
                let judged = session.judge_task(task, program, &sources, cases);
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
    match dir {
        Some(dir) if is_only_task => workspace.cases_in(dir, &task.name),
        Some(dir) => {
            let own = workspace.task_folders(dir).into_iter().filter(|it| it.1 == task.name).max();
            own.map_or_else(Cases::default, |(folder, _)| Cases::find(&dir.join(folder), &[]))
        }
        None => Cases::find(&task.samples_dir, &[]),
    }
}

impl Session<'_> {
    fn judge_task(
        &mut self,
        task: &Task,
        program: Program,
        sources: &Sources,
        cases: &[Case],
    ) -> Result<()> {
        let judge = &Judge::of(task, program, self.args.conditions.terms())?;
        let rules = &self.args.conditions.rules(task, sources)?;
        let progress = show::Progress::start(&task.name);
        let (mut time, mut memory, mut passed, mut failures) =
            (Duration::ZERO, None, 0, Vec::new());
        for (index, case) in cases.iter().enumerate() {
            progress.update(format!("{}: case {} of {}", task.name, index + 1, cases.len()));
            let case = match TestCase::read(case, rules) {
                Ok(case) => case,
                Err(error) => {
                    progress.around(|| show::error(&error));
                    self.unjudged_cases += 1;
                    continue;
                }
            };
            let judgement = judge
                .judge_by(rules, &case.input, case.answer.as_deref())
                .with_context(|| format!("case {}", case.name))?;
            let execution = &judgement.execution;
            time = time.max(execution.charged_time());
            memory = memory.max(execution.memory_kib);
            if judgement.is_accepted() {
                passed += 1
            } else {
                failures.push(judgement.verdict)
            }
            self.judged += 1;
            self.passed += usize::from(judgement.is_accepted());
            progress.around(|| self.show_case(task, &case, judge, &judgement, failures.len()));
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
        case: &TestCase,
        judge: &Judge,
        judgement: &Judgement,
        failures: usize,
    ) {
        let (execution, debug) = (&judgement.execution, self.args.conditions.debug);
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
        let for_debugging =
            || show::conversation(judgement, debug) + &show::stderr(judgement, debug);
        let extras = if debug { for_debugging() } else { String::new() };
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
            if !extras.is_empty() {
                show::tell(format!("{heading}\n{}", extras.trim_end()));
            }
        } else if judgement.is_accepted() {
            if !extras.is_empty() {
                say!("{heading}\n{}", extras.trim_end());
            }
        } else if failures <= FAILURES_IN_FULL {
            let mut details = describe::input(&case.input);
            if let Some((difference, answer)) =
                judgement.difference.as_ref().zip(case.answer.as_ref())
            {
                // Outputs of one line have nothing round their difference.
                if [answer, &execution.stdout]
                    .iter()
                    .any(|text| text.trim_ascii_end().contains(&b'\n'))
                {
                    details += &describe::outputs(answer, &execution.stdout, Some(difference));
                }
                details += &describe::difference(difference);
            }
            details += &show::cause(judge, judgement, debug);
            if failures == 1 {
                let can_debug = !debug && !self.args.bundled;
                details += &show::hint(judge, judgement, case.answer.as_deref(), can_debug);
            }
            say!("{heading}\n{}", details.trim_end());
        } else if failures <= FAILURES_LISTED {
            say!("{heading}");
        }
    }
}
