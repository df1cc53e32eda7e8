//! `cargo cp bench`

use crate::references::References;
use crate::{Status, bundle, select, show};
use anstream::println;
use anyhow::{Context, Result};
use cp_judge::bench::{Baseline, Outcome, Workload, measure};
use cp_judge::{Case, Program, Task, Workspace};
use serde_json::json;

/// A bundle should be no more than this much slower than the Cargo build.
const BUNDLE_RATIO: f64 = 1.1;

/// Time solutions on their worst inputs, beside a baseline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp bench
  cargo cp bench uz-v uz-n --json
  cargo cp bench --bundled --check")]
pub struct Args {
    /// All tasks, if none is named
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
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
    let (tasks, mut status) = select::judged_tasks(workspace, &args.tasks)?;
    let references = References::build(workspace)?;
    let binaries = select::build(workspace, &tasks)?;
    let mut bundles =
        if args.bundled { bundle::unchecked(workspace, &tasks)? } else { Vec::new() }.into_iter();
    let width = select::name_width(&tasks);
    if !args.json {
        let columns = "      time  of limit    memory  of limit    ratio  target  baseline";
        println!("{:width$}  {:15}{columns}", "task", "input");
    }
    for task in &tasks {
        let bundle = bundles.next().transpose();
        let bench_task = || {
            let (built, bundle) = (binaries.program(&task.name)?, bundle?);
            let mut all_met = true;
            for workload in workloads(task, &references)? {
                let progress = show::Progress::start(&format!("{}: {}", task.name, workload.name));
                let measured = match &bundle {
                    Some(_) if !workload.is_under_task_limits() => continue,
                    Some(bundle) => against_cargo_build(task, &workload, &bundle.program, &built),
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

/// A task with no worst inputs is timed on its samples.
fn workloads(task: &Task, references: &References) -> Result<Vec<Workload>> {
    let mut workloads = references.workloads(task)?;
    if workloads.is_empty() {
        show::note(format!("{} has no worst inputs, so its samples are timed", task.name));
        for case in Case::all_in(&task.samples_dir)? {
            let input = String::from_utf8(case.input()?)
                .with_context(|| format!("sample {}", case.name))?;
            workloads.push(Workload::new(&case.name, input).without_targets());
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
        workload.helper.as_ref().map_or(Ok(solution.clone()), |name| references.helper(name))?;
    let (name, baseline, input) = match &workload.baseline {
        Baseline::Helper(name) => (name.clone(), references.helper(name)?, &workload.input),
        Baseline::System(words) => {
            let (path, args) = words.split_first().context("the baseline names no program")?;
            let program = args.iter().fold(Program::new(path), Program::arg).env("LC_ALL", "C");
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
        return println!("{row}");
    }
    let percent =
        |share: Option<f64>| share.map_or("-".to_owned(), |share| format!("{:.1}%", 100.0 * share));
    println!(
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
