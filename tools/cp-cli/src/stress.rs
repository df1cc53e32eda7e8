//! `cargo cp stress`

use crate::select::{self, Conditions, Programs};
use crate::show::{self, say};
use crate::shrinking::Report;
use crate::{Status, interrupt};
use anyhow::{Result, bail};
use cp_judge::references::{self, References};
use cp_judge::search::Search;
use cp_judge::{Helpers, Judge, Program, Sources, Verdict};
use cp_workspace::{Case, Task, Workspace};
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::Arc;

/// Find an input that a solution gets wrong, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  cargo cp stress mancala
  cargo cp stress uz-f --command f.py --seed 1 --save found
  cargo cp stress .
  cargo cp stress two-sum --generator gen.py --reference slow.cpp")]
pub struct Args {
    /// All tasks that have a reference, if none is named
    #[arg(value_name = "TASK")]
    tasks: Vec<String>,
    /// Judge this source file or shell command instead of the task's solution
    #[arg(long, value_name = "CMD", requires = "tasks")]
    command: Option<String>,
    #[command(flatten)]
    conditions: Conditions,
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
    /// A file or command that prints an input; it gets a seed as its last argument, so if CMD ends
    /// in a flag, the seed is that flag's value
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
    let (tasks, mut status) = select::judged_tasks(workspace, &args.tasks, &args.conditions)?;
    let sources = Sources::new(args.conditions.debug).in_workspace(workspace);
    let references = select::references(workspace, &sources);
    let programs = match Programs::new(workspace, &tasks, args.command.as_deref(), &sources) {
        Ok(programs) => programs,
        Err(error) => return Ok(Status::of_build(error)),
    };
    // A search is long, and the user may well rebuild in another terminal meanwhile.
    let programs: Vec<_> = tasks.iter().map(|task| sources.frozen(programs.of(task)?)).collect();
    // Small enough for a generator that reads it into a 32-bit integer.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000);
    say!("seed {seed}");

    for (task, program) in tasks.iter().zip(programs).take_while(|_| !interrupt::was_caught()) {
        let name = format!("{:1$}", task.name, select::name_width(&tasks));
        let stress = |program| match args.search(task, program, &references, &sources, seed)? {
            Some(search) => args.stress(workspace, task, &name, search),
            None if args.tasks.is_empty() => {
                show::note(format!("{} has no reference", task.name));
                Ok(Status::Success)
            }
            None => bail!(
                "no reference: pass --generator and --reference, set them in its Cargo.toml, \
                 or add {}",
                references::path_for(&task.name)
            ),
        };
        let outcome = program.map_or_else(|error| Ok(Status::FailedCheck.report(error)), stress);
        status =
            status.max(outcome.unwrap_or_else(|error| {
                Status::SetUpError.report(error.context(task.name.clone()))
            }));
    }
    Ok(status)
}

impl Args {
    /// `None` if there is no generator, or no way to tell a right answer.
    fn search(
        &self,
        task: &Task,
        program: Program,
        references: &References,
        sources: &Sources,
        first_seed: u64,
    ) -> Result<Option<Search>> {
        let rules = self.conditions.rules(task, sources)?;
        let given = [&self.generator, &self.reference, &self.validator].map(Option::as_deref);
        let Helpers { generator, reference, validator, trusts_generator, corners, largest } =
            Helpers::of(task, sources, references, given)?;
        let Some(generator) = generator.filter(|_| reference.is_some() || rules.has_jury()) else {
            return Ok(None);
        };
        Ok(Some(Search {
            judge: Judge::of(task, program, self.conditions.terms())?,
            rules,
            generator,
            reference,
            validator,
            trusts_generator,
            corners,
            largest,
            first_seed,
            runs: self.runs,
        }))
    }

    fn stress(
        &self,
        workspace: &Workspace,
        task: &Task,
        name: &str,
        search: Search,
    ) -> Result<Status> {
        let jobs = self.jobs.map_or(search.usual_jobs(), usize::from);
        let progress = show::Progress::start(&task.name);
        let (tally, found) = search.find(jobs, &|turn| {
            progress
                .announce_at_times(|| format!("{}: input {turn} of {}", task.name, search.turns()));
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
            let stood_in = search.reference.is_none() && search.rules.checker.is_some();
            let caveat = if stood_in {
                "; no reference, so its own output stood in for the answer"
            } else {
                ""
            };
            say!("{name}  {}  {runs}{fixed}: {distinct}{caveat}", show::verdict(Verdict::Accepted));
            return Ok(Status::Success);
        };

        let report = Report { name, debug: self.conditions.debug };
        let failure = interrupt::catching(|| report.follow_up(Arc::new(search), first, jobs))?;
        if failure.judgement.verdict == Verdict::WrongAnswer {
            show::reading(workspace, task);
        }
        if let Some(dir) = &self.save {
            let (names, answer) =
                ((1..).map(|n| format!("{}-{n}", task.name)), failure.expected.as_deref());
            let case = Case::save_first_free(dir, names, &failure.input, answer)?;
            let rest = if answer.is_some() {
                "with its .out"
            } else {
                "with no .out, as there is no reference"
            };
            say!("  saved as {}, {rest}", case.input_path.display());
        }
        Ok(Status::FailedCheck)
    }
}
