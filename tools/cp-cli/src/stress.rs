//! `cargo cp stress`

use crate::references::{self, References};
use crate::select::{self, Contestant};
use crate::{Status, show};
use anstream::println;
use anyhow::{Context, Result, bail};
use cp_judge::stress::{Failure, Progress, Shrinking, Stress};
use cp_judge::{Case, Judge, Limits, Program, Task, Verdict, Workspace};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

/// Find the smallest input that a solution gets wrong
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp stress mancala
  cargo cp stress uz-f --command 'python3 f.py' --seed 1 --save found
  cargo cp stress two-sum --generator 'python3 gen.py' --reference 'python3 slow.py'")]
pub struct Args {
    /// All tasks that have a reference, if none is named
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    #[command(flatten)]
    contestant: Contestant,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Repeat an earlier search [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the failing input and its answer into DIR, overwriting nothing
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// A command that prints an input; it gets a seed as its last argument
    #[arg(long, value_name = "CMD", requires = "tasks")]
    generator: Option<String>,
    /// A command that prints the right answer
    #[arg(long, value_name = "CMD", requires = "tasks")]
    reference: Option<String>,
    /// A command that fails on an invalid input; it lets --generator's inputs be shrunk
    #[arg(long, value_name = "CMD", requires = "tasks")]
    validator: Option<String>,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let (tasks, mut status) = select::judged_tasks(workspace, &args.tasks)?;
    let needs_ours = args.generator.is_none() || args.reference.is_none();
    let references = needs_ours.then(|| References::build(workspace)).transpose()?;
    let program_of = args.contestant.programs(workspace, &tasks)?;
    // Small enough for a generator that reads it into a 32-bit integer.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    println!("seed {seed}");

    let width = select::name_width(&tasks);
    for task in &tasks {
        let outcome = match program_of(task) {
            Ok(program) => stress_task(task, program, references.as_ref(), &args, seed, width),
            Err(error) => Ok(Status::FailedCheck.report(error)),
        };
        status = status.max(
            outcome
                .with_context(|| task.name.clone())
                .unwrap_or_else(|e| Status::SetUpError.report(e)),
        );
    }
    Ok(status)
}

fn stress_task(
    task: &Task,
    program: Program,
    references: Option<&References>,
    args: &Args,
    seed: u64,
    width: usize,
) -> Result<Status> {
    let ours = match references {
        Some(references) if references.exists_for(task)? => Some(references),
        _ => None,
    };
    let choose = |given: &Option<String>, built_in: fn(&References, &Task) -> Result<Program>| {
        let given = given.as_deref().map(|line| Ok(Program::shell(line)));
        given.or_else(|| Some(built_in(ours?, task))).transpose()
    };
    let generator = choose(&args.generator, References::generator)?;
    let reference = choose(&args.reference, References::answerer)?;
    let validator = choose(&args.validator, References::validator)?;
    let Some((generator, reference)) = generator.zip(reference) else {
        if args.tasks.is_empty() {
            show::note(format!("{} has no reference", task.name));
            return Ok(Status::Success);
        }
        bail!(
            "no reference: add {}, or pass --generator and --reference",
            references::path_for(&task.name)
        );
    };
    // An interpreter alone can fill a task's memory. That is for `cargo cp test` to report.
    let memory_kib = task.limits.memory_kib.max(1 << 20);
    let limits = args.contestant.limits(Limits { memory_kib, ..task.limits });
    let stress = Stress {
        judge: Judge { program, limits, tolerance: task.tolerance },
        generator,
        reference,
        validator,
    };

    let progress = show::Progress::start(&task.name);
    let failure = stress.run(seed, args.runs, &|step| {
        progress.update(match step {
            Progress::Generated(count) => {
                format!("{}: generated {count} of {}", task.name, args.runs)
            }
            Progress::Passed(count) => format!("{}: passed {count} of {}", task.name, args.runs),
            Progress::ShrunkTo(bytes) => format!("{}: shrinking, now {bytes} bytes", task.name),
        });
    })?;
    drop(progress);

    let Some(failure) = failure else {
        println!(
            "{:width$}  {}  {}",
            task.name,
            show::verdict(Verdict::Accepted),
            show::count(args.runs as usize, "run")
        );
        return Ok(Status::Success);
    };
    show_failure(task, &failure, width);
    if let Some(dir) = &args.save {
        let case = Case::save(dir, &task.name, &failure.input, &failure.expected)?;
        println!("  saved as {}, with its .out", case.input_path.display());
    }
    Ok(Status::FailedCheck)
}

fn show_failure(task: &Task, failure: &Failure, width: usize) {
    let (from, to) = (failure.original_bytes, show::count(failure.input.len(), "byte"));
    let how = match failure.shrinking {
        Shrinking::Finished if from == failure.input.len() => format!("on a minimal input of {to}"),
        Shrinking::Finished => format!("on a minimal input, shrunk from {from} to {to}"),
        Shrinking::RanOutOfEffort => {
            format!("on an input shrunk from {from} to {to}; it may go further")
        }
        Shrinking::NoValidator => format!(
            "on the smallest generated input that fails (seed {}); --validator would shrink it",
            failure.seed
        ),
    };
    println!("{:width$}  {}  {how}", task.name, show::verdict(failure.judgement.verdict));
    show::input(&failure.input);
    show::output("expected", &failure.expected);
    show::output("actual", &failure.judgement.execution.stdout);
    // Two one-line answers need no pointer to where they differ.
    if failure.judgement.difference.is_some()
        && failure.expected.trim_ascii_end().len() < 60
        && !failure.expected.trim_ascii_end().contains(&b'\n')
    {
        return;
    }
    show::cause(&failure.judgement);
}
