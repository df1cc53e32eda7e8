//! `cargo cp bench`

use crate::select::{self, Programs};
use crate::show::{self, say};
use crate::{Status, bundle};
use anyhow::{Context, Result, ensure};
use cp_judge::bench::{Baseline, Outcome, Workload, measure};
use cp_judge::references::References;
use cp_judge::{Case, Judge, Limits, Program, Rules, Sources, Task, Verdict};
use cp_workspace::Workspace;
use serde_json::json;

/// A bundle should be no more than this much slower than the Cargo build.
const BUNDLE_RATIO: f64 = 1.1;

/// Time solutions on their worst inputs, beside a baseline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp bench
  cargo cp bench uz-v uz-n --json
  cargo cp bench uz-v --command v.cpp
  cargo cp bench --bundled --check")]
pub struct Args {
    /// All tasks, if none is named
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Time this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD", requires = "tasks", conflicts_with = "bundled")]
    command: Option<String>,
    /// Time the single file, with the Cargo build as its baseline
    #[arg(long)]
    bundled: bool,
    /// Exit with 1 if a target or a limit is missed
    #[arg(long)]
    check: bool,
    /// Print a JSON object for each input
    #[arg(long)]
    json: bool,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let (mut tasks, mut status) = select::tasks(workspace, &args.tasks)?;
    for task in tasks.extract_if(.., |task| task.interactive) {
        show::note(format!("{} is interactive, so it cannot be timed alone", task.name));
    }
    ensure!(!tasks.is_empty(), "there is no task to time");
    let sources = Sources::default().in_workspace(workspace);
    let references = select::references(workspace, &sources);
    // Every baseline is in that package, so nothing can be timed if it does not build.
    references.binary("cp-reference")?;
    let programs = match Programs::new(workspace, &tasks, args.command.as_deref(), &sources) {
        Ok(programs) => programs,
        Err(error) => return Ok(Status::of_build(error)),
    };
    let mut bundles =
        if args.bundled { bundle::unchecked(workspace, &tasks)? } else { Vec::new() }.into_iter();
    let width = select::name_width(&tasks);
    if !args.json {
        let columns = "      time  of limit    memory  of limit    ratio  target  baseline";
        say!("{:width$}  {:15}{columns}", "task", "input");
    }
    for task in &tasks {
        let bundle = bundles.next().transpose();
        let bench_task = || {
            let (built, bundle) = (programs.of(task)?.in_fresh_folder(task), bundle?);
            let mut all_met = true;
            let rules = Rules::of(task, &sources, None, None)?;
            let program = bundle.as_ref().map_or(&built, |bundle| &bundle.program).clone();
            let program = program.in_fresh_folder(task);
            let judge = Judge { program, limits: Limits::GENEROUS, tolerance: task.tolerance };
            for (workload, answer) in workloads(task, &references)? {
                if let Some(answer) = answer {
                    let verdict =
                        judge.judge_by(&rules, workload.input.as_bytes(), Some(&answer))?.verdict;
                    let (task, code, input) = (&task.name, verdict.code(), &workload.name);
                    ensure!(
                        verdict == Verdict::Accepted,
                        "{task} gets {code} on {input}, so it is not timed"
                    );
                }
                let progress = show::Progress::start(&format!("{}: {}", task.name, workload.name));
                let measured = match &bundle {
                    None if args.command.is_some() && workload.helper.is_some() => continue,
                    Some(_) if !workload.is_under_task_limits() => continue,
                    Some(_) => against_cargo_build(task, &workload, &judge.program, &built),
                    None => against_baseline(task, &workload, &built, &references),
                };
                drop(progress);
                let (baseline, outcome) = measured.with_context(|| task.name.clone())?;
                show_row(task, &workload.name, &baseline, &outcome, args.json, width);
                all_met &= outcome.met;
            }
            Ok(Status::of_check(all_met || !args.check))
        };
        status = status.max(bench_task().unwrap_or_else(|error| Status::FailedCheck.report(error)));
    }
    Ok(status)
}

/// Each with its answer, if that is known. A task with no worst inputs is timed on its samples.
fn workloads(task: &Task, references: &References) -> Result<Vec<(Workload, Option<Vec<u8>>)>> {
    let mut workloads = Vec::new();
    if let Some(reference) = references.of(task)? {
        let legal = reference.inputs("largest")?;
        for workload in reference.workloads()? {
            let input = Some(&workload.input)
                .filter(|input| workload.helper.is_none() && legal.contains(input));
            // A reference may refuse an input that was meant only for timing.
            let answer =
                input.and_then(|input| reference.program("answer").output(input.as_bytes()).ok());
            workloads.push((workload, answer));
        }
    }
    if workloads.is_empty() {
        show::note(format!("{} has no worst inputs, so its samples are timed", task.name));
        for case in Case::all_in(&task.samples_dir)? {
            let input = String::from_utf8(case.input()?)
                .with_context(|| format!("sample {}", case.name))?;
            workloads
                .push((Workload::new(&case.name, input).without_targets(), case.expected().ok()));
        }
    }
    Ok(workloads)
}

fn against_baseline(
    task: &Task,
    workload: &Workload,
    solution: &Program,
    references: &References,
) -> Result<(String, Outcome)> {
    let program =
        workload.helper.as_ref().map_or(Ok(solution.clone()), |name| references.binary(name))?;
    let (name, baseline, input) = match &workload.baseline {
        Baseline::Helper(name) => (name.clone(), references.binary(name)?, &workload.input),
        Baseline::System(words) => {
            let (path, args) = words.split_first().context("the baseline names no program")?;
            let program = Program::new(path).with_args(args).env("LC_ALL", "C");
            (words.join(" "), program, &workload.input)
        }
        Baseline::Tenth(input) => ("a tenth of the input".to_owned(), program.clone(), input),
    };
    let pair = measure([(&program, &workload.input), (&baseline, input)])?;
    Ok((name, workload.assess(pair, task.limits)))
}

fn against_cargo_build(
    task: &Task,
    workload: &Workload,
    bundled: &Program,
    built: &Program,
) -> Result<(String, Outcome)> {
    let pair = measure([(bundled, &workload.input), (built, &workload.input)])?;
    let workload = Workload { max_ratio: Some(BUNDLE_RATIO), ..workload.clone() };
    Ok(("cargo build".to_owned(), workload.assess(pair, task.limits)))
}

fn show_row(
    task: &Task,
    input: &str,
    baseline: &str,
    outcome: &Outcome,
    as_json: bool,
    width: usize,
) {
    let (time_ms, memory_kib) =
        (show::milliseconds(outcome.own.median_time), outcome.own.peak_memory_kib);
    if as_json {
        let row = json!({
            "task": task.name,
            "case": input,
            "time_ms": time_ms,
            "memory_kib": memory_kib,
            "time_share": outcome.time_share,
            "memory_share": outcome.memory_share,
            "baseline": baseline,
            "baseline_time_ms": show::milliseconds(outcome.baseline.median_time),
            "baseline_memory_kib": outcome.baseline.peak_memory_kib,
            "ratio": outcome.ratio,
            "target_ratio": outcome.max_ratio,
            "met": outcome.met,
        });
        return say!("{row}");
    }
    let percent =
        |share: Option<f64>| share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share));
    say!(
        "{:width$}  {input:15}{time_ms:>7.2} ms  {:>8}  {:>8}  {:>8}  {:>7.2}  {:>6}  {baseline}{}",
        task.name,
        percent(outcome.time_share),
        show::memory(memory_kib),
        percent(outcome.memory_share),
        outcome.ratio,
        outcome.max_ratio.map_or("-".to_owned(), |ratio| ratio.to_string()),
        if outcome.met { String::new() } else { show::paint("  missed", false) },
    );
}
