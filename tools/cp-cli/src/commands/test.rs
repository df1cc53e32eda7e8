//! `cargo cp test`

use super::bundle;
use crate::options::{self, Conditions};
use crate::report::console::{self, Progress};
use crate::report::test::{CaseReport, Report};
use crate::status::Status;
use crate::watch::{self, Watched};
use anyhow::{Context, Result, anyhow, ensure};
use cp_judge::program::runnable::Program;
use cp_judge::suite::session::{Options, Session};
use cp_judge::verdict::explanation::{Explanation, note_if_runtime_fails};
use cp_judge::verdict::judge::Judge;
use cp_judge::work::changes::{self, Stamp};
use cp_workspace::{Case, Cases, Task, Workspace};
use std::collections::HashMap;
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
    /// Judge again whenever the program or a case is saved
    #[arg(long)]
    watch: bool,
}

struct Test {
    args: Args,
    /// By the task's name. Under `--watch`, only what has changed since is run again.
    known: HashMap<String, Known>,
}

/// A program that is ready to be judged, and how it has done.
struct Known {
    stamp: Stamp,
    judge: Judge,
    /// By the input's path.
    cases: HashMap<PathBuf, (Stamp, CaseReport)>,
}

pub fn run(workspace: Workspace, mut args: Args) -> Result<Status> {
    let options = Options { command: args.command.take(), ..args.conditions.options() };
    let session = options::session(workspace, options)?;
    args.tasks = options::named_or_here(&session, &args.tasks)?;
    args.tasks.iter().try_for_each(|query| session.workspace.resolve(query).map(drop))?;
    let mut test = Test { args, known: HashMap::new() };
    if test.args.watch { watch::forever(session, test) } else { test.judge(&session) }
}

impl Watched for Test {
    fn paths(&self, session: &Session) -> Vec<PathBuf> {
        let (workspace, named) = (&session.workspace, &self.args.tasks);
        let is_named = |name: &str| {
            named.iter().any(|query| workspace.resolve(query).is_ok_and(|it| it == name))
        };
        let mut paths = Vec::from_iter(self.args.cases.clone());
        for member in workspace.task_members().filter(|it| named.is_empty() || is_named(&it.name)) {
            paths.push(member.dir.join("Cargo.toml"));
            if let Ok(task) = workspace.task(&member.name) {
                paths.extend(changes::of_a_solution(session, &task));
                paths.extend(self.args.cases.is_none().then_some(task.samples_dir));
            }
        }
        paths.sort();
        paths.dedup();
        paths
    }

    fn judge(&mut self, session: &Session) -> Result<Status> {
        let (named, mut status) = options::judged_tasks(session, &self.args.tasks)?;
        let (tasks, cases): (Vec<_>, Vec<_>) =
            self.with_cases(&session.workspace, named, &mut status).into_iter().unzip();
        if tasks.is_empty() {
            ensure!(status == Status::SetUpError, "found no case for any task");
            return Ok(status);
        }
        let mut report = Report::new(&tasks, self.args.json);
        report.whose(session, &tasks, self.args.bundled);
        let mut programs = self.build_changed(session, &tasks)?;
        for (task, cases) in tasks.iter().zip(&cases) {
            let judged = match programs.remove(&task.name) {
                Some((_, Err(error))) => Err(Status::of_build(error)),
                built => {
                    let built = built.and_then(|(stamp, program)| Some((stamp, program.ok()?)));
                    let judged = self.judge_task(session, task, built, cases, &mut report);
                    judged.map_err(|error| {
                        Status::SetUpError.report(error.context(task.name.clone()))
                    })
                }
            };
            if let Err(worse) = judged {
                status = status.max(worse);
                report.unjudged_tasks += 1;
            }
        }
        report.total();
        let status = if report.unjudged_cases > 0 { Status::SetUpError } else { status };
        Ok(status.max(Status::of_check(report.all_passed())))
    }

    fn prompt(&self) -> &str {
        "watching: save the program or a case, or press Ctrl-C to stop"
    }
}

impl Test {
    /// Those of `tasks` that have cases to be trusted. Any other worsens `status`, if it was named.
    fn with_cases(
        &self,
        workspace: &Workspace,
        tasks: Vec<Task>,
        status: &mut Status,
    ) -> Vec<(Task, Vec<Case>)> {
        let (dir, is_only_task) = (self.args.cases.as_deref(), tasks.len() == 1);
        let mut found = Vec::new();
        for task in tasks {
            let fault = match find_cases(workspace, &task, dir, is_only_task).checked() {
                Ok(cases) if !cases.is_empty() => {
                    found.push((task, cases));
                    continue;
                }
                Ok(_) if self.args.tasks.is_empty() && !is_only_task => {
                    if dir.is_none() {
                        console::note(format!("{} has no cases", task.name));
                    }
                    continue;
                }
                Ok(_) => {
                    let place = dir.unwrap_or(&task.samples_dir).display();
                    anyhow!("found no case in {place}; a case is NAME.in with NAME.out or NAME.ans")
                }
                Err(fault) => fault,
            };
            *status = Status::SetUpError.report(fault.context(task.name));
        }
        found
    }

    /// Forgets what is known of each program that has changed, and builds it. By the task's name.
    fn build_changed(
        &mut self,
        session: &Session,
        tasks: &[Task],
    ) -> Result<HashMap<String, (Stamp, Result<Program>)>> {
        let (mut changed, mut stamps) = (Vec::new(), Vec::new());
        for task in tasks {
            let stamp = Stamp::of(&changes::of_a_solution(session, task));
            if self.known.get(&task.name).is_none_or(|known| known.stamp != stamp) {
                self.known.remove(&task.name);
                changed.push(task.clone());
                stamps.push(stamp);
            }
        }
        let programs = if self.args.bundled {
            bundle::programs(&session.workspace, &changed)?
        } else {
            Progress::during("building", || session.solutions(&changed))?
        };
        Ok(changed
            .into_iter()
            .map(|task| task.name)
            .zip(stamps.into_iter().zip(programs))
            .collect())
    }

    /// `built` is the program, unless it is known already.
    fn judge_task(
        &mut self,
        session: &Session,
        task: &Task,
        built: Option<(Stamp, Program)>,
        cases: &[Case],
        report: &mut Report,
    ) -> Result<()> {
        if let Some((stamp, program)) = built {
            let judge = session.judge(task, &session.rules_for_stored(task, cases)?, program)?;
            self.known.insert(task.name.clone(), Known { stamp, judge, cases: HashMap::new() });
        }
        let Known { judge, cases: known, .. } =
            self.known.get_mut(&task.name).context("it was not built")?;
        let progress = Progress::start(&task.name);
        report.start_task();
        for (number, stored) in (1..).zip(cases) {
            progress.update(format!("{}: case {number} of {}", task.name, cases.len()));
            let stamp = Stamp::of([&stored.input_path].into_iter().chain(&stored.answer_path));
            if known.get(&stored.input_path).is_none_or(|(earlier, _)| *earlier != stamp) {
                let case = &match session.read(task, stored) {
                    Ok(case) => case,
                    Err(error) => {
                        progress.around(|| console::error(&error));
                        report.unjudged_cases += 1;
                        continue;
                    }
                };
                let judgement =
                    &judge.judge(case).with_context(|| format!("case {}", case.name))?;
                let account = Explanation { judge, case, judgement, debug: session.options.debug };
                known.insert(stored.input_path.clone(), (stamp, CaseReport::of(&account)));
            }
            progress.around(|| report.case(task, &known[&stored.input_path].1));
        }
        drop(progress);
        report.only_failure().into_iter().for_each(|verdict| note_if_runtime_fails(judge, verdict));
        report.end_task(task);
        Ok(())
    }
}

fn find_cases(workspace: &Workspace, task: &Task, dir: Option<&Path>, is_only_task: bool) -> Cases {
    match dir {
        Some(dir) if is_only_task => workspace.cases_in(dir, &task.name),
        Some(dir) => workspace.cases_among(dir, &task.name, false),
        None => Cases::find(&task.samples_dir, &[]),
    }
}
