//! `cargo cp stress`

use crate::Status;
use crate::references::{self, Reference, References};
use crate::select::{self, Contestant};
use crate::show::{self, say};
use crate::shrinking::{CtrlC, Report};
use anyhow::{Context, Result, bail};
use cp_judge::search::Search;
use cp_judge::{Case, Limits, Program, Sources, Task, Verdict, Workspace};
use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;
use std::thread;
use std::time::Instant;

/// Find an input that a solution gets wrong, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp stress mancala
  cargo cp stress uz-f --command f.py --seed 1 --save found
  cargo cp stress two-sum --generator gen.py --reference slow.cpp")]
pub struct Args {
    /// All tasks that have a reference, if none is named
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    #[command(flatten)]
    contestant: Contestant,
    /// How many inputs to generate
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// How many inputs to judge at once [default: by the cores, or 1 if a command needs a shell]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// Repeat an earlier search [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Write the failing input and its answer into DIR, overwriting nothing
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// A file or command that prints an input; it gets a seed as its last argument
    #[arg(long, value_name = "CMD", requires = "tasks")]
    generator: Option<String>,
    /// A file or command that prints the right answer
    #[arg(long, value_name = "CMD", requires = "tasks")]
    reference: Option<String>,
    /// A file or command that fails on an invalid input; it lets --generator's inputs be shrunk
    #[arg(long, value_name = "CMD", requires = "tasks")]
    validator: Option<String>,
}

pub fn run(workspace: &Workspace, args: Args) -> Result<Status> {
    let (tasks, mut status) =
        select::judged_tasks(workspace, &args.tasks, args.contestant.interactor.is_some())?;
    let is_dialogue = |task: &Task| task.interactive || args.contestant.interactor.is_some();
    let has_answers = args.reference.is_some() || tasks.iter().all(is_dialogue);
    let needs_ours = args.generator.is_none() || !has_answers;
    let references = needs_ours.then(|| References::build(workspace)).transpose()?;
    let sources = Sources::new(args.contestant.debug);
    let programs = match args.contestant.programs(workspace, &tasks, &sources) {
        Ok(programs) => programs,
        Err(error) => return Ok(Status::of_build(error)),
    };
    // Small enough for a generator that reads it into a 32-bit integer.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    say!("seed {seed}");

    let ctrl_c = CtrlC::watch()?;
    for task in tasks.iter().take_while(|_| !ctrl_c.was_pressed()) {
        let name = format!("{:1$}", task.name, select::name_width(&tasks));
        let stress =
            |program| match args.search(task, program, references.as_ref(), &sources, seed)? {
                Some(search) => args.stress(task, &name, search, &ctrl_c),
                None if args.tasks.is_empty() => {
                    show::note(format!("{} has no reference", task.name));
                    Ok(Status::Success)
                }
                None => bail!(
                    "no reference: add {}, or pass --generator and --reference",
                    references::path_for(&task.name)
                ),
            };
        let outcome =
            programs.of(task).map_or_else(|error| Ok(Status::FailedCheck.report(error)), stress);
        status =
            status.max(outcome.unwrap_or_else(|error| {
                Status::SetUpError.report(error.context(task.name.clone()))
            }));
    }
    Ok(status)
}

impl Args {
    /// `None` if there is no generator or no reference.
    fn search(
        &self,
        task: &Task,
        program: Program,
        references: Option<&References>,
        sources: &Sources,
        first_seed: u64,
    ) -> Result<Option<Search>> {
        let ours = references.map(|references| references.of(task)).transpose()?.flatten();
        let choose = |given: &Option<String>, role: &str, action: &str| {
            let given = given.as_deref().map(|line| {
                sources.program(line, None).with_context(|| format!("the {role} failed"))
            });
            given.or(ours.as_ref().map(|ours| Ok(ours.program(action)))).transpose()
        };
        let rules = self.contestant.rules(task, sources)?;
        let reference = choose(&self.reference, "reference", "answer")?;
        let generator = choose(&self.generator, "generator", "generate")?;
        let Some(generator) =
            generator.filter(|_| reference.is_some() || rules.interactor.is_some())
        else {
            return Ok(None);
        };
        // Whoever brings a generator chooses the inputs, and a brute force cannot answer the largest.
        let ours = ours.as_ref().filter(|_| self.generator.is_none());
        let inputs = |ours: Option<&Reference>, action| {
            ours.map_or(Ok(Vec::new()), |ours| ours.inputs(action))
        };
        // An interpreter alone can fill a task's memory. That is for `cargo cp test` to report.
        let memory_kib =
            task.limits.memory_kib.max(if program.has_runtime() { 1 << 20 } else { 0 });
        Ok(Some(Search {
            judge: self.contestant.judge(task, program, Limits { memory_kib, ..task.limits }),
            rules,
            generator,
            reference,
            validator: choose(&self.validator, "validator", "validate")?,
            trusts_generator: self.generator.is_none() && self.validator.is_none(),
            corners: inputs(ours, "corners")?,
            largest: inputs(ours.filter(|_| self.reference.is_none()), "largest")?,
            first_seed,
            runs: self.runs,
        }))
    }

    fn stress(&self, task: &Task, name: &str, search: Search, ctrl_c: &CtrlC) -> Result<Status> {
        let helpers =
            [&search.reference, &search.validator, &search.rules.checker, &search.rules.interactor];
        let needs_shell = helpers
            .into_iter()
            .flatten()
            .chain([&search.judge.program, &search.generator])
            .any(Program::needs_shell);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        // More than the cores, as a job leaves its core idle between two programs.
        let jobs = self.jobs.map_or(if needs_shell { 1 } else { cores + 2 }, usize::from);

        let (progress, told) = (show::Progress::start(&task.name), Cell::new(Instant::now()));
        let (tally, found) = search.find(jobs, &|turn| {
            if told.get().elapsed() >= progress.interval() {
                progress.announce(format!("{}: input {turn} of {}", task.name, search.turns()));
                told.set(Instant::now());
            }
        })?;
        drop(progress);
        if tally.blank_inputs > 0 {
            show::warning(format!(
                "the generator printed nothing on {}",
                show::count(tally.blank_inputs as usize, "run")
            ));
        }
        let Some(first) = found else {
            if self.runs > 1 && !tally.generator_varies() {
                show::warning(
                    "the generator gave the same input every time; does it use its seed, the last argument?",
                );
            }
            let fixed = [(search.corners.len(), "corner"), (search.largest.len(), "largest input")];
            let fixed: String = fixed
                .iter()
                .filter(|(n, _)| *n > 0)
                .map(|&(n, noun)| format!(", {}", show::count(n, noun)))
                .collect();
            let (runs, distinct) = (
                show::count(self.runs as usize, "run"),
                show::count(tally.distinct(), "distinct input"),
            );
            say!("{name}  {}  {runs}{fixed}: {distinct}", show::verdict(Verdict::Accepted));
            return Ok(Status::Success);
        };

        let report = Report { name, debug: self.contestant.debug };
        let failure = report.follow_up(Arc::new(search), first, jobs, ctrl_c)?;
        if let Some(dir) = &self.save {
            let case = Case::save(
                dir,
                &task.name,
                &failure.input,
                failure.expected.as_deref().unwrap_or_default(),
            )?;
            say!("  saved as {}, with its .out", case.input_path.display());
        }
        Ok(Status::FailedCheck)
    }
}
