//! `cargo cp stress`

use crate::options::{self, Conditions};
use crate::report::console::{self, Progress, say};
use crate::report::stress::Report;
use crate::status::Status;
use crate::{interrupt, report};
use anyhow::{Result, bail};
use cp_judge::program::runnable::Program;
use cp_judge::stress::{follow_up, search::Search};
use cp_judge::suite::references;
use cp_judge::suite::session::{Options, Session};
use cp_judge::verdict::judge::Verdict;
use cp_workspace::{Case, Task, Workspace};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

/// Find an input that a solution gets wrong, and make that input small
///
/// `stress` runs the solution on many random inputs, and compares each output with that of a
/// reference solution, which is slow but right. The built-in tasks already have a generator of
/// inputs and a reference solution. For a task of your own, pass --generator and --reference.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp stress mancala
  cargo cp stress uz-f --command f.py --seed 1 --save found
  cargo cp stress .
  cargo cp stress two-sum --generator gen.py --reference slow.cpp")]
pub struct Args {
    /// The tasks to test [default: the task whose folder you are in, or else every task that has a
    /// reference solution]
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Judge this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD")]
    command: Option<String>,
    #[command(flatten)]
    conditions: Conditions,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// How many inputs to judge at once [default: the number of cores plus 2, or 1 if a command
    /// needs a shell]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// The first seed. To repeat an earlier search, pass the seed that it printed [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Save the failing input and its answer in DIR. No file is overwritten
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// A source file or command that prints a random input. It gets a seed as its last argument, so
    /// if CMD ends in a flag, the seed is that flag's value
    #[arg(long, value_name = "CMD")]
    generator: Option<String>,
    /// A source file or command that reads an input and prints the right answer
    #[arg(long, value_name = "CMD")]
    reference: Option<String>,
    /// A source file or command that reads an input and fails if it is invalid. Inputs from your own
    /// generator are made smaller only if there is a validator
    #[arg(long, value_name = "CMD")]
    validator: Option<String>,
}

pub fn run(workspace: Workspace, mut args: Args) -> Result<Status> {
    let options = Options {
        command: args.command.take(),
        generator: args.generator.take(),
        reference: args.reference.take(),
        validator: args.validator.take(),
        ..args.conditions.options()
    };
    let session = options::session(workspace, options)?;
    args.tasks = options::named_or_here(&session, &args.tasks)?;
    let (tasks, mut status) = options::judged_tasks(&session, &args.tasks)?;
    let programs = Progress::during("building", || session.solutions(&tasks))?;
    // Small enough for a generator that reads it into a 32-bit integer.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    say!("seed {seed}");

    for (task, program) in tasks.iter().zip(programs).take_while(|_| !interrupt::was_caught()) {
        let stress = |program| {
            let done = args.stress(&session, task, program, seed, console::name_width(&tasks));
            done.unwrap_or_else(|error| Status::SetUpError.report(error.context(task.name.clone())))
        };
        status = status.max(program.map_or_else(Status::of_build, stress));
    }
    Ok(status)
}

impl Args {
    fn stress(
        &self,
        session: &Session,
        task: &Task,
        program: Program,
        seed: u64,
        name_width: usize,
    ) -> Result<Status> {
        let Some(search) = Search::new(session, task, program, seed, self.runs)?.map(Arc::new)
        else {
            if self.tasks.is_empty() {
                console::note(format!("{} has no reference solution, so it is skipped", task.name));
                return Ok(Status::Success);
            }
            bail!(
                "this task needs both a generator and a reference solution; pass --generator and \
                 --reference, set both in the task's Cargo.toml, or add {}",
                references::path_for(&task.name)
            );
        };
        let jobs = self.jobs.map_or(search.usual_jobs(), usize::from);
        let progress = Progress::start(&task.name);
        let (tally, found) = search.find(jobs, &|turn| {
            progress
                .announce_at_times(|| format!("{}: input {turn} of {}", task.name, search.turns()));
        })?;
        drop(progress);
        let report =
            Report { task, search: &search, name_width, jobs, debug: session.options.debug };
        let Some(first) = found.map(Arc::new) else {
            report.passed(&tally);
            return Ok(Status::Success);
        };

        report.first_failure(&first);
        let (best, outcome) = interrupt::catching(|| {
            let progress = Progress::start("shrinking");
            progress.announce(report::stress::shrinking(&first));
            follow_up::shrink(&search, &first, &|best| {
                progress.announce_at_times(|| report::stress::shrinking(best));
                !interrupt::was_caught()
            })
        });
        report.best_failure(&first, &best, outcome.as_ref().ok());
        if best.judgement.verdict == Verdict::WrongAnswer {
            report::tasks::reading(&session.workspace, task);
        }
        if let Some(dir) = &self.save {
            let (names, answer) =
                ((1..).map(|n| format!("{}-{n}", task.name)), best.case.answer.as_deref());
            let path = Case::save_first_free(dir, names, &best.case.input, answer)?;
            let rest = if answer.is_some() {
                "with its answer in a .out file"
            } else {
                "with no .out file, because there is no reference solution"
            };
            say!("  saved as {}, {rest}", path.display());
        }
        outcome.map(|_| Status::FailedCheck)
    }
}
